//! A spatial index of the solids that stand still. It lasts from step to step, so those solids cost physics nothing.

use std::sync::Arc;

use crate::base::geometry::Rect;
use crate::collide::Grids;

/// It knows solids by their indexes in the world's list. It may still hold a solid that has since moved or gone.
#[derive(Clone, Default)]
pub(super) struct RestingIndex {
    /// Snapshots of a world share this.
    built: Arc<Built>,
    /// The solids that stood still in this step, and are not in the index yet.
    waiting: Vec<(u32, Rect)>,
    /// The sum of the lengths of `waiting` in all steps since the index was built.
    cost_of_waiting: usize,
}

#[derive(Default)]
struct Built {
    grids: Grids,
    /// The solid and the bounds of each box in the grids.
    members: Vec<(u32, Rect)>,
    /// For each object, its place among the members. One that is no member may have any number.
    places: Vec<u32>,
}

impl RestingIndex {
    /// Whether it has that solid with those bounds. If not, a later [`update`](Self::update) may add it.
    pub fn contains_or_enqueue(&mut self, index: usize, bounds: Rect) -> bool {
        let member = self.built.places.get(index).and_then(|&place| self.built.members.get(place as usize));
        let is_member = member == Some(&(index as u32, bounds));
        if !is_member {
            self.waiting.push((index as u32, bounds));
        }
        is_member
    }

    /// Builds the index again, once the solids that are left out of it have cost as much as that does.
    pub fn update(&mut self, is_resting: impl Fn(usize) -> bool) {
        self.cost_of_waiting += self.waiting.len();
        if self.cost_of_waiting > self.built.members.len() {
            self.cost_of_waiting = 0;
            self.waiting.extend(self.built.members.iter().filter(|&&(index, _)| is_resting(index as usize)));
            if Arc::get_mut(&mut self.built).is_none() {
                self.built = Arc::default();
            }
            let built = Arc::get_mut(&mut self.built).expect("it has just been made unique");
            built.members.clone_from(&self.waiting);
            built.grids.fill(built.members.iter().map(|&(_, bounds)| bounds));
            for (place, &(index, _)) in (0..).zip(&built.members) {
                built.places.resize(built.places.len().max(index as usize + 1), 0);
                built.places[index as usize] = place;
            }
        }
        self.waiting.clear();
    }

    pub fn is_empty(&self) -> bool {
        self.built.members.is_empty()
    }

    /// Calls `found` once with each solid whose indexed bounds meet `area`, in any order.
    #[inline]
    pub fn query(&self, area: Rect, mut found: impl FnMut(usize)) {
        self.built.grids.query(area, |place| found(self.built.members[place as usize].0 as usize));
    }
}
