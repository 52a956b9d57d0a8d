//! The recent past, as snapshots and the ticks between them: to go back to, or to play again and again.

use std::collections::VecDeque;
use std::time::Duration;

use glam::Vec2;

use crate::time::Tick;
use crate::world::{World, as_rerun, noting_seeds};

/// How far back a rewind can always go.
const HISTORY_LENGTH: Duration = Duration::from_secs(60);
/// Going back re-runs at most this many ticks, until snapshots have to be thinned out.
const MIN_TICKS_PER_SNAPSHOT: u64 = 30;
const MEMORY_BUDGET: usize = 256 << 20;

/// The last minute of a world, to rewind through or to repeat. [`App`](crate::App) has one behind its development keys.
///
/// Its snapshots take at most about 256 MiB, or two copies of the world if that is more. A larger world gets fewer, so
/// that going back takes longer but reaches as far.
///
/// ```
/// # use kineo::prelude::*;
/// let mut world = World::new(320, 180);
/// let mut timeline = kineo::Timeline::new();
/// let ball = world.spawn(GameObject2D::empty().moving(60.0, 0.0));
/// for _ in 0..100 {
///     timeline.step(&mut world, &Tick::hz(60));
/// }
/// timeline.rewind_to(&mut world, 40);
/// assert_eq!(world[ball].position.x.round(), 40.0);
/// ```
pub struct Timeline {
    /// Oldest first. After the first step there is always one, at the position where `ticks` begin.
    snapshots: VecDeque<Snapshot>,
    ticks: VecDeque<PastTick>,
    /// The number and the total length of the ticks that have been dropped from the front of `ticks`.
    earliest: u64,
    before_earliest: Duration,
    budget: usize,
    stretch: Option<Stretch>,
}

#[derive(Clone)]
struct PastTick {
    tick: Tick,
    /// The sum of all ticks up to its end.
    end: Duration,
    /// What the game gave to `set_seed` in it.
    seeds: Vec<u64>,
}

impl PastTick {
    fn rerun(&self, world: &mut World) {
        as_rerun(&self.seeds, || world.step(&self.tick));
    }
}

struct Snapshot {
    position: u64,
    world: World,
    bytes: usize,
}

/// The stretch of ticks that is being repeated.
struct Stretch {
    from: u64,
    start: World,
    ticks: Vec<PastTick>,
    /// The hero's position after each tick of this pass so far.
    current_path: Vec<Vec2>,
    /// The hero's path in the last complete pass.
    last_path: Vec<Vec2>,
    /// The hero's path in the most recent pass that went another way.
    different_path: Vec<Vec2>,
    /// Whether this pass has left `last_path`.
    has_diverged: bool,
}

/// The position of the object that the view follows, or else of the one named `hero` or `player`.
fn hero(world: &World) -> Option<Vec2> {
    let followed = world.view.follow.as_ref().and_then(|follow| world.get(follow.target));
    let named = || ["hero", "player"].into_iter().find_map(|name| world.get(world.find(name)?));
    followed.or_else(named).map(|hero| hero.position)
}

impl Timeline {
    /// An empty timeline.
    pub fn new() -> Self {
        Self {
            snapshots: VecDeque::new(),
            ticks: VecDeque::new(),
            earliest: 0,
            before_earliest: Duration::ZERO,
            budget: MEMORY_BUDGET,
            stretch: None,
        }
    }

    /// The number of ticks that lead up to the present.
    pub fn now(&self) -> u64 {
        self.earliest + self.ticks.len() as u64
    }

    /// The earliest position, in ticks, that it can rewind to.
    pub fn earliest(&self) -> u64 {
        self.earliest
    }

    /// The latest position, in ticks, that is at least that long ago, or else the earliest.
    pub fn ago(&self, span: Duration) -> u64 {
        let Some(then) = self.elapsed().checked_sub(span) else { return self.earliest };
        self.earliest + self.ticks.partition_point(|past| past.end <= then) as u64
    }

    /// The sum of the ticks that lead up to the present.
    pub(crate) fn elapsed(&self) -> Duration {
        self.ticks.back().map_or(self.before_earliest, |past| past.end)
    }

    /// Steps the world, and remembers that. Apart from [`World::reload`], change the world in no other way, or a rewind
    /// will lose the change.
    pub fn step(&mut self, world: &mut World, tick: &Tick) {
        self.step_with_seeds(world, tick);
    }

