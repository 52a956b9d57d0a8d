//! One frame of a skeleton's animation, as a sheet's frame holds it.

use std::sync::Arc;

use glam::Vec2;

use super::animation::Animation;
use super::armature::{Armature, Skeleton};
use super::local_pose::LocalPose;
use super::pose::{Pose, Posing};

#[derive(Clone)]
pub(crate) struct SkeletonFrame {
    pub skeleton: Arc<Skeleton>,
    pub armature: usize,
    pub animation: usize,
    /// Counts from the start of the animation.
    pub number: u32,
    /// Where the armature's point 0, 0 is on the frame's canvas.
    pub origin: Vec2,
    /// An object's own copy of a frame has the pose that the object is in.
    pub live_pose: Option<Arc<Pose>>,
}

impl SkeletonFrame {
    /// False in a web page whose files hold no skeleton, so that the compiler leaves out the code for them.
    pub const IS_LINKED: bool = !cfg!(without = "dragonbones");

    pub fn armature(&self) -> &Armature {
        &self.skeleton.armatures[self.armature]
    }

    pub fn animation(&self) -> &Animation {
        &self.armature().animations[self.animation]
    }

    /// Whether the poses of both can be blended.
    pub fn has_armature_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.skeleton, &other.skeleton) && self.armature == other.armature
    }

    /// A pose of only the slots that are hidden at that time, in frames. Each shows its first attachment.
    #[cfg(feature = "cli")]
    pub fn hidden_slots(&self, time: f32) -> Pose {
        let (armature, animation) = (self.armature(), self.animation());
        let mut local = LocalPose::of(armature, animation, time, animation.passes == 0);
        for slot in &mut local.slots {
            slot.attachment = if slot.attachment.is_some() { None } else { Some(0) };
        }
        Pose::of(armature, &local, Posing { skeleton: &self.skeleton, skin: "", controls: &[], seconds: 0.0 })
    }

    /// Its object's pose, or else that at the start of the frame.
    pub fn pose(&self) -> Arc<Pose> {
        self.live_pose.clone().unwrap_or_else(|| {
            let (armature, animation) = (self.armature(), self.animation());
            let local = LocalPose::of(armature, animation, self.number as f32, animation.passes == 0);
            let seconds = f64::from(self.number) / f64::from(armature.frame_rate);
            Arc::new(Pose::of(armature, &local, Posing { skeleton: &self.skeleton, skin: "", controls: &[], seconds }))
        })
    }
}
