//! What becomes of an object when its controller is paused, resumed or detached.

use super::momentum::ROUNDING;
use super::{Memory, Platformer};
use crate::{Body, GameObject2D, Vec2};

/// How an object was when its controller was paused.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pause {
    position: Vec2,
    pub velocity: Vec2,
    gravity_scale: f32,
}

impl Platformer {
    /// The object hangs where it is, for a script to move. A platform or a ladder still carries it.
    pub(super) fn pause(&mut self, object: &mut GameObject2D) {
        let (position, velocity, Some(body)) = (object.position, object.velocity, object.body_mut()) else { return };
        let gravity_scale = std::mem::take(&mut body.gravity_scale);
        self.pause = Some(Pause { position, velocity, gravity_scale });
        self.stop_running(object);
        object.velocity.y = 0.0;
        self.animator.let_go(object);
    }

    /// The move that was under way goes on, unless the object has been moved or thrown meanwhile.
    pub(super) fn resume(&mut self, object: &mut GameObject2D) {
        let Some(pause) = self.end_pause(object) else { return };
        if object.position.abs_diff_eq(pause.position, 0.01) && object.velocity == Vec2::ZERO {
            object.velocity = pause.velocity;
            self.memory.velocity = None;
        } else {
            let Memory { air_jumps, wall_jumps, dashes, ladder, .. } = self.memory;
            self.memory = Memory { air_jumps, wall_jumps, dashes, ladder, ..Memory::default() };
        }
    }

    /// The object is a plain body again: it falls, and nothing keeps it running or dashing.
    pub(super) fn detach(&mut self, object: &mut GameObject2D) {
        if self.end_pause(object).is_none() {
            self.stop_running(object);
            if (self.memory.dash > 0.0 || self.memory.ladder.is_some()) && self.set_the_speed(object, 1) {
                object.velocity.y = 0.0;
            }
        }
        if let Some(body) = object.body_mut() {
            body.hold_on_to(None);
        }
        self.animator.let_go(object);
    }

    fn end_pause(&mut self, object: &mut GameObject2D) -> Option<Pause> {
        let pause = self.pause.take()?;
        if let Some(body) = object.body_mut().filter(|body| body.gravity_scale == 0.0) {
            body.gravity_scale = pause.gravity_scale;
        }
        Some(pause)
    }

    fn stop_running(&self, object: &mut GameObject2D) {
        if self.set_the_speed(object, 0) {
            object.velocity.x = 0.0;
        }
    }

    /// Whether the object's speed along that axis is the controller's doing, and not one that game code has written.
    fn set_the_speed(&self, object: &GameObject2D, axis: usize) -> bool {
        let (Some(own), Some(change)) = (self.memory.velocity, object.body().map(Body::velocity_change)) else {
            return false;
        };
        // The body may or may not have moved since the controller last ran.
        [own, own + change].iter().any(|velocity| (object.velocity[axis] - velocity[axis]).abs() <= ROUNDING)
    }
}