    /// Like [`step`](Self::step), and returns the seeds that the game gave to `set_seed`.
    pub(crate) fn step_with_seeds(&mut self, world: &mut World, tick: &Tick) -> &[u64] {
        if self.has_missed_reload(world) {
            // After a reload, re-running the ticks since the last snapshot would not reproduce this world.
            self.replace_latest_snapshot(world);
        } else if self.is_snapshot_due() {
            self.take_snapshot(world);
        }
        let mut step = || noting_seeds(|| world.step(tick)).1;
        let seeds = match &self.stretch {
            Some(stretch) => as_rerun(stretch.tick_at(self.now()).map_or(&[], |past| &past.seeds), step),
            None => step(),
        };
        self.ticks.push_back(PastTick {
            tick: tick.clone(),
            end: self.elapsed().saturating_add(tick.duration()),
            seeds,
        });
        if let Some(stretch) = &mut self.stretch {
            stretch.extend_path(world);
        }
        self.ticks.back().map_or(&[], |past| &past.seeds)
    }

    /// Puts the world back as it was after that many ticks, or as near as it can, and forgets what came later.
    ///
    /// It then applies the sheets and the level that have been reloaded since. It ends any repeating.
    pub fn rewind_to(&mut self, world: &mut World, position: u64) {
        self.stretch = None;
        let position = position.max(self.earliest);
        if position >= self.now() {
            return;
        }
        self.truncate(position);
        let Some(snapshot) = self.snapshots.back() else { return };
        // The ticks run with the snapshot's own sheets and level, so that a later edit does not change the past.
        world.clone_from(&snapshot.world);
        for past in self.ticks.range((snapshot.position - self.earliest) as usize..) {
            past.rerun(world);
        }
        as_rerun(&[], || world.take_up_reloads());
    }

    /// Goes back to that moment, and from then on has [`next_repeated`](Self::next_repeated) give the ticks from there to
    /// the present, again and again. With no ticks between them, it does nothing.
    pub fn repeat_from(&mut self, world: &mut World, position: u64) {
        let from = position.clamp(self.earliest, self.now());
        let ticks: Vec<_> = self.ticks.range((from - self.earliest) as usize..).cloned().collect();
        if ticks.is_empty() {
            return;
        }
        self.rewind_to(world, from);

        let mut stretch = Stretch {
            from,
            start: world.clone(),
            ticks,
            current_path: Vec::new(),
            last_path: Vec::new(),
            different_path: Vec::new(),
            has_diverged: false,
        };
        // Run the stretch once, so that even a change that is saved at once has a path to be compared with.
        let mut dry_run = world.clone();
        for past in stretch.ticks.clone() {
            past.rerun(&mut dry_run);
            stretch.extend_path(&dry_run);
        }
        self.stretch = Some(stretch);
        self.start_pass(world);
    }

    /// The tick to [`step`](Self::step) next, if a stretch is repeating. At its end, or after a [reload](World::reload),
    /// this puts the world back at its start.
    pub fn next_repeated(&mut self, world: &mut World) -> Option<Tick> {
        if self.stretch.as_ref()?.tick_at(self.now()).is_none() || self.has_missed_reload(world) {
            self.start_pass(world);
        }
        Some(self.stretch.as_ref()?.tick_at(self.now())?.tick.clone())
    }

    pub(crate) fn is_repeating(&self) -> bool {
        self.stretch.is_some()
    }

    /// The ticks that are left of this pass.
    #[cfg(feature = "window")]
    pub(crate) fn rest_of_pass(&self) -> Vec<Tick> {
        (self.now()..).map_while(|position| Some(self.stretch.as_ref()?.tick_at(position)?.tick.clone())).collect()
    }

    /// Leaves the world where it is in the stretch, for the player to go on from.
    pub fn stop_repeating(&mut self) {
        self.stretch = None;
    }

    /// While a stretch repeats, the hero's path in the last pass that went another way, and in this pass so far.
    pub fn paths(&self) -> Option<[&[Vec2]; 2]> {
        let stretch = self.stretch.as_ref()?;
        Some([
            if stretch.different_path.is_empty() { &stretch.last_path } else { &stretch.different_path },
            &stretch.current_path,
        ])
    }

    /// Whether the world has reloaded any files since the last snapshot.
    fn has_missed_reload(&self, world: &World) -> bool {
        self.snapshots.back().is_some_and(|last| last.world.files_version() != world.files_version())
    }

