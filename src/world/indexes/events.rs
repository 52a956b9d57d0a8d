//! Finds a step's events by name and object, since thousands of actions may each be waiting for one.

use std::cell::RefCell;

use crate::base::digest::StateHasher;
use crate::base::radix;
use crate::world::event::Event;
use crate::world::id::Id;

/// A list with fewer events than this is searched from its start.
const MIN_EVENTS_TO_INDEX: usize = 32;

/// The index of one list of events. It is built by the first lookup.
#[derive(Clone, Default)]
pub(crate) struct EventIndex {
    /// Each event that has a name has two [`key`]s: one with its object, and one for lookups about any object.
    sorted: RefCell<Vec<u64>>,
    sort_buffer: RefCell<Vec<u64>>,
}

/// A hash of the name and the object in the high half, and the event's index in the low half.
fn key(name: &str, object: Option<Id>, index: usize) -> u64 {
    StateHasher::of(&(name, object)) << 32 | index as u64
}

impl EventIndex {
    /// Call this when the list of events changes.
    pub fn clear(&mut self) {
        self.sorted.get_mut().clear();
    }

    /// The first event from the index `from` on that has that name, and is about `object` or about no object. For
    /// [`Id::WORLD`], an event about any object will do.
    pub fn find(&self, events: &[Event], name: &str, object: Id, from: usize) -> Option<usize> {
        if events.len() < MIN_EVENTS_TO_INDEX {
            return (from..events.len()).find(|&index| events[index].is_named_and_about(name, object));
        }
        let mut sorted = self.sorted.borrow_mut();
        if sorted.is_empty() {
            for (index, event) in events.iter().enumerate() {
                sorted.extend(
                    event.name().iter().flat_map(|name| [Some(event.object()), None].map(|it| key(name, it, index))),
                );
            }
            // An entry that matches nothing marks the index as built, even if no event has a name.
            sorted.push(u64::MAX);
            radix::sort(&mut sorted, &mut self.sort_buffer.borrow_mut(), u32::BITS, |key| key >> 32);
        }
        let first_about = |about| {
            let first_key = key(name, about, from);
            let same_hash = sorted[sorted.partition_point(|&key| key < first_key)..].iter();
            let mut indexes = same_hash.take_while(|&key| key >> 32 == first_key >> 32).map(|&key| key as u32 as usize);
            indexes.find(|&index| events.get(index).is_some_and(|event| event.is_named_and_about(name, object)))
        };
        match object {
            Id::WORLD => first_about(None),
            _ => [object, Id::WORLD].into_iter().filter_map(|about| first_about(Some(about))).min(),
        }
    }
}
