//! The pairs of sensors that may have touched in a step, in the order of a world's touches.

use super::pair::Pair;
use super::paths::Turn;
use super::radix;
use super::sensors::Sensors;
use crate::world::GameObject2D;

#[derive(Clone, Copy, Default)]
pub(super) struct Candidate {
    /// The slots of both ids. Living objects share no slot, so that is the order of the ids.
    slots: u64,
    /// That of the lower id comes first.
    pub sensors: [u32; 2],
}

#[derive(Default)]
pub(super) struct Candidates {
    list: Vec<Candidate>,
    room: Vec<Candidate>,
}

impl Candidates {
    pub fn find(&mut self, sensors: &Sensors, entries: &[GameObject2D], turns: &[Turn]) {
        let (list, tags, slot_bits) = (&mut self.list, &sensors.tags[..], sensors.slot_bits());
        list.clear();
        sensors.broad.pairs(
            #[inline(always)]
            |a, b| {
                let (a_tag, b_tag) = (tags[a as usize], tags[b as usize]);
                if a_tag.slot == b_tag.slot {
                    return;
                }
                // With the slot in the high half, `min` and `max` order the two without a branch.
                let (a, b) = (u64::from(a_tag.slot) << 32 | u64::from(a), u64::from(b_tag.slot) << 32 | u64::from(b));
                let (low, high) = (a.min(b), a.max(b));
                let mut places = [low as u32, high as u32];
                // Leaving these out now keeps a heap of bullets that ignore each other from filling memory.
                if a_tag.is_choosy() | b_tag.is_choosy() {
                    let Some(wanted) = Pair::new(places, sensors, entries, turns).if_wanted(places) else { return };
                    places = wanted;
                }
                list.push(Candidate { slots: (low >> 32) << slot_bits | high >> 32, sensors: places });
            },
        );
        if !sensors.are_all_named_body() {
            let (names, bits) = (&sensors.names, sensors.names.rank_bits());
            let rank = |place: u32| u64::from(names.rank(tags[place as usize].part()));
            radix::sort(list, &mut self.room, 2 * bits, |it| rank(it.sensors[0]) << bits | rank(it.sensors[1]));
        }
        radix::sort(list, &mut self.room, 2 * slot_bits, |it| it.slots);
    }

    /// Those of each two parts together. There is more than one if boxes share a name.
    #[inline]
    pub fn by_parts<'a>(&'a self, sensors: &'a Sensors) -> impl Iterator<Item = &'a [Candidate]> {
        let parts = |it: &Candidate| it.sensors.map(|place| sensors.tags[place as usize].part());
        self.list.chunk_by(move |a, b| a.slots == b.slots && parts(a) == parts(b))
    }
}
