//! Moving solids, which carry the bodies that stand on them, push those in their way, and crush those that cannot go.

use glam::{Vec2, vec2};

use super::body::Response;
use super::movement::Stepper;
use super::solids::Among;
use crate::collide::Gait;

impl Stepper<'_> {
    /// The broad phase holds the movers, unsorted.
    pub fn move_platforms(&mut self) {
        let entries = self.objects.entries();
        let moves = self.work.solids.list.iter().map(|solid| (entries[solid.index].position - solid.at).abs());
        let longest = moves.fold(Vec2::ZERO, Vec2::max).max_element();
        if longest == 0.0 {
            return;
        }
        self.work.broad.sort();
        // A push can take a body into another platform's way, but no further than all of them move together.
        let (mut near, margin) = (std::mem::take(&mut self.work.found), 1.0 + 2.0 * longest);
        for owner in 0..self.work.solids.list.len() {
            self.find_near(owner, margin, &mut near);
            near.iter().for_each(|&place| self.free(self.work.movers[place as usize].index, Vec2::ZERO));
        }
        for owner in 0..self.work.solids.list.len() {
            self.find_near(owner, margin, &mut near);
            let solid = self.work.solids.list[owner];
            let end = self.objects.entries()[solid.index].position;
            for next in [vec2(end.x, solid.at.y), end] {
                let motion = next - self.work.solids.list[owner].at;
                for &place in near.iter().filter(|_| motion != Vec2::ZERO) {
                    self.shove(self.work.movers[place as usize].index, owner as u32, motion);
                }
                self.work.solids.list[owner].at = next;
            }
        }
        self.work.found = near;
    }

    /// The places of the movers near the way that a solid has yet to go, in order.
    fn find_near(&self, owner: usize, margin: f32, near: &mut Vec<u32>) {
        let solid = self.work.solids.list[owner];
        let object = &self.objects.entries()[solid.index];
        near.clear();
        if let Some(body) = object.body().filter(|_| object.position != solid.at) {
            let area = body.rect().moved(solid.at).swept(object.position - solid.at).grown(margin);
            self.work.broad.query(area.into(), |place| near.push(place));
            near.sort_unstable();
        }
    }

    /// Moves a body for one solid's move along one axis, which has yet to be made.
    fn shove(&mut self, index: usize, owner: u32, motion: Vec2) {
        let (solid, object) = (self.work.solids.list[owner as usize], &self.objects.entries()[index]);
        let (start, is_rising) = (object.position, object.velocity.y < 0.0);
        // Seen from the solid, the body moves the other way. What it cannot do of that, it is pushed.
        let seen = self.with_mover(index, Among::Only(owner), |mover, terrain, body| {
            let is_rider = body.ground() == Some(solid.id) && !is_rising && !body.is_dropping;
            let is_rider = is_rider && mover.neighbours(terrain)[0].is_some();
            if body.is_dropping {
                mover.drop_through();
            }
            let [along_x, along_y] = mover.travel(terrain, -motion, Gait::Slide);
            (along_x.or(along_y), is_rider, mover.tolerance(), body.response == Response::Bounce)
        });
        let Some((end, (bump, is_rider, tolerance, bounces))) = seen else { return };
        let is_lifted = motion.y == 0.0 && end.y != start.y;
        let push = if bump.is_some() || is_lifted { end + motion - start } else { Vec2::ZERO };
        let wanted = if is_rider { motion } else { push };
        if wanted == Vec2::ZERO {
            return;
        }
        let others = Among::Except(owner);
        let moved = if is_rider { self.slide(index, wanted, others) } else { self.push(index, wanted, others) };
        let is_short = (push - moved).dot(push.normalize_or_zero()) > tolerance;
        if is_short && !bump.is_some_and(|bump| bump.is_one_way) {
            self.objects.entry_mut(index).body_mut().into_iter().for_each(|body| body.crushed_by = Some(solid.id));
        }
        if let Some(bump) = bump.filter(|_| bounces && !is_rider) {
            self.answer(index, self.work.solids.support(bump), true, false);
        }
    }
}
