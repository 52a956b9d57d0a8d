//! What a body remembers of the things that it stands on, leans against, holds on to or carries.

use glam::{DVec2, Vec2};

use crate::base::digest::digest_fields;
use crate::collide::is_wall;
use crate::world::id::Id;

/// The indexes of a body's four supports.
pub(crate) const BELOW: usize = 0;
pub(crate) const ABOVE: usize = 1;
pub(crate) const LEFT: usize = 2;
pub(crate) const RIGHT: usize = 3;

/// The side of a body on which it meets a surface with that normal.
pub(crate) fn side_of(normal: Vec2) -> usize {
    match normal {
        Vec2 { x: 0.0.., .. } if is_wall(normal) => LEFT,
        _ if is_wall(normal) => RIGHT,
        Vec2 { y: ..0.0, .. } => BELOW,
        _ => ABOVE,
    }
}

/// A surface that a body is flush with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Support {
    pub id: Id,
    pub normal: Vec2,
    pub velocity: Vec2,
    pub is_one_way: bool,
    /// False if the surface belongs to a body that can be pushed away.
    pub is_firm: bool,
}

/// A body's hold on another object, such as a ladder.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Grip {
    pub id: Id,
    /// The velocity of the held object in the last step.
    pub velocity: Vec2,
    /// `None` if the held object is a solid or a ladder, since those keep their own.
    pub last_sweep: Option<LastSweep>,
}

/// How far bodies have followed an object that carries or pushes them. Events and late behaviours can move the object
/// after physics has run, and the next step has to carry the bodies along that move too.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct LastSweep {
    /// Where the object was when bodies last moved.
    pub swept_to: DVec2,
    /// Its position at the end of that step. If the next step finds it elsewhere, it has been teleported.
    pub last_position: Vec2,
}

digest_fields!(Support: id, normal, velocity, is_one_way, is_firm);
digest_fields!(Grip: id, velocity, last_sweep);
digest_fields!(LastSweep: swept_to, last_position);
