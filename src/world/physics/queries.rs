//! Asking what is at a point, in an area or along a path.

use std::panic::Location;

use glam::Vec2;

use super::parts::sweep_tiles;
use crate::base::error::NameKind;
use crate::base::geometry::Rect;
use crate::collide::{Convex, Impact, Mask, Shape};
use crate::world::{GameObject2D, Id, World};

/// How far a cast goes at most, in pixels: from one corner of the range of positions to the other.
const LONGEST_CAST: f64 = 1.2e7;

/// The same direction, and no further than anything can be. `None` if it is not a number.
fn within_range(motion: Vec2) -> Option<Vec2> {
    let is_endless = motion.abs().cmpeq(Vec2::INFINITY);
    // A direction times infinity has NaN where the direction has zero.
    let motion =
        if is_endless.any() { Vec2::select(is_endless, motion.signum() * f32::MAX, Vec2::ZERO) } else { motion };
    (!motion.is_nan()).then(|| motion.as_dvec2().clamp_length_max(LONGEST_CAST).as_vec2())
}

/// Something that a query found.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// Whose it is.
    pub object: Id,
    /// A box's name, or `body`, `solid`, `one_way` or `ladder`.
    pub part: &'static str,
    /// The rectangle around that box, body or tile.
    pub bounds: Rect,
    /// How far a cast went before it met this, in pixels; 0 for an overlap.
    pub distance: f32,
    /// The direction straight out of its surface.
    pub normal: Vec2,
}

/// Queries see every collidable object of the level as it is now, and nothing that is fixed to the screen.
/// `layers` lists those to look in, and `&[]` means all.
impl World {
    /// Everything that a point, a [`Rect`] or a [`Shape`] overlaps, in spawn order. Of a grid, the deepest tile.
    #[track_caller]
    pub fn overlapping(&self, shape: impl Into<Shape>, layers: &[&str]) -> Vec<Hit> {
        let (shape, mut hits) = (shape.into().0, Vec::new());
        self.sweep_objects(&shape, Vec2::ZERO, layers, |hit| hits.push(hit));
        hits
    }

    /// The first thing that a shape meets as it moves by `motion`. A point makes it a ray, of any length.
    ///
    /// What it starts inside is met at once, so leave the caster's own layers out.
    #[track_caller]
    pub fn cast(&self, shape: impl Into<Shape>, motion: Vec2, layers: &[&str]) -> Option<Hit> {
        let (shape, mut first) = (shape.into().0, None::<Hit>);
        self.sweep_objects(&shape, motion, layers, |hit| {
            if first.as_ref().is_none_or(|first| hit.distance < first.distance) {
                first = Some(hit);
            }
        });
        first
    }

    /// In spawn order.
    #[track_caller]
    fn sweep_objects(&self, shape: &Convex, motion: Vec2, layers: &[&str], mut found: impl FnMut(Hit)) {
        for layer in layers {
            self.log.vocabulary().ask(NameKind::Layer, layer, Location::caller());
        }
        let Some(motion) = within_range(motion) else { return };
        // The longer the path, the more its ends are rounded.
        let area = shape.bounds().swept(motion).grown(1.0 + 1e-6 * motion.abs().max_element());
        self.objects.finder.borrow_mut().near(self.objects.entries(), area, |object| {
            sweep_object(object, shape, motion, area, layers, &mut found);
        });
    }
}

fn sweep_object(
    object: &GameObject2D,
    shape: &Convex,
    motion: Vec2,
    area: Rect,
    layers: &[&str],
    found: &mut impl FnMut(Hit),
) {
    if !object.can_collide_in(false) {
        return;
    }
    let is_wanted = |name: &str, mask: &Mask| layers.is_empty() || layers.iter().any(|layer| mask.is_in(name, layer));
    let mut report = |impact: Impact, part, bounds| {
        found(Hit { object: object.id, part, bounds, distance: impact.time * motion.length(), normal: impact.normal });
    };
    let meet = |other: Convex| other.bounds().overlaps(&area).then(|| shape.sweep(motion, &other)).flatten();
    if let Some(frame) = object.frame() {
        for part in frame.boxes().iter().filter(|it| is_wanted(&it.name, object.box_mask(&it.name))) {
            let other = object.box_shape(part.rect, frame.pivot());
            meet(other).into_iter().for_each(|impact| report(impact, part.part_name.as_str(), other.bounds()));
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
        first.into_iter().for_each(|(impact, layer, bounds)| report(impact, layer, bounds));
    } else if is_wanted(body.layer(), &body.mask) {
        let other = body.convex(object.position, object.rotation);
        meet(other).into_iter().for_each(|impact| report(impact, body.layer(), other.bounds()));
    }
}
