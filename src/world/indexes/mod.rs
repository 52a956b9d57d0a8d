//! What a world caches about its objects, so that a step or a query need not look at each of them.
//!
//! None of it changes any result. Whatever lets an object be changed must call [`Indexes::mark_dirty`] first.

mod changes;
mod events;
mod names;
mod resting;
mod sorted_keys;
mod spatial;

use std::cell::RefCell;

use glam::Vec2;

pub(super) use events::EventIndex;
use names::NameIndex;
use resting::RestingIndex;
use spatial::{Members, SpatialIndex};

use super::body::{BodyShape, Response};
use super::id::Id;
use super::limits::is_valid_motion;
use super::object::{Flag, GameObject2D};
use crate::base::geometry::Rect;
use crate::collide::Bounds;

/// What is known of an object's body without reading it.
#[derive(Clone, Copy, Default)]
pub(super) enum BodyKind {
    #[default]
    Unknown,
    /// An upright reporting body that no force acts on, such as a pickup or a bullet. It skips the solver.
    Coasting { rect: Rect, is_round: bool, is_seeking: bool },
    /// A solid that stands still and is in the index of resting solids. It skips the solver and the broad phase.
    RestingSolid,
    /// Any other solid, or a ladder.
    ActiveSolid,
}

#[derive(Clone, Default)]
pub(super) struct Indexes {
    /// For each object. The objects past its end are `Unknown`.
    body_kinds: Vec<BodyKind>,
    /// The objects that are an [`ActiveSolid`](BodyKind::ActiveSolid). Some may have been removed.
    active_solids: Vec<Id>,
    resting_solids: RestingIndex,
    lazy: LazyIndexes,
}

/// The indexes that are built in the middle of a step, by lookups that have only `&World`. A snapshot leaves them out.
#[derive(Default)]
struct LazyIndexes {
    /// Of all that a query can find, but for resting solids.
    colliders: RefCell<SpatialIndex>,
    active_solids: RefCell<SpatialIndex>,
    names: RefCell<NameIndex>,
    found: RefCell<Vec<u32>>,
}

impl Clone for LazyIndexes {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Indexes {
    /// Notes that the object with that index and id may be about to change.
    #[inline]
    pub fn mark_dirty(&mut self, index: usize, id: Id, list_length: usize) {
        self.lazy.colliders.get_mut().changes.mark_dirty(index, list_length);
        self.lazy.active_solids.get_mut().changes.mark_dirty(index, list_length);
        self.lazy.names.get_mut().changes.mark_dirty(index, list_length);
        self.forget_body_kind(index, id);
    }

    /// Notes that any of the objects, which have those ids, may be about to change.
    pub fn mark_all_dirty(&mut self, ids: &[Id]) {
        self.drop_lazy_indexes();
        for (index, &id) in ids.iter().enumerate().take(self.body_kinds.len()) {
            self.forget_body_kind(index, id);
        }
    }

    #[inline]
    fn forget_body_kind(&mut self, index: usize, id: Id) {
        match self.body_kind(index) {
            BodyKind::Coasting { .. } => self.body_kinds[index] = BodyKind::Unknown,
            BodyKind::RestingSolid => self.add_active_solid(index, id),
            BodyKind::Unknown | BodyKind::ActiveSolid => {}
        }
    }

    /// Call this when the engine is about to move objects without marking each one.
    pub fn drop_lazy_indexes(&mut self) {
        self.lazy.colliders.get_mut().changes.invalidate();
        self.lazy.active_solids.get_mut().changes.invalidate();
        self.lazy.names.get_mut().changes.invalidate();
    }

    /// Call this before the gaps in the list of objects are closed, which changes their indexes.
    pub fn close_gaps(&mut self, objects: &[GameObject2D], ids: &[Id]) {
        self.drop_lazy_indexes();
        if self.may_have_resting_solids() {
            self.mark_all_dirty(ids);
            self.resting_solids = RestingIndex::default();
        }
        let mut objects = objects.iter();
        self.body_kinds.retain(|_| objects.next().is_some_and(|object| !object.is_removed));
    }

