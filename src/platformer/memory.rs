//! What the controller remembers from one step to the next.

use crate::{Id, Vec2};

/// Each timer holds the seconds that it has left.
#[derive(Clone, Debug, Default)]
pub(super) struct Memory {
    pub coyote_timer: f32,
    pub jump_buffer_timer: f32,
    /// The velocity of the last platform that the object stood on, until it has inherited that.
    pub platform_velocity: Vec2,
    /// The sideways speed that it inherited from a platform, which it keeps until it lands.
    pub drift: f32,
    /// The body's count of teleports in the last step.
    pub teleports: u32,
    /// The velocity that the controller last gave the object.
    pub velocity: Option<Vec2>,
    /// Whether it is rising from a jump, which letting go cuts short, rather than from a spring.
    pub is_jumping: bool,
    /// How many of each it has used since it last stood on the ground or held a ladder.
    pub air_jumps: u32,
    pub wall_jumps: u32,
    pub dashes: u32,
    /// The direction, −1 or 1, in which a wall jump steers it until the timer runs out.
    pub wall_jump_direction: f32,
    pub wall_jump_timer: f32,
    pub dash_timer: f32,
    pub dash_cooldown_timer: f32,
    pub ladder: Option<Ladder>,
    /// Whether it hangs on a rope. The world knows which.
    pub is_on_rope: bool,
    /// Runs after a jump off a ladder or a rope, so that it does not grab that again at once.
    pub regrab_timer: f32,
    /// The gradient of the one-way slope that it dropped through. It stays under that slope until the timer runs out.
    pub drop_gradient: f32,
    pub drop_timer: f32,
}

/// The ladder that the object is on.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ladder {
    pub object: Id,
    /// How far the middle of the ladder is to the right of the middle of the climber.
    pub offset: f32,
}
