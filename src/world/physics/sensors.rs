//! What each object can touch with in one step, laid out so that testing it seldom goes back to the object.

use std::ops::Range;

use glam::Vec2;

use super::body::{Form, Response};
use super::paths::{self, Path, Turn};
use super::{Body, Workspace};
use crate::base::cache::prefetch;
use crate::base::geometry::Rect;
use crate::collide::{Bounds, BroadPhase, Convex};
use crate::model::sprite::{CSpriteFrame, PartName};
use crate::world::{GameObject2D, Id};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Box,
    /// A box of a frame that was shown only between two steps.
    SkippedBox,
    Reporter,
    Mover,
    MoverWithMass,
    Solid,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Outline {
    /// Its rectangle, which came in a straight line.
    Upright,
    /// The circle in its rectangle, likewise.
    Round,
    /// Any other shape or path is among the details.
    Detailed,
    /// Detailed too.
    Tiles,
}

/// One box or body in one step.
#[derive(Clone, Copy)]
pub(super) struct Part {
    /// Where it is now, and where it began the step, counted from there.
    pub rect: Rect,
    pub start: Vec2,
    pub name: PartName,
    pub detail: u32,
    pub role: Role,
    pub outline: Outline,
    /// Whether its mask says what it looks for.
    pub is_seeking: bool,
    /// Whether its object is fixed to the screen, where it meets only others that are.
    pub is_on_screen: bool,
}

impl Part {
    /// An upright reporting body that does not say what it looks for.
    #[inline]
    pub fn reporter(rect: Rect, start: Vec2) -> Self {
        let (name, role, outline) = (PartName::BODY, Role::Reporter, Outline::Upright);
        Self { rect, start, name, detail: 0, role, outline, is_seeking: false, is_on_screen: false }
    }

    #[inline]
    pub fn is_tiles(&self) -> bool {
        self.outline == Outline::Tiles
    }

    #[inline]
    fn nature(&self) -> u8 {
        match self.role {
            _ if self.is_seeking || self.is_on_screen => Nature::PICKY,
            Role::Reporter => Nature::REPORTS,
            Role::Solid => Nature::SOLID,
            _ => 0,
        }
    }
}

/// One object in one step.
#[derive(Clone)]
pub(super) enum Sensor {
    /// It has only a [`Part::reporter`].
    Lone { id: Id, rect: Rect, start: Vec2 },
    /// Its parts are in order of name.
    Parts { id: Id, parts: Range<u32> },
}

impl Sensor {
    #[inline]
    pub fn id(&self) -> Id {
        let (Self::Lone { id, .. } | Self::Parts { id, .. }) = self;
        *id
    }
}

/// Sensors are read in no order, so each is half a cache line.
#[repr(align(32))]
struct Aligned(Sensor);

/// What can be told of an object's touches without looking at it, as its mark in the broad phase.
pub(super) struct Nature;

impl Nature {
    /// It has a reporting body. With neither bit, it has only boxes or a body that moves.
    const REPORTS: u8 = 1;
    /// It has a solid body, which only a reporting one touches.
    pub const SOLID: u8 = 2;
    /// Of a pair together: it takes a closer look. So it does whenever a part says what it looks for,
    /// or is fixed to the screen.
    pub const PICKY: u8 = Self::REPORTS | Self::SOLID;
}

/// An object whose sensor has its place, but must wait until everything has moved.
#[derive(Clone, Copy)]
pub(super) struct Pending {
    /// Among the world's entries, and among the sensors.
    index: u32,
    number: u32,
    /// Where it was when behaviours had run.
    start: Vec2,
}

#[derive(Default)]
pub(super) struct Sensors {
    /// In spawn order, which is that of their ids.
    list: Vec<Aligned>,
    /// All that each covered in the step, marked with its [`Nature`].
    pub broad: BroadPhase,
    parts: Vec<Part>,
    details: Vec<(Convex, Path)>,
    pending: Vec<Pending>,
}

impl Sensors {
    pub fn clear(&mut self) {
        self.list.clear();
        self.broad.clear();
        self.parts.clear();
        self.details.clear();
        self.pending.clear();
    }

    #[inline]
    pub fn get(&self, number: usize) -> &Sensor {
        &self.list[number].0
    }

