//! The command: what it writes, and what it refuses.

use std::fs;
use std::io::{Read, Write};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;

use crate::command::{Folder, Outcome};
use crate::sample_games::{PRIVATE_WORDS, holds};
use crate::sites::{self, BUNDLED, STARTER};

const MANIFEST: &[u8] = b"[package]\nname = \"plain\"\nedition = \"2024\"\n[workspace]\n";

#[track_caller]
fn assert_refused(game: &Path, words: [&str; 2]) {
    let outcome = Outcome::of(sites::kineo().current_dir(game).args(["web", "--out", "site"]));
    assert_eq!(outcome.status, Some(1));
    assert!(words.iter().all(|words| outcome.stderr.contains(words)), "{outcome:?}");
    assert!(!game.join("site").exists());
}

#[test]
fn a_folder_with_no_game_is_refused() {
    let folder =
        Folder::new(&[("broken/Cargo.toml", b"[package"), ("all/Cargo.toml", b"[workspace]\nmembers = [\"a\"]")]);
    folder.write("all/a/Cargo.toml", "[package]\nname = \"a\"");
    folder.write("all/a/src/main.rs", "");
    folder.fails("web --out site", 1, "has no `Cargo.toml`");
    folder.fails("web gone --out site", 1, "no such folder");
    folder.fails("web broken --out site", 1, "Cargo cannot read the package");
    folder.fails("web all --out site", 1, "one of its members");
    folder.fails("web", 2, "--out");
    assert!(!folder.path("site").exists());
}

#[test]
fn a_package_needs_one_program_and_the_engine() {
    let folder = Folder::new(&[("Cargo.toml", MANIFEST), ("src/lib.rs", b"")]);
    folder.fails("web --out site", 1, "has no program");
    folder.write("src/bin/a.rs", "");
    folder.write("src/bin/b.rs", "");
    folder.fails("web --out site", 1, "give `--bin` one of `a`, `b`");
    folder.fails("web --out site --bin c", 1, "has no program `c`");
    folder.fails("web --out site --bin a", 1, "does not use kineo's window");
}

#[test]
fn nothing_of_the_users_is_written_over() {
    let folder = Folder::new(&[("site/index.html", b"mine"), ("linked/notes", b"mine")]);
    symlink("notes", folder.path("linked/game.data")).unwrap();
    folder.fails("web --out site", 1, "site/index.html");
    folder.fails("web --out linked", 1, "was not replaced");
    folder.fails("web --out linked/notes/site", 1, "not a folder");
    assert_eq!(["site/index.html", "linked/notes"].map(|it| fs::read(folder.path(it)).unwrap()), [b"mine"; 2]);
}

#[test]
#[ignore = "Cargo may download the game's dependencies"]
fn a_missing_target_gets_the_command_that_adds_it() {
    let script = b"#!/bin/sh\ncase \"$*\" in *target-libdir*) echo /nowhere ;; *) exec rustc \"$@\" ;; esac\n";
    let folder = Folder::new(&[("rustc", script)]);
    fs::set_permissions(folder.path("rustc"), fs::Permissions::from_mode(0o755)).unwrap();
    folder.ok("new game");
    let outcome = Outcome::of(folder.command("web game --out site").env("RUSTC", folder.path("rustc")));
    assert_eq!(outcome.status, Some(1));
    assert!(outcome.stderr.contains("run `rustup target add wasm32-unknown-unknown`"), "{outcome:?}");
    assert!(!outcome.stderr.contains("Compiling") && !folder.path("site").exists(), "{outcome:?}");
}

#[test]
#[ignore = "Cargo may download the game's dependencies"]
fn a_game_whose_sheet_does_not_load_is_refused_before_compiling() {
    let game = sites::new_game("lacking-art");
    fs::remove_file(game.join("sprites/slime.png")).unwrap();
    assert_refused(&game, ["slime.png", "no page was built"]);
}

#[test]
#[ignore = "needs the web's target"]
fn a_game_that_does_not_compile_shows_the_compilers_error() {
    let game = sites::new_game("broken");
    fs::write(game.join("src/lib.rs"), "compile_error!(\"a slip\");").unwrap();
    assert_refused(&game, ["a slip", "does not compile"]);
}

#[test]
#[ignore = "needs the web's target"]
fn the_starters_wasm_is_under_a_megabyte_gzipped_and_holds_none_of_the_bundle() {
    let wasm = &STARTER["game.wasm"];
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::default());
    gzip.write_all(wasm).unwrap();
    let size = gzip.finish().unwrap().len();
    assert!(size < 1_000_000, "{size}");
    let art = include_bytes!("../../sprites/hero.png");
    assert!(!wasm.windows(art.len()).any(|bytes| bytes == art));
}

#[test]
#[ignore = "needs the web's target"]
fn miniquads_script_keeps_its_licence_and_the_folders_name_stays_text() {
    let text = |name: &str| String::from_utf8_lossy(&STARTER[name]);
    assert!(text("gl.js").contains("Permission is hereby granted"));
    assert!(text("index.html").contains("<title>&#60;b&#62;&#39;Starter&#39; &#38; co</title>"));
}

#[test]
#[ignore = "needs the web's target"]
fn a_page_has_what_its_levels_need_and_no_private_file() {
    let stream = STARTER["game.data"].splitn(2, |&byte| byte == b'\n').nth(1).unwrap();
    let mut data = Vec::new();
    flate2::read::DeflateDecoder::new(stream).read_to_end(&mut data).unwrap();
    for words in PRIVATE_WORDS {
        assert!(!holds(&data, words) && STARTER.values().all(|file| !holds(file, words)), "{words}");
    }
    let rock = [&b"art/rock.png\x65\0\0\0"[..], include_bytes!("../support/games/outside-files/art/rock.png")].concat();
    assert!(data.windows(rock.len()).any(|bytes| bytes == rock));
    assert!(holds(&data, "\"propertyTypes\"") && holds(&data, "1 Example Road"));
}

#[test]
#[ignore = "needs the web's target"]
fn a_page_holds_no_path_of_the_machine_that_built_it() {
    let home = format!("{}/", std::env::home_dir().unwrap().display());
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap().to_str().unwrap();
    for (name, bytes) in STARTER.iter().chain(&*BUNDLED) {
        for path in [&home, env!("CARGO_MANIFEST_DIR"), target] {
            assert!(!holds(bytes, path), "{name} has {path}");
        }
    }
    // A panic still says where it was.
    assert!(holds(&STARTER["game.wasm"], "/src/world/"));
}
