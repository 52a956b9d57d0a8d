//! Paths to move along. Every kind is kept as cubic Bézier pieces, with a table of their lengths.

use std::panic::Location;
use std::sync::Arc;

use glam::Vec2;

use crate::base::error::{Diagnostic, Result};

/// Each piece is measured in this many segments.
const SEGMENTS_PER_PIECE: usize = 16;

/// A path for [`Action::along`](crate::Action::along), measured by distance. Clones share it.
///
/// A spline whose last point is its first is a smooth loop.
///
/// ```
/// # use kineo::prelude::*;
/// let corner = Curve::lines([(0.0, 0.0), (30.0, 0.0), (30.0, 10.0)]);
/// assert!((corner.length() - 40.0).abs() < 0.001 && corner.at(0.5).distance(vec2(20.0, 0.0)) < 0.001);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Curve {
    pieces: Arc<[Piece]>,
    /// The distance from the start to the end of each segment.
    ends: Arc<[f32]>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Piece([Vec2; 4]);

impl Piece {
    fn line(from: Vec2, to: Vec2) -> Self {
        Self([from, from.lerp(to, 1.0 / 3.0), from.lerp(to, 2.0 / 3.0), to])
    }

    fn at(&self, t: f32) -> Vec2 {
        let [a, b, c, d] = self.0;
        let u = 1.0 - t;
        a * (u * u * u) + (b * u + c * t) * (3.0 * u * t) + d * (t * t * t)
    }

    fn velocity(&self, t: f32) -> Vec2 {
        let [a, b, c, d] = self.0;
        3.0 * (b - a).lerp(c - b, t).lerp((c - b).lerp(d - c, t), t)
    }

    /// The length between two values of `t`, by three-point Gaussian quadrature.
    fn length(&self, from: f32, to: f32) -> f32 {
        let middle = (from + to) / 2.0;
        let half = (to - from) / 2.0;
        let speed = |offset: f32| self.velocity(middle + half * offset * 0.6f32.sqrt()).length();
        half * (5.0 * speed(-1.0) + 8.0 * speed(0.0) + 5.0 * speed(1.0)) / 9.0
    }
}

fn collect(points: impl IntoIterator<Item = impl Into<Vec2>>) -> Vec<Vec2> {
    points.into_iter().map(Into::into).collect()
}

/// Adds the extra point that a spline needs at each end. A loop takes it from its other end, and an open path mirrors
/// the neighbouring point.
fn padded(mut points: Vec<Vec2>) -> Vec<Vec2> {
    points.dedup();
    let (&[first, second, ..], &[.., before_last, last]) = (&points[..], &points[..]) else { return points };
    let is_loop = first == last && points.len() > 3;
    let (before, after) =
        if is_loop { (before_last, second) } else { (2.0 * first - second, 2.0 * last - before_last) };
    [&[before][..], &points, &[after]].concat()
}

impl Curve {
    /// A path that goes straight from each point to the next.
    pub fn lines(points: impl IntoIterator<Item = impl Into<Vec2>>) -> Self {
        let points = collect(points);
        Self::new(points.windows(2).map(|pair| Piece::line(pair[0], pair[1])).collect(), &points)
    }

    /// A Bézier path, from a start and then two handles and an end for each cubic piece. Three points make one
    /// quadratic piece.
    #[track_caller]
    pub fn bezier(points: impl IntoIterator<Item = impl Into<Vec2>>) -> Result<Self> {
        let points = collect(points);
        let pieces = match points[..] {
            [from, handle, to] => vec![Piece([from, handle.lerp(from, 1.0 / 3.0), handle.lerp(to, 1.0 / 3.0), to])],
            _ if points.len() % 3 == 1 => {
                points.windows(4).step_by(3).map(|it| Piece([it[0], it[1], it[2], it[3]])).collect()
            }
            _ => {
                let message = format!("a Bézier path takes 3 points, or 4, 7, 10 and so on, but not {}", points.len());
                return Err(Diagnostic::error(message).in_code(Location::caller()).into());
            }
        };
        Ok(Self::new(pieces, &points))
    }

