//! Bodies and boxes in a world: forces, movement among solids, touches and queries.

mod context;
mod forces;
mod paths;
mod probes;
mod queries;
mod rigid;
mod solids;
mod solver;
mod tile_sweep;
mod touches;

use glam::Vec2;

pub(super) use context::StepContext;
pub(super) use probes::Probe;
pub use queries::Hit;
pub(super) use queries::{cast, overlapping};
use rigid::Simulation;
pub(super) use solids::solid_blocks;
use solver::{Solver, Workspace};
pub(super) use touches::Sensors;
use touches::Touches;

use super::body::{Grip, LastSweep};
use super::event::Event;
use super::id::Id;
use super::object::{Flag, GameObject2D};
use super::objects::Objects;
use crate::base::digest::digest_fields;
use crate::base::error::Log;

#[derive(Clone, Default)]
pub(super) struct Physics {
    pub touches: Touches,
    /// The bodies that held on to something in the last step.
    climbers: Vec<Id>,
    /// This is made when the world gets its first rigid body.
    rigid: Option<Box<Simulation>>,
    work: Workspace,
}

digest_fields!(Physics: touches; except climbers, rigid, work);

impl Physics {
    /// Empties and lends the two lists that the movement pass fills: the bodies for the solver, and the sensors.
    pub fn begin_step(&mut self) -> (&mut Vec<usize>, &mut Sensors) {
        self.work.bodies.clear();
        (&mut self.work.bodies, self.touches.begin_step())
    }

    fn solver<'a>(&'a mut self, context: StepContext<'a>) -> Solver<'a> {
        let StepContext { objects, events, log, gravity, seconds } = context;
        Solver { objects, work: &mut self.work, climbers: &mut self.climbers, events, log, gravity, seconds }
    }

    /// Moves the bodies that no solid stops: solids themselves, and reporting bodies.
    pub fn move_unstoppable_bodies(&mut self, context: StepContext<'_>) {
        self.solver(context).move_unstoppable_bodies();
        if self.work.has_rigid_bodies {
            self.expect_rigid_bodies();
        }
    }

    /// Moves all other bodies among the solids.
    pub fn move_other_bodies(&mut self, context: StepContext<'_>) {
        let mut rigid = self.rigid.take();
        let earlier_events = context.events.len();
        let mut solver = self.solver(context);
        solver.move_other_bodies();
        if let Some(rigid) = &mut rigid {
            rigid.note_neighbours(solver.movers_near_rigid_bodies(), &solver.events[earlier_events..]);
        }
        self.rigid = rigid;
    }

    /// Makes ready for rigid bodies. A world that has none does not pay for them.
    pub fn expect_rigid_bodies(&mut self) {
        self.rigid.get_or_insert_default();
    }

    /// Works out where the rigid bodies among the first `entry_count` objects go in this step.
    pub fn move_rigid_bodies(&mut self, context: StepContext<'_>, entry_count: usize) {
        if let Some(rigid) = &mut self.rigid {
            rigid.step(context, entry_count);
        }
    }

    /// About how many bytes a clone takes.
    pub fn heap_size(&self) -> usize {
        self.touches.heap_size() + self.rigid.as_ref().map_or(0, |rigid| rigid.heap_size())
    }

    /// Finds this step's touches, and queues an event for each that has begun or ended.
    pub fn find_touches(&mut self, objects: &mut Objects, events: &mut Vec<Event>, log: &Log) {
        objects.has_despawned_since_touches = false;
        self.touches.find(objects, &mut self.work.turns, events, log);
    }

    /// Sets [`Flag::Riding`] on the bodies whose carrier may move or is off the pixel grid. `may_yet_move` says whether a
    /// binding may still move an object in this step.
    pub fn flag_riders(&self, objects: &mut Objects, may_yet_move: impl Fn(Id) -> bool) {
        // Most bodies stand on the same ground, so the last answer is kept.
        let mut last_carrier = Id::WORLD;
        let mut is_last_unsteady = false;
        for &(index, carrier) in &self.work.carried_by_still {
            if carrier != last_carrier {
                last_carrier = carrier;
                is_last_unsteady =
                    objects.get(carrier).is_some_and(|it| may_yet_move(carrier) || !is_still_on_grid(it));
            }
            if is_last_unsteady {
                objects.entry_mut(index).set_flag(Flag::Riding, true);
            }
        }
    }

    /// Records where events and late behaviours have moved solids and held objects to, so that the next step carries
    /// bodies along those moves.
    pub fn record_late_moves(&self, objects: &mut Objects) {
        for place in 0..objects.indexes.active_solids().len() {
            let id = objects.indexes.active_solids()[place];
            let Some((solid, sweep)) = objects.get(id).and_then(|it| Some((it, it.body()?.last_sweep?))) else {
                continue;
            };
            let extended = extend(sweep, solid);
            if extended != Some(sweep)
                && let Some(body) = objects.get_mut(id).and_then(GameObject2D::body_mut)
            {
                body.last_sweep = extended;
            }
        }
        for &id in &self.climbers {
            let Some(grip) = objects.get(id).and_then(|climber| climber.body()?.grip) else { continue };
            let last_sweep = grip.last_sweep.and_then(|sweep| extend(sweep, objects.get(grip.id)?));
            if let Some(body) = objects.get_mut(id).and_then(GameObject2D::body_mut) {
                body.grip = Some(Grip { last_sweep, ..grip });
            }
        }
    }
}

/// The record of a sweep with the object's position at the end of the step, unless the object has been teleported.
fn extend(sweep: LastSweep, object: &GameObject2D) -> Option<LastSweep> {
    let is_unbroken = object.moved_smoothly || object.position == sweep.last_position;
    is_unbroken.then_some(LastSweep { last_position: object.position, ..sweep })
}

/// Whether a carrier stands still with its edges on whole pixels. A rider is then drawn the same with it or without it.
fn is_still_on_grid(carrier: &GameObject2D) -> bool {
    let corner = carrier.position + carrier.body().map_or(Vec2::ZERO, |body| body.rect().min());
    corner == corner.as_ivec2().as_vec2() && carrier.motion() == Vec2::ZERO && carrier.remainder() == Vec2::ZERO
}
