//! Rectangles and the pixel grid. The y axis points down.

use fearless_simd::prelude::*;
use glam::{UVec2, Vec2, uvec2, vec2};

use super::simd::f32x4;

/// An axis-aligned rectangle, in pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    /// The left edge.
    pub x: f32,
    /// The top edge.
    pub y: f32,
    /// The distance to the right edge.
    pub width: f32,
    /// The distance to the bottom edge.
    pub height: f32,
}

impl Rect {
    /// A rectangle from its top-left corner and its size.
    pub const fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self { x, y, width, height }
    }

    /// The rectangle with that top-left corner and that size.
    #[inline]
    pub(crate) fn at(corner: Vec2, size: Vec2) -> Self {
        Self::new(corner.x, corner.y, size.x, size.y)
    }

    /// The rectangle between two opposite corners.
    pub fn between(a: Vec2, b: Vec2) -> Self {
        let min = a.min(b);
        let size = (a - b).abs();
        Self::new(min.x, min.y, size.x, size.y)
    }

    /// The top-left corner.
    pub fn min(&self) -> Vec2 {
        vec2(self.x, self.y)
    }

    /// The bottom-right corner.
    pub fn max(&self) -> Vec2 {
        self.min() + self.size()
    }

    /// Width and height.
    pub fn size(&self) -> Vec2 {
        vec2(self.width, self.height)
    }

    /// The middle.
    pub fn center(&self) -> Vec2 {
        self.min() + self.size() / 2.0
    }

    /// Whether `point` is inside. The top and left edges are; the bottom and right edges are not.
    pub fn contains(&self, point: Vec2) -> bool {
        point.cmpge(self.min()).all() && point.cmplt(self.max()).all()
    }

    /// Whether the two share some area. Touching edges do not count.
    pub fn overlaps(&self, other: &Rect) -> bool {
        self.min().cmplt(other.max()).all() && other.min().cmplt(self.max()).all()
    }

    /// The same rectangle somewhere else.
    #[must_use]
    #[inline]
    pub fn moved(self, by: Vec2) -> Self {
        Self { x: self.x + by.x, y: self.y + by.y, ..self }
    }

    /// With each edge moved outward by `margin`.
    #[must_use]
    #[inline]
    pub fn grown(self, margin: f32) -> Self {
        Self::new(self.x - margin, self.y - margin, self.width + 2.0 * margin, self.height + 2.0 * margin)
    }

    /// The smallest rectangle that holds both.
    pub(crate) fn union(self, other: Self) -> Self {
        Self::between(self.min().min(other.min()), self.max().max(other.max()))
    }

    /// The part that both share. It has no width or no height if they do not overlap.
    pub(crate) fn intersection(self, other: Self) -> Self {
        let min = self.min().max(other.min());
        Self::between(min, self.max().min(other.max()).max(min))
    }

    /// The bounding box of the area that it covers as it moves by `motion`.
    #[inline]
    pub(crate) fn swept(self, motion: Vec2) -> Self {
        Self::between(self.min() + motion.min(Vec2::ZERO), self.max() + motion.max(Vec2::ZERO))
    }

    /// The corners, clockwise from the top-left.
    pub(crate) fn corners(&self) -> [Vec2; 4] {
        let (min, max) = (self.min(), self.max());
        [min, vec2(max.x, min.y), max, vec2(min.x, max.y)]
    }

    /// The smallest rectangle that holds all four points.
    pub(crate) fn around([a, b, c, d]: [Vec2; 4]) -> Self {
        Self::between(a.min(b).min(c.min(d)), a.max(b).max(c.max(d)))
    }

    /// The rectangle around any number of points. For none, it is empty and at the origin.
    pub(crate) fn around_all(points: impl Iterator<Item = Vec2>) -> Self {
        let extremes = points.map(|point| [point; 2]).reduce(|[min, max], [point, _]| [min.min(point), max.max(point)]);
        extremes.map_or_else(Self::default, |[min, max]| Self::between(min, max))
    }
}

/// A rectangle of whole pixels on a picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct PixelRect {
    pub x: u32,
    pub y: u32,
    pub width: u32,
    pub height: u32,
}

impl PixelRect {
    pub const fn new(x: u32, y: u32, width: u32, height: u32) -> Self {
        Self { x, y, width, height }
    }

    pub const fn at(corner: UVec2, size: UVec2) -> Self {
        Self::new(corner.x, corner.y, size.x, size.y)
    }

    /// The pixels between those corners that are on a picture of that size.
    #[inline(always)]
    pub fn clipped(min: Vec2, max: Vec2, size: UVec2) -> Self {
        let (min, max) = (min.as_uvec2().min(size), max.as_uvec2().min(size));
        Self::at(min, max.saturating_sub(min))
    }

    pub fn corner(&self) -> UVec2 {
        uvec2(self.x, self.y)
    }

    pub fn size(&self) -> UVec2 {
        uvec2(self.width, self.height)
    }

    pub fn area(&self) -> u64 {
        u64::from(self.width) * u64::from(self.height)
    }

    pub fn is_empty(&self) -> bool {
        self.width == 0 || self.height == 0
    }

    pub fn fits_in(&self, size: UVec2) -> bool {
        self.corner().saturating_add(self.size()).cmple(size).all()
    }

    pub fn to_rect(self) -> Rect {
        Rect::new(self.x as f32, self.y as f32, self.width as f32, self.height as f32)
    }
}

/// Rounds to the pixel grid. Halves round up on both sides of zero, so that moving never changes a size or a gap.
#[inline]
pub(crate) fn snap(point: Vec2) -> Vec2 {
    let values = f32x4([point.x, point.y, point.x, point.y]);
    // Adding 1.5 × 2²³ leaves no bits for a fraction. `floor` would be a library call on baseline x86-64.
    const WHOLE: f32 = 12_582_912.0;
    let even = (values + WHOLE) - WHOLE;
    let round_up = (values - even).simd_ge(0.5).select(f32x4([1.0; 4]), f32x4([0.0; 4]));
    let [x, y, ..] = (even + round_up).to_array();
    vec2(x, y)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn halves_snap_upward_on_both_sides_of_zero() {
        assert_eq!(snap(vec2(2.5, 3.5)), vec2(3.0, 4.0));
        assert_eq!(snap(vec2(-2.5, -3.5)), vec2(-2.0, -3.0));
        assert_eq!(snap(vec2(0.49, -0.51)), vec2(0.0, -1.0));
        assert_eq!(snap(vec2(3_000_000.5, -3_000_000.5)), vec2(3_000_001.0, -3_000_000.0));
    }

    #[test]
    fn touching_rectangles_do_not_overlap() {
        let a = Rect::new(0.0, 0.0, 4.0, 4.0);
        assert!(!a.overlaps(&Rect::new(4.0, 0.0, 4.0, 4.0)));
        assert!(a.overlaps(&Rect::new(3.9, 3.9, 4.0, 4.0)));
    }
}
