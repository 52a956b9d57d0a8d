//! `kineo convert`, `pack` and `check`, run as a user runs them.

use std::fs;

use kineo::{Color, Picture, SpriteSheet};

use crate::command::Folder;
use crate::facts;
use crate::fixtures::*;

/// `idle` on the first of two cells, and `hit` on the second, which leads back to it.
const HERO: &[u8] = br#"{ "grid": { "width": 1, "height": 1 }, "animations": [
    { "name": "idle", "frames": [0] }, { "name": "hit", "repeat": 1, "next": "idle", "frames": [1] }] }"#;

fn with_hero() -> Folder {
    Folder::new(&[("sprites/hero.json", HERO), ("sprites/hero.png", &png("ab"))])
}

fn saved(project: &Folder, name: &str) -> SpriteSheet {
    SpriteSheet::load(project.path(name)).unwrap()
}

#[test]
fn convert_refers_to_the_original_image_from_where_it_writes() {
    let project = with_hero();
    let run = project.ok("convert sprites/hero.json --out new/hero.xml");
    assert_eq!((run.stdout.as_str(), run.stderr.as_str()), ("wrote 2 frames and 2 animations to new/hero.xml\n", ""));
    assert!(fs::read_to_string(project.path("new/hero.xml")).unwrap().contains(r#"image="../sprites/hero.png""#));
    assert_eq!(pictures(saved(&project, "new/hero.xml").frames()), ["a", "b"]);
}

#[test]
fn a_wrong_ending_or_number_is_a_usage_error() {
    let project = with_hero();
    project.fails("convert sprites/hero.json --out hero.png", 2, ".json or .xml");
    project.fails("pack sprites --out atlas", 2, "error");
    project.fails("pack sprites --out atlas.json --max-size 0", 2, "error");
    project.fails("pack --out atlas.json", 2, "error");
}

#[test]
fn no_spelling_of_an_input_is_replaced() {
    let project = with_hero();
    let mut spellings = vec!["sprites/hero.json", "./sprites/../sprites/hero.json", "unmade/../sprites/hero.json"];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("sprites/hero.json", project.path("link.json")).unwrap();
        std::os::unix::fs::symlink("sprites", project.path("linked")).unwrap();
        spellings.extend(["link.json", "linked/hero.json"]);
    }
    for out in spellings {
        for command in ["convert sprites/hero.json", "pack sprites"] {
            project.fails(&format!("{command} --out {out}"), 1, "was not replaced");
        }
    }
    assert_eq!(fs::read(project.path("sprites/hero.json")).unwrap(), HERO);
}

#[cfg(unix)]
#[test]
fn a_page_is_not_written_through_a_link_to_an_input() {
    let project = with_hero();
    std::os::unix::fs::symlink("sprites/hero.png", project.path("atlas.png")).unwrap();
    fs::write(project.path("atlas.json"), "{}").unwrap();
    assert!(project.ok("pack sprites --out atlas.json --force").stdout.contains("atlas-2.png"));
    assert_eq!(fs::read(project.path("sprites/hero.png")).unwrap(), png("ab"));
}

#[test]
fn numbered_images_are_whole_frames_in_animations_by_their_numbers() {
    let [wide, second, still] = ["aa.aa.aa", "b", "c"].map(png);
    let project = Folder::new(&[("art/run_10.png", &wide), ("art/run_2.png", &second), ("art/coin.png", &still)]);
    assert_eq!(project.ok("pack art --out folder.json").stderr, "");
    project.ok("pack art/coin.png art/run_2.png art/run_10.png --out files.xml");
    for sheet in [saved(&project, "folder.json"), saved(&project, "files.xml")] {
        assert_eq!(sheet.frames().iter().map(|frame| frame.name()).collect::<Vec<_>>(), ["coin", "run_2", "run_10"]);
        assert_eq!(pictures(sheet.frames()), ["c", "b", "aa.aa.aa"]);
        assert_eq!(animations(&sheet), [("coin", vec![0]), ("run", vec![1, 2])]);
    }
}

#[test]
fn frames_that_have_only_numbers_are_named_after_their_folders() {
    let image = png("a");
    let files = ["art/jump/0.png", "art/jump/1.png", "art/run/0.png", "art/run/1.png"].map(|name| (name, &image[..]));
    let project = Folder::new(&files);
    project.ok("pack art --out atlas.json");
    let sheet = saved(&project, "atlas.json");
    assert_eq!(animations(&sheet), [("jump", vec![0, 1]), ("run", vec![2, 3])]);
    assert_eq!(sheet.frames()[2].name(), "run/0");
}

#[test]
fn names_that_collide_get_their_inputs_stem_and_a_warning() {
    let project = Folder::new(&[
        ("s/bat.json", HERO),
        ("s/bat.png", &png("ab")),
        ("s/rat.json", HERO),
        ("s/rat.png", &png("cd")),
    ]);
    let run = project.ok("pack s --out atlas.json");
    assert!(run.stderr.contains("start with `bat/`") && run.stderr.contains("start with `rat/`"), "{}", run.stderr);
    let sheet = saved(&project, "atlas.json");
    assert_eq!(sheet.animation("rat/hit").unwrap().next(), Some("rat/idle"));
    assert_eq!(pictures(sheet.animation("rat/idle").unwrap().frames()), ["c"]);
}

#[test]
fn what_does_not_fit_goes_on_further_pages_unless_it_fits_on_none() {
    let project = Folder::new(&[("a.png", &png("aa aa")), ("b.png", &png("bb bb"))]);
    project.fails("pack a.png b.png --out x.json --max-size 1", 1, "frame `a` is 2×2");
    assert!(project.ok("pack a.png b.png --out x.json --max-size 4").stdout.contains("x.png, x-2.png, x.json"));
    assert!(project.ok("pack a.png b.png --out x.json --max-size 4 --padding 0").stdout.contains("x.png, x.json"));
}

#[test]
fn pack_names_every_bad_input_and_writes_nothing() {
    let project = Folder::new(&[("a.png", b"no"), ("b.json", b"{"), ("empty/notes.txt", b"")]);
    let run = project.run("pack a.png b.json gone.png --out x.json");
    assert_eq!(run.status, Some(1));
    assert!(["a.png", "b.json", "gone.png"].iter().all(|name| run.stderr.contains(name)), "{}", run.stderr);
    project.fails("pack empty --out x.json", 1, "no sheets or images");
    assert!(!project.path("x.json").exists() && !project.path("x.png").exists());
}

#[test]
fn check_reports_every_problem_of_both_default_folders() {
    let project = Folder::new(&[
        ("sprites/a.json", br#"{ "fps": 0, "fsp": 1, "frames": [3] }"#),
        ("sprites/deep/b.xml", b"<sheet image=\"gone.png\"/>"),
        ("assets/settings.json", b"{ \"volume\": "),
    ]);
    let run = project.run("check");
    assert_eq!(run.status, Some(1));
    assert_eq!(run.stdout, "checked 3 sheets: 4 errors, 1 warning\n", "{}", run.stderr);
    assert!(
        ["a.json:1:", "b.xml:1:", "settings.json:1:"].iter().all(|place| run.stderr.contains(place)),
        "{}",
        run.stderr
    );
}

#[test]
fn a_warning_that_sheets_share_is_told_once_and_does_not_fail() {
    let project = Folder::new(&[
        ("sprites/hero.json", br#"{ "image": "hero.png", "fsp": 1 }"#),
        ("sprites/hero.png", &png("a")),
        ("sprites/hero.kineo.json", br#"{ "source": "hero.json" }"#),
        ("sprites/more/elite.json", br#"{ "source": "../hero.json" }"#),
    ]);
    let run = project.ok("check");
    assert_eq!(
        (run.stdout.as_str(), run.stderr.matches("warning:").count()),
        ("checked 2 sheets: 0 errors, 1 warning\n", 1)
    );
}

#[test]
fn files_that_are_no_sheets_are_passed_over_unless_named() {
    let project = Folder::new(&[
        ("assets/settings.json", br#"{ "version": 3, "animations": true }"#),
        ("assets/list.json", b"[1]"),
        ("assets/strings.xml", b"<strings/>"),
        ("assets/notes.txt", b"hello"),
        ("assets/jump.mid", b"MThd\0\xff"),
    ]);
    assert_eq!(project.ok("check").stdout, "checked 0 sheets: 0 errors, 0 warnings\n");
    for name in ["settings.json", "strings.xml", "notes.txt", "gone.json"] {
        project.fails(&format!("check assets/{name}"), 1, name);
    }
}

#[test]
fn check_with_nothing_to_check_says_so() {
    Folder::new(&[]).fails("check", 1, "no `sprites` or `assets` folder");
}

#[cfg(unix)]
#[test]
fn check_walks_a_folder_that_links_to_itself_once() {
    let project = with_hero();
    std::os::unix::fs::symlink(".", project.path("sprites/again")).unwrap();
    std::os::unix::fs::symlink("knot", project.path("sprites/knot")).unwrap();
    assert_eq!(project.ok("check").stdout, "checked 1 sheet: 0 errors, 0 warnings\n");
}

#[test]
fn pictures_are_not_written_over_an_input_through_an_unmade_folder() {
    let project = Folder::new(&[("art/0000.png", &png("a"))]);
    project.fails("unpack art/0000.png --out unmade/../art", 1, "was not replaced");
    project.fails("render art/0000.png --out unmade/../art/0000.png", 1, "was not replaced");
}

#[test]
fn no_sidecar_is_replaced_whatever_it_extends() {
    let project = with_hero();
    let extending = r#"{ "source": "other.png", "fps": 3 }"#;
    for (out, text) in [("a.kineo.json", extending), ("b.kineo.xml", "<sheet fps="), ("elite.json", extending)] {
        project.write(out, text);
        for command in ["convert", "pack"] {
            project.fails(&format!("{command} sprites/hero.json --out {out}"), 1, "was not replaced");
        }
        assert_eq!(fs::read_to_string(project.path(out)).unwrap(), text);
    }
}

#[test]
fn a_strip_is_loaded_through_what_it_was_converted_to_and_edits_there_are_kept() {
    let project = Folder::new(&[("run_strip2.png", &png("ab"))]);
    project.ok("convert run_strip2.png --out run.kineo.json");
    let converted = fs::read_to_string(project.path("run.kineo.json")).unwrap();
    for edited in [converted.replacen('{', r#"{ "fps": 20,"#, 1), r#"{ "source": "run_strip2.png", "fps": 20 }"#.into()]
    {
        project.write("run.kineo.json", &edited);
        project.fails("convert run_strip2.png --out run.kineo.json", 1, "was not replaced");
        assert_eq!(fs::read_to_string(project.path("run.kineo.json")).unwrap(), edited);
        assert!(project.ok("inspect run_strip2.png").stdout.contains("2 frames, 100 ms"));
    }
}

#[test]
fn convert_keeps_every_colour_of_a_key() {
    let project = Folder::new(&[("a.png", &png("abc"))]);
    project.ok(&format!("convert a.png --grid 3x1 --color-key {},{} --out a.xml", ink('a'), ink('c')));
    assert_eq!(pictures(saved(&project, "a.xml").frames()), [".b."]);
}

#[test]
fn pack_groups_files_with_the_number_in_the_middle() {
    let project = Folder::new(&[("f_0_delay-0.05s.png", &png("a")), ("f_1_delay-0.2s.png", &png("b"))]);
    project.ok("pack f_0_delay-0.05s.png f_1_delay-0.2s.png --out atlas.json");
    assert_eq!(durations_ms(saved(&project, "atlas.json").animation("f").unwrap().frames()), [50, 200]);
}

fn sample(name: &str) -> Vec<u8> {
    fs::read(format!("{}/tests/samples/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

#[test]
fn a_folder_of_bare_art_is_checked_and_packed_as_the_one_sheet_that_it_loads_as() {
    let strip = Picture::from_fn(24, 8, |x, _| if (2..6).contains(&(x % 8)) { ink('a') } else { Color::CLEAR });
    let project = Folder::new(&[
        ("sprites/hero/Hero_Idle.png", &encode(&strip, image::ImageFormat::Png)),
        ("sprites/hero/Hero_Spin.gif", &sample("bare-film.gif")),
        ("sprites/hero/jump/0.png", &png("a")),
        ("sprites/hero/jump/1.png", &png("b")),
    ]);
    let loaded = saved(&project, "sprites/hero");
    assert_eq!(animations(&loaded), [("Idle", vec![0, 1, 2]), ("Spin", vec![3, 4, 5]), ("jump", vec![6, 7])]);
    for path in ["sprites", "sprites/hero"] {
        assert_eq!(project.ok(&format!("check {path}")).stdout, "checked 1 sheet: 0 errors, 1 warning\n");
        project.ok(&format!("pack {path} --out atlas.json"));
        assert_eq!(facts::sheet(&saved(&project, "atlas.json"), &[]), facts::sheet(&loaded, &[]));
    }
}

#[test]
fn every_damaged_image_of_a_folder_is_named() {
    let whole = sample("bare-grid.png");
    let project = Folder::new(&[("hero/a.png", b"no"), ("hero/b.png", &whole[..70]), ("hero/c.png", &whole)]);
    assert_eq!(project.run("check hero").stdout, "checked 1 sheet: 2 errors, 0 warnings\n");
}

#[test]
fn an_animated_image_of_any_format_is_packed_with_all_its_frames() {
    for name in ["bare-film.gif", "bare-film.png", "bare-film.webp"] {
        let project = Folder::new(&[(name, &sample(name))]);
        project.ok(&format!("pack {name} --out atlas.json"));
        assert_eq!(durations_ms(saved(&project, "atlas.json").frames()), [50, 100, 150], "{name}");
    }
}

#[test]
fn a_size_in_a_numbered_images_name_may_be_its_own() {
    let project =
        Folder::new(&[("run_strip2.png", &png("ab")), ("a_2x1_1.png", &png("cd")), ("a_2x1_2.png", &png("ef"))]);
    project.ok("pack run_strip2.png a_2x1_1.png a_2x1_2.png --out atlas.json");
    assert_eq!(pictures(saved(&project, "atlas.json").frames()), ["a", "b", "cd", "ef"]);
}

#[test]
fn a_bare_sheet_is_packed_as_it_loads() {
    for name in ["bare-grid.png", "bare-keyed.jpg"] {
        let project = Folder::new(&[(name, &sample(name))]);
        assert!(project.ok(&format!("pack {name} --out atlas.json")).stderr.contains("by a guess"));
        assert_eq!(facts::sheet(&saved(&project, "atlas.json"), &[]), facts::sheet(&saved(&project, name), &[]));
    }
}

#[test]
fn check_reads_the_engines_own_settings_and_leaves_a_games_alone() {
    let project = Folder::new(&[
        ("assets/hero.settings.json", br#"{ "jump_hieght": 3 }"#),
        ("assets/shop.settings.json", br#"{ "price": 3 }"#),
        ("assets/particles/rain.json", br#"{ "rate": "much" }"#),
    ]);
    let outcome = project.run("check");
    assert_eq!(outcome.stdout, "checked 2 settings files: 1 error, 1 warning\n");
    assert!(outcome.stderr.contains("did you mean `jump_height`?") && outcome.stderr.contains("rain.json:1:11"));
}
