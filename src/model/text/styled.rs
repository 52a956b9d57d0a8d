//! A text in its final words, with the colours, motions, pauses and sprites that its markup gave it.

use std::time::Duration;

use crate::base::Normalization;
use crate::base::color::Color;
use crate::model::sprite::CSprite;

/// Stands in the words where a sprite goes. Unicode has it for that purpose.
pub(super) const SPRITE: char = '\u{fffc}';

/// How letters move about their places.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Motion {
    #[default]
    None,
    Wave,
    Shake,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Style {
    /// With `None`, the letters have their object's tint.
    pub color: Option<Color>,
    pub motion: Motion,
}

/// Each list holds byte offsets into `words`, in order.
#[derive(Clone, Default)]
pub(crate) struct Styled {
    pub words: String,
    /// Where the style changes.
    pub(super) styles: Vec<(usize, Style)>,
    pub(super) pauses: Vec<(usize, Duration)>,
    pub(super) sprites: Vec<(usize, CSprite)>,
}

impl Styled {
    pub fn clear(&mut self) {
        self.words.clear();
        self.styles.clear();
        self.pauses.clear();
        self.sprites.clear();
    }

    /// Adds words as they are. A letter and its separate accent become one character, as fonts have them.
    pub fn push(&mut self, words: &str) {
        if words.is_ascii() { self.words.push_str(words) } else { self.words.extend(words.nfc()) }
    }

    pub fn push_sprite(&mut self, sprite: CSprite) {
        self.sprites.push((self.words.len(), sprite));
        self.words.push(SPRITE);
    }

    pub(super) fn style_at(&self, offset: usize) -> Style {
        let after = self.styles.partition_point(|&(start, _)| start <= offset);
        after.checked_sub(1).map_or(Style::default(), |index| self.styles[index].1)
    }

    pub(super) fn sprite_at(&self, offset: usize) -> Option<&CSprite> {
        Some(&self.sprites[self.sprites.binary_search_by_key(&offset, |&(at, _)| at).ok()?].1)
    }
}
