//! Finds the objects near an area, among objects that move in every step.
//!
//! The first few queries of a step look at each object. If more follow, an index is built for the rest of the step.

use super::changes::Changes;
use crate::collide::{Bounds, BroadPhase};

/// Building the index costs about as much as looking at every object this many times.
const SCANS_BEFORE_INDEXING: usize = 2;
const MIN_OBJECTS_TO_INDEX: usize = 32;
/// The index is built again once more than one object in this many has moved out of its indexed bounds.
const OBJECTS_PER_MOVED: usize = 16;
/// Once that has happened, game code is evidently moving objects between queries. From then on bounds are indexed with this
/// margin, in pixels, which covers most moves of one step.
const MARGIN_FOR_MOVES: f32 = 4.0;

/// It knows objects by their indexes in the world's list.
#[derive(Default)]
pub(super) struct SpatialIndex {
    pub changes: Changes,
    broad_phase: BroadPhase,
    /// The object of each box in the broad phase.
    members: Vec<u32>,
    /// For each object, the latest bounds under which the broad phase or `moved` has it.
    indexed_bounds: Vec<Bounds>,
    moved: Vec<(u32, Bounds)>,
    /// How far an object can move and stay within its indexed bounds.
    margin: f32,
}

/// The objects that a [`SpatialIndex`] is of.
pub(super) struct Members<I, F> {
    /// The length of the world's list.
    pub list_length: usize,
    /// At least as many as there are indexes.
    pub count: usize,
    pub indexes: I,
    /// It gives [`Bounds::NOTHING`] for an object that is no member.
    pub bounds_of: F,
}

impl SpatialIndex {
    /// Adds at least the members that meet `area` to `found`, in any order and perhaps twice.
    pub fn query<I, F>(&mut self, members: Members<I, F>, area: Bounds, found: &mut Vec<u32>)
    where
        I: Iterator<Item = usize>,
        F: Fn(usize) -> Bounds,
    {
        let Members { list_length, count, indexes, bounds_of } = members;
        if self.changes.is_built {
            self.update(list_length, &bounds_of);
        }
        if !self.changes.is_built {
            self.changes.scan_cost += 1;
            if self.changes.scan_cost <= SCANS_BEFORE_INDEXING || count < MIN_OBJECTS_TO_INDEX {
                found.extend(indexes.filter(|&index| bounds_of(index).meets(area)).map(|index| index as u32));
                return;
            }
            self.build(list_length, indexes, &bounds_of);
        }
        self.broad_phase.query(area, |number| found.push(self.members[number as usize]));
        found.extend(self.moved.iter().filter(|(_, bounds)| bounds.meets(area)).map(|&(index, _)| index));
    }

    fn update(&mut self, list_length: usize, bounds_of: impl Fn(usize) -> Bounds) {
        self.indexed_bounds.resize(list_length, Bounds::NOTHING);
        for index in self.changes.dirty.drain(..) {
            let bounds = bounds_of(index as usize);
            if !self.indexed_bounds[index as usize].holds(bounds) {
                self.indexed_bounds[index as usize] = bounds;
                self.moved.push((index, bounds));
            }
        }
        if self.moved.len() > MIN_OBJECTS_TO_INDEX + self.members.len() / OBJECTS_PER_MOVED {
            self.changes.invalidate();
            self.margin = MARGIN_FOR_MOVES;
        }
    }

    fn build(&mut self, list_length: usize, indexes: impl Iterator<Item = usize>, bounds_of: impl Fn(usize) -> Bounds) {
        self.indexed_bounds.clear();
        self.indexed_bounds.resize(list_length, Bounds::NOTHING);
        self.members.clear();
        self.moved.clear();
        self.broad_phase.clear();
        for index in indexes {
            let bounds = bounds_of(index).grown(self.margin);
            self.indexed_bounds[index] = bounds;
            if bounds.is_finite() {
                self.members.push(index as u32);
                self.broad_phase.push(bounds, 0);
            } else if bounds == Bounds::EVERYTHING {
                self.moved.push((index as u32, bounds));
            }
        }
        self.broad_phase.sort();
        self.changes.is_built = true;
    }
}
