//! An axis-aligned bounding box, stored as its edges for the broad phase.

use fearless_simd::prelude::*;
use glam::{Vec2, Vec4, Vec4Swizzles};

use crate::base::geometry::Rect;
use crate::base::simd::{self, f32x4};

/// Left, top, right and bottom. Unlike a [`Rect`], joining two never rounds an edge.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bounds(pub(super) Vec4);

impl Bounds {
    /// It meets nothing, and adds nothing to a union.
    pub const NOTHING: Self = Self(Vec4::new(f32::INFINITY, f32::INFINITY, f32::NEG_INFINITY, f32::NEG_INFINITY));
    pub const EVERYTHING: Self = Self(Vec4::new(f32::NEG_INFINITY, f32::NEG_INFINITY, f32::INFINITY, f32::INFINITY));

    #[inline]
    fn new(min: Vec2, max: Vec2) -> Self {
        Self(Vec4::new(min.x, min.y, max.x, max.y))
    }

    /// All that a rectangle covers as it moves by `motion`.
    #[inline]
    pub fn swept(rect: Rect, motion: Vec2) -> Self {
        let motion = f32x4([motion.x, motion.y, motion.x, motion.y]);
        let [left, top, ..] = simd::min(motion, f32x4([0.0; 4])).to_array();
        let [.., right, bottom] = simd::max(motion, f32x4([0.0; 4])).to_array();
        Self((f32x4(Self::from(rect).0.to_array()) + f32x4([left, top, right, bottom])).to_array().into())
    }

    #[inline]
    pub(super) fn size(self) -> Vec2 {
        self.0.zw() - self.0.xy()
    }

    #[inline]
    pub fn is_finite(self) -> bool {
        let size = self.size();
        size.x.is_finite() & size.y.is_finite()
    }

    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self::new(self.0.min(other.0).xy(), self.0.max(other.0).zw())
    }

    /// Whether it contains all of `other`.
    #[inline]
    pub fn holds(self, other: Self) -> bool {
        self.union(other) == self
    }

    #[inline]
    pub fn grown(self, margin: f32) -> Self {
        Self::new(self.0.xy() - margin, self.0.zw() + margin)
    }

    /// Whether the two overlap or meet at an edge.
    #[inline]
    pub fn meets(self, other: Self) -> bool {
        (self.0.xy().cmple(other.0.zw()) & other.0.xy().cmple(self.0.zw())).all()
    }
}

impl From<Rect> for Bounds {
    #[inline]
    fn from(rect: Rect) -> Self {
        Self::new(rect.min(), rect.max())
    }
}
