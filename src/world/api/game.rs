//! What belongs to the whole game: its data, its random numbers, its time and its mistakes.

use std::any::Any;
use std::ops::Range;
use std::time::Duration;

use crate::base::error::{Diagnostic, Error, Log, Result};
use crate::model::dialogue::Story;
use crate::world::request::Request;
use crate::world::rerun;
use crate::world::state::World;

impl World {
    /// The game's value of that type, such as its score.
    pub fn data<T: Any>(&self) -> Option<&T> {
        self.globals.data.get()
    }

    /// The game's value of that type, to change.
    pub fn data_mut<T: Any>(&mut self) -> Option<&mut T> {
        self.globals.data.get_mut()
    }

    /// Adds or replaces the game's value of that type.
    pub fn set_data<T: Any + Send + Clone>(&mut self, value: T) {
        self.globals.data.set(value);
    }

    /// A random number in the range, from the world's own generator, which clones and replays with it.
    pub fn random(&mut self, range: Range<f32>) -> f32 {
        let value = range.start + self.globals.random.f32() * (range.end - range.start);
        if value == range.end { range.start } else { value }
    }

    /// Restarts the random numbers. A new world's seed is 0. A [re-run](Self::is_rerun) takes the first run's seed
    /// instead, so the seed may come from the clock.
    pub fn set_seed(&mut self, seed: u64) {
        self.globals.random.seed(rerun::choose_seed(seed));
    }

    /// Whether what is running has been run before: in a rewind, a repeat, or a replay with its set-up. If your own code
    /// reaches outside the world, as to a file or a server, leave that out then. [`save`](Self::save) needs no such care.
    pub fn is_rerun(&self) -> bool {
        rerun::is_rerun()
    }

    /// The sum of all ticks so far, this one included, but for those in which it was frozen.
    pub fn time(&self) -> Duration {
        self.timing.time
    }

    /// The number of steps so far, this one included.
    pub fn ticks(&self) -> u64 {
        self.timing.ticks
    }

    /// The sum of all ticks so far, frozen or not.
    pub(crate) fn screen_time(&self) -> Duration {
        self.timing.screen_time
    }

    /// The world's random numbers, beside the story that may ask for some.
    pub(crate) fn story_and_random(&mut self) -> (&Story, &mut fastrand::Rng) {
        (&self.story, &mut self.globals.random)
    }

    /// The length of the current or the last step.
    pub(crate) fn step_duration(&self) -> Duration {
        self.timing.tick.duration()
    }

    /// [Freezes](Self::frozen) the world for the next that many seconds, to give a blow weight. Presses wait for the end.
    pub fn hit_stop(&mut self, seconds: f32) {
        self.hit_stop.extend_to(seconds);
    }

    /// Asks the main loop to end after this step, at whose end the game hears [`Event::Quitting`](crate::Event::Quitting).
    pub fn quit(&mut self) {
        if !std::mem::replace(&mut self.globals.has_quit, true) {
            self.outbox.push(Request::Quit);
        }
    }

    /// Whether [`quit`](Self::quit) has been called.
    pub fn has_quit(&self) -> bool {
        self.globals.has_quit
    }

    /// The mistakes of game code so far, such as a mistyped state, tag or action. One line's repeats count once, and no
    /// number of warnings hides an error. Clones share the list, and a reload clears it.
    ///
    /// The main loop prints them. A test can fail on them: `assert_eq!(world.diagnostics(), [])`.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        self.name_check().run(self.behaviors.names());
        self.log.to_vec()
    }

    /// Adds a problem of the game's own to the [`diagnostics`](Self::diagnostics), unless it is there already.
    pub fn report(&self, problem: Diagnostic) {
        self.log.add(problem);
    }

    /// Runs what may fail where there is nobody to return an error to, as in a behaviour, and [reports](Self::report) it.
    pub fn attempt<T>(&mut self, work: impl FnOnce(&mut World) -> Result<T>) -> Option<T> {
        let outcome = work(self);
        self.log.ok_or_report(outcome)
    }

    /// Its diagnostics, if any is an error.
    pub(crate) fn failure(&self) -> Option<Error> {
        Some(self.diagnostics()).filter(|all| all.iter().any(Diagnostic::is_error)).map(Error::from_all)
    }

    pub(crate) fn log(&self) -> &Log {
        &self.log
    }
}
