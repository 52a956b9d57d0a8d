//! Motors.

use glam::{Vec2, vec2};

use crate::base::digest::digest_fields;

/// A motor that brings a body to a velocity, changing its kinetic energy no faster than its power allows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Drive {
    target: Vec2,
    power: f32,
    needs_ground: bool,
}

digest_fields!(Drive: target, power, needs_ground);

impl Drive {
    /// A motor that works in any direction, and in the air. Power is in mass × pixels² / seconds³.
    pub fn new(target: Vec2, power: f32) -> Self {
        Self { target, power, needs_ground: false }
    }

    /// A motor that works only sideways, and only on the ground.
    pub fn wheels(speed: f32, power: f32) -> Self {
        Self { target: vec2(speed, 0.0), power, needs_ground: true }
    }

    /// A body's velocity after the motor has run for `seconds`.
    pub(crate) fn apply(&self, velocity: Vec2, mass: f32, is_on_ground: bool, seconds: f32) -> Vec2 {
        let driven_axes = if self.needs_ground { vec2(f32::from(is_on_ground), 0.0) } else { Vec2::ONE };
        let shortfall = (self.target - velocity) * driven_axes;
        let Some(direction) = shortfall.try_normalize() else { return velocity };
        // The square of the speed keeps its sign, so that braking takes power too.
        let speed = velocity.dot(direction);
        let square = speed * speed.abs() + 2.0 * self.power.max(0.0) * seconds / mass;
        velocity + direction * (square.abs().sqrt().copysign(square) - speed).min(shortfall.length())
    }
}
