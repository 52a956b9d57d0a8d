//! What a controller asks about the surroundings of a body. The answers count from the body, so they are as exact
//! anywhere in the world.

use std::cell::RefCell;

use glam::{DVec2, Vec2};

use super::queries::{Hit, overlapping};
use super::solids::{add_blocks, grid_blocks};
use super::solver::mover_of;
use crate::base::geometry::Rect;
use crate::collide::{Block, Convex, Gait, Mask, Nearby, Surroundings};
use crate::world::body::LastSweep;
use crate::world::limits::rounding_at;
use crate::world::object::GameObject2D;
use crate::world::objects::Objects;
use crate::world::touch::built_in_name;

/// How far a trial move can go, in pixels.
const MAX_TRIAL_LENGTH: f32 = 1e6;

thread_local! {
    /// A buffer for the blocks around a trial move. It is kept so that a trial allocates nothing.
    static NEARBY: RefCell<Nearby> = RefCell::default();
}

/// The world as one object's body finds it, outside the solver.
pub(crate) struct Probe<'a> {
    pub objects: &'a Objects,
    pub me: &'a GameObject2D,
    pub is_stepping: bool,
}

impl Probe<'_> {
    /// How far the body would get if it made each of those moves in turn, sliding along solids.
    pub fn trial_move(&self, moves: &[Vec2]) -> Vec2 {
        NEARBY.with_borrow_mut(|nearby| {
            nearby.forget();
            let Some((mut mover, _)) = mover_of(self.me, nearby) else { return moves.iter().sum() };
            let start = mover.place();
            for motion in moves.iter().filter(|motion| motion.is_finite()) {
                mover.travel(self, motion.clamp_length_max(MAX_TRIAL_LENGTH), Gait::Slide);
            }
            (mover.place() - start).as_vec2()
        })
    }

    /// What `area` overlaps. Both the area and the hits count from the object's position, and each tile is a hit.
    pub fn overlapping(&self, area: Rect, layers: &[&str]) -> Vec<Hit> {
        let grip = self.me.body().and_then(|body| body.grip);
        let position_of = |object: &GameObject2D| {
            let of_grip = grip.filter(|grip| grip.id == object.id).and_then(|grip| grip.last_sweep);
            self.position_for_bodies(object, of_grip.or_else(|| object.body()?.last_sweep))
        };
        let around = area.moved(self.me.position).grown(rounding_at(self.me.position));
        let mut candidates = overlapping(self.objects, &Convex::Upright(around), layers);
        // What it holds on to may have moved in this step already, and has yet to carry it along.
        let held = grip.and_then(|grip| self.objects.get_until_removed(grip.id));
        let lead = held.map_or(Vec2::ZERO, |held| (held.exact_position() - position_of(held)).as_vec2());
        if lead != Vec2::ZERO {
            let ahead = overlapping(self.objects, &Convex::Upright(around.moved(lead)), layers);
            candidates.retain(|hit| ahead.iter().all(|other| other.object != hit.object));
            candidates.extend(ahead);
        }

        let mut hits = Vec::new();
        for hit in candidates {
            let Some(other) = self.objects.get(hit.object) else { continue };
            let at = position_of(other) - self.me.exact_position();
            let mut add = |shape: Convex, part| {
                if let Some(contact) = Convex::Upright(area).contact(&shape) {
                    hits.push(Hit { part, bounds: shape.bounds(), normal: contact.normal, ..hit });
                }
            };
            match other.body().and_then(|body| Some((body.grid()?, &body.mask))) {
                Some((grid, mask)) => grid_blocks(grid, at, area, 0, |block, tile, _| {
                    if layers.is_empty() || layers.iter().any(|layer| mask.is_in(tile.layer(), layer)) {
                        add(block.convex(), built_in_name(tile.layer()));
                    }
                }),
                None => add(Convex::Upright(hit.bounds.moved(-other.position).moved(at.as_vec2())), hit.part.clone()),
            }
        }
        hits
    }

    /// Where bodies find an object. A move that it has made in this step does not count until it has carried them.
    fn position_for_bodies(&self, object: &GameObject2D, last_sweep: Option<LastSweep>) -> DVec2 {
        let is_unbroken = |sweep: &LastSweep| {
            sweep.last_position == object.position || object.moved_smoothly && sweep.last_position == object.previous
        };
        last_sweep.filter(|it| self.is_stepping && is_unbroken(it)).map_or(object.exact_position(), |it| it.swept_to)
    }
}

impl Surroundings for Probe<'_> {
    fn gather(&self, origin: Vec2, area: Rect, blocks: &mut Vec<Block>) {
        let mask = self.me.body().map_or(Mask::NONE, |body| &body.mask);
        self.objects.visit_solids(area.moved(origin), |solid| {
            let can_stop_me = solid.id != self.me.id && solid.can_collide_in(self.me.fixed_to_screen);
            if let Some(body) = solid.body().filter(|body| can_stop_me && body.is_solid_or_ladder()) {
                let at = self.position_for_bodies(solid, body.last_sweep) - origin.as_dvec2();
                add_blocks(body, at, 0, mask, area, blocks);
            }
        });
    }
}
