//! Which pixels a colour key makes clear.

use super::fringe;
use crate::base::color::Color;
use crate::base::picture::Picture;

/// How far JPEG compression may move a channel of a flat colour, near an edge.
const JPEG_NOISE: u8 = 56;

/// The pixels that are not art: clear ones, and those in the key's colours.
#[derive(Clone, Copy)]
pub(super) struct Background<'a> {
    pub key: &'a [Color],
    /// Whether colours near the key count too.
    pub is_lossy: bool,
}

impl Background<'_> {
    #[inline]
    pub fn covers(self, color: Color) -> bool {
        let distance = |key: &Color| color.r.abs_diff(key.r).max(color.g.abs_diff(key.g)).max(color.b.abs_diff(key.b));
        color.a == 0 || self.key.iter().any(|key| distance(key) <= if self.is_lossy { JPEG_NOISE } else { 0 })
    }

    pub fn clear(self, picture: &mut Picture) {
        for color in picture.pixels_mut().iter_mut().filter(|color| self.covers(**color)) {
            *color = Color::CLEAR;
        }
        if self.is_lossy {
            fringe::remove(picture, self.key);
        }
    }
}
