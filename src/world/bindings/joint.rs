//! Objects as parts of others.

use glam::Vec2;

use super::{Link, Rule};
use crate::error::{Diagnostic, Result};
use crate::name::Name;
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
}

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

    /// A copy of an object has neither its parent nor its children.
    pub(in crate::world) fn part_from_family(&mut self) {
        self.set_quirk(Quirk::Joined, false);
        if let Some(extras) = &mut self.extras {
            (extras.joint, extras.children) = (None, Vec::new());
        }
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
        let Some(joint) = object.extras.as_mut().and_then(|extras| extras.joint.take()) else { return };
        object.set_quirk(Quirk::Joined, false);
        self.disown(joint.parent, child);
        self.bindings.remove_driver(Attr::built_in(child, "x"));
    }

    fn disown(&mut self, parent: Id, child: Id) {
        if let Some(parent) = self.get_mut(parent) {
            parent.extras().children.retain(|&id| id != child);
        }
    }

    fn add_joint(&mut self, child: Id, parent: Id, point: Option<Name>) -> std::result::Result<(), Diagnostic> {
        let Some((object, _)) = self.get(child).zip(self.get(parent)) else {
            return Err(Diagnostic::error(format!("{child:?} cannot be joined to {parent:?}, as one of them is gone")));
        };
        let old = object.joint().cloned();
        let own = (object.position, object.rotation, object.signed_scale());
        // One that changes hands keeps its grip.
        let (position, rotation, scale) = old.as_ref().map_or(own, |old| (old.position, old.rotation, old.scale));
        self[child].extras().joint = Some(Joint { position, rotation, scale, parent, point, anchor: Vec2::ZERO });

        let inputs = Attr::pose(parent).chain(Attr::local_pose(child)).collect();
        if let Err(problem) = self.link(Link { inputs, outputs: Attr::pose(child).collect(), rule: Rule::Joint(child) })
        {
            self[child].extras().joint = old;
            return Err(problem);
        }
        if let Some(old) = old {
            self.disown(old.parent, child);
        }
        self[parent].extras().children.push(child);
        self[child].set_quirk(Quirk::Joined, true);
        self[child].glides = false;
        Ok(())
    }

    pub(super) fn place_child(&mut self, id: Id) -> Option<()> {
        let joint = self.get(id)?.joint()?;
        let parent = self.get(joint.parent)?;
        let (anchor, outer) = (joint.anchor_on(parent), parent.signed_scale());
        let position = parent.position + Vec2::from_angle(parent.rotation).rotate(joint.arm(parent) * outer);
        let (rotation, scale) = (parent.rotation + joint.rotation * handedness(outer), outer * joint.scale);
        let (parent_glides, fixed_to_screen) = (parent.glides, parent.fixed_to_screen);

        let child = self.get_mut(id)?;
        let flips = (scale.x.is_sign_negative(), scale.y.is_sign_negative());
        let has_jumped = flips != (child.flip_x, child.flip_y) || anchor != child.joint()?.anchor;
        (child.position, child.rotation, child.scale, child.fixed_to_screen) =
            (position, rotation, scale.abs(), fixed_to_screen);
        ((child.flip_x, child.flip_y), child.joint_mut()?.anchor) = (flips, anchor);
        child.glides &= parent_glides && !has_jumped;
        Some(())
    }

    /// The object at the top of those that it is a part of, and where it is drawn from there.
    ///
    /// A part that has jumped, as with a flip or a new frame, is not drawn on the way, but still goes with its parent.
    pub(crate) fn drawn_on_root<'a>(&'a self, mut part: &'a GameObject2D, blend: f32) -> (&'a GameObject2D, Vec2) {
        let mut offset = Vec2::ZERO;
        while let Some(parent) = part.joint().and_then(|joint| self.get(joint.parent)) {
            let blend = if part.glides { blend } else { 1.0 };
            (offset, part) = (offset + (part.drawn_position(blend) - parent.drawn_position(blend)), parent);
        }
        (part, offset)
    }
}
