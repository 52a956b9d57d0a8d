//! A world's objects, in one list in spawn order, found by id.
//!
//! Keeping that order is what lets a stable sort by z-index draw equals in spawn order. A removal leaves a gap, and the
//! gaps are closed together once there are enough of them, so its cost does not grow with the world.
//!
//! A despawned object takes no part in the game, but stays in the list until the step ends. [`Objects::get`] and
//! [`Objects::iter`] skip it, so no other subsystem has to check.

use std::ops::Range;

use super::body::Body;
use super::id::Id;
use super::indexes::Indexes;
use super::object::{Flag, GameObject2D};
use super::teleports::TeleportWatch;
use crate::base::cache::prefetch;
use crate::base::error::Log;
use crate::base::geometry::Rect;
use crate::model::level::is_named;

/// The gaps are closed when more than one entry in this many is a gap.
const ENTRIES_PER_GAP: usize = 8;

#[derive(Clone, Default)]
pub(crate) struct Objects {
    list: Vec<GameObject2D>,
    /// The id of each entry. Game code can overwrite a whole object, so the object's own id cannot be trusted.
    ids: Vec<Id>,
    /// For each [slot](Id::slot), the index that its object has or once had.
    slots: Vec<u32>,
    free_slots: Vec<u32>,
    spawn_count: u64,
    gap_count: usize,
    /// If this is set, the next object that is spawned replaces that one and takes its id. Reloading a level uses it.
    pub(super) to_replace: Option<Id>,
    /// The objects that were despawned by their own ids, and are to be removed when the step ends.
    pub(super) to_remove: Vec<Id>,
    /// How many objects are despawned and not yet removed, with those that go with their parents.
    despawned_count: usize,
    /// Whether any object has been despawned since touches were last found.
    pub(super) has_despawned_since_touches: bool,
    /// Whether any object has been spawned, removed or borrowed mutably.
    was_changed: bool,
    teleports: TeleportWatch,
    /// The indexes of the objects whose bones the game aims or moves. The movement pass lists them.
    with_controlled_bones: Vec<usize>,
    /// Flips in each step; see [`GameObject2D::save_previous`].
    step_parity: bool,
    log: Log,
    pub(super) indexes: Indexes,
}

/// The parts of [`Objects`] that the movement pass works on.
pub(super) struct Entries<'a> {
    pub list: &'a mut [GameObject2D],
    /// An object whose own id differs has been overwritten, and must [`adopt`](GameObject2D::adopt) this one.
    pub ids: &'a [Id],
    pub indexes: &'a mut Indexes,
    pub with_controlled_bones: &'a mut Vec<usize>,
    pub step_parity: bool,
}

#[inline]
fn find_index(slots: &[u32], ids: &[Id], list: &[GameObject2D], id: Id) -> Option<usize> {
    let index = *slots.get(id.slot())? as usize;
    (ids.get(index) == Some(&id) && !list[index].is_removed).then_some(index)
}

impl Objects {
    pub(super) fn new(log: Log) -> Self {
        Self { log, ..Self::default() }
    }

    /// The number of objects that have not been despawned.
    pub(super) fn len(&self) -> usize {
        (self.list.len() - self.gap_count).saturating_sub(self.despawned_count)
    }

    /// All entries of the list, in spawn order. The gaps among them are invisible, empty objects.
    pub fn entries(&self) -> &[GameObject2D] {
        &self.list
    }

    /// An object's index among the [entries](Self::entries), until it is removed.
    #[inline]
    pub fn index_of(&self, id: Id) -> Option<usize> {
        find_index(&self.slots, &self.ids, &self.list, id)
    }

    /// The object, unless it has been despawned.
    #[inline]
    pub fn get(&self, id: Id) -> Option<&GameObject2D> {
        self.get_until_removed(id).filter(|object| !object.is_despawned())
    }

    #[inline]
    pub fn get_until_removed(&self, id: Id) -> Option<&GameObject2D> {
        Some(&self.list[self.index_of(id)?])
    }

    /// Whether that is [`Id::WORLD`], or an object that has not been despawned.
    #[inline]
    pub fn is_present(&self, id: Id) -> bool {
        id == Id::WORLD || self.get(id).is_some()
    }

    /// The object to change, until it is removed.
    #[inline]
    pub(super) fn get_mut(&mut self, id: Id) -> Option<&mut GameObject2D> {
        let index = self.index_of(id)?;
        self.mark_dirty(index, id);
        self.teleports.watch(index, &mut self.list);
        Some(self.list[index].save_previous(self.step_parity))
    }

    /// An object for the solver to change. Unlike [`get_mut`](Self::get_mut), this keeps no index up to date.
    #[inline]
    pub(super) fn entry_mut(&mut self, index: usize) -> &mut GameObject2D {
        &mut self.list[index]
    }

