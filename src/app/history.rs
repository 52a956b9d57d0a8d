//! What a run remembers of its past ticks: only how many there were, or a whole [`Timeline`] to rewind through.

use std::time::Duration;

use crate::replay::Timeline;
use crate::time::Tick;
use crate::world::{World, noting_seeds};

/// This is a trait so that a game without the development aids does not link the code that takes snapshots.
pub(super) trait History {
    /// The number of ticks that lead up to the present. A rewind lowers it.
    fn position(&self) -> u64;

    /// The total length of those ticks. Unlike the world's own time, it advances while the world is frozen.
    fn elapsed(&self) -> Duration;

    /// Steps the world, and returns the seeds that the game gave to `set_seed`.
    fn step(&mut self, world: &mut World, tick: &Tick) -> Vec<u64>;

    /// Whether the live loop is repeating a stretch of ticks.
    fn is_repeating(&self) -> bool {
        false
    }

    /// See [`Timeline::next_repeated`].
    fn next_repeated(&mut self, _: &mut World) -> Option<Tick> {
        None
    }

    fn timeline(&mut self) -> Option<&mut Timeline> {
        None
    }
}

/// The history of a run that cannot be rewound.
#[derive(Default)]
pub(super) struct TickCounter {
    count: u64,
    elapsed: Duration,
}

impl History for TickCounter {
    fn position(&self) -> u64 {
        self.count
    }

    fn elapsed(&self) -> Duration {
        self.elapsed
    }

    fn step(&mut self, world: &mut World, tick: &Tick) -> Vec<u64> {
        self.count += 1;
        self.elapsed = self.elapsed.saturating_add(tick.duration());
        noting_seeds(|| world.step(tick)).1
    }
}

impl History for Timeline {
    fn position(&self) -> u64 {
        self.now()
    }

    fn elapsed(&self) -> Duration {
        Timeline::elapsed(self)
    }

    fn step(&mut self, world: &mut World, tick: &Tick) -> Vec<u64> {
        self.step_with_seeds(world, tick).to_vec()
    }

    fn is_repeating(&self) -> bool {
        Timeline::is_repeating(self)
    }

    fn next_repeated(&mut self, world: &mut World) -> Option<Tick> {
        Timeline::next_repeated(self, world)
    }

    fn timeline(&mut self) -> Option<&mut Timeline> {
        Some(self)
    }
}
