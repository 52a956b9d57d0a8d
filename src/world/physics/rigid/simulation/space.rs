//! `rapier2d`'s own state, and the rules by which its colliders meet.

use glam::Vec2;
use rapier2d::prelude::*;

use crate::base::math;
use crate::collide::Mask;
use crate::world::id::Id;

/// The pixels that stand for a metre in `rapier2d`'s tolerances.
const PIXELS_PER_METRE: f32 = 32.0;
/// How stiff contacts are, in hertz. At `rapier2d`'s own 30 a stack of 20 crates is 12 pixels short, and at this 3. Above a
/// quarter of the solver's passes in a second, stacks shake apart.
const CONTACT_FREQUENCY: f32 = 60.0;
/// A one-way platform holds what presses on it within this angle of straight down, in radians.
const ONE_WAY_ANGLE: f32 = 1.0;
/// A contact whose normal has less than this along that of an edge meets the edge's end, and is left to the next edge.
const EDGE_ON: f32 = 0.1;
/// The solver's passes over the contacts in each step.
const SOLVER_ITERATIONS: usize = 4;

pub(super) fn to_rapier(vector: Vec2) -> Vector {
    Vector::new(vector.x, vector.y)
}

pub(super) fn from_rapier(vector: Vector) -> Vec2 {
    Vec2::new(vector.x, vector.y)
}

pub(super) fn pose(position: Vec2, radians: f32) -> Pose {
    pose_along(position, math::from_angle(radians))
}

/// `axis` has a length of 1.
pub(super) fn pose_along(position: Vec2, axis: Vec2) -> Pose {
    Pose::from_parts(to_rapier(position), Rotation::from_cos_sin_unchecked(axis.x, axis.y))
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Rigid,
    Solid,
    OneWay,
    /// It stands in for a body that is not rigid.
    Pusher,
}

/// What a collider belongs to.
#[derive(Clone)]
pub(super) struct Owner {
    /// [`Id::WORLD`] for the solids that stand still, which share a collider.
    pub id: Id,
    pub kind: Kind,
    pub mask: Mask,
}

impl Owner {
    fn is_stopped_by(&self, other: &Self) -> bool {
        let seeks = |layer| self.mask.seeks(layer, &other.mask).unwrap_or(true);
        match (self.kind, other.kind) {
            (Kind::Solid | Kind::OneWay, _) => true,
            (_, Kind::Pusher) => seeks("body"),
            (_, Kind::OneWay) => seeks("solid") || seeks("one_way"),
            _ => seeks("solid"),
        }
    }
}

/// By the index of each collider's handle.
#[derive(Clone, Default)]
struct Owners(Vec<Option<Owner>>);

impl Owners {
    fn of(&self, collider: ColliderHandle) -> Option<&Owner> {
        self.0.get(collider.into_raw_parts().0 as usize)?.as_ref()
    }
}

impl PhysicsHooks for Owners {
    fn filter_contact_pair(&self, context: &PairFilterContext<'_>) -> Option<SolverFlags> {
        let [a, b] = [self.of(context.collider1)?, self.of(context.collider2)?];
        (a.is_stopped_by(b) && b.is_stopped_by(a)).then(SolverFlags::default)
    }

    /// One-way platforms ask for this, and so do single edges of solids, which push only outward.
    fn modify_solver_contacts(&self, context: &mut ContactModificationContext<'_>) {
        let outward = |collider: ColliderHandle| {
            context.colliders[collider].shape().as_segment().map(|edge| -(edge.b - edge.a).perp().normalize())
        };
        if let Some(allowed) = outward(context.collider1).or_else(|| outward(context.collider2).map(|it| -it)) {
            let from_behind = context.rigid_mut().filter(|contacts| contacts.normal.dot(allowed) < EDGE_ON);
            return from_behind.into_iter().for_each(|contacts| contacts.solver_contacts.clear());
        }
        let is_first = self.of(context.collider1).is_some_and(|owner| owner.kind == Kind::OneWay);
        // The normal leads out of the first collider, and is given in that one's own space.
        let out_of_first = Vector::new(0.0, if is_first { -1.0 } else { 1.0 });
        let allowed = context.colliders[context.collider1].rotation().inverse() * out_of_first;
        context.update_as_oneway_platform(allowed, ONE_WAY_ANGLE);
    }
}

