//! The macro behind `embed_assets!`, compiled into a real program for another game's folders.

use std::fs;
use std::process::Command;

use crate::command::{Folder, Outcome};
use crate::games::{self, PRIVATE_WORDS, holds};

/// It leaves the engine out, to compile in a moment, and writes its built-in files under `player/`.
const PROGRAM: &str = r#"
    extern crate kineo_embed;
    const FILES: &[(&str, &[u8])] = kineo_embed::shipped_files!();
    fn main() {
        for (name, bytes) in FILES {
            let path = std::path::Path::new("player").join(name);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, bytes).unwrap();
        }
    }"#;

fn compile(game: &Folder) -> Outcome {
    game.write("main.rs", PROGRAM);
    let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
    rustc.arg(game.path("main.rs")).args(["--edition=2024", "--emit=link,dep-info", "-L", env!("OUT_DIR")]);
    Outcome::of(rustc.arg("--out-dir").arg(game.path("")).env("CARGO_MANIFEST_DIR", game.path("")))
}

/// The executable, and a folder far from the game with what it holds in `player/`.
fn build(game: &Folder) -> (Vec<u8>, Folder) {
    let outcome = compile(game);
    assert_eq!((outcome.status, outcome.stderr.as_str()), (Some(0), ""));
    let program = game.path(&format!("main{}", std::env::consts::EXE_SUFFIX));
    let far = Folder::new(&[]);
    assert!(Command::new(&program).current_dir(far.path("")).status().unwrap().success());
    (fs::read(program).unwrap(), far)
}

#[test]
fn no_byte_of_a_private_file_is_in_the_executable() {
    let game = Folder::new(&[(
        "assets/a.tmx",
        br#"<map><editorsettings><export target="/unannounced"/></editorsettings></map>"#,
    )]);
    games::copy("private-files", &game.path(""));
    games::add_dot_file(&game.path(""));
    let (executable, far) = build(&game);
    assert_eq!(Vec::from_iter(PRIVATE_WORDS.iter().filter(|words| holds(&executable, words))), [&""; 0]);
    assert!(holds(&executable, "1 Example Road") && far.path("player/sprites/dot.png").is_file());
    // Cargo watches what this file lists, and must see a change to a file that was rewritten too.
    assert!(fs::read_to_string(game.path("main.d")).unwrap().contains("a.tmx"));
}

#[test]
fn the_executable_has_the_tiled_project_and_the_art_from_outside_the_folders() {
    let game = Folder::new(&[]);
    games::copy("outside-files", &game.path(""));
    let (_, far) = build(&game);
    far.ok("check player/assets/outside-image.tmx");
    far.ok("play player/assets/level.tmx --headless --ticks 90 --trace t.jsonl");
    let trace = fs::read_to_string(far.path("t.jsonl")).unwrap();
    let end: serde_json::Value = serde_json::from_str(trace.lines().last().unwrap()).unwrap();
    assert_eq!(end["y"].as_f64(), Some(48.0));
}

#[test]
#[cfg(unix)]
fn a_file_that_cannot_be_shipped_fails_the_build_by_its_name() {
    let game = Folder::new(&[]);
    assert!(compile(&game).stderr.contains("no `sprites` or `assets` folder"));
    game.write("sprites/a.png", "");
    std::os::unix::fs::symlink("gone.png", game.path("sprites/b.png")).unwrap();
    let outcome = compile(&game);
    assert!(outcome.status == Some(1) && outcome.stderr.contains("sprites/b.png` cannot be built into"), "{outcome:?}");
}

/// `.ci/run` builds such a game, and looks for the paths in it.
#[test]
#[cfg(unix)]
fn a_new_game_has_the_compiler_shorten_this_machines_paths() {
    let top = Folder::new(&[]);
    assert_eq!(Outcome::of(top.command("new game").env("CARGO_HOME", "/home/jo \"a\"/cargo")).status, Some(0));
    let config = cargo_config2::de::Config::load_file(top.path("game/.cargo/config.toml")).unwrap();
    let flags = Vec::from_iter(config.build.rustflags.unwrap().flags.into_iter().map(|flag| flag.val));
    assert_eq!(flags[0], "--remap-path-prefix=/home/jo \"a\"/cargo=cargo");
    let engine = fs::canonicalize(env!("CARGO_MANIFEST_DIR")).unwrap();
    assert!(flags[2].starts_with(&format!("--remap-path-prefix={}=", engine.display())), "{flags:?}");
}
