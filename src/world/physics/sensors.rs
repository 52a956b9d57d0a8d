//! The boxes and bodies of one step, each with what it takes to test it without going back to its object.

use glam::Vec2;

use super::body::{Form, Response};
use super::part_names::{Part, PartNames};
use super::paths::{self, Path, Turn};
use super::{Active, Body, Workspace};
use crate::collide::{Bounds, BroadPhase, Convex};
use crate::geometry::Rect;
use crate::name::Name;
use crate::sprite::CSpriteFrame;
use crate::world::{GameObject2D, Id};

/// Only the last two have the bit for 4, which [`Tag::touches`] relies on.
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
#[repr(C)] // `Sensors::warm` reads both ends.
pub(super) struct Sensor {
    /// Where it is now, and where it began the step, counted from there.
    pub rect: Rect,
    pub start: Vec2,
    pub id: Id,
    /// Among the world's entries.
    pub index: u32,
    pub part: Part,
    pub detail: u32,
    pub role: Role,
    pub outline: Outline,
    /// Whether its mask says what it looks for.
    pub is_seeking: bool,
}

/// The slot of a sensor's id, its role, and whether that role alone says what it touches. It rides along in the broad
/// phase, so that most pairs are dealt with unseen.
#[derive(Clone, Copy)]
pub(super) struct Tag(pub u32);

impl Tag {
    const ROLE: u32 = 0b111;
    const IS_CHOOSY: u32 = 0b1000;

    #[inline]
    fn of(sensor: &Sensor) -> Self {
        let is_choosy = sensor.is_seeking || sensor.outline == Outline::Tiles && sensor.role != Role::Solid;
        Self(sensor.id.slot << 4 | (u32::from(is_choosy) * Self::IS_CHOOSY) | sensor.role as u32)
    }

    #[inline]
    pub fn slot(self) -> u32 {
        self.0 >> 4
    }

    /// Whether the two touch if they meet; `None` if that takes a closer look.
    #[inline]
    pub fn touches(self, other: Self) -> Option<bool> {
        const REPORTER: u32 = Role::Reporter as u32;
        const MOVER: u32 = Role::Mover as u32;
        const WITH_MASS: u32 = Role::MoverWithMass as u32;
        const SOLID: u32 = Role::Solid as u32;
        let either = self.0 | other.0;
        if either & (Self::IS_CHOOSY | WITH_MASS & SOLID) == 0 {
            return Some(true);
        }
        let (a, b) = (self.0 & Self::ROLE, other.0 & Self::ROLE);
        match (a.min(b), a.max(b)) {
            // That is a contact, which movement has dealt with.
            (MOVER | WITH_MASS, SOLID) | (WITH_MASS, WITH_MASS) => Some(false),
            _ if either & Self::IS_CHOOSY != 0 => None,
            (REPORTER, SOLID) => None,
            (_, last) => Some(last != SOLID),
        }
    }
}

#[derive(Default)]
pub(super) struct Sensors {
    list: Vec<Sensor>,
    /// Of all that each covered in the step.
    pub broad: BroadPhase,
    details: Vec<(Convex, Path)>,
    pub names: PartNames,
    /// The bits that are set in any sensor's slot, and in any part.
    slots: u32,
    parts: u32,
}

/// A grid of tiles has a sensor for each of these, in a row. Only the first is in the broad phase.
pub(super) const TILE_PARTS: [Part; 3] = [Part::SOLID, Part::ONE_WAY, Part::LADDER];

impl Sensors {
    pub fn clear(&mut self) {
        self.list.clear();
        self.broad.clear();
        self.details.clear();
        (self.slots, self.parts) = (0, 0);
    }

    #[inline]
    pub fn get(&self, place: u32) -> &Sensor {
        &self.list[place as usize]
    }

    #[inline]
    pub fn name(&self, sensor: &Sensor) -> &Name {
        self.names.name(sensor.part)
    }

    /// Brings some into the cache. Here their misses overlap, while among branches each would be waited for in turn.
    #[inline]
    pub fn warm(&self, places: impl Iterator<Item = u32>) {
        let ends = |sensor: &Sensor| sensor.rect.x.to_bits() ^ sensor.outline as u32;
        std::hint::black_box(places.fold(0, |all, place| all ^ ends(self.get(place))));
    }

    /// Enough for the slot of any sensor's id.
    pub fn slot_bits(&self) -> u32 {
        u32::BITS - self.slots.leading_zeros()
    }

    pub fn are_all_named_body(&self) -> bool {
        Part(self.parts) == Part::BODY
    }

