//! `kineo convert`, `pack` and `check`, run as a user runs them.
#![cfg(feature = "cli")]

#[path = "support/fixtures.rs"]
mod fixtures;

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use fixtures::*;
use kineo::SpriteSheet;
use tempfile::TempDir;

/// `idle` on the first of two cells, and `hit` on the second, which leads back to it.
const HERO: &[u8] = br#"{ "grid": { "width": 1, "height": 1 }, "animations": [
    { "name": "idle", "frames": [0] }, { "name": "hit", "repeat": 1, "next": "idle", "frames": [1] }] }"#;

struct Project(TempDir);

struct Run {
    out: String,
    err: String,
}

impl Project {
    fn new(files: &[(&str, &[u8])]) -> Self {
        let project = Self(tempfile::tempdir().unwrap());
        for (name, bytes) in files {
            fs::create_dir_all(project.path(name).parent().unwrap()).unwrap();
            fs::write(project.path(name), bytes).unwrap();
        }
        project
    }

    fn with_hero() -> Self {
        Self::new(&[("sprites/hero.json", HERO), ("sprites/hero.png", &png("ab"))])
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn sheet(&self, name: &str) -> SpriteSheet {
        SpriteSheet::load(self.path(name)).unwrap()
    }

    /// Runs `kineo` in the project, and expects that exit status.
    #[track_caller]
    fn run(&self, arguments: &str, status: i32) -> Run {
        let mut command = Command::new(env!("CARGO_BIN_EXE_kineo"));
        let output = command.args(arguments.split(' ')).current_dir(self.0.path()).output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(output.status.code(), Some(status), "{arguments}: {out}{err}");
        Run { out, err }
    }
}

#[test]
fn convert_refers_to_the_original_image_from_where_it_writes() {
    let project = Project::with_hero();
    let run = project.run("convert sprites/hero.json --out new/hero.xml", 0);
    assert_eq!((run.out.as_str(), run.err.as_str()), ("wrote 2 frames and 2 animations to new/hero.xml\n", ""));
    assert!(fs::read_to_string(project.path("new/hero.xml")).unwrap().contains(r#"image="../sprites/hero.png""#));
    assert_eq!(pictures(project.sheet("new/hero.xml").frames()), ["a", "b"]);
}

#[test]
fn a_wrong_ending_or_number_is_a_usage_error() {
    let project = Project::with_hero();
    assert!(project.run("convert sprites/hero.json --out hero.png", 2).err.contains(".json or .xml"));
    project.run("pack sprites --out atlas", 2);
    project.run("pack sprites --out atlas.json --max-size 0", 2);
    project.run("pack --out atlas.json", 2);
}

#[test]
fn no_spelling_of_an_input_is_replaced() {
    let project = Project::with_hero();
    let mut spellings = vec!["sprites/hero.json", "./sprites/../sprites/hero.json", "unmade/../sprites/hero.json"];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("sprites/hero.json", project.path("link.json")).unwrap();
        std::os::unix::fs::symlink("sprites", project.path("linked")).unwrap();
        spellings.extend(["link.json", "linked/hero.json"]);
    }
    for out in spellings {
        for command in ["convert sprites/hero.json", "pack sprites"] {
            assert!(project.run(&format!("{command} --out {out}"), 1).err.contains("was not replaced"));
        }
    }
    assert_eq!(fs::read(project.path("sprites/hero.json")).unwrap(), HERO);
}

#[cfg(unix)]
#[test]
fn a_page_is_not_written_through_a_link_to_an_input() {
    let project = Project::with_hero();
    std::os::unix::fs::symlink("sprites/hero.png", project.path("atlas.png")).unwrap();
    fs::write(project.path("atlas.json"), "{}").unwrap();
    assert!(project.run("pack sprites --out atlas.json", 0).out.contains("atlas-2.png"));
    assert_eq!(fs::read(project.path("sprites/hero.png")).unwrap(), png("ab"));
}

#[test]
fn loose_images_are_whole_frames_in_animations_by_their_numbers() {
    let [wide, second, still] = ["aa.aa.aa", "b", "c"].map(png);
    let project = Project::new(&[("art/run_10.png", &wide), ("art/run_2.png", &second), ("art/coin.png", &still)]);
    assert_eq!(project.run("pack art --out folder.json", 0).err, "");
    project.run("pack art/coin.png art/run_2.png art/run_10.png --out files.xml", 0);
    for sheet in [project.sheet("folder.json"), project.sheet("files.xml")] {
        assert_eq!(sheet.frames().iter().map(|frame| frame.name()).collect::<Vec<_>>(), ["coin", "run_2", "run_10"]);
        assert_eq!(pictures(sheet.frames()), ["c", "b", "aa.aa.aa"]);
        assert_eq!(animations(&sheet), [("coin", vec![0]), ("run", vec![1, 2])]);
    }
}

#[test]
fn frames_that_have_only_numbers_are_named_after_their_folders() {
    let image = png("a");
    let files = ["art/jump/0.png", "art/jump/1.png", "art/run/0.png", "art/run/1.png"].map(|name| (name, &image[..]));
    let project = Project::new(&files);
    project.run("pack art --out atlas.json", 0);
    let sheet = project.sheet("atlas.json");
    assert_eq!(animations(&sheet), [("jump", vec![0, 1]), ("run", vec![2, 3])]);
    assert_eq!(sheet.frames()[2].name(), "run/0");
}

#[test]
fn names_that_collide_get_their_inputs_stem_and_a_warning() {
    let project = Project::new(&[
        ("s/bat.json", HERO),
        ("s/bat.png", &png("ab")),
        ("s/rat.json", HERO),
        ("s/rat.png", &png("cd")),
    ]);
    let run = project.run("pack s --out atlas.json", 0);
    assert!(run.err.contains("start with `bat/`") && run.err.contains("start with `rat/`"), "{}", run.err);
    let sheet = project.sheet("atlas.json");
    assert_eq!(sheet.animation("rat/hit").unwrap().next(), Some("rat/idle"));
    assert_eq!(pictures(sheet.animation("rat/idle").unwrap().frames()), ["c"]);
}

#[test]
fn what_does_not_fit_goes_on_further_pages_unless_it_fits_on_none() {
    let project = Project::new(&[("a.png", &png("aa aa")), ("b.png", &png("bb bb"))]);
    assert!(project.run("pack a.png b.png --out x.json --max-size 1", 1).err.contains("frame `a` is 2×2"));
    assert!(project.run("pack a.png b.png --out x.json --max-size 4", 0).out.contains("x.png, x-2.png, x.json"));
    assert!(project.run("pack a.png b.png --out x.json --max-size 4 --padding 0", 0).out.contains("x.png, x.json"));
}

#[test]
fn pack_names_every_bad_input_and_writes_nothing() {
    let project = Project::new(&[("a.png", b"no"), ("b.json", b"{"), ("empty/notes.txt", b"")]);
    let run = project.run("pack a.png b.json gone.png --out x.json", 1);
    assert!(["a.png", "b.json", "gone.png"].iter().all(|name| run.err.contains(name)), "{}", run.err);
    assert!(project.run("pack empty --out x.json", 1).err.contains("no sheets or images"));
    assert!(!project.path("x.json").exists() && !project.path("x.png").exists());
}

#[test]
fn check_reports_every_problem_of_both_default_folders() {
    let project = Project::new(&[
        ("sprites/a.json", br#"{ "fps": 0, "fsp": 1, "frames": [3] }"#),
        ("sprites/deep/b.xml", b"<sheet image=\"gone.png\"/>"),
        ("assets/settings.json", b"{ \"volume\": "),
    ]);
    let run = project.run("check", 1);
    assert_eq!(run.out, "checked 3 sheets: 4 errors, 1 warning\n", "{}", run.err);
    assert!(["a.json:1:", "b.xml:1:", "settings.json:1:"].iter().all(|place| run.err.contains(place)), "{}", run.err);
}

#[test]
fn a_warning_that_sheets_share_is_told_once_and_does_not_fail() {
    let project = Project::new(&[
        ("sprites/hero.json", br#"{ "image": "hero.png", "fsp": 1 }"#),
        ("sprites/hero.png", &png("a")),
        ("sprites/hero.kineo.json", br#"{ "source": "hero.json" }"#),
        ("sprites/more/elite.json", br#"{ "source": "../hero.json" }"#),
    ]);
    let run = project.run("check", 0);
    assert_eq!((run.out.as_str(), run.err.matches("warning:").count()), ("checked 2 sheets: 0 errors, 1 warning\n", 1));
}

#[test]
fn files_that_are_no_sheets_are_passed_over_unless_named() {
    let project = Project::new(&[
        ("assets/settings.json", br#"{ "version": 3, "animations": true }"#),
        ("assets/list.json", b"[1]"),
        ("assets/strings.xml", b"<strings/>"),
        ("assets/notes.txt", b"hello"),
        ("assets/jump.wav", b"RIFF\0\xff"),
    ]);
    assert_eq!(project.run("check", 0).out, "checked 0 sheets: 0 errors, 0 warnings\n");
    for name in ["settings.json", "strings.xml", "notes.txt", "gone.json"] {
        assert!(project.run(&format!("check assets/{name}"), 1).err.contains(name));
    }
}

#[test]
fn check_with_nothing_to_check_says_so() {
    assert!(Project::new(&[]).run("check", 1).err.contains("no `sprites` or `assets` folder"));
}

#[cfg(unix)]
#[test]
fn check_walks_a_folder_that_links_to_itself_once() {
    let project = Project::with_hero();
    std::os::unix::fs::symlink(".", project.path("sprites/again")).unwrap();
    std::os::unix::fs::symlink("knot", project.path("sprites/knot")).unwrap();
    assert_eq!(project.run("check", 0).out, "checked 1 sheet: 0 errors, 0 warnings\n");
}
