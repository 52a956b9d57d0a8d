//! Where a child is on its parent.

use glam::Vec2;

use crate::base::digest::digest_fields;
use crate::base::math;
use crate::base::name::Name;
use crate::model::sprite::CSpriteFrame;
use crate::world::id::Id;

/// Where a child is on its parent, before the parent's flips, scale and rotation. See [`World::join`](crate::World::join).
#[derive(Clone, Debug, PartialEq)]
pub struct Joint {
    /// This counts from the parent's pivot, or from its named point.
    pub position: Vec2,
    /// In radians, clockwise.
    pub rotation: f32,
    /// A negative scale mirrors the child.
    pub scale: Vec2,
    parent: Id,
    /// The name of the point on the parent's frames that the child is attached to.
    point: Option<Name>,
    /// From the parent's pivot to that point, on the last frame that had it.
    pub(crate) anchor: Vec2,
    /// From the parent's position to the child's, in the world.
    pub(crate) offset: Vec2,
    /// The offset before the step in which the child was last placed, and the number of that step.
    pub(crate) previous_offset: Vec2,
    pub(crate) placed_in_step: u64,
}

digest_fields!(Joint: position, rotation, scale, parent, point, anchor, offset; except previous_offset, placed_in_step);

impl Joint {
    pub(crate) fn new(parent: Id, point: Option<Name>, position: Vec2, rotation: f32, scale: Vec2) -> Self {
        let [anchor, offset, previous_offset] = [Vec2::ZERO; 3];
        Self { position, rotation, scale, parent, point, anchor, offset, previous_offset, placed_in_step: 0 }
    }

    /// The object that the child is joined to.
    pub fn parent(&self) -> Id {
        self.parent
    }

    /// From the parent's pivot to the attachment point, while the parent shows that frame.
    pub(crate) fn anchor_on(&self, frame: Option<&CSpriteFrame>) -> Vec2 {
        let on_frame = |(name, frame): (&Name, &CSpriteFrame)| Some(frame.point(name)? - frame.pivot());
        self.point.as_ref().zip(frame).and_then(on_frame).unwrap_or(self.anchor)
    }

    /// The angle of the bone that the child is joined to, if it is joined to one.
    pub(crate) fn bone_angle(&self, frame: Option<&CSpriteFrame>) -> f32 {
        self.point.as_ref().zip(frame).map_or(0.0, |(name, frame)| frame.bone_angle(name))
    }

    /// From the anchor to the child's pivot, on a bone with that angle.
    pub(crate) fn position_on(&self, bone_angle: f32) -> Vec2 {
        if bone_angle == 0.0 { self.position } else { math::from_angle(bone_angle).rotate(self.position) }
    }

    /// From the parent's pivot to the child's, before the parent's scale and rotation.
    pub(crate) fn arm(&self, parent_frame: Option<&CSpriteFrame>) -> Vec2 {
        self.anchor_on(parent_frame) + self.position_on(self.bone_angle(parent_frame))
    }
}
