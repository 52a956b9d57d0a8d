//! Which pixels a colour key makes clear.

use super::fringe;
use crate::base::color::Color;
use crate::base::picture::Picture;

/// How far a channel strays from a flat colour in a JPEG, near an edge.
const NOISE: u8 = 56;

/// Clear pixels, and those of the key's colours.
#[derive(Clone, Copy)]
pub(super) struct Background<'a> {
    pub key: &'a [Color],
    /// Whether colours near the key count too.
    pub is_lossy: bool,
}

impl Background<'_> {
    #[inline]
    pub fn covers(self, color: Color) -> bool {
        let stray = |key: &Color| color.r.abs_diff(key.r).max(color.g.abs_diff(key.g)).max(color.b.abs_diff(key.b));
        color.a == 0 || self.key.iter().any(|key| stray(key) <= if self.is_lossy { NOISE } else { 0 })
    }

    pub fn clear(self, picture: &mut Picture) {
        picture.pixels_mut().iter_mut().filter(|color| self.covers(**color)).for_each(|color| *color = Color::CLEAR);
        if self.is_lossy {
            fringe::remove(picture, self.key);
        }
    }
}
