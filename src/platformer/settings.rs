//! The numbers that make a platformer's feel.

use serde::{Deserialize, Serialize};

use crate::Tunable;

/// How a [`Platformer`](crate::Platformer) moves, in pixels and seconds. The defaults suit 8-pixel tiles.
///
/// A 0 or a `false` turns a feature off, and a factor of 1 has no effect.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PlatformerSettings {
    /// The top speed of running.
    pub run_speed: f32,
    /// How fast running speed is gained and lost. With 0, it changes at once.
    pub acceleration: f32,
    /// How fast speed above `run_speed` is lost while still steering that way. With 0, it is lost at once.
    pub overspeed_drag: f32,
    /// The share of `acceleration` and `overspeed_drag` that applies in the air.
    pub air_control: f32,

    /// The height of a held jump.
    pub jump_height: f32,
    /// How long a held jump takes to reach that height. With the height, this sets gravity.
    pub time_to_apex: f32,
    /// Speed added in the direction steered, at the start of a jump.
    pub jump_boost: f32,
    /// The factor on gravity once `jump` is let go on the way up, which makes a tap a hop.
    pub release_gravity: f32,
    /// The factor on gravity around the top of a held jump.
    pub apex_gravity: f32,
    /// The factor on gravity on the way down.
    pub fall_gravity: f32,
    /// The top speed of falling.
    pub max_fall_speed: f32,
    /// The top speed of falling while `down` is held.
    pub fast_fall_speed: f32,
    /// How many more jumps can be made in the air.
    pub extra_jumps: u32,

    /// How long after walking off an edge a jump still works.
    pub coyote_time: f32,
    /// How long before landing a press of `jump` still counts.
    pub jump_buffer: f32,
    /// How far it is nudged around a corner that a jump or a dash would hit.
    pub corner_correction: f32,
    /// Whether `down` and `jump` drop through a one-way platform.
    pub drop_through: bool,
    /// The share of a moving platform's speed that it keeps on leaving.
    pub platform_inheritance: f32,

    /// The speed on a ladder.
    pub climb_speed: f32,
    /// How hard steering pushes a swing on a rope, in pixels a second squared.
    pub swing_acceleration: f32,
    /// The top speed of falling while steering into a wall.
    pub wall_slide_speed: f32,
    /// The speed at which a wall jump leaves the wall.
    pub wall_jump_speed: f32,
    /// How far from a wall a wall jump still works.
    pub wall_jump_reach: f32,
    /// How long a wall jump holds its direction.
    pub wall_jump_time: f32,
    /// How many wall jumps can be made between landings; `None` for any number.
    pub wall_jump_limit: Option<u32>,

    /// How many dashes can be made between landings.
    pub dashes: u32,
    /// The speed of a dash, in any of eight directions.
    pub dash_speed: f32,
    /// How long a dash lasts.
    pub dash_time: f32,
    /// The least time from the start of one dash to the start of the next.
    pub dash_cooldown: f32,
    /// The share of its speed that is left when a dash ends.
    pub dash_momentum: f32,

    /// Whether it reads the player's actions. Turn it off for an enemy, a cutscene, a stun or a death. The object then
    /// moves as if nothing were pressed, unless it is [driven](crate::Platformer::drive).
    pub takes_input: bool,
    /// What the sheet calls each state, where it cannot be guessed.
    pub states: StateNames,
}

/// A sheet's own names for a [`Platformer`](crate::Platformer)'s states. An empty one is guessed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct StateNames {
    /// Standing.
    pub idle: String,
    /// Running.
    pub run: String,
    /// Rising.
    pub jump: String,
    /// Falling.
    pub fall: String,
    /// Sliding down a wall.
    pub wall: String,
    /// On a ladder.
    pub climb: String,
    /// Dashing.
    pub dash: String,
}

