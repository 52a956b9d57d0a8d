//! Movement at a constant velocity, which is how every object moves that has no body, or that no force acts on.

use glam::Vec2;

use super::object::GameObject2D;
use crate::base::error::Diagnostic;

/// Where an object will be after moving freely for a step.
#[derive(Clone, Copy)]
pub(super) struct FreeMove {
    pub position: Vec2,
    remainder: Vec2,
}

impl FreeMove {
    #[inline(always)]
    pub fn of(object: &GameObject2D, seconds: f32) -> Self {
        let (position, remainder) = object.moved_by(object.velocity * seconds);
        Self { position, remainder }
    }

    #[inline(always)]
    pub fn apply_to(self, object: &mut GameObject2D) {
        object.position = self.position;
        object.remainder = self.remainder;
    }
}

/// The error for an object that has been stopped because its motion was enormous or not a number.
#[cold]
pub(super) fn invalid_motion_error(object: &GameObject2D) -> Diagnostic {
    let name = if object.name().is_empty() { String::new() } else { format!(" (`{}`)", object.name()) };
    let message =
        format!("{:?}{name} was stopped: its position, velocity or forces are enormous or not a number", object.id());
    Diagnostic::error(message).with_help(
        "positions end at 4,000,000 pixels; look for a division by zero, or despawn what falls out of the level",
    )
}
