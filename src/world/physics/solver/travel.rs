//! One body's path among the solids in a step: where it stops, slides or bounces, and what that does to its velocity.

use glam::{DVec2, Vec2, vec2};

use super::Solver;
use crate::collide::{Bump, Gait, is_wall};
use crate::world::body::{BELOW, Response, Support, side_of};
use crate::world::event::Event;
use crate::world::physics::forces::Flight;
use crate::world::physics::paths::add_turn;
use crate::world::physics::solids::Which;

/// Against gravity, a slower rebound than this, in pixels a second, is a landing.
pub(super) const RESTING_SPEED: f32 = 12.0;
const MAX_BOUNCES: usize = 8;

/// A leg is the part of a body's path between two bounces. This is how the body and the step's lists were before one.
#[derive(Clone, Copy)]
struct LegStart {
    position: DVec2,
    velocity: Vec2,
    events: usize,
    turns: usize,
}

impl Solver<'_> {
    pub(super) fn travel(&mut self, index: usize) {
        // No solid moves meanwhile, so the blocks around it are gathered once.
        self.work.nearby.forget();
        self.work.traveller = Some(index);
        let object = &self.objects.entries()[index];
        let pull = object.body().map_or(Vec2::ZERO, |body| self.gravity * body.gravity_share() * self.seconds / 2.0);
        let shift = object.body().map_or(Vec2::ZERO, |body| body.shift);
        self.escape_solids(index, (object.velocity + pull) * self.seconds + shift);
        self.fly_and_settle(index);
        self.work.traveller = None;
    }

    #[inline]
    fn fly_and_settle(&mut self, index: usize) {
        let Some(body) = self.objects.entries()[index].body() else { return };
        let bounces = body.response == Response::Bounce;
        let before = body.supports;
        let mut left = self.seconds;
        let mut bounced = [None; 4];
        for round in 0..=MAX_BOUNCES {
            let gait = if bounces && round < MAX_BOUNCES { Gait::Stop } else { Gait::Slide };
            let start = (bounces && self.work.has_mass).then(|| self.start_of_leg(index));
            let leg = self.leg(index, left, gait, round == 0, &before);
            if let Some(start) = start.filter(|_| leg.is_some() || round > 0)
                && self.passes_body_with_mass(index, start.position)
            {
                self.postpone_bounce(index, start, round == 0);
                break;
            }
            let Some((spent, support)) = leg else { break };
            bounced[side_of(support.normal)] = Some(support);
            left -= spent;
            // Once it has come to rest on something, it slides along that for the rest of the step.
            let velocity = self.objects.entries()[index].velocity;
            if (velocity - support.velocity).dot(support.normal) < 1e-3 {
                let is_downhill = side_of(support.normal) == BELOW && velocity.x * support.normal.x > 0.0;
                self.leg(index, left, if is_downhill { Gait::Walk } else { Gait::Slide }, false, &[Some(support); 4]);
                break;
            }
        }
        let is_rising = self.objects.entries()[index].velocity.y < 0.0;
        let Some((_, flush)) = self.with_mover(index, Which::All, |mover, terrain, _| mover.neighbours(terrain)) else {
            return;
        };
        let mut supports = bounced;
        for (side, bump) in flush.iter().enumerate() {
            if let Some(bump) = bump.filter(|_| !(side == BELOW && is_rising)) {
                supports[side] = Some(self.support(bump));
            }
        }
        if let Some(body) = self.objects.entry_mut(index).body_mut() {
            body.supports = supports;
        }
    }

    /// Records where a solid turned a body, with that many seconds of the step left.
    fn record_turn(&mut self, index: usize, seconds_left: f32, position: Vec2) {
        add_turn(&mut self.work.turns, index, 1.0 - seconds_left / self.seconds, position, true);
    }

    fn start_of_leg(&self, index: usize) -> LegStart {
        let object = &self.objects.entries()[index];
        let events = self.events.len();
        let turns = self.work.turns.len();
        LegStart { position: object.exact_position(), velocity: object.velocity, events, turns }
    }

    /// Bodies with mass collide along the straight line of their step. So when one has another in its way before or
    /// after a bounce, its step ends at the solid: on its way there, or about to leave it.
    fn postpone_bounce(&mut self, index: usize, start: LegStart, is_first_leg: bool) {
        self.events.truncate(start.events);
        self.work.turns.truncate(start.turns);
        let object = self.objects.entry_mut(index);
        object.velocity = start.velocity;
        if !is_first_leg {
            object.set_exact_position(start.position);
        }
    }

    /// Flies a body for `seconds`. If it is to stop at what it meets, this returns the time spent and the surface.
    fn leg(
        &mut self,
        index: usize,
        seconds: f32,
        gait: Gait,
        is_first: bool,
        before: &[Option<Support>; 4],
    ) -> Option<(f32, Support)> {
        let mut flight = self.flight(index, seconds, is_first);
        let (end, bumps) = self.with_mover(index, Which::All, |mover, terrain, body| {
            let mut distance = flight.distance;
            let mut gait = gait;
            if body.is_dropping {
                mover.is_dropping = true;
                if distance.y >= 0.0 {
                    let gradient = body.ground_normal().map_or(0.0, |normal| -normal.x / normal.y);
                    let ground = if body.grip.is_none() { body.ground_velocity() } else { Vec2::ZERO };
                    let sinking = (ground.y - ground.x * gradient).max(0.0);
                    // It drops far and fast enough that the platform is above its feet from now on, also if it is walking
                    // downhill, or if the platform sinks before it next moves.
                    let clearance = 2.0 * mover.tolerance() + 1.5 * sinking * seconds;
                    distance.y = distance.y.max((distance.x * gradient).max(0.0) + clearance);
                    flight.velocity.y = flight.velocity.y.max(flight.velocity.x * gradient + sinking);
                }
            } else if body.response == Response::Slide && body.on_ground() && distance.y >= 0.0 {
                gait = Gait::Walk;
            }
            mover.travel(terrain, distance, gait)
        })?;
        let object = self.objects.entry_mut(index);
        let start = object.exact_position();
        let launch = object.velocity;
        let moved = (end - start).as_vec2();
        object.set_exact_position(end);
        object.velocity = flight.velocity;
        let shift = object.body().filter(|_| is_first).map_or(Vec2::ZERO, |body| body.shift);

        if gait != Gait::Stop {
            // It turned where the first of its axes was stopped.
            let fractions = bumps.iter().zip((moved / flight.distance).to_array());
            let first = fractions.filter_map(|(bump, fraction)| bump.and(Some(fraction))).reduce(f32::min);
            if let Some(fraction) = first.filter(|&fraction| fraction > 0.0 && fraction < 1.0) {
                self.record_turn(index, seconds * (1.0 - fraction), start.as_vec2() + flight.distance * fraction);
            }
            for bump in bumps.into_iter().flatten() {
                self.respond(index, self.support(bump), before[side_of(bump.normal)].is_none(), true);
            }
            return None;
        }

        let bump = bumps[0].or(bumps[1])?;
        let fraction = time_to_impact(launch, flight, moved, bump);
        object.velocity = launch.lerp(flight.velocity, fraction);
        // The mover takes one axis at a time, so along the surface it is ahead of that moment, or behind it.
        let bend = (launch - flight.velocity) * seconds / 2.0 * fraction * (1.0 - fraction);
        let due = flight.distance * fraction + bend + shift * (1.0 - fraction);
        if due == Vec2::ZERO {
            object.set_exact_position(start);
        } else {
            self.slide_along_surface(index, (due - moved).reject_from_normalized(bump.normal), before);
        }
        self.record_turn(index, seconds * (1.0 - fraction), self.objects.entries()[index].position);
        let support = self.support(bump);
        self.respond(index, support, before[side_of(bump.normal)].is_none(), false);
        Some((seconds * fraction, support))
    }

    /// Moves a body along a surface that it has met. If it was rolling on the ground, it gained no speed downward.
    fn slide_along_surface(&mut self, index: usize, motion: Vec2, before: &[Option<Support>; 4]) {
        let moved = self.with_mover(index, Which::All, |mover, terrain, _| mover.travel(terrain, motion, Gait::Slide));
        let Some((end, [_, bump])) = moved else { return };
        self.objects.entry_mut(index).set_exact_position(end);
        if let Some(ground) =
            bump.filter(|bump| bump.normal == Vec2::NEG_Y && motion.x == 0.0 && before[BELOW].is_some())
        {
            self.respond(index, self.support(ground), false, true);
        }
    }

    /// Changes a body's velocity for a surface that it has met. One that is resting does not bounce against gravity.
    pub(super) fn respond(&mut self, index: usize, surface: Support, is_new: bool, is_resting: bool) {
        let object = self.objects.entry_mut(index);
        let Some(body) = object.body() else { return };
        let normal = surface.normal;
        let mut speed = -(object.velocity - surface.velocity).dot(normal);
        let mut rebound = 0.0;
        if body.response == Response::Bounce {
            let is_pressed = (self.gravity * body.gravity_share()).dot(normal) < 0.0;
            rebound = Some(speed * body.restitution)
                .filter(|&it| it >= RESTING_SPEED && !is_resting || !is_pressed)
                .unwrap_or(0.0);
            // A body that rests on a platform is carried by it, and needs none of its speed.
            speed = if rebound == 0.0 { -object.velocity.dot(normal) } else { speed };
            object.velocity += normal * (speed + rebound).max(0.0);
        } else {
            // A wall stops it only along x, and a floor or a ceiling only along y, so nothing slides down a slope or
            // stalls on it. `pace` is the speed along that axis that it keeps, to stay against a surface that draws away.
            let (axis, pace) = if is_wall(normal) {
                let axis = vec2(normal.x.signum(), 0.0);
                let carried = if object.velocity.y < 0.0 { Vec2::ZERO } else { body.ground_velocity() };
                let lean = object.velocity.y * normal.y / normal.x.abs();
                (axis, ((carried - surface.velocity).dot(axis) + lean).max(0.0))
            } else if normal.y > 0.0 {
                (Vec2::Y, object.velocity.x * normal.x / normal.y)
            } else {
                (Vec2::NEG_Y, 0.0)
            };
            speed = -object.velocity.dot(axis) - pace;
            object.velocity += axis * speed.max(0.0);
        }
        if speed > 0.0 && (is_new || rebound > 0.0) {
            self.events.push(Event::Bumped { object: object.id, other: surface.id, normal, speed });
        }
    }
}

/// The fraction of a flight's time that it took to reach a surface, taking its acceleration as constant.
fn time_to_impact(launch: Vec2, flight: Flight, travelled: Vec2, bump: Bump) -> f32 {
    let [from, to, gone, whole] = [launch, flight.velocity, travelled, flight.distance].map(|it| -it.dot(bump.normal));
    let fraction = (gone / whole).clamp(0.0, 1.0);
    // The square of the speed changes evenly with distance.
    let arrival = (from * from + (to * to - from * from) * fraction).max(0.0).sqrt();
    let time = if from >= 0.0 { fraction * (from + to) / (from + arrival) } else { (arrival - from) / (to - from) };
    if time > 0.0 { time.min(1.0) } else { 0.0 }
}