    /// A smooth path through every point. It is the centripetal kind, which makes no loops between uneven points.
    pub fn catmull_rom(points: impl IntoIterator<Item = impl Into<Vec2>>) -> Self {
        let points = padded(collect(points));
        let handle = |before: Vec2, at: Vec2, next: Vec2| {
            let back = at.distance(before).sqrt();
            let ahead = at.distance(next).sqrt();
            at + ((at - before) * ahead / back + (next - at) * back / ahead) * ahead / (3.0 * (back + ahead))
        };
        let piece = |it: &[Vec2]| Piece([it[1], handle(it[0], it[1], it[2]), handle(it[3], it[2], it[1]), it[2]]);
        Self::new(points.windows(4).map(piece).collect(), &points)
    }

    /// A uniform cubic B-spline, which is smoother still. It goes from the first point to the last, but only passes
    /// near those between.
    pub fn b_spline(points: impl IntoIterator<Item = impl Into<Vec2>>) -> Self {
        let points = padded(collect(points));
        let piece = |it: &[Vec2]| {
            let Piece([_, first, second, _]) = Piece::line(it[1], it[2]);
            Piece([(it[0] + 4.0 * it[1] + it[2]) / 6.0, first, second, (it[1] + 4.0 * it[2] + it[3]) / 6.0])
        };
        Self::new(points.windows(4).map(piece).collect(), &points)
    }

    /// With no pieces, it stays on the first of `points`.
    fn new(mut pieces: Vec<Piece>, points: &[Vec2]) -> Self {
        if pieces.is_empty() {
            pieces.push(Piece([points.first().copied().unwrap_or_default(); 4]));
        }
        let segments =
            pieces.iter().flat_map(|piece| (0..SEGMENTS_PER_PIECE).map(move |at| (piece, Self::segment(at))));
        let ends = segments.scan(0.0, |total, (piece, [from, to])| {
            *total += f64::from(piece.length(from, to));
            Some(*total as f32)
        });
        Self { ends: ends.collect(), pieces: pieces.into() }
    }

    /// The values of `t` at which a segment begins and ends.
    fn segment(index: usize) -> [f32; 2] {
        [0, 1].map(|next| (index % SEGMENTS_PER_PIECE + next) as f32 / SEGMENTS_PER_PIECE as f32)
    }

    /// Its length in pixels. Divide it by a speed to get the seconds for [`Action::along`](crate::Action::along).
    pub fn length(&self) -> f32 {
        self.ends[self.ends.len() - 1]
    }

    /// The point at that share of its length. Outside 0 to 1, it goes straight on.
    pub fn at(&self, share: f32) -> Vec2 {
        let (piece, t) = self.locate(share);
        let beyond = share - share.clamp(0.0, 1.0);
        piece.at(t) + if beyond == 0.0 { Vec2::ZERO } else { self.direction(share) * beyond * self.length() }
    }

    /// Its direction at that share of its length, as a unit vector. It is zero if the path has no length.
    pub fn direction(&self, share: f32) -> Vec2 {
        let (piece, t) = self.locate(share);
        // The velocity is zero at an end whose handle lies on it, so look a little way in.
        piece.velocity(t).try_normalize().unwrap_or_else(|| piece.velocity(t.clamp(1e-3, 0.999)).normalize_or_zero())
    }

    /// The piece and its `t` at that share of the length. `t` is estimated from the table, and refined by
    /// Newton's method.
    fn locate(&self, share: f32) -> (&Piece, f32) {
        if share >= 1.0 {
            return (&self.pieces[self.pieces.len() - 1], 1.0);
        }
        let distance = share.max(0.0) * self.length();
        let index = self.ends.partition_point(|&end| end <= distance).min(self.ends.len() - 1);
        let piece = &self.pieces[index / SEGMENTS_PER_PIECE];
        let [from, to] = Self::segment(index);
        let start = index.checked_sub(1).map_or(0.0, |before| self.ends[before]);
        let mut t = from + (to - from) * (distance - start) / (self.ends[index] - start).max(f32::MIN_POSITIVE);
        for _ in 0..4 {
            let overshoot = start + piece.length(from, t) - distance;
            t = (t - overshoot / piece.velocity(t).length().max(1e-3)).clamp(from, to);
        }
        (piece, t)
    }
}
