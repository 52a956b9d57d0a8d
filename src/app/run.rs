//! One run of a game: the part of the main loop that is the same with and without a window.

use std::time::Duration;

#[cfg(not(web))]
use super::capture::Captures;
use super::config::Config;
use super::flags::Flags;
use super::history::{History, TickCounter};
use super::report::{self, Reporter};
use crate::base::error::Result;
use crate::input::Controls;
use crate::render::list::DrawList;
use crate::replay::{Playback, Script};
use crate::time::{Clock, Tick};
use crate::world::{World, as_rerun, noting_seeds};

/// However long a stored tick is, it is waited for no longer than this.
const LONGEST_WAIT: Duration = Duration::from_secs(1);

/// Where the input of each tick comes from.
enum InputSource {
    Player,
    Script(Script),
    Replay(Box<Playback>),
}

impl InputSource {
    /// A web page never has a recording. Saying so here keeps the decoder and the state hash out of its download.
    fn replay(&mut self) -> Option<&mut Playback> {
        match self {
            Self::Replay(replay) if !cfg!(web) => Some(replay),
            _ => None,
        }
    }
}

/// A world that the game has just set up.
pub(super) struct NewWorld {
    world: World,
    /// The seeds that the set-up gave to `set_seed`.
    seeds: Vec<u64>,
}

impl NewWorld {
    pub fn set_up(
        config: &Config,
        replay: Option<&Playback>,
        setup: &mut impl FnMut(&mut World) -> Result,
    ) -> Result<Self> {
        let mut world = World::new(config.width, config.height).with_assets(config.assets.clone());
        if let Some(replay) = replay {
            replay.report_warnings(&world, &config.title);
        }
        let (outcome, seeds) = with_recorded_seeds(replay, 0, || noting_seeds(|| setup(&mut world)));
        outcome.map_err(|failure| config.assets.explain(failure))?;
        // The first picture may be drawn before the first tick.
        world.aim_views(0.0);
        Ok(Self { world, seeds })
    }
}

/// Runs game code. In a replay it is a re-run, with the seeds that were recorded for that tick. Tick 0 is the set-up.
fn with_recorded_seeds<T>(replay: Option<&Playback>, tick: u64, work: impl FnOnce() -> T) -> T {
    match replay {
        Some(replay) => as_rerun(replay.seeds(tick), work),
        None => work(),
    }
}

pub(super) struct Run {
    pub world: World,
    pub clock: Clock,
    pub list: DrawList,
    pub reporter: Reporter,
    pub flags: Flags,
    pub history: Box<dyn History>,
    source: InputSource,
    #[cfg(not(web))]
    captures: Captures,
    /// Every step so far, including those that a rewind has undone. `--ticks` limits this.
    steps_run: u64,
    /// Stored ticks have their own lengths. This is the clock's time that they have yet to use, in nanoseconds.
    unused_nanos: i64,
}

impl Run {
    pub fn new(config: &Config, replay: Option<Playback>, NewWorld { world, seeds }: NewWorld) -> Result<Self> {
        let step = replay.as_ref().map_or(config.flags.step(config.clock.step_mode()), |replay| replay.step);
        let mut source = match replay {
            Some(replay) => InputSource::Replay(Box::new(replay)),
            None => config.load_script(&world.input)?.map_or(InputSource::Player, InputSource::Script),
        };
        if let Some(replay) = source.replay() {
            replay.check(0, &world);
        }
        #[cfg(web)]
        drop(seeds);
        Ok(Self {
            #[cfg(not(web))]
            captures: Captures::new(config, &world, seeds)?,
            world,
            clock: config.clock.clone().with_step(step),
            list: DrawList::new(),
            reporter: Reporter::default(),
            flags: config.flags.clone(),
            history: Box::new(TickCounter::default()),
            source,
            steps_run: 0,
            unused_nanos: 0,
        })
    }

    /// Call it only when the run is sure to begin, since it overwrites an older recording.
    pub fn start_recording(&mut self) -> Result {
        #[cfg(not(web))]
        self.captures.start_recording(self.clock.step_mode(), &self.world)?;
        Ok(())
    }

    /// Runs `work`, which may call a level's factories. In a replay or the live loop, they see `is_rerun` as true.
    pub fn between_steps<T>(&mut self, work: impl FnOnce(&mut World) -> T) -> T {
        let is_rerun = self.source.replay().is_some() || self.history.is_repeating();
        if is_rerun { as_rerun(&[], || work(&mut self.world)) } else { work(&mut self.world) }
    }

    /// Whether a recording has been played to its end, and the window may stay open on it.
    pub fn is_at_end_of_replay(&self) -> bool {
        matches!(&self.source, InputSource::Replay(replay) if self.history.position() >= replay.len())
            && !self.history.is_repeating()
            && !self.is_interrupted()
    }

    pub fn is_over(&self) -> bool {
        let has_run_out_of_input = match &self.source {
            InputSource::Player => false,
            InputSource::Script(script) => script.is_over(),
            InputSource::Replay(replay) => self.history.position() >= replay.len(),
        };
        (self.world.has_quit() || has_run_out_of_input) && !self.history.is_repeating()
            || self.is_interrupted()
            || self.flags.ticks.is_some_and(|limit| self.steps_run >= limit)
    }

    fn is_interrupted(&self) -> bool {
        #[cfg(not(web))]
        return self.captures.is_interrupted();
        #[cfg(web)]
        false
    }

