//! The pairs of sensors that may have touched in a step, in the order of a world's touches.

use super::pair::Pair;
use super::paths::Turn;
use super::radix;
use super::sensors::{Sensors, Tag};
use crate::world::GameObject2D;

/// How many candidates have their sensors fetched together.
const BATCH: usize = 128;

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
        let (list, slot_bits) = (&mut self.list, sensors.slot_bits());
        list.clear();
        sensors.broad.pairs(
            #[inline(always)]
            |a, b| {
                let (a_tag, b_tag) = (Tag(a.tag), Tag(b.tag));
                // With the tag in the high half, `min` and `max` order the two by slot without a branch.
                let (a, b) =
                    (u64::from(a.tag) << 32 | u64::from(a.number), u64::from(b.tag) << 32 | u64::from(b.number));
                let (low, high) = (a.min(b), a.max(b));
                let places = [low as u32, high as u32];
                // Leaving pairs out now keeps a heap of bullets that ignore each other from filling memory.
                let places = match a_tag.touches(b_tag) {
                    _ if a_tag.slot() == b_tag.slot() => None,
                    Some(does) => does.then_some(places),
                    None => Pair::new(places, sensors, entries, turns).if_wanted(places),
                };
                if let Some(sensors) = places {
                    let slot = |side: u64| u64::from(Tag((side >> 32) as u32).slot());
                    list.push(Candidate { slots: slot(low) << slot_bits | slot(high), sensors });
                }
            },
        );
        if !sensors.are_all_named_body() {
            let (names, bits) = (&sensors.names, sensors.names.rank_bits());
            let rank = |place: u32| u64::from(names.rank(sensors.get(place).part));
            radix::sort(list, &mut self.room, 2 * bits, |it| rank(it.sensors[0]) << bits | rank(it.sensors[1]));
        }
        radix::sort(list, &mut self.room, 2 * slot_bits, |it| it.slots);
    }

    /// Those of each two parts together. There is more than one if boxes share a name.
    #[inline]
    pub fn by_parts<'a>(&'a self, sensors: &'a Sensors) -> impl Iterator<Item = &'a [Candidate]> {
        let (list, mut next, mut warm) = (&self.list[..], 0, 0);
        let parts = |it: &Candidate| (sensors.get(it.sensors[0]).part, sensors.get(it.sensors[1]).part);
        std::iter::from_fn(
            #[inline(always)]
            move || {
                let (first, start) = (list.get(next)?, next);
                if next >= warm {
                    warm = list.len().min(next + BATCH);
                    sensors.warm(list[next..warm].iter().flat_map(|it| it.sensors));
                }
                next += 1;
                while list.get(next).is_some_and(|it| it.slots == first.slots && parts(it) == parts(first)) {
                    next += 1;
                }
                Some(&list[start..next])
            },
        )
    }
}
