//! One piece of something solid: a tile, a platform, or an upright strip of a polygon. Its top and bottom may slope.

use glam::{Vec2, vec2};

use super::Convex;
use crate::base::geometry::Rect;

/// The largest gradient of a floor or a ceiling; a steeper face is a wall. It is 50°, to allow for ramps that
/// are meant to be 45° and are drawn by hand.
pub(super) const STEEPEST: f32 = 1.2;
/// A box that reaches this far past the end of a slope, in pixels, touches the slope's corner and not its face.
const OVERHANG: f32 = 0.05;

/// The top or the bottom of a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Face {
    Top,
    Bottom,
}

impl Face {
    /// The direction along y in which a box moves to meet it.
    #[inline(always)]
    pub fn approach(self) -> f32 {
        if self == Self::Top { 1.0 } else { -1.0 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Block {
    /// The x of its left and right sides.
    pub sides: [f32; 2],
    /// The y of its top at each side.
    pub tops: [f32; 2],
    /// The y of its bottom at each side.
    pub bottoms: [f32; 2],
    /// Solid only to what comes down onto it.
    pub is_one_way: bool,
    /// Which solid it is part of, in the caller's own numbering.
    pub owner: u32,
}

impl Block {
    #[inline]
    pub fn new(rect: Rect, is_one_way: bool, owner: u32) -> Self {
        Self { sides: [rect.x, rect.max().x], tops: [rect.y; 2], bottoms: [rect.max().y; 2], is_one_way, owner }
    }

    #[inline]
    pub fn moved(self, by: Vec2) -> Self {
        let add = |[left, right]: [f32; 2], by: f32| [left + by, right + by];
        Self { sides: add(self.sides, by.x), tops: add(self.tops, by.y), bottoms: add(self.bottoms, by.y), ..self }
    }

    /// Whether it is a plain rectangle.
    #[inline]
    pub fn is_upright(&self) -> bool {
        (self.tops[0] == self.tops[1]) & (self.bottoms[0] == self.bottoms[1])
    }

    #[inline(always)]
    fn heights(&self, face: Face) -> [f32; 2] {
        if face == Face::Top { self.tops } else { self.bottoms }
    }

    /// How far that face falls for each pixel to the right.
    #[inline]
    pub(super) fn gradient(&self, face: Face) -> f32 {
        let [left, right] = self.heights(face);
        if left == right { 0.0 } else { (right - left) / (self.sides[1] - self.sides[0]) }
    }

    #[inline]
    pub(super) fn is_steep(&self, face: Face) -> bool {
        // The margin keeps rounding from deciding for a face that is exactly at the limit.
        self.gradient(face).abs() > STEEPEST + 0.001
    }

    /// Whether a body can stand on its top.
    pub fn is_floor(&self) -> bool {
        !self.is_steep(Face::Top)
    }

    #[inline]
    fn height_at(&self, face: Face, x: f32) -> f32 {
        let [left, right] = self.heights(face);
        if x >= self.sides[1] { right } else { left + (x - self.sides[0]).max(0.0) * self.gradient(face) }
    }

    /// The y of its top at `x`. Beyond a side, it is the y at that side.
    #[inline]
    pub fn top_at(&self, x: f32) -> f32 {
        self.height_at(Face::Top, x)
    }

    /// The y of its bottom at `x`. Beyond a side, it is the y at that side.
    #[inline]
    pub fn bottom_at(&self, x: f32) -> f32 {
        self.height_at(Face::Bottom, x)
    }

    /// The side at which that face sticks out furthest: 0 is left and 1 is right. A box touches it with that corner.
    #[inline]
    pub(super) fn outer_side(&self, face: Face) -> usize {
        let [left, right] = self.heights(face);
        usize::from((left - right) * face.approach() > 0.0)
    }

    /// The y at which a box between those sides touches that face.
    #[inline]
    pub(super) fn surface(&self, face: Face, sides: [f32; 2]) -> f32 {
        let [left, right] = self.heights(face);
        if left == right { left } else { self.height_at(face, sides[self.outer_side(face)]) }
    }

    /// Whether a box between those sides touches that face where it slopes. One that reaches past the end rests level.
    #[inline]
    pub(super) fn is_on_slope(&self, face: Face, [left, right]: [f32; 2]) -> bool {
        let overhang = if self.outer_side(face) == 1 { right - self.sides[1] } else { self.sides[0] - left };
        self.gradient(face) != 0.0 && overhang < OVERHANG
    }

    /// The direction straight out of that face.
    pub(super) fn normal(&self, face: Face) -> Vec2 {
        vec2(self.gradient(face), -1.0).normalize() * face.approach()
    }

    pub fn convex(&self) -> Convex {
        let [left, right] = self.sides;
        let tops = self.tops;
        let bottoms = self.bottoms;
        let corners = [vec2(left, tops[0]), vec2(right, tops[1]), vec2(right, bottoms[1]), vec2(left, bottoms[0])];
        if self.is_upright() { Convex::Upright(Rect::around(corners)) } else { Convex::Polygon(corners.into()) }
    }
}
