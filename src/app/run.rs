//! One run of a game: the part of the main loop that is the same with and without a window.

mod captures;
mod trace;

use std::path::Path;
use std::time::Duration;

use captures::Captures;

use super::App;
use super::flags::{CAN_SAVE, Flags};
use super::report::{self, Reporter};
use crate::assets::Assets;
use crate::base::error::Result;
use crate::base::picture::Picture;
use crate::input::Controls;
use crate::render::list::DrawList;
use crate::replay::{Playback, Recorder, Script, Timeline};
use crate::time::{Clock, Tick};
use crate::world::{World, as_rerun, noting_seeds};

/// However long a stored tick is, it is waited for no longer than this.
const LONGEST_WAIT: Duration = Duration::from_secs(1);

/// Where input comes from.
enum Feed {
    Player,
    Script(Script),
    Replay(Box<Playback>),
}

/// A world that the game has just set up, and the seeds that it took meanwhile.
pub(super) struct Start {
    world: World,
    seeds: Vec<u64>,
}

pub(super) struct Run {
    pub world: World,
    pub clock: Clock,
    pub list: DrawList,
    pub reporter: Reporter,
    pub flags: Flags,
    pub timeline: Option<Timeline>,
    feed: Feed,
    set_up_seeds: Vec<u64>,
    recorder: Option<Recorder>,
    captures: Captures,
    /// The world's own count may go back, if a game restores a snapshot.
    ticks: u64,
    /// Stored ticks have lengths of their own. This is the clock's time that they have yet to use, in nanoseconds.
    owed: i64,
}

impl App {
    /// A path on the command line starts from the current folder, which need not be the game's.
    fn files_for(&self, path: &Path) -> Assets {
        if path.exists() { Assets::default() } else { self.assets.clone() }
    }

    pub(super) fn load_replay(&self) -> Result<Option<Playback>> {
        self.flags.replay.as_ref().map(|path| Playback::load(&self.files_for(path), path)).transpose()
    }

    pub(super) fn build_world(
        &self,
        replay: Option<&Playback>,
        setup: &mut impl FnMut(&mut World) -> Result,
    ) -> Result<Start> {
        let mut world = World::new(self.width, self.height).with_assets(self.assets.clone());
        if let Some(replay) = replay {
            replay.prepare(&world, &self.title);
        }
        let (outcome, seeds) = in_replay(replay, 0, || noting_seeds(|| setup(&mut world)));
        outcome.map_err(|failure| self.assets.explain(failure))?;
        // The first picture may come before the first tick.
        world.aim_views(0.0);
        Ok(Start { world, seeds })
    }
}

/// Runs game code. In a replay that is a re-run, with the seeds of the tick of that number; 0 is the set-up.
fn in_replay<T>(replay: Option<&Playback>, tick: u64, work: impl FnOnce() -> T) -> T {
    match replay {
        Some(replay) => as_rerun(replay.seeds(tick), work),
        None => work(),
    }
}

impl Feed {
    fn replay(&self) -> Option<&Playback> {
        if let Self::Replay(replay) = self { Some(replay) } else { None }
    }
}

impl Run {
    pub fn new(app: &App, replay: Option<Playback>, Start { world, seeds }: Start) -> Result<Self> {
        let flags = app.flags.clone();
        let step = replay.as_ref().map_or(flags.step(app.clock.step_mode()), |replay| replay.step);
        let feed = match (replay, &flags.inputs) {
            (Some(mut replay), _) => {
                replay.check(0, &world);
                Feed::Replay(Box::new(replay))
            }
            (None, Some(path)) => Feed::Script(Script::read(&app.files_for(path).text(path)?, &world.input)?),
            (None, None) => Feed::Player,
        };
        let captures = if CAN_SAVE { Captures::new(&flags, &world)? } else { Captures::default() };
        let (clock, list, reporter) = (app.clock.clone().with_step(step), DrawList::new(), Reporter::default());
        Ok(Self {
            world,
            clock,
            list,
            reporter,
            timeline: None,
            feed,
            set_up_seeds: seeds,
            recorder: None,
            captures,
            flags,
            ticks: 0,
            owed: 0,
        })
    }

