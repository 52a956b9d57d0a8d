//! One step of all bodies: solids go first, then each other body flies, slides or bounces among them.

use glam::{Vec2, vec2};

use super::body::{Response, Support};
use super::forces::{Flight, Setting, fly};
use super::solids::{Among, Solid, Terrain};
use super::{Active, Body, Workspace};
use crate::collide::{Bump, Gait, Mover};
use crate::error::{Diagnostic, Log};
use crate::world::objects::Objects;
use crate::world::{Event, GameObject2D, World};

/// Past this, in pixels, an `f32` has too few fractions left to move by.
const FARTHEST: f32 = 4e6;
/// In pixels a second.
const FASTEST: f32 = 1e7;
/// Against gravity, a slower rebound than this, in pixels a second, is a landing.
const RESTING_SPEED: f32 = 12.0;
const MOST_BOUNCES: usize = 8;

/// What the parts of a physics step share.
pub(super) struct Stepper<'a> {
    pub objects: &'a mut Objects,
    pub work: &'a mut Workspace,
    pub queue: &'a mut Vec<Event>,
    log: &'a Log,
    gravity: Vec2,
    pub seconds: f32,
}

fn is_near(position: Vec2) -> bool {
    position.abs().cmple(Vec2::splat(FARTHEST)).all()
}

fn is_sane(position: Vec2, velocity: Vec2) -> bool {
    is_near(position) && velocity.abs().cmple(Vec2::splat(FASTEST)).all()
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
    pub(in crate::world) fn move_bodies(&mut self, seconds: f32) {
        let Self { objects, physics, queue, log, gravity, .. } = self;
        let mut stepper = Stepper { objects, work: &mut physics.work, queue, log, gravity: *gravity, seconds };
        stepper.sort_and_move_the_unstoppable();
        physics.solids.clear();
        physics.solids.extend(stepper.work.solids.list.iter().map(|solid| solid.id));

        stepper.for_each_mover(Stepper::free);
        stepper.move_platforms();
        stepper.for_each_mover(Stepper::travel);
        stepper.collide_bodies();
        stepper.for_each_mover(Stepper::report_crush);
        for &Active { index, .. } in &physics.work.bodies {
            if let Some(body) = objects.entry_mut(index).body_mut() {
                (body.force, body.torque, body.shift, body.is_dropping) = (Vec2::ZERO, 0.0, Vec2::ZERO, false);
            }
        }
    }
}

