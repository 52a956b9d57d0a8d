//! One step of all bodies: solids go first, then each other body flies, slides or bounces among them.

use glam::Vec2;
use wide::{CmpLe, f32x4};

use super::forces::{Flight, Setting, fly};
use super::solids::{Among, Solid, Terrain};
use super::{Active, Body, Workspace};
use crate::collide::{Gait, Mover};
use crate::error::{Diagnostic, Log};
use crate::world::objects::Objects;
use crate::world::{Event, GameObject2D, World};

/// Past this, in pixels, an `f32` has too few fractions left to move by.
const FARTHEST: f32 = 4e6;
/// In pixels a second.
const FASTEST: f32 = 1e7;

pub(super) type Moving = Active;

/// What the parts of a physics step share.
pub(super) struct Stepper<'a> {
    pub objects: &'a mut Objects,
    pub work: &'a mut Workspace,
    pub queue: &'a mut Vec<Event>,
    log: &'a Log,
    pub gravity: Vec2,
    pub seconds: f32,
}

#[inline]
pub(super) fn is_near(position: Vec2) -> bool {
    position.abs().cmple(Vec2::splat(FARTHEST)).all()
}

#[inline]
fn is_sane(position: Vec2, velocity: Vec2) -> bool {
    is_near(position) && velocity.abs().cmple(Vec2::splat(FASTEST)).all()
}

/// The same for both ends of a move, in two comparisons.
#[inline]
pub(super) fn is_sane_move(start: Vec2, end: Vec2, velocity: Vec2) -> bool {
    let places = f32x4::new([start.x, start.y, end.x, end.y]).abs().cmp_le(f32x4::splat(FARTHEST));
    (places & f32x4::new([velocity.x, velocity.y, 0.0, 0.0]).abs().cmp_le(f32x4::splat(FASTEST))).all()
}

#[cold]
pub(in crate::world) fn senseless(object: &GameObject2D) -> Diagnostic {
    let name = if object.name().is_empty() { String::new() } else { format!(" (`{}`)", object.name()) };
    let message =
        format!("{:?}{name} was stopped: its position, velocity or forces are enormous or not a number", object.id());
    Diagnostic::error(message).with_help(
        "positions end at 4,000,000 pixels; look for a division by zero, or despawn what falls out of the level",
    )
}

impl World {
    pub(in crate::world) fn note_late_moves(&mut self) {}

    pub(in crate::world) fn move_bodies(&mut self, seconds: f32) {
        self.settle_bindings(crate::world::bindings::Moment::BeforeBodies);
        let Self { objects, physics, queue, log, gravity, .. } = self;
        let mut stepper = Stepper { objects, work: &mut physics.work, queue, log, gravity: *gravity, seconds };
        stepper.work.turns.clear();
        stepper.sort_and_move_the_unstoppable();
        stepper.join_ladders();
        physics.solids.clear();
        physics.solids.extend(stepper.work.solids.list.iter().map(|solid| solid.id));

        // Each pass over the bodies costs a trip to memory for every one.
        let has_mass = stepper.work.has_mass;
        if has_mass {
            stepper.find_riders();
        }

        stepper.move_platforms();
        for place in 0..stepper.work.movers.len() {
            stepper.prefetch(&stepper.work.movers, place);
            let index = stepper.work.movers[place].index;
            stepper.travel(index);
            if !has_mass {
                stepper.finish(index);
            }
        }
        if has_mass {
            stepper.carry_riders();
            stepper.collide_bodies();
            stepper.carry_riders();
            (0..stepper.work.movers.len()).for_each(|place| stepper.finish(stepper.work.movers[place].index));
        }
        objects.finder.get_mut().forget();
    }
}

