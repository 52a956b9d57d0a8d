//! No command or flag replaces a file that it reads, that it was not told of, or that somebody drew or edited.

use std::fs;

use kineo::{Picture, SpriteSheet};

use crate::command::Folder;
use crate::fixtures::{picture, pictures, png};

const BY_HAND: &[u8] = br#"{ "image": "hero.png", "boxes": [{ "name": "hurt", "fit": "opaque" }] }"#;
const MAP: &[u8] = br#"<map orientation="orthogonal" width="2" height="2" tilewidth="8" tileheight="8"/>"#;

/// Each command that writes, with the file that it is told to write. The first ones have `--force`.
const WRITERS: [(&str, &str); 12] = [
    ("convert film.gif --out out/a.json", "out/a.json"),
    ("convert art/run_1.png --out out/a.xml", "out/a.xml"),
    ("pack art --out out/a.json", "out/a.json"),
    ("pack art --out out/a.xml", "out/a.xml"),
    ("unpack film.gif --out out", "out/0001.png"),
    ("render film.gif --out out/a.png", "out/a.png"),
    ("render film.gif --out out/a.gif", "out/a.gif"),
    ("render map.tmx --out out/a.png", "out/a.png"),
    ("play --headless --ticks 2 --screenshot out/a.png", "out/a.png"),
    ("play --headless --ticks 2 --gif out/a.gif", "out/a.gif"),
    ("play --headless --ticks 2 --trace out/a.jsonl", "out/a.jsonl"),
    ("play --headless --ticks 2 --record out/a.replay", "out/a.replay"),
];

fn project() -> Folder {
    Folder::new(&[
        ("art/run_1.png", &png("a")),
        ("art/run_2.png", &png("b")),
        ("film.gif", include_bytes!("../samples/bare-film.gif")),
        ("map.tmx", MAP),
        ("run.inputs", b"3 right\n"),
    ])
}

fn frames(project: &Folder, sheet: &str) -> Vec<String> {
    pictures(SpriteSheet::load(project.path(sheet)).unwrap().frames())
}

#[test]
fn every_command_can_be_run_twice() {
    let among_inputs =
        ["pack art --out art/all.json", "pack . --out all.xml", "convert film.gif --out film.kineo.json"];
    for command in WRITERS.map(|(command, _)| command).into_iter().chain(among_inputs) {
        let project = project();
        fs::remove_file(project.path(if command.contains(" . ") { "map.tmx" } else { "run.inputs" })).unwrap();
        project.ok(command);
        let first = project.files();
        project.ok(command);
        assert!(project.files() == first, "{command}");
    }
}

#[test]
fn somebodys_file_is_replaced_only_by_force() {
    for (command, out) in WRITERS {
        let project = project();
        project.write(out, if out.ends_with(".png") { png("z") } else { BY_HAND.into() });
        project.refuses(command, out);
        if !command.starts_with("play") {
            project.ok(&format!("{command} --force"));
            project.ok(command);
        }
    }
}

#[test]
fn an_output_that_has_been_edited_is_somebodys_file() {
    for (command, out) in WRITERS.into_iter().filter(|(_, out)| !out.ends_with(".replay")) {
        let project = project();
        project.ok(command);
        // As an editor would leave it that keeps all metadata.
        let mut bytes = project.read(out);
        bytes.insert(bytes.iter().position(|byte| b":>\0".contains(byte)).unwrap() + 1, b' ');
        project.write(out, bytes);
        project.refuses(command, "was not replaced");
    }
}

#[test]
fn an_empty_file_holds_no_work() {
    for (command, out) in WRITERS {
        let project = project();
        project.write(out, "");
        project.ok(command);
        assert!(!project.read(out).is_empty(), "{command}");
    }
}

#[test]
fn what_a_program_saves_is_its_own_work() {
    let project = project();
    project.ok("render film.gif --out a.png");
    project.write("b.png", png("z"));
    for name in ["a.png", "b.png"] {
        picture("c").save(project.path(name)).unwrap();
        assert_eq!(Picture::load(project.path(name)).unwrap(), picture("c"));
        project.refuses(&format!("render film.gif --out {name}"), "was not replaced");
    }
}

