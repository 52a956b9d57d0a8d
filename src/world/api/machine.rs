//! What a game asks of the machine: saves, options, rumble, the window and the speed of time.

use std::panic::Location;
use std::time::Duration;

use crate::assets::storage::{SaveChange, StoredSave, check_name};
use crate::base::error::Diagnostic;
use crate::base::name::Name;
use crate::base::save_problem::{SaveProblem, SaveProblemKind};
use crate::input::Device;
use crate::world::event::Event;
use crate::world::request::{Request, SaveRequest};
use crate::world::saves::{KeptOptions, OPTIONS_NAME, Options, OptionsTarget, Save, Saves};
use crate::world::state::World;

/// With no ticks at all, nothing could set the speed of time back.
const TIME_SCALES: (f32, f32) = (0.05, 8.0);
/// Browsers allow no more.
const MAX_RUMBLE_SECONDS: f32 = 5.0;

impl World {
    /// Saves a value under a name, which may be any text of 1 to 64 bytes.
    ///
    /// This changes the world's own copy at once, and the main loop writes the file in the background. Whatever goes
    /// wrong comes as an [`Event::SaveProblem`].
    ///
    /// ```
    /// # use kineo::prelude::*;
    /// #[derive(Default, serde::Serialize, serde::Deserialize)]
    /// struct Progress { coins: u32 }
    /// impl kineo::Save for Progress {}
    ///
    /// let mut world = World::new(320, 180);
    /// world.save("slot1", &Progress { coins: 3 });
    /// let progress: Progress = world.load("slot1").unwrap_or_default();
    /// assert_eq!(progress.coins, 3);
    /// ```
    #[track_caller]
    pub fn save<T: Save>(&mut self, name: &str, value: &T) {
        if name == OPTIONS_NAME {
            let cause = "that name is kept for the options";
            return self.report_save_problem(SaveProblem::new(name, SaveProblemKind::NotWritten, cause));
        }
        self.write_save(name, value);
    }

    #[track_caller]
    fn write_save<T: Save>(&mut self, name: &str, value: &T) {
        match self.outbox.latest_saves().prepare(name, value) {
            Ok(change) => self.outbox.push(Request::Save(SaveRequest { name: name.into(), change })),
            Err(problem) => self.report_save_problem(problem),
        }
    }

    /// The value that is saved under that name, if there is one.
    ///
    /// A save that is from a later version of the game, or does not fit the type, gives `None` and an
    /// [`Event::SaveProblem`].
    #[track_caller]
    pub fn load<T: Save>(&mut self, name: &str) -> Option<T> {
        if name == OPTIONS_NAME { None } else { self.read_save(name) }
    }

    #[track_caller]
    fn read_save<T: Save>(&mut self, name: &str) -> Option<T> {
        match self.outbox.latest_saves().load(name) {
            Ok(value) => value,
            Err(problem) => {
                self.report_save_problem(problem);
                None
            }
        }
    }

    /// The names of the game's saves, sorted. They include any that [`load`](Self::load) would refuse.
    pub fn saves(&self) -> Vec<Name> {
        self.outbox.latest_saves().names().filter(|name| **name != OPTIONS_NAME).cloned().collect()
    }

    /// Deletes a save, whichever version of the game wrote it.
    pub fn delete_save(&mut self, name: &str) {
        if check_name(name).is_ok() && name != OPTIONS_NAME {
            self.outbox.push(Request::Save(SaveRequest { name: name.into(), change: SaveChange::Delete }));
        }
    }

    /// Gives the world the saves that the game starts with.
    pub(crate) fn set_saves(&mut self, stored: &[(Name, StoredSave)]) {
        self.outbox.saves = Saves::new(stored);
    }

    #[track_caller]
    fn report_save_problem(&mut self, problem: SaveProblem) {
        // Here, only the game's own mistake keeps a save from being written.
        let is_mistake = problem.kind == SaveProblemKind::NotWritten;
        let message = problem.message.as_str();
        let diagnostic = if is_mistake { Diagnostic::error(message) } else { Diagnostic::warning(message) };
        self.log.add(diagnostic.in_code(Location::caller()));
        self.emit(Event::SaveProblem(problem));
    }

    /// Loads the player's options, and from now on saves them whenever they change. They are the [volumes](Self::audio),
    /// [full screen](Self::set_fullscreen), the [scaling](crate::Window::scaling), the [language](Self::set_language), the dead
    /// zone and the bindings.
    ///
    /// Call it after you have set those to your game's defaults.
    pub fn keep_options(&mut self) {
        if self.options.is_none() {
            self.options = Some((Box::new(KeptOptions::new(&mut self.options_target())), Self::sync_options));
        }
        self.sync_options();
    }

