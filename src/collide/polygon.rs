//! A polygon that does not cross itself, split into convex pieces.

use std::sync::Arc;

use glam::{DVec2, Vec2};

use super::convex::{Corners, MAX_CORNERS};
use crate::base::digest::{Digest, StateHasher};
use crate::base::error::Diagnostic;
use crate::base::geometry::Rect;

/// Splitting takes a time that grows with the cube of this, at worst.
pub(crate) const MAX_POLYGON_CORNERS: usize = 256;
/// In pixels from zero.
const FARTHEST: f32 = 1e7;

/// It never changes, and clones share it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Polygon(Arc<Shared>);

#[derive(Debug, PartialEq)]
struct Shared {
    /// In clockwise order.
    corners: Vec<Vec2>,
    pieces: Vec<Corners>,
    bounds: Rect,
}

impl Digest for Polygon {
    fn digest(&self, hasher: &mut StateHasher) {
        hasher.add(&self.0.corners);
    }
}

impl Polygon {
    /// The corners may go round either way, and the first may be repeated at the end.
    pub fn new(corners: impl IntoIterator<Item = Vec2>) -> Result<Self, Diagnostic> {
        let mut corners = Vec::from_iter(corners.into_iter().take(4 * MAX_POLYGON_CORNERS));
        if let Some(index) = corners.iter().position(|corner| !corner.abs().cmple(Vec2::splat(FARTHEST)).all()) {
            let message = format!("corner {index} of the polygon is not a number, or is over ten million pixels out");
            return Err(Diagnostic::error(message));
        }
        corners.dedup();
        if corners.len() > 1 && corners.first() == corners.last() {
            corners.pop();
        }
        if corners.len() > MAX_POLYGON_CORNERS {
            return Err(Diagnostic::error("the polygon is over the limit of 256 corners"));
        }
        if let Some([first, second]) = crossing_sides(&corners) {
            let [first, second] = [first, second].map(|index| corners[index]);
            return Err(Diagnostic::error(format!(
                "the polygon crosses itself: the side from ({}, {}) meets the side from ({}, {})",
                first.x, first.y, second.x, second.y
            )));
        }
        if twice_area(&corners) < 0.0 {
            corners.reverse();
        }
        let pieces = split(&corners);
        if pieces.is_empty() {
            return Err(Diagnostic::error("a polygon needs three corners that are not in one line"));
        }
        Ok(Self::of_parts(corners, pieces))
    }

    fn of_parts(corners: Vec<Vec2>, pieces: Vec<Corners>) -> Self {
        Self(Arc::new(Shared { bounds: Rect::around_all(corners.iter().copied()), corners, pieces }))
    }

    pub fn corners(&self) -> &[Vec2] {
        &self.0.corners
    }

    /// Convex polygons that together make it up, and do not overlap.
    pub fn pieces(&self) -> &[Corners] {
        &self.0.pieces
    }

    #[inline]
    pub fn bounds(&self) -> Rect {
        self.0.bounds
    }

    /// The polygon after a transform that keeps straight lines straight.
    pub fn transformed(&self, transform: impl Fn(Vec2) -> Vec2) -> Self {
        let mut corners = Vec::from_iter(self.corners().iter().map(|&corner| transform(corner)));
        if twice_area(&corners) < 0.0 {
            corners.reverse();
        }
        Self::of_parts(corners, self.pieces().iter().map(|piece| piece.transformed(&transform)).collect())
    }

    /// Its centre of mass, and its moment of inertia about that for a mass of 1.
    pub fn center_and_inertia(&self) -> (Vec2, f32) {
        let origin = self.bounds().center();
        let (mut area, mut moment, mut inertia) = (0.0, Vec2::ZERO, 0.0);
        for (a, b) in sides(self.corners()).map(|(a, b)| (a - origin, b - origin)) {
            let weight = a.perp_dot(b);
            area += weight;
            moment += (a + b) * weight / 3.0;
            inertia += (a.dot(a) + a.dot(b) + b.dot(b)) * weight / 6.0;
        }
        let center = moment / area;
        (origin + center, inertia / area - center.length_squared())
    }
}

fn sides(corners: &[Vec2]) -> impl Iterator<Item = (Vec2, Vec2)> {
    corners.iter().copied().zip(corners.iter().copied().cycle().skip(1))
}

/// Positive if the way from `a` through `b` to `c` turns clockwise, as y points down.
fn turn(a: Vec2, b: Vec2, c: Vec2) -> f64 {
    let [a, b, c]: [DVec2; 3] = [a, b, c].map(|point| point.as_dvec2());
    (b - a).perp_dot(c - a)
}

/// Positive for clockwise corners.
fn twice_area(corners: &[Vec2]) -> f64 {
    sides(corners).map(|(a, b)| turn(corners[0], a, b)).sum()
}

