//! A kill, Ctrl-C or a full disk leaves the old files or the new ones, whole.
#![cfg(unix)]

use std::fs;
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command};
use std::time::Duration;

use kineo::{Color, Picture};

use crate::command::{Folder, Outcome};
use crate::fixtures::{encode, gif_frames, png};

const ENDLESS_RUN: &str = "play --headless --ticks 999999999 --gif a.gif --screenshot a.png --trace a.jsonl";

/// Starts a command, and waits until it has put something in a temporary file.
fn start_writing(project: &Folder, arguments: &str) -> Child {
    let mut child = project.command(arguments).spawn().unwrap();
    let is_begun = |entry: fs::DirEntry| {
        entry.file_name().to_string_lossy().starts_with(".kineo-") && entry.metadata().is_ok_and(|it| it.len() > 0)
    };
    while !fs::read_dir(project.path("")).unwrap().flatten().any(is_begun) {
        assert_eq!(child.try_wait().unwrap(), None, "`{arguments}` ended too soon");
        std::thread::sleep(Duration::from_millis(5));
    }
    child
}

fn send(signal: &str, child: &Child) {
    assert!(Command::new("sh").args(["-c", &format!("kill -{signal} {}", child.id())]).status().unwrap().success());
}

#[test]
fn ctrl_c_and_sigterm_end_a_run_as_closing_its_window_does() {
    for signal in ["INT", "TERM"] {
        let project = Folder::new(&[]);
        let mut run = start_writing(&project, &format!("{ENDLESS_RUN} --record a.replay"));
        send(signal, &run);
        assert!(run.wait().unwrap().success());
        assert_eq!(Vec::from_iter(project.files().into_keys()), ["a.gif", "a.jsonl", "a.png", "a.replay"]);
        assert!(!gif_frames(&project.path("a.gif")).is_empty());
        assert_eq!(project.ok("play --headless --replay a.replay --trace b.jsonl --screenshot b.png").stderr, "");
        assert!(project.read("a.jsonl") == project.read("b.jsonl") && project.read("a.png") == project.read("b.png"));
    }
}

#[test]
fn a_killed_run_leaves_the_old_files_and_the_next_one_clears_up() {
    let project = Folder::new(&[]);
    let short_run = ENDLESS_RUN.replace("999999999", "2");
    project.ok(&short_run);
    let old = project.files();
    let mut run = start_writing(&project, ENDLESS_RUN);
    run.kill().and_then(|()| run.wait()).unwrap();
    assert!(old.iter().all(|(name, bytes)| project.read(name) == *bytes));
    project.ok(&short_run);
    assert!(project.files() == old, "{:?}", project.files().keys());
}

#[test]
fn a_file_that_is_saved_during_a_run_is_not_replaced_at_its_end() {
    let project = Folder::new(&[]);
    let mut run = start_writing(&project, ENDLESS_RUN);
    project.write("a.png", png("z"));
    send("INT", &run);
    assert_eq!(run.wait().unwrap().code(), Some(1));
    assert_eq!(Vec::from_iter(project.files().into_keys()), ["a.gif", "a.jsonl", "a.png"]);
    assert_eq!(project.read("a.png"), png("z"));
}

