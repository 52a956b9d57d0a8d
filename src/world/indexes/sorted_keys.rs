//! A sorted list that finds the indexes of the items that have a hash.

use crate::base::radix;

/// The low half of an item's hash in the high half, and the item's index in the low half.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Key(u64);

impl Key {
    pub fn new(hash: u64, index: usize) -> Self {
        Self(hash << 32 | index as u64)
    }

    pub fn index(self) -> usize {
        self.0 as u32 as usize
    }

    pub fn has_hash_of(self, other: Self) -> bool {
        self.0 >> 32 == other.0 >> 32
    }
}

#[derive(Clone, Default)]
pub(super) struct SortedKeys {
    sorted: Vec<u64>,
    sort_buffer: Vec<u64>,
}

impl SortedKeys {
    /// Replaces the keys. They must come in the order of their indexes, since only their hashes are sorted.
    pub fn fill(&mut self, keys: impl Iterator<Item = Key>) {
        self.sorted.clear();
        self.sorted.extend(keys.map(|key| key.0));
        radix::sort(&mut self.sorted, &mut self.sort_buffer, u32::BITS, |key| key >> 32);
    }

    pub fn contains(&self, key: Key) -> bool {
        self.sorted.binary_search(&key.0).is_ok()
    }

    /// The indexes that have the hash of `first`, in order, from its index on.
    pub fn indexes_from(&self, first: Key) -> impl Iterator<Item = usize> {
        let later = &self.sorted[self.sorted.partition_point(|&key| key < first.0)..];
        later.iter().copied().map(Key).take_while(move |key| key.has_hash_of(first)).map(Key::index)
    }
}
