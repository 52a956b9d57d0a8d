//! Moving solids, which carry the bodies that stand on them, push those in their way, and crush those that cannot go.

use glam::{Vec2, vec2};

use super::Body;
use super::body::Response;
use super::movement::Stepper;
use super::solids::Among;
use crate::collide::Gait;

impl Stepper<'_> {
    pub fn move_platforms(&mut self) {
        let mut has_grid = false;
        let mut near = std::mem::take(&mut self.work.found);
        // A push can take a body into another platform's way, but no further than all of them move together.
        let entries = self.objects.entries();
        let mut moves = self.work.solids.list.iter().map(|solid| (entries[solid.index].position - solid.at).abs());
        let margin = 1.0 + 2.0 * moves.by_ref().fold(Vec2::ZERO, Vec2::max).max_element();
        for owner in 0..self.work.solids.list.len() {
            let (solid, entries) = (self.work.solids.list[owner], self.objects.entries());
            let end = entries[solid.index].position;
            if end == solid.at {
                continue;
            }
            let rect_of = |index: usize| entries[index].body().map(Body::rect).unwrap_or_default();
            if !std::mem::replace(&mut has_grid, true) {
                self.work
                    .broad
                    .fill(self.work.movers.iter().map(|it| rect_of(it.index).moved(entries[it.index].position)));
            }
            near.clear();
            let area = rect_of(solid.index).moved(solid.at).swept(end - solid.at).grown(margin);
            self.work.broad.query(area.into(), |place| near.push(place));
            near.sort_unstable();
            for next in [vec2(end.x, solid.at.y), end] {
                let motion = next - self.work.solids.list[owner].at;
                for &place in near.iter().filter(|_| motion != Vec2::ZERO) {
                    self.shove(self.work.movers[place as usize].index, owner as u32, motion);
                }
                self.work.solids.list[owner].at = next;
            }
        }
        self.work.found = near;
        for place in 0..if has_grid { self.work.movers.len() } else { 0 } {
            let index = self.work.movers[place].index;
            let Some(by) = self.objects.entries()[index].body().and_then(|body| body.crushed_by) else { continue };
            self.free(index);
            self.objects.entry_mut(index).body_mut().into_iter().for_each(|body| body.crushed_by = Some(by));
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
