//! The shapes that game code can test.

use glam::Vec2;

use super::Convex;
use crate::geometry::Rect;

/// A box, a rotated box or a circle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shape(pub(crate) Convex);

/// How two shapes overlap.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// The direction, of length 1, in which the first leaves the second soonest.
    pub normal: Vec2,
    /// How far it must go that way, in pixels.
    pub depth: f32,
}

impl Shape {
    /// A circle.
    pub fn circle(center: Vec2, radius: f32) -> Self {
        Self(Convex::Circle(center, radius.abs()))
    }

    /// A box, rotated clockwise about its centre.
    pub fn rotated(rect: Rect, radians: f32) -> Self {
        Self(Convex::Upright(rect).turned(rect.center(), radians))
    }

    /// The upright rectangle around it.
    pub fn bounds(&self) -> Rect {
        self.0.bounds()
    }

    /// How it overlaps `other`. Shapes that only meet at an edge do not.
    pub fn contact(&self, other: impl Into<Shape>) -> Option<Contact> {
        self.0.contact(&other.into().0)
    }
}

impl From<Rect> for Shape {
    fn from(rect: Rect) -> Self {
        Self(Convex::Upright(Rect::between(rect.min(), rect.max())))
    }
}

/// A point.
impl From<Vec2> for Shape {
    fn from(point: Vec2) -> Self {
        Self::circle(point, 0.0)
    }
}
