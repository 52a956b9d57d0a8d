//! Text as an object shows it. It is laid out when it changes, and not when it is drawn.

use std::f32::consts::TAU;
use std::sync::Arc;
use std::time::Duration;

use glam::{Vec2, vec2};

use super::canvas::{Canvas, Drawable};
use crate::base::color::Color;
use crate::base::digest::{Digest, StateHasher};
use crate::base::error::Diagnostic;
use crate::base::geometry::Rect;
use crate::base::math;
use crate::model::font::Font;
use crate::model::text::{IntoText, Layout, Motion, Setting, Text, Wording};
use crate::world::text::{Reveal, TextContext, fill_in};

const WAVE_PERIOD: Duration = Duration::from_millis(900);
/// A wave is this many letters long.
const WAVE_LETTERS: u32 = 9;
const SHAKE_PERIOD: Duration = Duration::from_millis(60);

#[derive(Clone, Default)]
pub(crate) struct ShownText {
    text: Text,
    /// New words are written here first, to be compared with the old ones without allocating.
    spare: Text,
    setting: Setting,
    /// Clones of a world share it until one of them changes it.
    layout: Arc<Layout>,
    /// What its world gave it last. It has none before it is spawned.
    context: Option<Arc<TextContext>>,
    pub reveal: Reveal,
}

impl ShownText {
    pub fn new(text: impl IntoText) -> Self {
        let mut shown = Self::default();
        shown.set_text(text);
        shown
    }

    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    pub fn set_text(&mut self, text: impl IntoText) {
        text.store_in(&mut self.spare);
        self.take_spare();
    }

    fn take_spare(&mut self) {
        if self.spare != self.text {
            std::mem::swap(&mut self.spare, &mut self.text);
            self.reveal.restart();
            self.lay_out();
        }
    }

    pub fn change_setting(&mut self, change: impl FnOnce(&mut Setting)) {
        let old = self.setting.clone();
        change(&mut self.setting);
        if let Some(context) = &self.context {
            self.setting.font = context.latest(&self.setting.font);
        }
        let Setting { font, max_width, anchor } = &self.setting;
        if !font.is(&old.font) || *max_width != old.max_width || *anchor != old.anchor {
            self.lay_out();
        }
    }

    /// Follows a change of language, of the player's buttons or of the game's files.
    pub fn set_context(&mut self, context: &Arc<TextContext>) {
        if self.context.as_ref().is_some_and(|own| Arc::ptr_eq(own, context)) {
            return;
        }
        let is_first = self.context.replace(context.clone()).is_none();
        let font = context.latest(&self.setting.font);
        if !font.is(&self.setting.font) || !matches!(self.text.wording, Wording::Plain(_)) {
            self.setting.font = font;
            self.lay_out();
        } else if is_first {
            self.report_missing_glyphs();
        }
    }

    pub fn advance(&mut self, time: Duration) {
        self.reveal.advance(&self.layout, time);
    }

    fn lay_out(&mut self) {
        if Arc::get_mut(&mut self.layout).is_none() {
            self.layout = Arc::default();
        }
        let layout = Arc::make_mut(&mut self.layout);
        layout.styled.clear();
        fill_in(&self.text, self.context.as_deref(), &mut layout.styled);
        layout.arrange(&self.setting);
        self.report_missing_glyphs();
    }

    fn report_missing_glyphs(&self) {
        let Some(context) = &self.context else { return };
        for &character in &self.layout.missing {
            context.log.add(missing_glyph(character, &self.setting.font));
        }
    }

    /// How far a letter has moved from its place, in whole pixels.
    fn offset_of(&self, motion: Motion, letter: u32, nanos: u64) -> Vec2 {
        let pixel = (self.setting.font.size() / 10.0).floor().max(1.0);
        match motion {
            Motion::None => Vec2::ZERO,
            Motion::Wave => {
                let period = WAVE_PERIOD.as_nanos() as u64;
                let turns =
                    (nanos % period) as f32 / period as f32 - (letter % WAVE_LETTERS) as f32 / WAVE_LETTERS as f32;
                vec2(0.0, (1.4 * math::sin(TAU * turns)).round() * pixel)
            }
            Motion::Shake => {
                let bits = StateHasher::of(&(letter, nanos / SHAKE_PERIOD.as_nanos() as u64));
                // A letter mostly stays where it is, and seldom moves sideways, so that words can still be read.
                let step = |choice: u64| [-pixel, pixel].get(choice as usize).copied().unwrap_or(0.0);
                vec2(step((bits >> 40) % 12), step((bits >> 48) % 4))
            }
        }
    }
}

/// The warning for a character that a font lacks.
pub(crate) fn missing_glyph(character: char, font: &Font) -> Diagnostic {
    let name = font.path().map_or("the built-in font".into(), |path| format!("the font `{}`", path.display()));
    Diagnostic::warning(format!("{name} has no glyph for `{character}` (U+{:04X})", u32::from(character)))
        .with_help("use a font that has it, or give this one such a fallback")
}

impl Digest for ShownText {
    fn digest(&self, hasher: &mut StateHasher) {
        hasher.add(&(self.layout.styled.words.as_str(), self.setting.anchor));
        hasher.add(&(self.layout.bounds.size(), &self.reveal));
    }
}

impl Drawable for ShownText {
    fn bounds(&self) -> Rect {
        self.layout.bounds
    }

    fn draw(&self, canvas: &mut impl Canvas) {
        let nanos = canvas.moment().nanos;
        let shown = self.reveal.whole_letters();
        for glyph in self.layout.glyphs.iter().take_while(|glyph| glyph.letter < shown) {
            let area = match glyph.style.motion {
                Motion::None => glyph.area,
                motion => glyph.area.moved(self.offset_of(motion, glyph.letter, nanos)),
            };
            canvas.draw_glyph(&glyph.look, area, glyph.style.color);
        }
        for placed in self.layout.sprites.iter().take_while(|placed| placed.letter < shown) {
            let look = &placed.sprite.looped_frame(nanos).look;
            let corner =
                placed.corner + look.offset.as_vec2() + self.offset_of(placed.style.motion, placed.letter, nanos);
            canvas.draw_glyph(look, Rect::at(corner, look.piece.size().as_vec2()), Some(Color::WHITE));
        }
    }

    fn heap_size(&self) -> usize {
        size_of::<Self>() + 2 * self.layout.styled.words.len()
    }
}
