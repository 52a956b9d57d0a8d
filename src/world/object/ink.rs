//! Colour in the shape of an object's art: a flash over it, and an outline around it.

use super::{GameObject2D, Quirk};
use crate::base::color::Color;

impl GameObject2D {
    /// The colour that is laid over its art; at first, a clear white.
    pub fn flash(&self) -> Color {
        self.extras.as_ref().and_then(|extras| extras.flash).unwrap_or(Color::WHITE.with_alpha(0))
    }

    /// Lays a colour over its art, which a tint can only darken. The attribute `flash` is this colour's opacity.
    pub fn set_flash(&mut self, color: Color) {
        self.extras().flash = (color != Color::CLEAR).then_some(color);
        self.note_ink();
    }

    /// Keeps the colour, even a black one that has faded to [`Color::CLEAR`].
    pub(in crate::world) fn set_flash_alpha(&mut self, alpha: u8) {
        self.extras().flash = Some(self.flash().with_alpha(alpha));
        self.note_ink();
    }

    /// Sets its [outline](Self::set_outline).
    #[must_use]
    pub fn outlined(mut self, color: Color) -> Self {
        self.set_outline(color);
        self
    }

    /// The colour of its outline; at first, clear.
    pub fn outline(&self) -> Color {
        self.extras.as_ref().map_or(Color::CLEAR, |extras| extras.outline)
    }

    /// Draws a line of one pixel around its art or its text, as keeps words readable on any background.
    pub fn set_outline(&mut self, color: Color) {
        self.extras().outline = color;
        self.note_ink();
    }

    fn note_ink(&mut self) {
        self.set_quirk(Quirk::Inked, self.flash().a > 0 || self.outline().a > 0);
    }
}
