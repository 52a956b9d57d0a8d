//! The attached behaviours, in running order.
//!
//! A behaviour is taken out of its slot while it runs, so that it can have the whole world. The list itself changes
//! only between steps.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::ops::Range;

use super::behavior::Boxed;
use super::loan::{Borrower, Loan, Outcome, SpareLoan};
use super::{Behavior, BehaviorId, Id, World};
use crate::base::digest::{Digest, StateHasher};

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
    /// The number of the step in which it was attached, unless that was between steps.
    pub attached_in: Option<u64>,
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
    /// Those that are out of their slots, the running one last.
    loans: Vec<(BehaviorId, Loan)>,
    spare_loan: SpareLoan,
}

/// Game code has put another world in the place of the one that was being stepped, or has stepped that on itself.
pub(super) struct Replaced;

/// The world's comes first.
fn chain_of(owner: Id) -> usize {
    if owner == Id::WORLD { 0 } else { owner.slot() + 1 }
}

impl Behaviors {
    pub fn attach(&mut self, owner: Id, behavior: impl Behavior, attached_in: Option<u64>) -> BehaviorId {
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
            attached_in,
            is_detached: false,
            next: END,
        });
        self.by_owner.insert((owner, id));
        id
    }

    /// How many have ever been attached.
    pub fn attach_count(&self) -> u64 {
        self.serial
    }

    /// Those that have been attached since [`attach_count`](Self::attach_count) gave that, with no step in between.
    pub fn attached_after(&self, count: u64) -> impl Iterator<Item = BehaviorId> {
        self.waiting[self.waiting.partition_point(|slot| slot.id.serial <= count)..].iter().map(|slot| slot.id)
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

    pub fn owner_at(&self, index: usize) -> Id {
        self.slots[index].owner
    }

    /// The owner of the behaviour that is running now.
    pub fn running_owner(&self) -> Option<Id> {
        Some(self.slots[self.index_of(self.loans.last()?.0)?].owner)
    }

    /// The names of all that are attached, with repeats.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.slots.iter().chain(&self.waiting).map(|slot| &*slot.name)
    }

    /// In a clone that a behaviour took, puts that behaviour back in its slot, as it was when its call returned.
    pub fn collect_loans(&mut self) {
        if self.loans.is_empty() {
            return;
        }
        for (id, loan) in std::mem::take(&mut self.loans) {
            match (loan.outcome(), self.slot_mut(id)) {
                (Outcome::StillRunning, _) => self.loans.push((id, loan)),
                (Outcome::Returned(behavior), Some(slot)) if !slot.must_finish => slot.behavior = Some(behavior),
                _ => _ = self.detach(id),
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

impl Digest for Behaviors {
    fn digest(&self, hasher: &mut StateHasher) {
        for slot in self.slots.iter().chain(&self.waiting).filter(|slot| !slot.is_detached) {
            // A closure on the world may only watch, as a test's does, and a recording must play with it or without.
            if slot.owner != Id::WORLD || slot.is_paused {
                hasher.add(&(slot.owner, slot.is_paused));
            }
            if let Some(behavior) = &slot.behavior {
                behavior.hash(hasher);
            }
        }
    }
}

impl World {
    /// Lends the behaviour in a slot, its owner and the world to `call`, which gives whether it has finished.
    #[inline]
    pub(super) fn with_behavior(
        &mut self,
        index: usize,
        call: impl FnOnce(&mut dyn Boxed, Id, &mut World) -> bool,
    ) -> Result<(), Replaced> {
        let Some(slot) = self.behaviors.slots.get_mut(index).filter(|slot| !slot.is_paused) else { return Ok(()) };
        let (id, owner, Some(mut behavior)) = (slot.id, slot.owner, slot.behavior.take()) else { return Ok(()) };
        let (borrower, loan) = self.behaviors.spare_loan.0.take().unwrap_or_else(Borrower::new);
        self.behaviors.loans.push((id, loan));
        self.behaviors.current = Some(id);

        let ticks = self.ticks;
        let is_finished = call(&mut *behavior, owner, self);

        let behaviors = &mut self.behaviors;
        let loan = behaviors.loans.pop_if(|(_, loan)| borrower.has(loan)).map(|(_, loan)| loan);
        let is_same_world = loan.is_some();
        if borrower.lenders() > usize::from(is_same_world) {
            borrower.leave_copy((!is_finished).then_some(&*behavior));
        } else {
            behaviors.spare_loan.0 = loan.map(|loan| (borrower, loan));
        }
        if !is_same_world {
            // A checkpoint has this behaviour as it was then, or gets it from a loan of its own.
            return Err(Replaced);
        }
        // It may have detached itself, or stepped the world, which moves the slots.
        let is_in_place = behaviors.slots.get(index).is_some_and(|slot| slot.id == id);
        let index = if is_in_place { Some(index) } else { behaviors.index_of(id) };
        if let Some(slot) = index.map(|index| &mut behaviors.slots[index]).filter(|slot| !slot.is_detached) {
            slot.behavior = Some(behavior);
            if is_finished {
                self.detach(id);
            } else if slot.must_finish {
                self.finish(id);
            } else if slot.is_paused {
                self.tell_of_pause(id, true);
            }
        } else {
            behavior.detached(owner, self);
        }
        if self.ticks == ticks { Ok(()) } else { Err(Replaced) }
    }
}
