//! Orders quads from far to near, keeping the order of equals, in time that grows only with their number.

use super::Quad;

const DIGIT_BITS: u32 = 11;
const DIGITS: usize = 1 << DIGIT_BITS;

/// Quads with their z-indexes, in the order that they were made. It keeps its memory from picture to picture.
#[derive(Default)]
pub(super) struct Sorter {
    quads: Vec<Quad>,
    depths: Vec<i32>,
    spare_depths: Vec<i32>,
}

impl Sorter {
    #[inline]
    pub fn push(&mut self, quad: Quad, z_index: i32) {
        self.quads.push(quad);
        self.depths.push(z_index);
    }

    /// Moves the quads into `sorted`, highest z-index first.
    ///
    /// It is a radix sort with only as many passes as the spread of z-indexes needs: usually one.
    pub fn drain_into(&mut self, sorted: &mut Vec<Quad>) {
        let Self { quads, depths, spare_depths } = self;
        if !depths.is_sorted_by(|a, b| a >= b) {
            let (nearest, farthest) =
                depths.iter().fold((i32::MAX, i32::MIN), |(low, high), &z| (low.min(z), high.max(z)));
            let bits = u32::BITS - farthest.abs_diff(nearest).leading_zeros();
            for shift in (0..bits).step_by(DIGIT_BITS as usize) {
                let digit = |z: i32| (farthest.wrapping_sub(z) as u32 >> shift) as usize % DIGITS;
                let mut starts = [0; DIGITS];
                depths.iter().for_each(|&z| starts[digit(z)] += 1);
                starts.iter_mut().fold(0, |total, count| total + std::mem::replace(count, total));
                scatter(quads, depths, sorted, starts, digit);
                std::mem::swap(quads, sorted);
                if shift + DIGIT_BITS < bits {
                    scatter(depths, depths, spare_depths, starts, digit);
                    std::mem::swap(depths, spare_depths);
                }
            }
        }
        std::mem::swap(quads, sorted);
        quads.clear();
        depths.clear();
    }
}

/// Copies each item to the next place of its depth's digit.
fn scatter<T: Copy + Default>(
    items: &[T],
    depths: &[i32],
    to: &mut Vec<T>,
    mut next: [u32; DIGITS],
    digit: impl Fn(i32) -> usize,
) {
    to.resize(items.len(), T::default());
    let to = to.as_mut_slice();
    for (item, &z) in items.iter().zip(depths) {
        let place = &mut next[digit(z)];
        to[*place as usize] = *item;
        *place += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_spread_of_depths_sorts_as_a_stable_sort_does() {
        let (mut random, mut sorter, mut sorted) = (fastrand::Rng::with_seed(2), Sorter::default(), Vec::new());
        for spread in [0, 1, 1023, 1024, 70_000, i32::MAX] {
            let depths: Vec<_> = (0..random.usize(200..900)).map(|_| random.i32(-spread - 1..=spread) | 1).collect();
            (0..).zip(&depths).for_each(|(page, &z)| sorter.push(Quad { page, ..Quad::default() }, z));
            sorter.drain_into(&mut sorted);
            let mut expected: Vec<_> = (0..depths.len() as u32).collect();
            expected.sort_by_key(|&index| std::cmp::Reverse(depths[index as usize]));
            assert_eq!(sorted.iter().map(|quad| quad.page).collect::<Vec<_>>(), expected, "spread {spread}");
        }
    }
}