#[test]
fn ctrl_c_stops_a_command_and_leaves_nothing_half_done() {
    // Each of its frames takes a while to write.
    let sheet =
        format!(r#"{{ "frames": [{}] }}"#, [r#"{ "x": 0, "y": 0, "width": 512, "height": 512 }"#; 9999].join(","));
    let project = Folder::new(&[("a.json", sheet.as_bytes()), ("a.png", &noise(512))]);
    let mut command = start_writing(&project, "unpack a.json --out .");
    send("INT", &command);
    assert_eq!(command.wait().unwrap().signal(), Some(2));
    assert_eq!(Vec::from_iter(project.files().into_keys()), ["a.json", "a.png"]);
}

/// A PNG that does not compress.
fn noise(side: u32) -> Vec<u8> {
    let mut random = fastrand::Rng::with_seed(1);
    encode(&Picture::from_fn(side, side, |_, _| Color::hex(random.u32(..1 << 24))), image::ImageFormat::Png)
}

#[test]
fn a_full_disk_leaves_the_old_files() {
    let project = Folder::new(&[("small/a.png", &png("a")), ("large/a.png", &png("b")), ("large/b.png", &noise(64))]);
    for (command, small, large) in [
        ("pack --out atlas.json", "small", "large"),
        ("unpack --out frames", "small", "large"),
        ("render --out a.png", "small", "large"),
        ("render --out a.gif", "small/a.png", "large/b.png"),
        ("play --headless --trace a.jsonl", "--ticks 1", "--ticks 60"),
    ] {
        project.ok(&format!("{command} {small}"));
        let old = project.files();
        // No file may grow past 2 KiB.
        let outcome = Outcome::of(&mut project.limited("-f 4", &format!("{command} {large}")));
        assert!(outcome.status == Some(1) && outcome.stderr.contains("cannot be written"), "{command}: {outcome:?}");
        assert!(project.files() == old, "{command}: {:?}", project.files().keys());
    }
    let old = project.files();
    assert_eq!(Outcome::of(&mut project.limited("-f 1", "new game")).status, Some(1));
    assert!(project.files() == old, "{:?}", project.files().keys());
}

/// A kill between two renames leaves the new page beside the old descriptor.
#[test]
fn a_page_of_another_atlas_is_an_error_until_the_atlas_is_packed_again() {
    for out in ["atlas.json", "atlas.xml"] {
        let project = Folder::new(&[("art/a_1.png", &png("a")), ("art/a_2.png", &png("b"))]);
        let pack = format!("pack art --out {out}");
        project.ok(&pack);
        let old_descriptor = project.read(out);
        project.write("art/a_3.png", png("cccc cccc cccc cccc"));
        project.ok(&pack);
        let new = project.files();
        project.write(out, old_descriptor);
        project.fails(&format!("check {out}"), 1, "`atlas.png` does not match this descriptor");
        project.ok(&pack);
        assert!(project.files() == new);

        // The same kill, in the first run.
        fs::remove_file(project.path(out)).unwrap();
        project.ok(&pack);
        assert!(project.files() == new);
    }
}

/// Starts `kineo add` on a download that takes a while, and waits until it is copying.
fn start_adding(project: &Folder) -> Child {
    let image = noise(256);
    for number in 0..200 {
        project.write(&format!("in/orc{number}/idle.png"), &image);
        project.write(&format!("in/orc{number}/run.png"), &image);
    }
    let mut child = project.command("add in").spawn().unwrap();
    let is_begun = |entry: fs::DirEntry| entry.path().join("sheets").exists();
    while !fs::read_dir(project.path("")).unwrap().flatten().any(is_begun) {
        assert_eq!(child.try_wait().unwrap(), None, "it ended too soon");
        std::thread::sleep(Duration::from_millis(5));
    }
    child
}

fn top_entries(project: &Folder) -> Vec<std::ffi::OsString> {
    let mut names = Vec::from_iter(fs::read_dir(project.path("")).unwrap().map(|entry| entry.unwrap().file_name()));
    names.sort();
    names
}

#[test]
fn ctrl_c_and_sigterm_leave_nothing_of_a_download_that_was_being_added() {
    for (signal, number) in [("INT", 2), ("TERM", 15)] {
        let project = Folder::new(&[]);
        let mut command = start_adding(&project);
        send(signal, &command);
        assert_eq!(command.wait().unwrap().signal(), Some(number));
        assert_eq!(top_entries(&project), ["in"]);
    }
}

#[test]
fn adding_a_download_clears_up_after_a_killed_command_but_not_after_a_running_one() {
    let project = Folder::new(&[("a.png", &png("a")), ("b.png", &png("b"))]);
    let mut command = start_adding(&project);
    send("STOP", &command);
    project.ok("add a.png");
    let while_running = top_entries(&project);
    command.kill().and_then(|()| command.wait()).unwrap();
    assert!(while_running[0].to_string_lossy().starts_with(".kineo-add-"));
    project.ok("add b.png");
    assert_eq!(top_entries(&project), ["a.png", "b.png", "in", "sprites"]);
}
