//! The player's options: which settings they are, and keeping them equal to their save.

use serde::{Deserialize, Serialize};

use super::store::Saves;
use super::value::Save;
use crate::assets::storage::SaveRecord;
use crate::base::name::Name;
use crate::input::{Bindings, Input};
use crate::model::sound::gain;
use crate::world::audio::Audio;
use crate::world::window::{Scaling, Window};

/// The name of the save that holds the options.
pub(in crate::world) const OPTIONS_NAME: &str = "kineo-options";

/// What the player has changed. The rest follows the game, so a later version's new defaults reach the player.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(in crate::world) struct Options {
    values: Values,
    bindings: Bindings,
}

impl Save for Options {}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Values {
    volume: Option<f32>,
    music_volume: Option<f32>,
    effects_volume: Option<f32>,
    muted: Option<bool>,
    fullscreen: Option<bool>,
    scaling: Option<Scaling>,
    dead_zone: Option<f32>,
    language: Option<Name>,
}

/// The parts of a world that options are about.
pub(in crate::world) struct OptionsTarget<'a> {
    pub audio: &'a mut Audio,
    pub window: &'a mut Window,
    pub input: &'a mut Input,
    /// It is empty if none has been chosen.
    pub language: &'a mut Name,
}

impl Values {
    /// Those that differ from the defaults.
    fn without(self, defaults: &Self) -> Self {
        fn changed<T: PartialEq>(value: Option<T>, default: Option<T>) -> Option<T> {
            if value == default { None } else { value }
        }
        Self {
            volume: changed(self.volume, defaults.volume),
            music_volume: changed(self.music_volume, defaults.music_volume),
            effects_volume: changed(self.effects_volume, defaults.effects_volume),
            muted: changed(self.muted, defaults.muted),
            fullscreen: changed(self.fullscreen, defaults.fullscreen),
            scaling: changed(self.scaling, defaults.scaling),
            dead_zone: changed(self.dead_zone, defaults.dead_zone),
            language: changed(self.language, defaults.language.clone()),
        }
    }
}

impl OptionsTarget<'_> {
    fn values(&self) -> Values {
        Values {
            volume: Some(gain(self.audio.volume)),
            music_volume: Some(gain(self.audio.music_volume)),
            effects_volume: Some(gain(self.audio.effects_volume)),
            muted: Some(self.audio.muted),
            fullscreen: Some(self.window.is_fullscreen),
            scaling: Some(self.window.scaling),
            dead_zone: Some(self.input.dead_zone()),
            language: Some(self.language.clone()),
        }
    }

    /// Sets each value that is given.
    fn set(&mut self, values: &Values) {
        self.audio.volume = values.volume.unwrap_or(self.audio.volume);
        self.audio.music_volume = values.music_volume.unwrap_or(self.audio.music_volume);
        self.audio.effects_volume = values.effects_volume.unwrap_or(self.audio.effects_volume);
        self.audio.muted = values.muted.unwrap_or(self.audio.muted);
        self.window.is_fullscreen = values.fullscreen.unwrap_or(self.window.is_fullscreen);
        self.window.scaling = values.scaling.unwrap_or(self.window.scaling);
        self.input.set_dead_zone(values.dead_zone.unwrap_or(self.input.dead_zone()));
        *self.language = values.language.as_ref().unwrap_or(self.language).clone();
    }
}

#[derive(Clone)]
pub(in crate::world) struct KeptOptions {
    /// The game's own settings. An action's default is what it was bound to when it was first seen here.
    defaults: Options,
    /// The world's settings when they were last looked at.
    seen: Options,
    /// What the save holds, which may include the bindings of a player who has not joined yet.
    saved: Options,
    /// The save that `saved` is from.
    record: Option<SaveRecord>,
}

impl KeptOptions {
    pub fn new(target: &mut OptionsTarget<'_>) -> Self {
        target.input.fix_defaults();
        let defaults = Options { values: target.values(), bindings: target.input.bindings().collect() };
        Self { seen: defaults.clone(), defaults, saved: Options::default(), record: None }
    }

    /// Whether the save is the one that this world's settings follow. After going back to a snapshot it may not be.
    pub fn is_current(&self, saves: &Saves) -> bool {
        self.record.as_ref() == saves.record(OPTIONS_NAME)
    }

    pub fn mark_current(&mut self, saves: &Saves) {
        self.record = saves.record(OPTIONS_NAME).cloned();
    }

    /// Gives the world the saved options, and the defaults for all else.
    pub fn apply(&mut self, saved: Options, target: &mut OptionsTarget<'_>) {
        target.set(&self.defaults.values);
        target.set(&saved.values);
        self.seen.values = target.values();
        for (action, default) in &self.defaults.bindings.0 {
            let buttons = saved.bindings.0.get(action).unwrap_or(default);
            target.input.rebind(action, buttons.iter().copied());
            self.seen.bindings.0.insert(action.clone(), buttons.clone());
        }
        self.saved = saved;
    }

    /// Returns the options to save, if any setting has changed since the last call.
    pub fn take_changes(&mut self, target: &mut OptionsTarget<'_>) -> Option<Options> {
        let values = target.values();
        let is_seen = |(action, buttons)| self.seen.bindings.0.get::<str>(action).is_some_and(|seen| seen == buttons);
        if values == self.seen.values && target.input.bindings().all(is_seen) {
            return None;
        }
        target.input.fix_defaults();
        let mut has_changed = values != self.seen.values;
        self.saved.values = values.clone().without(&self.defaults.values);
        for (action, buttons) in Bindings::from_iter(target.input.bindings()).0 {
            let Some(default) = self.defaults.bindings.0.get(&action) else {
                if let Some(saved) = self.saved.bindings.0.get(&action) {
                    target.input.rebind(&action, saved.iter().copied());
                }
                self.defaults.bindings.0.insert(action, buttons);
                continue;
            };
            has_changed |= self.seen.bindings.0.get(&action) != Some(&buttons);
            if buttons == *default {
                self.saved.bindings.0.remove(&action);
            } else {
                self.saved.bindings.0.insert(action, buttons);
            }
        }
        self.seen = Options { values, bindings: target.input.bindings().collect() };
        has_changed.then(|| self.saved.clone())
    }
}
