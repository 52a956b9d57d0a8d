//! The blocks around a moving box, and where they come from.

use glam::Vec2;

use super::Block;
use crate::base::geometry::Rect;

/// Where the blocks come from.
pub(crate) trait Surroundings {
    /// Adds the blocks that `area` meets. The area and the blocks are relative to `origin`, which is a whole pixel.
    fn gather(&self, origin: Vec2, area: Rect, blocks: &mut Vec<Block>);
}

/// A cache of the blocks around a mover. It is valid until the mover leaves the area that they were gathered for.
#[derive(Default)]
pub(crate) struct Nearby {
    pub(super) origin: Vec2,
    pub(super) blocks: Vec<Block>,
    /// Whether any block is not a plain rectangle.
    pub(super) has_slopes: bool,
    /// The top-left and bottom-right corners of that area.
    pub(super) area: Option<[Vec2; 2]>,
    /// The one-way blocks that the mover is passing through, though it may be above them.
    pub(super) passed: Vec<Block>,
}

impl Nearby {
    /// Empties the cache. Call it before it serves another mover, and after a solid has moved.
    #[inline]
    pub fn forget(&mut self) {
        self.area = None;
    }
}
