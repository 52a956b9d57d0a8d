//! A world's queue of events, and how far their delivery has got.

use std::collections::BTreeSet;
use std::mem;

use super::event::Event;
use super::id::Id;
use super::indexes::EventIndex;
use super::objects::Objects;
use crate::base::digest::StateHasher;

/// A pause may last for days, under a menu whose animations fire events. Past this many, repeats are dropped.
const MAX_MISSED: usize = 10_000;

#[derive(Clone, Default)]
pub(super) struct Events {
    /// The events that wait for the next delivery.
    pub queue: Vec<Event>,
    /// The events that are being delivered.
    pub current: Vec<Event>,
    /// The events of the last complete delivery.
    pub delivered: Vec<Event>,
    pub delivered_index: EventIndex,
    /// The events that frozen behaviours have not seen, from the first frozen step until they have run again.
    pub missed: Option<Vec<Event>>,
    /// How many of the current events were emitted before anything moved. The rest come from animation and physics.
    early_count: usize,
    /// How many of the current events have had their turn, or are having it.
    begun_count: usize,
    /// The indexes of the current events that nobody has heard, in order.
    dropped: Vec<usize>,
    /// The indexes of the current events that are about a level that has been left, in order.
    silenced: Vec<usize>,
    /// The objects that despawned themselves before anything moved.
    self_despawned: Vec<Id>,
}

impl Events {
    /// Keeps the last delivery for the behaviours that a freeze keeps from running. Call it as a step begins.
    pub fn keep_missed(&mut self, was_frozen: bool, is_frozen: bool) {
        if !was_frozen && !is_frozen {
            return;
        }
        let missed = self.missed.get_or_insert_default();
        if missed.len() > MAX_MISSED {
            thin_out(missed);
        }
        let is_input = |event: &Event| matches!(event, Event::Pressed(_) | Event::Released(_));
        missed.extend(self.delivered.iter().filter(|event| !(was_frozen && is_input(event))).cloned());
    }

    /// Lets an object still hear what it emitted about itself. A script may announce its object's end and then despawn
    /// it, for the object's own listener to drop its loot.
    pub fn note_self_despawn(&mut self, id: Id) {
        self.self_despawned.push(id);
    }

    /// Takes the queue, of which the first `early_count` events were emitted before anything moved.
    ///
    /// What is emitted from now on waits for the next step, so two listeners cannot keep each other going for ever.
    pub fn begin_delivery(&mut self, early_count: usize, is_frozen: bool) {
        if !is_frozen {
            self.missed = None;
        }
        self.delivered.clear();
        self.delivered_index.clear();
        self.current = mem::replace(&mut self.queue, mem::take(&mut self.delivered));
        self.early_count = early_count;
        self.begun_count = 0;
        self.self_despawned.sort_unstable();
    }

    /// Counts all current events as delivered, when there is nobody to hear them.
    pub fn skip_all(&mut self) {
        self.begun_count = self.current.len();
    }

    /// Goes on to the next event, and returns its index among the current events.
    #[inline]
    pub fn advance(&mut self) -> Option<usize> {
        let index = Some(self.begun_count).filter(|&index| index < self.current.len())?;
        self.begun_count += 1;
        Some(index)
    }

    /// The event whose turn it is.
    pub fn latest(&self) -> &Event {
        &self.current[self.begun_count - 1]
    }

    /// Drops an event if it is about a level that has been left, or tells what an object did after it was despawned,
    /// and returns whether it did. The end of a touch is always delivered, so that the other side can let go.
    pub fn drop_if_outdated(&mut self, index: usize, objects: &Objects) -> bool {
        let event = &self.current[index];
        let is_about_despawned = objects.has_despawned()
            && index >= self.early_count
            && !matches!(event, Event::TouchEnded(_))
            && !event.objects().iter().all(|&id| objects.is_present(id));
        let is_outdated = is_about_despawned || self.silenced.binary_search(&index).is_ok();
        if is_outdated {
            self.dropped.push(index);
        }
        is_outdated
    }

    /// Whether the behaviours of `owner` may hear that event. Whoever is there when an event's turn comes hears it, so
    /// both sides hear a touch that despawns them.
    pub fn may_hear(&self, index: usize, owner: Id, objects: &Objects) -> bool {
        let is_own_last_word = || {
            index < self.early_count
                && self.current[index].object() == owner
                && self.self_despawned.binary_search(&owner).is_ok()
        };
        !objects.has_despawned() || objects.is_present(owner) || is_own_last_word()
    }

    pub fn end_delivery(&mut self) {
        self.silenced.clear();
        self.self_despawned.clear();
        if !self.dropped.is_empty() {
            let mut dropped = self.dropped.drain(..).peekable();
            let mut indexes = 0..;
            self.current.retain(|_| indexes.next().is_none_or(|index| dropped.next_if_eq(&index).is_none()));
        }
        self.delivered = mem::take(&mut self.current);
        self.delivered_index.clear();
    }

    /// Drops the waiting events about the objects of a level that is being left. `leaving` must be sorted.
    ///
    /// The events about `speaker` are kept: a door may announce itself and then lead away.
    pub fn silence(&mut self, leaving: &[Id], speaker: Option<Id>) {
        let is_silenced = |event: &Event| {
            matches!(event, Event::Game { .. } | Event::Frame { .. } | Event::Finished { .. })
                && Some(event.object()) != speaker
                && leaving.binary_search(&event.object()).is_ok()
        };
        self.silence_where(&is_silenced);
    }

    /// Drops the waiting events that say a level was entered or reloaded, since that level is being left.
    pub fn silence_level_events(&mut self) {
        self.silence_where(&|event| matches!(event, Event::LevelEntered(_) | Event::LevelReloaded(_)));
    }

    fn silence_where(&mut self, is_silenced: &dyn Fn(&Event) -> bool) {
        self.queue.retain(|event| !is_silenced(event));
        self.silenced.extend((self.begun_count..self.current.len()).filter(|&index| is_silenced(&self.current[index])));
        self.silenced.sort_unstable();
    }
}

/// Keeps only the first of equal events. If most of them differ, it keeps the oldest and the newest.
fn thin_out(missed: &mut Vec<Event>) {
    let mut hashes = BTreeSet::new();
    missed.retain(|event| event.has_data() || hashes.insert(StateHasher::of(event)));
    if missed.len() > MAX_MISSED / 2 {
        missed.drain(MAX_MISSED / 4..missed.len() - MAX_MISSED / 4);
    }
}
