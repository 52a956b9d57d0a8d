//! Sensors. A sensor holds all that one object can touch with in one step, laid out so that the narrow phase seldom has
//! to read the object.

use std::ops::Range;

use glam::Vec2;

use crate::base::cache::prefetch;
use crate::base::geometry::Rect;
use crate::base::linking::RIGID_BODIES;
use crate::base::name::Name;
use crate::collide::{Bounds, BroadPhase, Convex};
use crate::model::sprite::CSpriteFrame;
use crate::world::body::{Body, Response};
use crate::world::id::Id;
use crate::world::object::GameObject2D;
use crate::world::physics::paths::{Path, Turn, own_turns};
use crate::world::touch::{BODY, SOLID, built_in_name};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Box,
    /// A box of a frame that came and went between two steps.
    SkippedBox,
    Reporter,
    Mover,
    MoverWithMass,
    Solid,
    /// A solid that frames' boxes touch.
    Rigid,
}

/// Where a part's shape and path are stored.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Outline {
    /// The shape is the part's rectangle, which came in a straight line.
    Upright,
    /// The shape is the circle in the part's rectangle, which came in a straight line.
    Round,
    /// The shape and the path are in [`Sensors::details`].
    Detailed,
    /// The same, for a grid of tiles.
    Tiles,
}

/// One box or body in one step.
pub(super) struct Part {
    /// Where it is now.
    pub rect: Rect,
    /// Where it began the step, counted from where it is now.
    pub start: Vec2,
    pub name: Name,
    /// Its index in [`Sensors::details`], if its outline says that it is there.
    detail: u32,
    pub role: Role,
    pub outline: Outline,
    /// Whether its mask says which layers it looks for.
    pub is_seeking: bool,
    /// Whether its object is fixed to the screen, where it meets only others that are.
    pub is_on_screen: bool,
}

impl Part {
    /// An upright reporting body that does not say which layers it looks for.
    #[inline]
    fn reporter(rect: Rect, start: Vec2) -> Self {
        Self { rect, start, ..Self::new(BODY.clone(), Role::Reporter, false, false) }
    }

    /// A part that has no shape yet.
    #[inline]
    fn new(name: Name, role: Role, is_seeking: bool, is_on_screen: bool) -> Self {
        let outline = Outline::Upright;
        Self { rect: Rect::default(), start: Vec2::ZERO, name, detail: 0, role, outline, is_seeking, is_on_screen }
    }

    #[inline]
    pub fn is_tiles(&self) -> bool {
        self.outline == Outline::Tiles
    }

    #[inline]
    fn mark(&self) -> u8 {
        match self.role {
            _ if self.is_seeking || self.is_on_screen => Mark::NEEDS_FULL_PAIR_CHECK,
            Role::Reporter => Mark::REPORTS,
            Role::Solid => Mark::SOLID,
            _ => 0,
        }
    }
}

#[derive(Clone)]
pub(super) enum Sensor {
    /// An object that has only a [`Part::reporter`].
    Lone { id: Id, rect: Rect, start: Vec2 },
    /// Any other object. Its parts are in order of name.
    Parts {
        id: Id,
        parts: Range<u32>,
        /// Whether no two parts share a name, and none is a grid, whose name goes by the tile that is met.
        has_distinct_names: bool,
        /// Whether any part may touch a solid, as one that reports or looks for certain layers does.
        may_meet_solids: bool,
    },
}

impl Sensor {
    #[inline]
    pub fn id(&self) -> Id {
        let (Self::Lone { id, .. } | Self::Parts { id, .. }) = self;
        *id
    }

    #[inline]
    pub fn has_distinct_names(&self) -> bool {
        !matches!(self, Self::Parts { has_distinct_names: false, .. })
    }
}

/// Sensors are read in no order, so each is kept within half a cache line.
#[repr(align(32))]
struct Aligned(Sensor);

/// The bits that a sensor has in the broad phase. The bits of two sensors together often tell whether they can touch.
pub(super) struct Mark;

