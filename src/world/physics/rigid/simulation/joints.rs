//! The tethers of rigid bodies, as `rapier2d`'s joints.

use std::collections::BTreeMap;

use glam::Vec2;
use rapier2d::prelude::*;

use super::bodies::Bodies;
use super::space::{Space, from_rapier, pose_along, to_rapier};
use crate::world::body::{Tether, TetherKind};
use crate::world::event::Event;
use crate::world::id::Id;
use crate::world::object::GameObject2D;
use crate::world::objects::Objects;

/// How strongly a motor follows its speed. This is so high that only the motor's own limit counts.
const MOTOR_GAIN: f32 = 1e6;

#[derive(Clone, Default)]
pub(super) struct Joints {
    joints: Vec<Joint>,
    /// A body that stands for each other end that is not rigid: [`Id::WORLD`], or an object that it follows.
    anchors: BTreeMap<Id, RigidBodyHandle>,
}

#[derive(Clone)]
struct Joint {
    owner: Id,
    tether: Tether,
    /// The far end, and then the owner's body.
    bodies: [RigidBodyHandle; 2],
    handle: ImpulseJointHandle,
}

impl Joints {
    /// Adds, changes and removes joints as the bodies' tethers say.
    pub fn take_changes(&mut self, space: &mut Space, objects: &Objects, bodies: &Bodies) {
        let mut old = std::mem::take(&mut self.joints);
        // Most are found at the end, since they are in the same order as before.
        old.reverse();
        let mut old_anchors = std::mem::take(&mut self.anchors);
        for entry in bodies.tethered.iter().map(|&index| &bodies.entries[index]) {
            let tethers = objects.entries()[entry.index].body().into_iter().flat_map(|body| &body.tethers);
            for tether in tethers.filter(|tether| tether.is_valid() && tether.object != Some(entry.id)) {
                let id = tether.object.unwrap_or(Id::WORLD);
                let far_end = bodies.find(id).map(|other| other.handle).or_else(|| {
                    let position = if id == Id::WORLD { Vec2::ZERO } else { objects.get(id)?.position };
                    let new = || {
                        space
                            .bodies
                            .insert(RigidBodyBuilder::kinematic_position_based().translation(to_rapier(position)))
                    };
                    Some(*self.anchors.entry(id).or_insert_with(|| old_anchors.remove(&id).unwrap_or_else(new)))
                });
                let Some(pair) = far_end.map(|far_end| [far_end, entry.handle]) else { continue };
                let known = old.iter().rposition(|joint| joint.bodies == pair && joint.tether.has_place_of(tether));
                self.joints.push(match known {
                    Some(index) => old.remove(index).changed_to(space, tether),
                    None => Joint::new(space, entry.id, tether, pair),
                });
            }
        }
        for joint in old {
            space.joints.remove(joint.handle, true);
        }
        for handle in old_anchors.into_values() {
            space.remove_body(handle);
        }
    }

    /// Tells each anchor where to be after the next substep, of which `left` are still to come.
    pub fn aim_anchors(&self, space: &mut Space, objects: &Objects, left: u32, seconds: f32) {
        for (&id, &handle) in &self.anchors {
            let Some(end) = objects.get(id).map(|it| it.position + it.velocity * seconds).filter(|end| end.is_finite())
            else {
                continue;
            };
            let start = from_rapier(space.bodies[handle].translation());
            if start != end {
                space.bodies[handle]
                    .set_next_kinematic_translation(to_rapier(end.lerp(start, 1.0 - 1.0 / left as f32)));
            }
        }
    }

    /// Removes each tether that has had to pull harder than it can in the last substep, which took that many seconds.
    pub fn break_overloaded(
        &mut self,
        space: &mut Space,
        objects: &mut Objects,
        events: &mut Vec<Event>,
        seconds: f32,
    ) {
        self.joints.retain(|joint| {
            let Some(strength) = joint.tether.strength else { return true };
            let Some(simulated) = space.joints.get(joint.handle) else { return true };
            let along = simulated.data.motors[0].impulse + simulated.data.limits[0].impulse;
            let impulse = Vec2::new(simulated.impulses[0] + along, simulated.impulses[1]).length();
            if Space::force_of(impulse, seconds) <= strength {
                return true;
            }
            space.joints.remove(joint.handle, true);
            let owner = objects.index_of(joint.owner).map(|index| objects.entry_mut(index));
            if let Some(tethers) = owner.and_then(GameObject2D::body_mut).map(|body| &mut body.tethers)
                && let Some(index) = tethers.iter().position(|tether| *tether == joint.tether)
            {
                tethers.remove(index);
            }
            events.push(Event::TetherBroke { object: joint.owner, other: joint.tether.object.unwrap_or(Id::WORLD) });
            false
        });
    }
}

impl Joint {
    /// A hinge or a slider holds the two bodies as they are to each other now.
    fn new(space: &mut Space, owner: Id, tether: &Tether, bodies: [RigidBodyHandle; 2]) -> Self {
        let [far, own] = bodies.map(|handle| *space.bodies[handle].position());
        let on_far = match tether.kind {
            TetherKind::Slider { direction } => far.inverse() * pose_along(from_rapier(own.translation), direction),
            _ => pose_along(tether.anchor, Vec2::X),
        };
        let on_own = match tether.kind {
            TetherKind::Hinge | TetherKind::Slider { .. } => own.inverse() * far * on_far,
            _ => pose_along(tether.offset, Vec2::X),
        };
        let handle = space.joints.insert(bodies[0], bodies[1], joint_of(tether, [on_far, on_own]), true);
        Self { owner, tether: *tether, bodies, handle }
    }

    fn changed_to(self, space: &mut Space, tether: &Tether) -> Self {
        if *tether != self.tether
            && let Some(joint) = space.joints.get_mut(self.handle, true)
        {
            joint.data = joint_of(tether, [joint.data.local_frame1, joint.data.local_frame2]);
        }
        Self { tether: *tether, ..self }
    }
}

/// `frames` are where it is on the far body and on its own.
fn joint_of(tether: &Tether, frames: [Pose; 2]) -> GenericJoint {
    let length = tether.length.max(0.0);
    let (mut joint, free_axis): (GenericJoint, _) = match tether.kind {
        TetherKind::Hinge => (RevoluteJoint::new().into(), Some(JointAxis::AngX)),
        TetherKind::Slider { .. } => (PrismaticJoint::new(Vector::X).into(), Some(JointAxis::LinX)),
        TetherKind::Spring { stiffness, damping } => {
            (SpringJoint::new(length, stiffness.max(0.0), damping.max(0.0)).into(), None)
        }
        TetherKind::Rope => (RopeJoint::new(length).into(), None),
        // `rapier2d` has no joint for a fixed distance, and its springs are stable however stiff they are.
        TetherKind::Rod => (
            *SpringJoint::new(length, 1e8, 1e6).data.set_motor_model(JointAxis::LinX, MotorModel::AccelerationBased),
            None,
        ),
    };
    joint.set_local_frame1(frames[0]).set_local_frame2(frames[1]).set_contacts_enabled(free_axis.is_none());
    if let Some(axis) = free_axis {
        if let Some(limits) = tether.limits {
            joint.set_limits(axis, limits);
        }
        if let Some([speed, force]) = tether.motor {
            joint.set_motor_velocity(axis, speed, MOTOR_GAIN).set_motor_max_force(axis, force.max(0.0));
        }
    }
    joint
}
