//! All the values that animations set, before the bones are placed.

use std::sync::Arc;

use glam::{Vec2, vec2};

use super::animation::{Animation, ConstraintState, SlotTracks};
use super::armature::Armature;
use super::keys::Moment;
use super::transform::{Transform, shortest_turn};
use crate::base::name::Name;
use crate::model::mesh::ColorTransform;

#[derive(Clone)]
pub(crate) struct LocalPose {
    pub(super) bones: Vec<Transform>,
    pub(super) slots: Vec<SlotState>,
    /// For each mesh, what is added to its first vertices.
    pub(super) deforms: Vec<Vec<Vec2>>,
    pub(super) constraints: Vec<ConstraintState>,
    pub(super) order: Arc<[usize]>,
}

#[derive(Clone)]
pub(super) struct SlotState {
    pub attachment: Option<usize>,
    pub color: ColorTransform,
    /// What a nested armature has been told to play.
    pub nested_animation: Option<Name>,
    /// For how many seconds it has played, if a key started it. Otherwise it goes on through changes of state.
    pub nested_seconds: Option<f32>,
}

impl LocalPose {
    /// The pose `frame` frames into an animation. `will_repeat` says whether that goes back to its start afterwards.
    pub fn of(armature: &Armature, animation: &Animation, frame: f32, will_repeat: bool) -> Self {
        let slot = |slot: &super::armature::Slot| SlotState {
            attachment: slot.attachment,
            color: slot.color,
            nested_animation: None,
            nested_seconds: None,
        };
        let mut pose = Self {
            bones: armature.bones.iter().map(|bone| bone.setup).collect(),
            slots: armature.slots.iter().map(slot).collect(),
            deforms: vec![Vec::new(); armature.mesh_slots.len()],
            constraints: armature.constraints.iter().map(|constraint| constraint.setup).collect(),
            order: armature.order.clone(),
        };
        pose.apply(armature, animation, frame, will_repeat, &|_| true);
        pose
    }

    /// Sets what an animation has keys for, on the bones that `takes_part` accepts and on what those carry.
    pub fn apply(
        &mut self,
        armature: &Armature,
        animation: &Animation,
        frame: f32,
        will_repeat: bool,
        takes_part: &dyn Fn(usize) -> bool,
    ) {
        let moment = Moment { frame, period: will_repeat.then_some(animation.frames as f32) };
        let lerp = |from: &Vec2, to: &Vec2, amount, _| from.lerp(*to, amount);
        let turn = |&from: &Vec2, &to: &Vec2, amount: f32, is_wrapping| {
            let change = to - from;
            from + if is_wrapping { vec2(shortest_turn(change.x), shortest_turn(change.y)) } else { change } * amount
        };
        for (index, tracks) in animation.bones.iter().filter(|(index, _)| takes_part(*index)) {
            let setup = armature.bones[*index].setup;
            let angles = tracks.angles.at(moment, turn).unwrap_or_default();
            self.bones[*index] = Transform {
                position: setup.position + tracks.position.at(moment, lerp).unwrap_or_default(),
                rotation: setup.rotation + angles.x,
                skew: setup.skew + angles.y,
                scale: setup.scale * tracks.scale.at(moment, lerp).unwrap_or(Vec2::ONE),
            };
        }
        let has_slot = |slot: usize| takes_part(armature.slots[slot].bone);
        for (index, tracks) in animation.slots.iter().filter(|(index, _)| has_slot(*index)) {
            self.slots[*index].apply(tracks, moment, armature.frame_rate);
        }
        for (index, track) in animation.deforms.iter().filter(|(index, _)| has_slot(armature.mesh_slots[*index])) {
            self.deforms[*index] = track.at(moment, |from, to, amount, _| mix(from, to, amount)).unwrap_or_default();
        }
        for (index, track) in animation.constraints.iter().filter(|(it, _)| takes_part(armature.constraints[*it].bone))
        {
            let state = &mut self.constraints[*index];
            let weighted = |from: &ConstraintState, to: &ConstraintState, amount: f32, _| ConstraintState {
                weight: from.weight + (to.weight - from.weight) * amount,
                ..*from
            };
            *state = track.at(moment, weighted).unwrap_or(*state);
        }
        if let Some(key) = animation.order.passed(frame).next() {
            self.order = key.value.as_ref().unwrap_or(&armature.order).clone();
        }
    }

    /// Goes that share of the way to another pose of the same armature. What cannot be blended changes halfway.
    pub fn blend(&mut self, other: &Self, amount: f32) {
        let is_past_half = amount >= 0.5;
        for (own, other) in self.bones.iter_mut().zip(&other.bones) {
            *own = own.lerp(other, amount);
        }
        for (own, other) in self.slots.iter_mut().zip(&other.slots) {
            let color = own.color.lerp(other.color, amount);
            *own = SlotState { color, ..if is_past_half { other.clone() } else { own.clone() } };
        }
        for (own, other) in self.deforms.iter_mut().zip(&other.deforms) {
            *own = mix(own, other, amount);
        }
        for (own, other) in self.constraints.iter_mut().zip(&other.constraints) {
            own.weight += (other.weight - own.weight) * amount;
            own.bends_clockwise = if is_past_half { other.bends_clockwise } else { own.bends_clockwise };
        }
        if is_past_half {
            self.order = other.order.clone();
        }
    }
}

/// The shorter list counts as ending in zeros.
fn mix(from: &[Vec2], to: &[Vec2], amount: f32) -> Vec<Vec2> {
    let at = |list: &[Vec2], index: usize| list.get(index).copied().unwrap_or_default();
    (0..from.len().max(to.len())).map(|index| at(from, index).lerp(at(to, index), amount)).collect()
}

impl SlotState {
    fn apply(&mut self, tracks: &SlotTracks, moment: Moment, frame_rate: f32) {
        self.color = tracks.color.at(moment, |from, to, amount, _| from.lerp(*to, amount)).unwrap_or(self.color);
        let passed = || tracks.attachment.passed(moment.frame);
        self.attachment = passed().next().map_or(self.attachment, |key| key.value);
        let shown_since = passed().take_while(|key| key.value == self.attachment).last().map_or(0.0, |key| key.frame);
        let told = tracks.plays.passed(moment.frame).next().filter(|key| key.frame >= shown_since);
        let started = told.map(|key| key.frame).or((shown_since > 0.0).then_some(shown_since));
        self.nested_animation = told.map(|key| key.value.clone());
        self.nested_seconds = started.map(|frame| (moment.frame - frame) / frame_rate);
    }
}
