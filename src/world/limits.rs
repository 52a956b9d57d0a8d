//! How far out and how fast objects can go, and when a change of position counts as a teleport.

use glam::Vec2;

/// The farthest position of a body, in pixels. Past this, an `f32` is coarser than a quarter of a pixel.
pub(super) const MAX_BODY_POSITION: f32 = 4e6;
/// In pixels a second.
const MAX_BODY_SPEED: f32 = 1e7;

/// A change of position is a teleport if it is longer than this, in pixels along either axis, and is also faster than
/// [`MIN_TELEPORT_SPEED`].
const MIN_TELEPORT_DISTANCE: f32 = 64.0;
/// In pixels a second.
const MIN_TELEPORT_SPEED: f32 = 3840.0;

/// Whether a body can be at that position.
#[inline]
pub(super) fn is_in_range(position: Vec2) -> bool {
    position.abs().cmple(Vec2::splat(MAX_BODY_POSITION)).all()
}

/// Whether a body can have that position and that velocity.
#[inline]
pub(super) fn is_valid_motion(position: Vec2, velocity: Vec2) -> bool {
    is_in_range(position) && velocity.abs().cmple(Vec2::splat(MAX_BODY_SPEED)).all()
}

/// An upper bound on the rounding error of a sum or two of `f32`s at that position, in pixels.
#[inline]
pub(super) fn rounding_at(position: Vec2) -> f32 {
    3e-7 * position.abs().max_element()
}

/// Game code that changes a position by more than this, in a step of that length, has teleported the object.
pub(super) fn teleport_threshold(seconds: f32) -> f32 {
    MIN_TELEPORT_DISTANCE.max(MIN_TELEPORT_SPEED * seconds)
}
