//! Moves an upright box among blocks, without ever passing through one or catching on a seam.
//!
//! It moves one axis at a time, and along x only as far as the next block's side before it looks again. A block is a
//! wall only if it rises above the box's feet at that side, which is why seams are not felt and slopes join. Overlaps
//! smaller than a skin, which is just wider than rounding, do not count.
//!
//! A floor or a ceiling stops movement along y, and guides movement along x. A wall, upright or steep, does the
//! opposite.
//!
//! All coordinates count from a whole pixel near the box, so it moves alike anywhere in the world.

mod contacts;
mod fitting;
mod moves;

use glam::{DVec2, Vec2, vec2};

use super::Block;
use super::block::{Face, STEEPEST};
use crate::base::geometry::Rect;

/// The longest stretch for which blocks are gathered at once.
const STRETCH: f32 = 16.0;
/// More sides than this in one stretch end the move early.
const MOST_SIDES: usize = 512;
/// A step or a ledge of less than a pixel cannot be seen, so it stops nothing.
pub(crate) const LIP: f32 = 0.98;

/// Where the blocks come from.
pub(crate) trait Surroundings {
    /// Adds those that `area` meets. The area and the blocks count from `origin`, which is a whole pixel.
    fn gather(&self, origin: Vec2, area: Rect, blocks: &mut Vec<Block>);
}

/// A surface that a box has met.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bump {
    pub normal: Vec2,
    pub owner: u32,
    pub is_one_way: bool,
}

impl Bump {
    fn new(block: &Block, normal: Vec2) -> Self {
        Self { normal, owner: block.owner, is_one_way: block.is_one_way }
    }
}

/// Whether a surface with that normal is too steep to be a floor or a ceiling.
#[inline]
pub(crate) fn is_wall(normal: Vec2) -> bool {
    normal.x.abs() > normal.y.abs() * (STEEPEST + 0.001)
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Gait {
    /// Slides along what it meets.
    Slide,
    /// Slides, and follows the ground down slopes.
    Walk,
    /// Stops at the first thing that it meets.
    Stop,
}

/// The blocks around a mover. They serve until it leaves the area that they were gathered for.
#[derive(Default)]
pub(crate) struct Nearby {
    origin: Vec2,
    blocks: Vec<Block>,
    /// Whether any block is not a plain rectangle.
    has_slopes: bool,
    /// Its top-left and bottom-right corners.
    area: Option<[Vec2; 2]>,
    /// The one-way blocks that the mover is passing through, though it may be above them.
    passed: Vec<Block>,
}

impl Nearby {
    /// For another mover, or once a solid has moved.
    #[inline]
    pub fn forget(&mut self) {
        self.area = None;
    }
}

/// The whole pixel nearest to a place.
#[inline]
pub(crate) fn whole_pixel(place: DVec2) -> DVec2 {
    // A sum this large has no fraction. It is much quicker than `round` where that is not an instruction.
    const NO_FRACTION: f64 = 1.5 * (1_u64 << 52) as f64;
    (place + NO_FRACTION) - NO_FRACTION
}

pub(crate) struct Mover<'a> {
    /// From the origin of the blocks.
    position: Vec2,
    /// The box's corners, from its position.
    min: Vec2,
    max: Vec2,
    skin: f32,
    /// Whether it is on the ground, where it steps over lips.
    pub is_standing: bool,
    /// Whether it falls through the one-way blocks that it stands on. Those below them still bear it.
    pub is_dropping: bool,
    nearby: &'a mut Nearby,
}

impl<'a> Mover<'a> {
    /// `shape` counts from `place`.
    #[inline]
    pub fn new(place: DVec2, shape: Rect, nearby: &'a mut Nearby) -> Self {
        if nearby.area.is_none() {
            nearby.origin = whole_pixel(place).as_vec2();
        }
        nearby.passed.clear();
        let position = (place - nearby.origin.as_dvec2()).as_vec2();
        let (min, max) = (shape.min(), shape.max());
        let skin = 0.002 + 1.5e-7 * min.abs().max(max.abs()).max_element();
        Self { position, min, max, skin, is_standing: false, is_dropping: false, nearby }
    }

    /// Where it is in the world.
    #[inline]
    pub fn place(&self) -> DVec2 {
        self.nearby.origin.as_dvec2() + self.position.as_dvec2()
    }

    /// Heights closer than this are the same. On a slope, a skin's error in x is one in y too.
    #[inline]
    pub fn tolerance(&self) -> f32 {
        4.0 * self.skin
    }

    #[inline]
    fn look(&mut self, around: &impl Surroundings, reach: Vec2) {
        let reach = reach + 2.0 * self.tolerance();
        let (min, max) = (self.position + self.min - reach, self.position + self.max + reach);
        let nearby = &mut *self.nearby;
        if !nearby.area.is_some_and(|[from, to]| (from.cmple(min) & max.cmple(to)).all()) {
            nearby.blocks.clear();
            nearby.area = Some([min, max]);
            around.gather(nearby.origin, Rect::between(min, max), &mut nearby.blocks);
            nearby.has_slopes = !nearby.blocks.iter().all(Block::is_upright);
        }
    }

    /// How far a move can take it along each axis, since slopes turn one into the other and lips add to both.
    #[inline]
    fn reach(motion: Vec2) -> Vec2 {
        let Vec2 { x, y } = motion.abs();
        vec2(x + y / STEEPEST, x * STEEPEST + y) + LIP
    }

    /// Gathers at once all that it will need for about that move, and to look around at both its ends.
    #[inline]
    pub fn look_ahead(&mut self, around: &impl Surroundings, motion: Vec2) {
        self.look(around, Self::reach(motion.abs().min(Vec2::splat(STRETCH)) + self.tolerance()));
    }

    /// Moves the origin along on a long move, and gives whether it did.
    #[inline]
    fn keep_near_origin(&mut self) -> bool {
        let is_far = self.position.abs().max_element() > 16.0 * STRETCH;
        if is_far {
            let origin = whole_pixel(self.place()).as_vec2();
            self.position -= origin - self.nearby.origin;
            self.nearby.origin = origin;
            self.nearby.forget();
        }
        is_far
    }

    /// The y of the edge with which it meets that face of a block: its feet, or its head.
    #[inline(always)]
    fn edge(&self, face: Face) -> f32 {
        self.position.y + self.edge_offset(face)
    }

    #[inline(always)]
    fn edge_offset(&self, face: Face) -> f32 {
        if face == Face::Top { self.max.y } else { self.min.y }
    }

    #[inline]
    fn sides(&self) -> [f32; 2] {
        self.sides_at(self.position.x)
    }

    #[inline]
    fn sides_at(&self, x: f32) -> [f32; 2] {
        [x + self.min.x, x + self.max.x]
    }
}
