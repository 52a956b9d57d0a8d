//! Text in the built-in font.

use glam::{BVec2, Vec2};

use super::canvas::{Canvas, Drawable};
use crate::base::digest::{Digest, StateHasher};
use crate::base::geometry::Rect;
use crate::model::font;

#[derive(Clone)]
pub(crate) struct Text {
    pub text: String,
    /// The pivot, as a fraction of the size.
    pub anchor: Vec2,
}

impl Digest for Text {
    fn digest(&self, hasher: &mut StateHasher) {
        hasher.add(&(self.text.as_str(), self.anchor));
    }
}

impl Drawable for Text {
    fn bounds(&self) -> Rect {
        let size = font::size(&self.text);
        Rect::at(-(size * self.anchor).floor(), size)
    }

    fn draw(&self, canvas: &mut impl Canvas) {
        font::lay_out(&self.text, self.anchor, |glyph, corner| {
            canvas.draw(glyph, Rect::at(corner, glyph.canvas.as_vec2()), BVec2::FALSE);
        });
    }
}