impl Mark {
    /// It has a reporting body. With neither bit, it has only boxes or a body that solids stop.
    const REPORTS: u8 = 1;
    /// It has a solid body, which only a reporting one touches.
    pub const SOLID: u8 = 2;
    /// The parts have to be compared. A sensor has both bits if a part looks for certain layers, or is on the screen.
    pub const NEEDS_FULL_PAIR_CHECK: u8 = Self::REPORTS | Self::SOLID;
    /// It has nothing but a rigid body. Two such never touch.
    pub const ONLY_RIGID: u8 = 4;
}

/// An object whose sensor has its number, but cannot be made until everything has moved.
#[derive(Clone, Copy)]
struct Reserved {
    /// The object's index in the world's list.
    index: u32,
    number: u32,
    /// Where it was when behaviours had run. A move that they made by writing its position is not swept.
    start: Vec2,
    /// Whether a binding or a joint may have changed that start since.
    is_linked: bool,
}

#[derive(Default)]
pub(crate) struct Sensors {
    /// These are in spawn order, but for the resting solids at the end. A sensor's place here is its number.
    list: Vec<Aligned>,
    /// The area that each sensor has covered in the step, with its [`Mark`].
    pub(super) broad: BroadPhase,
    parts: Vec<Part>,
    details: Vec<(Convex, Path)>,
    reserved: Vec<Reserved>,
    /// The number, the object's index and the path of each sensor that has only a rigid body. Most of a heap is near nothing
    /// that could touch it, so its parts are made only when it is in a pair.
    deferred: Vec<(u32, u32, Path)>,
    /// The frames with boxes that came up in this step, each with its object's index.
    frames_shown: Vec<(usize, CSpriteFrame)>,
}

impl Sensors {
    pub(super) fn clear(&mut self) {
        self.list.clear();
        self.broad.clear();
        self.parts.clear();
        self.details.clear();
        self.reserved.clear();
        self.deferred.clear();
        self.frames_shown.clear();
    }

    #[inline]
    pub(super) fn get(&self, number: usize) -> &Sensor {
        &self.list[number].0
    }

    pub(super) fn len(&self) -> usize {
        self.list.len()
    }

    #[inline]
    pub(super) fn has_parts(&self) -> bool {
        !self.parts.is_empty()
    }

    #[inline]
    pub(super) fn prefetch_parts(&self, number: usize) {
        if let Sensor::Parts { parts, .. } = self.get(number) {
            for part in self.parts[parts.start as usize..parts.end as usize].iter().take(4) {
                prefetch(part);
            }
        }
    }

    /// A sensor's parts. The part of a lone sensor is made in `buffer`.
    #[inline]
    pub(super) fn parts<'a>(&'a self, sensor: &Sensor, buffer: &'a mut Option<Part>) -> &'a [Part] {
        match sensor {
            &Sensor::Lone { rect, start, .. } => std::slice::from_ref(buffer.insert(Part::reporter(rect, start))),
            Sensor::Parts { parts, .. } => &self.parts[parts.start as usize..parts.end as usize],
        }
    }

    /// A part's shape where it is now, and the path that brought it there.
    #[inline]
    pub(super) fn shape(&self, part: &Part) -> (Convex, Path) {
        match part.outline {
            Outline::Upright => (Convex::Upright(part.rect), Path::straight(part.start)),
            Outline::Round => (Convex::Circle(part.rect.center(), part.rect.width / 2.0), Path::straight(part.start)),
            Outline::Detailed | Outline::Tiles => self.details[part.detail as usize],
        }
    }

    /// The area covered by those of a sensor's parts that may touch a solid, if it has any.
    #[inline]
    pub(super) fn area_for_solids(&self, number: usize, turns: &[Turn]) -> Option<Rect> {
        if matches!(self.get(number), Sensor::Parts { may_meet_solids: false, .. }) {
            return None;
        }
        let buffer = &mut None;
        let parts = self.parts(self.get(number), buffer).iter().filter(|it| it.is_seeking || it.role == Role::Reporter);
        parts.map(|part| self.shape(part).1.cover(part.rect, turns)).reduce(Rect::union)
    }

    /// Adds an object that has only an upright reporting body, which came in a straight line.
    #[inline(always)]
    pub fn push_reporter(&mut self, id: Id, rect: Rect, start: Vec2, is_round: bool, is_seeking: bool) {
        if is_round | is_seeking {
            return self.push_other_reporter(id, rect, start, is_round, is_seeking);
        }
        self.list.push(Aligned(Sensor::Lone { id, rect, start }));
        self.broad.push(Bounds::swept(rect, start), Mark::REPORTS);
    }

