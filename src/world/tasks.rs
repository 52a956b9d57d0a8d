//! Controlling attached behaviours by their handles and their names.

use super::{BehaviorId, Id, World};
use crate::base::error::NameKind;

impl World {
    /// Whether a behaviour or an action is still attached, paused or not.
    pub fn is_running(&self, behavior: BehaviorId) -> bool {
        self.behaviors.slot(behavior).is_some()
    }

    /// Whether it is attached and paused.
    pub fn is_paused(&self, behavior: BehaviorId) -> bool {
        self.behaviors.slot(behavior).is_some_and(|slot| slot.is_paused)
    }

    /// Removes a behaviour or a closure, or cancels an action, at once. Gives false if it was gone already.
    pub fn detach(&mut self, behavior: BehaviorId) -> bool {
        let Some(slot) = self.behaviors.slot_mut(behavior) else { return false };
        let (owner, taken) = (slot.owner, slot.behavior.take());
        self.behaviors.detach(behavior);
        // One that is running now is told as soon as it returns.
        if let Some(mut taken) = taken {
            taken.detached(owner, self);
        }
        true
    }

    /// Stops it from running and from hearing events, until it is resumed.
    pub fn pause(&mut self, behavior: BehaviorId) {
        self.set_paused(behavior, true);
    }

    /// Lets it go on from where it was paused.
    pub fn resume(&mut self, behavior: BehaviorId) {
        self.set_paused(behavior, false);
    }

    fn set_paused(&mut self, behavior: BehaviorId, is_paused: bool) {
        if let Some(slot) = self.behaviors.slot_mut(behavior).filter(|slot| slot.is_paused != is_paused) {
            slot.is_paused = is_paused;
            self.tell_of_pause(behavior, is_paused);
        }
    }

    /// Runs its `on_pause` or `on_resume`. One that is running now is told as soon as it returns.
    pub(super) fn tell_of_pause(&mut self, behavior: BehaviorId, is_paused: bool) {
        let Some(slot) = self.behaviors.slot_mut(behavior) else { return };
        let (owner, Some(mut taken)) = (slot.owner, slot.behavior.take()) else { return };
        taken.set_paused(owner, self, is_paused);
        match self.behaviors.slot_mut(behavior) {
            Some(slot) => _ = slot.behavior.get_or_insert(taken),
            None => taken.detached(owner, self),
        }
    }

    /// Has it [finish](crate::Behavior::finish) at once, and detaches it. To cancel it where it is, only detach it.
    pub fn finish(&mut self, behavior: BehaviorId) {
        let Some(slot) = self.behaviors.slot_mut(behavior) else { return };
        // One that is running now is finished as soon as it returns.
        slot.must_finish = true;
        if let (owner, Some(mut taken)) = (slot.owner, slot.behavior.take()) {
            self.detach(behavior);
            taken.end(owner, self);
            taken.detached(owner, self);
        }
    }

    /// The handle and the [name](crate::Behavior::name) of each behaviour of an object or of [`Id::WORLD`], in order.
    pub fn behaviors(&self, owner: Id) -> impl Iterator<Item = (BehaviorId, &str)> {
        self.behaviors.owned_by(owner).filter_map(|id| Some((id, &*self.behaviors.slot(id)?.name)))
    }

    /// Detaches those of its behaviours that have that name, and gives how many they were.
    #[track_caller]
    pub fn detach_named(&mut self, owner: Id, name: &str) -> usize {
        let named: Vec<_> = self.behaviors(owner).filter(|&(_, own)| own == name).map(|(id, _)| id).collect();
        self.log.vocabulary().note_lookup(NameKind::Behavior, name, !named.is_empty());
        named.into_iter().filter(|&id| self.detach(id)).count()
    }

    /// Whether the behaviour that is running has just been detached, paused or told to finish.
    pub(crate) fn is_interrupted(&self) -> bool {
        let slot = self.behaviors.current.and_then(|id| self.behaviors.slot(id));
        slot.is_none_or(|slot| slot.is_paused || slot.must_finish)
    }
}
