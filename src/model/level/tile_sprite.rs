//! A tile as it is drawn: its pictures over time, and where each lies in its cell.

use std::sync::Arc;

use glam::{UVec2, Vec2};

use super::LevelTile;
use crate::base::geometry::Rect;
use crate::model::sprite::Look;

/// One picture of a [`TileSprite`].
#[derive(Clone, Debug)]
pub(crate) struct TileSpriteFrame {
    pub look: Arc<Look>,
    /// Where it is drawn, relative to the corner of its cell.
    pub area: Rect,
    /// When it stops showing, in nanoseconds from the start of the animation.
    end: u64,
}

/// The parts of a picture that keep their size when it is repeated over an area, in pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Borders {
    /// The left and the top one.
    pub near: UVec2,
    /// The right and the bottom one.
    pub far: UVec2,
}

/// A tile, ready to be drawn in cells of one size.
#[derive(Clone, Debug)]
pub(crate) struct TileSprite {
    pub tile: LevelTile,
    /// The flips to draw its frames with. A diagonal flip is a turned frame with `flip_y` inverted.
    pub flip_x: bool,
    pub flip_y: bool,
    /// With these, a frame is repeated over its area and not stretched.
    pub borders: Option<Borders>,
    frames: Vec<TileSpriteFrame>,
    /// Whether its animation starts again after the last frame.
    loops: bool,
}

impl TileSprite {
    pub fn new(tile: LevelTile, cell: Vec2) -> Self {
        let still = [(tile.id, std::time::Duration::ZERO)];
        let animation = Some(tile.details().animation.as_slice()).filter(|it| !it.is_empty()).unwrap_or(&still);
        // Tiled stops for good on a frame that has no duration.
        let last = animation.iter().position(|(_, duration)| duration.is_zero());
        let mut end = 0u64;
        let frames = animation.iter().take(last.map_or(usize::MAX, |last| last + 1)).filter_map(|&(id, duration)| {
            let look = tile.tileset.look(id, tile.flips.diagonal)?;
            end = end.saturating_add(u64::try_from(duration.as_nanos()).unwrap_or(u64::MAX));
            Some(TileSpriteFrame { area: tile.area_in(cell, look.canvas.as_vec2()), look, end })
        });
        let frames = frames.collect();
        let flip_y = tile.flips.y != tile.flips.diagonal;
        Self { frames, loops: last.is_none(), borders: None, flip_x: tile.flips.x, flip_y, tile }
    }

    /// A tile that is stretched over `area`.
    pub fn over(tile: LevelTile, area: Rect) -> Self {
        let area = tile.area_over(area);
        let mut sprite = Self::new(tile, area.size());
        for frame in &mut sprite.frames {
            frame.area = area;
        }
        sprite
    }

    /// What it shows at that time of the world, in nanoseconds.
    #[inline]
    pub fn frame(&self, time: u64) -> Option<&TileSpriteFrame> {
        match self.frames.as_slice() {
            [_, .., last] if !self.loops && time >= last.end => Some(last),
            [_, .., last] if last.end > 0 => {
                self.frames.get(self.frames.partition_point(|it| it.end <= time % last.end))
            }
            frames => frames.first(),
        }
    }

    /// The area that each of its frames covers.
    pub(super) fn areas(&self) -> impl Iterator<Item = Rect> {
        self.frames.iter().map(|frame| frame.area)
    }
}
