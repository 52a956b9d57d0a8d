//! Finds which boxes and bodies overlap, and reports each touch as it begins and as it ends.

use std::sync::LazyLock;

use glam::Vec2;

use super::body::Response;
use super::parts::sweep_tiles;
use super::paths::{self, Path, Turn};
use super::{Active, Body};
use crate::collide::{Convex, Impact, Mask};
use crate::name::Name;
use crate::sprite::CSpriteFrame;
use crate::world::{Event, GameObject2D, Id, World};

/// Two objects' boxes or bodies that overlap. A body is named `body`, `solid`, `one_way` or `ladder`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Touch {
    /// One object.
    pub object: Id,
    /// Its box.
    pub part: Name,
    /// The other object.
    pub other: Id,
    /// That one's box.
    pub other_part: Name,
    /// The direction in which `object` would leave `other` soonest.
    pub normal: Vec2,
    /// How far it would have to go; 0 if it passed through within the step.
    pub depth: f32,
}

impl Touch {
    /// The owners of the two boxes, in that order, if this is a touch between boxes of those names.
    ///
    /// `touch.between("sword", "hurt")` gives the attacker and the victim.
    pub fn between(&self, part: &str, other_part: &str) -> Option<(Id, Id)> {
        if self.part == part && self.other_part == other_part {
            return Some((self.object, self.other));
        }
        (self.part == other_part && self.other_part == part).then_some((self.other, self.object))
    }

    /// The same touch with `me` as its `object`, if it is one of the two.
    pub fn seen_by(&self, me: Id) -> Option<Touch> {
        (self.object == me).then(|| self.clone()).or_else(|| (self.other == me).then(|| self.clone().reversed()))
    }

    fn reversed(self) -> Self {
        let Self { object, part, other, other_part, normal, depth } = self;
        Self { object: other, part: other_part, other: object, other_part: part, normal: -normal, depth }
    }

    fn key(&self) -> (Id, Id, &str, &str) {
        (self.object, self.other, &self.part, &self.other_part)
    }
}

/// One box or body in one step.
pub(super) struct Sensor {
    /// Among the world's entries.
    index: usize,
    /// `None` for the body.
    name: Option<Name>,
    /// Where it is now, and the path that brought it there.
    shape: Convex,
    path: Path,
    /// Whether its frame was shown only between two steps.
    is_skipped: bool,
}

pub(super) struct Found {
    touch: Touch,
    /// When in the step they met.
    time: f32,
    /// Whether they still overlap.
    is_lasting: bool,
}

/// A body's name, without allocating it anew.
pub(super) fn layer_name(layer: &str) -> Name {
    static NAMES: LazyLock<[Name; 4]> = LazyLock::new(|| ["body", "solid", "one_way", "ladder"].map(Name::from));
    NAMES.iter().find(|name| **name == layer).cloned().unwrap_or_else(|| layer.into())
}

impl Sensor {
    fn identity<'a>(&'a self, object: &'a GameObject2D) -> (&'a str, &'a Mask) {
        match (&self.name, object.body()) {
            (Some(name), _) => (name, object.box_mask(name)),
            (None, body) => body.map_or(("body", Mask::NONE), |body| (body.layer(), &body.mask)),
        }
    }

    fn response(&self, object: &GameObject2D) -> Option<Response> {
        object.body().filter(|_| self.name.is_none()).map(|body| body.response)
    }
}

impl World {
    /// The touches that have begun and not ended.
    pub fn touches(&self) -> &[Touch] {
        &self.physics.touches
    }

    pub(in crate::world) fn find_touches(&mut self) {
        self.gather_sensors();
        let (entries, work) = (self.objects.entries(), &mut self.physics.work);
        work.broad.fill(work.sensors.iter().map(|sensor| sensor.path.cover(sensor.shape.bounds(), &work.turns)));
        work.broad.pairs(|a, b| {
            work.touches.extend(touch(&work.sensors[a as usize], &work.sensors[b as usize], entries, &work.turns))
        });

        // Boxes that share a name are one part, and touch as the deepest of them does.
        let rank = |it: &Found| (!it.is_lasting, -it.touch.depth, it.time, it.touch.normal.to_array());
        let by_rank = |a: &Found, b: &Found| rank(a).partial_cmp(&rank(b)).unwrap_or(std::cmp::Ordering::Equal);
        work.touches.sort_unstable_by(|a, b| a.touch.key().cmp(&b.touch.key()).then_with(|| by_rank(a, b)));
        work.touches.dedup_by(|a, b| a.touch.key() == b.touch.key());

        let (earlier, now) = (&mut work.earlier_touches, &mut self.physics.touches);
        std::mem::swap(earlier, now);
        let is_among =
            |touches: &[Touch], touch: &Touch| touches.binary_search_by(|it| it.key().cmp(&touch.key())).is_ok();
        // A pair that touched in the last step and is apart now has only been seen leaving.
        work.touches.retain(|found| {
            let is_new = !is_among(earlier, &found.touch);
            now.extend((is_new || found.is_lasting).then(|| found.touch.clone()));
            is_new
        });
        self.queue.extend(earlier.drain(..).filter(|touch| !is_among(now, touch)).map(Event::TouchEnded));
        // In the order that they happened, so that a bullet hits the nearer target first.
        work.touches.sort_unstable_by(|a, b| a.time.total_cmp(&b.time).then_with(|| a.touch.key().cmp(&b.touch.key())));
        self.queue.extend(work.touches.drain(..).map(|found| Event::TouchBegan(found.touch)));
    }

