//! Orders quads from far to near, keeping the order of equals, in time that grows only with their number.

use super::Quad;

const DIGIT_BITS: u32 = 11;
const DIGITS: usize = 1 << DIGIT_BITS;

/// Quads with their z-indexes, in the order that they were made. It keeps its memory from picture to picture.
#[derive(Default)]
pub(super) struct Sorter {
    quads: Vec<Quad>,
    depths: Vec<i32>,
    order: Vec<u32>,
    spare_order: Vec<u32>,
}

impl Sorter {
    #[inline]
    pub fn push(&mut self, quad: Quad, z_index: i32) {
        self.quads.push(quad);
        self.depths.push(z_index);
    }

    /// Moves the quads into `sorted`, highest z-index first.
    pub fn drain_into(&mut self, sorted: &mut Vec<Quad>) {
        if self.depths.is_sorted_by(|a, b| a >= b) {
            std::mem::swap(&mut self.quads, sorted);
        } else {
            self.sort_order();
            sorted.clear();
            sorted.extend(self.order.iter().map(|&index| self.quads[index as usize]));
        }
        self.quads.clear();
        self.depths.clear();
    }

    /// A radix sort of indexes, with only as many passes as the spread of z-indexes needs: usually one.
    fn sort_order(&mut self) {
        let Self { depths, order, spare_order, .. } = self;
        let (nearest, farthest) = depths.iter().fold((i32::MAX, i32::MIN), |(low, high), &z| (low.min(z), high.max(z)));
        let bits = u32::BITS - farthest.abs_diff(nearest).leading_zeros();
        order.resize(depths.len(), 0);
        for shift in (0..bits).step_by(DIGIT_BITS as usize) {
            let digit = |z: i32| (farthest.wrapping_sub(z) as u32 >> shift) as usize % DIGITS;
            let mut starts = [0u32; DIGITS];
            depths.iter().for_each(|&z| starts[digit(z)] += 1);
            starts.iter_mut().fold(0, |total, count| total + std::mem::replace(count, total));
            if shift > 0 {
                spare_order.clone_from(order);
            }
            let mut put = |index: u32, z: i32| {
                let start = &mut starts[digit(z)];
                order[*start as usize] = index;
                *start += 1;
            };
            if shift == 0 {
                (0..).zip(&*depths).for_each(|(index, &z)| put(index, z));
            } else {
                spare_order.iter().for_each(|&index| put(index, depths[index as usize]));
            }
        }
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
