//! The recent past, as snapshots and the ticks between them: to go back to, or to play again and again.

use std::collections::VecDeque;
use std::time::Duration;

use glam::Vec2;

use crate::time::Tick;
use crate::world::World;

/// How far back it always reaches.
const REACH: Duration = Duration::from_secs(60);
/// Going back re-runs at most this many ticks, until snapshots have to be thinned out.
const SPACING: u64 = 30;
const BUDGET: usize = 256 << 20;

/// The last minute of a world, to rewind through or to repeat. [`App`](crate::App) has one behind its development keys.
///
/// Its snapshots take at most about 256 MiB, or two copies of the world if that is more. A larger world gets fewer, so
/// that going back takes longer but reaches as far.
///
/// ```
/// # use kineo::prelude::*;
/// let (mut world, mut timeline) = (World::new(320, 180), kineo::Timeline::new());
/// let ball = world.spawn(GameObject2D::empty().moving(60.0, 0.0));
/// (0..100).for_each(|_| timeline.step(&mut world, &Tick::hz(60)));
/// timeline.rewind_to(&mut world, 40);
/// assert_eq!(world[ball].position.x.round(), 40.0);
/// ```
pub struct Timeline {
    /// Never empty once it has been stepped, and the first is where `ticks` begin.
    snapshots: VecDeque<Snapshot>,
    /// Each with the sum of all up to its end.
    ticks: VecDeque<(Tick, Duration)>,
    earliest: u64,
    before_earliest: Duration,
    budget: usize,
    stretch: Option<Stretch>,
}

struct Snapshot {
    position: u64,
    world: World,
    bytes: usize,
}

/// What is being repeated.
struct Stretch {
    from: u64,
    start: World,
    ticks: Vec<Tick>,
    /// Where the hero was after each tick: in this pass so far, in the last, and in the last that was not like this.
    current: Vec<Vec2>,
    last: Vec<Vec2>,
    other: Vec<Vec2>,
    has_parted: bool,
}

/// What the view follows, or else what has a hero's name.
fn hero(world: &World) -> Option<Vec2> {
    let followed = world.view.follow.as_ref().and_then(|follow| world.get(follow.target));
    let named = || ["hero", "player"].into_iter().find_map(|name| world.get(world.find(name)?));
    followed.or_else(named).map(|hero| hero.position)
}

impl Timeline {
    /// With no past.
    pub fn new() -> Self {
        let (snapshots, ticks, before_earliest) = Default::default();
        Self { snapshots, ticks, earliest: 0, before_earliest, budget: BUDGET, stretch: None }
    }

    /// The number of ticks that lead up to the present.
    pub fn now(&self) -> u64 {
        self.earliest + self.ticks.len() as u64
    }

    /// The same for the earliest moment that it can go back to.
    pub fn earliest(&self) -> u64 {
        self.earliest
    }

    /// The last moment that is at least that long ago, or else the earliest.
    pub fn ago(&self, span: Duration) -> u64 {
        let Some(then) = self.elapsed().checked_sub(span) else { return self.earliest };
        self.earliest + self.ticks.partition_point(|&(_, end)| end <= then) as u64
    }

    /// The sum of the ticks that lead up to the present.
    pub(crate) fn elapsed(&self) -> Duration {
        self.ticks.back().map_or(self.before_earliest, |&(_, end)| end)
    }

    /// Steps the world, and remembers that. Change the world in no other way, or a rewind will lose the change.
    pub fn step(&mut self, world: &mut World, tick: &Tick) {
        if self.is_snapshot_due() {
            self.keep(world);
        }
        self.ticks.push_back((tick.clone(), self.elapsed().saturating_add(tick.duration())));
        world.is_rerun = self.stretch.is_some();
        world.step(tick);
        world.is_rerun = false;
        self.stretch.iter_mut().for_each(|stretch| stretch.follow(world));
    }

    /// Puts the world back as it was after that many ticks, or as near as it can, and forgets what came later.
    ///
    /// Sheets and levels that have been reloaded since stay in their new versions. It ends any repeating.
    pub fn rewind_to(&mut self, world: &mut World, position: u64) {
        self.stretch = None;
        let position = position.max(self.earliest);
        if position >= self.now() {
            return;
        }
        self.cut(position);
        let Some(snapshot) = self.snapshots.back() else { return };
        world.restore(&snapshot.world);
        world.is_rerun = true;
        self.ticks.range((snapshot.position - self.earliest) as usize..).for_each(|(tick, _)| world.step(tick));
        world.is_rerun = false;
    }

