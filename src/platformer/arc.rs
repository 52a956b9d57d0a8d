//! Changes of speed over a step, worked out piece by piece so that a path does not depend on the step's length.

use super::PlatformerSettings;

/// The apex is where the speed is less than this share of a jump's launch speed.
const APEX_SHARE: f32 = 0.25;
/// The gravity if `jump_height` is 0, so that there is no jump to derive it from.
const FALLBACK_GRAVITY: f32 = 900.0;

/// Motion along one axis.
#[derive(Clone, Copy)]
pub(super) struct Motion {
    pub speed: f32,
    pub distance: f32,
    /// The seconds of this step that have not been used yet.
    time_left: f32,
}

impl Motion {
    pub fn new(speed: f32, seconds: f32) -> Self {
        Self { speed, distance: 0.0, time_left: seconds }
    }

    /// Changes speed at `rate` until it is `target` or the step is over. With a rate of 0, the change is instant.
    pub fn approach(&mut self, target: f32, rate: f32) {
        let needed = if rate > 0.0 { (target - self.speed).abs() / rate } else { 0.0 };
        let time = needed.min(self.time_left);
        let end =
            if needed <= self.time_left { target } else { self.speed + (rate * time).copysign(target - self.speed) };
        self.distance += (self.speed + end) / 2.0 * time;
        self.speed = end;
        self.time_left -= time;
    }

    /// Keeps its speed for that long, or until the step is over.
    pub fn coast(&mut self, seconds: f32) {
        let time = seconds.min(self.time_left);
        self.distance += self.speed * time;
        self.time_left -= time;
    }
}

/// The launch speed and the gravity that give the settings' height and time, with the lighter apex counted in.
pub(super) struct JumpArc {
    pub launch: f32,
    gravity: f32,
}

impl JumpArc {
    pub fn of(settings: &PlatformerSettings) -> Self {
        let stretch = |share: f32| 1.0 - share + share / settings.apex_gravity;
        // The factors by which the lighter apex makes a jump longer and higher.
        let time = stretch(APEX_SHARE);
        let height = stretch(APEX_SHARE * APEX_SHARE);
        let launch = 2.0 * settings.jump_height * time / (settings.time_to_apex * height);
        Self { launch, gravity: if launch > 0.0 { launch * time / settings.time_to_apex } else { FALLBACK_GRAVITY } }
    }

    /// One step of rising and falling, no faster than `limit`.
    ///
    /// `factors` multiply gravity while rising, just before the apex, just after it, and while falling.
    pub fn fall(&self, motion: &mut Motion, factors: [f32; 4], limit: f32) {
        let edge = self.launch * APEX_SHARE;
        for (end, factor) in [-edge, 0.0, edge, limit].into_iter().zip(factors) {
            if motion.speed < end.min(limit) {
                motion.approach(end.min(limit), self.gravity * factor);
            }
        }
        // Slows a fall that is over the limit, as it is when a wall slide has just begun.
        motion.approach(limit, self.gravity * factors[3] * 2.0);
        motion.coast(f32::MAX);
    }
}