    #[inline]
    pub fn body_kind(&self, index: usize) -> BodyKind {
        self.body_kinds.get(index).copied().unwrap_or_default()
    }

    /// The kinds of the objects from `index` on, as far as any is known.
    #[inline]
    pub fn body_kinds_from(&self, index: usize) -> &[BodyKind] {
        self.body_kinds.get(index..).unwrap_or_default()
    }

    #[inline]
    pub fn set_body_kind(&mut self, index: usize, kind: BodyKind) {
        if index >= self.body_kinds.len() {
            if matches!(kind, BodyKind::Unknown) {
                return;
            }
            self.body_kinds.resize(index + 1, BodyKind::Unknown);
        }
        self.body_kinds[index] = kind;
    }

    /// Finds out whether a body of an unknown kind can coast or rest. Its object must have saved its previous position.
    #[inline]
    pub fn classify(&mut self, index: usize, object: &GameObject2D) {
        let Some(body) = object.body().filter(|body| !body.is_mover() && body.is_inert()) else { return };
        let is_ordinary = object.can_collide_in(false) && !object.has_flag(Flag::Linked) && !body.is_piece_of_ladder();
        if !is_ordinary || !is_valid_motion(object.position, object.velocity) {
            return;
        }
        let is_seeking = body.mask.is_seeking();
        if body.response == Response::Report {
            if object.rotation == 0.0 && matches!(body.shape, BodyShape::Box(_) | BodyShape::Circle(_)) {
                let is_round = matches!(body.shape, BodyShape::Circle(_));
                self.set_body_kind(index, BodyKind::Coasting { rect: body.rect(), is_round, is_seeking });
            }
            return;
        }
        let is_still = object.velocity == Vec2::ZERO
            && object.previous == object.position
            && body.last_sweep == Some(object.swept_here());
        // The top of a one-way platform moves when its size changes.
        let has_its_size = body.response == Response::Solid
            || body.grid().is_some()
            || object.extras.as_ref().is_some_and(|extras| extras.fitted_box == Some(body.rect()));
        let can_rest = body.is_solid() && is_still && has_its_size && !is_seeking && !body.has_ladder_above;
        if can_rest && self.resting_solids.contains_or_enqueue(index, body.rect().moved(object.position)) {
            self.set_body_kind(index, BodyKind::RestingSolid);
        }
    }

    /// Call this after all objects have been classified in a step.
    pub fn update_resting_solids(&mut self) {
        self.resting_solids.update(|index| matches!(self.body_kinds.get(index), Some(BodyKind::RestingSolid)));
    }

    pub fn may_have_resting_solids(&self) -> bool {
        !self.resting_solids.is_empty()
    }

    /// Calls `found` once with the index of each resting solid whose bounds meet `area`, in any order.
    #[inline]
    pub fn resting_solids_in(&self, area: Rect, mut found: impl FnMut(usize)) {
        self.resting_solids.query(area, |index| {
            if matches!(self.body_kind(index), BodyKind::RestingSolid) {
                found(index);
            }
        });
    }

    /// The solids and ladders that did not rest in the last step, and those that have been spawned or borrowed since.
    pub fn active_solids(&self) -> &[Id] {
        &self.active_solids
    }

    pub fn add_active_solid(&mut self, index: usize, id: Id) {
        if !matches!(self.body_kind(index), BodyKind::ActiveSolid) {
            self.set_body_kind(index, BodyKind::ActiveSolid);
            self.active_solids.push(id);
        }
    }

    /// Empties the list of active solids, for the solver to fill again.
    pub fn clear_active_solids(&mut self, index_of: impl Fn(Id) -> Option<usize>) {
        for index in self.active_solids.drain(..).filter_map(index_of) {
            self.body_kinds[index] = BodyKind::Unknown;
        }
    }

    /// Visits, in spawn order, at least the objects with a box or a body that meets `area`.
    pub fn visit_colliders(&self, objects: &[GameObject2D], area: Rect, visit: &mut dyn FnMut(&GameObject2D)) {
        let is_resting = |index| matches!(self.body_kind(index), BodyKind::RestingSolid);
        let members = Members {
            list_length: objects.len(),
            count: objects.len(),
            indexes: (0..objects.len()).filter(|&index| !is_resting(index)),
            bounds_of: |index: usize| collider_bounds(&objects[index]),
        };
        let area = with_margin(area);
        self.lazy.colliders.borrow_mut().query(members, area.into(), &mut self.lazy.found.borrow_mut());
        self.visit_found(objects, area, visit);
    }

