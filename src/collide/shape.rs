//! The shapes that game code can test.

use glam::Vec2;

use super::convex::{Contact, Convex};
use super::polygon::Polygon;
use crate::base::error::{Diagnostic, Result};
use crate::base::geometry::Rect;

/// Further out than any body can be, in pixels, and near enough that an `f32` still holds every whole number.
const HORIZON: f32 = 8e6;

/// Cuts an enormous or infinite rectangle off at the horizon, so that its nearer edges stay exact.
fn within_horizon(rect: Rect) -> Rect {
    if rect.size().abs().max_element() <= HORIZON {
        return Rect::between(rect.min(), rect.max());
    }
    let end = Vec2::select(rect.size().abs().cmpeq(Vec2::INFINITY), rect.size(), rect.max());
    let [start, end] = [rect.min(), end].map(|corner| corner.clamp(Vec2::splat(-HORIZON), Vec2::splat(HORIZON)));
    Rect::between(start, end)
}

/// A box, a rotated box, a circle or a convex polygon.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shape(pub(crate) Convex);

impl Shape {
    /// A circle.
    pub fn circle(center: Vec2, radius: f32) -> Self {
        Self(Convex::Circle(center, radius.abs().clamp(0.0, center.length().max(0.0) + 2.0 * HORIZON)))
    }

    /// A box, rotated clockwise about its centre.
    pub fn rotated(rect: Rect, radians: f32) -> Self {
        Self(Convex::Upright(rect).turned(rect.center(), radians))
    }

    /// A convex polygon of three to eight corners, which may go round either way.
    #[track_caller]
    pub fn polygon(corners: impl IntoIterator<Item = Vec2>) -> Result<Self> {
        let convex = Polygon::new(corners).and_then(|polygon| match polygon.pieces() {
            [piece] => Ok(Self(Convex::Polygon(*piece))),
            _ => Err(Diagnostic::error("a `Shape` must be convex, and have at most eight corners")
                .with_help("ask about its parts one by one, or use the touches of `Body::polygon(..).reporting()`")),
        });
        Ok(convex.map_err(Diagnostic::at_caller())?)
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
        Self(Convex::Upright(within_horizon(rect)))
    }
}

/// A point.
impl From<Vec2> for Shape {
    fn from(point: Vec2) -> Self {
        Self::circle(point, 0.0)
    }
}