    #[inline]
    pub(super) fn iter(&self) -> impl Iterator<Item = &GameObject2D> {
        self.list.iter().filter(|object| object.is_present())
    }

    #[inline]
    pub(super) fn iter_mut(&mut self) -> impl Iterator<Item = &mut GameObject2D> {
        self.was_changed = true;
        self.indexes.mark_all_dirty(&self.ids);
        self.teleports.watch_all(&self.list);
        let step_parity = self.step_parity;
        self.list
            .iter_mut()
            .inspect(|object| object.prefetch_later())
            .filter(|object| object.is_present())
            .map(move |object| object.save_previous(step_parity))
    }

    /// The first object with exactly that name.
    pub(super) fn named(&self, name: &str) -> Option<Id> {
        self.find_named(name, &|own| own == name)
    }

    /// The first object whose name differs from that one only in case and punctuation.
    pub(super) fn loosely_named(&self, name: &str) -> Option<Id> {
        self.find_named(name, &|own| is_named(own, name))
    }

    fn find_named(&self, name: &str, is_match: &dyn Fn(&str) -> bool) -> Option<Id> {
        let index = (!name.is_empty()).then(|| self.indexes.find_named(&self.list, name, is_match))??;
        Some(self.list[index].id)
    }

    /// The objects with that tag, in spawn order.
    pub(super) fn tagged(&self, tag: &str) -> Vec<Id> {
        self.indexes.tagged(&self.list, tag).into_iter().map(|index| self.list[index].id).collect()
    }

    /// An object's name for a message, or else its number.
    pub fn label(&self, id: Id) -> String {
        match self.get_until_removed(id).map(GameObject2D::name) {
            Some("") | None if id == Id::WORLD => "world".into(),
            Some("") | None => format!("#{}", id.serial()),
            Some(name) => name.escape_debug().to_string(),
        }
    }

    /// Visits, in spawn order, at least the objects with a box or a body that meets `area`.
    pub(super) fn visit_colliders(&self, area: Rect, mut visit: impl FnMut(&GameObject2D)) {
        self.indexes.visit_colliders(&self.list, area, &mut visit);
    }

    /// Visits, in spawn order, at least the solids and ladders that meet `area`, or met it when bodies last moved.
    pub(super) fn visit_solids(&self, area: Rect, mut visit: impl FnMut(&GameObject2D)) {
        self.indexes.visit_solids(&self.list, |id| self.index_of(id), area, &mut visit);
    }

    /// Lets [`visit_solids`](Self::visit_solids) find an object that has become a solid, before the next step does.
    pub(super) fn note_if_solid(&mut self, id: Id) {
        if let Some(index) = self.index_of(id).filter(|&it| self.list[it].body().is_some_and(Body::is_solid_or_ladder))
        {
            self.indexes.add_active_solid(index, id);
        }
    }

    #[inline]
    fn mark_dirty(&mut self, index: usize, id: Id) {
        self.was_changed = true;
        self.indexes.mark_dirty(index, id, self.list.len());
    }

    /// Whether any object has been spawned, removed or borrowed mutably since the last call.
    pub(super) fn take_was_changed(&mut self) -> bool {
        std::mem::take(&mut self.was_changed)
    }

    pub(super) fn insert(&mut self, mut object: GameObject2D) -> Id {
        let index = self.to_replace.take().and_then(|id| self.index_of(id)).unwrap_or(self.list.len());
        let id = self.ids.get(index).copied().unwrap_or_else(|| self.allocate_id());
        object.adopt(id, self.step_parity, &self.log);
        if let Some(entry) = self.list.get_mut(index) {
            let old = std::mem::replace(entry, object);
            entry.inherit(old);
        } else {
            // Grow by half, to limit unused memory.
            if self.list.len() == self.list.capacity() {
                self.list.reserve_exact(self.list.len() / 2 + 8);
            }
            self.list.push(object);
            self.ids.push(id);
        }
        self.mark_dirty(index, id);
        self.note_if_solid(id);
        id
    }

    /// The id of an object that is about to be pushed onto the list.
    fn allocate_id(&mut self) -> Id {
        let slot = self.free_slots.pop().map_or(self.slots.len(), |slot| slot as usize);
        assert!(slot < Id::SLOTS, "a world holds at most {} objects", Id::SLOTS);
        self.slots.resize(self.slots.len().max(slot + 1), 0);
        self.slots[slot] = self.list.len() as u32;
        self.spawn_count += 1;
        Id::new(self.spawn_count - 1, slot)
    }

    /// How many objects have ever been spawned, which is the [serial](Id::serial) of the next.
    pub(super) fn spawn_count(&self) -> u64 {
        self.spawn_count
    }

    /// The indexes of the objects with those serials.
    pub(super) fn indexes_of(&self, serials: Range<u64>) -> Range<usize> {
        let [start, end] =
            [serials.start, serials.end].map(|serial| self.ids.partition_point(|id| id.serial() < serial));
        start..end.max(start)
    }