    /// Where it is now, and the path that brought it there.
    #[inline]
    pub fn shape(&self, sensor: &Sensor) -> (Convex, Path) {
        let (rect, path) = (sensor.rect, Path::straight(sensor.start));
        match sensor.outline {
            Outline::Upright => (Convex::Upright(rect), path),
            Outline::Round => (Convex::Circle(rect.center(), rect.width / 2.0), path),
            Outline::Detailed | Outline::Tiles => self.details[sensor.detail as usize],
        }
    }

    #[inline(always)]
    pub fn push(&mut self, sensor: Sensor, cover: Bounds) {
        self.broad.push(cover, Tag::of(&sensor).0);
        self.list.push(sensor);
        (self.slots, self.parts) = (self.slots | sensor.id.slot, self.parts | sensor.part.0);
    }

    /// Gives a sensor that shape and path.
    #[inline(always)]
    fn add(&mut self, mut sensor: Sensor, shape: Convex, path: Path, turns: &[Turn]) -> Sensor {
        (sensor.rect, sensor.start) = (shape.bounds(), path.start);
        if !(matches!(shape, Convex::Upright(_)) && path.is_straight() && sensor.outline == Outline::Upright) {
            sensor.outline = if sensor.outline == Outline::Tiles { Outline::Tiles } else { Outline::Detailed };
            sensor.detail = self.details.len() as u32;
            self.details.push((shape, path));
        }
        self.push(sensor, path.cover(sensor.rect, turns).into());
        sensor
    }

    #[inline]
    fn add_boxes(&mut self, active: Active, object: &GameObject2D, frame: &CSpriteFrame, role: Role, turns: &[Turn]) {
        let path = Path::of(active.index, active.start, object.position, turns);
        for found in frame.boxes() {
            let (part, is_seeking) = (self.names.part(&found.name), object.box_mask(&found.name).is_seeking());
            let sensor = Sensor { part, role, is_seeking, ..Sensor::reporter(active.index, object.id) };
            self.add(sensor, object.box_shape(found.rect, frame.pivot()), path, turns);
        }
    }

    pub fn add_body(&mut self, active: Active, object: &GameObject2D, body: &Body, turns: &[Turn]) {
        let (role, part) = match body.response {
            Response::Report => (Role::Reporter, Part::BODY),
            Response::Slide | Response::Bounce if body.is_massive() => (Role::MoverWithMass, Part::BODY),
            Response::Slide | Response::Bounce => (Role::Mover, Part::BODY),
            Response::Solid => (Role::Solid, Part::SOLID),
            Response::OneWay => (Role::Solid, Part::ONE_WAY),
        };
        let is_tiles = matches!(body.form, Form::Tiles(_));
        let (outline, part) = if is_tiles { (Outline::Tiles, TILE_PARTS[0]) } else { (Outline::Upright, part) };
        let is_seeking = body.mask.is_seeking();
        let sensor = Sensor { part, role, outline, is_seeking, ..Sensor::reporter(active.index, object.id) };
        let path = Path::of(active.index, active.start, object.position, turns);
        let sensor = self.add(sensor, body.convex(object.position, object.rotation), path, turns);
        if is_tiles {
            TILE_PARTS[1..].iter().for_each(|&part| self.push(Sensor { part, ..sensor }, Bounds::NOTHING));
        }
    }
}

impl Sensor {
    /// An upright reporting body with no mask, and as yet no place.
    #[inline]
    pub fn reporter(index: usize, id: Id) -> Self {
        Self {
            rect: Rect::default(),
            start: Vec2::ZERO,
            id,
            index: index as u32,
            part: Part::BODY,
            detail: 0,
            role: Role::Reporter,
            outline: Outline::Upright,
            is_seeking: false,
        }
    }
}

impl Workspace {
    /// Adds all but the coasting bodies, which are there already.
    pub(super) fn gather_sensors(&mut self, entries: &[GameObject2D]) {
        paths::sort(&mut self.turns);
        for &active in &self.boxed {
            let object = &entries[active.index];
            if let Some(frame) = object.frame() {
                self.sensors.add_boxes(active, object, frame, Role::Box, &self.turns);
            }
        }
        for (place, frame) in self.crossed.drain(..) {
            let active = self.boxed[place];
            let object = &entries[active.index];
            if !object.frame().is_some_and(|shown| shown.has_boxes_of(&frame)) {
                self.sensors.add_boxes(active, object, &frame, Role::SkippedBox, &self.turns);
            }
        }
        for &active in &self.bodies {
            let object = &entries[active.index];
            if let Some(body) = object.body().filter(|_| object.collidable) {
                self.sensors.add_body(active, object, body, &self.turns);
            }
        }
        self.sensors.broad.sort();
    }
}