    pub fn len(&self) -> usize {
        self.list.len()
    }

    #[inline]
    pub fn has_parts(&self) -> bool {
        !self.parts.is_empty()
    }

    #[inline]
    pub fn prefetch_parts(&self, number: usize) {
        if let Sensor::Parts { parts, .. } = self.get(number) {
            self.parts[parts.start as usize..parts.end as usize].iter().take(4).for_each(prefetch);
        }
    }

    /// `room` holds the part of a lone one.
    #[inline]
    pub fn parts<'a>(&'a self, sensor: &Sensor, room: &'a mut Option<Part>) -> &'a [Part] {
        match sensor {
            &Sensor::Lone { rect, start, .. } => std::slice::from_ref(room.insert(Part::reporter(rect, start))),
            Sensor::Parts { parts, .. } => &self.parts[parts.start as usize..parts.end as usize],
        }
    }

    /// Where it is now, and the path that brought it there.
    #[inline]
    pub fn shape(&self, part: &Part) -> (Convex, Path) {
        let (rect, path) = (part.rect, Path::straight(part.start));
        match part.outline {
            Outline::Upright => (Convex::Upright(rect), path),
            Outline::Round => (Convex::Circle(rect.center(), rect.width / 2.0), path),
            Outline::Detailed | Outline::Tiles => self.details[part.detail as usize],
        }
    }

    /// Adds an object that has only a reporting body, which came in a straight line.
    #[inline(always)]
    pub fn push_reporter(&mut self, id: Id, rect: Rect, start: Vec2, is_round: bool, is_seeking: bool) {
        if !(is_round | is_seeking) {
            self.list.push(Aligned(Sensor::Lone { id, rect, start }));
            return self.broad.push(Bounds::swept(rect, start), Nature::REPORTS);
        }
        self.push_other_reporter(id, Part::reporter(rect, start), is_round, is_seeking);
    }

    #[inline(never)]
    fn push_other_reporter(&mut self, id: Id, part: Part, is_round: bool, is_seeking: bool) {
        let outline = if is_round { Outline::Round } else { Outline::Upright };
        let (part, first) = (Part { outline, is_seeking, ..part }, self.parts.len() as u32);
        self.parts.push(part);
        self.list.push(Aligned(Sensor::Parts { id, parts: first..first + 1 }));
        self.broad.push(Bounds::swept(self.shape(&part).0.bounds(), part.start), part.nature());
    }

    /// Keeps the place of any other object with a body or boxes.
    #[inline]
    pub fn reserve(&mut self, index: usize, id: Id, start: Vec2) {
        self.pending.push(Pending { index: index as u32, number: self.list.len() as u32, start });
        self.list.push(Aligned(Sensor::Parts { id, parts: 0..0 }));
        self.broad.push(Bounds::NOTHING, 0);
    }

    /// Gives a part that shape and path. One that is not finite touches nothing.
    #[inline(always)]
    fn add(&mut self, mut part: Part, shape: Convex, path: Path) {
        (part.rect, part.start) = (shape.bounds(), path.start);
        if !Bounds::from(part.rect).is_finite() {
            return;
        }
        if !(matches!(shape, Convex::Upright(_)) && path.is_straight() && part.outline == Outline::Upright) {
            part.outline = if part.is_tiles() { Outline::Tiles } else { Outline::Detailed };
            part.detail = self.details.len() as u32;
            self.details.push((shape, path));
        }
        self.parts.push(part);
    }

    #[inline]
    fn add_boxes(&mut self, object: &GameObject2D, frame: &CSpriteFrame, role: Role, path: Path) {
        for found in frame.boxes() {
            let (name, is_seeking) = (found.part_name, object.box_mask(&found.name).is_seeking());
            let part = Part {
                name,
                role,
                is_seeking,
                is_on_screen: object.fixed_to_screen,
                ..Part::reporter(Rect::default(), Vec2::ZERO)
            };
            self.add(part, object.box_shape(found.rect, frame.pivot()), path);
        }
    }

