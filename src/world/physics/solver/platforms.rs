//! MovingBody solids, which carry the bodies that stand on them or hold on to them, push those in their way, and crush
//! those that cannot go.

use glam::{DVec2, Vec2, dvec2, vec2};

use super::Solver;
use crate::collide::Gait;
use crate::world::body::Response;
use crate::world::limits::rounding_at;
use crate::world::physics::solids::{Solid, Which};

impl Solver<'_> {
    /// Lets each solid carry and push the movers along its move. The broad phase holds the movers, but has been sorted only
    /// if any has mass.
    pub(super) fn move_platforms(&mut self) {
        let longest =
            self.work.solids.active.iter().map(|solid| solid.motion().abs().max_element()).fold(0.0, f32::max);
        if longest == 0.0 {
            return;
        }
        if !self.work.has_mass {
            self.work.broad.sort();
        }
        // A push can take a body into another platform's way, but no further than all of them move together.
        let margin = 1.0 + 2.0 * longest;
        let mut near = std::mem::take(&mut self.work.near_platform);
        for place in 0..self.work.solids.active.len() {
            let solid = self.work.solids.active[place];
            self.find_near(solid, margin, &mut near);
            for &number in &near {
                self.escape_solids(self.work.movers[number as usize].index, Vec2::ZERO);
                self.board(number as usize, solid);
            }
        }
        for place in 0..self.work.solids.active.len() {
            let solid = self.work.solids.active[place];
            self.find_near(solid, margin, &mut near);
            for next in [dvec2(solid.end.x, solid.at.y), solid.end] {
                let motion = (next - self.work.solids.active[place].at).as_vec2();
                for &number in near.iter().filter(|_| motion != Vec2::ZERO) {
                    self.push_by_solid(number as usize, solid, motion);
                }
                self.work.solids.active[place].at = next;
            }
        }
        self.work.near_platform = near;

        // Solids move one at a time, so a rider may have been held back by one that has since moved along too.
        for number in 0..self.work.movers.len() {
            let index = self.work.movers[number].index;
            let Some((_, due)) = self.work.movers[number].carried else { continue };
            let object = &self.objects.entries()[index];
            let left = (due - object.exact_position()).as_vec2();
            if left.abs().max_element() > 1e-3 && object.body().is_some_and(|body| !body.is_crushed()) {
                self.slide(index, left, Which::All);
            }
        }
    }

    /// Lists the numbers of the movers near the path that a solid has yet to take, in order.
    fn find_near(&self, solid: Solid, margin: f32, near: &mut Vec<u32>) {
        near.clear();
        if let Some(body) = self.objects.entries()[solid.index].body().filter(|_| solid.end != solid.at) {
            let at = solid.at.as_vec2();
            let area = body.rect().moved(at).swept(solid.motion()).grown(margin + rounding_at(at));
            self.work.broad.query(area.into(), |number| near.push(number));
            near.sort_unstable();
        }
    }

    /// Records where a solid is to take a body, if the body stands on it or holds on to it.
    fn board(&mut self, number: usize, solid: Solid) {
        let index = self.work.movers[number].index;
        let object = &self.objects.entries()[index];
        let Some(body) = object.body().filter(|body| body.carrier() == Some(solid.id)) else { return };
        let due = object.exact_position() + (solid.end - solid.at);
        let is_leaving = object.velocity.y < 0.0;
        let is_aboard = body.grip.is_some()
            || !is_leaving
                && self
                    .with_mover(index, Which::Only(solid.index), |mover, terrain, _| {
                        mover.is_standing = true;
                        mover.neighbours(terrain)[0]
                    })
                    .is_some_and(|(_, floor)| floor.is_some());
        if is_aboard {
            self.work.movers[number].carried = Some((solid.index, due));
        }
    }

    /// Moves a body for one solid's move along one axis, which has yet to be made.
    fn push_by_solid(&mut self, number: usize, solid: Solid, motion: Vec2) {
        let index = self.work.movers[number].index;
        let start = self.objects.entries()[index].exact_position();
        // Seen from the solid, the body moves the other way. It is pushed by as much of that move as is blocked.
        let seen = self.with_mover(index, Which::Only(solid.index), |mover, terrain, body| {
            mover.is_dropping = body.is_dropping;
            let [sideways, stop] = mover.travel(terrain, -motion, Gait::Slide);
            // A slope that lifts it is no bump, but is then under its feet.
            let is_one_way = sideways.or(stop).or_else(|| mover.neighbours(terrain)[0]).is_some_and(|it| it.is_one_way);
            (sideways.or(stop), is_one_way, mover.tolerance(), body.response == Response::Bounce)
        });
        let Some((end, (bump, is_one_way, tolerance, bounces))) = seen else { return };
        let is_lifted = motion.y == 0.0 && (end.y - start.y).abs() > 1e-5;
        let push = if bump.is_some() || is_lifted { (end - start).as_vec2() + motion } else { Vec2::ZERO };
        let is_short = |moved: Vec2, push: Vec2| (push - moved).dot(push.normalize_or_zero()) > tolerance;

        let others = Which::Except(solid.index);
        let carried_to =
            self.work.movers[number].carried.filter(|&(carrier, _)| carrier == solid.index).map(|(_, due)| due);
        let is_stuck = match carried_to {
            Some(due) => {
                let left = DVec2::select(motion.as_dvec2().cmpne(DVec2::ZERO), due - start, DVec2::ZERO);
                self.slide(index, left.as_vec2(), others);
                is_short((self.objects.entries()[index].exact_position() - start).as_vec2(), push)
            }
            None if push == Vec2::ZERO => return,
            None if !is_short(self.push(index, push, others).0, push) => false,
            // A slope that can neither lift it nor press it down drives it along instead.
            None if is_lifted && !is_one_way => {
                self.objects.entry_mut(index).set_exact_position(start);
                is_short(self.push(index, vec2(motion.x, 0.0), others).0, motion)
            }
            None => true,
        };
        if is_stuck
            && !is_one_way
            && let Some(body) = self.objects.entry_mut(index).body_mut()
        {
            body.crushed_by = Some(solid.id);
        }
        if let Some(bump) = bump.filter(|_| bounces && carried_to.is_none()) {
            self.respond(index, self.support(bump), true, false);
        }
    }
}
