//! Orders quads from far to near, keeping the order of equals, in time that grows only with their number.

use std::ops::RangeInclusive;

use super::Quad;

const DIGIT_BITS: u32 = 11;
const DIGITS: usize = 1 << DIGIT_BITS;

/// A list that keeps its old entries as room to write over, so that filling it again initialises nothing.
#[derive(Default)]
pub(super) struct Reused<T> {
    entries: Vec<T>,
    len: usize,
}

impl<T: Copy + Default> Reused<T> {
    pub fn as_slice(&self) -> &[T] {
        &self.entries[..self.len]
    }

    /// The next `count` places, which do not yet count as part of it.
    #[inline]
    fn room(&mut self, count: usize) -> &mut [T] {
        if self.entries.len() < self.len + count {
            self.entries.resize(self.len + count, T::default());
        }
        &mut self.entries[self.len..][..count]
    }

    pub fn clear(&mut self) {
        self.len = 0;
    }

    #[inline]
    pub fn push(&mut self, entry: T) {
        self.room(1)[0] = entry;
        self.len += 1;
    }
}

/// Quads with their z-indexes, in the order that they were made. It keeps its memory from picture to picture.
#[derive(Default)]
pub(super) struct Sorter {
    quads: Reused<Quad>,
    depths: Reused<i32>,
    spare_depths: Reused<i32>,
    spare_quads: Reused<Quad>,
}

impl Sorter {
    #[inline]
    pub fn push(&mut self, quad: Quad, z_index: i32) {
        self.quads.push(quad);
        self.depths.push(z_index);
    }

    /// Places for that many more quads and z-indexes, to be written and then [kept](Self::keep).
    #[inline]
    pub fn room(&mut self, count: usize) -> (&mut [Quad], &mut [i32]) {
        (self.quads.room(count), self.depths.room(count))
    }

    #[inline]
    pub fn keep(&mut self, count: usize) {
        self.quads.len += count;
        self.depths.len += count;
    }

    /// Drops the quads whose z-index is outside `wanted`.
    pub fn retain(&mut self, wanted: &RangeInclusive<i32>) {
        if *wanted == (i32::MIN..=i32::MAX) {
            return;
        }
        let count = self.depths.len;
        (self.quads.len, self.depths.len) = (0, 0);
        for index in 0..count {
            let (quad, z_index) = (self.quads.entries[index], self.depths.entries[index]);
            if wanted.contains(&z_index) {
                self.push(quad, z_index);
            }
        }
    }

    /// Moves the quads to the end of `list`, highest z-index first.
    ///
    /// It is a radix sort with only as many passes as the spread of z-indexes needs: usually one.
    pub fn drain_into(&mut self, list: &mut Reused<Quad>) {
        let Self { quads, depths, spare_depths, spare_quads } = self;
        // An empty list can be traded for the result, so that nothing is copied and no third buffer is touched.
        let is_first = list.len == 0;
        let sorted = if is_first { &mut *list } else { spare_quads };
        if !depths.as_slice().is_sorted_by(|a, b| a >= b) {
            let (nearest, farthest) =
                depths.as_slice().iter().fold((i32::MAX, i32::MIN), |(low, high), &z| (low.min(z), high.max(z)));
            let bits = u32::BITS - farthest.abs_diff(nearest).leading_zeros();
            for shift in (0..bits).step_by(DIGIT_BITS as usize) {
                let digit = move |z: i32| (farthest.wrapping_sub(z) as u32 >> shift) as usize % DIGITS;
                let mut starts = [0; DIGITS];
                depths.as_slice().iter().for_each(|&z| starts[digit(z)] += 1);
                starts.iter_mut().fold(0, |total, count| total + std::mem::replace(count, total));
                scatter(quads.as_slice(), depths.as_slice(), sorted, starts, digit);
                std::mem::swap(quads, sorted);
                if shift + DIGIT_BITS < bits {
                    scatter(depths.as_slice(), depths.as_slice(), spare_depths, starts, digit);
                    std::mem::swap(depths, spare_depths);
                }
            }
        }
        if is_first {
            std::mem::swap(quads, list);
        } else {
            list.room(quads.len).copy_from_slice(quads.as_slice());
            list.len += quads.len;
        }
        (quads.len, depths.len) = (0, 0);
    }
}

/// Copies each item to the next place of its depth's digit.
fn scatter<T: Copy + Default>(
    items: &[T],
    depths: &[i32],
    to: &mut Reused<T>,
    mut next: [u32; DIGITS],
    digit: impl Fn(i32) -> usize,
) {
    to.len = 0;
    let places = to.room(items.len());
    for (item, &z) in items.iter().zip(depths) {
        let place = &mut next[digit(z)];
        places[*place as usize] = *item;
        *place += 1;
    }
    to.len = items.len();
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_spread_of_depths_sorts_as_a_stable_sort_does() {
        let (mut random, mut sorter, mut sorted) = (fastrand::Rng::with_seed(2), Sorter::default(), Reused::default());
        for spread in [0, 1, 1023, 1024, 70_000, i32::MAX] {
            let depths: Vec<_> = (0..random.usize(200..900)).map(|_| random.i32(-spread - 1..=spread) | 1).collect();
            (0..).zip(&depths).for_each(|(page, &z)| sorter.push(Quad { page, ..Quad::default() }, z));
            sorted.clear();
            sorter.drain_into(&mut sorted);
            let mut expected: Vec<_> = (0..depths.len() as u16).collect();
            expected.sort_by_key(|&index| std::cmp::Reverse(depths[index as usize]));
            assert_eq!(sorted.as_slice().iter().map(|quad| quad.page).collect::<Vec<_>>(), expected, "spread {spread}");
        }
    }
}
