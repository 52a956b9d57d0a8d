//! Finds a tick in a recording's bytes. Only a few are decoded at a time, so that days of play fit in memory.

use std::ops::Range;

use super::format::{Bytes, Coder, CoderState, Entry};
use crate::time::Tick;

/// The most ticks that are decoded together.
const MAX_RUN_TICKS: u64 = 1024;

/// Ticks that follow each other, in one block and with no rewind between them.
struct Run {
    /// The number of ticks before it.
    first: u64,
    bytes: Range<usize>,
    state: CoderState,
}

#[derive(Default)]
pub(super) struct TickIndex {
    runs: Vec<Run>,
    len: u64,
    /// Whether the next tick may join the last run.
    is_open: bool,
    /// The index of the run whose ticks are in `decoded`.
    current: Option<usize>,
    decoded: Vec<(Tick, Option<u16>)>,
}

impl TickIndex {
    pub fn len(&self) -> u64 {
        self.len
    }

    /// Adds the tick that is stored at `bytes` in the file. `state` is the coder's state just before it.
    pub fn push(&mut self, bytes: Range<usize>, state: CoderState) {
        match self.runs.last_mut() {
            Some(run) if self.is_open && self.len - run.first < MAX_RUN_TICKS => run.bytes.end = bytes.end,
            _ => self.runs.push(Run { first: self.len, bytes, state }),
        }
        self.is_open = true;
        self.len += 1;
    }

    /// Call it at the end of a block, since a run's bytes must hold nothing but entries.
    pub fn end_run(&mut self) {
        self.is_open = false;
    }

    pub fn truncate(&mut self, len: u64) {
        self.runs.truncate(self.runs.partition_point(|run| run.first < len));
        self.len = len;
        self.end_run();
    }

    /// The tick at `position`, counted from 0, and the low bits of the state hash after it.
    ///
    /// `coder` must have read all of `file` once, so that it knows every word.
    pub fn get(&mut self, position: u64, file: &[u8], coder: &mut Coder) -> Option<&(Tick, Option<u16>)> {
        if position >= self.len {
            return None;
        }
        let index = self.runs.partition_point(|run| run.first <= position) - 1;
        let run = &self.runs[index];
        if self.current != Some(index) {
            self.current = Some(index);
            self.decoded.clear();
            coder.resume(run.state.clone());
            let mut bytes = Bytes(&file[run.bytes.clone()]);
            while let Some(entry) = coder.read(&mut bytes) {
                if let Entry::Tick(tick, digest) = entry {
                    self.decoded.push((tick, digest));
                }
            }
        }
        self.decoded.get((position - run.first) as usize)
    }
}
