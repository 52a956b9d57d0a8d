//! What a game can do with an object that plays a skeleton, beyond what it can do with any sheet.

use std::collections::BTreeSet;

use glam::{Affine2, Vec2};

use super::GameObject2D;
use super::rig::{Layer, Rig};
use crate::base::error::{Diagnostic, suggest};
use crate::base::math;
use crate::base::name::Name;
use crate::model::skeleton::{BoneControl, SkeletonFrame};
use crate::model::sprite::{Crossing, Playhead};

impl GameObject2D {
    /// Sets the length of its [cross-fades](Self::set_cross_fade).
    #[must_use]
    pub fn with_cross_fade(mut self, seconds: f32) -> Self {
        self.set_cross_fade(seconds);
        self
    }

    /// From now on, its skeleton takes that many seconds to blend into each state or layer, in place of the fade time that
    /// each animation has in its file. With 0 it changes at once.
    pub fn set_cross_fade(&mut self, seconds: f32) {
        self.rig().fade_seconds = Some(if seconds > 0.0 { seconds } else { 0.0 });
    }

    /// Shows its skeleton in the skin of that name, and in the default skin where that has nothing.
    #[track_caller]
    pub fn set_skin(&mut self, skin: &str) {
        let names = |frame: &SkeletonFrame| {
            let skins = frame.skeleton.armatures.iter().flat_map(|armature| &armature.skins);
            Vec::from_iter(BTreeSet::from_iter(skins.map(|skin| skin.name.clone())))
        };
        if self.extras.as_ref().and_then(|it| it.rig.as_ref()).is_none_or(|rig| rig.skin != skin)
            && self.knows("skin", skin, names)
        {
            self.rig().skin = skin.into();
        }
    }

    /// Plays a second state over its own, on those bones and all that hang from them. With no bones it takes all.
    ///
    /// The state moves only what it has keys for. It fires its events and [`Finished`](crate::Event::Finished), and ends when
    /// it has finished or is [stopped](Self::stop_layer). If it is playing already, it goes on.
    #[track_caller]
    pub fn play_layer(&mut self, state: &str, bones: &[&str]) {
        let Some(mut playhead) = self.playhead.clone().filter(|it| it.frame().skeleton().is_some()) else {
            return self.report(no_skeleton("state", state));
        };
        if let Err(problem) = playhead.switch(state) {
            return self.report(problem);
        }
        for bone in bones {
            if !self.has_bone(bone) {
                return;
            }
        }
        let state = playhead.state();
        let rig = self.rig();
        let earlier = rig.layers.iter().position(|layer| layer.playhead.state() == state);
        if earlier.is_some_and(|index| !rig.layers[index].is_ending) {
            return;
        }
        let weight = earlier.map_or(0.0, |index| rig.layers.remove(index).weight);
        let bones = bones.iter().map(|&bone| bone.into()).collect();
        let mut layer =
            Layer { playhead: Playhead::with_only(state, &playhead.sprite()), bones, weight, is_ending: false };
        layer.weight = weight.max(layer.fade_share(rig.fade_seconds, 0.0));
        rig.layers.push(layer);
    }

    /// Fades out the [layer](Self::play_layer) that plays that state, if there is one.
    pub fn stop_layer(&mut self, state: &str) {
        let Some(rig) = self.existing_rig() else { return };
        for layer in rig.layers.iter_mut().filter(|layer| layer.playhead.has_state(state)) {
            layer.is_ending = true;
            layer.weight -= layer.fade_share(rig.fade_seconds, 0.0);
        }
        rig.layers.retain(|layer| !layer.is_ending || layer.weight > 0.0);
    }

    /// Keeps a bone pointing at a place in the world, until it is [released](Self::release_bone).
    #[track_caller]
    pub fn aim_bone(&mut self, bone: &str, target: Vec2) {
        self.control(bone, |control| control.target = Some(target));
    }

    /// Keeps a bone at a place in the world, until it is [released](Self::release_bone). If the bone is the target of
    /// inverse kinematics, the limb reaches for that place.
    #[track_caller]
    pub fn move_bone(&mut self, bone: &str, position: Vec2) {
        self.control(bone, |control| control.position = Some(position));
    }

