//! A stable sort by whole-number keys, whose time is linear and which allocates nothing once it has room.

use crate::base::cache::prefetch;

/// With more, the counts no longer fit in the nearest cache.
const DIGIT_BITS: u32 = 11;
/// Up to this many items are sorted by insertion.
const FEW: usize = 24;

/// Keys have at most that many `bits`. `room` is only to work in.
#[inline]
pub(crate) fn sort<T: Copy + Default>(items: &mut Vec<T>, room: &mut Vec<T>, bits: u32, key: impl Fn(&T) -> u64) {
    if items.len() <= FEW {
        for next in 1..items.len() {
            let place = items[..next].partition_point(|item| key(item) <= key(&items[next]));
            items[place..=next].rotate_right(1);
        }
        return;
    }
    // Counting more digits than there are items would take longer than another pass.
    let passes = bits.div_ceil(items.len().ilog2().min(DIGIT_BITS));
    let width = bits.div_ceil(passes.max(1));
    room.resize(items.len(), T::default());
    let (mut from, mut to) = (&mut items[..], &mut room[..]);
    let (mut table, mask) = ([0_u32; 1 << DIGIT_BITS], (1 << width.min(DIGIT_BITS)) - 1);
    for pass in 0..passes {
        scatter(from, to, &mut table[..=mask], |item| (key(item) >> (pass * width)) as usize & mask);
        (from, to) = (to, from);
    }
    if passes % 2 == 1 {
        std::mem::swap(items, room);
    }
}

/// One pass, a counting sort. `table` has an entry for each digit, and is left with where that digit's items end.
///
/// It goes eight items at a time, since many processors hold up each read until they know where all earlier writes go.
#[inline(always)]
pub(crate) fn scatter<T: Copy>(from: &[T], to: &mut [T], table: &mut [u32], digit: impl Fn(&T) -> usize) {
    let (batches, rest) = from.as_chunks::<8>();
    table.fill(0);
    for (batch, places) in batches.iter().zip(to.as_chunks::<8>().0) {
        for digit in digits(batch, &digit) {
            table[digit] += 1;
        }
        // In order now, rather than one wait at a time below.
        prefetch(places);
    }
    rest.iter().for_each(|item| table[digit(item)] += 1);
    table.iter_mut().fold(0, |total, count| total + std::mem::replace(count, total));

    let mut take_place = |digit: usize| {
        table[digit] += 1;
        table[digit] as usize - 1
    };
    for &batch in batches {
        let mut places = digits(&batch, &digit);
        for place in &mut places {
            *place = take_place(*place);
        }
        for at in 0..8 {
            to[places[at]] = batch[at];
        }
    }
    rest.iter().for_each(|item| to[take_place(digit(item))] = *item);
}

/// `map` would not be inlined.
#[inline(always)]
fn digits<T>(batch: &[T; 8], digit: &impl Fn(&T) -> usize) -> [usize; 8] {
    let mut digits = [0; 8];
    for at in 0..8 {
        digits[at] = digit(&batch[at]);
    }
    digits
}

#[cfg(test)]
mod tests {
    #[test]
    fn it_agrees_with_a_stable_sort() {
        let (mut random, mut room) = (fastrand::Rng::with_seed(0), Vec::new());
        for (bits, count) in (0..=64).flat_map(|bits| [0, 7, 25, 300, 5000].map(|count| (bits, count))) {
            let mut key = || random.u64(..).checked_shr(64 - bits).unwrap_or(0);
            let mut items: Vec<_> = (0..count).map(|place| (key(), place)).collect();
            let mut expected = items.clone();
            expected.sort_by_key(|item| item.0);
            super::sort(&mut items, &mut room, bits, |item| item.0);
            assert_eq!(items, expected, "{count} keys of {bits} bits");
        }
    }
}
