//! One step of all bodies: solids go first, then each other body flies, slides or bounces among them.

use std::f32::consts::TAU;

use fearless_simd::prelude::*;
use glam::{DVec2, Vec2};

use super::forces::{Flight, Setting, fly};
use super::places::Track;
use super::solids::{Among, Solid, Terrain};
use super::{Body, Workspace};
use crate::base::error::{Diagnostic, Log};
use crate::base::simd::f32x4;
use crate::collide::{Bump, Gait, Mover};
use crate::world::bindings::Moment;
use crate::world::objects::Objects;
use crate::world::{Event, GameObject2D, World};

/// Past this, in pixels, an `f32` position is coarser than a quarter of a pixel.
const FARTHEST: f32 = 4e6;
/// In pixels a second.
const FASTEST: f32 = 1e7;
/// Past this, in radians, a rotation loses whole turns, so that small turns still add up.
const LARGEST_ROTATION: f32 = 16.0 * TAU;

/// A body that solids stop, in one step.
#[derive(Clone, Copy)]
pub(super) struct Moving {
    /// Among the world's entries.
    pub index: usize,
    /// Where it was when behaviours had run.
    pub start: DVec2,
    /// The moving solid that carries it, and where that is to take it.
    pub carried: Option<(u32, DVec2)>,
    /// How far it has been pushed in rows of bodies with mass, in all.
    pub pushed: f32,
}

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
    let places = f32x4([start.x, start.y, end.x, end.y]).abs().simd_le(FARTHEST);
    (places & f32x4([velocity.x, velocity.y, 0.0, 0.0]).abs().simd_le(FASTEST)).all_true()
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
    fn stepper(&mut self, seconds: f32) -> Stepper<'_> {
        let Self { objects, physics, queue, log, gravity, .. } = self;
        Stepper { objects, work: &mut physics.work, queue, log, gravity: *gravity, seconds }
    }

    pub(in crate::world) fn move_bodies(&mut self, seconds: f32) {
        self.physics.work.turns.clear();
        self.stepper(seconds).sort_and_move_the_unstoppable();
        // Only now, so that a solid that is joined to another keeps up with it.
        self.settle_bindings(Moment::BeforeBodies);
        let mut stepper = self.stepper(seconds);
        stepper.place_solids();
        stepper.join_ladders();

        // Each pass over the bodies costs a trip to memory for every one.
        let has_mass = stepper.work.has_mass;
        if has_mass {
            stepper.find_riders();
            stepper.work.broad.sort();
        }

        stepper.move_platforms();
        for place in 0..stepper.work.movers.len() {
            stepper.prefetch(stepper.work.movers.get(place + GameObject2D::AHEAD).map(|later| later.index));
            let index = stepper.work.movers[place].index;
            stepper.travel(index);
            if !has_mass {
                stepper.finish(index);
            }
        }
        stepper.carry_climbers();
        if has_mass {
            stepper.carry_riders();
            let may_overlap = stepper.collide_bodies();
            stepper.carry_riders();
            if may_overlap {
                stepper.part_overlapping_bodies();
                stepper.carry_riders();
            }
            (0..stepper.work.movers.len()).for_each(|place| stepper.finish(stepper.work.movers[place].index));
        }
        self.physics.solids.clear();
        self.physics.solids.extend(self.physics.work.solids.list.iter().map(|solid| solid.id));
        self.physics.climbers.clone_from(&self.physics.work.solids.climbers);
        self.objects.finder.get_mut().forget();
    }
}

