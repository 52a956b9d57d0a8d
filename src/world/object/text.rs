//! An object that shows text.

use std::ops::Range;

use super::{Flag, GameObject2D};
use crate::base::geometry::Rect;
use crate::model::font::Font;
use crate::model::text::{IntoText, Setting};
use crate::world::visual::{ShownText, Visual};

impl GameObject2D {
    /// White text in the built-in font, with its pivot at the top left. `\n` starts a new line.
    ///
    /// It takes a [`Text`](crate::Text), for markup or a translation, or else anything with `Display`.
    pub fn text(text: impl IntoText) -> Self {
        let mut object = Self::empty();
        object.set_text(text);
        object
    }

    /// Sets the text that it shows while it has no animation. `format_args!` changes it without allocating.
    ///
    /// The same text again costs only the comparison, so this can be called in every step.
    pub fn set_text(&mut self, text: impl IntoText) {
        match &mut self.extras().visual {
            Some(Visual::Text(shown)) => shown.set_text(text),
            visual => *visual = Some(Visual::Text(Box::new(ShownText::new(text)))),
        }
        self.set_flag(Flag::Text, true);
    }

    /// The words that it shows, translated and without their markup. They include any that are yet to be revealed.
    pub fn shown_text(&self) -> Option<&str> {
        Some(&self.as_text()?.layout().styled.words)
    }

    /// Sets its text's [font](Self::set_font).
    #[must_use]
    pub fn with_font(mut self, font: &Font) -> Self {
        self.set_font(font);
        self
    }

    /// Changes the font of its text.
    pub fn set_font(&mut self, font: &Font) {
        self.change_text_setting(|setting| setting.font = font.clone());
    }

    /// Sets the [width](Self::set_wrap_width) at which its text goes on in the next line.
    #[must_use]
    pub fn wrapped(mut self, width: f32) -> Self {
        self.set_wrap_width(width);
        self
    }

    /// Breaks the lines of its text so that none is wider than that many pixels. `f32::INFINITY` undoes this.
    pub fn set_wrap_width(&mut self, width: f32) {
        self.change_text_setting(|setting| setting.max_width = Some(width).filter(|width| *width < f32::INFINITY));
    }

    /// How many lines its text takes, also those that are not [shown](Self::set_shown_lines).
    pub fn line_count(&self) -> usize {
        self.as_text().map_or(0, |text| text.layout().line_count)
    }

    /// Shows only those lines of its text, counted from 0, as one page of it. Its size is then theirs.
    pub fn set_shown_lines(&mut self, lines: Range<usize>) {
        self.change_text_setting(|setting| setting.shown_lines = Some(lines));
    }

    /// Has its text appear letter by letter, and again whenever it is given another. Each letter is in its final place.
    #[must_use]
    pub fn revealing(mut self, letters_per_second: f32) -> Self {
        if let Some(text) = self.as_text_mut() {
            text.reveal.set_rate(letters_per_second);
        }
        self
    }

    /// How many characters of its text show, spaces included. This is the attribute `revealed_letters`.
    pub fn revealed_letters(&self) -> f32 {
        self.as_text().map_or(0.0, |text| text.reveal.letters(text.layout()))
    }

    /// Shows only that many characters of its text. `f32::INFINITY` shows all.
    pub fn set_revealed_letters(&mut self, count: f32) {
        if let Some(text) = self.as_text_mut() {
            text.reveal.set_letters(count);
        }
    }

    /// Whether all of its text shows.
    pub fn is_revealed(&self) -> bool {
        self.as_text().is_none_or(|text| text.reveal.is_complete(text.layout()))
    }

    /// The rectangle around the lines of its text and all their ink.
    pub(crate) fn text_extent(&self) -> Rect {
        let Some(layout) = self.as_text().map(ShownText::layout) else { return Rect::default() };
        layout.glyphs.iter().fold(layout.bounds, |extent, glyph| extent.union(glyph.area))
    }

    pub(super) fn change_text_setting(&mut self, change: impl FnOnce(&mut Setting)) {
        if let Some(text) = self.as_text_mut() {
            text.change_setting(change);
        }
    }

    pub(in crate::world) fn as_text(&self) -> Option<&ShownText> {
        if let Visual::Text(text) = self.extras.as_ref()?.visual.as_ref()? { Some(text) } else { None }
    }

    /// This reads the object's extras only if it has text.
    pub(in crate::world) fn as_text_mut(&mut self) -> Option<&mut ShownText> {
        if !self.has_flag(Flag::Text) {
            return None;
        }
        if let Visual::Text(text) = self.extras.as_mut()?.visual.as_mut()? { Some(text) } else { None }
    }
}
