//! The attached behaviours, in running order.
//!
//! A behaviour is taken out of its slot while it runs, so that it can have the whole world. The list itself changes
//! only between steps.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::ops::Range;

use super::behavior::Boxed;
use super::{Behavior, BehaviorId, Id, World};

const FIRST: BehaviorId = BehaviorId { is_late: false, priority: i32::MIN, serial: 0 };
const LAST: BehaviorId = BehaviorId { is_late: true, priority: i32::MAX, serial: u64::MAX };

/// The end of a chain.
const END: u32 = u32::MAX;

#[derive(Clone)]
pub(super) struct Slot {
    id: BehaviorId,
    pub owner: Id,
    pub name: Cow<'static, str>,
    /// `None` while it runs, and once it is detached.
    pub behavior: Option<Box<dyn Boxed>>,
    pub is_paused: bool,
    pub must_finish: bool,
    is_detached: bool,
    /// The next in its chain of [`Behaviors::chains`].
    next: u32,
}

#[derive(Clone, Default)]
pub(super) struct Behaviors {
    /// Sorted by id.
    slots: Vec<Slot>,
    /// Attached since this step began, in that order.
    waiting: Vec<Slot>,
    by_owner: BTreeSet<(Id, BehaviorId)>,
    /// For each [`chain_of`] an owner, the first of its slots. Events are too many to search `by_owner` for each.
    chains: Vec<u32>,
    has_detached: bool,
    serial: u64,
    /// The one that is running, or that ran last.
    pub current: Option<BehaviorId>,
}

/// The world's comes first.
fn chain_of(owner: Id) -> usize {
    if owner == Id::WORLD { 0 } else { owner.slot() + 1 }
}

impl Behaviors {
    pub fn attach(&mut self, owner: Id, behavior: impl Behavior) -> BehaviorId {
        self.serial += 1;
        let id = BehaviorId { is_late: behavior.is_late(), priority: behavior.priority(), serial: self.serial };
        let (name, behavior) = (behavior.name(), Some(Box::new(behavior) as _));
        self.waiting.push(Slot {
            id,
            owner,
            name,
            behavior,
            is_paused: false,
            must_finish: false,
            is_detached: false,
            next: END,
        });
        self.by_owner.insert((owner, id));
        id
    }

    pub fn count(&self) -> usize {
        self.slots.len() + self.waiting.len()
    }

    /// `None` once it is detached.
    pub fn slot(&self, id: BehaviorId) -> Option<&Slot> {
        let waiting = || self.waiting.get(self.place_in_waiting(id)?);
        self.index_of(id).map(|index| &self.slots[index]).or_else(waiting).filter(|slot| !slot.is_detached)
    }

    pub fn slot_mut(&mut self, id: BehaviorId) -> Option<&mut Slot> {
        let slot = match self.index_of(id) {
            Some(index) => &mut self.slots[index],
            None => self.place_in_waiting(id).map(|index| &mut self.waiting[index])?,
        };
        Some(slot).filter(|slot| !slot.is_detached)
    }

    /// After a return to a snapshot, a handle from the abandoned steps may share its serial with another behaviour.
    fn place_in_waiting(&self, id: BehaviorId) -> Option<usize> {
        let place = self.waiting.binary_search_by_key(&id.serial, |slot| slot.id.serial).ok()?;
        (self.waiting[place].id == id).then_some(place)
    }

    pub fn detach(&mut self, id: BehaviorId) -> bool {
        let Some(slot) = self.slot_mut(id) else { return false };
        (slot.behavior, slot.is_detached) = (None, true);
        let owner = slot.owner;
        self.has_detached = true;
        self.by_owner.remove(&(owner, id))
    }

    pub fn detach_all_of(&mut self, owner: Id) {
        while let Some(id) = { self.owned_by(owner).next() } {
            self.detach(id);
        }
    }

    /// Lets the newly attached take part, and drops the slots of the detached.
    pub fn begin_step(&mut self) {
        if self.waiting.is_empty() && !self.has_detached {
            return;
        }
        for slot in &self.slots {
            self.chains[chain_of(slot.owner)] = END;
        }
        if !self.waiting.is_empty() {
            self.slots.append(&mut self.waiting);
            if !self.slots.is_sorted_by_key(|slot| slot.id) {
                self.slots.sort_by_key(|slot| slot.id);
            }
        }
        if std::mem::take(&mut self.has_detached) {
            self.slots.retain(|slot| !slot.is_detached);
        }
        for (index, slot) in self.slots.iter_mut().enumerate().rev() {
            let chain = chain_of(slot.owner);
            self.chains.resize(self.chains.len().max(chain + 1), END);
            slot.next = std::mem::replace(&mut self.chains[chain], index as u32);
        }
    }

    /// The slots of the early or the late behaviours.
    pub fn phase(&self, is_late: bool) -> Range<usize> {
        let first_late = self.slots.partition_point(|slot| !slot.id.is_late);
        if is_late { first_late..self.slots.len() } else { 0..first_late }
    }

    /// Puts the slots of those who hear of those objects into `audience`, in running order.
    #[inline]
    pub fn audience(&self, [object, other]: [Id; 2], audience: &mut Vec<usize>) {
        audience.clear();
        if object == Id::WORLD {
            audience.extend(0..self.slots.len());
        } else {
            for owner in [object, other, Id::WORLD] {
                let mut index = self.chains.get(chain_of(owner)).map_or(END, |&first| first);
                while let Some(slot) = self.slots.get(index as usize) {
                    audience.extend((slot.owner == owner).then_some(index as usize));
                    index = slot.next;
                }
            }
            if audience.len() > 1 {
                audience.sort_unstable();
                audience.dedup();
            }
        }
    }

    pub fn owned_by(&self, owner: Id) -> impl Iterator<Item = BehaviorId> {
        self.by_owner.range((owner, FIRST)..=(owner, LAST)).map(|&(_, id)| id)
    }

    fn index_of(&self, id: BehaviorId) -> Option<usize> {
        self.slots.binary_search_by_key(&id, |slot| slot.id).ok()
    }
}

impl World {
    /// Lends the behaviour in a slot, its owner and the world to `call`, which gives whether it has finished.
    #[inline]
    pub(super) fn with_behavior(&mut self, index: usize, call: impl FnOnce(&mut dyn Boxed, Id, &mut World) -> bool) {
        let Some(slot) = self.behaviors.slots.get_mut(index).filter(|slot| !slot.is_paused) else { return };
        let (id, owner, Some(mut behavior)) = (slot.id, slot.owner, slot.behavior.take()) else { return };
        self.behaviors.current = Some(id);
        let is_finished = call(&mut *behavior, owner, self);
        // It may have detached itself, or replaced the whole world with a snapshot.
        let behaviors = &mut self.behaviors;
        let is_in_place = behaviors.slots.get(index).is_some_and(|slot| slot.id == id);
        let Some(index) = (if is_in_place { Some(index) } else { behaviors.index_of(id) }) else { return };
        let slot = &mut behaviors.slots[index];
        if slot.is_detached {
            behavior.detached(owner, self);
        } else if slot.behavior.is_none() {
            slot.behavior = Some(behavior);
            if is_finished {
                self.detach(id);
            } else if slot.must_finish {
                self.finish(id);
            } else if slot.is_paused {
                self.tell_of_pause(id, true);
            }
        }
    }
}
