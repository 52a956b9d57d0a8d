//! What an image's name says about whether it holds frames.

use crate::base::words::words_of;
use crate::model::sprite::Move;

/// Words for an image that holds frames. The names of moves, such as `run`, count too.
const ANIMATIONS: [&str; 16] = [
    "sheet",
    "spritesheet",
    "sprites",
    "strip",
    "anim",
    "animation",
    "animated",
    "frames",
    "atlas",
    "hero",
    "player",
    "character",
    "enemy",
    "explosion",
    "spin",
    "tileset",
];
/// Words for an image that is one picture.
const PICTURES: [&str; 31] = [
    "background",
    "backdrop",
    "bg",
    "fg",
    "back",
    "foreground",
    "parallax",
    "layer",
    "sky",
    "cloud",
    "mountain",
    "hill",
    "forest",
    "tree",
    "city",
    "landscape",
    "scene",
    "logo",
    "title",
    "splash",
    "banner",
    "cover",
    "screen",
    "menu",
    "gameover",
    "text",
    "portrait",
    "panel",
    "map",
    "far",
    "middle",
];

/// Words for a thing that is more often still than animated.
const PROPS: [&str; 14] = [
    "spike", "platform", "brick", "crate", "sign", "bar", "button", "btn", "icon", "ladder", "fence", "rock", "bush",
    "bridge",
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum NameSays {
    Animation,
    Picture,
    Prop,
    Nothing,
}

impl NameSays {
    pub fn of(name: &str) -> Self {
        let is = |word: &str, known: &str| {
            [Some(word), word.strip_suffix(['s', 'S'])].iter().flatten().any(|word| word.eq_ignore_ascii_case(known))
        };
        let has_any = |list: &[&str]| words_of(name).any(|word| list.iter().any(|known| is(word, known)));
        if has_any(&ANIMATIONS) || Move::of(name).is_some_and(|it| !matches!(it, Move::Wall | Move::Land)) {
            Self::Animation
        } else if has_any(&PICTURES) {
            Self::Picture
        } else if has_any(&PROPS) {
            Self::Prop
        } else {
            Self::Nothing
        }
    }
}
