//! Moving solids, which carry the bodies that stand on them or hold on to them, push those in their way, and crush
//! those that cannot go.

use glam::{DVec2, Vec2, dvec2, vec2};

use super::body::Response;
use super::movement::Stepper;
use super::places::rounding_at;
use super::solids::Among;
use crate::collide::Gait;

impl Stepper<'_> {
    /// The broad phase holds the movers, which are sorted only if any has mass.
    pub fn move_platforms(&mut self) {
        let longest = self.work.solids.list.iter().map(|solid| solid.motion().abs().max_element()).fold(0.0, f32::max);
        if longest == 0.0 {
            return;
        }
        if !self.work.has_mass {
            self.work.broad.sort();
        }
        // A push can take a body into another platform's way, but no further than all of them move together.
        let (mut near, margin) = (std::mem::take(&mut self.work.found), 1.0 + 2.0 * longest);
        for owner in 0..self.work.solids.list.len() {
            self.find_near(owner, margin, &mut near);
            for &place in &near {
                self.free(self.work.movers[place as usize].index, Vec2::ZERO);
                self.board(place as usize, owner as u32);
            }
        }
        for owner in 0..self.work.solids.list.len() {
            self.find_near(owner, margin, &mut near);
            let solid = self.work.solids.list[owner];
            for next in [dvec2(solid.end.x, solid.at.y), solid.end] {
                let motion = (next - self.work.solids.list[owner].at).as_vec2();
                for &place in near.iter().filter(|_| motion != Vec2::ZERO) {
                    self.shove(place as usize, owner as u32, motion);
                }
                self.work.solids.list[owner].at = next;
            }
        }
        self.work.found = near;

        // Solids move one at a time, so a rider may have been held back by one that has since moved along too.
        for place in 0..self.work.movers.len() {
            let (index, Some((_, due))) = (self.work.movers[place].index, self.work.movers[place].carried) else {
                continue;
            };
            let object = &self.objects.entries()[index];
            let left = (due - object.exact_position()).as_vec2();
            if left.abs().max_element() > 1e-3 && object.body().is_some_and(|body| !body.is_crushed()) {
                self.slide(index, left, Among::All);
            }
        }
    }

    /// The places of the movers near the way that a solid has yet to go, in order.
    fn find_near(&self, owner: usize, margin: f32, near: &mut Vec<u32>) {
        let solid = self.work.solids.list[owner];
        near.clear();
        if let Some(body) = self.objects.entries()[solid.index].body().filter(|_| solid.end != solid.at) {
            let at = solid.at.as_vec2();
            let area = body.rect().moved(at).swept(solid.motion()).grown(margin + rounding_at(at));
            self.work.broad.query(area.into(), |place| near.push(place));
            near.sort_unstable();
        }
    }

    /// Notes where a solid is to take a body, if the body stands on it or holds on to it.
    fn board(&mut self, place: usize, owner: u32) {
        let (solid, index) = (self.work.solids.list[owner as usize], self.work.movers[place].index);
        let object = &self.objects.entries()[index];
        let Some(body) = object.body().filter(|body| body.carrier() == Some(solid.id)) else { return };
        let due = object.exact_position() + (solid.end - solid.at);
        let is_leaving = object.velocity.y < 0.0;
        let is_aboard = body.grip.is_some()
            || !is_leaving
                && self
                    .with_mover(index, Among::Only(owner), |mover, terrain, _| {
                        mover.is_standing = true;
                        mover.neighbours(terrain)[0]
                    })
                    .is_some_and(|(_, floor)| floor.is_some());
        if is_aboard {
            self.work.movers[place].carried = Some((owner, due));
        }
    }

    /// Moves a body for one solid's move along one axis, which has yet to be made.
    fn shove(&mut self, place: usize, owner: u32, motion: Vec2) {
        let (solid, index) = (self.work.solids.list[owner as usize], self.work.movers[place].index);
        let start = self.objects.entries()[index].exact_position();
        // Seen from the solid, the body moves the other way. What it cannot do of that, it is pushed.
        let seen = self.with_mover(index, Among::Only(owner), |mover, terrain, body| {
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

        let others = Among::Except(owner);
        let carried_to = self.work.movers[place].carried.filter(|&(carrier, _)| carrier == owner).map(|(_, due)| due);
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
            self.answer(index, self.work.solids.support(bump), true, false);
        }
    }
}
