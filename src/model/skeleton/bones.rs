//! Places each bone in its armature's space, with inverse kinematics and with what a game asks of it.

use glam::{Affine2, Mat2, Vec2, vec2};

use super::animation::ConstraintState;
use super::armature::{Armature, Constraint, Inherits};
use super::local_pose::LocalPose;
use super::transform::{Transform, shortest_turn};
use crate::base::digest::digest_fields;
use crate::base::math;

/// What a game has asked of one bone, on top of its animations.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct BoneControl {
    /// Where it is to be.
    pub position: Option<Vec2>,
    /// What it is to point at.
    pub target: Option<Vec2>,
    /// How much further it is turned, in radians.
    pub turn: f32,
}

digest_fields!(BoneControl: position, target, turn);

/// `controls` has the index of a bone with each, and is in the armature's space.
pub(super) fn place_bones(armature: &Armature, local: &LocalPose, controls: &[(usize, BoneControl)]) -> Vec<Affine2> {
    let mut bones = Bones { armature, local, controls, placed: vec![Affine2::IDENTITY; armature.bones.len()] };
    for index in 0..armature.bones.len() {
        bones.place(index);
    }
    for (constraint, state) in armature.constraints.iter().zip(&local.constraints) {
        if state.weight > 0.0 {
            bones.reach(constraint, *state);
        }
    }
    bones.placed
}

struct Bones<'a> {
    armature: &'a Armature,
    local: &'a LocalPose,
    controls: &'a [(usize, BoneControl)],
    placed: Vec<Affine2>,
}

impl Bones<'_> {
    /// Places a bone on its parent, which has been placed.
    fn place(&mut self, index: usize) {
        let bone = &self.armature.bones[index];
        let control = self.controls.iter().find(|(own, _)| *own == index).map(|(_, it)| *it).unwrap_or_default();
        let local = Transform { rotation: self.local.bones[index].rotation + control.turn, ..self.local.bones[index] };
        let mut placed =
            bone.parent.map_or_else(|| local.matrix(), |it| on_parent(local, self.placed[it], bone.inherits));
        placed.translation = control.position.unwrap_or(placed.translation);
        if let Some(target) = control.target {
            placed = turned(placed, angle_between(placed.x_axis, target - placed.translation));
        }
        self.placed[index] = placed;
    }

    /// Turns a bone about its own place, and with it all that hangs from it.
    fn turn(&mut self, index: usize, radians: f32) {
        self.placed[index] = turned(self.placed[index], radians);
        let mut has_moved = vec![false; self.placed.len()];
        has_moved[index] = true;
        for later in index + 1..self.placed.len() {
            if self.armature.bones[later].parent.is_some_and(|parent| has_moved[parent]) {
                has_moved[later] = true;
                self.place(later);
            }
        }
    }

    fn reach(&mut self, constraint: &Constraint, state: ConstraintState) {
        let target = self.placed[constraint.target].translation;
        let lower = self.placed[constraint.bone];
        let Some(upper) = constraint.upper else {
            let turn = angle_between(lower.x_axis, target - lower.translation);
            return self.turn(constraint.bone, turn * state.weight);
        };
        let root = self.placed[upper].translation;
        let upper_arm = lower.translation - root;
        let lower_length = lower.x_axis.length() * self.armature.bones[constraint.bone].length;
        let Some(direction) = (target - root).try_normalize() else { return };

        // The joint is where a circle about the root meets one about the target. If they do not meet, the limb is straight.
        let (distance, upper_length) = (target.distance(root), upper_arm.length());
        let along =
            (distance * distance + upper_length * upper_length - lower_length * lower_length) / (2.0 * distance);
        let along = along.clamp(-upper_length, upper_length);
        let is_mirrored =
            self.armature.bones[upper].parent.is_some_and(|it| self.placed[it].matrix2.determinant() < 0.0);
        let side = if state.bends_clockwise == is_mirrored { 1.0 } else { -1.0 };
        let joint = direction.rotate(vec2(along, side * (upper_length * upper_length - along * along).max(0.0).sqrt()));

        // With a weight below 1, each of the two joints makes that share of its own turn.
        let upper_turn = angle_between(upper_arm, joint);
        let lower_turn = shortest_turn(angle_between(lower.x_axis, target - root - joint) - upper_turn);
        self.turn(upper, upper_turn * state.weight);
        let wanted = math::from_angle((upper_turn + lower_turn) * state.weight).rotate(lower.x_axis);
        self.turn(constraint.bone, angle_between(self.placed[constraint.bone].x_axis, wanted));
    }
}

fn on_parent(mut local: Transform, parent: Affine2, inherits: Inherits) -> Affine2 {
    let position = if inherits.position { parent.transform_point2(local.position) } else { local.position };
    let is_mirrored = parent.matrix2.determinant() < 0.0;
    let basis = match (inherits.rotation, inherits.scale) {
        (true, true) => parent.matrix2,
        (false, true) => {
            local.rotation -= math::to_angle(parent.x_axis);
            parent.matrix2
        }
        (true, false) => {
            let axis = parent.x_axis.normalize_or(Vec2::X);
            if is_mirrored && !inherits.mirroring {
                local.rotation = -local.rotation;
            }
            Mat2::from_cols(axis, if is_mirrored && inherits.mirroring { -axis.perp() } else { axis.perp() })
        }
        (false, false) => Mat2::IDENTITY,
    };
    Affine2::from_mat2_translation(basis * local.matrix().matrix2, position)
}

/// The short turn from one direction to another, or 0 if either has no length.
fn angle_between(from: Vec2, to: Vec2) -> f32 {
    let turn = vec2(from.dot(to), from.perp_dot(to));
    if turn == Vec2::ZERO { 0.0 } else { math::to_angle(turn) }
}

fn turned(bone: Affine2, radians: f32) -> Affine2 {
    let turn = math::from_angle(radians);
    Affine2::from_cols(turn.rotate(bone.x_axis), turn.rotate(bone.y_axis), bone.translation)
}
