//! Sizes the hero, its moves and the picture by a level's tiles.

use kineo::prelude::*;

use crate::game;
use crate::game::hero::Fit;

/// The size of tile that the hero and its settings are made for.
pub const TILE: f32 = 16.0;
const HERO_HEIGHT: f32 = 26.0;
/// Past this many times the usual resolution, the view zooms out instead.
const MAX_RESOLUTION_FACTOR: f32 = 4.0;

/// How large the things of a level are.
#[derive(Clone, Copy)]
pub struct LevelScale {
    /// The height of a tile.
    pub tile: f32,
}

impl LevelScale {
    pub fn of(level: Option<&Level>) -> Self {
        let layers = level.iter().flat_map(|level| level.layers());
        let mut heights: Vec<_> = layers.filter_map(|layer| Some(layer.tile_size()?.y)).collect();
        heights.sort_by(f32::total_cmp);
        Self { tile: heights.get(heights.len() / 2).map_or(TILE, |height| height.clamp(TILE / 4.0, TILE * 32.0)) }
    }

    /// How many times the usual size the hero's art is.
    pub fn art(self) -> f32 {
        (self.tile / TILE).round().max(1.0)
    }

    /// Below 1 for tiles that are less than half the usual size, where the hero must be smaller too.
    fn shrink(self) -> f32 {
        (2.0 * self.tile / TILE).min(1.0)
    }

    /// A factor for its runs and jumps. Its art shrinks less than the tiles do, so this has a lower limit.
    pub fn motion(self) -> f32 {
        (self.tile / TILE).max(0.7 * self.shrink())
    }

    /// The hero fits through a gap of one tile, or of two small ones.
    pub fn fit(self) -> Fit {
        let room = vec2(self.tile * 0.75, self.tile.max(TILE * self.shrink()) - 1.0).floor();
        Fit { height: self.art() * self.shrink() * HERO_HEIGHT, may_grow: true, room }
    }

    /// The view's zoom.
    pub fn zoom(self) -> f32 {
        self.art().min(MAX_RESOLUTION_FACTOR) / self.art()
    }

    /// The game's resolution, in pixels.
    pub fn resolution(self) -> (u32, u32) {
        let factor = self.art().min(MAX_RESOLUTION_FACTOR) as u32;
        (game::WIDTH * factor, game::HEIGHT * factor)
    }
}