    #[inline(never)]
    fn push_other_reporter(&mut self, id: Id, rect: Rect, start: Vec2, is_round: bool, is_seeking: bool) {
        let outline = if is_round { Outline::Round } else { Outline::Upright };
        let part = Part { outline, is_seeking, ..Part::reporter(rect, start) };
        let first = self.parts.len() as u32;
        self.list.push(Aligned(Sensor::Parts {
            id,
            parts: first..first + 1,
            has_distinct_names: true,
            may_meet_solids: true,
        }));
        self.broad.push(Bounds::swept(self.shape(&part).0.bounds(), start), part.mark());
        self.parts.push(part);
    }

    /// Keeps a number for any other object with a body or boxes.
    #[inline]
    pub fn reserve(&mut self, index: usize, id: Id, start: Vec2, is_linked: bool) {
        self.reserved.push(Reserved { index: index as u32, number: self.list.len() as u32, start, is_linked });
        self.list.push(Aligned(Sensor::Parts { id, parts: 0..0, has_distinct_names: true, may_meet_solids: false }));
        self.broad.push(Bounds::NOTHING, 0);
    }

    /// Records that a frame with boxes has come up. Its boxes count even if the next frame replaces it in this step.
    pub fn note_frame(&mut self, index: usize, frame: &CSpriteFrame) {
        self.frames_shown.push((index, frame.clone()));
    }

    /// Adds a sensor that is not in the broad phase, and returns its number.
    pub(super) fn push_resting_solid(&mut self, object: &GameObject2D) -> usize {
        let first = self.parts.len() as u32;
        if let Some(body) = object.body() {
            self.add_body(object, body, Path::straight(Vec2::ZERO));
        }
        // The pieces of a polygon share their name.
        let has_distinct_names = matches!(&self.parts[first as usize..], [only] if !only.is_tiles());
        self.list.push(Aligned(Sensor::Parts {
            id: object.id,
            parts: first..self.parts.len() as u32,
            has_distinct_names,
            may_meet_solids: false,
        }));
        self.list.len() - 1
    }

    /// Makes the sensors that were reserved, and sorts the broad phase. The turns must be sorted.
    pub(super) fn complete(&mut self, objects: &[GameObject2D], turns: &[Turn]) {
        // The reserved sensors, the frames and the turns are all in order of index.
        let mut frames_shown = std::mem::take(&mut self.frames_shown);
        let mut frames = frames_shown.drain(..).peekable();
        let mut turn_range = 0..0;
        for place in 0..self.reserved.len() {
            if let Some(later) = self.reserved.get(place + GameObject2D::BODY_PREFETCH_DISTANCE) {
                objects[later.index as usize].prefetch_body();
            }
            let Reserved { index, number, start, is_linked } = self.reserved[place];
            let index = index as usize;
            let object = &objects[index];
            let first_part = self.parts.len();
            turn_range = own_turns(index, turn_range.end, turns);
            // A joint or a binding leaves out the part of its move that was a teleport.
            let start = if is_linked { object.sweep_start() } else { start };
            let path = Path::new(start, object.position, turn_range.clone());
            while let Some((_, frame)) = frames.next_if(|(owner, _)| *owner == index) {
                if !object.frame().is_some_and(|shown| shown.has_boxes_of(&frame)) {
                    self.add_boxes(object, &frame, Role::SkippedBox, path);
                }
            }
            if object.collidable {
                if let Some(frame) = object.frame() {
                    self.add_boxes(object, frame, Role::Box, path);
                }
                if let Some(body) = object.body() {
                    let is_plain = self.parts.len() == first_part && !body.mask.is_seeking() && !object.fixed_to_screen;
                    if is_plain && body.as_rigid().is_some() {
                        let area = Bounds::swept(body.rect().moved(object.position), path.start);
                        self.broad.set(number as usize, area, Mark::ONLY_RIGID);
                        self.deferred.push((number, index as u32, Path::straight(path.start)));
                        continue;
                    }
                    self.add_body(object, body, path);
                }
            }
            self.fill_reserved(number as usize, first_part, turns);
        }
        drop(frames);
        self.frames_shown = frames_shown;
        self.broad.sort();
    }