    /// Keeps a bone turned that much further than its animations turn it, until it is [released](Self::release_bone).
    #[track_caller]
    pub fn turn_bone(&mut self, bone: &str, radians: f32) {
        self.control(bone, |control| control.turn = if radians.is_finite() { radians } else { 0.0 });
    }

    /// Leaves a bone to its animations again.
    #[track_caller]
    pub fn release_bone(&mut self, bone: &str) {
        if self.has_bone(bone) {
            self.rig().controls.retain(|(name, _)| name != bone);
        }
    }

    #[track_caller]
    fn control(&mut self, bone: &str, change: impl FnOnce(&mut BoneControl)) {
        if !self.has_bone(bone) {
            return;
        }
        let controls = &mut self.rig().controls;
        let index = controls.iter().position(|(name, _)| name == bone).unwrap_or_else(|| {
            controls.push((bone.into(), BoneControl::default()));
            controls.len() - 1
        });
        change(&mut controls[index].1);
        self.update_bone_controls();
    }

    /// Call this when it has moved, so that the bones that the game controls keep to their places in the world.
    pub(in crate::world) fn update_bone_controls(&mut self) {
        let axis = math::from_angle(-self.rotation);
        let unturned = Affine2::from_cols(axis, axis.perp(), Vec2::ZERO) * Affine2::from_translation(-self.position);
        let from_world = Affine2::from_scale(self.signed_scale().recip()) * unturned;
        if let Some(rig) = self.existing_rig() {
            rig.from_world = from_world;
        }
    }

    /// Lets a step pass for its skeleton, after its playhead has moved. Returns whether the game controls any bone.
    pub(in crate::world) fn step_skeleton(
        &mut self,
        nanos: u64,
        seconds: f32,
        crossed: impl FnMut(Crossing<'_>),
    ) -> bool {
        let Self { playhead: Some(playhead), extras, .. } = self else { return false };
        let rig = extras.get_or_insert_default().rig.get_or_insert_default();
        rig.step(playhead, nanos, seconds, crossed);
        !rig.controls.is_empty()
    }

    /// Call this after its playhead has been changed.
    pub(in crate::world) fn follow_playhead(&mut self) {
        let Self { playhead: Some(playhead), extras, .. } = self else { return };
        if playhead.shows_skeleton() {
            extras.get_or_insert_default().rig.get_or_insert_default().follow(playhead);
        } else if let Some(rig) = extras.as_mut().and_then(|it| it.rig.as_mut()).filter(|_| SkeletonFrame::IS_LINKED) {
            rig.follow(playhead);
        }
    }

    /// Its rig, which is about to be changed. It gets one if it has none.
    fn rig(&mut self) -> &mut Rig {
        let rig = self.extras().rig.get_or_insert_default();
        rig.forget_frame();
        rig
    }

    /// The same, if it has one.
    pub(super) fn existing_rig(&mut self) -> Option<&mut Rig> {
        let rig = self.extras.as_mut()?.rig.as_deref_mut().filter(|_| SkeletonFrame::IS_LINKED)?;
        rig.forget_frame();
        Some(rig)
    }

    #[track_caller]
    fn has_bone(&mut self, bone: &str) -> bool {
        let is_known = self.playhead.as_ref().and_then(|it| it.frame().skeleton()?.armature().bone(bone)).is_some();
        is_known || self.knows("bone", bone, |frame| frame.armature().bones.iter().map(|it| it.name.clone()).collect())
    }

    /// Whether a name is among those of its skeleton. If not, that is reported.
    #[track_caller]
    fn knows(&mut self, kind: &str, name: &str, names: impl FnOnce(&SkeletonFrame) -> Vec<Name>) -> bool {
        let problem = match self.playhead.as_ref().and_then(|it| Some((it.origin(), names(it.frame().skeleton()?)))) {
            Some((_, names)) if names.iter().any(|known| known == name) => return true,
            Some((file, names)) => Diagnostic::error(format!("{} has no {kind} `{name}`", file.display()))
                .with_help(suggest(name, names.iter().map(Name::as_str))),
            None => no_skeleton(kind, name),
        };
        self.report(problem);
        false
    }
}

fn no_skeleton(kind: &str, name: &str) -> Diagnostic {
    Diagnostic::error(format!("the {kind} `{name}` is asked of an object that shows no skeleton"))
}
