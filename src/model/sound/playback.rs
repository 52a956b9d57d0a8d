//! A sound, and how to play it.

use glam::Vec2;

use crate::base::geometry::Rect;
use crate::base::name::Name;

const MAX_VOLUME: f32 = 4.0;
/// Three octaves each way.
const PITCH_RANGE: (f32, f32) = (0.125, 8.0);
const MAX_VARIATION: f32 = 0.5;
const DEFAULT_RANGE: f32 = 200.0;
const DEFAULT_FADE_SECONDS: f32 = 0.5;
const MAX_FADE_SECONDS: f32 = 60.0;
/// How far a sound at the edge of the view is panned. All the way is tiring on headphones.
const PAN_AT_EDGE: f32 = 0.6;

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
    pub(crate) position: Option<Vec2>,
    pub(crate) range: Option<f32>,
    pub(crate) fade_seconds: f32,
}

impl Sound {
    /// `assets/sounds/NAME.wav`, `.ogg`, `.mp3` or `.flac`, as it was recorded.
    pub fn new(name: &str) -> Self {
        Self {
            name: name.into(),
            volume: 1.0,
            pitch: 1.0,
            variation: 0.0,
            position: None,
            range: None,
            fade_seconds: DEFAULT_FADE_SECONDS,
        }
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

    /// Makes it come from a place in the world. It is panned by where that is in the view, and outside the view it fades
    /// over its [range](Self::with_range).
    #[must_use]
    pub fn at(self, position: Vec2) -> Self {
        Self { position: Some(position), ..self }
    }

    /// Sets how many pixels outside the view it can still be heard from. That is 200 at first.
    ///
    /// For [`World::sound_on`](crate::World::sound_on), this also makes it come from the event's object.
    #[must_use]
    pub fn with_range(self, pixels: f32) -> Self {
        Self { range: Some(pixels.max(0.0)), ..self }
    }

    /// For music, sets how many seconds the cross-fade to it takes, and the fade when it is stopped. That is 0.5 at first.
    #[must_use]
    pub fn with_fade(self, seconds: f32) -> Self {
        Self { fade_seconds: if seconds > 0.0 { seconds.min(MAX_FADE_SECONDS) } else { 0.0 }, ..self }
    }

    /// The name that it was made with.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The place that it comes from, if it has one.
    pub fn position(&self) -> Option<Vec2> {
        self.position
    }

    /// Its volume, and its pan from −1 (left) to 1, in the nearest of the views that see those areas.
    pub(crate) fn heard_in(&self, views: impl Iterator<Item = Rect>) -> (f32, f32) {
        let Some(position) = self.position else { return (self.volume, 0.0) };
        let distance = |view: &Rect| (view.min() - position).max(position - view.max()).max(Vec2::ZERO).length();
        let nearest = views.min_by(|a, b| distance(a).total_cmp(&distance(b)));
        let Some(view) = nearest.filter(|_| position.is_finite()) else { return (0.0, 0.0) };
        let range = self.range.unwrap_or(DEFAULT_RANGE).max(f32::MIN_POSITIVE);
        let nearness = (1.0 - distance(&view) / range).max(0.0);
        let pan = PAN_AT_EDGE * (position.x - view.center().x) / (view.width / 2.0);
        // The square sounds like an even fade.
        (self.volume * nearness * nearness, pan.clamp(-1.0, 1.0))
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

#[cfg(test)]
mod tests {
    use glam::vec2;

    use super::*;

    #[test]
    fn a_sound_pans_across_the_nearest_view_and_fades_outside_it() {
        let views = [Rect::new(0.0, 0.0, 200.0, 100.0), Rect::new(5000.0, 0.0, 200.0, 100.0)];
        let heard = |x, y| Sound::new("a").with_range(100.0).at(vec2(x, y)).heard_in(views.into_iter());
        assert_eq!([heard(100.0, 0.0), heard(0.0, 50.0), heard(5150.0, 50.0)], [(1.0, 0.0), (1.0, -0.6), (1.0, 0.3)]);
        assert_eq!(
            [heard(100.0, 150.0), heard(300.0, 50.0), heard(f32::NAN, 0.0)],
            [(0.25, 0.0), (0.0, 1.0), (0.0, 0.0)]
        );
        assert_eq!(Sound::new("a").with_volume(0.5).heard_in(std::iter::empty()), (0.5, 0.0));
    }
}