    /// Makes the parts of the deferred sensors that are among those numbers.
    pub(super) fn complete_deferred(&mut self, numbers: impl Iterator<Item = usize>, objects: &[GameObject2D]) {
        if !RIGID_BODIES.may_be_used() || self.deferred.is_empty() {
            return;
        }
        for number in numbers {
            if matches!(self.get(number), Sensor::Parts { parts, .. } if parts.is_empty())
                && let Ok(place) = self.deferred.binary_search_by_key(&(number as u32), |it| it.0)
                && let (_, index, path) = self.deferred[place]
                && let Some(body) = objects[index as usize].body()
            {
                let first_part = self.parts.len();
                self.add_body(&objects[index as usize], body, path);
                self.fill_reserved(number, first_part, &[]);
            }
        }
    }

    /// Adds a part with that shape and path, unless the shape is not finite.
    #[inline(always)]
    fn add(&mut self, mut part: Part, shape: Convex, path: Path) {
        part.rect = shape.bounds();
        part.start = path.start;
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
        // A rigid body is the part `solid`. A box of that name is there to give it its shape, and would only repeat it.
        let is_the_body = |name: &Name| *name == *SOLID && object.body().is_some_and(|body| body.as_rigid().is_some());
        for found in frame.boxes().iter().filter(|found| !is_the_body(&found.name)) {
            let is_seeking = object.box_mask(&found.name).is_seeking();
            object.box_pieces(found, frame.pivot(), |piece| {
                self.add(Part::new(found.name.clone(), role, is_seeking, object.fixed_to_screen), piece, path);
            });
        }
    }

    #[inline]
    fn add_body(&mut self, object: &GameObject2D, body: &Body, path: Path) {
        let role = match body.response {
            Response::Report => Role::Reporter,
            Response::Slide | Response::Bounce if body.has_mass() => Role::MoverWithMass,
            Response::Slide | Response::Bounce => Role::Mover,
            Response::Solid if body.as_rigid().is_some() => Role::Rigid,
            Response::Solid | Response::OneWay => Role::Solid,
        };
        body.pieces(object.position, object.rotation, |piece| {
            let mut part = Part::new(built_in_name(body.layer()), role, body.mask.is_seeking(), object.fixed_to_screen);
            if body.grid().is_some() {
                part.outline = Outline::Tiles;
                part.name = SOLID.clone();
            }
            self.add(part, piece, path);
        });
    }

    /// Gives a reserved sensor the parts from `first_part` on.
    #[inline]
    fn fill_reserved(&mut self, number: usize, first_part: usize, turns: &[Turn]) {
        let mut covered = Bounds::NOTHING;
        let mut mark = 0;
        for part in &self.parts[first_part..] {
            covered = covered.union(match part.outline {
                Outline::Upright => Bounds::swept(part.rect, part.start),
                _ => self.shape(part).1.cover(part.rect, turns).into(),
            });
            mark |= part.mark();
        }
        // The boxes of a solid touch what the solid itself does not.
        let is_mixed = mark & Mark::SOLID != 0 && self.parts[first_part..].iter().any(|part| part.role != Role::Solid);
        self.broad.set(number, covered, if is_mixed { Mark::NEEDS_FULL_PAIR_CHECK } else { mark });
        let id = self.get(number).id();
        let parts = &mut self.parts[first_part..];
        parts.sort_by(|a, b| a.name.cmp(&b.name));
        self.list[number].0 = match *parts {
            [Part { rect, start, outline: Outline::Upright, .. }] if mark == Mark::REPORTS => {
                self.parts.truncate(first_part);
                Sensor::Lone { id, rect, start }
            }
            _ => {
                let has_distinct_names =
                    !parts.iter().any(Part::is_tiles) && parts.is_sorted_by(|a, b| a.name != b.name);
                Sensor::Parts {
                    id,
                    parts: first_part as u32..self.parts.len() as u32,
                    has_distinct_names,
                    may_meet_solids: mark & Mark::REPORTS != 0,
                }
            }
        };
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_sensor_is_half_a_cache_line() {
        assert_eq!(size_of::<super::Aligned>(), 32);
    }
}
