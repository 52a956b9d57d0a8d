//! Inverse kinematics: a chain of joined objects that reaches for a target.
//!
//! All joints bend by the same angle, so the pose follows from the target alone, with nothing to flicker between.

use std::f64::consts::PI;

use glam::DVec2;

use super::parts::handedness;
use crate::base::math;
use crate::world::id::Id;
use crate::world::objects::Objects;

/// This many angles are tried in turn, and then the one that reaches is narrowed down by bisection.
const TRIED_BENDS: u8 = 64;
const HALVINGS: u8 = 24;

/// Which way a limb turns at its joints, going from its root to its tip. A flip mirrors it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bend {
    /// As the knee of a figure that faces right.
    Clockwise,
    /// As the elbow of a figure that faces right.
    Counterclockwise,
}

pub(super) struct Reach {
    /// The objects from the root to the tip.
    pub chain: Vec<Id>,
    pub target: Id,
    pub bend: Bend,
}

#[derive(Clone, Copy)]
pub(super) struct Bone {
    /// From its pivot to the next one's, while it is not rotated.
    arm: DVec2,
    handedness: f32,
}

/// Where the tip is when the first bone points right and each joint turns by `bend`.
fn tip_at(bones: &[Bone], bend: f64) -> DVec2 {
    (0..).zip(bones).map(|(at, bone)| math::from_angle_f64(bend * f64::from(at)) * bone.arm.length()).sum()
}

/// The least bend that brings the tip within `distance` of the root, or else the one that brings it nearest.
fn bend_for(bones: &[Bone], distance: f64) -> f64 {
    let length = |bend| tip_at(bones, bend).length();
    let mut slack = 0.0;
    for mut bent in (0..=TRIED_BENDS).map(|at| PI * f64::from(at) / f64::from(TRIED_BENDS)) {
        if length(bent) <= distance {
            for _ in 0..HALVINGS {
                let middle = (slack + bent) / 2.0;
                if length(middle) <= distance {
                    bent = middle;
                } else {
                    slack = middle;
                }
            }
            return bent;
        }
        if length(bent) > length(slack) {
            break;
        }
        slack = bent;
    }
    slack
}

impl Reach {
    /// Turns the bones. It returns `None` once a part is gone, or has been joined to something else.
    pub fn solve(&self, objects: &mut Objects, bones: &mut Vec<Bone>) -> Option<()> {
        let root = objects.get_until_removed(self.chain[0])?;
        let mut start = root.position;
        let mut scale = root.signed_scale();
        // The rotation and the handedness of what the next bone is joined to.
        let mut parent_pose = None;
        if let Some(joint) = root.joint()
            && let Some(base) = objects.get_until_removed(joint.parent())
        {
            start =
                base.position + math::from_angle(base.rotation).rotate(joint.arm(base.frame()) * base.signed_scale());
            scale = base.signed_scale() * joint.scale;
            let handedness = handedness(base.signed_scale());
            parent_pose = Some((base.rotation + joint.bone_angle(base.frame()) * handedness, handedness));
        }

        bones.clear();
        for pair in self.chain.windows(2) {
            let joint = objects.get_until_removed(pair[1])?.joint().filter(|joint| joint.parent() == pair[0])?;
            let arm = joint.arm(objects.get_until_removed(pair[0])?.frame()) * scale;
            bones.push(Bone { arm: arm.as_dvec2(), handedness: handedness(scale) });
            scale *= joint.scale;
        }
        let to_target = (objects.get_until_removed(self.target)?.position - start).as_dvec2();
        if !to_target.is_finite() {
            return Some(());
        }
        let sign = if self.bend == Bend::Clockwise { 1.0 } else { -1.0 } * f64::from(bones[0].handedness);
        let bend = sign * bend_for(bones, to_target.length());
        let first_angle = math::to_angle_f64(to_target) - math::to_angle_f64(tip_at(bones, bend));

        for ((number, bone), &id) in (0..).zip(bones.iter()).zip(&self.chain) {
            let rotation = (first_angle + bend * f64::from(number) - math::to_angle_f64(bone.arm)) as f32;
            let object = objects.get_mut(id)?;
            match parent_pose.replace((rotation, bone.handedness)) {
                Some((parent, handedness)) => object.joint_mut()?.rotation = (rotation - parent) * handedness,
                None => object.rotation = rotation,
            }
        }
        Some(())
    }
}