    fn gather_sensors(&mut self) {
        let (entries, work) = (self.objects.entries(), &mut self.physics.work);
        let sensors = &mut work.sensors;
        sensors.clear();
        paths::sort(&mut work.turns);
        let path = |index: usize, start: Vec2| Path::of(index, start, entries[index].position, &work.turns);
        let mut add_boxes = |Active { index, start }, frame: &CSpriteFrame, is_skipped| {
            let object: &GameObject2D = &entries[index];
            sensors.extend(frame.boxes().iter().map(|found| {
                let (name, shape) = (Some(found.name.clone()), object.box_shape(found.rect, frame.pivot()));
                Sensor { index, name, shape, path: path(index, start), is_skipped }
            }));
        };
        for &active in &work.boxed {
            entries[active.index].frame().into_iter().for_each(|frame| add_boxes(active, frame, false));
        }
        for (place, frame) in work.crossed.drain(..) {
            let active = work.boxed[place];
            if !entries[active.index].frame().is_some_and(|shown| shown.has_boxes_of(&frame)) {
                add_boxes(active, &frame, true);
            }
        }
        for &Active { index, start } in &work.bodies {
            let object = &entries[index];
            let shape =
                object.body().filter(|_| object.collidable).map(|body| body.convex(object.position, object.rotation));
            sensors.extend(shape.map(|shape| Sensor {
                index,
                name: None,
                shape,
                path: path(index, start),
                is_skipped: false,
            }));
        }
    }
}

fn touch(a: &Sensor, b: &Sensor, entries: &[GameObject2D], turns: &[Turn]) -> Option<Found> {
    let grid_of = |sensor: &Sensor| entries[sensor.index].body().filter(|_| sensor.name.is_none())?.grid();
    // Tiles are always the still side of a sweep; otherwise the order is the same whatever the broad phase did.
    let (a, b) = if (grid_of(a).is_some(), a.index) > (grid_of(b).is_some(), b.index) { (b, a) } else { (a, b) };
    let (a_object, b_object) = (&entries[a.index], &entries[b.index]);
    if a.index == b.index || grid_of(a).is_some() {
        return None;
    }
    let (ours, theirs) = (a.identity(a_object), b.identity(b_object));
    let responses = [a.response(a_object), b.response(b_object)];
    let has_solid = responses.iter().any(|it| matches!(it, Some(Response::Solid | Response::OneWay)));
    let is_massive =
        |sensor: &Sensor| sensor.name.is_none() && entries[sensor.index].body().is_some_and(Body::is_massive);
    if has_solid && responses.iter().any(|it| matches!(it, Some(Response::Slide | Response::Bounce)))
        || is_massive(a) && is_massive(b)
    {
        // That is a contact, which movement has dealt with.
        return None;
    }
    // Art overlaps the ground all the time, so unless asked to, only a reporting body touches solids.
    let by_default = |layer: &str| !has_solid || responses.contains(&Some(Response::Report)) && layer == "solid";
    let wanted = |layer: &str| {
        Mask::agree(ours, (layer, theirs.1))
            .unwrap_or_else(|| by_default(layer) || ours.0 == "solid" && by_default("solid"))
    };

    let sweep = |shape: &Convex, motion| -> Option<(Impact, &str)> {
        match grid_of(b) {
            Some(grid) => {
                sweep_tiles(grid, b_object.position, shape, motion, wanted).map(|(impact, layer, _)| (impact, layer))
            }
            None => wanted(theirs.0).then(|| shape.sweep(motion, &b.shape)).flatten().map(|impact| (impact, theirs.0)),
        }
    };
    let overlap = sweep(&a.shape, Vec2::ZERO);
    let entry = a.path.seen_from(b.path, turns).find_map(|([from, to], [start, end])| {
        let (impact, layer) = (start != end).then(|| sweep(&a.shape.moved(start), end - start)).flatten()?;
        Some((Impact { time: from + (to - from) * impact.time, ..impact }, layer))
    });
    let (Impact { normal, depth, .. }, layer) =
        overlap.or(entry.map(|(impact, layer)| (Impact { depth: 0.0, ..impact }, layer)))?;
    let name = |sensor: &Sensor, layer| sensor.name.clone().unwrap_or_else(|| layer_name(layer));
    let touch = Touch {
        object: a_object.id,
        part: name(a, ours.0),
        other: b_object.id,
        other_part: name(b, layer),
        normal,
        depth,
    };
    let touch = if touch.object > touch.other { touch.reversed() } else { touch };
    let is_lasting = overlap.is_some() && !a.is_skipped && !b.is_skipped;
    Some(Found { touch, time: entry.map_or(0.0, |(impact, _)| impact.time), is_lasting })
}