    /// Visits, in spawn order, at least the solids and ladders that meet `area`, or met it when bodies last moved.
    pub fn visit_solids(
        &self,
        objects: &[GameObject2D],
        index_of: impl Fn(Id) -> Option<usize>,
        area: Rect,
        visit: &mut dyn FnMut(&GameObject2D),
    ) {
        let members = Members {
            list_length: objects.len(),
            count: self.active_solids.len(),
            indexes: self.active_solids.iter().copied().filter_map(index_of),
            bounds_of: |index: usize| match self.body_kind(index) {
                BodyKind::ActiveSolid => solid_bounds(&objects[index]),
                _ => Bounds::NOTHING,
            },
        };
        let area = with_margin(area);
        self.lazy.active_solids.borrow_mut().query(members, area.into(), &mut self.lazy.found.borrow_mut());
        self.visit_found(objects, area, visit);
    }

    /// Visits the objects that an index has found, together with the resting solids in `area`.
    fn visit_found(&self, objects: &[GameObject2D], area: Rect, visit: &mut dyn FnMut(&GameObject2D)) {
        let mut found = self.lazy.found.borrow_mut();
        self.resting_solids_in(area, |index| found.push(index as u32));
        found.sort_unstable();
        found.dedup();
        for index in found.drain(..) {
            visit(&objects[index as usize]);
        }
    }

    /// The first object whose name `is_match` accepts. That name must differ from `name` only in case and punctuation.
    pub fn find_named(&self, objects: &[GameObject2D], name: &str, is_match: &dyn Fn(&str) -> bool) -> Option<usize> {
        self.lazy.names.borrow_mut().find(objects, name, is_match)
    }

    /// The indexes of the objects with that tag, in order.
    pub fn tagged(&self, objects: &[GameObject2D], tag: &str) -> Vec<usize> {
        self.lazy.names.borrow_mut().tagged(objects, tag)
    }
}

/// Tiles are swept from a little outside their grid, and with other rounding. An area that is not finite meets all.
fn with_margin(area: Rect) -> Rect {
    let area = area.grown(2.0 + 1e-5 * area.min().abs().max(area.max().abs()).max_element());
    if Bounds::from(area).is_finite() { area } else { Rect::default().grown(1e37) }
}

/// The bounds of all the rectangles. They are [`Bounds::EVERYTHING`] if any is not finite.
#[inline]
fn bounds_around(rects: impl Iterator<Item = Rect>) -> Bounds {
    let mut all = Bounds::NOTHING;
    for bounds in rects.map(Bounds::from) {
        all = all.union(bounds);
        if !bounds.is_finite() || !all.is_finite() {
            return Bounds::EVERYTHING;
        }
    }
    all
}

/// The bounds of all that a query can find of an object.
#[inline]
fn collider_bounds(object: &GameObject2D) -> Bounds {
    let frame = object.playhead().filter(|playhead| playhead.has_boxes()).and_then(|_| object.frame());
    let boxes = frame.iter().flat_map(|frame| frame.boxes().iter().map(|it| object.box_shape(it.rect, frame.pivot())));
    let body = object.has_flag(Flag::HasBody).then(|| object.body()).flatten();
    // Tiles do not turn with their object.
    let body = body.map(|body| body.convex(object.position, if body.grid().is_some() { 0.0 } else { object.rotation }));
    bounds_around(boxes.chain(body).map(|shape| shape.bounds()))
}

/// The bounds of a solid both where it is and where bodies last found it.
fn solid_bounds(object: &GameObject2D) -> Bounds {
    let Some(body) = object.body() else { return Bounds::NOTHING };
    let positions = body.last_sweep.map(|sweep| sweep.swept_to.as_vec2()).into_iter().chain([object.position]);
    bounds_around(positions.map(|position| body.rect().moved(position)))
}
