//! A file or a folder that cannot be read is an error, and is never left out in silence.
#![cfg(unix)]

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::os::unix::process::CommandExt;
use std::process::Command;

use crate::command::{Folder, Outcome};
use crate::fixtures::png;

const NOBODY: u32 = 65_534;
const LOADERS: [&str; 5] = [
    "inspect sprites/hero",
    "check",
    "check sprites/hero",
    "pack sprites --out out/atlas.json",
    "play --headless --ticks 1",
];

fn project() -> Folder {
    let image = png("a");
    Folder::new(
        &["run/1.png", "run/2.png", "walk/1.png", "walk/2.png"]
            .map(|name| format!("sprites/hero/{name}"))
            .each_ref()
            .map(|name| (name.as_str(), &image[..])),
    )
}

/// Runs a command while `path` has that mode. Root can read anything, so it runs the command as nobody.
fn run_with_mode(project: &Folder, path: &str, mode: u32, arguments: &str) -> Outcome {
    let mut command = project.command(arguments);
    if fs::metadata(project.path("")).unwrap().uid() == 0 {
        // The program may be in root's home. A copy by another process leaves us no handle that would keep it busy.
        let (program, copy) = (env!("CARGO_BIN_EXE_kineo"), project.path("kineo"));
        if !copy.exists() && fs::hard_link(program, &copy).is_err() {
            assert!(Command::new("cp").arg(program).arg(&copy).status().unwrap().success());
        }
        assert!(Command::new("chmod").args(["-R", "a+rX"]).arg(project.path("")).status().unwrap().success());
        command = Command::new(copy);
        command.args(arguments.split_whitespace()).current_dir(project.path("")).uid(NOBODY).gid(NOBODY);
    }
    let set_mode = |mode| fs::set_permissions(project.path(path), Permissions::from_mode(mode)).unwrap();
    set_mode(mode);
    let outcome = Outcome::of(&mut command);
    set_mode(0o755);
    outcome
}

#[track_caller]
fn assert_denied(project: &Folder, path: &str, mode: u32, arguments: &str) {
    let outcome = run_with_mode(project, path, mode, arguments);
    let is_told = outcome.stderr.contains("cannot be read: Permission denied") && outcome.stderr.contains(path);
    assert!(outcome.status == Some(1) && is_told, "`{arguments}` with {path} at {mode:o}: {outcome:?}");
}

#[test]
fn a_folder_or_a_frame_that_cannot_be_read_is_named() {
    let project = project();
    for command in LOADERS {
        for path in ["sprites", "sprites/hero", "sprites/hero/walk"] {
            for mode in [0o000, 0o444] {
                assert_denied(&project, path, mode, command);
            }
        }
        assert_denied(&project, "sprites/hero/walk", 0o111, command);
        assert_denied(&project, "sprites/hero/walk/2.png", 0o000, command);
    }
}

#[test]
fn check_names_a_folder_that_may_hold_anything() {
    let project = project();
    for folder in ["sprites/foes", "assets/levels/old"] {
        project.write(&format!("{folder}/notes.txt"), "");
        assert_denied(&project, folder, 0o000, "check");
    }
}

#[test]
fn a_descriptor_that_cannot_be_read_is_not_replaced_by_a_guess() {
    let project = Folder::new(&[("hero/art.png", &png("ab")), ("hero/cut.json", b"{}")]);
    assert_denied(&project, "hero/cut.json", 0o000, "inspect hero");
}

#[test]
fn an_image_in_a_closed_folder_is_not_replaced_by_its_namesake() {
    let sheet = br#"{ "image": "art/a.png" }"#;
    let project = Folder::new(&[("a.json", sheet), ("art/a.png", &png("ab")), ("a.png", &png("z"))]);
    assert_denied(&project, "art", 0o000, "inspect a.json");
    // Its name is known, so it need not be listed.
    assert_eq!(run_with_mode(&project, "art", 0o111, "inspect a.json").stderr, "");
}

#[test]
fn a_tiled_project_that_cannot_be_read_is_an_error() {
    let map = br#"<map orientation="orthogonal" width="2" height="2" tilewidth="8" tileheight="8"/>"#;
    let project = Folder::new(&[("map.tmx", map), ("game.tiled-project", b"{}")]);
    assert_denied(&project, "game.tiled-project", 0o000, "inspect map.tmx");
}

#[test]
fn a_link_that_leads_nowhere_is_named() {
    for link in ["sprites/hero/jump", "sprites/hero/walk/3.png"] {
        let project = project();
        symlink("gone", project.path(link)).unwrap();
        for command in LOADERS {
            project.fails(command, 1, "a link that leads nowhere");
            project.fails(command, 1, link);
        }
    }
}

#[test]
fn a_broken_link_is_not_replaced_by_the_built_in_file() {
    let project = Folder::new(&[("assets/notes.txt", b"")]);
    symlink("gone", project.path("assets/hero.settings.json")).unwrap();
    project.fails("play --headless --ticks 1", 1, "a link that leads nowhere");
}

#[test]
fn a_folder_is_read_even_if_it_lists_the_same_names_as_one_above() {
    let project = Folder::new(&[("hero/a/a/a/1.png", &png("a"))]);
    assert!(project.ok("inspect hero").stdout.contains("1 frame"));
}

/// Other systems allow no such names.
#[cfg(target_os = "linux")]
#[test]
fn art_whose_name_is_not_unicode_is_named() {
    use std::ffi::OsStr;
    use std::os::unix::ffi::OsStrExt;

    let with_file = |name: &[u8]| {
        let project = project();
        let path = project.path("sprites/hero").join(OsStr::from_bytes(name));
        fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(&path, png("b"))).unwrap();
        project
    };
    for name in [&b"\xe9p\xe9e_1.png"[..], b"\xe9p\xe9e/1.png"] {
        let project = with_file(name);
        for command in LOADERS {
            project.fails(command, 1, "not valid Unicode");
            project.fails(command, 1, "sprites/hero/\u{fffd}p\u{fffd}e");
        }
    }
    with_file(b"r\xe9sum\xe9.txt").ok("check");
}
