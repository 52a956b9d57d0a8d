//! Finds which boxes and bodies overlap, and reports each touch as it begins and as it ends.

mod candidates;
mod ledger;
mod narrow;
mod pair;
mod part_names;
mod resting;
mod sensors;

use std::collections::VecDeque;

use candidates::Candidates;
use ledger::{Begun, Entry, Key, Ledger, MAX_TOUCHES};
use narrow::{PartPair, enter_touches};
use pair::Scene;
use part_names::PartNames;
use resting::{RestingPair, RestingPairs};
use sensors::Sensor;
pub(crate) use sensors::Sensors;

use super::paths::{self, Turn};
use crate::base::digest::{Digest, StateHasher};
use crate::base::error::{Diagnostic, Log};
use crate::base::math;
use crate::base::radix;
use crate::world::event::Event;
use crate::world::objects::Objects;
use crate::world::touch::Touch;

#[derive(Clone, Default)]
pub(crate) struct Touches {
    /// The touches that have begun and not ended, in the order of [`Entry::compare`].
    entries: VecDeque<Entry>,
    names: PartNames,
    /// Whether any of those is one that nobody was told of.
    has_unannounced: bool,
    work: Workspace,
}

/// The lists that a step works in. They are kept only for their memory, so a snapshot leaves them out.
#[derive(Default)]
struct Workspace {
    sensors: Sensors,
    candidates: Candidates,
    resting_pairs: RestingPairs,
    part_pairs: Vec<PartPair>,
    begun: Vec<Begun>,
    sort_buffer: Vec<Begun>,
}

impl Clone for Workspace {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Digest for Touches {
    fn digest(&self, hasher: &mut StateHasher) {
        hasher.add_all(self.entries.iter().map(|entry| entry.to_touch(&self.names)));
    }
}

impl Touches {
    /// Empties and lends the sensors, for the movement pass to fill.
    pub(super) fn begin_step(&mut self) -> &mut Sensors {
        self.work.sensors.clear();
        &mut self.work.sensors
    }

    /// The touches that have been announced, and whose objects are still there.
    #[inline]
    pub fn current<'a>(&'a self, objects: &'a Objects) -> impl ExactSizeIterator<Item = Touch> {
        // Looking up the objects of each touch would cost as much as the whole step.
        let are_all_current = !objects.has_despawned_since_touches && !self.has_unannounced;
        let count = if are_all_current {
            self.entries.len()
        } else {
            self.entries.iter().filter(|it| is_current(it, objects)).count()
        };
        let mut next = 0;
        (0..count).map(
            #[inline(always)]
            move |_| {
                let index = if are_all_current { next } else { self.first_current_from(next, objects) };
                next = index + 1;
                self.entries[index].to_touch(&self.names)
            },
        )
    }

    #[inline(never)]
    fn first_current_from(&self, first: usize, objects: &Objects) -> usize {
        first + self.entries.range(first..).take_while(|entry| !is_current(entry, objects)).count()
    }

    /// Records that nobody was told of a touch's beginning.
    pub fn mark_unannounced(&mut self, touch: &Touch) {
        let key = Key { ids: [touch.object, touch.other], names: [&touch.part, &touch.other_part] };
        if let Ok(index) = self.entries.binary_search_by(|entry| entry.compare(key, &self.names)) {
            self.entries[index].is_announced = false;
            self.has_unannounced = true;
        }
    }

    /// About how many bytes a clone takes.
    pub fn heap_size(&self) -> usize {
        self.entries.len() * size_of::<Entry>()
    }

    #[inline(never)]
    pub(super) fn find(&mut self, objects: &Objects, turns: &mut Vec<Turn>, events: &mut Vec<Event>, log: &Log) {
        let Workspace { sensors, candidates, resting_pairs, part_pairs, begun, sort_buffer } = &mut self.work;
        paths::sort(turns);
        sensors.complete(objects.entries(), turns);
        let mut is_complete = candidates.find(Scene { sensors, objects, turns });
        sensors.complete_deferred(candidates.numbers(), objects.entries());
        is_complete &= resting_pairs.find(sensors, objects, turns);

        // The last step's touches and both lists of pairs are in the same order, so one walk along them gives the changes.
        let scene = &Scene { sensors, objects, turns };
        let mut ledger = Ledger::new(&mut self.entries, &mut self.names, events, begun);
        let sensors_of = |pair: &RestingPair| pair.sensors.map(|number| sensors.get(number));
        let mut resting = resting_pairs.list.as_slice();
        candidates.for_each(
            sensors,
            #[inline(always)]
            |a, b| {
                while let [next, later @ ..] = resting
                    && sensors_of(next).map(Sensor::id) < [a.id(), b.id()]
                {
                    resting = later;
                    let [a, b] = sensors_of(next);
                    narrow::enter_parts(a, b, scene, part_pairs, &mut ledger);
                }
                enter_touches(a, b, scene, part_pairs, &mut ledger);
            },
        );
        for [a, b] in resting.iter().map(sensors_of) {
            narrow::enter_parts(a, b, scene, part_pairs, &mut ledger);
        }
        self.has_unannounced = ledger.has_unannounced;
        ledger.close();
        if !is_complete || self.entries.len() >= MAX_TOUCHES {
            let problem = Diagnostic::error("there are over 1,000,000 touches in one step, so some are left out");
            log.add(
                problem.with_help("give objects that lie in a heap a `Mask` that keeps them from touching each other"),
            );
        }

        if self.entries.is_empty() {
            self.names.clear();
        }

        // Touches are announced in the order that they began, so that a bullet hits the nearer target first.
        radix::sort(begun, sort_buffer, u32::BITS, |it| math::unsigned_zero(it.time).to_bits().into());
        events
            .extend(begun.drain(..).map(|it| Event::TouchBegan(self.entries[it.index as usize].to_touch(&self.names))));
    }
}

fn is_current(entry: &Entry, objects: &Objects) -> bool {
    entry.is_announced && entry.ids.iter().all(|&id| objects.is_present(id))
}
