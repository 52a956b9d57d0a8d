//! Commands from the game's thread to the audio thread.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::base::error::Log;
use crate::model::sound::Clip;

/// How many effects can play at once. One more replaces the oldest.
pub(crate) const MAX_EFFECTS: usize = 32;

/// A clip, and how to play it.
#[derive(Clone, Debug)]
pub(crate) struct PlayCommand {
    pub clip: Arc<Clip>,
    pub volume: f32,
    pub pitch: f32,
    /// From −1 (left) to 1.
    pub pan: f32,
    /// For music, the length of its cross-fade.
    pub fade_seconds: f32,
    /// Where to report damage that is found as a long clip plays.
    pub log: Log,
}

/// The gain for each kind of sound.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Volumes {
    pub effects: f32,
    pub music: f32,
}

#[derive(Debug, Default)]
pub(super) struct Commands {
    /// The effects that the mixer has yet to start.
    pub effects: Vec<PlayCommand>,
    pub music: Option<PlayCommand>,
    pub volumes: Volumes,
}

/// The commands that the two threads share. Their size is bounded, even if no mixer ever takes them.
#[derive(Clone, Debug, Default)]
pub(crate) struct CommandQueue(Arc<Mutex<Commands>>);

impl CommandQueue {
    /// Starts those effects, all on the same sample, and sets the music and the volumes.
    pub fn send(&self, effects: Vec<PlayCommand>, music: Option<PlayCommand>, volumes: Volumes) {
        let mut commands = self.lock();
        let room = MAX_EFFECTS - commands.effects.len();
        commands.effects.extend(effects.into_iter().take(room));
        commands.music = music;
        commands.volumes = volumes;
    }

    /// Sets the volumes to zero until the next [`send`](Self::send).
    pub fn silence(&self) {
        self.lock().volumes = Volumes::default();
    }

    /// Drops the effects that have not started.
    pub fn cancel_effects(&self) {
        self.lock().effects.clear();
    }

    pub(super) fn lock(&self) -> MutexGuard<'_, Commands> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn try_lock(&self) -> Option<MutexGuard<'_, Commands>> {
        self.0.try_lock().ok()
    }
}
