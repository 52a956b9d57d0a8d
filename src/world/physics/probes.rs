//! What a controller asks about the surroundings of a body. The answers count from the body, so they are as exact
//! anywhere in the world.

use glam::{DVec2, Vec2};

use super::Hit;
use super::places::rounding_at;
use super::solids::{add_blocks, grid_blocks};
use crate::base::geometry::Rect;
use crate::collide::{Block, Convex, Gait, Mask, Surroundings};
use crate::world::{GameObject2D, Id, World};

/// How far a trial move can go, in pixels.
const LONGEST_TRIAL: f32 = 1e6;

impl World {
    /// How far an object's body would get if it made each of those moves in turn, sliding along solids.
    ///
    /// It changes nothing.
    pub fn trial_move(&self, id: Id, moves: &[Vec2]) -> Vec2 {
        let mut nearby = self.physics.work.trial_nearby.borrow_mut();
        nearby.forget();
        let Some((mut mover, body)) = self.get(id).and_then(|object| object.mover(&mut nearby)) else {
            return moves.iter().sum();
        };
        let (start, solids) = (mover.place(), Present { world: self, me: &self[id], mask: &body.mask });
        for motion in moves.iter().filter(|motion| motion.is_finite()) {
            mover.travel(&solids, motion.clamp_length_max(LONGEST_TRIAL), Gait::Slide);
        }
        (mover.place() - start).as_vec2()
    }

    /// Like [`overlapping`](Self::overlapping), but `area` and the hits' bounds count from an object's position, and
    /// each tile is a hit of its own.
    #[track_caller]
    pub fn overlapping_from(&self, id: Id, area: Rect, layers: &[&str]) -> Vec<Hit> {
        let Some(me) = self.get(id).filter(|me| !me.fixed_to_screen) else { return Vec::new() };
        let grip = me.body().and_then(|body| body.grip);
        let place_of = |object: &GameObject2D| {
            let held = grip.filter(|grip| grip.id == object.id).and_then(|grip| grip.track);
            self.place_for_bodies(object, held.or_else(|| object.body()?.track))
        };
        let around = area.moved(me.position).grown(rounding_at(me.position));
        let mut candidates = self.overlapping(around, layers);
        // What it holds on to may have moved in this step already, and has yet to carry it along.
        let held = grip.and_then(|grip| self.get(grip.id));
        let lead = held.map_or(Vec2::ZERO, |held| (held.exact_position() - place_of(held)).as_vec2());
        if lead != Vec2::ZERO {
            let ahead = self.overlapping(around.moved(lead), layers);
            candidates.retain(|hit| ahead.iter().all(|other| other.object != hit.object));
            candidates.extend(ahead);
        }

        let mut hits = Vec::new();
        for hit in candidates {
            let Some(other) = self.get(hit.object) else { continue };
            let at = place_of(other) - me.exact_position();
            let mut add = |shape: Convex, part| {
                if let Some(contact) = Convex::Upright(area).contact(&shape) {
                    hits.push(Hit { part, bounds: shape.bounds(), normal: contact.normal, ..hit });
                }
            };
            match other.body().and_then(|body| Some((body.grid()?, &body.mask))) {
                Some((grid, mask)) => grid_blocks(grid, at, area, 0, |block, tile, _| {
                    if layers.is_empty() || layers.iter().any(|layer| mask.is_in(tile.layer(), layer)) {
                        add(block.convex(), tile.layer());
                    }
                }),
                None => add(Convex::Upright(hit.bounds.moved(-other.position).moved(at.as_vec2())), hit.part),
            }
        }
        hits
    }
}

/// The solids between the physics of two steps.
struct Present<'a> {
    world: &'a World,
    me: &'a GameObject2D,
    mask: &'a Mask,
}

impl Surroundings for Present<'_> {
    fn gather(&self, origin: Vec2, area: Rect, blocks: &mut Vec<Block>) {
        let others =
            self.world.physics.solids.iter().filter(|&&id| id != self.me.id).filter_map(|&id| self.world.get(id));
        for object in others.filter(|object| object.can_collide_in(self.me.fixed_to_screen)) {
            if let Some(body) = object.body().filter(|body| body.bears()) {
                let at: DVec2 = self.world.place_for_bodies(object, body.track) - origin.as_dvec2();
                add_blocks(body, at, 0, self.mask, area, blocks);
            }
        }
    }
}