    /// Runs the ticks for one frame's real time. `play_sounds` gets the world after each step that is to be heard.
    pub fn advance(&mut self, raw: Duration, controls: &mut Controls, play_sounds: &mut dyn FnMut(&World)) -> Result {
        for tick in self.clock.advance(raw) {
            // The player's presses are taken even when they are not used, so that they do not pile up.
            let players_tick = controls.fill(tick.clone(), &self.world.input);
            match &mut self.source {
                _ if self.history.is_repeating() => self.run_stored_ticks(&tick, &mut |_| {})?,
                InputSource::Replay(_) => self.run_stored_ticks(&tick, play_sounds)?,
                InputSource::Script(script) => {
                    script.seek(self.history.elapsed());
                    if !script.is_over() {
                        let tick = script.fill(tick);
                        self.step(&tick, play_sounds)?;
                    }
                }
                InputSource::Player => self.step(&players_tick, play_sounds)?,
            }
            if self.is_over() {
                break;
            }
        }
        #[cfg(not(web))]
        self.add_gif_frame(raw)?;
        Ok(())
    }

    /// Runs as many repeated or recorded ticks as best fill the length of `clock_tick`.
    fn run_stored_ticks(&mut self, clock_tick: &Tick, play_sounds: &mut dyn FnMut(&World)) -> Result {
        let nanos = |tick: &Tick| tick.duration().min(LONGEST_WAIT).as_nanos() as i64;
        // Time spent waiting at a replay's end would otherwise be raced through after a rewind.
        self.unused_nanos = if self.is_over() { 0 } else { self.unused_nanos + nanos(clock_tick) };
        while !self.is_over() {
            let repeated = self.history.next_repeated(&mut self.world);
            let next = repeated.or_else(|| self.source.replay()?.tick(self.history.position()));
            let Some(tick) = next.filter(|tick| self.unused_nanos * 2 > nanos(tick)) else { break };
            // Even a tick of zero length uses some time, so that this loop ends.
            self.unused_nanos -= nanos(&tick).max(1000);
            self.step(&tick, play_sounds)?;
        }
        Ok(())
    }

    pub fn step(&mut self, tick: &Tick, play_sounds: &mut dyn FnMut(&World)) -> Result {
        let position = self.history.position();
        #[cfg(not(web))]
        self.captures.before_step(position, tick);
        let replay = self.source.replay();
        let seeds = with_recorded_seeds(replay.as_deref(), position + 1, || self.history.step(&mut self.world, tick));
        self.steps_run += 1;
        #[cfg(not(web))]
        self.captures.after_step(&self.world, &seeds, &*self.history)?;
        #[cfg(web)]
        drop(seeds);
        if let Some(replay) = replay
            && !self.history.is_repeating()
        {
            replay.check(position + 1, &self.world);
        }
        play_sounds(&self.world);
        if self.flags.is_verbose {
            report::print_events(&self.world);
        }
        Ok(())
    }

    /// Builds the draw list for the world, and for the debug overlay if that is on.
    pub fn build_list(&mut self, blend: f32) {
        self.list.build(&self.world, blend);
        // On the web the development aids draw the overlay, so that a game without them does not link it.
        if self.flags.has_overlay && !cfg!(web) {
            self.list.add_overlay(&self.world, &self.clock);
        }
    }

    /// Saves the files that the flags asked for, and returns the world as it has ended.
    #[cfg(not(web))]
    pub fn finish(mut self) -> Result<World> {
        let recorded = self.captures.finish_recording(self.history.position());
        self.add_gif_frame(Duration::ZERO)?;
        let last_picture = self.captures.wants_screenshot().then(|| self.picture(1.0));
        recorded.and(self.captures.finish(self.world.assets(), last_picture))?;
        Ok(self.world)
    }

    #[cfg(web)]
    pub fn finish(self) -> Result<World> {
        Ok(self.world)
    }

    #[cfg(not(web))]
    fn add_gif_frame(&mut self, duration: Duration) -> Result {
        if !self.captures.wants_gif() {
            return Ok(());
        }
        let picture = self.picture(self.clock.blend());
        self.captures.add_gif_frame(picture, duration)
    }

    #[cfg(not(web))]
    fn picture(&mut self, blend: f32) -> crate::base::picture::Picture {
        self.build_list(blend);
        self.list.to_picture()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{App, Timeline};

    #[test]
    fn a_replay_that_waited_at_its_end_plays_at_its_own_pace_after_a_rewind() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.replay");
        let with =
            |flag: &str| App::new("", 8, 8).with_flags_from(["--headless", flag, path.to_str().unwrap()]).unwrap();
        with("--record").run(|_| Ok(())).unwrap();
        let config = with("--replay").config;
        let start = NewWorld { world: World::new(8, 8), seeds: Vec::new() };
        let mut run = Run::new(&config, config.load_replay().unwrap(), start).unwrap();
        run.history = Box::new(Timeline::new());
        let frames = |run: &mut Run, count| {
            for _ in 0..count {
                run.advance(Tick::hz(60).duration(), &mut Controls::new(), &mut |_| {}).unwrap();
            }
            run.history.position()
        };
        assert_eq!(frames(&mut run, 200), 60);
        run.history.timeline().unwrap().rewind_to(&mut run.world, 10);
        assert_eq!(frames(&mut run, 5), 15);
    }
}