    /// The ids with those serials. Some may be of objects that have been removed.
    pub(super) fn ids(&self, serials: Range<u64>) -> &[Id] {
        &self.ids[self.indexes_of(serials)]
    }

    /// Marks an object for removal at the end of the step. Returns false if it is marked or removed already.
    pub(super) fn despawn(&mut self, id: Id) -> bool {
        let is_new = self.get_until_removed(id).is_some_and(|object| !object.has_flag(Flag::Despawned));
        if is_new {
            self.set_despawned(id, Flag::Despawned, true);
            self.to_remove.push(id);
        }
        is_new
    }

    /// Sets or clears one of the two flags that make an object despawned.
    pub(super) fn set_despawned(&mut self, id: Id, flag: Flag, is_on: bool) {
        let Some(object) = self.get_mut(id) else { return };
        let was_despawned = object.is_despawned();
        object.set_flag(flag, is_on);
        let is_despawned = object.is_despawned();
        self.has_despawned_since_touches |= is_despawned;
        self.despawned_count = (self.despawned_count + usize::from(is_despawned)).saturating_sub(was_despawned.into());
    }

    /// Whether any object is despawned and not yet removed.
    #[inline]
    pub(super) fn has_despawned(&self) -> bool {
        self.despawned_count > 0
    }

    /// Starts to fetch what an object keeps on the heap, all of which removing it reads.
    pub(super) fn prefetch_extras(&self, id: Id) {
        if let Some(extras) = self.get_until_removed(id).and_then(|object| object.extras.as_deref()) {
            prefetch(extras);
        }
    }

    /// Leaves a gap in an object's place.
    pub(super) fn remove(&mut self, id: Id) {
        let Some(index) = self.index_of(id) else { return };
        self.mark_dirty(index, id);
        let entry = &mut self.list[index];
        self.despawned_count = self.despawned_count.saturating_sub(entry.is_despawned().into());
        *entry = GameObject2D::empty();
        entry.visible = false;
        entry.is_removed = true;
        self.free_slots.push(id.slot() as u32);
        self.gap_count += 1;
    }

    /// Closes the gaps in the list, if there are enough of them.
    pub(super) fn close_gaps(&mut self) {
        if self.gap_count * ENTRIES_PER_GAP <= self.list.len() {
            return;
        }
        self.indexes.close_gaps(&self.list, &self.ids);
        let mut entries = self.list.iter();
        self.ids.retain(|_| entries.next().is_some_and(|object| !object.is_removed));
        self.list.retain(|object| !object.is_removed);
        for (index, id) in self.ids.iter().enumerate() {
            self.slots[id.slot()] = index as u32;
        }
        self.gap_count = 0;
    }

    /// Starts a step, and returns the number of entries that take part in it.
    pub(super) fn begin_step(&mut self) -> usize {
        self.step_parity = !self.step_parity;
        self.list.len()
    }

    /// Ends a step, in which every despawned object has been removed.
    pub(super) fn end_step(&mut self) {
        // The count is wrong if game code has overwritten a despawned object, and its flag with it.
        self.despawned_count = 0;
        self.was_changed = false;
    }

    /// Until [`stop_watching_for_teleports`](Self::stop_watching_for_teleports), a change of position that is longer
    /// than `threshold` is a teleport.
    pub(super) fn watch_for_teleports(&mut self, threshold: f32) {
        self.teleports.begin(threshold);
    }

    pub(super) fn stop_watching_for_teleports(&mut self) {
        self.teleports.end(&mut self.list);
    }

    /// Lends the first `count` entries to the movement pass. If the solver is to run, it lists the active solids again.
    pub(super) fn begin_movement(&mut self, count: usize, will_solve: bool) -> Entries<'_> {
        let count = count.min(self.list.len());
        self.indexes.drop_lazy_indexes();
        if will_solve {
            self.indexes.clear_active_solids(|id| find_index(&self.slots, &self.ids, &self.list, id));
            // The solver does not see what has been spawned in this step.
            for index in count..self.list.len() {
                self.note_if_solid(self.ids[index]);
            }
        }
        let Self { list, ids, indexes, with_controlled_bones, step_parity, .. } = self;
        with_controlled_bones.clear();
        Entries {
            list: &mut list[..count],
            ids: &ids[..count],
            indexes,
            with_controlled_bones,
            step_parity: *step_parity,
        }
    }

    /// Keeps the bones that the game aims or moves on their places in the world, once their objects have moved.
    pub(super) fn update_bone_controls(&mut self) {
        for &index in &self.with_controlled_bones {
            self.list[index].update_bone_controls();
        }
    }

    /// About how many bytes a clone takes.
    pub(super) fn heap_size(&self) -> usize {
        self.list.iter().map(|object| size_of::<GameObject2D>() + 16 + object.heap_size()).sum()
    }
}
