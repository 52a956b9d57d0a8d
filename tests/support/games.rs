//! The folders of small games, in `tests/support/games`.
#![allow(dead_code, reason = "each test program uses its own part")]

use std::fs;
use std::path::Path;

/// Words that are only in the files of `private-files` that are not for players, with those that [`add_dot_file`] adds.
pub const PRIVATE_WORDS: [&str; 5] = ["hunter2", "unannounced", "old_2026-01-01", "hero.psd", "8BPS"];

/// Copies a game's files into `home`.
pub fn copy(game: &str, home: &Path) {
    copy_folder(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/support/games").join(game), home);
}

pub fn add_dot_file(home: &Path) {
    fs::write(home.join("assets/.env"), "PASSWORD=hunter2").unwrap();
}

pub fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        if entry.path().is_dir() {
            copy_folder(&entry.path(), &to.join(entry.file_name()));
        } else {
            fs::copy(entry.path(), to.join(entry.file_name())).unwrap();
        }
    }
}

pub fn holds(bytes: &[u8], words: &str) -> bool {
    bytes.windows(words.len()).any(|window| window == words.as_bytes())
}
