//! The stages of the solver, in order.

use std::f32::consts::TAU;

use glam::{DVec2, Vec2};

use super::{MovingBody, Solver, carry_start};
use crate::base::error::Diagnostic;
use crate::base::linking::{CLOTH, RIGID_BODIES};
use crate::world::body::{Body, BodyShape, Response, Tether};
use crate::world::event::Event;
use crate::world::id::Id;
use crate::world::limits::is_in_range;
use crate::world::object::{Flag, GameObject2D};
use crate::world::physics::forces::Flight;
use crate::world::physics::solids::Solid;

/// Past this, in radians, a rotation loses whole turns, so that small turns still add up.
const MAX_ROTATION: f32 = 16.0 * TAU;

impl Solver<'_> {
    /// Spins all bodies, moves those that nothing stops, and lists the solids and the movers.
    pub fn move_unstoppable_bodies(&mut self) {
        self.work.has_mass = false;
        self.work.has_rigid_bodies = false;
        self.work.has_new_shapes = false;
        self.work.rigid_areas.clear();
        self.work.turns.clear();
        self.work.movers.clear();
        self.work.carried_by_still.clear();
        self.work.broad.clear();
        self.work.solids.active.clear();
        self.climbers.clear();
        for place in 0..self.work.bodies.len() {
            self.prefetch(self.work.bodies.get(place + GameObject2D::BODY_PREFETCH_DISTANCE).copied());
            self.prepare_body(self.work.bodies[place]);
        }
    }

    #[inline]
    fn prepare_body(&mut self, index: usize) {
        let object = self.objects.entry_mut(index);
        let GameObject2D { id, position, velocity, .. } = *object;
        let can_collide = object.can_collide_in(object.fixed_to_screen) && is_in_range(position);
        let start = object.exact_position();
        let target = object.body_mut().and_then(Body::as_rigid_mut).and_then(|rigid| rigid.target.take());
        if target.is_none() {
            spin(object, self.seconds);
        }
        let Some(body) = object.body_mut() else { return };
        if !body.tethers.is_empty() && body.as_rigid().is_none() && body.tethers.iter().any(Tether::needs_rigid_body) {
            let problem = Diagnostic::error("hinges, sliders, motors, limits, offsets and breaking need a rigid body");
            self.log.add(problem.with_help("add `.rigid()` to the body that has the tether"));
        }
        body.velocity_change = -velocity;
        body.crushed_by = None;
        self.work.has_mass |= body.has_mass();
        if body.is_mover() && can_collide {
            // Riders are found afresh in each step, and only if some body has mass.
            body.ride = None;
            self.work.movers.push(MovingBody { index, start, carried: None, pushed: 0.0 });
            self.work.broad.push(body.rect().moved(position).into(), 0);
            self.climbers.extend(body.grip.map(|_| id));
            return;
        }
        let is_solid = body.is_solid_or_ladder() && can_collide;
        self.work.has_rigid_bodies |= body.as_rigid().is_some();
        self.work.has_new_shapes |= matches!(body.shape, BodyShape::Rigid(_) | BodyShape::Deck(_));
        let flight = target.is_none().then(|| self.flight(index, self.seconds, true));
        let object = self.objects.entry_mut(index);
        if let Some(Flight { distance, velocity }) = flight {
            object.move_by(distance);
            object.velocity = velocity;
        } else if let Some(target) = target {
            object.set_exact_position(target.as_dvec2());
        }
        let velocity = object.velocity;
        if let Some(body) = object.body_mut() {
            body.supports = [None; 4];
            if let Some(target) = target {
                body.last_sweep = None;
                self.work.rigid_areas.push((index, body.rect().moved(target).swept(position - target)));
            }
        }
        if is_solid {
            self.work.solids.active.push(Solid { id, index, at: start, end: start, velocity });
            self.objects.indexes.add_active_solid(index, id);
        }
        self.finish(index);
    }

    /// Moves the bodies that solids stop. Nothing may move a solid after this begins.
    pub fn move_other_bodies(&mut self) {
        if RIGID_BODIES.may_be_used() {
            self.leave_out_far_rigid_bodies();
        }
        self.measure_solids();
        self.join_ladders();
        if self.work.has_new_shapes && (RIGID_BODIES.may_be_used() || CLOTH.may_be_used()) {
            self.follow_new_shapes();
        }
        let has_mass = self.work.has_mass;
        if has_mass {
            self.find_riders();
            self.work.broad.sort();
        }
        self.move_platforms();
        for number in 0..self.work.movers.len() {
            self.prefetch(self.work.movers.get(number + GameObject2D::BODY_PREFETCH_DISTANCE).map(|later| later.index));
            let index = self.work.movers[number].index;
            self.travel(index);
            // Finishing a body while it is in the cache saves a pass over all of them.
            if !has_mass {
                self.finish(index);
                self.note_carrier(index);
            }
        }
        self.carry_climbers();
        if has_mass {
            self.carry_riders();
            let may_overlap = self.collide_bodies();
            self.carry_riders();
            if may_overlap {
                self.separate_overlapping_bodies();
                self.carry_riders();
            }
            for number in 0..self.work.movers.len() {
                let index = self.work.movers[number].index;
                self.finish(index);
                self.note_carrier(index);
            }
        } else {
            // What a climber holds is only known now.
            for place in 0..self.climbers.len() {
                if let Some(index) = self.objects.index_of(self.climbers[place]) {
                    self.note_carrier(index);
                }
            }
        }
    }

    #[inline(always)]
    fn prefetch(&self, index: Option<usize>) {
        if let Some(index) = index {
            self.objects.entries()[index].prefetch_body();
        }
    }

    /// Works out the move that each active solid has made, and indexes the areas that they have covered.
    fn measure_solids(&mut self) {
        for number in 0..self.work.solids.active.len() {
            let mut solid = self.work.solids.active[number];
            let object = self.objects.entry_mut(solid.index);
            let sweep = object.swept_here();
            solid.at = carry_start(object, object.body().and_then(|body| body.last_sweep));
            solid.at -= DVec2::Y * f64::from(take_change_of_top(object));
            solid.end = sweep.swept_to;
            if let Some(body) = object.body_mut() {
                body.last_sweep = Some(sweep);
            }
            solid.velocity = self.velocity_of(solid.motion());
            self.work.solids.active[number] = solid;
        }
        let solids = &mut self.work.solids;
        solids.broad.fill(solids.active.iter().map(|solid| {
            let rect = self.objects.entries()[solid.index].body().map(Body::rect).unwrap_or_default();
            rect.moved(solid.at.as_vec2()).swept(solid.motion())
        }));
    }

    /// Sets [`Flag::Riding`] to whether what carries a mover has a velocity, and lists it if its carrier has none.
    #[inline]
    fn note_carrier(&mut self, index: usize) {
        let object = self.objects.entry_mut(index);
        let Some(body) = object.body() else { return };
        let carrier = body.carrier();
        let is_riding = body.ground_velocity() != Vec2::ZERO;
        object.set_flag(Flag::Riding, is_riding);
        self.work.carried_by_still.extend(carrier.filter(|_| !is_riding).map(|carrier| (index, carrier)));
    }

    /// Ends a body's step.
    #[inline]
    fn finish(&mut self, index: usize) {
        // A rigid body that has sunk into another gives way in the next steps, so it never crushes.
        let crusher = self.objects.entries()[index].body().and_then(|body| body.crushed_by);
        let gives_way = |&id: &Id| self.objects.get(id).and_then(|it| it.body()?.as_rigid()).is_some();
        let crusher = crusher.filter(|id| !gives_way(id));
        let object = self.objects.entry_mut(index);
        let GameObject2D { id, velocity, .. } = *object;
        let Some(body) = object.body_mut() else { return };
        body.crushed_by = crusher;
        if let Some(by) = body.crushed_by.filter(|_| !body.was_crushed) {
            self.events.push(Event::Crushed { object: id, by });
        }
        body.was_crushed = body.crushed_by.is_some();
        body.velocity_change += velocity;
        body.force = Vec2::ZERO;
        body.torque = 0.0;
        body.shift = Vec2::ZERO;
        body.is_dropping = false;
        body.ignores_gravity = false;
    }
}

/// Applies a body's torque to its spin, and its spin to its object's rotation.
#[inline]
fn spin(object: &mut GameObject2D, seconds: f32) {
    let Some(body) = object.body_mut().filter(|body| body.spin != 0.0 || body.torque != 0.0) else { return };
    let before = body.spin;
    let after = before + body.torque / body.inertia() * seconds;
    body.spin = if after.is_finite() { after } else { 0.0 };
    let turned = (before + body.spin) / 2.0 * seconds;
    object.rotation += if turned.is_finite() { turned } else { 0.0 };
    if object.rotation.abs() > MAX_ROTATION {
        object.rotation %= TAU;
    }
}

/// How far a one-way platform's top has come down since the last call, by a change of its size. Nothing is ever pushed
/// out of such a platform, so that change has to count as a move.
#[inline]
fn take_change_of_top(object: &mut GameObject2D) -> f32 {
    let platform = object.body().filter(|body| body.response == Response::OneWay && body.grid().is_none());
    let Some(rect) = platform.map(Body::rect) else { return 0.0 };
    object.extras().fitted_box.replace(rect).map_or(0.0, |old| rect.y - old.y)
}
