//! Springs, ropes and rods.

use glam::Vec2;

use crate::base::digest::{Digest, StateHasher, digest_fields};
use crate::world::id::Id;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum TetherKind {
    Spring { stiffness: f32, damping: f32 },
    Rope,
    Rod,
}

/// Holds a body's position to a point of the world or of another object. It pulls only on the body that has it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tether {
    pub(crate) kind: TetherKind,
    pub(crate) length: f32,
    pub(crate) anchor: Vec2,
    /// The object from whose position the anchor counts.
    pub(crate) object: Option<Id>,
}

impl Digest for TetherKind {
    fn digest(&self, hasher: &mut StateHasher) {
        match self {
            Self::Spring { stiffness, damping } => hasher.add(&(0, stiffness, damping)),
            Self::Rope => hasher.add(&1),
            Self::Rod => hasher.add(&2),
        }
    }
}

digest_fields!(Tether: kind, length, anchor, object);

impl Tether {
    /// Pulls with `stiffness` for each pixel past `length`, and resists stretching with `damping` times its speed.
    pub fn spring(anchor: Vec2, length: f32, stiffness: f32, damping: f32) -> Self {
        Self { kind: TetherKind::Spring { stiffness, damping }, length, anchor, object: None }
    }

    /// Keeps the body within `length` of the anchor, and goes slack nearer in.
    pub fn rope(anchor: Vec2, length: f32) -> Self {
        Self { kind: TetherKind::Rope, length, anchor, object: None }
    }

    /// Keeps the body at exactly `length` from the anchor, as a pendulum.
    pub fn rod(anchor: Vec2, length: f32) -> Self {
        Self { kind: TetherKind::Rod, length, anchor, object: None }
    }

    /// Counts the anchor from that object's position. The tether lets go when the object is gone.
    #[must_use]
    pub fn on(self, object: Id) -> Self {
        Self { object: Some(object), ..self }
    }
}