    fn replace_latest_snapshot(&mut self, world: &World) {
        let now = self.now();
        self.snapshots.retain(|snapshot| snapshot.position < now);
        self.take_snapshot(world);
    }

    fn start_pass(&mut self, world: &mut World) {
        let Some(stretch) = &mut self.stretch else { return };
        world.clone_from(&stretch.start);
        as_rerun(&[], || world.take_up_reloads());
        if stretch.current_path.len() == stretch.ticks.len() {
            std::mem::swap(&mut stretch.last_path, &mut stretch.current_path);
            stretch.has_diverged = false;
        }
        stretch.current_path.clear();
        let from = stretch.from;
        self.truncate(from);
        self.replace_latest_snapshot(world);
    }

    fn truncate(&mut self, position: u64) {
        self.ticks.truncate((position - self.earliest) as usize);
        self.snapshots.retain(|snapshot| snapshot.position <= position);
    }

    /// Spreads as many snapshots as fit in the memory budget evenly over the history.
    fn is_snapshot_due(&self) -> bool {
        let Some(last) = self.snapshots.back() else { return true };
        let since = self.elapsed() - self.elapsed_at(last.position);
        self.now() - last.position >= MIN_TICKS_PER_SNAPSHOT
            && since >= HISTORY_LENGTH.mul_f64((2.0 * last.bytes as f64 / self.budget as f64).min(1.0))
    }

    fn elapsed_at(&self, position: u64) -> Duration {
        (position - self.earliest).checked_sub(1).map_or(self.before_earliest, |last| self.ticks[last as usize].end)
    }

    fn take_snapshot(&mut self, world: &World) {
        self.snapshots.push_back(Snapshot { position: self.now(), world: world.clone(), bytes: world.weight() });
        let oldest_needed =
            self.ago(HISTORY_LENGTH).min(self.stretch.as_ref().map_or(u64::MAX, |stretch| stretch.from));
        while self.snapshots.get(1).is_some_and(|next| next.position <= oldest_needed) {
            self.snapshots.pop_front();
        }
        let first = self.snapshots[0].position;
        self.before_earliest = self.elapsed_at(first);
        self.ticks.drain(..(first - self.earliest) as usize);
        self.earliest = first;

        // A world that has grown may exceed the budget. Drop the snapshot whose neighbours are closest together.
        while self.snapshots.len() > 2 && self.bytes() > self.budget {
            let gap = |&index: &usize| self.snapshots[index + 1].position - self.snapshots[index - 1].position;
            let index = (1..self.snapshots.len() - 1).min_by_key(gap).unwrap_or(1);
            self.snapshots.remove(index);
        }
    }

    fn bytes(&self) -> usize {
        self.snapshots.iter().map(|snapshot| snapshot.bytes).sum()
    }
}

impl Stretch {
    /// The tick at that position of the whole timeline.
    fn tick_at(&self, position: u64) -> Option<&PastTick> {
        self.ticks.get((position - self.from) as usize)
    }

    fn extend_path(&mut self, world: &World) {
        let place = hero(world).or(self.current_path.last().copied()).unwrap_or(Vec2::NAN);
        let differs = self.last_path.get(self.current_path.len()).is_some_and(|then| then.distance(place) > 0.0);
        if differs && !self.has_diverged {
            self.has_diverged = true;
            self.different_path.clone_from(&self.last_path);
        }
        self.current_path.push(place);
    }
}

impl Default for Timeline {
    fn default() -> Self {
        Self::new()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::GameObject2D;

    #[test]
    fn a_growing_world_stays_within_the_budget_and_still_reaches_a_minute_back() {
        let (mut world, mut timeline) = (World::new(8, 8), Timeline { budget: 400_000, ..Timeline::new() });
        world.each_step(crate::Id::WORLD, |_, world, _| _ = world.spawn(GameObject2D::empty()));
        let mut most = 0;
        for second in 1..=400 {
            timeline.step(&mut world, &Tick::hz(1).holding("left"));
            assert!(timeline.bytes() <= timeline.budget && timeline.now() - timeline.earliest() >= second.min(60));
            most = most.max(timeline.ticks.len());
        }
        assert!(most <= 120, "{most}");
        timeline.rewind_to(&mut world, 340);
        assert_eq!(world.object_count(), 340);
    }
}
