//! Objects in one list, in spawn order, found by id.
//!
//! Keeping that order is what lets a stable sort by z draw equals in spawn order. A despawn leaves a gap, and the
//! gaps are closed together once there are enough of them, so its cost does not grow with the world.

use std::cell::RefCell;
use std::ops::Range;

use super::leaps::Leaps;
use super::physics::{Coasting, Finder};
use super::{GameObject2D, Id, Quirk};
use crate::base::cache::prefetch_after;
use crate::base::error::Log;

/// The list is closed up when more than one entry in this many is a gap.
const ENTRIES_A_GAP: usize = 8;

#[derive(Clone)]
pub(crate) struct Objects {
    list: Vec<GameObject2D>,
    /// The id of each entry. Game code can overwrite a whole object, so its own copy is not the truth.
    ids: Vec<Id>,
    /// Where in `list` each slot's object is, or once was.
    slots: Vec<u32>,
    free: Vec<u32>,
    spawns: u64,
    /// An object that the next to be spawned is to replace, as a level's does when it has been edited.
    pub(super) recycled: Option<Id>,
    gaps: usize,
    /// How many are despawned and not yet removed.
    despawned: usize,
    /// Whether any has been despawned since touches were last found. If none has, each touch's objects are present.
    pub(super) has_lost_any: bool,
    /// Whether any has been lent out to be changed.
    was_changed: bool,
    leaps: Leaps,
    /// Flips in each step.
    parity: bool,
    log: Log,
    /// What physics knows of the entries. Whatever lends one out or moves it must [`doubt`](Self::doubt) that.
    pub(super) finder: RefCell<Finder>,
    coasting: Vec<Option<Coasting>>,
}

impl GameObject2D {
    /// Saves where it was, before the first change in a step. That spares a pass over all objects to do so.
    #[inline]
    pub(super) fn about_to_change(&mut self, parity: bool) -> &mut Self {
        if self.parity != parity {
            (self.parity, self.previous, self.glides) = (parity, self.position, true);
            if let Some(playhead) = &mut self.playhead {
                playhead.forget_jump();
            }
        }
        self
    }

    /// For a pass over the entries, since the hardware stops looking ahead at the end of each page of memory.
    #[inline(always)]
    pub(crate) fn prefetch_later(&self) {
        prefetch_after(self, 24);
    }

    /// Makes it the object of that id. A copy of another object has neither that one's parent nor its fate.
    #[cold]
    pub(super) fn enroll(&mut self, id: Id, parity: bool, log: &Log) {
        self.id = id;
        self.parity = parity;
        self.glides = false;
        for quirk in [Quirk::Joined, Quirk::Riding, Quirk::Despawned, Quirk::DespawnedWithParent] {
            self.set_quirk(quirk, false);
        }
        if let Some(extras) = &mut self.extras {
            extras.joint = None;
            extras.sweep_start = None;
        }
        if let Some(own) = self.log.replace(log.clone()).filter(|own| !own.is(log)) {
            own.to_vec().into_iter().for_each(|problem| log.add(problem));
        }
    }
}

impl Objects {
    pub(super) fn new(log: Log) -> Self {
        Self {
            list: Vec::new(),
            ids: Vec::new(),
            slots: Vec::new(),
            free: Vec::new(),
            spawns: 0,
            recycled: None,
            gaps: 0,
            despawned: 0,
            has_lost_any: false,
            was_changed: false,
            leaps: Leaps::default(),
            parity: false,
            log,
            finder: RefCell::default(),
            coasting: Vec::new(),
        }
    }

    #[inline]
    fn doubt(&mut self, index: usize) {
        self.was_changed = true;
        self.finder.get_mut().doubt(index);
        if let Some(known) = self.coasting.get_mut(index) {
            *known = None;
        }
    }

    fn doubt_all(&mut self) {
        self.was_changed = true;
        self.finder.get_mut().forget();
        self.coasting.clear();
    }

    pub(super) fn len(&self) -> usize {
        (self.list.len() - self.gaps).saturating_sub(self.despawned)
    }

    /// Whether any has been added, removed or lent out to be changed since the last call.
    pub(super) fn take_was_changed(&mut self) -> bool {
        std::mem::take(&mut self.was_changed)
    }

    /// Whether any is despawned and not yet removed.
    #[inline]
    pub(super) fn has_despawned(&self) -> bool {
        self.despawned > 0
    }

    /// Whether that is [`Id::WORLD`], or an object that has not been despawned.
    #[inline]
    pub fn is_present(&self, id: Id) -> bool {
        id == Id::WORLD || self.get(id).is_some()
    }

    /// Gives an object one of the two reasons to be despawned, or takes that away.
    pub(super) fn mark_despawned(&mut self, id: Id, reason: Quirk, is_on: bool) {
        let Some(object) = self.get_mut(id) else { return };
        let was_despawned = object.is_despawned();
        object.set_quirk(reason, is_on);
        let is_despawned = object.is_despawned();
        self.has_lost_any |= is_despawned;
        self.despawned = (self.despawned + usize::from(is_despawned)).saturating_sub(was_despawned.into());
    }

    /// For when every despawned object has been removed. Game code may have overwritten one, mark and all.
    pub(super) fn note_none_despawned(&mut self) {
        self.despawned = 0;
    }

    /// In spawn order, with gaps, which are invisible and empty.
    pub fn entries(&self) -> &[GameObject2D] {
        &self.list
    }

    /// For one that this step's pass has visited.
    #[inline]
    pub(super) fn entry_mut(&mut self, index: usize) -> &mut GameObject2D {
        &mut self.list[index]
    }

