//! A sound, and how to play it.

use crate::base::name::Name;

const MAX_VOLUME: f32 = 4.0;
/// Three octaves each way.
const PITCH_RANGE: (f32, f32) = (0.125, 8.0);
const MAX_VARIATION: f32 = 0.5;

/// A file in `assets/sounds/`, by its name with no ending, and how to play it. A `&str` converts to one.
///
/// ```
/// # use kineo::prelude::*;
/// # let mut world = World::new(320, 180);
/// world.play_sound(Sound::new("coin").with_volume(0.8).with_pitch_variation(0.05));
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Sound {
    pub(crate) name: Name,
    pub(crate) volume: f32,
    pub(crate) pitch: f32,
    pub(crate) variation: f32,
}

impl Sound {
    /// `assets/sounds/NAME.wav` or `NAME.ogg`, as it was recorded.
    pub fn new(name: &str) -> Self {
        Self { name: name.into(), volume: 1.0, pitch: 1.0, variation: 0.0 }
    }

    /// Multiplies its amplitude, by 0 to 4.
    #[must_use]
    pub fn with_volume(self, volume: f32) -> Self {
        Self { volume: gain(volume), ..self }
    }

    /// Multiplies its pitch and its speed, by ⅛ to 8. An octave up is 2.
    #[must_use]
    pub fn with_pitch(self, pitch: f32) -> Self {
        Self { pitch: if pitch.is_nan() { 1.0 } else { pitch.clamp(PITCH_RANGE.0, PITCH_RANGE.1) }, ..self }
    }

    /// Moves the pitch up or down by a random fraction of at most this (up to 0.5), each time that it plays.
    ///
    /// The choice is made outside the world, so it changes nothing in the game or in a replay.
    #[must_use]
    pub fn with_pitch_variation(self, fraction: f32) -> Self {
        Self { variation: gain(fraction.abs()).min(MAX_VARIATION), ..self }
    }

    /// The name that it was made with.
    pub fn name(&self) -> &str {
        &self.name
    }
}

impl From<&str> for Sound {
    fn from(name: &str) -> Self {
        Self::new(name)
    }
}

/// Clamps a volume to its range. NaN is silence.
pub(crate) fn gain(volume: f32) -> f32 {
    if volume > 0.0 { volume.min(MAX_VOLUME) } else { 0.0 }
}
