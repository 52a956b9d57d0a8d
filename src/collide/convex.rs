//! The narrow phase: whether two convex shapes overlap, which way and how deeply.

use std::ops::Deref;

use fearless_simd::prelude::*;
use glam::{Vec2, vec2};

use crate::base::geometry::Rect;
use crate::base::math;
use crate::base::simd::{self, f32x4};

/// How two shapes overlap.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// The direction, of length 1, of the shortest move that takes the first shape out of the second.
    pub normal: Vec2,
    /// How far it must go that way, in pixels.
    pub depth: f32,
}

/// The most corners of a convex shape. A polygon with more is split.
pub(super) const MAX_CORNERS: usize = 8;

/// The corners of a convex polygon, in clockwise order. Two may coincide.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Corners {
    points: [Vec2; MAX_CORNERS],
    count: u8,
}

impl Corners {
    /// It takes no more than [`MAX_CORNERS`].
    #[inline]
    pub fn new(points: impl IntoIterator<Item = Vec2>) -> Self {
        let mut corners = Self { points: [Vec2::ZERO; MAX_CORNERS], count: 0 };
        for (place, point) in corners.points.iter_mut().zip(points) {
            *place = point;
            corners.count += 1;
        }
        corners
    }

    /// The corners after a transform that does not mirror them.
    #[inline]
    pub fn map(&self, transform: impl Fn(Vec2) -> Vec2) -> Self {
        Self::new(self.iter().map(|&corner| transform(corner)))
    }

    /// The same for a transform that may.
    pub fn transformed(&self, transform: impl Fn(Vec2) -> Vec2) -> Self {
        let corners = self.map(transform);
        if corners.area_and_center().0 < 0.0 { Self::new(corners.iter().rev().copied()) } else { corners }
    }

    #[inline]
    pub fn bounds(&self) -> Rect {
        Rect::around_all(self.iter().copied())
    }

    /// The centre is that of its mass.
    pub fn area_and_center(&self) -> (f32, Vec2) {
        let first = self.points[0];
        let (mut area, mut moment) = (0.0, Vec2::ZERO);
        for pair in self.windows(2) {
            let [a, b] = [pair[0] - first, pair[1] - first];
            area += a.perp_dot(b) / 2.0;
            moment += (a + b) * a.perp_dot(b) / 6.0;
        }
        (area, if area == 0.0 { first } else { first + moment / area })
    }
}

impl From<[Vec2; 4]> for Corners {
    #[inline]
    fn from(points: [Vec2; 4]) -> Self {
        Self::new(points)
    }
}

impl Deref for Corners {
    type Target = [Vec2];

