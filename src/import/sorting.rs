//! A stable sort for the importers that is compiled only once.
//!
//! The standard library's sort is compiled again for each call site, which adds about 4 kB to a page's download every
//! time.

use std::cmp::Ordering;

pub(super) fn sort_by<T>(items: &mut Vec<T>, compare: impl Fn(&T, &T) -> Ordering) {
    let order = sorted_indexes(items.len(), &|a, b| compare(&items[a], &items[b]));
    let mut unsorted = Vec::from_iter(items.drain(..).map(Some));
    items.extend(order.into_iter().filter_map(|index| unsorted[index].take()));
}

pub(super) fn sort_by_key<T, K: Ord>(items: &mut Vec<T>, key: impl Fn(&T) -> K) {
    sort_by(items, |a, b| key(a).cmp(&key(b)));
}

#[inline(never)]
fn sorted_indexes(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut indexes = Vec::from_iter(0..count);
    indexes.sort_by(|&a, &b| compare(a, b));
    indexes
}
