//! When a moving shape first overlaps a still one.

use glam::Vec2;

use super::Convex;
use super::convex::{axes, box_contact, extent, sides};
use crate::base::geometry::Rect;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Impact {
    /// The share of the motion, from 0 to 1.
    pub time: f32,
    /// Of the still shape's surface.
    pub normal: Vec2,
    /// Above 0 only if they overlapped from the start.
    pub depth: f32,
}

impl Convex {
    /// Sliding along an edge, or leaving one, is no impact.
    pub fn sweep(&self, motion: Vec2, other: &Self) -> Option<Impact> {
        if let (Self::Upright(a), Self::Upright(b)) = (self, other) {
            return box_sweep(a, motion, b);
        }
        if let Some(contact) = self.contact(other) {
            return Some(Impact { time: 0.0, normal: contact.normal, depth: contact.depth });
        }
        let (time, normal) = match (self.outline(), other.outline()) {
            _ if motion == Vec2::ZERO => None,
            (Ok(a), Ok(b)) => polygons(a, motion, b),
            (Err((center, radius)), Ok(corners)) => circle_to_polygon(center, radius, motion, corners),
            (Ok(corners), Err((center, radius))) => {
                circle_to_polygon(center, radius, -motion, corners).map(|(time, normal)| (time, -normal))
            }
            (Err((a, a_radius)), Err((b, b_radius))) => ray_to_circle(a - b, motion, a_radius + b_radius),
        }?;
        (time < 1.0).then_some(Impact { time: time.max(0.0), normal, depth: 0.0 })
    }
}

/// [`Convex::sweep`] for two upright boxes. It rounds exactly as [`polygons`] does.
#[inline]
pub(crate) fn box_sweep(a: &Rect, motion: Vec2, b: &Rect) -> Option<Impact> {
    if let Some(contact) = box_contact(a, b) {
        return Some(Impact { time: 0.0, normal: contact.normal, depth: contact.depth });
    }
    let (size, low, high) = (a.max() - a.min(), b.min() - a.min(), b.max() - a.min());
    let (mut enter, mut leave, mut normal) = (f32::MIN, f32::MAX, Vec2::ZERO);
    for (axis, unit) in Vec2::AXES.into_iter().enumerate() {
        let speed = motion[axis];
        if speed == 0.0 {
            if size[axis] <= low[axis] || high[axis] <= 0.0 {
                return None;
            }
            continue;
        }
        let (near, far) = ((low[axis] - size[axis]) / speed, high[axis] / speed);
        let (first, last) = (if near < far { near } else { far }, if near < far { far } else { near });
        if first > enter {
            (enter, normal) = (first, unit * -1.0_f32.copysign(speed));
        }
        leave = leave.min(last);
    }
    let meets = (enter <= leave) & (leave > 0.0) & (enter < 1.0) & (enter > f32::MIN);
    meets.then_some(Impact { time: if enter > 0.0 { enter } else { 0.0 }, normal, depth: 0.0 })
}

/// They overlap while they do on every axis.
fn polygons(a: [Vec2; 4], motion: Vec2, b: [Vec2; 4]) -> Option<(f32, Vec2)> {
    let (mut enter, mut leave, mut normal) = (f32::MIN, f32::MAX, Vec2::ZERO);
    for axis in axes(a, b) {
        let axis = if motion.dot(axis) < 0.0 { -axis } else { axis };
        let ((a_low, a_high), (b_low, b_high), speed) =
            (extent(a, a[0], axis), extent(b, a[0], axis), motion.dot(axis));
        if speed == 0.0 {
            if a_high <= b_low || b_high <= a_low {
                return None;
            }
            continue;
        }
        if (b_low - a_high) / speed > enter {
            (enter, normal) = ((b_low - a_high) / speed, -axis);
        }
        leave = leave.min((b_high - a_low) / speed);
    }
    (enter <= leave && leave > 0.0 && normal != Vec2::ZERO).then_some((enter, normal))
}

/// From `start` to a circle at the origin.
fn ray_to_circle(start: Vec2, motion: Vec2, radius: f32) -> Option<(f32, Vec2)> {
    // Going by the closest approach keeps precision on long rays, where the usual discriminant loses it.
    let closest = -start.dot(motion) / motion.length_squared();
    let inside = radius * radius - (start + motion * closest).length_squared();
    let time = closest - (inside / motion.length_squared()).sqrt();
    (closest > 0.0 && inside > 0.0).then(|| (time, (start + motion * time).normalize_or(-motion.normalize())))
}

/// The centre meets the polygon grown by the radius: a side moved outward, or a circle on a corner.
fn circle_to_polygon(center: Vec2, radius: f32, motion: Vec2, corners: [Vec2; 4]) -> Option<(f32, Vec2)> {
    let faces = sides(corners).filter_map(|(from, to, normal)| {
        let (height, speed) = ((center - from).dot(normal), -motion.dot(normal));
        let time = (height - radius) / speed;
        let along = (center - from + motion * time).dot(to - from);
        (speed > 0.0 && height >= 0.0 && (0.0..=from.distance_squared(to)).contains(&along)).then_some((time, normal))
    });
    let points = corners.into_iter().filter_map(|corner| ray_to_circle(center - corner, motion, radius));
    faces.chain(points).min_by(|a, b| a.0.total_cmp(&b.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn upright_boxes_meet_when_their_polygons_do() {
        let (mut random, mut hits) = (fastrand::Rng::with_seed(0), 0);
        for _ in 0..20_000 {
            // Whole numbers make many edges and corners that just meet.
            let [x, y, width, height, along, down] = [(); 6].map(|()| random.i32(-6..=6) as f32);
            let (a, b) = (Rect::new(x, y, width.abs() + 1.0, height.abs() + 1.0), Rect::new(0.0, 0.0, 2.0, 4.0));
            let motion = Vec2::new(along, down);
            let time = |impact: Impact| (impact.time, impact.depth);
            let expected = Convex::Polygon(a.corners()).sweep(motion, &Convex::Polygon(b.corners()));
            assert_eq!(box_sweep(&a, motion, &b).map(time), expected.map(time), "{a:?} by {motion}");
            hits += usize::from(expected.is_some_and(|impact| impact.time > 0.0));
        }
        assert!(hits > 1000, "{hits}");
    }
}
