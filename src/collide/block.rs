//! One piece of something solid: a tile or a platform, whose top may slope.

use glam::{Vec2, vec2};

use super::Convex;
use crate::geometry::Rect;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Block {
    /// Left and right.
    pub sides: [f32; 2],
    /// The y of its top at each side.
    pub tops: [f32; 2],
    pub bottom: f32,
    /// Solid only to what comes down onto it.
    pub is_one_way: bool,
    /// Which solid it is part of, in the caller's own numbering.
    pub owner: u32,
}

impl Block {
    #[inline]
    pub fn new(rect: Rect, is_one_way: bool, owner: u32) -> Self {
        Self { sides: [rect.x, rect.max().x], tops: [rect.y; 2], bottom: rect.max().y, is_one_way, owner }
    }

    /// How far its top falls for each pixel to the right.
    #[inline]
    pub fn gradient(&self) -> f32 {
        if self.tops[0] == self.tops[1] { 0.0 } else { (self.tops[1] - self.tops[0]) / (self.sides[1] - self.sides[0]) }
    }

    /// Beyond a side, the top at that side.
    #[inline]
    pub fn top_at(&self, x: f32) -> f32 {
        if x >= self.sides[1] { self.tops[1] } else { self.tops[0] + (x - self.sides[0]).max(0.0) * self.gradient() }
    }

    /// Beyond a side, the bottom at that side.
    #[inline]
    pub fn bottom_at(&self, _x: f32) -> f32 {
        self.bottom
    }

    /// Whether it is a plain rectangle.
    #[inline]
    pub fn is_upright(&self) -> bool {
        self.tops[0] == self.tops[1]
    }

    /// Where a box from `left` to `right` rests on it: on its highest point beneath the box.
    #[inline]
    pub fn surface(&self, left: f32, right: f32) -> f32 {
        self.top_at(if self.tops[1] < self.tops[0] { right } else { left })
    }

    /// Of that resting place. A box that hangs over the high end of a slope rests level.
    pub fn normal(&self, left: f32, right: f32) -> Vec2 {
        let gradient = self.gradient();
        let overhang = if gradient < 0.0 { right - self.sides[1] } else { self.sides[0] - left };
        let is_on_slope = gradient != 0.0 && overhang < 0.05;
        if is_on_slope { vec2(gradient, -1.0).normalize() } else { Vec2::NEG_Y }
    }

    pub fn convex(&self) -> Convex {
        let [left, right] = self.sides;
        let corners =
            [vec2(left, self.tops[0]), vec2(right, self.tops[1]), vec2(right, self.bottom), vec2(left, self.bottom)];
        if self.tops[0] == self.tops[1] { Convex::Upright(Rect::around(corners)) } else { Convex::Polygon(corners) }
    }
}