    pub(super) fn insert(&mut self, mut object: GameObject2D) -> Id {
        if let Some(index) = self.recycled.take().and_then(|id| self.index_of(id)) {
            return self.replace(index, object);
        }
        let slot = self.free.pop().map_or(self.slots.len(), |slot| slot as usize);
        assert!(slot < Id::SLOTS, "a world holds at most {} objects", Id::SLOTS);
        self.slots.resize(self.slots.len().max(slot + 1), 0);
        self.slots[slot] = self.list.len() as u32;
        let id = Id::new(self.spawns, slot);
        self.spawns += 1;
        object.enroll(id, self.parity, &self.log);
        self.doubt(self.list.len());
        // Doubling would leave an object with more than twice its size to its name.
        if self.list.len() == self.list.capacity() {
            self.list.reserve_exact(self.list.len() / 2 + 8);
        }
        self.list.push(object);
        self.ids.push(id);
        id
    }

    /// Puts another object in the place of an entry, under the same id.
    #[cold]
    fn replace(&mut self, index: usize, mut object: GameObject2D) -> Id {
        let id = self.ids[index];
        object.enroll(id, self.parity, &self.log);
        self.doubt(index);
        let old = std::mem::replace(&mut self.list[index], object);
        self.list[index].inherit(old);
        id
    }

    /// How many objects have ever been spawned, which is the serial of the next.
    pub(super) fn spawn_count(&self) -> u64 {
        self.spawns
    }

    /// Where the objects with those serials are among the [entries](Self::entries).
    pub(super) fn indexes(&self, serials: Range<u64>) -> Range<usize> {
        let [start, end] =
            [serials.start, serials.end].map(|serial| self.ids.partition_point(|id| id.serial() < serial));
        start..end.max(start)
    }

    /// The ids with those serials. Some may be of objects that have been removed.
    pub(super) fn ids(&self, serials: Range<u64>) -> &[Id] {
        &self.ids[self.indexes(serials)]
    }

    pub(super) fn remove(&mut self, id: Id) {
        let Some(index) = self.index_of(id) else { return };
        self.doubt(index);
        self.despawned = self.despawned.saturating_sub(self.list[index].is_despawned().into());
        self.list[index] = GameObject2D::empty();
        (self.list[index].visible, self.list[index].is_gone) = (false, true);
        self.free.push(id.slot() as u32);
        self.gaps += 1;
    }

    pub(super) fn close_gaps(&mut self) {
        if self.gaps * ENTRIES_A_GAP <= self.list.len() {
            return;
        }
        self.doubt_all();
        let mut entries = self.list.iter();
        self.ids.retain(|_| entries.next().is_some_and(|object| !object.is_gone));
        self.list.retain(|object| !object.is_gone);
        for (index, id) in self.ids.iter().enumerate() {
            self.slots[id.slot()] = index as u32;
        }
        self.gaps = 0;
    }

    /// Among the [entries](Self::entries).
    #[inline]
    pub fn index_of(&self, id: Id) -> Option<usize> {
        let index = *self.slots.get(id.slot())? as usize;
        (self.ids.get(index) == Some(&id) && !self.list[index].is_gone).then_some(index)
    }

    /// The object, unless it has been despawned.
    #[inline]
    pub fn get(&self, id: Id) -> Option<&GameObject2D> {
        self.get_until_removed(id).filter(|object| !object.is_despawned())
    }

    #[inline]
    pub(super) fn get_until_removed(&self, id: Id) -> Option<&GameObject2D> {
        Some(&self.list[self.index_of(id)?])
    }

    #[inline]
    pub(super) fn get_mut(&mut self, id: Id) -> Option<&mut GameObject2D> {
        let index = self.index_of(id)?;
        self.doubt(index);
        self.leaps.watch(index, &mut self.list);
        Some(self.list[index].about_to_change(self.parity))
    }

    #[inline]
    pub(super) fn iter(&self) -> impl Iterator<Item = &GameObject2D> {
        self.list.iter().filter(|object| !object.is_gone && !object.is_despawned())
    }

    #[inline]
    pub(super) fn iter_mut(&mut self) -> impl Iterator<Item = &mut GameObject2D> {
        self.doubt_all();
        self.leaps.watch_all(&mut self.list);
        let parity = self.parity;
        self.list
            .iter_mut()
            .inspect(|object| object.prefetch_later())
            .filter(|object| !object.is_gone && !object.is_despawned())
            .map(move |object| object.about_to_change(parity))
    }

    /// Until [`note_leaps`](Self::note_leaps), watches for changes of position that are longer than `limit`.
    pub(super) fn watch_for_leaps(&mut self, limit: f32) {
        self.leaps.begin(limit);
    }

    /// Marks the objects that made such a change as having jumped.
    pub(super) fn note_leaps(&mut self) {
        self.leaps.end(&mut self.list);
    }

    /// Starts a step, and gives the number of entries that take part in it.
    pub(super) fn begin_step(&mut self) -> usize {
        self.parity = !self.parity;
        self.list.len()
    }

    /// Lends the first `count` entries to the step's pass over them.
    pub(super) fn visit(&mut self, count: usize) -> Visit<'_> {
        self.finder.get_mut().forget();
        let (count, parity) = (count.min(self.list.len()), self.parity);
        Visit { list: &mut self.list[..count], ids: &self.ids[..count], coasting: &mut self.coasting, parity }
    }
}

pub(super) struct Visit<'a> {
    pub list: &'a mut [GameObject2D],
    /// An object whose own id differs has been overwritten, and must [`enroll`](GameObject2D::enroll) again.
    pub ids: &'a [Id],
    pub coasting: &'a mut Vec<Option<Coasting>>,
    pub parity: bool,
}
