//! Objects in one list, in spawn order, found by id.
//!
//! Keeping that order is what lets a stable sort by z draw equals in spawn order. A despawn leaves a gap, and the
//! gaps are closed together once there are enough of them, so its cost does not grow with the world.

use std::cell::RefCell;

use glam::Vec2;

use super::physics::{Coasting, Finder};
use super::{GameObject2D, Id};
use crate::error::Log;

/// An object with no body may be far out, but not so far that it has plainly gone wrong.
pub(super) const ENORMOUS: f32 = 1e12;
/// The list is closed up when more than one entry in this many is a gap.
const ENTRIES_A_GAP: usize = 8;

#[derive(Clone, Copy)]
struct Slot {
    generation: u32,
    /// In `list`.
    index: u32,
}

#[derive(Clone)]
pub(crate) struct Objects {
    list: Vec<GameObject2D>,
    /// The id of each entry. Game code can overwrite a whole object, so its own copy is not the truth.
    ids: Vec<Id>,
    slots: Vec<Slot>,
    free: Vec<u32>,
    gaps: usize,
    /// Flips in each step.
    parity: bool,
    log: Log,
    /// What physics knows of the entries. Whatever lends one out or moves it must [`doubt`](Self::doubt) that.
    pub(super) finder: RefCell<Finder>,
    pub(super) coasting: Vec<Option<Coasting>>,
}

impl GameObject2D {
    /// Saves where it was, before the first change in a step. That spares a pass over all objects to do so.
    #[inline]
    fn about_to_change(&mut self, parity: bool) -> &mut Self {
        if self.parity != parity {
            (self.parity, self.previous, self.glides) = (parity, self.position, true);
        }
        self
    }

