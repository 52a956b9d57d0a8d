//! Objects as parts of others.

use glam::Vec2;

use super::{Link, Rule};
use crate::base::digest::digest_fields;
use crate::base::error::{Diagnostic, Result};
use crate::base::name::Name;
use crate::world::{Attr, GameObject2D, Id, Quirk, World};

/// Where a child is on its parent, before the parent's flips, scale and rotation. See [`World::join`].
#[derive(Clone, Debug, PartialEq)]
pub struct Joint {
    /// From the parent's pivot, or from its named point.
    pub position: Vec2,
    /// In radians, clockwise.
    pub rotation: f32,
    /// Negative to mirror the child.
    pub scale: Vec2,
    parent: Id,
    point: Option<Name>,
    /// From the parent's pivot to that point, on the last frame that had it.
    anchor: Vec2,
    /// From the parent's position to the child's, in the world: now, and before the step in which it was last placed.
    offset: Vec2,
    previous_offset: Vec2,
    placed_in_step: u64,
}

digest_fields!(Joint: position, rotation, scale, parent, point, anchor, offset; except previous_offset, placed_in_step);

impl Joint {
    /// What it is joined to.
    pub fn parent(&self) -> Id {
        self.parent
    }

    fn anchor_on(&self, parent: &GameObject2D) -> Vec2 {
        let on_frame = self.point.as_ref().zip(parent.frame());
        on_frame.and_then(|(name, frame)| Some(frame.point(name)? - frame.pivot())).unwrap_or(self.anchor)
    }

    /// From the parent's pivot to the child's, before the parent's scale and rotation.
    pub(super) fn arm(&self, parent: &GameObject2D) -> Vec2 {
        self.anchor_on(parent) + self.position
    }
}

/// −1 where a scale mirrors, which makes clockwise anticlockwise.
pub(super) fn handedness(scale: Vec2) -> f32 {
    scale.x.signum() * scale.y.signum()
}

impl GameObject2D {
    /// Where it is on its parent, if it has one.
    pub fn joint(&self) -> Option<&Joint> {
        self.extras.as_ref()?.joint.as_ref()
    }

    /// The same, to change. A child's own position, rotation, scale and flips are worked out from this.
    pub fn joint_mut(&mut self) -> Option<&mut Joint> {
        self.extras.as_mut()?.joint.as_mut()
    }
}

impl World {
    /// Makes an object a part of another, so that it follows its position, rotation, scale and flips, and goes with it.
    ///
    /// The child's position, rotation, scale and flips as they are now become its [`Joint`], and so count from the parent.
    #[track_caller]
    pub fn join(&mut self, child: Id, parent: Id) -> Result {
        Ok(self.add_joint(child, parent, None).map_err(Diagnostic::at_caller())?)
    }

    /// The same, from a named point of the parent's current frame. On a frame with no such point, it stays where it was.
    #[track_caller]
    pub fn join_at(&mut self, child: Id, parent: Id, point: &str) -> Result {
        if let Some(parent) = self.get(parent)
            && let Some(problem) = parent.unknown_point(point)
        {
            return Err(problem.into());
        }
        Ok(self.add_joint(child, parent, Some(point.into())).map_err(Diagnostic::at_caller())?)
    }

    /// Lets go of a child, where it is.
    pub fn unjoin(&mut self, child: Id) {
        let Some(object) = self.get_mut(child) else { return };
        object.set_quirk(Quirk::Joined, false);
        if let Some(extras) = &mut object.extras {
            extras.joint = None;
        }
        self.bindings.remove_joint(child);
        self.share_despawn_with_parts(child);
    }

    fn add_joint(&mut self, child: Id, parent: Id, point: Option<Name>) -> std::result::Result<(), Diagnostic> {
        let Some((object, _)) = self.get(child).zip(self.get(parent)) else {
            return Err(Diagnostic::error(format!("{child:?} cannot be joined to {parent:?}, as one of them is gone")));
        };
        let old = object.joint().cloned();
        let own = (object.position, object.rotation, object.signed_scale());
        // One that changes hands keeps its grip.
        let (position, rotation, scale) = old.as_ref().map_or(own, |old| (old.position, old.rotation, old.scale));
        let [anchor, offset, previous_offset] = [Vec2::ZERO; 3];
        let joint =
            Joint { position, rotation, scale, parent, point, anchor, offset, previous_offset, placed_in_step: 0 };
        self[child].extras().joint = Some(joint);

        let inputs = Attr::pose(parent).chain(Attr::local_pose(child)).collect();
        if let Err(problem) = self.link(Link::new(inputs, Attr::pose(child).collect(), Rule::Joint { parent, child })) {
            self[child].extras().joint = old;
            return Err(problem);
        }
        self[child].set_quirk(Quirk::Joined, true);
        self.share_despawn_with_parts(child);
        Ok(())
    }

    /// `None` if either is gone, or game code has overwritten the child with an object that is no part of that parent.
    pub(super) fn place_child(&mut self, id: Id, parent: Id, has_jumped: bool) -> Option<()> {
        let joint = self.get(id)?.joint().filter(|joint| joint.parent == parent)?;
        let parent = self.get(parent)?;
        let (anchor, outer) = (joint.anchor_on(parent), parent.signed_scale());
        let offset = Vec2::from_angle(parent.rotation).rotate(joint.arm(parent) * outer);
        let position = parent.exact_position() + offset.as_dvec2();
        let (rotation, scale) = (parent.rotation + joint.rotation * handedness(outer), outer * joint.scale);
        let (parent_glides, parent_start) = (parent.glides, parent.sweep_start());
        let (fixed_to_screen, step) = (parent.fixed_to_screen, self.ticks);

        let child = self.get_mut(id)?;
        let flips = [scale.x, scale.y].map(f32::is_sign_negative);
        let has_jumped = has_jumped || flips != [child.flip_x, child.flip_y] || anchor != child.joint()?.anchor;
        child.set_exact_position(position);
        child.rotation = rotation;
        child.scale = scale.abs();
        [child.flip_x, child.flip_y] = flips;
        child.fixed_to_screen = fixed_to_screen;
        child.glides &= parent_glides && !has_jumped;

        let joint = child.joint_mut()?;
        if has_jumped {
            joint.previous_offset = offset;
        } else if joint.placed_in_step != step {
            joint.previous_offset = joint.offset;
        }
        joint.anchor = anchor;
        joint.offset = offset;
        joint.placed_in_step = step;
        // It is swept as far as its parent is, and as far as it has moved on that.
        let sweep_start = parent_start + joint.previous_offset;
        child.extras().sweep_start = Some(sweep_start);
        Some(())
    }

    /// The parent of the object of that id, and the way from there to where the object is drawn.
    ///
    /// A part that has jumped, as with a flip or a new frame, is not drawn on the way, but still goes with its parent.
    pub(crate) fn drawn_on_parent(&self, id: Id, part: &GameObject2D, blend: f32) -> Option<(Id, Vec2)> {
        let joint = part.joint().filter(|joint| self.bindings.is_joined(id, joint.parent))?;
        let back = if joint.placed_in_step == self.ticks { 1.0 - blend } else { 0.0 };
        Some((joint.parent, joint.offset + (joint.previous_offset - joint.offset) * back))
    }

    /// The object whose position an object's is bound to, if there is one.
    pub(in crate::world) fn bound_to(&self, id: Id) -> Option<Id> {
        let links = Attr::position(id).filter_map(|place| self.bindings.driver(place));
        links.flat_map(|link| &link.inputs).find(|input| input.axis().is_some()).map(|input| input.owner())
    }
}
