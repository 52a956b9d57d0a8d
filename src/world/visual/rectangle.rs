//! A filled rectangle.

use glam::Vec2;

use super::canvas::{Canvas, Drawable};
use crate::base::digest::digest_fields;
use crate::base::geometry::Rect;

#[derive(Clone)]
pub(crate) struct Rectangle {
    pub size: Vec2,
    /// The pivot, as a fraction of the size.
    pub anchor: Vec2,
}

digest_fields!(Rectangle: size, anchor);

impl Drawable for Rectangle {
    fn bounds(&self) -> Rect {
        Rect::at(-self.size * self.anchor, self.size)
    }

    fn draw(&self, canvas: &mut impl Canvas) {
        // The size may be negative.
        canvas.fill(Rect::between(-self.size * self.anchor, self.size - self.size * self.anchor));
    }
}
