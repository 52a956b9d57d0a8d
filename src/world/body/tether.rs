//! Springs, ropes and rods, and the hinges and sliders of rigid bodies.

use std::ops::RangeInclusive;

use glam::Vec2;

use crate::base::digest::{Digest, StateHasher};
use crate::world::id::Id;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum TetherKind {
    Spring {
        stiffness: f32,
        damping: f32,
    },
    Rope,
    Rod,
    Hinge,
    /// The direction has a length of 1.
    Slider {
        direction: Vec2,
    },
}

/// Holds a body to a point of the world or of another object. It pulls only on the body that has it, unless both are
/// [rigid](crate::Body::rigid).
///
/// Hinges, sliders, motors, limits, offsets and breaking are for rigid bodies only.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tether {
    pub(crate) kind: TetherKind,
    pub(crate) length: f32,
    pub(crate) anchor: Vec2,
    /// The object from whose position the anchor counts.
    pub(crate) object: Option<Id>,
    /// Where it holds its own body, from that one's position.
    pub(crate) offset: Vec2,
    pub(crate) limits: Option<[f32; 2]>,
    /// The speed, and the most force or torque.
    pub(crate) motor: Option<[f32; 2]>,
    /// The force that breaks it.
    pub(crate) strength: Option<f32>,
}

impl Digest for Tether {
    fn digest(&self, hasher: &mut StateHasher) {
        let Self { kind, length, anchor, object, offset, limits, motor, strength } = self;
        match kind {
            TetherKind::Spring { stiffness, damping } => hasher.add(&(0, stiffness, damping)),
            TetherKind::Rope => hasher.add(&1),
            TetherKind::Rod => hasher.add(&2),
            TetherKind::Hinge => hasher.add(&3),
            TetherKind::Slider { direction } => hasher.add(&(4, direction)),
        }
        hasher.add(&(length, anchor, object));
        if self.needs_rigid_body() {
            hasher.add(&((offset, limits), motor, strength));
        }
    }
}

impl Tether {
    fn new(kind: TetherKind, anchor: Vec2, length: f32) -> Self {
        Self { kind, length, anchor, object: None, offset: Vec2::ZERO, limits: None, motor: None, strength: None }
    }

    /// Pulls with `stiffness` for each pixel past `length`, and resists stretching with `damping` times its speed.
    pub fn spring(anchor: Vec2, length: f32, stiffness: f32, damping: f32) -> Self {
        Self::new(TetherKind::Spring { stiffness, damping }, anchor, length)
    }

    /// Keeps the body within `length` of the anchor, and goes slack nearer in.
    pub fn rope(anchor: Vec2, length: f32) -> Self {
        Self::new(TetherKind::Rope, anchor, length)
    }

    /// Keeps the body at exactly `length` from the anchor, as a pendulum.
    pub fn rod(anchor: Vec2, length: f32) -> Self {
        Self::new(TetherKind::Rod, anchor, length)
    }

    /// Lets a rigid body only turn about the anchor. The part of the body that is there at first stays there.
    pub fn hinge(anchor: Vec2) -> Self {
        Self::new(TetherKind::Hinge, anchor, 0.0)
    }

    /// Lets a rigid body only slide, from where it is at first, along that direction.
    pub fn slider(direction: Vec2) -> Self {
        Self::new(TetherKind::Slider { direction: direction.normalize_or(Vec2::X) }, Vec2::ZERO, 0.0)
    }

    /// Counts the anchor from that object's position, and turns it with a rigid one. The tether lets go when the object is gone.
    #[must_use]
    pub fn on(self, object: Id) -> Self {
        Self { object: Some(object), ..self }
    }

    /// Ties a spring, a rope or a rod to that point of its rigid body, counted from the body's position.
    #[must_use]
    pub fn with_offset(self, x: f32, y: f32) -> Self {
        Self { offset: Vec2::new(x, y), ..self }
    }

    /// How far a hinge can turn, in radians clockwise, or a slider can go, in pixels. Both count from where it began.
    #[must_use]
    pub fn with_limits(self, range: RangeInclusive<f32>) -> Self {
        let (start, end) = range.into_inner();
        Self { limits: Some([start.min(end), start.max(end)]), ..self }
    }

    /// Drives a hinge or a slider at that speed, with no more torque or force than `force`. At a speed of 0 it is a brake.
    #[must_use]
    pub fn with_motor(self, speed: f32, force: f32) -> Self {
        Self { motor: Some([speed, force]), ..self }
    }

    /// Makes it break when it has to pull harder than that. A mass of 1 that hangs still pulls with the world's gravity.
    #[must_use]
    pub fn breaking_at(self, force: f32) -> Self {
        Self { strength: Some(force), ..self }
    }

    pub(crate) fn needs_rigid_body(&self) -> bool {
        matches!(self.kind, TetherKind::Hinge | TetherKind::Slider { .. })
            || self.offset != Vec2::ZERO
            || self.limits.is_some()
            || self.motor.is_some()
            || self.strength.is_some()
    }

    /// Whether all its numbers can be worked with.
    #[cfg(feature = "rigid-bodies")]
    pub(crate) fn is_valid(&self) -> bool {
        let spring = if let TetherKind::Spring { stiffness, damping } = self.kind { stiffness + damping } else { 0.0 };
        let [speed, force] = self.motor.unwrap_or_default();
        let [low, high] = self.limits.unwrap_or_default();
        (self.anchor + self.offset + self.length + spring + speed).is_finite()
            && ![force, low, high].iter().any(|it| it.is_nan())
    }

    /// Whether both are of one kind and are tied to the same points, so that one can be changed into the other.
    #[cfg(feature = "rigid-bodies")]
    pub(crate) fn has_place_of(&self, other: &Self) -> bool {
        let is_same_kind = match self.kind {
            TetherKind::Slider { .. } => self.kind == other.kind,
            _ => std::mem::discriminant(&self.kind) == std::mem::discriminant(&other.kind),
        };
        is_same_kind && (self.anchor, self.object, self.offset) == (other.anchor, other.object, other.offset)
    }
}
