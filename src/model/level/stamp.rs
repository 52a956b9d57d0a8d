//! A tile as it is drawn: its pictures over time, and where each lies in its cell.

use std::sync::Arc;

use glam::Vec2;

use super::LevelTile;
use crate::base::geometry::Rect;
use crate::model::sprite::Look;

/// One picture of a [`Stamp`].
#[derive(Clone, Debug)]
pub(crate) struct StampFrame {
    pub look: Arc<Look>,
    /// From the corner of its cell.
    pub area: Rect,
    /// In nanoseconds from the start of the cycle.
    end: u64,
}

impl LevelTile {
    /// Where its art and its collision shapes lie when it is stretched over `area`. Tiled scales its tileset's offset
    /// with it.
    pub(super) fn area_over(&self, area: Rect) -> Rect {
        area.moved(self.tileset.offset * area.size() / self.size().max(Vec2::ONE))
    }
}

/// A tile, ready to be drawn in cells of one size.
#[derive(Clone, Debug)]
pub(crate) struct Stamp {
    pub tile: LevelTile,
    /// Those that its looks need.
    pub flip_x: bool,
    pub flip_y: bool,
    frames: Vec<StampFrame>,
}

impl Stamp {
    pub fn new(tile: LevelTile, cell: Vec2) -> Self {
        let still = [(tile.id, std::time::Duration::ZERO)];
        let animation = Some(tile.details().animation.as_slice()).filter(|it| !it.is_empty()).unwrap_or(&still);
        let mut end = 0u64;
        let frames = animation.iter().filter_map(|&(id, duration)| {
            let look = tile.tileset.look(id, tile.flips.diagonal)?;
            end = end.saturating_add(u64::try_from(duration.as_nanos()).unwrap_or(u64::MAX));
            Some(StampFrame { area: tile.area_in(cell, look.canvas.as_vec2()), look, end })
        });
        Self { frames: frames.collect(), flip_x: tile.flips.x, flip_y: tile.flips.y != tile.flips.diagonal, tile }
    }

    /// A tile that is stretched over `area`.
    pub fn over(tile: LevelTile, area: Rect) -> Self {
        let area = tile.area_over(area);
        let mut stamp = Self::new(tile, area.size());
        stamp.frames.iter_mut().for_each(|frame| frame.area = area);
        stamp
    }

    /// What it shows at that time of the world, in nanoseconds.
    #[inline]
    pub fn frame(&self, time: u64) -> Option<&StampFrame> {
        match self.frames.as_slice() {
            [_, .., last] if last.end > 0 => {
                self.frames.get(self.frames.partition_point(|it| it.end <= time % last.end))
            }
            frames => frames.first(),
        }
    }

    /// All that any of its frames covers.
    pub(super) fn areas(&self) -> impl Iterator<Item = Rect> {
        self.frames.iter().map(|frame| frame.area)
    }
}
