//! `kineo new`. `.ci/run` compiles and tests the game that it writes.

use std::fs;

use crate::command::{Folder, Outcome};

fn read(folder: &Folder, path: &str) -> String {
    fs::read_to_string(folder.path(path)).unwrap()
}

/// Runs `kineo new` with arguments that may hold spaces.
fn make(folder: &Folder, arguments: &[&str]) {
    let outcome = Outcome::of(folder.command("new").args(arguments));
    assert_eq!(outcome.status, Some(0), "{outcome:?}");
}

#[test]
fn a_new_game_has_all_the_art_that_it_refers_to() {
    let folder = Folder::new(&[]);
    folder.ok("new games/first");
    let checked = Outcome::of(folder.command("check").current_dir(folder.path("games/first")));
    assert_eq!((checked.status, checked.stderr.as_str()), (Some(0), ""));
    assert!(checked.stdout.contains("3 sheets") && checked.stdout.contains("1 level"), "{checked:?}");
}

#[test]
fn cargo_takes_the_game_for_its_own_workspace_on_this_engine_without_the_command_line() {
    let folder = Folder::new(&[("Cargo.toml", b"[workspace]\n")]);
    folder.ok("new first");
    let mut cargo = std::process::Command::new(env!("CARGO"));
    cargo.args(["metadata", "--no-deps", "--offline", "--format-version=1"]).current_dir(folder.path("first"));
    let outcome = Outcome::of(&mut cargo);
    let facts: serde_json::Value = serde_json::from_str(&outcome.stdout).expect(&outcome.stderr);
    let engine = &facts["packages"][0]["dependencies"][0];
    assert_eq!(fs::canonicalize(engine["path"].as_str().unwrap()).unwrap(), fs::canonicalize(".").unwrap());
    assert_eq!(engine["uses_default_features"], false);
    assert_eq!(engine["features"], serde_json::json!(["window"]));
}

#[test]
fn any_folder_gives_a_name_that_cargo_takes() {
    let folder = Folder::new(&[]);
    for (name, package) in [
        ("Fox's Big Day!", "foxs-big-day"),
        ("2048", "game-2048"),
        ("kineo", "kineo-game"),
        ("Test", "test-game"),
        ("Café_noir", "cafe_noir"),
        ("きつね", "game"),
    ] {
        make(&folder, &[name]);
        assert!(read(&folder, &format!("{name}/Cargo.toml")).starts_with(&format!("[package]\nname = \"{package}\"")));
        assert!(read(&folder, &format!("{name}/src/main.rs")).contains(&format!("= \"{name}\";")));
    }
}

#[test]
fn the_current_folder_can_be_the_game_if_it_is_empty() {
    let folder = Folder::new(&[]);
    fs::create_dir(folder.path("Here")).unwrap();
    assert_eq!(Outcome::of(folder.command("new .").current_dir(folder.path("Here"))).status, Some(0));
    assert!(read(&folder, "Here/README.md").starts_with("# Here\n"));
}

#[test]
#[cfg(unix)]
fn quotes_and_placeholders_in_paths_stay_text() {
    let (game, engine) = (r#"a "b" \ {{package}}"#, r#"my "engine" \ {{package}}"#);
    let folder = Folder::new(&[(&format!("{engine}/Cargo.toml"), b"[package]\nname = \"kineo\"\n")]);
    make(&folder, &[game, "--engine-path", engine]);
    assert!(read(&folder, &format!("{game}/src/main.rs")).contains(r#"= "a \"b\" \\ {{package}}";"#));
    assert!(read(&folder, &format!("{game}/README.md")).starts_with(r#"# a "b" \\ {{package}}"#));
    assert!(read(&folder, &format!("{game}/Cargo.toml")).contains(r#"/my \"engine\" \\ {{package}}", default"#));
}

#[test]
fn the_engine_can_come_from_git() {
    let folder = Folder::new(&[]);
    folder.ok("new first --engine-git file:///src/kineo --engine-rev 47b8c2d");
    assert!(read(&folder, "first/Cargo.toml").contains(r#"kineo = { git = "file:///src/kineo", rev = "47b8c2d", "#));
    folder.fails("new second --engine-rev 47b8c2d", 2, "--engine-git");
}

#[test]
fn the_tutorial_quotes_the_game_as_it_is_written() {
    let folder = Folder::new(&[]);
    folder.ok("new first");
    let tutorial = include_str!("../../docs/tutorial.md");
    let diffs: Vec<_> = tutorial.split("```diff\n--- ").skip(1).collect();
    assert_eq!(diffs.len(), tutorial.matches("```diff").count().max(1));
    for diff in diffs {
        let mut lines = diff.lines().take_while(|line| *line != "```");
        let file = read(&folder, &format!("first/{}", lines.next().unwrap()));
        for old in lines.filter_map(|line| line.strip_prefix([' ', '-'])) {
            assert!(file.lines().any(|line| line == old), "{old}");
        }
    }
}

#[test]
fn a_refusal_changes_nothing() {
    let folder = Folder::new(&[("mine/.notes", b"mine")]);
    folder.fails("new mine", 1, "not empty");
    folder.fails("new gone/../mine", 1, "does not exist");
    folder.fails("new mine/.notes", 1, "cannot be made here");
    folder.fails("new first --engine-path mine", 1, "source is not in this folder");
    let count = |path| fs::read_dir(folder.path(path)).unwrap().count();
    assert_eq!((count(""), count("mine"), read(&folder, "mine/.notes").as_str()), (1, 1, "mine"));
}
