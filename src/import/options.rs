//! What a user can say about art that has no descriptor.

use glam::{UVec2, uvec2};

use crate::base::color::Color;

/// How to read a bare image, where the guess would be wrong. A descriptor can store the same settings.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct LoadOptions {
    pub(crate) grid: Option<UVec2>,
    /// The colours to make clear. `None` leaves the choice to the descriptor, or to a guess.
    pub(crate) color_key: Option<Vec<Color>>,
    /// Whether the file is an image that is taken as it is: one frame, with no guess and no sidecar.
    pub(crate) is_whole: bool,
}

impl LoadOptions {
    /// Options that leave the grid and the colour key to be guessed.
    pub fn new() -> Self {
        Self::default()
    }

    /// Cuts bare images into cells of this size.
    #[must_use]
    pub fn with_grid(self, width: u32, height: u32) -> Self {
        Self { grid: Some(uvec2(width, height)), ..self }
    }

    /// Makes this colour clear, as well as any given before.
    #[must_use]
    pub fn with_color_key(mut self, color: Color) -> Self {
        self.color_key.get_or_insert_default().push(color.with_alpha(255));
        self
    }

    /// Makes no colour clear, whatever a descriptor says or a guess would.
    #[must_use]
    pub fn without_color_key(self) -> Self {
        Self { color_key: Some(Vec::new()), ..self }
    }
}