    #[cold]
    fn join(&mut self, id: Id, parity: bool, log: &Log) {
        (self.id, self.parity, self.glides) = (id, parity, false);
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
            gaps: 0,
            parity: false,
            log,
            finder: RefCell::default(),
            coasting: Vec::new(),
        }
    }

    #[inline]
    fn doubt(&mut self, index: usize) {
        self.finder.get_mut().doubt(index);
        if let Some(known) = self.coasting.get_mut(index) {
            *known = None;
        }
    }

    fn doubt_all(&mut self) {
        self.finder.get_mut().forget();
        self.coasting.clear();
    }

    pub(super) fn len(&self) -> usize {
        self.list.len() - self.gaps
    }

    /// In spawn order, with gaps, which are invisible and empty.
    pub fn entries(&self) -> &[GameObject2D] {
        &self.list
    }

    /// For one that this step's [`update`](Self::update) has visited.
    #[inline]
    pub(super) fn entry_mut(&mut self, index: usize) -> &mut GameObject2D {
        &mut self.list[index]
    }

    pub(super) fn insert(&mut self, mut object: GameObject2D) -> Id {
        let slot = self.free.pop().unwrap_or_else(|| {
            self.slots.push(Slot { generation: 0, index: 0 });
            self.slots.len() as u32 - 1
        });
        self.slots[slot as usize].index = self.list.len() as u32;
        let id = Id { slot, generation: self.slots[slot as usize].generation };
        object.join(id, self.parity, &self.log);
        self.doubt(self.list.len());
        // Doubling would leave an object with more than twice its size to its name.
        if self.list.len() == self.list.capacity() {
            self.list.reserve_exact(self.list.len() / 2 + 8);
        }
        self.list.push(object);
        self.ids.push(id);
        id
    }

    /// Puts another object in the place of one, under the same id.
    pub(super) fn replace(&mut self, id: Id, mut object: GameObject2D) {
        let Some(index) = self.index_of(id) else { return };
        object.join(id, self.parity, &self.log);
        self.doubt(index);
        self.list[index] = object;
    }

    pub(super) fn remove(&mut self, id: Id) {
        let Some(index) = self.index_of(id) else { return };
        self.list[index] = GameObject2D::empty();
        (self.list[index].visible, self.list[index].is_gone) = (false, true);
        self.slots[id.slot as usize].generation = id.generation.wrapping_add(1);
        self.free.push(id.slot);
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
            self.slots[id.slot as usize].index = index as u32;
        }
        self.gaps = 0;
    }

    /// Among the [entries](Self::entries).
    #[inline]
    pub fn index_of(&self, id: Id) -> Option<usize> {
        let slot = self.slots.get(id.slot as usize).filter(|slot| slot.generation == id.generation)?;
        // An id from another world may match a free slot.
        Some(slot.index as usize)
            .filter(|&index| self.list.get(index).is_some_and(|it| !it.is_gone && self.ids[index] == id))
    }

    #[inline]
    pub(super) fn get(&self, id: Id) -> Option<&GameObject2D> {
        Some(&self.list[self.index_of(id)?])
    }

    #[inline]
    pub(super) fn get_mut(&mut self, id: Id) -> Option<&mut GameObject2D> {
        let index = self.index_of(id)?;
        self.doubt(index);
        Some(self.list[index].about_to_change(self.parity))
    }

    #[inline]
    pub(super) fn iter(&self) -> impl Iterator<Item = &GameObject2D> {
        self.list.iter().filter(|object| !object.is_gone)
    }

    #[inline]
    pub(super) fn iter_mut(&mut self) -> impl Iterator<Item = &mut GameObject2D> {
        self.doubt_all();
        let parity = self.parity;
        self.list.iter_mut().filter(|object| !object.is_gone).map(move |object| object.about_to_change(parity))
    }

    /// Starts a step, and gives the number of entries that take part in it.
    pub(super) fn begin_step(&mut self) -> usize {
        self.parity = !self.parity;
        self.list.len()
    }

    /// Visits the objects among the first `count` entries, in order.
    ///
    /// Given `drift`, it moves and animates plain sprites itself, and visits only those whose frame has ended, with where
    /// they came from. Listing those first spares a branch that cannot be predicted.
    #[inline]
    pub(super) fn update(
        &mut self,
        count: usize,
        drift: Option<Drift>,
        mut visit: impl FnMut(usize, &mut GameObject2D, Option<Vec2>),
    ) {
        self.finder.get_mut().forget();
        let (count, parity) = (count.min(self.list.len()), self.parity);
        let (list, ids, mut index) = (&mut self.list[..count], &self.ids[..count], 0);
        let mut starts = [Vec2::ZERO; 64];
        while let Some(object) = list.get(index) {
            if let Some(drift) = drift.filter(|_| object.extras.is_none()) {
                let (done, mut due) = drift.carry(&mut list[index..], &ids[index..], parity, &mut starts);
                while due != 0 {
                    let at = due.trailing_zeros() as usize;
                    visit(index + at, &mut list[index + at], Some(starts[at]));
                    due &= due - 1;
                }
                index += done;
                if done > 0 {
                    continue;
                }
            }
            let object = &mut list[index];
            if !object.is_gone {
                if object.id != ids[index] {
                    object.join(ids[index], parity, &self.log);
                }
                visit(index, object.about_to_change(parity), None);
            }
            index += 1;
        }
    }
}

/// One step, for sprites with no body, boxes or anything else.
#[derive(Clone, Copy)]
pub(super) struct Drift {
    pub seconds: f32,
    pub nanos: u32,
}

impl Drift {
    /// Goes on for as long as they are plain. Gives how many were, and a bit for each whose frame has ended.
    #[inline(never)]
    fn carry(self, objects: &mut [GameObject2D], ids: &[Id], parity: bool, starts: &mut [Vec2; 64]) -> (usize, u64) {
        let (mut done, mut due) = (0, 0);
        for ((object, id), start) in objects.iter_mut().zip(ids).zip(starts) {
            let moved = object.position + object.velocity * self.seconds;
            let is_plain = object.extras.is_none() && object.id == *id && (moved.x + moved.y).abs() < ENORMOUS;
            let playhead = object.playhead.as_mut().filter(|_| is_plain);
            let Some(has_ended) = playhead.and_then(|playhead| playhead.run_in_frame(self.nanos)) else { break };
            *start = std::mem::replace(&mut object.about_to_change(parity).position, moved);
            (due, done) = (due | u64::from(has_ended) << done, done + 1);
        }
        (done, due)
    }
}
