//! The pairs of objects that may have touched in a step, in the order of a world's touches.

use super::ledger::MAX_TOUCHES;
use super::pair::Scene;
use super::sensors::{Mark, Sensor, Sensors};
use crate::base::cache::prefetch;
use crate::base::radix;

/// How many candidates ahead a sensor is fetched.
const PREFETCH_DISTANCE: usize = 24;
/// Over the limit, a pair is kept only while one of its objects is in fewer pairs than this.
const MAX_PAIRS_IN_A_HEAP: u8 = 16;

#[derive(Default)]
pub(super) struct Candidates {
    /// Each entry holds the numbers of two sensors, with the lower one in the high bits.
    list: Vec<u64>,
    sort_buffer: Vec<u64>,
    /// How many bits a sensor's number takes.
    bits: u32,
}

impl Candidates {
    /// Lists the pairs. Returns false if there are too many; objects in heaps then lose most of their pairs, and the
    /// others none.
    pub fn find(&mut self, scene: Scene<'_>) -> bool {
        self.bits = usize::BITS - scene.sensors.len().leading_zeros();
        self.gather(scene, |_, _, count| count <= MAX_TOUCHES);
        let is_complete = self.list.len() <= MAX_TOUCHES;
        if !is_complete {
            let mut counts = vec![0_u8; scene.sensors.len()];
            self.gather(scene, |a, b, _| {
                let is_kept = counts[a].min(counts[b]) < MAX_PAIRS_IN_A_HEAP;
                counts[a] = counts[a].saturating_add(is_kept.into());
                counts[b] = counts[b].saturating_add(is_kept.into());
                is_kept
            });
        }
        radix::sort(&mut self.list, &mut self.sort_buffer, 2 * self.bits, |&pair| pair);
        is_complete
    }

    /// `is_kept` gets the numbers of two sensors, and how many pairs there are so far.
    #[inline(always)]
    fn gather(&mut self, scene: Scene<'_>, mut is_kept: impl FnMut(usize, usize, usize) -> bool) {
        let Self { list, bits, .. } = self;
        let bits = *bits;
        list.clear();
        scene.sensors.broad.pairs(
            #[inline(always)]
            |a, b| {
                let low = a.min(b).number();
                let high = a.max(b).number();
                // Leaving pairs out now keeps a heap of bullets that ignore each other from filling memory.
                let may_touch = match a.mark() | b.mark() {
                    ..Mark::SOLID => true,
                    Mark::SOLID => false,
                    Mark::NEEDS_FULL_PAIR_CHECK => scene.may_touch(low, high),
                    _ => a.mark() != b.mark(),
                };
                if may_touch && is_kept(low, high, list.len()) {
                    list.push((low as u64) << bits | high as u64);
                }
            },
        );
    }

    /// The numbers of both sensors of each pair.
    pub fn numbers(&self) -> impl Iterator<Item = usize> {
        self.list.iter().flat_map(|pair| [pair >> self.bits, pair & ((1 << self.bits) - 1)]).map(|it| it as usize)
    }

    #[inline]
    pub fn for_each(&self, sensors: &Sensors, mut visit: impl FnMut(&Sensor, &Sensor)) {
        let bits = self.bits;
        let low_bits = (1 << bits) - 1;
        for (place, pair) in self.list.iter().enumerate() {
            if let Some(later) = self.list.get(place + PREFETCH_DISTANCE) {
                prefetch(sensors.get((later & low_bits) as usize));
            }
            if let Some(soon) = self.list.get(place + PREFETCH_DISTANCE / 4).filter(|_| sensors.has_parts()) {
                sensors.prefetch_parts((soon & low_bits) as usize);
            }
            visit(sensors.get((pair >> bits) as usize), sensors.get((pair & low_bits) as usize));
        }
    }
}
