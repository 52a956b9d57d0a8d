//! The pairs of objects that may have touched in a step, in the order of a world's touches.

use super::pair::Scene;

use super::sensors::{Nature, Sensor, Sensors};
use crate::cache::prefetch;
use crate::radix;

/// How many candidates ahead a sensor is fetched.
const AHEAD: usize = 24;

#[derive(Default)]
pub(super) struct Candidates {
    /// The numbers of two sensors, with the lower one in the high bits.
    list: Vec<u64>,
    room: Vec<u64>,
    /// Of one number.
    bits: u32,
}

impl Candidates {
    pub fn find(&mut self, scene: Scene<'_>) {
        let (list, sensors) = (&mut self.list, scene.sensors);
        let bits = usize::BITS - sensors.len().leading_zeros();
        list.clear();
        sensors.broad.pairs(
            #[inline(always)]
            |a, b| {
                let (low, high) = (a.min(b).number(), a.max(b).number());
                // Leaving pairs out now keeps a heap of bullets that ignore each other from filling memory.
                let nature = a.mark() | b.mark();
                if nature < Nature::SOLID || nature == Nature::PICKY && scene.may_touch(low, high) {
                    list.push((low as u64) << bits | high as u64);
                }
            },
        );
        radix::sort(list, &mut self.room, 2 * bits, |&pair| pair);
        self.bits = bits;
    }

    #[inline]
    pub fn for_each(&self, sensors: &Sensors, mut visit: impl FnMut(&Sensor, &Sensor)) {
        let (bits, low_bits) = (self.bits, (1 << self.bits) - 1);
        for (place, pair) in self.list.iter().enumerate() {
            if let Some(later) = self.list.get(place + AHEAD) {
                prefetch(sensors.get((later & low_bits) as usize));
            }
            if let Some(soon) = self.list.get(place + AHEAD / 4).filter(|_| sensors.has_parts()) {
                sensors.prefetch_parts((soon & low_bits) as usize);
            }
            visit(sensors.get((pair >> bits) as usize), sensors.get((pair & low_bits) as usize));
        }
    }
}
