//! Orders quads from far to near, keeping the order of equals, in time that grows only with their number.
//!
//! One picture is much like the last. So where there are many quads, each z-index gets a bin that is a little larger
//! than it needed then, quads are written straight into their bins, and the bins are closed up. Strays, for which there
//! is no bin or no room, are sorted and merged in. So a wrong guess costs only time.

use std::ops::RangeInclusive;

use fearless_simd::prelude::*;

use super::Quad;
use crate::base::cache::prefetch_after;
use crate::base::radix;
use crate::base::simd::u32x4;

/// One for each of this many z-indexes in a row.
const BINS: usize = 2048;
/// Fewer quads than this are sorted sooner than the bins are gone through.
const MANY: usize = 3000;

/// Places in the room after the sorted quads.
#[derive(Clone, Copy, Default)]
struct Bin {
    next: u32,
    end: u32,
}

/// What one sort of a picture expects, from the same sort of the last.
#[derive(Default)]
struct Plan {
    /// The first bin's z-index.
    farthest: i32,
    /// Empty if there were few quads.
    counts: Vec<u32>,
}

/// A picture's quads, to which each view's are added in order. It keeps its memory from picture to picture.
#[derive(Default)]
pub(super) struct Sorter {
    /// The first `sorted` are in order. The rest is room, which stays initialised.
    quads: Vec<Quad>,
    sorted: usize,
    bins: Vec<Bin>,
    farthest: i32,
    strays: Vec<Quad>,
    /// Each stray's [`key`], and room to sort them.
    keys: [Vec<u64>; 2],
    plans: Vec<Plan>,
    /// How many of this picture's sorts are done.
    sorts: usize,
}

/// Takes quads in any order. Holding only this lets a loop keep its parts in registers.
pub(super) struct Intake<'a> {
    room: &'a mut [Quad],
    bins: &'a mut [Bin],
    farthest: i32,
    strays: &'a mut Vec<Quad>,
    keys: &'a mut Vec<u64>,
}

impl Intake<'_> {
    #[inline(always)]
    pub fn push(&mut self, quad: Quad, z_index: i32) {
        match self.bins.get_mut(bin_of(z_index, self.farthest)) {
            Some(bin) if bin.next < bin.end => {
                let place = &mut self.room[bin.next as usize];
                // As two wide writes, which wait for memory together.
                let [front, back] = bytemuck::cast(quad);
                let halves = bytemuck::cast_mut::<Quad, [[u32; 4]; 2]>(place);
                u32x4(front).store_array(&mut halves[0]);
                u32x4(back).store_array(&mut halves[1]);
                // Hardware follows a few streams of writes, but not a thousand.
                prefetch_after(place, 3);
                bin.next += 1;
            }
            _ => stray(self.strays, self.keys, quad, z_index),
        }
    }
}

#[cold]
#[inline(always)]
fn stray(strays: &mut Vec<Quad>, keys: &mut Vec<u64>, quad: Quad, z_index: i32) {
    keys.push(key(z_index, strays.len()));
    strays.push(quad);
}

#[inline]
fn bin_of(z_index: i32, farthest: i32) -> usize {
    farthest.wrapping_sub(z_index) as u32 as usize
}

/// Keys rise from far to near, and hold the stray's place.
#[inline]
fn key(z_index: i32, place: usize) -> u64 {
    u64::from(i32::MAX.abs_diff(z_index)) << 32 | place as u64
}

#[inline]
fn z_index_of(key: u64) -> i32 {
    i32::MAX.wrapping_sub((key >> 32) as i32)
}

impl Sorter {
    /// Begins a picture.
    pub fn clear(&mut self) {
        (self.sorted, self.sorts) = (0, 0);
    }

    pub fn sorted(&self) -> &[Quad] {
        &self.quads[..self.sorted]
    }

    /// Between sorts: puts a quad over all the others.
    pub fn append(&mut self, quad: Quad) {
        self.room(1)[0] = quad;
        self.sorted += 1;
    }

    /// Begins a sort.
    pub fn begin(&mut self) {
        self.plans.resize_with(self.plans.len().max(self.sorts + 1), Plan::default);
        let (plan, mut end) = (&self.plans[self.sorts], 0);
        self.farthest = plan.farthest;
        self.bins.clear();
        self.bins.extend(plan.counts.iter().map(|count| {
            let next = end;
            end += count + count / 16 + if *count > 0 { 4 } else { 0 };
            Bin { next, end }
        }));
        self.room(end as usize);
    }

