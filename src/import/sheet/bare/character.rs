//! Recognises bare art that is a character, and gives it the defaults that a character needs.

use crate::base::words::words_of;
use crate::import::sheet::draft::{Anchor, Draft};
use crate::model::sprite::{Move, is_named_as_facing_left};

/// Words that name a character, for a sheet whose animations have no names.
const CHARACTERS: [&str; 22] = [
    "hero",
    "heroine",
    "player",
    "character",
    "char",
    "enemy",
    "npc",
    "boss",
    "monster",
    "knight",
    "warrior",
    "wizard",
    "mage",
    "archer",
    "ninja",
    "soldier",
    "adventurer",
    "skeleton",
    "zombie",
    "goblin",
    "orc",
    "robot",
];

/// Stands a character on its feet, unless a sidecar extends it. `name` is the sheet's own.
pub(super) fn apply_defaults(draft: &mut Draft, name: &str, has_sidecar: bool) {
    let names = || draft.animations.iter().map(|animation| animation.name.as_str());
    let moves = Vec::from_iter([Move::Idle, Move::Run].iter().filter_map(|it| it.best_of(names())));
    // With only `idle_left` and `walk_left`, a plain `attack` looks left too.
    let faces_left = !moves.is_empty() && moves.iter().all(|name| is_named_as_facing_left(name) == Some(true));
    // A lone strip keeps its pivot, since the strips that a game joins it with must all have the same one.
    let is_character = match draft.animations.len() {
        0 | 1 if Move::of(name).is_some() => false,
        _ if !moves.is_empty() => true,
        _ => {
            draft.frames.len() > 1
                && words_of(name).any(|word| CHARACTERS.iter().any(|it| word.eq_ignore_ascii_case(it)))
        }
    };
    draft.faces_left = faces_left;
    draft.is_stood_on_feet = is_character && !has_sidecar;
    if draft.is_stood_on_feet {
        for frame in &mut draft.frames {
            frame.details.anchor = Some(Anchor::Feet);
        }
    }
}