impl Stepper<'_> {
    fn for_each_mover(&mut self, mut visit: impl FnMut(&mut Self, usize)) {
        for place in 0..self.work.movers.len() {
            visit(self, self.work.movers[place].index);
        }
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
        let mut mover = Mover::new(position, body.rect(), &mut self.work.blocks);
        let outcome = work(&mut mover, &Terrain { solids: &self.work.solids, entries, mask: &body.mask, among }, body);
        Some((mover.position, outcome))
    }

    /// Moves an object as far as solids allow, and gives how far that was.
    pub fn slide(&mut self, index: usize, motion: Vec2, among: Among) -> Vec2 {
        let moved = self.with_mover(index, among, |mover, terrain, _| mover.travel(terrain, motion, Gait::Slide));
        let position = &mut self.objects.entry_mut(index).position;
        moved.map_or(Vec2::ZERO, |(end, _)| end - std::mem::replace(position, end))
    }

    /// An object's flight from where it is, with its shift. One that makes no sense is reported, and is no flight.
    #[inline]
    fn flight(&self, index: usize, seconds: f32, has_shift: bool) -> Flight {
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
        self.work.movers.clear();
        self.work.solids.list.clear();
        for place in 0..self.work.bodies.len() {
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
            let Some(body) = object.body_mut() else { continue };
            let (is_mover, is_solid, spin) = (body.is_mover(), body.is_solid(), body.spin);
            if spin != 0.0 || body.torque != 0.0 {
                body.spin =
                    Some(spin + body.torque / body.inertia() * seconds).filter(|it| it.is_finite()).unwrap_or(0.0);
                let turned = (spin + body.spin) / 2.0 * seconds;
                object.rotation += if turned.is_finite() { turned } else { 0.0 };
            }
            if is_mover && is_present {
                self.work.movers.push(Active { index, start });
                continue;
            }
            let Flight { distance, velocity } = self.flight(index, seconds, true);
            let object = self.objects.entry_mut(index);
            (object.position, object.velocity) = (object.position + distance, velocity);
            object.body_mut().into_iter().for_each(|body| (body.supports, body.crushed_by) = ([None; 4], None));
            if is_solid && is_present {
                let at = if object.glides && is_near(object.previous) { object.previous } else { object.position };
                let velocity = if seconds > 0.0 { (object.position - at) / seconds } else { Vec2::ZERO };
                self.work.solids.list.push(Solid { id: object.id, index, at, velocity });
            }
        }
        let (solids, entries) = (&mut self.work.solids, self.objects.entries());
        solids.broad.fill(solids.list.iter().map(|solid| {
            let object = &entries[solid.index];
            object.body().map(Body::rect).unwrap_or_default().moved(solid.at).swept(object.position - solid.at)
        }));
    }

    /// Takes a body out of any solid that it was put into, or that a crush left it in.
    pub fn free(&mut self, index: usize) {
        let Some((position, freed)) = self.with_mover(index, Among::All, |mover, terrain, _| mover.escape(terrain))
        else {
            return;
        };
        let object = self.objects.entry_mut(index);
        object.position = position;
        if let Some(body) = object.body_mut() {
            body.crushed_by = freed.err().map(|owner| self.work.solids.list[owner as usize].id);
        }
    }

    fn report_crush(&mut self, index: usize) {
        let object = self.objects.entry_mut(index);
        let (id, Some(body)) = (object.id, object.body_mut()) else { return };
        if !std::mem::replace(&mut body.was_crushed, body.crushed_by.is_some()) {
            self.queue.extend(body.crushed_by.map(|by| Event::Crushed { object: id, by }));
        }
    }

    fn travel(&mut self, index: usize) {
        let Some(body) = self.objects.entries()[index].body() else { return };
        let (bounces, before) = (body.response == Response::Bounce, body.supports);
        let (mut left, mut bounced) = (self.seconds, [None; 4]);
        for round in 0..=MOST_BOUNCES {
            let gait = if bounces && round < MOST_BOUNCES { Gait::Stop } else { Gait::Slide };
            let Some((spent, support)) = self.leg(index, left, gait, round == 0, &before) else { break };
            bounced[side_of(support.normal)] = Some(support);
            left -= spent;
            // Once it has come to rest on something, it slides along that for the rest of the step.
            if (self.objects.entries()[index].velocity - support.velocity).dot(support.normal) < 1e-3 {
                self.leg(index, left, Gait::Slide, false, &[Some(support); 4]);
                break;
            }
        }
        let is_rising = self.objects.entries()[index].velocity.y < 0.0;
        let Some((_, flush)) = self.with_mover(index, Among::All, |mover, terrain, _| mover.neighbours(terrain)) else {
            return;
        };
        let mut supports = flush.map(|bump| bump.map(|bump| self.work.solids.support(bump)));
        supports[0].take_if(|_| is_rising);
        if let Some(body) = self.objects.entry_mut(index).body_mut() {
            body.supports = std::array::from_fn(|side| supports[side].or(bounced[side]));
        }
    }

    /// Flies a body for `seconds`. If it is to stop at what it meets, gives the time spent and the surface.
    fn leg(
        &mut self,
        index: usize,
        seconds: f32,
        gait: Gait,
        is_first: bool,
        before: &[Option<Support>; 4],
    ) -> Option<(f32, Support)> {
        let flight = self.flight(index, seconds, is_first);
        let (end, bumps) = self.with_mover(index, Among::All, |mover, terrain, body| {
            let (mut distance, mut gait) = (flight.distance, gait);
            if body.is_dropping {
                mover.drop_through();
                // Far enough that the platform is above its feet in the next step.
                distance.y = if distance.y >= 0.0 { distance.y.max(2.0 * mover.tolerance()) } else { distance.y };
            } else if body.response == Response::Slide && body.on_ground() && distance.y >= 0.0 {
                gait = Gait::Walk;
            }
            mover.travel(terrain, distance, gait)
        })?;
        let object = self.objects.entry_mut(index);
        let (travelled, launch) = (end - std::mem::replace(&mut object.position, end), object.velocity);
        object.velocity = flight.velocity;

        let mut stop = None;
        for bump in bumps.into_iter().flatten() {
            let spent =
                if gait == Gait::Stop { time_to_impact(launch, flight, travelled, bump) * seconds } else { seconds };
            if gait == Gait::Stop && seconds > 0.0 {
                self.objects.entry_mut(index).velocity = launch.lerp(flight.velocity, spent / seconds);
            }
            let support = self.work.solids.support(bump);
            self.answer(index, support, before[side_of(bump.normal)].is_none(), gait != Gait::Stop);
            stop = (gait == Gait::Stop).then_some((spent, support));
        }
        stop
    }

    /// Changes a body's velocity for a surface that it has met. One that is resting does not bounce against gravity.
    pub fn answer(&mut self, index: usize, surface: Support, is_new: bool, is_resting: bool) {
        let object = self.objects.entry_mut(index);
        let Some(body) = object.body() else { return };
        let (normal, mut speed) = (surface.normal, -(object.velocity - surface.velocity).dot(surface.normal));
        let mut rebound = 0.0;
        if body.response == Response::Bounce {
            let is_pressed = (self.gravity * body.gravity_scale).dot(normal) < 0.0;
            rebound = Some(speed * body.restitution)
                .filter(|&it| it >= RESTING_SPEED && !is_resting || !is_pressed)
                .unwrap_or(0.0);
            // A body that rests on a platform is carried by it, and needs none of its speed.
            speed = if rebound == 0.0 { -object.velocity.dot(normal) } else { speed };
            object.velocity += normal * (speed + rebound).max(0.0);
        } else {
            // A slope is a floor: it takes none of the speed along, so nothing slides down it or stalls on it.
            let axis = if normal.y == 0.0 { normal } else { vec2(0.0, normal.y.signum()) };
            speed = -object.velocity.dot(axis);
            object.velocity += axis * speed.max(0.0);
        }
        if speed > 0.0 && (is_new || rebound > 0.0) {
            self.queue.push(Event::Bumped { object: object.id, other: surface.id, normal, speed });
        }
    }
}

/// Which of a body's supports a surface with that normal is.
pub(super) fn side_of(normal: Vec2) -> usize {
    match normal {
        Vec2 { y: ..-0.5, .. } => 0,
        Vec2 { y: 0.5.., .. } => 1,
        Vec2 { x: 0.0.., .. } => 2,
        _ => 3,
    }
}

/// The share of a flight's time that it took to reach a surface, taking its acceleration as constant.
fn time_to_impact(launch: Vec2, flight: Flight, travelled: Vec2, bump: Bump) -> f32 {
    let [from, to, gone, whole] = [launch, flight.velocity, travelled, flight.distance].map(|it| -it.dot(bump.normal));
    let share = (gone / whole).clamp(0.0, 1.0);
    // The square of the speed changes evenly with distance.
    let arrival = (from * from + (to * to - from * from) * share).max(0.0).sqrt();
    let time = if from >= 0.0 { share * (from + to) / (from + arrival) } else { (arrival - from) / (to - from) };
    if time > 0.0 { time.min(1.0) } else { 0.0 }
}