impl PlatformerSettings {
    /// The same feel for a world that is `factor` times the size: every length and speed grows, and no time does.
    #[must_use]
    pub fn scaled(&self, factor: f32) -> Self {
        let mut it = self.clone();
        let running = [&mut it.run_speed, &mut it.acceleration, &mut it.overspeed_drag, &mut it.dash_speed];
        let jumping = [&mut it.jump_height, &mut it.jump_boost, &mut it.max_fall_speed, &mut it.fast_fall_speed];
        let at_walls = [&mut it.wall_slide_speed, &mut it.wall_jump_speed, &mut it.wall_jump_reach];
        let others = [&mut it.corner_correction, &mut it.climb_speed, &mut it.swing_acceleration];
        for length in running.into_iter().chain(jumping).chain(at_walls).chain(others) {
            *length *= factor;
        }
        it
    }

    /// Applies an edit of the settings file, from `old` to `new`, to these settings, which game code may have changed.
    pub(super) fn with_edits(self, old: &Self, new: &Self) -> Self {
        let default = Self::default();
        // A key that goes back to its default has been taken out of the file, so game code's value stays.
        macro_rules! merged {
            ($($key:ident).+) => {
                if self.$($key).+ == old.$($key).+ || new.$($key).+ != old.$($key).+ && new.$($key).+ != default.$($key).+ {
                    new.$($key).+.to_owned()
                } else {
                    self.$($key).+
                }
            };
        }
        macro_rules! all_merged {
            ($($key:ident)*; $($state:ident)*) => {
                Self { $($key: merged!($key),)* states: StateNames { $($state: merged!(states.$state),)* } }
            };
        }
        all_merged! {
            run_speed acceleration overspeed_drag air_control jump_height time_to_apex jump_boost release_gravity
            apex_gravity fall_gravity max_fall_speed fast_fall_speed extra_jumps coyote_time jump_buffer
            corner_correction drop_through platform_inheritance climb_speed wall_slide_speed wall_jump_speed
            wall_jump_reach wall_jump_time wall_jump_limit dashes dash_speed dash_time dash_cooldown dash_momentum
            swing_acceleration takes_input;
            idle run jump fall wall climb dash
        }
    }
}

impl Default for PlatformerSettings {
    fn default() -> Self {
        Self {
            run_speed: 90.0,
            acceleration: 1000.0,
            overspeed_drag: 400.0,
            air_control: 0.65,
            jump_height: 28.0,
            time_to_apex: 0.35,
            jump_boost: 40.0,
            release_gravity: 3.0,
            apex_gravity: 0.5,
            fall_gravity: 1.35,
            max_fall_speed: 160.0,
            fast_fall_speed: 240.0,
            extra_jumps: 0,
            coyote_time: 0.1,
            jump_buffer: 0.1,
            corner_correction: 4.0,
            drop_through: true,
            platform_inheritance: 1.0,
            climb_speed: 50.0,
            swing_acceleration: 160.0,
            wall_slide_speed: 40.0,
            wall_jump_speed: 130.0,
            wall_jump_reach: 3.0,
            wall_jump_time: 0.16,
            wall_jump_limit: None,
            dashes: 1,
            dash_speed: 240.0,
            dash_time: 0.15,
            dash_cooldown: 0.2,
            dash_momentum: 0.65,
            takes_input: true,
            states: StateNames::default(),
        }
    }
}

impl Tunable for PlatformerSettings {
    fn check(&self) -> Result<(), String> {
        let values = serde_json::to_value(self).map_err(|error| error.to_string())?;
        let mut numbers = values.as_object().into_iter().flat_map(|it| it.values()).filter_map(|it| it.as_f64());
        if numbers.any(|number| !(0.0..=100_000.0).contains(&number)) {
            return Err("it must be from 0 to 100,000".into());
        }
        let divisors = [self.time_to_apex, self.release_gravity, self.apex_gravity, self.fall_gravity];
        if divisors.iter().any(|&value| value < 0.01) {
            return Err("it must be at least 0.01 (a factor of 1 has no effect)".into());
        }
        Ok(())
    }
}
