//! The touches that last from one step to the next, and the events for those that end.

use std::cmp::Ordering;
use std::collections::VecDeque;
use std::ptr;

use super::part_names::{PartNames, PartNumber};
use crate::base::cache::prefetch_after;
use crate::base::name::Name;
use crate::collide::Contact;
use crate::world::event::Event;
use crate::world::id::Id;
use crate::world::touch::{BODY, Touch, body_name};

const PREFETCH_DISTANCE: usize = 32;

/// A world has no more touches than this at once. Thousands of bodies on one spot would otherwise use up the memory.
pub(super) const MAX_TOUCHES: usize = 1_000_000;

/// Identifies a touch. The first object is the one that was spawned first.
#[derive(Clone, Copy)]
pub(super) struct Key<'a> {
    pub ids: [Id; 2],
    pub names: [&'a Name; 2],
}

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub ids: [Id; 2],
    parts: [PartNumber; 2],
    contact: Contact,
    /// False if nobody was told that it began, so that nobody is told of its end either.
    pub is_announced: bool,
}

impl Entry {
    /// Touches are kept in spawn order of their objects, and then in alphabetical order of their parts.
    #[inline(always)]
    pub fn compare(&self, key: Key<'_>, names: &PartNames) -> Ordering {
        // Most touches are between two bodies, and go on from step to step.
        if self.ids == key.ids && self.parts == [PartNumber::BODY; 2] && key.names.iter().all(|&it| ptr::eq(it, &BODY))
        {
            return Ordering::Equal;
        }
        let by_name = |side: usize| names.name(self.parts[side]).cmp(key.names[side]);
        <(Id, Id)>::from(self.ids).cmp(&key.ids.into()).then_with(|| by_name(0)).then_with(|| by_name(1))
    }

    #[inline(always)]
    pub fn to_touch(self, names: &PartNames) -> Touch {
        let Self { ids: [object, other], parts, contact: Contact { normal, depth }, .. } = self;
        // With constant names, a loop over many touches of bodies need neither clone nor drop anything.
        if parts == [PartNumber::BODY; 2] {
            return Touch { object, part: body_name(), other, other_part: body_name(), normal, depth };
        }
        let [part, other_part] = names.cloned(parts);
        Touch { object, part, other, other_part, normal, depth }
    }
}

/// A touch that has begun in this step.
#[derive(Clone, Copy, Default)]
pub(super) struct Begun {
    /// The fraction of the step at which it began.
    pub time: f32,
    /// Its index among the entries.
    pub index: u32,
}

/// Turns the last step's touches into this step's. It must be given this step's pairs in order.
///
/// Both share one ring buffer. The old entries leave at its front as the new ones join at its back, in memory that is
/// still in the cache.
pub(super) struct Ledger<'a> {
    entries: &'a mut VecDeque<Entry>,
    names: &'a mut PartNames,
    /// How many of the entries are still the last step's.
    old_count: usize,
    /// Whether a touch that nobody was told of has gone on.
    pub has_unannounced: bool,
    events: &'a mut Vec<Event>,
    begun: &'a mut Vec<Begun>,
}

impl<'a> Ledger<'a> {
    pub fn new(
        entries: &'a mut VecDeque<Entry>,
        names: &'a mut PartNames,
        events: &'a mut Vec<Event>,
        begun: &'a mut Vec<Begun>,
    ) -> Self {
        Self { old_count: entries.len(), entries, names, events, begun, has_unannounced: false }
    }

    /// Ends the last step's touches that come before `key`, and returns whether that one is next.
    #[inline(always)]
    pub fn seek(&mut self, key: Key<'_>) -> bool {
        while let Some(next) = self.entries.front().filter(|_| self.old_count > 0) {
            prefetch_after(next, PREFETCH_DISTANCE);
            match next.compare(key, self.names) {
                Ordering::Equal => return true,
                Ordering::Greater => break,
                Ordering::Less => self.end(),
            }
        }
        false
    }

    /// Lets the next of the last step's touches go on with that contact, or else ends it.
    #[inline(always)]
    pub fn renew(&mut self, contact: Option<Contact>) {
        let Some(contact) = contact else { return self.end() };
        let Some(entry) = self.entries.pop_front() else { return };
        self.old_count -= 1;
        self.has_unannounced |= !entry.is_announced;
        self.entries.push_back(Entry { contact, ..entry });
    }

    #[inline]
    pub fn begin(&mut self, key: Key<'_>, contact: Contact, time: f32) {
        if self.entries.len() >= MAX_TOUCHES {
            return;
        }
        // Grow by an eighth, since the ring buffer runs through all of its memory in each step.
        if self.entries.len() == self.entries.capacity() {
            self.entries.reserve_exact(self.entries.len() / 8 + 256);
        }
        self.begun.push(Begun { time, index: (self.entries.len() - self.old_count) as u32 });
        let parts = key.names.map(|name| self.names.number(name));
        self.entries.push_back(Entry { ids: key.ids, parts, contact, is_announced: true });
    }

    #[inline]
    fn end(&mut self) {
        self.old_count -= 1;
        if let Some(entry) = self.entries.pop_front().filter(|entry| entry.is_announced) {
            self.events.push(Event::TouchEnded(entry.to_touch(self.names)));
        }
    }

    /// Ends all touches that were not renewed.
    pub fn close(mut self) {
        while self.old_count > 0 {
            self.end();
        }
    }
}