    #[inline]
    pub fn intake(&mut self) -> Intake<'_> {
        let Self { quads, sorted, bins, farthest, strays, keys: [keys, _], .. } = self;
        Intake { room: &mut quads[*sorted..], bins, farthest: *farthest, strays, keys }
    }

    #[inline]
    pub fn push(&mut self, quad: Quad, z_index: i32) {
        self.intake().push(quad, z_index);
    }

    /// Ends a sort, and adds those of its quads whose z-index is `wanted` to the sorted ones.
    pub fn finish(&mut self, wanted: &RangeInclusive<i32>) {
        let binned = self.close_up(wanted);
        let [keys, room] = &mut self.keys;
        keys.retain(|&key| wanted.contains(&z_index_of(key)));
        if !keys.is_sorted() {
            let (low, high) =
                keys.iter().fold((u64::MAX, 0), |(low, high), key| (low.min(key >> 32), high.max(key >> 32)));
            radix::sort(keys, room, u64::BITS - (high - low).leading_zeros(), |key| (key >> 32) - low);
        }
        self.merge_strays(binned);
        self.plan(binned);
        self.sorted += binned + self.keys[0].len();
        self.sorts += 1;
        self.strays.clear();
        self.keys[0].clear();
    }

    /// At least that many places after the sorted quads.
    fn room(&mut self, count: usize) -> &mut [Quad] {
        if self.quads.len() < self.sorted + count {
            self.quads.resize(self.sorted + count + count / 8, Quad::default());
        }
        &mut self.quads[self.sorted..]
    }

    /// Leaves no gaps between the bins, each of which then runs from `next` to `end`. Gives how many quads they hold.
    fn close_up(&mut self, wanted: &RangeInclusive<i32>) -> usize {
        let (room, mut start, mut total) = (&mut self.quads[self.sorted..], 0, 0);
        for (number, bin) in (0..).zip(&mut self.bins) {
            let count = if wanted.contains(&(self.farthest - number)) { bin.next - start } else { 0 };
            if count > 0 && start != total {
                room.copy_within(start as usize..bin.next as usize, total as usize);
            }
            (start, *bin) = (bin.end, Bin { next: total, end: total + count });
            total += count;
        }
        total as usize
    }

    /// From the nearest on, so that no quad is moved twice. A stray came after all that are in its bin.
    fn merge_strays(&mut self, binned: usize) {
        self.room(binned + self.keys[0].len());
        let (room, mut unmoved) = (&mut self.quads[self.sorted..], binned);
        for (farther, &key) in self.keys[0].iter().enumerate().rev() {
            let z_index = z_index_of(key);
            let outside = if z_index > self.farthest { 0 } else { binned };
            let place = self.bins.get(bin_of(z_index, self.farthest)).map_or(outside, |bin| bin.end as usize);
            if place < unmoved {
                room.copy_within(place..unmoved, place + farther + 1);
                unmoved = place;
            }
            room[place + farther] = self.strays[key as u32 as usize];
        }
    }

    fn plan(&mut self, binned: usize) {
        let (plan, keys) = (&mut self.plans[self.sorts], &self.keys[0]);
        plan.counts.clear();
        if binned + keys.len() < MANY {
            return;
        }
        plan.counts.resize(BINS, 0);
        if keys.len() > binned {
            let middle = z_index_of(keys[keys.len() / 2]).max(i32::MIN + BINS as i32);
            plan.farthest = middle.saturating_add(BINS as i32 / 2);
        }
        let bins = (0..).zip(&self.bins).map(|(number, bin)| (self.farthest - number, bin.end - bin.next));
        bins.chain(keys.iter().map(|&key| (z_index_of(key), 1))).for_each(|(z_index, count)| {
            if let Some(planned) = plan.counts.get_mut(bin_of(z_index, plan.farthest)) {
                *planned += count;
            }
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_run_of_pictures_sorts_as_a_stable_sort_does() {
        let (mut random, mut sorter, mut binned) = (fastrand::Rng::with_seed(2), Sorter::default(), 0);
        for _ in 0..30 {
            let spread = random.choice([0, 1, 500, 1500, 70_000, i32::MAX]).unwrap();
            let middle = random.choice([0, 0, 700, i32::MIN, i32::MAX]).unwrap();
            let wanted = random.choice([i32::MIN..=i32::MAX, i32::MIN..=i32::MAX, -300..=900]).unwrap();
            for _ in 0..2 {
                sorter.clear();
                let mut expected = Vec::new();
                for count in [random.usize(MANY - 500..MANY + 1500), random.usize(..50)] {
                    let depths = (0..count).map(|_| random.i32(-spread..=spread).saturating_add(middle));
                    let mut quads =
                        Vec::from_iter((0..).zip(depths).map(|(page, z)| (Quad { page, ..Quad::default() }, z)));
                    sorter.begin();
                    quads.iter().for_each(|&(quad, z_index)| sorter.push(quad, z_index));
                    binned += count - sorter.strays.len();
                    sorter.finish(&wanted);
                    quads.retain(|(_, z_index)| wanted.contains(z_index));
                    quads.sort_by_key(|&(_, z_index)| std::cmp::Reverse(z_index));
                    expected.extend(quads.iter().map(|&(quad, _)| quad));
                }
                assert!(sorter.sorted() == expected, "{spread} about {middle}");
            }
        }
        assert!(binned > 5 * MANY, "{binned}");
    }
}
