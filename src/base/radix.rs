//! A stable radix sort by integer keys. It takes linear time, and allocates nothing once its buffer has grown.

use crate::base::cache::prefetch;

/// With wider digits, the table of counts would not fit in the L1 cache.
const DIGIT_BITS: u32 = 11;
/// Up to this many items are sorted by insertion.
const MAX_INSERTION_SORT: usize = 24;

/// Sorts `items` by keys of at most `bits` bits. `scratch` is a buffer to reuse between calls.
#[inline]
pub(crate) fn sort<T: Copy + Default>(items: &mut Vec<T>, scratch: &mut Vec<T>, bits: u32, key: impl Fn(&T) -> u64) {
    if items.len() <= MAX_INSERTION_SORT {
        for next in 1..items.len() {
            let place = items[..next].partition_point(|item| key(item) <= key(&items[next]));
            items[place..=next].rotate_right(1);
        }
        return;
    }
    // A table with more entries than there are items would cost more than an extra pass.
    let passes = bits.div_ceil(items.len().ilog2().min(DIGIT_BITS));
    let width = bits.div_ceil(passes.max(1));
    scratch.resize(items.len(), T::default());
    let mut from = &mut items[..];
    let mut to = &mut scratch[..];
    let mut table = [0_u32; 1 << DIGIT_BITS];
    let mask = (1 << width.min(DIGIT_BITS)) - 1;
    for pass in 0..passes {
        scatter(from, to, &mut table[..=mask], |item| (key(item) >> (pass * width)) as usize & mask);
        std::mem::swap(&mut from, &mut to);
    }
    if passes % 2 == 1 {
        std::mem::swap(items, scratch);
    }
}

/// One pass of counting sort. `table` has an entry for each digit, which is left as the end of that digit's items.
///
/// It works on eight items at a time, since many processors stall a load until the addresses of earlier stores are known.
#[inline(always)]
pub(crate) fn scatter<T: Copy>(from: &[T], to: &mut [T], table: &mut [u32], digit: impl Fn(&T) -> usize) {
    let (batches, rest) = from.as_chunks::<8>();
    table.fill(0);
    for (batch, places) in batches.iter().zip(to.as_chunks::<8>().0) {
        for digit in digits(batch, &digit) {
            table[digit] += 1;
        }
        // Fetch the destination sequentially now, to avoid a cache miss on each scattered write below.
        prefetch(places);
    }
    for item in rest {
        table[digit(item)] += 1;
    }
    // Turn each digit's count into the index of its first item.
    let mut total = 0;
    for count in table.iter_mut() {
        total += std::mem::replace(count, total);
    }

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
    for item in rest {
        to[take_place(digit(item))] = *item;
    }
}

/// Written as a loop because `array::map` is not inlined here.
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
        let (mut random, mut scratch) = (fastrand::Rng::with_seed(0), Vec::new());
        for (bits, count) in (0..=64).flat_map(|bits| [0, 7, 25, 300, 5000].map(|count| (bits, count))) {
            let mut key = || random.u64(..).checked_shr(64 - bits).unwrap_or(0);
            let mut items: Vec<_> = (0..count).map(|place| (key(), place)).collect();
            let mut expected = items.clone();
            expected.sort_by_key(|item| item.0);
            super::sort(&mut items, &mut scratch, bits, |item| item.0);
            assert_eq!(items, expected, "{count} keys of {bits} bits");
        }
    }
}
