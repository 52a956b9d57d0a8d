//! Inverse kinematics: a chain of joined objects that reaches for a target.
//!
//! All joints bend by the same angle, so the pose follows from the target alone, with nothing to flicker between.

use std::f64::consts::PI;
use std::panic::Location;

use glam::DVec2;

use super::joint::handedness;
use super::{Link, Rule};
use crate::base::error::{Diagnostic, Result};
use crate::world::{Attr, GameObject2D, Id, World};

/// Bends that are tried in turn, before the one that reaches is narrowed down.
const TRIED_BENDS: u8 = 64;
const HALVINGS: u8 = 24;

/// Which way a limb turns at its joints, going from its root to its tip. A flip mirrors it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bend {
    /// As the knee of a figure that faces right.
    Clockwise,
    /// As its elbow.
    Counterclockwise,
}

pub(super) struct Reach {
    /// From the root to the tip.
    chain: Vec<Id>,
    target: Id,
    bend: Bend,
}

#[derive(Clone, Copy)]
pub(super) struct Bone {
    /// From its pivot to the next one's, while it is not rotated.
    arm: DVec2,
    handedness: f32,
}

impl World {
    /// Keeps turning the joined objects from `root` down to `tip`'s parent, so that `tip`'s pivot is on `target`'s.
    ///
    /// Out of reach, the limb points straight at it. [`unbind`](Self::unbind) a bone's `local_rotation` to end it.
    #[track_caller]
    pub fn reach(&mut self, root: Id, tip: Id, target: Id, bend: Bend) -> Result {
        let caller = Location::caller();
        let upward = std::iter::successors(Some(tip), |&id| self.bindings.parent_of(id).filter(|_| id != root));
        let mut chain: Vec<_> = upward.collect();
        chain.reverse();
        if chain.len() < 2 || chain[0] != root || self.get(target).is_none() {
            let [root, tip] = [root, tip].map(|id| self.label(id));
            let message = format!("`{tip}` cannot reach: it must be joined below `{root}`, and its target must exist");
            return Err(Diagnostic::error(message).in_code(caller).into());
        }
        let base = self[root].joint().map(|joint| joint.parent());
        let turn = |id| Attr::built_in(id, if id == root && base.is_none() { "rotation" } else { "local_rotation" });
        let outputs: Vec<_> = chain[..chain.len() - 1].iter().copied().map(turn).collect();
        let locals = chain.iter().flat_map(|&id| Attr::local_pose(id)).filter(|&attr| attr != turn(attr.owner()));
        let inputs = Attr::pose(base.unwrap_or(root)).filter(|attr| !outputs.contains(attr));
        let inputs = inputs.chain(locals).chain(Attr::position(target)).collect();
        let link = Link::new(inputs, outputs, Rule::Reach(Reach { chain, target, bend }));
        Ok(self.link(link).map_err(|problem| problem.in_code(caller))?)
    }
}

/// Where the tip is when the first bone points right and each joint turns by `bend`.
fn tip_at(bones: &[Bone], bend: f64) -> DVec2 {
    (0..).zip(bones).map(|(at, bone)| DVec2::from_angle(bend * f64::from(at)) * bone.arm.length()).sum()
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
    /// `None` once a part is gone, or has been joined to something else.
    pub fn solve(&self, world: &mut World, bones: &mut Vec<Bone>) -> Option<()> {
        let root = world.get(self.chain[0])?;
        let base = root.joint().and_then(|joint| Some((joint, world.get(joint.parent())?)));
        let (start, mut scale) = base.map_or((root.position, root.signed_scale()), |(joint, base)| {
            let arm = glam::Vec2::from_angle(base.rotation).rotate(joint.arm(base) * base.signed_scale());
            (base.position + arm, base.signed_scale() * joint.scale)
        });
        let mut outer = base.map(|(_, base)| (base.rotation, handedness(base.signed_scale())));

        bones.clear();
        for pair in self.chain.windows(2) {
            let joint = world.get(pair[1])?.joint().filter(|joint| joint.parent() == pair[0])?;
            bones
                .push(Bone { arm: (joint.arm(world.get(pair[0])?) * scale).as_dvec2(), handedness: handedness(scale) });
            scale *= joint.scale;
        }
        let to_target = (world.get(self.target)?.position - start).as_dvec2();
        if !to_target.is_finite() {
            return Some(());
        }
        let way = if self.bend == Bend::Clockwise { 1.0 } else { -1.0 } * f64::from(bones[0].handedness);
        let bend = way * bend_for(bones, to_target.length());
        let first = to_target.to_angle() - tip_at(bones, bend).to_angle();

        for ((at, bone), &id) in (0..).zip(bones.iter()).zip(&self.chain) {
            let rotation = (first + bend * f64::from(at) - bone.arm.to_angle()) as f32;
            let object: &mut GameObject2D = world.get_mut(id)?;
            match outer.replace((rotation, bone.handedness)) {
                Some((parent, handedness)) => object.joint_mut()?.rotation = (rotation - parent) * handedness,
                None => object.rotation = rotation,
            }
        }
        Some(())
    }
}
