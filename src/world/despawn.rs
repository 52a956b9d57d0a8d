//! Despawning. An object takes no part from the moment that it is despawned, and is removed when the step ends.
//!
//! Until then only [`World::get`] and `world[id]` reach it. The engine's own lookups go through `Objects::get` and
//! `Objects::iter`, which pass over it.

use std::mem;

use super::{Id, Quirk, World};

impl World {
    /// Removes an object, its behaviours and its children.
    ///
    /// From now on it is not drawn, found, touched or run. `world[id]` and [`get`](Self::get) still reach it until the
    /// end of this step, or else of the next, and both sides of the touch that is being delivered still hear that.
    pub fn despawn(&mut self, id: Id) {
        if self.get(id).is_some_and(|object| !object.has_quirk(Quirk::Despawned)) {
            self.objects.mark_despawned(id, Quirk::Despawned, true);
            self.despawned.push(id);
            self.note_despawn(id);
            self.share_despawn_with_parts(id);
        }
    }

    /// Makes an object, and all that is joined below it, despawned exactly if its parent is. So a part that is let go
    /// before the step ends lives on.
    pub(super) fn share_despawn_with_parts(&mut self, id: Id) {
        if !self.objects.has_despawned() || self.bindings.is_empty() {
            return;
        }
        let mut waiting = Vec::new();
        let mut next = Some(id);
        while let Some(id) = next {
            let is_parent_gone = self.bindings.parent_of(id).is_some_and(|parent| !self.objects.is_present(parent));
            self.objects.mark_despawned(id, Quirk::DespawnedWithParent, is_parent_gone);
            waiting.extend(self.bindings.children_of(id));
            next = waiting.pop();
        }
    }

    /// Despawns what goes with a level. Its behaviours end at once, and the events about it that wait are dropped.
    /// Between steps, it is removed at once.
    pub(super) fn remove_at_once(&mut self, mut ids: Vec<Id>) {
        ids.sort_unstable();
        self.silence_events_about(&ids);
        let earlier = mem::take(&mut self.despawned);
        for &id in &ids {
            self.behaviors.detach_all_of(id);
            self.despawn(id);
        }
        if !self.is_stepping() {
            self.remove_despawned();
        }
        self.despawned.extend(earlier);
    }

    pub(super) fn remove_despawned(&mut self) {
        let mut next = 0;
        while let Some(&id) = self.despawned.get(next) {
            self.despawned.extend(self.bindings.children_of(id));
            self.bindings.remove_joint(id);
            self.objects.remove(id);
            self.behaviors.detach_all_of(id);
            next += 1;
        }
        self.despawned.clear();
        self.objects.close_gaps();
    }
}