    #[inline]
    fn deref(&self) -> &[Vec2] {
        &self.points[..self.count.into()]
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Convex {
    Upright(Rect),
    Polygon(Corners),
    Circle(Vec2, f32),
}

/// Each side that has a length, as its start, its end and its outward normal.
pub(super) fn sides(corners: &[Vec2]) -> impl Iterator<Item = (Vec2, Vec2, Vec2)> {
    (0..corners.len()).filter_map(move |index| {
        let from = corners[index];
        let to = corners[if index + 1 == corners.len() { 0 } else { index + 1 }];
        Some((from, to, -(to - from).try_normalize()?.perp()))
    })
}

/// The lowest and the highest of the corners along an axis. Measuring from a nearby `origin` keeps precision.
pub(super) fn extent(corners: &[Vec2], origin: Vec2, axis: Vec2) -> (f32, f32) {
    let along = corners.iter().map(|&corner| (corner - origin).dot(axis));
    along.fold((f32::INFINITY, f32::NEG_INFINITY), |(low, high), value| (low.min(value), high.max(value)))
}

/// The axes on which two polygons could be apart.
pub(super) fn axes(a: &[Vec2], b: &[Vec2]) -> impl Iterator<Item = Vec2> {
    sides(a).chain(sides(b)).map(|(_, _, normal)| normal).chain([Vec2::X, Vec2::Y])
}

impl Convex {
    /// `Ok` with the corners of a box or a polygon, or `Err` with the centre and radius of a circle.
    pub fn outline(&self) -> Result<Corners, (Vec2, f32)> {
        match *self {
            Self::Upright(rect) => Ok(rect.corners().into()),
            Self::Polygon(corners) => Ok(corners),
            Self::Circle(center, radius) => Err((center, radius)),
        }
    }

    #[inline]
    pub fn bounds(&self) -> Rect {
        match *self {
            Self::Upright(rect) => rect,
            Self::Polygon(corners) => corners.bounds(),
            Self::Circle(center, radius) => Rect::between(center - radius, center + radius),
        }
    }

    #[inline]
    pub fn moved(&self, by: Vec2) -> Self {
        match *self {
            Self::Upright(rect) => Self::Upright(rect.moved(by)),
            Self::Polygon(corners) => Self::Polygon(corners.map(|corner| corner + by)),
            Self::Circle(center, radius) => Self::Circle(center + by, radius),
        }
    }

    /// Rotated clockwise about `pivot`.
    #[inline]
    pub fn turned(&self, pivot: Vec2, radians: f32) -> Self {
        if radians == 0.0 {
            return *self;
        }
        let axis = math::from_angle(radians);
        let turn = |point: Vec2| pivot + axis.rotate(point - pivot);
        self.outline()
            .map_or_else(|(center, radius)| Self::Circle(turn(center), radius), |it| Self::Polygon(it.map(turn)))
    }

    pub fn contact(&self, other: &Self) -> Option<Contact> {
        if let (Self::Upright(a), Self::Upright(b)) = (self, other) {
            return box_contact(a, b);
        }
        let contact = match (self.outline(), other.outline()) {
            (Ok(a), Ok(b)) => separating_axes(&a, &b),
            (Err((center, radius)), Ok(corners)) => circle_on_polygon(center, radius, &corners),
            (Ok(corners), Err((center, radius))) => {
                let Contact { normal, depth } = circle_on_polygon(center, radius, &corners);
                Contact { normal: -normal, depth }
            }
            (Err((a, a_radius)), Err((b, b_radius))) => {
                Contact { normal: (a - b).normalize_or(Vec2::NEG_Y), depth: a_radius + b_radius - a.distance(b) }
            }
        };
        (contact.depth > 0.0).then_some(contact)
    }
}

fn shallowest(a: Contact, b: Contact) -> Contact {
    if b.depth < a.depth { b } else { a }
}

/// [`Convex::contact`] for two upright boxes.
#[inline]
pub(crate) fn box_contact(a: &Rect, b: &Rect) -> Option<Contact> {
    // Picking from a table, rather than among the normals themselves, compiles to no branches.
    static NORMALS: [Vec2; 4] = [Vec2::NEG_Y, Vec2::Y, Vec2::NEG_X, Vec2::X];
    let (a_max, b_max) = (a.max(), b.max());
    let depths = f32x4([a_max.y, b_max.y, a_max.x, b_max.x]) - f32x4([b.y, a.y, b.x, a.x]);
    let [up, down, left, right] = depths.to_array();
    let halves = simd::min(depths, f32x4([down, up, right, left])).to_array();
    let depth = if halves[2] < halves[0] { halves[2] } else { halves[0] };
    let side = depths.simd_eq(depth).to_bitmask().trailing_zeros() as usize % 4;
    depths.simd_gt(0.0).all_true().then_some(Contact { normal: NORMALS[side], depth })
}

/// The separating axis test. A depth of 0 or less means that the polygons do not overlap.
fn separating_axes(a: &[Vec2], b: &[Vec2]) -> Contact {
    let candidates = axes(a, b).flat_map(|axis| {
        let (a_low, a_high) = extent(a, a[0], axis);
        let (b_low, b_high) = extent(b, a[0], axis);
        [Contact { normal: axis, depth: b_high - a_low }, Contact { normal: -axis, depth: a_high - b_low }]
    });
    candidates.reduce(shallowest).unwrap_or(Contact { normal: vec2(0.0, -1.0), depth: 0.0 })
}

fn circle_on_polygon(center: Vec2, radius: f32, corners: &[Vec2]) -> Contact {
    let mut is_inside = sides(corners).count() > 2;
    let mut gap = center - corners[0];
    let mut side_normal = Vec2::NEG_Y;
    for (from, to, normal) in sides(corners) {
        let along = to - from;
        let offset = center - from;
        is_inside &= offset.dot(normal) <= 0.0;
        let to_side = offset - along * (offset.dot(along) / along.length_squared()).clamp(0.0, 1.0);
        if to_side.length_squared() <= gap.length_squared() {
            gap = to_side;
            side_normal = normal;
        }
    }
    if is_inside {
        Contact { normal: side_normal, depth: radius + gap.length() }
    } else {
        Contact { normal: gap.normalize_or(side_normal), depth: radius - gap.length() }
    }
}
