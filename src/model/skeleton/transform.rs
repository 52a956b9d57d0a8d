//! Where a bone is on its parent.

use std::f32::consts::TAU;

use glam::{Affine2, Vec2};

use crate::base::math;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Transform {
    pub position: Vec2,
    /// The angle of its x axis, in radians clockwise.
    pub rotation: f32,
    /// How much further than that its y axis is turned.
    pub skew: f32,
    pub scale: Vec2,
}

impl Transform {
    pub const IDENTITY: Self = Self { position: Vec2::ZERO, rotation: 0.0, skew: 0.0, scale: Vec2::ONE };

    pub fn matrix(&self) -> Affine2 {
        let x_axis = math::from_angle(self.rotation);
        let y_axis = if self.skew == 0.0 { x_axis } else { math::from_angle(self.rotation + self.skew) }.perp();
        Affine2::from_cols(x_axis * self.scale.x, y_axis * self.scale.y, self.position)
    }

    /// Angles go the short way round.
    pub fn lerp(&self, other: &Self, amount: f32) -> Self {
        Self {
            position: self.position.lerp(other.position, amount),
            rotation: self.rotation + shortest_turn(other.rotation - self.rotation) * amount,
            skew: self.skew + shortest_turn(other.skew - self.skew) * amount,
            scale: self.scale.lerp(other.scale, amount),
        }
    }
}

/// The turn of at most half a circle that ends in the same direction as that one.
pub(crate) fn shortest_turn(radians: f32) -> f32 {
    radians - (radians / TAU).round() * TAU
}
