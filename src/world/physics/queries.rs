//! Finds what is at a point, in an area or along a path.

use glam::Vec2;

use super::tile_sweep::sweep_tiles;
use crate::base::geometry::Rect;
use crate::base::name::Name;
use crate::collide::{Convex, Impact, Mask};
use crate::world::id::Id;
use crate::world::object::GameObject2D;
use crate::world::objects::Objects;
use crate::world::touch::built_in_name;

/// How far a cast goes at most, in pixels: from one corner of the range of positions to the other.
const LONGEST_CAST: f64 = 1.2e7;

/// Shortens a motion to the longest that can meet anything. It returns `None` if the motion is not a number.
fn within_range(motion: Vec2) -> Option<Vec2> {
    let is_endless = motion.abs().cmpeq(Vec2::INFINITY);
    // A direction times infinity has NaN where the direction has zero.
    let motion =
        if is_endless.any() { Vec2::select(is_endless, motion.signum() * f32::MAX, Vec2::ZERO) } else { motion };
    (!motion.is_nan()).then(|| motion.as_dvec2().clamp_length_max(LONGEST_CAST).as_vec2())
}

/// Something that a query found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The object that was found.
    pub object: Id,
    /// A box's name, or `body`, `solid`, `one_way` or `ladder`.
    pub part: Name,
    /// The rectangle around that box, body or tile.
    pub bounds: Rect,
    /// How far a cast went before it met this, in pixels; 0 for an overlap.
    pub distance: f32,
    /// The direction straight out of its surface.
    pub normal: Vec2,
}

/// Everything in those layers that a shape overlaps, in spawn order. An empty list of layers means all.
pub(crate) fn overlapping(objects: &Objects, shape: &Convex, layers: &[&str]) -> Vec<Hit> {
    let mut hits = Vec::new();
    sweep_objects(objects, shape, Vec2::ZERO, layers, &mut |hit| hits.push(hit));
    hits
}

/// The first thing in those layers that a shape meets as it moves by `motion`.
pub(crate) fn cast(objects: &Objects, shape: &Convex, motion: Vec2, layers: &[&str]) -> Option<Hit> {
    let mut first: Option<Hit> = None;
    sweep_objects(objects, shape, within_range(motion)?, layers, &mut |hit| {
        if first.as_ref().is_none_or(|first| hit.distance < first.distance) {
            first = Some(hit);
        }
    });
    first
}

/// Calls `found` with each hit, in spawn order.
fn sweep_objects(objects: &Objects, shape: &Convex, motion: Vec2, layers: &[&str], found: &mut dyn FnMut(Hit)) {
    // The longer the path, the more its ends are rounded.
    let area = shape.bounds().swept(motion).grown(1.0 + 1e-6 * motion.abs().max_element());
    objects.visit_colliders(area, |object| sweep_object(object, shape, motion, area, layers, found));
}

/// How a query has met the pieces of one shape so far, and the rectangle around all those pieces.
#[derive(Default)]
struct Meeting {
    impact: Option<Impact>,
    bounds: Option<Rect>,
}

fn sweep_object(
    object: &GameObject2D,
    shape: &Convex,
    motion: Vec2,
    area: Rect,
    layers: &[&str],
    found: &mut dyn FnMut(Hit),
) {
    if !object.can_collide_in(false) {
        return;
    }
    let is_wanted = |name: &str, mask: &Mask| layers.is_empty() || layers.iter().any(|layer| mask.is_in(name, layer));
    let mut report = |impact: Impact, part, bounds| {
        found(Hit { object: object.id, part, bounds, distance: impact.time * motion.length(), normal: impact.normal });
    };
    // A shape of several pieces is met where the first of those is, or the deepest.
    let meet = |other: Convex, first: &mut Meeting| {
        first.bounds = Some(first.bounds.map_or(other.bounds(), |bounds| bounds.union(other.bounds())));
        let impact = other.bounds().overlaps(&area).then(|| shape.sweep(motion, &other)).flatten();
        if let Some(new) =
            impact.filter(|new| first.impact.is_none_or(|old| (new.time, -new.depth) < (old.time, -old.depth)))
        {
            first.impact = Some(new);
        }
    };
    if let Some(frame) = object.frame() {
        for part in frame.boxes().iter().filter(|it| is_wanted(&it.name, object.box_mask(&it.name))) {
            let mut first = Meeting::default();
            object.box_pieces(part, frame.pivot(), |piece| meet(piece, &mut first));
            if let Meeting { impact: Some(impact), bounds: Some(bounds) } = first {
                report(impact, part.name.clone(), bounds);
            }
        }
    }
    let Some(body) = object.body() else { return };
    if let Some(grid) = body.grid() {
        // A point has no depth on the line between two tiles, but is in the ground all the same.
        let shape = match *shape {
            Convex::Circle(point, 0.0) if motion == Vec2::ZERO => Convex::Circle(point, 1e-3),
            other => other,
        };
        let first = sweep_tiles(grid, object.position, &shape, motion, |layer| is_wanted(layer, &body.mask));
        if let Some((impact, layer, bounds)) = first {
            report(impact, built_in_name(layer), bounds);
        }
    } else if is_wanted(body.layer(), &body.mask) {
        let mut first = Meeting::default();
        body.pieces(object.position, object.rotation, |piece| meet(piece, &mut first));
        if let Meeting { impact: Some(impact), bounds: Some(bounds) } = first {
            report(impact, built_in_name(body.layer()), bounds);
        }
    }
}
