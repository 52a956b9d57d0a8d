//! Which objects a query need look at.
//!
//! Game code can change any object at any time, so an index of them is only as good as the list of those lent out
//! since it was made. A step moves them all, so it is made at most once a step, and only if queries keep coming.

use crate::base::geometry::Rect;
use crate::collide::{Bounds, BroadPhase};
use crate::world::GameObject2D;

/// Making the index costs about as much as looking at every object this many times.
const SCANS_AN_INDEX: u32 = 3;
const FEWEST_OBJECTS: usize = 32;
/// It is made afresh once more than one object in this many has left its place.
const OBJECTS_A_STRAY: usize = 16;

/// It is only a cache, so a snapshot leaves it out.
#[derive(Default)]
pub(in crate::world) struct Finder {
    is_current: bool,
    /// Since it last was.
    scans: u32,
    /// Where each entry is taken to be. A stray is everywhere.
    places: Vec<Bounds>,
    broad: BroadPhase,
    /// The entries that were lent out or added since the last query.
    doubted: Vec<u32>,
    strays: Vec<u32>,
    near: Vec<u32>,
}

impl Clone for Finder {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Finder {
    /// That entry may be about to change.
    #[inline]
    pub fn doubt(&mut self, index: usize) {
        if self.is_current && self.doubted.last() != Some(&(index as u32)) {
            self.doubted.push(index as u32);
            if self.doubted.len() > self.places.len() {
                self.forget();
            }
        }
    }

    /// Any entry may have changed.
    #[inline]
    pub fn forget(&mut self) {
        (self.is_current, self.scans) = (false, 0);
    }

    /// Visits, in spawn order, at least the objects with a box or a body that meets `area`.
    pub(super) fn near(&mut self, entries: &[GameObject2D], area: Rect, visit: impl FnMut(&GameObject2D)) {
        // Tiles are swept from a little outside their grid, and with other rounding.
        let area = Bounds::from(area.grown(2.0 + 1e-5 * area.min().abs().max(area.max().abs()).max_element()));
        if !area.is_finite() || !self.prepare(entries) {
            return entries.iter().for_each(visit);
        }
        self.near.clone_from(&self.strays);
        self.broad.query(area, |index| self.near.push(index));
        self.near.sort_unstable();
        self.near.dedup();
        self.near.iter().map(|&index| &entries[index as usize]).for_each(visit);
    }

    /// Brings the index up to date if that is worth it, and gives whether it did.
    fn prepare(&mut self, entries: &[GameObject2D]) -> bool {
        if self.is_current {
            self.places.resize(entries.len(), Bounds::NOTHING);
            for index in self.doubted.drain(..) {
                let place = &mut self.places[index as usize];
                if !place.holds(bounds_of(&entries[index as usize])) {
                    *place = Bounds::EVERYTHING;
                    self.strays.push(index);
                }
            }
            if self.strays.len() * OBJECTS_A_STRAY <= entries.len() {
                return true;
            }
            self.forget();
        }
        self.scans = self.scans.saturating_add(1);
        if self.scans <= SCANS_AN_INDEX || entries.len() < FEWEST_OBJECTS {
            return false;
        }
        self.places.clear();
        self.places.extend(entries.iter().map(bounds_of));
        self.broad.fill(self.places.iter().copied());
        self.strays.clear();
        self.strays
            .extend((0..).zip(&self.places).filter(|(_, it)| **it == Bounds::EVERYTHING).map(|(index, _)| index));
        self.doubted.clear();
        self.is_current = true;
        true
    }
}

/// Around all that a query can find of an object; everything, if that is not finite.
#[inline]
fn bounds_of(object: &GameObject2D) -> Bounds {
    let (mut all, mut is_finite) = (Bounds::NOTHING, true);
    let mut add = |rect: Rect| {
        all = all.union(rect.into());
        is_finite &= Bounds::from(rect).is_finite() && all.is_finite();
    };
    if let Some(frame) = object.frame() {
        frame.boxes().iter().for_each(|part| add(object.box_shape(part.rect, frame.pivot()).bounds()));
    }
    if let Some(body) = object.body() {
        // Tiles do not turn with their object.
        add(body.convex(object.position, if body.grid().is_some() { 0.0 } else { object.rotation }).bounds());
    }
    if is_finite { all } else { Bounds::EVERYTHING }
}