    /// Kept until the run is sure to begin, since it writes over an older recording.
    pub fn start_recording(&mut self, title: &str) -> Result {
        let create = |path| Recorder::create(path, title, self.clock.step_mode(), &self.world, &self.set_up_seeds);
        self.recorder = self.flags.record.as_deref().filter(|_| CAN_SAVE).map(create).transpose()?;
        Ok(())
    }

    /// The number of ticks that lead up to the present, which a rewind lessens.
    fn position(&self) -> u64 {
        self.timeline.as_ref().map_or(self.ticks, Timeline::now)
    }

    /// Loads again the files that have changed, and gives how many sheets and levels were swapped in.
    #[cfg(feature = "window")]
    pub fn reload(&mut self) -> usize {
        self.between_steps(World::reload)
    }

    /// A game that returns to a checkpoint of its own gets the sheets and the level that were saved since.
    #[cfg(feature = "window")]
    pub fn catch_up_with_files(&mut self) {
        if self.world.files_version() != self.world.assets().version() {
            self.between_steps(World::take_up_reloads);
        }
    }

    /// For work that may run a level's factories.
    #[cfg(feature = "window")]
    fn between_steps<T>(&mut self, work: impl FnOnce(&mut World) -> T) -> T {
        let is_rerun = self.feed.replay().is_some() || self.is_repeating();
        if is_rerun { as_rerun(&[], || work(&mut self.world)) } else { work(&mut self.world) }
    }

    /// Runs out the pass at once, so that the player goes on from where the stretch ended.
    #[cfg(feature = "window")]
    pub fn end_repeating(&mut self) -> Result {
        let rest = self.timeline.as_ref().map(Timeline::rest_of_pass).unwrap_or_default();
        rest.iter().try_for_each(|tick| self.step(tick, &mut |_| {}))?;
        self.timeline.iter_mut().for_each(Timeline::stop_repeating);
        Ok(())
    }

    /// Whether a recording has been played to its end, and the window may stay open on it.
    #[cfg(feature = "window")]
    pub fn is_replayed(&self) -> bool {
        matches!(&self.feed, Feed::Replay(replay) if self.position() >= replay.len())
            && !self.is_repeating()
            && !self.captures.is_interrupted()
    }

    pub fn is_repeating(&self) -> bool {
        self.timeline.as_ref().is_some_and(Timeline::is_repeating)
    }

    pub fn is_over(&self) -> bool {
        let has_run_out = match &self.feed {
            Feed::Player => false,
            Feed::Script(script) => script.is_over(),
            Feed::Replay(replay) => self.position() >= replay.len(),
        };
        (self.world.has_quit() || has_run_out) && !self.is_repeating()
            || self.captures.is_interrupted()
            || self.flags.ticks.is_some_and(|limit| self.ticks >= limit)
    }

    /// Spends one frame's real time, and gives `hear` the world after each step that is to be heard.
    pub fn advance(&mut self, raw: Duration, controls: &mut Controls, mut hear: impl FnMut(&World)) -> Result {
        for tick in self.clock.advance(raw) {
            let played = controls.fill(tick.clone(), &self.world.input);
            let is_repeating = self.is_repeating();
            match &mut self.feed {
                _ if is_repeating => self.spend(&tick, &mut |_| {})?,
                Feed::Replay(_) => self.spend(&tick, &mut hear)?,
                Feed::Script(script) => {
                    self.timeline.iter().for_each(|timeline| script.go_to(timeline.elapsed()));
                    if !script.is_over() {
                        let tick = script.fill(tick);
                        self.step(&tick, &mut hear)?;
                    }
                }
                Feed::Player => self.step(&played, &mut hear)?,
            }
            if self.is_over() {
                break;
            }
        }
        self.film(raw)
    }

