//! Which pixels a colour key makes clear.

use crate::color::Color;

/// How far a channel strays from a flat colour in a JPEG, near an edge.
const NOISE: u8 = 56;

/// What an option or a sidecar says about the colour key.
#[derive(Clone, Copy, Default)]
pub(super) enum KeyChoice {
    #[default]
    Guess,
    Stated(Option<Color>),
}

/// Clear pixels, and those of the key's colour.
#[derive(Clone, Copy)]
pub(super) struct Background {
    pub key: Option<Color>,
    /// Whether colours near the key count too.
    pub is_lossy: bool,
}

impl Background {
    #[inline]
    pub fn covers(self, color: Color) -> bool {
        let Some(key) = self.key else { return color.a == 0 };
        let stray = color.r.abs_diff(key.r).max(color.g.abs_diff(key.g)).max(color.b.abs_diff(key.b));
        color.a == 0 || stray <= if self.is_lossy { NOISE } else { 0 }
    }
}
