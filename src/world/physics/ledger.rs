//! The touches that last from one step to the next, and the events of their changes.

use std::cmp::Ordering;
use std::collections::VecDeque;

use super::Touch;
use crate::base::cache::prefetch_after;
use crate::collide::Contact;
use crate::model::sprite::PartName;
use crate::world::{Event, Id};

/// How many touches ahead of the walk one is fetched.
const AHEAD: usize = 32;

/// A world has no more touches than this at once. Thousands of bodies on one spot would otherwise use up the memory.
pub(super) const MAX_TOUCHES: usize = 1_000_000;

/// Which touch it is. The first object is the one that was spawned first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Key {
    pub ids: [Id; 2],
    pub names: [PartName; 2],
}

impl Key {
    #[inline(always)]
    fn compare(&self, other: &Self) -> Ordering {
        let (ids, other_ids) = (<(Id, Id)>::from(self.ids), other.ids.into());
        ids.cmp(&other_ids).then_with(|| self.names.cmp(&other.names))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Entry {
    key: Key,
    contact: Contact,
    /// False if nobody was told that it began, so that nobody is told of its end either.
    pub is_announced: bool,
}

impl Entry {
    pub fn ids(&self) -> [Id; 2] {
        self.key.ids
    }

    /// In the order that entries are kept in.
    pub fn compare_with(&self, touch: &Touch) -> Ordering {
        (self.key.ids, self.key.names.map(PartName::as_str))
            .cmp(&([touch.object, touch.other], [touch.part, touch.other_part]))
    }

    #[inline]
    pub fn touch(&self) -> Touch {
        let (Key { ids: [object, other], names }, Contact { normal, depth }) = (self.key, self.contact);
        Touch { object, part: names[0].as_str(), other, other_part: names[1].as_str(), normal, depth }
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Begun {
    /// When in the step.
    pub time: f32,
    /// Among the entries.
    pub place: u32,
}

/// A walk along the last step's touches, in order, which turns them into this step's.
///
/// Both share one ring: the old leave at its front as the new join at its back, in memory that is still in the cache.
pub(super) struct Ledger<'a> {
    entries: &'a mut VecDeque<Entry>,
    /// How many of them are the last step's.
    earlier: usize,
    /// Whether it has renewed a touch that nobody was told of.
    pub has_unannounced: bool,
    queue: &'a mut Vec<Event>,
    begun: &'a mut Vec<Begun>,
}

impl<'a> Ledger<'a> {
    pub fn new(entries: &'a mut VecDeque<Entry>, queue: &'a mut Vec<Event>, begun: &'a mut Vec<Begun>) -> Self {
        Self { earlier: entries.len(), entries, queue, begun, has_unannounced: false }
    }

    /// Ends the last step's touches that come before `key`, and gives whether that one is next.
    #[inline(always)]
    pub fn seek(&mut self, key: &Key) -> bool {
        while let Some(next) = self.entries.front().filter(|_| self.earlier > 0) {
            prefetch_after(next, AHEAD);
            if next.key == *key {
                return true;
            }
            if next.key.compare(key).is_gt() {
                break;
            }
            self.end();
        }
        false
    }

    /// The next of the last step's touches goes on with that contact, or else ends.
    #[inline(always)]
    pub fn renew(&mut self, key: Key, contact: Option<Contact>) {
        let Some(contact) = contact else { return self.end() };
        let is_announced = self.entries.pop_front().is_some_and(|entry| entry.is_announced);
        self.earlier -= 1;
        self.has_unannounced |= !is_announced;
        self.entries.push_back(Entry { key, contact, is_announced });
    }

    #[inline]
    pub fn begin(&mut self, key: Key, contact: Contact, time: f32) {
        if self.entries.len() >= MAX_TOUCHES {
            return;
        }
        // Doubling would spread the ring over twice the memory.
        if self.entries.len() == self.entries.capacity() {
            self.entries.reserve_exact(self.entries.len() / 8 + 256);
        }
        self.begun.push(Begun { time, place: (self.entries.len() - self.earlier) as u32 });
        self.entries.push_back(Entry { key, contact, is_announced: true });
    }

    #[inline]
    fn end(&mut self) {
        self.earlier -= 1;
        if let Some(entry) = self.entries.pop_front().filter(|entry| entry.is_announced) {
            self.queue.push(Event::TouchEnded(entry.touch()));
        }
    }

    /// Ends all that were not renewed.
    pub fn close(mut self) {
        while self.earlier > 0 {
            self.end();
        }
    }
}
