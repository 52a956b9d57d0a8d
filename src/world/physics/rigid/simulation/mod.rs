//! The rigid bodies of one world, and all that they meet, as `rapier2d` has them.

mod bodies;
mod bumps;
mod ground;
mod joints;
mod pushers;
mod space;

use bodies::Bodies;
use ground::Ground;
use joints::Joints;
use pushers::Pushers;
use space::Space;

use crate::world::event::Event;
use crate::world::id::Id;
use crate::world::physics::context::StepContext;

/// A longer step is split, since a stack would not stand through it.
const LONGEST_SUBSTEP: f32 = 1.0 / 59.0;
/// In a step that would need more, rigid bodies move for only this many substeps.
const MAX_SUBSTEPS: f32 = 64.0;
/// About what one body, with its contacts, adds to a snapshot.
const BYTES_PER_COLLIDER: usize = 3_000;

#[derive(Clone, Default)]
pub(in crate::world::physics) struct Simulation {
    space: Space,
    bodies: Bodies,
    ground: Ground,
    joints: Joints,
    pushers: Pushers,
    has_begun: bool,
    /// A buffer for the solids that may have changed.
    solids: Vec<Id>,
}

impl Simulation {
    /// Only the first `entry_count` objects take part.
    pub fn step(&mut self, context: StepContext<'_>, entry_count: usize) {
        let StepContext { objects, events, gravity, seconds, .. } = context;
        if seconds <= 0.0 || !gravity.is_finite() {
            return self.bodies.hold(objects);
        }
        let Self { space, bodies, ground, joints, pushers, solids, .. } = self;
        // A solid that rests has not been touched since it was last looked at, and a rigid body never rests.
        solids.clear();
        if std::mem::replace(&mut self.has_begun, true) {
            solids.extend_from_slice(objects.indexes.active_solids());
        } else {
            solids.extend(objects.iter().filter(|it| it.body().is_some_and(|body| body.is_solid())).map(|it| it.id()));
        }
        solids.sort_unstable();
        solids.dedup();

        let count = (seconds / LONGEST_SUBSTEP).ceil();
        let substep = seconds / count;
        space.set_gravity(gravity);
        let needed_area = bodies.take_changes(space, objects, solids, entry_count, seconds);
        ground.take_changes(space, objects, solids, needed_area, seconds);
        joints.take_changes(space, objects, bodies);
        pushers.take_changes(space, objects);

        let count = count.min(MAX_SUBSTEPS) as u32;
        for left in (1..=count).rev() {
            ground.aim_moving_solids(space, left);
            joints.aim_anchors(space, objects, left, seconds);
            space.step(substep);
            joints.break_overloaded(space, objects, events, substep);
            bodies.read_results(space);
            bumps::report(space, objects, bodies, events, gravity * substep);
        }
        bodies.hand_back(objects);
    }

    /// Records which other bodies are near a rigid one now, and how hard they have hit one in this step.
    pub fn note_neighbours(&mut self, movers: impl Iterator<Item = Id>, events: &[Event]) {
        self.pushers.note_neighbours(movers, events, |id| self.bodies.find(id).is_some());
    }

    /// About how many bytes a clone takes.
    pub fn heap_size(&self) -> usize {
        self.space.colliders.len() * BYTES_PER_COLLIDER
    }
}
