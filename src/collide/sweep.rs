//! When a moving shape first overlaps a still one.

use glam::Vec2;

use super::Convex;
use super::convex::{axes, box_contact, extent, sides};
use crate::base::geometry::Rect;
use crate::base::math;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Impact {
    /// The fraction of the motion at which they first overlap, from 0 to 1.
    pub time: f32,
    /// The normal of the still shape's surface.
    pub normal: Vec2,
    /// Above 0 only if they overlapped from the start.
    pub depth: f32,
}

impl Convex {
    /// Finds when this shape, moving by `motion`, first overlaps `other`. Sliding along an edge, or leaving one, is no
    /// impact.
    pub fn sweep(&self, motion: Vec2, other: &Self) -> Option<Impact> {
        if let (Self::Upright(a), Self::Upright(b)) = (self, other) {
            return box_sweep(a, motion, b);
        }
        if let Some(contact) = self.contact(other) {
            return Some(Impact { time: 0.0, normal: contact.normal, depth: contact.depth });
        }
        let (time, normal) = match (self.outline(), other.outline()) {
            _ if motion == Vec2::ZERO => None,
            (Ok(a), Ok(b)) => polygons(&a, motion, &b),
            (Err((center, radius)), Ok(corners)) => circle_to_polygon(center, radius, motion, &corners),
            (Ok(corners), Err((center, radius))) => {
                circle_to_polygon(center, radius, -motion, &corners).map(|(time, normal)| (time, -normal))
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
    let size = a.max() - a.min();
    let low = b.min() - a.min();
    let high = b.max() - a.min();
    let mut enter = f32::MIN;
    let mut leave = f32::MAX;
    let mut normal = Vec2::ZERO;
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
            enter = first;
            normal = unit * -1.0_f32.copysign(speed);
        }
        leave = leave.min(last);
    }
    let meets = (enter <= leave) & (leave > 0.0) & (enter < 1.0) & (enter > f32::MIN);
    meets.then_some(Impact { time: if enter > 0.0 { enter } else { 0.0 }, normal, depth: 0.0 })
}

/// The time and normal of an impact between polygons. They overlap during the time that they do so on every axis.
fn polygons(a: &[Vec2], motion: Vec2, b: &[Vec2]) -> Option<(f32, Vec2)> {
    let mut enter = f32::MIN;
    let mut leave = f32::MAX;
    let mut normal = Vec2::ZERO;
    for axis in axes(a, b) {
        let axis = if motion.dot(axis) < 0.0 { -axis } else { axis };
        let (a_low, a_high) = extent(a, a[0], axis);
        let (b_low, b_high) = extent(b, a[0], axis);
        let speed = motion.dot(axis);
        if speed == 0.0 {
            if a_high <= b_low || b_high <= a_low {
                return None;
            }
            continue;
        }
        if (b_low - a_high) / speed > enter {
            enter = (b_low - a_high) / speed;
            normal = -axis;
        }
        leave = leave.min((b_high - a_low) / speed);
    }
    (enter <= leave && leave > 0.0 && normal != Vec2::ZERO).then_some((enter, normal))
}

/// The time and normal at which a ray from `start` hits a circle at the origin.
fn ray_to_circle(start: Vec2, motion: Vec2, radius: f32) -> Option<(f32, Vec2)> {
    // Going by the closest approach keeps precision on long rays, where the usual discriminant loses it.
    let closest = -start.dot(motion) / motion.length_squared();
    let inside = radius * radius - (start + motion * closest).length_squared();
    let time = closest - (inside / motion.length_squared()).sqrt();
    (closest > 0.0 && inside > 0.0).then(|| (time, (start + motion * time).normalize_or(-motion.normalize())))
}

/// Casts the circle's centre against the polygon grown by the radius: its sides moved outward, and a circle on each
/// corner.
fn circle_to_polygon(center: Vec2, radius: f32, motion: Vec2, corners: &[Vec2]) -> Option<(f32, Vec2)> {
    let faces = sides(corners).filter_map(|(from, to, normal)| {
        let height = (center - from).dot(normal);
        let speed = -motion.dot(normal);
        let time = (height - radius) / speed;
        let along = (center - from + motion * time).dot(to - from);
        (speed > 0.0 && height >= 0.0 && (0.0..=from.distance_squared(to)).contains(&along)).then_some((time, normal))
    });
    let points = corners.iter().filter_map(|&corner| ray_to_circle(center - corner, motion, radius));
    faces.chain(points).min_by(|a, b| math::compare(a.0, b.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn upright_boxes_meet_when_their_polygons_do() {
        let mut random = fastrand::Rng::with_seed(0);
        let mut hits = 0;
        for _ in 0..20_000 {
            // Whole numbers make many edges and corners that just meet.
            let [x, y, width, height, along, down] = [(); 6].map(|()| random.i32(-6..=6) as f32);
            let (a, b) = (Rect::new(x, y, width.abs() + 1.0, height.abs() + 1.0), Rect::new(0.0, 0.0, 2.0, 4.0));
            let motion = Vec2::new(along, down);
            let time = |impact: Impact| (impact.time, impact.depth);
            let expected = Convex::Polygon(a.corners().into()).sweep(motion, &Convex::Polygon(b.corners().into()));
            assert_eq!(box_sweep(&a, motion, &b).map(time), expected.map(time), "{a:?} by {motion}");
            hits += usize::from(expected.is_some_and(|impact| impact.time > 0.0));
        }
        assert!(hits > 1000, "{hits}");
    }
}
