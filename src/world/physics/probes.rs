//! What a controller asks about the surroundings of a body.

use glam::Vec2;

use super::solids::add_blocks;
use crate::collide::{Block, Gait, Mask, Mover, Surroundings};
use crate::geometry::Rect;
use crate::world::{Id, World};

/// How far a trial move can go, in pixels.
const LONGEST_TRIAL: f32 = 1e6;

impl World {
    /// How far an object's body would get if it made each of those moves in turn, sliding along solids.
    ///
    /// It changes nothing.
    pub fn trial_move(&self, id: Id, moves: &[Vec2]) -> Vec2 {
        let Some((object, body)) = self.get(id).and_then(|object| Some((object, object.body()?))) else {
            return moves.iter().sum();
        };
        let mut nearby = self.physics.work.trial_nearby.borrow_mut();
        nearby.forget();
        let mut mover = Mover::new(object.position, body.rect(), &mut nearby);
        for motion in moves.iter().filter(|motion| motion.is_finite()) {
            mover.travel(
                &Present { world: self, me: id, mask: &body.mask },
                motion.clamp_length_max(LONGEST_TRIAL),
                Gait::Slide,
            );
        }
        mover.position - object.position
    }
}

/// The solids as they are now, between the physics of two steps.
struct Present<'a> {
    world: &'a World,
    me: Id,
    mask: &'a Mask,
}

impl Surroundings for Present<'_> {
    fn gather(&self, area: Rect, blocks: &mut Vec<Block>) {
        let others = self.world.physics.solids.iter().filter(|&&id| id != self.me).filter_map(|&id| self.world.get(id));
        for object in others.filter(|object| object.collidable) {
            let solid = object.body().filter(|body| body.bears());
            solid.into_iter().for_each(|body| add_blocks(body, object.position, 0, self.mask, area, blocks));
        }
    }
}
