//! Speed that comes from outside the controller: from game code, and from moving platforms.

use super::moves::Turn;
use crate::{Body, Vec2};

/// A change of velocity smaller than this, in pixels a second, is rounding.
pub(super) const ROUNDING: f32 = 0.05;

/// As much of `speed` as lies between 0 and `limit`.
fn within(speed: f32, limit: f32) -> f32 {
    speed.max(limit.min(0.0)).min(limit.max(0.0))
}

impl Turn<'_> {
    /// A platform gives its speed to an object that leaves it, but not to one that is taken away.
    pub fn notice_a_teleport(&mut self) {
        let teleports = self.world[self.me].body().map_or(0, Body::teleports);
        if std::mem::replace(&mut self.memory.teleports, teleports) != teleports {
            self.memory.carried = Vec2::ZERO;
        }
    }

    /// A velocity that game code has written, as for a spring, ends the moves that would override it.
    pub fn notice_a_throw(&mut self) {
        let object = &self.world[self.me];
        let (Some(own), Some(body)) = (self.memory.velocity, object.body()) else { return };
        let is_written = (object.velocity - own - body.velocity_change()).abs().cmpgt(Vec2::splat(ROUNDING));
        if is_written.x {
            (self.memory.forced_time, self.memory.drift) = (0.0, 0.0);
        }
        if is_written.y {
            self.memory.is_jumping = false;
            if object.velocity.y < 0.0 {
                // A jump would only take away from the throw.
                self.memory.coyote = 0.0;
            }
        }
        if is_written.any() {
            self.memory.dash = 0.0;
            self.let_go_of_ladder();
        }
    }

    /// The ground carries it from here on, so it gives up as much of its drift as the ground has too.
    pub fn join_the_ground(&mut self) {
        self.memory.carried = self.world[self.me].body().map_or(Vec2::ZERO, Body::ground_velocity);
        let drift = std::mem::take(&mut self.memory.drift);
        self.velocity().x -= within(self.memory.carried.x, drift);
    }

    /// Turns the last platform's sideways speed into drift, and gives the speed gained.
    pub fn inherit_drift(&mut self) -> f32 {
        let gained = std::mem::take(&mut self.memory.carried.x) * self.settings.platform_inheritance;
        self.memory.drift += gained;
        gained
    }

    /// The speed that steering counts from in this step. A wall ends it, and steering back can always cancel it.
    pub fn drift(&mut self, steering: f32) -> f32 {
        let mut drift = self.memory.drift;
        if self.body_is(if drift < 0.0 { Body::on_left_wall } else { Body::on_right_wall }) {
            drift = within(self.velocity().x, drift);
        }
        if steering * drift < 0.0 {
            drift = within(self.settings.run_speed.copysign(drift), drift);
        }
        self.memory.drift = drift;
        drift
    }
}
