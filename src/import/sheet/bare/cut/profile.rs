//! Sums of a picture's ink along one axis.

use std::ops::Range;

use crate::base::sorting;

/// A projection of the ink onto one axis, with an entry for each line of pixels across that axis.
#[derive(Clone, Default)]
pub(crate) struct Profile {
    /// How many pixels of the line are inked.
    pub ink: Vec<u32>,
    /// The part of `ink` that one frame accounts for.
    pub weight: Vec<u32>,
    /// How many of the line's inked pixels touch ink on the line before. A cut there is clean if this is 0.
    pub joins: Vec<u32>,
    /// How many of the line's pixels differ from their neighbour on the line before.
    pub changes: Vec<u32>,
}

impl Profile {
    pub fn blank(length: u32) -> Self {
        let zeros = vec![0; length as usize];
        Self { ink: zeros.clone(), weight: zeros.clone(), joins: zeros.clone(), changes: zeros }
    }

    pub fn length(&self) -> u32 {
        self.ink.len() as u32
    }

    /// Whether cells of `size` fill the length and cut through no ink.
    pub fn splits_cleanly(&self, size: u32) -> bool {
        size > 0
            && self.length().is_multiple_of(size)
            && self.joins.iter().step_by(size as usize).all(|&joins| joins == 0)
    }
}

/// The ranges of `counts` that have no zero in them.
pub(super) fn runs_of(counts: &[u32]) -> Vec<Range<u32>> {
    let mut runs: Vec<Range<u32>> = Vec::new();
    for (at, _) in (0..).zip(counts).filter(|(_, count)| **count > 0) {
        match runs.last_mut() {
            Some(run) if run.end == at => run.end += 1,
            _ => runs.push(at..at + 1),
        }
    }
    runs
}

/// The total ink in `span`.
pub(super) fn mass(counts: &[u32], span: &Range<u32>) -> u64 {
    counts[span.start as usize..span.end as usize].iter().map(|&count| u64::from(count)).sum()
}

pub(super) fn median<T: Ord + Copy>(values: impl IntoIterator<Item = T>) -> Option<T> {
    let mut values: Vec<_> = values.into_iter().collect();
    sorting::sort(&mut values);
    values.get(values.len() / 2).copied()
}
