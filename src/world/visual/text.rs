//! Text as an object shows it. It is laid out when it changes, and not when it is drawn.

use std::sync::Arc;
use std::time::Duration;

use glam::{Vec2, vec2};

use super::canvas::{Canvas, Drawable};
use crate::base::cache::prefetch;
use crate::base::color::Color;
use crate::base::digest::{Digest, StateHasher};
use crate::base::error::Diagnostic;
use crate::base::geometry::Rect;
use crate::model::font::Font;
use crate::model::text::{IntoText, Layout, Motion, Setting, Text, Wording};
use crate::world::text::{Reveal, TextContext, fill_in};

const WAVE_PERIOD: Duration = Duration::from_millis(900);
/// A wave is this many letters long.
const WAVE_LETTERS: usize = 9;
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
        let Setting { font, max_width, anchor, shown_lines } = &self.setting;
        if *shown_lines != old.shown_lines {
            self.reveal.restart();
            self.lay_out();
        } else if !font.is(&old.font) || *max_width != old.max_width || *anchor != old.anchor {
            self.lay_out();
        }
    }

    /// Follows a change of language, of the player's buttons or of the game's files.
    #[inline]
    pub fn set_context(&mut self, context: &Arc<TextContext>) {
        if !self.context.as_ref().is_some_and(|own| Arc::ptr_eq(own, context)) {
            self.change_context(context);
        }
    }

    fn change_context(&mut self, context: &Arc<TextContext>) {
        let is_first = self.context.replace(context.clone()).is_none();
        let font = context.latest(&self.setting.font);
        if !font.is(&self.setting.font) || !matches!(self.text.wording, Wording::Plain(_)) {
            self.setting.font = font;
            self.lay_out();
        } else if is_first {
            self.report_missing_glyphs();
        }
    }

    #[inline]
    pub fn advance(&mut self, time: Duration) {
        // Drawing would wait for these, one after the other. Here, those of many texts arrive together.
        self.layout.glyphs.iter().step_by(2).take(4).for_each(prefetch);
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
}

/// Where the letters of a text that waves or shakes are at one moment.
struct Movement {
    /// How far a letter moves.
    pixels: f32,
    /// How far the wave is through its period, from 0 to 1.
    wave_phase: f32,
    shake_count: u64,
}

impl Movement {
    fn at(nanos: u64, font: &Font) -> Self {
        let period = WAVE_PERIOD.as_nanos() as u64;
        Self {
            pixels: (font.size() as u32 / 10).max(1) as f32,
            wave_phase: (nanos % period) as u32 as f32 / period as f32,
            shake_count: nanos / SHAKE_PERIOD.as_nanos() as u64,
        }
    }

    /// How far each letter of a wave has moved down. It stays at the top and the bottom for longer than between them.
    fn wave(&self) -> [f32; WAVE_LETTERS] {
        std::array::from_fn(|letter| {
            let phase = self.wave_phase - letter as f32 / WAVE_LETTERS as f32;
            match if phase < 0.0 { phase + 1.0 } else { phase } {
                0.06..0.44 => self.pixels,
                0.56..0.94 => -self.pixels,
                _ => 0.0,
            }
        })
    }

    /// A letter mostly stays where it is, and seldom moves sideways, so that words can still be read.
    fn shake(&self, letter: u32) -> Vec2 {
        let bits = StateHasher::of(&(letter, self.shake_count));
        let step = |choice: u64| [-self.pixels, self.pixels].get(choice as usize).copied().unwrap_or(0.0);
        vec2(step((bits >> 40) % 12), step((bits >> 48) % 4))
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
        if let Some(lines) = &self.setting.shown_lines {
            hasher.add(&(lines.start as u32, self.layout.letter_count));
        }
    }
}

impl Drawable for ShownText {
    fn bounds(&self) -> Rect {
        self.layout.bounds
    }

    fn draw(&self, canvas: &mut impl Canvas) {
        let shown = self.reveal.whole_letters();
        let Layout { glyphs, sprites, .. } = &*self.layout;
        let glyphs = glyphs.iter().take_while(|glyph| glyph.letter < shown);
        if self.layout.is_still {
            return canvas.draw_glyphs(glyphs.map(|glyph| (&*glyph.look, glyph.area, glyph.style.color)));
        }
        let nanos = canvas.moment().nanos;
        let movement = Movement::at(nanos, &self.setting.font);
        let wave = movement.wave();
        let offset_of = |motion, letter: u32| match motion {
            Motion::None => Vec2::ZERO,
            Motion::Wave => vec2(0.0, wave[letter as usize % WAVE_LETTERS]),
            Motion::Shake => movement.shake(letter),
        };
        canvas.draw_glyphs(glyphs.map(|glyph| {
            (&*glyph.look, glyph.area.moved(offset_of(glyph.style.motion, glyph.letter)), glyph.style.color)
        }));
        canvas.draw_glyphs(sprites.iter().take_while(|placed| placed.letter < shown).map(|placed| {
            let look = &placed.sprite.looped_frame(nanos).look;
            let corner = placed.corner + look.offset.as_vec2() + offset_of(placed.style.motion, placed.letter);
            (&**look, Rect::at(corner, look.piece.size().as_vec2()), Some(Color::WHITE))
        }));
    }

    fn heap_size(&self) -> usize {
        size_of::<Self>() + 2 * self.layout.styled.words.len()
    }
}