    /// Runs the stored ticks that are nearest to filling the length of one from the clock.
    fn spend(&mut self, length: &Tick, hear: &mut impl FnMut(&World)) -> Result {
        let nanos = |tick: &Tick| tick.duration().min(LONGEST_WAIT).as_nanos() as i64;
        // Time spent waiting at a replay's end would otherwise be raced through after a rewind.
        self.owed = if self.is_over() { 0 } else { self.owed + nanos(length) };
        while !self.is_over() {
            let repeated = self.timeline.as_mut().and_then(|timeline| timeline.next_repeated(&mut self.world));
            let position = self.position();
            let recorded = || if let Feed::Replay(replay) = &mut self.feed { replay.tick(position) } else { None };
            // A stretch of ticks with no length must still use some time up.
            let Some(tick) = repeated.or_else(recorded).filter(|tick| self.owed * 2 > nanos(tick)) else { break };
            self.owed -= nanos(&tick).max(1000);
            self.step(&tick, hear)?;
        }
        Ok(())
    }

    fn step(&mut self, tick: &Tick, hear: &mut impl FnMut(&World)) -> Result {
        let position = self.position();
        let mut recorder = self.recorder.as_mut().filter(|_| CAN_SAVE);
        if let Some(recorder) = &mut recorder {
            recorder.begin(position, tick);
        }
        let seeds = in_replay(self.feed.replay(), position + 1, || match &mut self.timeline {
            Some(timeline) => timeline.step_with_seeds(&mut self.world, tick).to_vec(),
            None => noting_seeds(|| self.world.step(tick)).1,
        });
        self.ticks += 1;
        if let Some(recorder) = recorder {
            recorder.end(&self.world, &seeds)?;
        }
        if let (false, Feed::Replay(replay)) = (self.is_repeating(), &mut self.feed) {
            replay.check(position + 1, &self.world);
        }
        self.trace(tick)?;
        hear(&self.world);
        if self.flags.is_verbose {
            report::tell_events(&self.world);
        }
        Ok(())
    }

    /// The ticks of a repeated stretch have been traced already.
    fn trace(&mut self, tick: &Tick) -> Result {
        let is_wanted = CAN_SAVE && !self.is_repeating();
        let Some(trace) = self.captures.trace.as_mut().filter(|_| is_wanted) else { return Ok(()) };
        trace.add(&self.world, tick.duration(), self.timeline.as_ref().map(Timeline::elapsed))
    }

    /// Fills the list with what is to be seen.
    pub fn build_list(&mut self, blend: f32) {
        self.list.build(&self.world, blend);
        if self.flags.has_overlay {
            self.list.add_overlay(&self.world, &self.clock);
        }
    }

    /// Saves what the flags asked for, and gives the world as it has ended.
    pub fn finish(mut self) -> Result<World> {
        if !CAN_SAVE {
            return Ok(self.world);
        }
        let position = self.position();
        let recorded = self.recorder.take().map_or(Ok(()), |recorder| recorder.finish(position));
        self.film(Duration::ZERO)?;
        let last_picture = self.captures.wants_screenshot().then(|| self.picture(1.0));
        recorded.and(self.captures.finish(self.world.assets(), last_picture))?;
        Ok(self.world)
    }

    fn film(&mut self, duration: Duration) -> Result {
        if !CAN_SAVE || !self.captures.is_filming() {
            return Ok(());
        }
        let picture = self.picture(self.clock.blend());
        self.captures.film(picture, duration)
    }

    fn picture(&mut self, blend: f32) -> Picture {
        self.build_list(blend);
        self.list.to_picture()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_replay_that_waited_at_its_end_plays_at_its_own_pace_after_a_rewind() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.replay");
        let with =
            |flag: &str| App::new("", 8, 8).with_flags_from(["--headless", flag, path.to_str().unwrap()]).unwrap();
        with("--record").run(|_| Ok(())).unwrap();
        let app = with("--replay");
        let start = Start { world: World::new(8, 8), seeds: Vec::new() };
        let mut run = Run::new(&app, app.load_replay().unwrap(), start).unwrap();
        run.timeline = Some(Timeline::new());
        let frames = |run: &mut Run, count| {
            (0..count).for_each(|_| run.advance(Tick::hz(60).duration(), &mut Controls::new(), |_| {}).unwrap());
            run.position()
        };
        assert_eq!(frames(&mut run, 200), 60);
        run.timeline.as_mut().unwrap().rewind_to(&mut run.world, 10);
        assert_eq!(frames(&mut run, 5), 15);
    }
}
