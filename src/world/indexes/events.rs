//! Finds a step's events by name and object, since thousands of actions may each be waiting for one.

use std::cell::{Cell, RefCell};

use super::sorted_keys::{Key, SortedKeys};
use crate::base::digest::StateHasher;
use crate::world::event::Event;
use crate::world::id::Id;

/// A list with fewer events than this is searched from its start.
const MIN_EVENTS_TO_INDEX: usize = 32;

/// The index of one list of events. It is built by the first lookup.
#[derive(Clone, Default)]
pub(crate) struct EventIndex {
    /// Each event that has a name has two [`key`]s: one with its object, and one for lookups about any object.
    sorted: RefCell<SortedKeys>,
    is_built: Cell<bool>,
}

fn key(name: &str, object: Option<Id>, index: usize) -> Key {
    Key::new(StateHasher::of(&(name, object)), index)
}

impl EventIndex {
    /// Call this when the list of events changes.
    pub fn clear(&mut self) {
        self.is_built.set(false);
    }

    /// The first event from the index `from` on that has that name, and is about `object` or about no object. For
    /// [`Id::WORLD`], an event about any object will do.
    pub fn find(&self, events: &[Event], name: &str, object: Id, from: usize) -> Option<usize> {
        if events.len() < MIN_EVENTS_TO_INDEX {
            return (from..events.len()).find(|&index| events[index].is_named_and_about(name, object));
        }
        let mut sorted = self.sorted.borrow_mut();
        if !self.is_built.replace(true) {
            sorted.fill(events.iter().enumerate().flat_map(|(index, event)| {
                let keys = event.name().map(|name| [Some(event.object()), None].map(|about| key(name, about, index)));
                keys.into_iter().flatten()
            }));
        }
        let first_about = |about| {
            let mut indexes = sorted.indexes_from(key(name, about, from));
            indexes.find(|&index| events.get(index).is_some_and(|event| event.is_named_and_about(name, object)))
        };
        match object {
            Id::WORLD => first_about(None),
            _ => [object, Id::WORLD].into_iter().filter_map(|about| first_about(Some(about))).min(),
        }
    }
}
