//! A record of the tweens that an action ran, so that it can be played backward whatever its shape.

use super::tween::{Change, Motion};
use crate::world::World;

/// A stretch of one tween. Times are in nanoseconds since the whole action began.
#[derive(Clone)]
pub(super) struct Take {
    pub motion: Motion,
    pub start: u64,
    pub span: u64,
    /// How far into the tween it began, and which way it went from there.
    pub from: u64,
    pub is_backward: bool,
}

impl Take {
    fn end(&self) -> u64 {
        self.start + self.span
    }

    fn elapsed_at(&self, time: u64) -> u64 {
        let within = time.clamp(self.start, self.end()) - self.start;
        if self.is_backward { self.from - within } else { self.from + within }
    }
}

#[derive(Clone, Default)]
pub(super) struct Tape {
    pub takes: Vec<Take>,
    /// When the recording began and ended, and where playing it backward has got to.
    began: u64,
    turned: u64,
    head: u64,
    /// How many takes, from the first, have yet to be undone.
    left: usize,
}

impl Tape {
    pub fn record_from(&mut self, now: u64) {
        self.takes.clear();
        self.began = now;
    }

    pub fn turn(&mut self, now: u64, world: &mut World) {
        self.takes.sort_by_key(|take| take.start);
        (self.turned, self.head, self.left) = (now, now, self.takes.len());
        self.rewind(0, Change::Gradual, world);
    }

    pub fn is_rewound(&self) -> bool {
        self.head == self.began
    }

    /// Until a take begins or ends.
    pub fn until_next(&self) -> u64 {
        let edges = self.takes[..self.left].iter().flat_map(|take| [take.start, take.end()]);
        self.head - edges.filter(|&edge| edge < self.head).fold(self.began, u64::max)
    }

    /// The later takes go first, so that each attribute ends as the earliest found it.
    pub fn rewind(&mut self, nanos: u64, change: Change, world: &mut World) {
        self.head -= nanos;
        for take in self.takes[..self.left].iter().rev().filter(|take| take.end() >= self.head) {
            match take.motion.length {
                0 => take.motion.show_share(take.is_backward.into(), Change::Jump, world),
                _ => take.motion.show(take.elapsed_at(self.head), change, world),
            }
        }
        self.left = self.takes[..self.left].partition_point(|take| take.start < self.head);
    }

    /// Adds what it recorded to an outer tape, and then, if it has turned, what it played backward.
    pub fn copy_to(&self, outer: &mut Vec<Take>, has_turned: bool) {
        outer.extend_from_slice(&self.takes);
        for take in self.takes.iter().rev().filter(|take| has_turned && take.end() >= self.head) {
            let (start, span) = (2 * self.turned - take.end(), take.end() - take.start.max(self.head));
            let (motion, from) = (take.motion.clone(), take.elapsed_at(take.end()));
            outer.push(Take { motion, start, span, from, is_backward: !take.is_backward });
        }
    }
}