impl Stepper<'_> {
    #[inline(always)]
    fn prefetch(&self, list: &[Active], place: usize) {
        if let Some(later) = list.get(place + GameObject2D::AHEAD) {
            self.objects.entries()[later.index].prefetch_body();
        }
    }

    /// Ends a body's step.
    #[inline]
    fn finish(&mut self, index: usize) {
        let object = self.objects.entry_mut(index);
        let (id, velocity, Some(body)) = (object.id, object.velocity, object.body_mut()) else { return };
        if !std::mem::replace(&mut body.was_crushed, body.crushed_by.is_some()) {
            self.queue.extend(body.crushed_by.map(|by| Event::Crushed { object: id, by }));
        }
        body.velocity_change += velocity;
        (body.force, body.torque, body.shift, body.is_dropping) = (Vec2::ZERO, 0.0, Vec2::ZERO, false);
        object.coast_if_free();
    }

    /// Lends a mover at an object's place, with the solids as its body sees them.
    #[inline]
    pub fn with_mover<T>(
        &mut self,
        index: usize,
        among: Among,
        work: impl FnOnce(&mut Mover<'_>, &Terrain<'_>, &Body) -> T,
    ) -> Option<(Vec2, T)> {
        let entries = self.objects.entries();
        let (body, position) = (entries[index].body()?, entries[index].position);
        if self.work.traveller != Some(index) {
            self.work.nearby.forget();
        }
        let mut mover = Mover::new(position, body.rect(), &mut self.work.nearby);
        let outcome = work(&mut mover, &Terrain { solids: &self.work.solids, entries, mask: &body.mask, among }, body);
        Some((mover.position, outcome))
    }

    /// Moves an object as far as solids allow, and gives how far that was.
    pub fn slide(&mut self, index: usize, motion: Vec2, among: Among) -> Vec2 {
        self.displace(index, motion, among, Gait::Slide)
    }

    /// The same for a push, which from the side takes a standing body down slopes as walking would.
    pub fn push(&mut self, index: usize, motion: Vec2, among: Among) -> Vec2 {
        let object = &self.objects.entries()[index];
        let is_standing = object.velocity.y >= 0.0 && object.body().is_some_and(Body::on_firm_ground);
        self.displace(index, motion, among, if is_standing && motion.y == 0.0 { Gait::Walk } else { Gait::Slide })
    }

    fn displace(&mut self, index: usize, motion: Vec2, among: Among, gait: Gait) -> Vec2 {
        let moved = self.with_mover(index, among, |mover, terrain, _| mover.travel(terrain, motion, gait));
        let position = &mut self.objects.entry_mut(index).position;
        moved.map_or(Vec2::ZERO, |(end, _)| end - std::mem::replace(position, end))
    }

    /// An object's flight from where it is, with its shift. One that makes no sense is reported, and is no flight.
    #[inline]
    pub fn flight(&self, index: usize, seconds: f32, has_shift: bool) -> Flight {
        let object = &self.objects.entries()[index];
        let still = Flight { distance: Vec2::ZERO, velocity: Vec2::ZERO };
        let Some(body) = object.body() else { return still };
        let mut flight =
            fly(body, object, &Setting { objects: self.objects, gravity: self.gravity, step: self.seconds }, seconds);
        flight.distance += if has_shift { body.shift } else { Vec2::ZERO };
        if is_sane(object.position + flight.distance, flight.velocity) {
            return flight;
        }
        self.log.add(senseless(object));
        still
    }

    /// Turns all bodies, moves those that nothing stops, and lists the solids and the movers.
    fn sort_and_move_the_unstoppable(&mut self) {
        self.work.has_mass = false;
        self.work.movers.clear();
        self.work.broad.clear();
        self.work.solids.list.clear();
        for place in 0..self.work.bodies.len() {
            self.prefetch(&self.work.bodies, place);
            let (index, seconds) = (self.work.bodies[place].index, self.seconds);
            let object = self.objects.entry_mut(index);
            if !is_sane(object.position, object.velocity) {
                self.log.add(senseless(object));
                object.velocity = Vec2::ZERO;
                if !is_near(object.position) && is_near(object.previous) {
                    object.teleport(object.previous);
                }
            }
            let (is_present, start) = (object.collidable && is_near(object.position), object.position);
            self.work.bodies[place].start = start;
            let (velocity, Some(body)) = (object.velocity, object.body_mut()) else { continue };
            body.velocity_change = -velocity;
            let (is_mover, bears, spin) = (body.is_mover(), body.bears(), body.spin);
            self.work.has_mass |= body.is_massive();
            // Riders are found afresh in each step, and only where some body has mass.
            body.ride.take_if(|_| is_mover && is_present);
            body.crushed_by = None;
            let rect = body.rect();
            if spin != 0.0 || body.torque != 0.0 {
                body.spin =
                    Some(spin + body.torque / body.inertia() * seconds).filter(|it| it.is_finite()).unwrap_or(0.0);
                let turned = (spin + body.spin) / 2.0 * seconds;
                object.rotation += if turned.is_finite() { turned } else { 0.0 };
            }
            if is_mover && is_present {
                self.work.movers.push(Active { index, start });
                self.work.broad.push(rect.moved(start).into(), 0);
                continue;
            }
            let Flight { distance, velocity } = self.flight(index, seconds, true);
            let object = self.objects.entry_mut(index);
            (object.position, object.velocity) = (object.position + distance, velocity);
            object.body_mut().into_iter().for_each(|body| body.supports = [None; 4]);
            if bears && is_present {
                let at = if object.glides && is_near(object.previous) { object.previous } else { object.position };
                let velocity = if seconds > 0.0 { (object.position - at) / seconds } else { Vec2::ZERO };
                self.work.solids.list.push(Solid { id: object.id, index, at, velocity });
            }
            self.finish(index);
        }
        let (solids, entries) = (&mut self.work.solids, self.objects.entries());
        solids.broad.fill(solids.list.iter().map(|solid| {
            let object = &entries[solid.index];
            object.body().map(Body::rect).unwrap_or_default().moved(solid.at).swept(object.position - solid.at)
        }));
    }

    /// Takes a body out of any solid that it was put into, or that a crush left it in. It is about to move by `motion`.
    #[inline]
    pub fn free(&mut self, index: usize, motion: Vec2) {
        let Some((position, freed)) = self.with_mover(index, Among::All, |mover, terrain, _| {
            mover.look_ahead(terrain, motion);
            mover.escape(terrain)
        }) else {
            return;
        };
        let object = self.objects.entry_mut(index);
        object.position = position;
        if let (Err(owner), Some(body)) = (freed, object.body_mut()) {
            body.crushed_by.get_or_insert(self.work.solids.list[owner as usize].id);
        }
    }
}
