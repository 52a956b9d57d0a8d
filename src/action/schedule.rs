//! A queue of the things in a list, by the time at which each is due.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// The due time of something that does not wait for time.
pub(super) const NEVER: u64 = u64::MAX;

/// Indexes into a list that the caller keeps. Those that are due at the same time come out in the list's order.
#[derive(Clone, Default)]
pub(super) struct Schedule(BinaryHeap<Reverse<(u64, usize)>>);

impl Schedule {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn push(&mut self, due: u64, index: usize) {
        self.0.push(Reverse((due, index)));
    }

    pub fn next_due(&self) -> u64 {
        self.0.peek().map_or(NEVER, |&Reverse((due, _))| due)
    }

    /// Takes out the first index, if it is due at that time or before.
    pub fn pop_due(&mut self, time: u64) -> Option<usize> {
        if self.next_due() > time {
            return None;
        }
        self.0.pop().map(|Reverse((_, index))| index)
    }
}
