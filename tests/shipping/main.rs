//! Which of a game's files reach its players. `tests/web` has the same for a page.
#![cfg(feature = "cli")]

#[path = "../support/command.rs"]
mod command;
#[path = "../support/fixtures.rs"]
mod fixtures;
#[path = "../support/games.rs"]
mod games;

mod engines;
mod executable;
mod needed;
mod private;

use std::path::Path;

use kineo::Assets;
use kineo::tools::Shipment;

/// The names and contents that the game in `home` ships.
fn shipped(home: &Path) -> Vec<(String, Vec<u8>)> {
    Shipment::of(home).unwrap().files.into_iter().map(|(name, file)| (name, file.read().unwrap())).collect()
}

fn names(home: &Path) -> Vec<String> {
    Shipment::of(home).unwrap().files.into_keys().collect()
}

/// What a player has.
fn assets_of(files: Vec<(String, Vec<u8>)>) -> Assets {
    files.into_iter().fold(Assets::in_memory(), |assets, (name, bytes)| assets.with_file(name, bytes))
}

#[track_caller]
fn assert_ships_none_of(home: &Path, words: &[&str]) {
    for (name, mut bytes) in shipped(home) {
        // Without its zeros, UTF-16 reads as ASCII.
        bytes.retain(|&byte| byte != 0);
        for word in words {
            assert!(!name.contains(word) && !games::holds(&bytes, word), "{name} has {word}");
        }
    }
}