/// It holds only buffers, so a snapshot leaves it out.
#[derive(Default)]
struct Pipeline(PhysicsPipeline);

impl Clone for Pipeline {
    fn clone(&self) -> Self {
        Self::default()
    }
}

#[derive(Clone, Default)]
pub(super) struct Space {
    pub bodies: RigidBodySet,
    pub colliders: ColliderSet,
    pub joints: ImpulseJointSet,
    pub contacts: NarrowPhase,
    owners: Owners,
    gravity: Vec2,
    islands: IslandManager,
    broad_phase: BroadPhaseBvh,
    multibody_joints: MultibodyJointSet,
    soft_bodies: SoftBodySet,
    ccd: CCDSolver,
    pipeline: Pipeline,
}

impl Space {
    pub fn set_gravity(&mut self, gravity: Vec2) {
        if std::mem::replace(&mut self.gravity, gravity) != gravity {
            for (_, body) in self.bodies.iter_mut() {
                body.wake_up(true);
            }
        }
    }

    pub fn step(&mut self, seconds: f32) {
        let softness =
            SpringCoefficients { natural_frequency: CONTACT_FREQUENCY, ..SpringCoefficients::contact_defaults() };
        let parameters = IntegrationParameters {
            contact_softness: softness,
            dt: seconds,
            length_unit: PIXELS_PER_METRE,
            num_solver_iterations: SOLVER_ITERATIONS,
            ..IntegrationParameters::default()
        };
        self.pipeline.0.step(
            to_rapier(self.gravity),
            &parameters,
            &mut self.islands,
            &mut self.broad_phase,
            &mut self.contacts,
            &mut self.bodies,
            &mut self.colliders,
            &mut self.joints,
            &mut self.multibody_joints,
            &mut self.soft_bodies,
            &mut self.ccd,
            &self.owners,
            &(),
        );
    }

    /// The force of a joint is its impulse in the last of the solver's passes, over the time of one pass.
    pub fn force_of(impulse: f32, seconds: f32) -> f32 {
        impulse * SOLVER_ITERATIONS as f32 / seconds
    }

    pub fn owner(&self, collider: ColliderHandle) -> Option<&Owner> {
        self.owners.of(collider)
    }

    /// Of two colliders, the one with less friction decides that, and the one that bounces more decides that.
    pub fn add_collider(
        &mut self,
        collider: ColliderBuilder,
        parent: Option<RigidBodyHandle>,
        owner: Owner,
    ) -> ColliderHandle {
        let mut hooks = ActiveHooks::empty();
        hooks.set(ActiveHooks::FILTER_CONTACT_PAIRS, owner.mask.is_seeking());
        hooks.set(
            ActiveHooks::MODIFY_SOLVER_CONTACTS,
            owner.kind == Kind::OneWay || collider.shape.as_segment().is_some(),
        );
        let collider = collider
            .active_hooks(hooks)
            .friction_combine_rule(CoefficientCombineRule::Min)
            .restitution_combine_rule(CoefficientCombineRule::Max);
        let handle = match parent {
            Some(parent) => self.colliders.insert_with_parent(collider, parent, &mut self.bodies),
            None => self.colliders.insert(collider),
        };
        let index = handle.into_raw_parts().0 as usize;
        self.owners.0.resize(self.owners.0.len().max(index + 1), None);
        self.owners.0[index] = Some(owner);
        handle
    }

    /// This wakes what touches it.
    pub fn remove_collider(&mut self, collider: ColliderHandle) {
        self.colliders.remove(collider, &mut self.islands, &mut self.bodies, &mut self.soft_bodies, true);
    }

    /// Its colliders and its joints go with it.
    pub fn remove_body(&mut self, body: RigidBodyHandle) {
        let Self { islands, colliders, joints, multibody_joints, soft_bodies, .. } = self;
        self.bodies.remove(body, islands, colliders, joints, multibody_joints, soft_bodies, true);
    }
}