    #[inline]
    fn add_body(&mut self, object: &GameObject2D, body: &Body, path: Path) {
        let (role, name) = match body.response {
            Response::Report => (Role::Reporter, PartName::BODY),
            Response::Slide | Response::Bounce if body.is_massive() => (Role::MoverWithMass, PartName::BODY),
            Response::Slide | Response::Bounce => (Role::Mover, PartName::BODY),
            Response::Solid => (Role::Solid, PartName::SOLID),
            Response::OneWay => (Role::Solid, PartName::ONE_WAY),
        };
        let is_tiles = matches!(body.form, Form::Tiles(_));
        let (outline, name) = if is_tiles { (Outline::Tiles, PartName::SOLID) } else { (Outline::Upright, name) };
        let is_seeking = body.mask.is_seeking();
        let part = Part {
            name,
            role,
            outline,
            is_seeking,
            is_on_screen: object.fixed_to_screen,
            ..Part::reporter(Rect::default(), Vec2::ZERO)
        };
        self.add(part, body.convex(object.position, object.rotation), path);
    }

    /// Makes a reserved sensor of the parts from `first` on.
    #[inline]
    fn complete(&mut self, number: usize, first: usize, turns: &[Turn]) {
        let (mut cover, mut nature) = (Bounds::NOTHING, 0);
        for part in &self.parts[first..] {
            let own = match part.outline {
                Outline::Upright => Bounds::swept(part.rect, part.start),
                _ => self.shape(part).1.cover(part.rect, turns).into(),
            };
            cover = cover.union(own);
            nature |= part.nature();
        }
        // The boxes of a solid touch what the solid itself does not.
        let is_mixed = nature & Nature::SOLID != 0 && self.parts.len() - first > 1;
        self.broad.set(number, cover, if is_mixed { Nature::PICKY } else { nature });
        let (id, parts) = (self.get(number).id(), &mut self.parts[first..]);
        parts.sort_unstable_by_key(|part| part.name);
        self.list[number].0 = match *parts {
            [Part { rect, start, outline: Outline::Upright, .. }] if nature == Nature::REPORTS => {
                Sensor::Lone { id, rect, start }
            }
            _ => Sensor::Parts { id, parts: first as u32..self.parts.len() as u32 },
        };
        if matches!(self.get(number), Sensor::Lone { .. }) {
            self.parts.truncate(first);
        }
    }
}

impl Workspace {
    /// Completes the sensors that were reserved.
    pub(super) fn gather_sensors(&mut self, entries: &[GameObject2D]) {
        paths::sort(&mut self.turns);
        let Self { sensors, turns, .. } = self;
        // All these lists are in order of index.
        let (mut bodies, mut crossed) = (self.bodies.iter().peekable(), self.crossed.drain(..).peekable());
        let mut own_turns = 0..0;
        for place in 0..sensors.pending.len() {
            if let Some(later) = sensors.pending.get(place + GameObject2D::AHEAD) {
                entries[later.index as usize].prefetch_body();
            }
            let Pending { index, number, start } = sensors.pending[place];
            let (index, first) = (index as usize, sensors.parts.len());
            let (object, body_start) = (&entries[index], bodies.next_if(|it| it.index == index).map(|it| it.start));
            own_turns = paths::own_turns(index, own_turns.end, turns);
            // A joint or a binding leaves out the part of its move that was a jump.
            let linked_start = object.extras.as_ref().filter(|_| self.has_bindings).and_then(|it| it.sweep_start);
            let (start, body_start) = match linked_start {
                Some(linked_start) if linked_start != start => (linked_start, None),
                _ => (start, body_start),
            };
            let path_from = |start| Path::new(start, object.position, own_turns.clone());
            while let Some((_, frame)) = crossed.next_if(|(owner, _)| *owner == index) {
                if !object.frame().is_some_and(|shown| shown.has_boxes_of(&frame)) {
                    sensors.add_boxes(object, &frame, Role::SkippedBox, path_from(start));
                }
            }
            if object.collidable {
                if let Some(frame) = object.frame() {
                    sensors.add_boxes(object, frame, Role::Box, path_from(start));
                }
                if let Some(body) = object.body() {
                    sensors.add_body(object, body, path_from(body_start.unwrap_or(start)));
                }
            }
            sensors.complete(number as usize, first, turns);
        }
        sensors.broad.sort();
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_sensor_is_half_a_cache_line() {
        assert_eq!(size_of::<super::Aligned>(), 32);
    }
}
