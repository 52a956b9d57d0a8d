//! What a world sounds like: effects as events, and music and volumes as state.

use std::panic::Location;
use std::sync::Arc;

use super::{Event, World};
use crate::base::digest::digest_fields;
use crate::base::error::NameKind;
use crate::base::name::Name;
use crate::model::sound::{Clip, Sound};

/// A world's volumes. Each multiplies the amplitude: 0 is silent, and 1, as at first, leaves it as recorded.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Audio {
    /// Of everything.
    pub volume: f32,
    /// Of the music.
    pub music_volume: f32,
    /// Of all other sounds.
    pub effects_volume: f32,
    /// Silences everything, and leaves the volumes as they are. The music runs on unheard.
    pub muted: bool,
}

impl Default for Audio {
    fn default() -> Self {
        Self { volume: 1.0, music_volume: 1.0, effects_volume: 1.0, muted: false }
    }
}

/// Kept apart from [`Audio`], so that a game can carry its volumes from one world to another.
#[derive(Clone, Debug, Default)]
pub(crate) struct Soundtrack {
    pub music: Option<Sound>,
    /// The name of an event, and what it plays.
    cues: Vec<(Name, Sound)>,
}

digest_fields!(Audio: volume, music_volume, effects_volume, muted);
digest_fields!(Soundtrack: music, cues);
digest_fields!(Sound: name, volume, pitch, variation);

impl Soundtrack {
    pub(super) fn has_cues(&self) -> bool {
        !self.cues.is_empty()
    }

    /// Adds the sounds of the event at `place` to the end of the list.
    pub(super) fn add_cued_sounds(&self, events: &mut Vec<Event>, place: usize) {
        for (cue, sound) in &self.cues {
            if matches!(&events[place], Event::Frame { name, .. } | Event::Game { name, .. } if name == cue) {
                events.push(Event::Sound(sound.clone()));
            }
        }
    }
}

impl World {
    /// Plays a sound once, by emitting an [`Event::Sound`].
    ///
    /// A file that is missing or broken gives a [diagnostic](Self::diagnostics), with or without a window.
    pub fn play_sound(&mut self, sound: impl Into<Sound>) {
        let sound = self.loaded(sound.into());
        self.emit(Event::Sound(sound));
    }

    /// Plays a sound whenever a frame event or a game event of that name is delivered, in the same step.
    ///
    /// An event may have several sounds. Giving it the same file again replaces that one's volume and pitch.
    #[track_caller]
    pub fn sound_on(&mut self, event: &str, sound: impl Into<Sound>) {
        self.log.vocabulary().ask(NameKind::Event, event, Location::caller());
        let sound = self.loaded(sound.into());
        self.soundtrack.cues.retain(|(name, known)| *name != event || known.name != sound.name);
        self.soundtrack.cues.push((event.into(), sound));
    }

    /// Loops a sound as the music, with a short cross-fade from any other.
    ///
    /// If that file is the music already, it plays on from where it is, at this volume and pitch.
    pub fn play_music(&mut self, music: impl Into<Sound>) {
        self.soundtrack.music = Some(self.loaded(music.into()));
    }

    /// Fades the music out.
    pub fn stop_music(&mut self) {
        self.soundtrack.music = None;
    }

    /// The name of the music. It is part of the world, so a snapshot brings its own back.
    pub fn music(&self) -> Option<&str> {
        self.soundtrack.music.as_ref().map(Sound::name)
    }

    /// The latest version of a sound's file; or `None`, with a diagnostic.
    pub(crate) fn clip(&self, sound: &Sound) -> Option<Arc<Clip>> {
        self.reporting(self.assets.clip(&sound.name))
    }

    fn loaded(&self, sound: Sound) -> Sound {
        self.clip(&sound);
        sound
    }
}
