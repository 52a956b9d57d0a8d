//! The order in which objects of equal z-index are drawn.
//!
//! It is spawn order, until a reload spawns part of a level late. That part is drawn where a fresh start would have it.

use std::ops::Range;
use std::sync::Arc;

use crate::world::id::Id;
use crate::world::objects::Objects;

/// Ranges of spawn serials, from the back to the front. `None` is spawn order.
#[derive(Clone, Default)]
pub(crate) struct DrawingOrder(Option<Arc<[Range<u64>]>>);

const ALL: Range<u64> = 0..u64::MAX;

impl DrawingOrder {
    pub fn ranges(&self) -> &[Range<u64>] {
        self.0.as_deref().unwrap_or(&[ALL])
    }

    /// Puts a level's objects, in the order given, in front of all that was spawned before `first_serial`, and behind
    /// all else.
    pub fn arrange(&mut self, first_serial: u64, of_level: impl Iterator<Item = Id>, objects: &Objects) {
        let mut ranges: Vec<_> = self.ranges().iter().map(|range| range.start..range.end.min(first_serial)).collect();
        let mut serials: Vec<_> = of_level.map(Id::serial).collect();
        ranges.extend(serials.iter().map(|&serial| serial..serial + 1));
        serials.sort_unstable();
        let mut next = first_serial;
        for serial in serials {
            ranges.push(next..serial);
            next = serial + 1;
        }
        ranges.push(next..ALL.end);
        self.set(ranges, objects);
    }

    pub fn forget_removed(&mut self, objects: &Objects) {
        self.set(self.ranges().to_vec(), objects);
    }

    /// Leaves out the ranges that hold no object, and joins those with no object between them.
    fn set(&mut self, ranges: Vec<Range<u64>>, objects: &Objects) {
        let is_vacant = |serials: Range<u64>| {
            serials.end != ALL.end
                && objects.entries()[objects.indexes_of(serials)].iter().all(|object| object.is_removed)
        };
        let mut joined: Vec<Range<u64>> = Vec::new();
        for range in ranges.into_iter().filter(|range| !range.is_empty() && !is_vacant(range.clone())) {
            match joined.last_mut() {
                Some(last) if last.end <= range.start && is_vacant(last.end..range.start) => last.end = range.end,
                _ => joined.push(range),
            }
        }
        self.0 = (joined.len() > 1).then(|| joined.into());
    }
}