#[test]
fn force_does_not_reach_the_image_of_the_descriptor_that_it_replaces() {
    for command in ["convert film.gif", "pack art"] {
        let project = project();
        project.write("sprites/hero.json", BY_HAND);
        project.write("sprites/twin.json", BY_HAND);
        project.write("sprites/hero.png", png("z"));
        project.refuses(&format!("{command} --out sprites/hero.json"), "--force");
        assert!(project.ok(&format!("{command} --out sprites/hero.json --force")).stdout.contains("hero-2.png"));
        assert_eq!(project.read("sprites/hero.png"), png("z"));
        assert_eq!(frames(&project, "sprites/twin.json"), ["z"]);
    }
}

#[test]
fn a_page_that_another_descriptor_has_taken_up_is_kept() {
    for (twin, text) in [("sprites/twin.json", "hero.png"), ("sprites/foes/twin.json", "../HERO.png")] {
        let project = project();
        project.ok("pack art/run_1.png --out sprites/hero.json");
        project.write(twin, format!(r#"{{ "image": "{text}" }}"#));
        project.ok("pack art/run_2.png --out sprites/hero.json");
        assert_eq!([frames(&project, twin), frames(&project, "sprites/hero.json")], [["a"], ["b"]]);
    }
}

#[test]
fn a_sidecar_does_not_keep_a_page_from_being_replaced() {
    let project = project();
    project.ok("pack art/run_1.png --out hero.json");
    project.write("hero.kineo.json", r#"{ "source": "hero.json" }"#);
    assert!(project.ok("pack art/run_2.png --out hero.json").stdout.contains("to hero.png"));
    assert_eq!(frames(&project, "hero.kineo.json"), ["b"]);
}

#[test]
fn a_retouched_page_still_loads_and_is_never_replaced() {
    let project = project();
    project.ok("pack art/run_1.png --out hero.json");
    project.write("hero.png", png("z"));
    assert_eq!(frames(&project, "hero.json"), ["z"]);
    project.refuses("pack art --out hero.json", "`hero.png` has been edited");
    project.ok("pack art --out hero.json --force");
    assert_eq!(project.read("hero.png"), png("z"));
}

#[test]
fn a_picture_does_not_replace_an_atlas_page() {
    let project = project();
    project.ok("pack art --out atlas.json");
    project.refuses("render film.gif --out atlas.png", "atlas.png");
    project.refuses("play --headless --ticks 1 --screenshot atlas.png", "atlas.png");
}

#[test]
fn an_atlas_that_was_made_from_elsewhere_is_an_input_of_its_folder() {
    let project = project();
    project.ok("pack film.gif --out art/atlas.json");
    project.refuses("pack art --out art/atlas.json --force", "own files");
}

#[test]
fn pictures_are_not_written_into_the_folder_of_frames_that_they_are_made_from() {
    let project = project();
    for command in ["render art --out art/sheet.png", "render art --out ./art/new/a.gif", "unpack art --out art/more"] {
        project.refuses(command, "would become part of the sheet");
    }
    for flag in ["--screenshot art/a.png", "--gif art/new/a.gif"] {
        project.refuses(&format!("play --headless --ticks 1 --sprite art {flag}"), "would become part of the sheet");
    }
    project.ok("render art --out art/../sheet.png");
    project.ok("play --headless --ticks 1 --sprite art --screenshot a.png --trace art/trace.jsonl");
}

#[test]
fn what_a_longer_run_left_over_is_removed_unless_it_was_edited() {
    let project = project();
    project.ok("pack art --out out/a.json --max-size 1");
    project.ok("unpack film.gif --out out");
    project.write("out/0002.png", png("z"));
    project.ok("pack art --out out/a.json");
    assert!(project.ok("unpack art/run_1.png --out out").stderr.contains("0002.png"));
    let left: Vec<_> = project.files().into_keys().filter(|name| name.starts_with("out/")).collect();
    assert_eq!(left, ["out/0000.png", "out/0002.png", "out/a.json", "out/a.png"]);
}

#[test]
fn a_read_only_output_is_replaced_only_by_force() {
    let project = project();
    project.ok("render film.gif --out a.png");
    let mut permissions = fs::metadata(project.path("a.png")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(project.path("a.png"), permissions).unwrap();
    project.refuses("render film.gif --flip --out a.png", "read-only");
    project.ok("render film.gif --flip --out a.png --force");
}

#[cfg(unix)]
#[test]
fn not_even_force_replaces_an_input_however_it_is_spelled() {
    let project = project();
    project.ok("render film.gif --at 0 --out in/a.png");
    std::os::unix::fs::symlink("in/a.png", project.path("soft.png")).unwrap();
    std::os::unix::fs::symlink("in", project.path("door")).unwrap();
    fs::hard_link(project.path("in/a.png"), project.path("hard.png")).unwrap();
    for out in ["in/a.png", "./art/../in/a.png", "unmade/../in/a.png", "soft.png", "door/a.png", "hard.png"] {
        project.refuses(&format!("render in/a.png --out {out} --force"), "own files");
        project.refuses(&format!("play --headless --sprite in/a.png --screenshot {out}"), "own files");
    }
}

#[test]
fn no_flag_replaces_a_script_a_recording_or_settings() {
    let project = project();
    project.write("assets/hero.settings.json", "{}");
    project.ok("play --headless --ticks 2 --record a.replay");
    for flag in ["--trace", "--record"] {
        project.refuses(&format!("play --headless --inputs run.inputs {flag} art/../run.inputs"), "run.inputs");
        project.refuses(&format!("play --headless {flag} run.inputs"), "run.inputs");
        project.refuses(&format!("play --headless {flag} assets/hero.settings.json"), "hero.settings.json");
    }
    project.refuses("play --headless --replay a.replay --trace a.replay", "a.replay");
    project.fails("play --headless --replay a.replay --record a.replay", 2, "cannot go with");
}

#[test]
fn no_flag_replaces_a_file_that_the_run_loads_later_or_never() {
    let project = project();
    for (flag, name) in [("--screenshot", "sprites/effects.png"), ("--trace", "assets/levels/cave.tmx")] {
        project.write(name, fs::read(format!("{}/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap());
        project.refuses(&format!("play --headless {flag} {name}"), name);
    }
    // Now it is kineo's own picture, which only being read protects.
    project.ok("render film.gif --scale 16 --out sprites/effects.png --force");
    project.write("sprites/effects.json", "{}");
    project.refuses("play --headless --screenshot sprites/effects.png", "own files");
}

#[test]
fn no_flag_puts_a_file_in_the_place_of_a_built_in_one_that_is_read() {
    project().refuses("play --headless --trace assets/hero.settings.json", "own files");
}

#[test]
fn two_flags_cannot_name_one_file() {
    let project = project();
    project.refuses("play --headless --screenshot a.png --trace ./a.png", "two outputs");
    project.refuses("play --headless --record a --trace art/../a", "two outputs");
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("a.png", project.path("a.gif")).unwrap();
        project.refuses("play --headless --screenshot a.png --gif a.gif", "two outputs");
    }
}

#[test]
fn one_refused_flag_leaves_the_files_of_the_others_as_they_were() {
    let project = project();
    project.ok("play --headless --ticks 1 --record a.replay --gif a.gif");
    project.refuses("play --headless --ticks 9 --record a.replay --gif a.gif --trace run.inputs", "run.inputs");
}

#[test]
fn tracing_does_not_change_the_run() {
    let project = project();
    project.ok("play --headless --inputs run.inputs --record plain.replay");
    project.ok("play --headless --inputs run.inputs --record traced.replay --trace live.jsonl");
    project.ok("play --headless --replay plain.replay --trace replayed.jsonl");
    assert!(project.read("plain.replay") == project.read("traced.replay"));
    let live = String::from_utf8(project.read("live.jsonl")).unwrap();
    assert_eq!((live.lines().count(), live.as_bytes()), (3, &project.read("replayed.jsonl")[..]));
}

#[cfg(unix)]
#[test]
fn a_trace_can_go_to_standard_output() {
    assert_eq!(project().ok("play --headless --ticks 4 --trace /dev/stdout").stdout.lines().count(), 4);
}