/// The first corners of two sides that are not neighbours, and yet meet.
fn crossing_sides(corners: &[Vec2]) -> Option<[usize; 2]> {
    let count = corners.len();
    let side = |index: usize| (corners[index], corners[(index + 1) % count]);
    let meet = |&[first, second]: &[usize; 2]| {
        let ((a, b), (c, d)) = (side(first), side(second));
        let are_near = a.min(b).cmple(c.max(d)).all() && c.min(d).cmple(a.max(b)).all();
        are_near && turn(a, b, c) * turn(a, b, d) <= 0.0 && turn(c, d, a) * turn(c, d, b) <= 0.0
    };
    let pairs = (0..count).flat_map(|first| (first + 2..count).map(move |second| [first, second]));
    pairs.filter(|&pair| pair != [0, count - 1]).find(meet)
}

/// Cuts convex pieces off a clockwise polygon, one after another. Each begins as an ear, which is a triangle of three
/// successive corners with no other corner in it, and takes in the following corners for as long as it stays so.
fn split(corners: &[Vec2]) -> Vec<Corners> {
    let mut rest = corners.to_vec();
    let mut pieces = Vec::new();
    while rest.len() >= 3 {
        let count = rest.len();
        let at = |index: usize| rest[index % count];
        if let Some(index) = (0..count).find(|&index| turn(at(index), at(index + 1), at(index + 2)) == 0.0) {
            rest.remove((index + 1) % count);
            continue;
        }
        let can_cut = |first: usize, length: usize| {
            let piece = Corners::new((first..first + length).map(at));
            let is_convex =
                (0..length).all(|it| turn(piece[it], piece[(it + 1) % length], piece[(it + 2) % length]) > 0.0);
            let is_inside = |point: Vec2| sides(&piece).all(|(a, b)| turn(a, b, point) >= 0.0);
            is_convex && !(first + length..first + count).map(at).any(is_inside)
        };
        let longest = |first| (3..=count.min(MAX_CORNERS)).take_while(|&length| can_cut(first, length)).last();
        let best =
            (0..count).rev().filter_map(|first| Some((longest(first)?, first))).max_by_key(|&(length, _)| length);
        let Some((length, first)) = best else { break };
        pieces.push(Corners::new((first..first + length).map(at)));
        rest = (first + length - 1..=first + count).map(at).take(if length == count { 0 } else { count }).collect();
    }
    pieces
}

#[cfg(test)]
mod tests {
    use glam::vec2;

    use super::*;
    use crate::base::math;

    fn polygon(corners: &[[f32; 2]]) -> Result<Polygon, Diagnostic> {
        Polygon::new(corners.iter().copied().map(Vec2::from))
    }

    #[test]
    fn a_convex_polygon_of_up_to_eight_corners_is_one_piece() {
        for count in 3..=8_u8 {
            let corners = (0..count).map(|at| math::from_angle(-6.2 * f32::from(at) / f32::from(count)) * 10.0);
            assert_eq!(Polygon::new(corners).unwrap().pieces().len(), 1, "{count}");
        }
    }

    #[test]
    fn the_pieces_of_a_random_star_are_convex_and_have_its_area() {
        let mut random = fastrand::Rng::with_seed(3);
        let mut concave = 0;
        for _ in 0..300 {
            let count = random.u8(4..30);
            // Whole numbers put many corners in one line.
            let corner = |at| {
                (math::from_angle(std::f32::consts::TAU * f32::from(at) / f32::from(count)) * random.u8(6..16) as f32)
                    .round()
            };
            let Ok(star) = Polygon::new((0..count).map(corner)) else { continue };
            assert_eq!(star.pieces().iter().map(|piece| twice_area(piece)).sum::<f64>(), twice_area(star.corners()));
            for piece in star.pieces() {
                assert!(sides(piece).all(|(a, b)| piece.iter().all(|&corner| turn(a, b, corner) >= 0.0)), "{piece:?}");
            }
            concave += usize::from(star.pieces().len() > 1);
        }
        assert!(concave > 200, "{concave}");
    }

    #[test]
    fn a_bow_tie_a_line_and_a_corner_that_is_no_number_are_refused() {
        let message = |corners: &[[f32; 2]]| polygon(corners).unwrap_err().message().to_owned();
        assert_eq!(
            message(&[[0.0, 0.0], [4.0, 4.0], [4.0, 0.0], [0.0, 4.0]]),
            "the polygon crosses itself: the side from (0, 0) meets the side from (4, 0)"
        );
        for line in [&[][..], &[[1.0, 1.0]], &[[0.0, 0.0], [1.0, 1.0], [2.0, 2.0]]] {
            assert!(message(line).contains("not in one line"));
        }
        assert!(message(&[[0.0, 0.0], [f32::NAN, 1.0], [2.0, 0.0]]).starts_with("corner 1"));
    }

    #[test]
    fn a_plate_has_the_inertia_of_the_textbooks() {
        let plate = polygon(&[[0.0, 0.0], [6.0, 0.0], [6.0, 12.0], [0.0, 12.0]]).unwrap();
        assert_eq!(plate.center_and_inertia(), (vec2(3.0, 6.0), (36.0 + 144.0) / 12.0));
    }
}