    /// Goes back to that moment, and from then on has [`next_repeated`](Self::next_repeated) give the ticks from there to
    /// the present, again and again. With no ticks between them, it does nothing.
    pub fn repeat_from(&mut self, world: &mut World, position: u64) {
        let from = position.clamp(self.earliest, self.now());
        let ticks: Vec<_> = self.ticks.range((from - self.earliest) as usize..).map(|(tick, _)| tick.clone()).collect();
        if ticks.is_empty() {
            return;
        }
        self.rewind_to(world, from);
        let (current, last, other) = Default::default();
        let mut stretch = Stretch { from, start: world.clone(), ticks, current, last, other, has_parted: false };
        // So that a change has a path to be compared with, however soon it is saved.
        let mut rehearsal = world.clone();
        rehearsal.is_rerun = true;
        for tick in stretch.ticks.clone() {
            rehearsal.step(&tick);
            stretch.follow(&rehearsal);
        }
        self.stretch = Some(stretch);
        self.start_pass(world);
    }

    /// The tick to [`step`](Self::step) next, if a stretch is repeating. At its end, this puts the world back at its start.
    pub fn next_repeated(&mut self, world: &mut World) -> Option<Tick> {
        let Stretch { from, ticks, .. } = self.stretch.as_ref()?;
        if self.now() >= from + ticks.len() as u64 {
            self.start_pass(world);
        }
        let Stretch { from, ticks, .. } = self.stretch.as_ref()?;
        ticks.get((self.now() - from) as usize).cloned()
    }

    pub(crate) fn is_repeating(&self) -> bool {
        self.stretch.is_some()
    }

    /// The ticks that are left of this pass.
    #[cfg(feature = "window")]
    pub(crate) fn rest_of_pass(&self) -> Vec<Tick> {
        self.stretch.iter().flat_map(|it| it.ticks.iter().skip((self.now() - it.from) as usize)).cloned().collect()
    }

    /// Leaves the world where it is in the stretch, for the player to go on from.
    pub fn stop_repeating(&mut self) {
        self.stretch = None;
    }

    /// While a stretch repeats, the hero's path in the last pass that went another way, and in this pass so far.
    #[doc(hidden)]
    pub fn paths(&self) -> Option<[&[Vec2]; 2]> {
        let stretch = self.stretch.as_ref()?;
        Some([if stretch.other.is_empty() { &stretch.last } else { &stretch.other }, &stretch.current])
    }

    /// After a reload, a stretch begins again. Otherwise a snapshot is kept, since the ticks before no longer lead here.
    #[cfg(feature = "window")]
    pub(crate) fn take_up_changes(&mut self, world: &mut World) {
        if self.stretch.is_some() { self.start_pass(world) } else { self.keep_afresh(world) }
    }

    fn keep_afresh(&mut self, world: &World) {
        let now = self.now();
        self.snapshots.retain(|snapshot| snapshot.position < now);
        self.keep(world);
    }

    fn start_pass(&mut self, world: &mut World) {
        let Some(stretch) = &mut self.stretch else { return };
        world.restore(&stretch.start);
        if stretch.current.len() == stretch.ticks.len() {
            std::mem::swap(&mut stretch.last, &mut stretch.current);
            stretch.has_parted = false;
        }
        stretch.current.clear();
        let from = stretch.from;
        self.cut(from);
        self.keep_afresh(world);
    }

    fn cut(&mut self, position: u64) {
        self.ticks.truncate((position - self.earliest) as usize);
        self.snapshots.retain(|snapshot| snapshot.position <= position);
    }

    /// As many as fit are spread over its reach.
    fn is_snapshot_due(&self) -> bool {
        let Some(last) = self.snapshots.back() else { return true };
        let since = self.elapsed() - self.elapsed_at(last.position);
        self.now() - last.position >= SPACING
            && since >= REACH.mul_f64((2.0 * last.bytes as f64 / self.budget as f64).min(1.0))
    }

    fn elapsed_at(&self, position: u64) -> Duration {
        (position - self.earliest).checked_sub(1).map_or(self.before_earliest, |last| self.ticks[last as usize].1)
    }

    fn keep(&mut self, world: &World) {
        self.snapshots.push_back(Snapshot { position: self.now(), world: world.clone(), bytes: world.weight() });
        let horizon = self.ago(REACH).min(self.stretch.as_ref().map_or(u64::MAX, |stretch| stretch.from));
        while self.snapshots.get(1).is_some_and(|next| next.position <= horizon) {
            self.snapshots.pop_front();
        }
        let first = self.snapshots[0].position;
        self.before_earliest = self.elapsed_at(first);
        self.ticks.drain(..(first - self.earliest) as usize);
        self.earliest = first;

        // A world that has grown may still be over. The one that goes is that whose neighbours are closest.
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
    fn follow(&mut self, world: &World) {
        let place = hero(world).or(self.current.last().copied()).unwrap_or(Vec2::NAN);
        let is_apart = self.last.get(self.current.len()).is_some_and(|then| then.distance(place) > 0.0);
        if is_apart && !std::mem::replace(&mut self.has_parted, true) {
            self.other.clone_from(&self.last);
        }
        self.current.push(place);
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
