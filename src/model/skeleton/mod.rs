//! Skeletons: bones, the art and boxes that they carry, and animations of those.
//!
//! An animation sets a [`LocalPose`], which can be blended with others. [`Pose::of`] then places the bones, and with them
//! all the vertices. A skeleton is loaded as a sheet whose frames each hold a [`SkeletonFrame`] in place of pixels.

mod animation;
mod armature;
mod bones;
mod frame;
mod keys;
mod local_pose;
mod pose;
mod transform;

pub(crate) use animation::{Animation, BoneTracks, ConstraintState, SlotTracks};
pub(crate) use armature::{
    Armature, Attachment, Bone, Constraint, Geometry, Influence, Inherits, Skeleton, Skin, SkinnedMesh, Slot,
};
pub(crate) use bones::BoneControl;
pub(crate) use frame::SkeletonFrame;
pub(crate) use keys::{Key, Track, Tween};
pub(crate) use local_pose::LocalPose;
pub(crate) use pose::{Pose, Posing};
pub(crate) use transform::{Transform, shortest_turn};