impl Stepper<'_> {
    #[inline(always)]
    fn prefetch(&self, index: Option<usize>) {
        if let Some(index) = index {
            self.objects.entries()[index].prefetch_body();
        }
    }

    /// The velocity that makes that move in this step.
    #[inline]
    pub fn velocity_of(&self, motion: Vec2) -> Vec2 {
        if self.seconds > 0.0 { motion / self.seconds } else { Vec2::ZERO }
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
        body.force = Vec2::ZERO;
        body.torque = 0.0;
        body.shift = Vec2::ZERO;
        body.is_dropping = false;
        body.ignores_gravity = false;
        object.coast_if_free();
    }

    /// Lends a mover at an object's place, with the solids as its body sees them. Gives where the mover ended.
    #[inline]
    pub fn with_mover<T>(
        &mut self,
        index: usize,
        among: Among,
        work: impl FnOnce(&mut Mover<'_>, &Terrain<'_>, &Body) -> T,
    ) -> Option<(DVec2, T)> {
        let entries = self.objects.entries();
        if self.work.traveller != Some(index) {
            self.work.nearby.forget();
        }
        let (mut mover, body) = entries[index].mover(&mut self.work.nearby)?;
        let is_on_screen = entries[index].fixed_to_screen;
        let terrain = Terrain { solids: &self.work.solids, entries, mask: &body.mask, is_on_screen, among };
        let outcome = work(&mut mover, &terrain, body);
        Some((mover.place(), outcome))
    }

    /// Moves an object as far as solids allow.
    pub fn slide(&mut self, index: usize, motion: Vec2, among: Among) {
        self.displace(index, motion, among, Gait::Slide);
    }

    /// The same for a push, which from the side takes a standing body down slopes as walking would. Gives how far it
    /// went, and what it met along each axis.
    pub fn push(&mut self, index: usize, motion: Vec2, among: Among) -> (Vec2, [Option<Bump>; 2]) {
        let object = &self.objects.entries()[index];
        let is_standing = object.velocity.y >= 0.0 && object.body().is_some_and(Body::on_firm_ground);
        self.displace(index, motion, among, if is_standing && motion.y == 0.0 { Gait::Walk } else { Gait::Slide })
    }

    fn displace(&mut self, index: usize, motion: Vec2, among: Among, gait: Gait) -> (Vec2, [Option<Bump>; 2]) {
        let moved = self.with_mover(index, among, |mover, terrain, body| {
            mover.is_dropping = body.is_dropping;
            mover.travel(terrain, motion, gait)
        });
        let Some((end, bumps)) = moved else { return Default::default() };
        let object = self.objects.entry_mut(index);
        let start = object.exact_position();
        object.set_exact_position(end);
        ((end - start).as_vec2(), bumps)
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
        self.work.solids.climbers.clear();
        for place in 0..self.work.bodies.len() {
            self.prefetch(self.work.bodies.get(place + GameObject2D::AHEAD).map(|later| later.index));
            let (index, seconds) = (self.work.bodies[place].index, self.seconds);
            let object = self.objects.entry_mut(index);
            if !is_sane(object.position, object.velocity) {
                self.log.add(senseless(object));
                object.velocity = Vec2::ZERO;
                if !is_near(object.position) && is_near(object.previous) {
                    object.teleport(object.previous);
                }
            }
            let (is_present, start) =
                (object.can_collide_in(object.fixed_to_screen) && is_near(object.position), object.position);
            self.work.bodies[place].start = start;
            let (id, exact_start, velocity) = (object.id, object.exact_position(), object.velocity);
            let Some(body) = object.body_mut() else { continue };
            body.velocity_change = -velocity;
            let (is_mover, bears, spin) = (body.is_mover(), body.bears(), body.spin);
            self.work.has_mass |= body.is_massive();
            // Riders are found afresh in each step, and only where some body has mass.
            body.ride.take_if(|_| is_mover && is_present);
            body.crushed_by = None;
            let (rect, is_climber) = (body.rect(), body.grip.is_some());
            if spin != 0.0 || body.torque != 0.0 {
                body.spin =
                    Some(spin + body.torque / body.inertia() * seconds).filter(|it| it.is_finite()).unwrap_or(0.0);
                let turned = (spin + body.spin) / 2.0 * seconds;
                object.rotation += if turned.is_finite() { turned } else { 0.0 };
                if object.rotation.abs() > LARGEST_ROTATION {
                    object.rotation %= TAU;
                }
            }
            if is_mover && is_present {
                self.work.movers.push(Moving { index, start: exact_start, carried: None, pushed: 0.0 });
                self.work.solids.climbers.extend(is_climber.then_some(id));
                self.work.broad.push(rect.moved(start).into(), 0);
                continue;
            }
            let Flight { distance, velocity } = self.flight(index, seconds, true);
            let object = self.objects.entry_mut(index);
            object.move_by(distance);
            object.velocity = velocity;
            if let Some(body) = object.body_mut() {
                body.supports = [None; 4];
            }
            if bears && is_present {
                self.work.solids.list.push(Solid { id, index, at: exact_start, end: exact_start, velocity });
            }
            self.finish(index);
        }
    }

    /// Works out the move that each solid has made, once nothing else will move it.
    fn place_solids(&mut self) {
        for place in 0..self.work.solids.list.len() {
            let solid = self.work.solids.list[place];
            let object = self.objects.entry_mut(solid.index);
            let (at, track) = (object.carry_start(object.body().and_then(|body| body.track)), Track::of(object));
            let at = at - DVec2::Y * f64::from(object.take_change_of_top());
            if let Some(body) = object.body_mut() {
                body.track = Some(track);
            }
            let solid = Solid { at, end: track.swept_to, ..solid };
            self.work.solids.list[place] = Solid { velocity: self.velocity_of(solid.motion()), ..solid };
        }
        let (solids, entries) = (&mut self.work.solids, self.objects.entries());
        solids.broad.fill(solids.list.iter().map(|solid| {
            let rect = entries[solid.index].body().map(Body::rect).unwrap_or_default();
            rect.moved(solid.at.as_vec2()).swept(solid.motion())
        }));
    }

    /// Takes a body out of any solid that it has grown into, was put into or was left in by a crush. It is about to
    /// move by `motion`.
    #[inline]
    pub fn free(&mut self, index: usize, motion: Vec2) {
        self.fit(index);
        let Some((place, freed)) = self.with_mover(index, Among::All, |mover, terrain, _| {
            mover.look_ahead(terrain, motion);
            mover.escape(terrain)
        }) else {
            return;
        };
        let object = self.objects.entry_mut(index);
        object.set_exact_position(place);
        if let (Err(owner), Some(body)) = (freed, object.body_mut()) {
            body.crushed_by.get_or_insert(self.work.solids.list[owner as usize].id);
        }
    }
}
