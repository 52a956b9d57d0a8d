//! One animation of an armature: a track of keys for each value that it changes.

use std::sync::Arc;

use glam::Vec2;

use super::keys::Track;
use crate::base::name::Name;
use crate::model::mesh::ColorTransform;

/// Each list has the index of a bone, a slot, a mesh or a constraint, with its tracks.
#[derive(Debug, Default)]
pub(crate) struct Animation {
    pub name: Name,
    /// Its length, in frames. At least 1.
    pub frames: u32,
    /// How many times it plays; 0 loops.
    pub passes: u32,
    /// How long a cross-fade to it takes, in seconds.
    pub fade: f32,
    pub bones: Vec<(usize, BoneTracks)>,
    pub slots: Vec<(usize, SlotTracks)>,
    /// What is added to each vertex. The last may be left out.
    pub deforms: Vec<(usize, Track<Box<[Vec2]>>)>,
    pub constraints: Vec<(usize, Track<ConstraintState>)>,
    /// The indexes of the slots from the back to the front, or `None` for the armature's own order.
    pub order: Track<Option<Arc<[usize]>>>,
    /// The events, each with its frame.
    pub events: Vec<(u32, Name)>,
    /// The animation that follows it.
    pub next: Option<Name>,
}

/// These change the bone's setup pose.
#[derive(Debug, Default)]
pub(crate) struct BoneTracks {
    pub position: Track<Vec2>,
    /// The rotation and the skew. From one key to the next they turn by exactly their difference.
    pub angles: Track<Vec2>,
    pub scale: Track<Vec2>,
}

#[derive(Debug, Default)]
pub(crate) struct SlotTracks {
    /// The index of the attachment that shows, if any.
    pub attachment: Track<Option<usize>>,
    pub color: Track<ColorTransform>,
    /// The animations that a nested armature is told to play.
    pub plays: Track<Name>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct ConstraintState {
    /// How much of its turn it makes, from 0 to 1.
    pub weight: f32,
    /// Whether the second bone is turned clockwise from the first.
    pub bends_clockwise: bool,
}