    /// Puts the [options](Self::keep_options) back to the game's defaults. The language stays, so that the player can
    /// still read.
    pub fn reset_options(&mut self) {
        self.sync_options();
        let language = self.texts.language.clone();
        self.outbox.push(Request::Save(SaveRequest { name: OPTIONS_NAME.into(), change: SaveChange::Delete }));
        self.sync_options();
        if self.texts.language != language {
            self.texts.language = language;
            self.refresh_texts();
            self.sync_options();
        }
    }

    /// Applies the saved options if those have changed, and otherwise saves what has changed in the world.
    fn sync_options(&mut self) {
        let Some((mut kept, sync)) = self.options.take() else { return };
        let was_fullscreen = self.window.is_fullscreen;
        let saves = self.outbox.latest_saves();
        let saved = (!kept.is_current(&saves)).then(|| self.read_save::<Options>(OPTIONS_NAME).unwrap_or_default());
        let language = self.texts.language.clone();
        let mut target = self.options_target();
        if let Some(saved) = saved {
            kept.apply(saved, &mut target);
        }
        if let Some(changed) = kept.take_changes(&mut target) {
            self.write_save(OPTIONS_NAME, &changed);
        }
        kept.mark_current(&self.outbox.latest_saves());
        if self.window.is_fullscreen != was_fullscreen {
            self.set_fullscreen(self.window.is_fullscreen);
        }
        if self.texts.language != language {
            self.refresh_texts();
        }
        self.options = Some((kept, sync));
    }

    fn options_target(&mut self) -> OptionsTarget<'_> {
        let Self { audio, window, input, texts, .. } = self;
        OptionsTarget { audio, window, input, language: &mut texts.language }
    }

    /// Makes a gamepad rumble, at a strength from 0 to 1 and for up to 5 seconds. This replaces its last rumble. Any other
    /// device does nothing, so `world.rumble(world.input.last_device(), 0.5, 0.2)` is right for one player.
    pub fn rumble(&mut self, device: Device, strength: f32, seconds: f32) {
        if matches!(device, Device::Pad(_)) && strength >= 0.0 && seconds >= 0.0 {
            let duration = Duration::from_secs_f32(seconds.min(MAX_RUMBLE_SECONDS));
            self.outbox.push(Request::Rumble { device, strength: strength.min(1.0), duration });
        }
    }

    /// Fills the screen, or goes back to a window. A browser waits for the player's next key, click or touch if need be.
    pub fn set_fullscreen(&mut self, is_fullscreen: bool) {
        self.window.is_fullscreen = is_fullscreen;
        self.outbox.push(Request::Fullscreen(is_fullscreen));
    }

    /// Whether the game fills the screen, by [`set_fullscreen`](Self::set_fullscreen) or because the player pressed F11.
    pub fn is_fullscreen(&self) -> bool {
        self.window.is_fullscreen
    }

    /// Sets what [`is_fullscreen`](Self::is_fullscreen) is before the window opens.
    pub(crate) fn start_fullscreen(&mut self, is_fullscreen: bool) {
        self.window.is_fullscreen = is_fullscreen;
    }

    /// Refuses this step's [`Event::CloseRequested`], as to ask the player first. [`quit`](Self::quit) ends the game later.
    pub fn keep_open(&mut self) {
        self.window.stays_open = true;
    }

    /// Sets how fast the main loop lets the world's time pass, from 0.05 to 8. Below 1 is slow motion.
    ///
    /// Ticks of a fixed step keep their length and come less often, so the same inputs give the same game.
    pub fn set_time_scale(&mut self, scale: f32) {
        self.globals.time_scale = if scale.is_nan() { 1.0 } else { scale.clamp(TIME_SCALES.0, TIME_SCALES.1) };
    }

    /// The [speed of time](Self::set_time_scale). It is 1 while the world is [frozen](Self::frozen), so that a menu is not
    /// slow.
    pub fn time_scale(&self) -> f32 {
        if self.frozen { 1.0 } else { self.globals.time_scale }
    }

    /// What the last step asked of the machine, with what was asked since the step before it. A clone and a
    /// [re-run](Self::is_rerun) have only the sounds.
    pub fn requests(&self) -> impl Iterator<Item = Request> {
        let sounds = self.events.delivered.iter().filter_map(|event| match event {
            Event::Sound(sound) => Some(Request::Sound(sound.clone())),
            _ => None,
        });
        sounds.chain(self.requests_but_sounds().iter().cloned())
    }

    /// The same without the sounds, which saves looking through the step's events.
    pub(crate) fn requests_but_sounds(&self) -> &[Request] {
        &self.outbox.sent
    }
}
