//! The pairs of a sensor and a resting solid that may have touched in a step. Resting solids are not in the broad phase.

use super::ledger::MAX_TOUCHES;
use super::sensors::Sensors;
use crate::base::radix;
use crate::world::limits::rounding_at;
use crate::world::objects::Objects;
use crate::world::physics::paths::Turn;

/// Many sensors meet the same solid, such as a level's tiles, so the sensors of this many solids are remembered.
const SOLIDS_REMEMBERED: usize = 16;

#[derive(Clone, Copy, Default)]
pub(super) struct RestingPair {
    /// The indexes of the two objects, with the lower one in the high bits.
    key: u64,
    /// The numbers of their sensors, in the same order.
    pub sensors: [usize; 2],
}

#[derive(Default)]
pub(super) struct RestingPairs {
    /// These are in the order of a world's touches.
    pub list: Vec<RestingPair>,
    sort_buffer: Vec<RestingPair>,
}

impl RestingPairs {
    /// Lists the pairs, and adds a sensor for each solid in them. Returns false if there are too many.
    pub fn find(&mut self, sensors: &mut Sensors, objects: &Objects, turns: &[Turn]) -> bool {
        self.list.clear();
        if !objects.indexes.may_have_resting_solids() {
            return true;
        }
        let bits = usize::BITS - objects.entries().len().leading_zeros();
        let mut remembered = [(usize::MAX, 0); SOLIDS_REMEMBERED];
        for number in 0..sensors.len() {
            let Some(area) = sensors.area_for_solids(number, turns) else { continue };
            let Some(index) = objects.index_of(sensors.get(number).id()) else { continue };
            objects.indexes.resting_solids_in(area.grown(1.0 + rounding_at(area.max())), |solid_index| {
                let solid = &mut remembered[solid_index % SOLIDS_REMEMBERED];
                if solid.0 != solid_index {
                    *solid = (solid_index, sensors.push_resting_solid(&objects.entries()[solid_index]));
                }
                let [first, second] =
                    if index < solid_index { [(index, number), *solid] } else { [*solid, (index, number)] };
                self.list.push(RestingPair {
                    key: (first.0 as u64) << bits | second.0 as u64,
                    sensors: [first.1, second.1],
                });
            });
            if self.list.len() > MAX_TOUCHES {
                break;
            }
        }
        radix::sort(&mut self.list, &mut self.sort_buffer, 2 * bits, |pair| pair.key);
        self.list.len() <= MAX_TOUCHES
    }
}
