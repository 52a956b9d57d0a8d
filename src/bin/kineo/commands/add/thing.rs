//! One thing in a download that a game can load.

use std::collections::HashSet;
use std::path::PathBuf;

use kineo::{Move, SpriteSheet};

use super::character::Character;

pub struct Thing {
    pub name: String,
    /// Its file or folder in the download.
    pub origin: PathBuf,
    pub kind: Kind,
    pub rank: Rank,
}

pub enum Kind {
    /// With its moves, if it is a character.
    Sheet(SpriteSheet, Option<Character>),
    /// With all the files that it is made from.
    Level(Vec<PathBuf>),
    Sound,
    Font(Vec<PathBuf>),
}

/// Higher for a fuller character, to choose among copies and to find a download's main character.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank {
    /// How many different moves it has. `None` if it is no character.
    moves: Option<usize>,
    is_named_as_hero: bool,
    frames: usize,
}

impl Thing {
    pub fn new(name: String, origin: PathBuf, kind: Kind) -> Self {
        let rank = match &kind {
            Kind::Sheet(sheet, character) => {
                let moves = sheet.animations().iter().filter_map(|it| Move::of(it.name())).map(Move::name);
                Rank {
                    moves: character.as_ref().map(|_| HashSet::<_>::from_iter(moves).len()),
                    is_named_as_hero: is_named_as_hero(&name),
                    frames: sheet.frames().len(),
                }
            }
            _ => Rank::default(),
        };
        Self { name, origin, kind, rank }
    }

    pub fn is_character(&self) -> bool {
        matches!(self.kind, Kind::Sheet(_, Some(_)))
    }
}

impl Kind {
    pub fn sheet(sheet: SpriteSheet) -> Self {
        let character = Character::of(&sheet);
        Self::Sheet(sheet, character)
    }

    /// The files that it was read from, for a kind that can have several.
    pub fn files(&self) -> &[PathBuf] {
        match self {
            Self::Sheet(sheet, _) => sheet.files(),
            Self::Level(files) | Self::Font(files) => files,
            Self::Sound => &[],
        }
    }
}

pub fn is_named_as_hero(name: &str) -> bool {
    let name = name.to_lowercase();
    ["hero", "player"].iter().any(|word| name.contains(word))
}
