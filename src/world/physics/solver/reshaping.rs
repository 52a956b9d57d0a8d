//! Solids that change their shape in a step: rigid bodies that turn, and bridges. What stands on one stays on it.

use glam::{DVec2, Vec2, vec2};

use super::Solver;
use crate::base::geometry::Rect;
use crate::base::linking::RIGID_BODIES;
use crate::collide::Gait;
use crate::world::body::{Body, BodyShape, Deck, Rigid};
use crate::world::id::Id;
use crate::world::object::GameObject2D;
use crate::world::physics::solids::{Solid, Which};

/// A rider is lifted this many pixels further than it need be, and then let down again.
const SPARE_LIFT: f32 = 0.6;
/// A body that is within this many pixels of a rigid one may meet it in the next step, beyond how far each moves.
const NEAR: f32 = 12.0;
/// A body that is inside a rigid one is moved out only if that takes no more than this many pixels.
const MAX_SHOVE: f64 = 4.0;
/// With more movers than this, it is quicker to index all rigid bodies than to compare each with each mover.
const FEW_MOVERS: usize = 16;

impl Solver<'_> {
    /// Takes off the list of solids the rigid bodies that no mover can reach, which in a heap are nearly all.
    #[inline]
    pub(super) fn leave_out_far_rigid_bodies(&mut self) {
        if self.work.rigid_areas.is_empty() || self.work.movers.len() > FEW_MOVERS {
            return;
        }
        // A mover may be pushed or bounced by any other, or by a solid.
        let (entries, work) = (self.objects.entries(), &*self.work);
        let own = work.movers.iter().map(|mover| self.flight(mover.index, self.seconds, true).distance);
        let of_solids = work.solids.active.iter().map(|solid| solid.velocity * self.seconds);
        let reach = NEAR + 4.0 * own.chain(of_solids).map(|way| way.abs().max_element()).fold(NEAR, f32::max);
        let mut areas = [Rect::default(); FEW_MOVERS];
        for (area, object) in areas.iter_mut().zip(work.movers.iter().map(|mover| &entries[mover.index])) {
            *area = object.body().map(Body::rect).unwrap_or_default().moved(object.position).grown(reach);
        }
        let areas = &areas[..work.movers.len()];

        let far = self.work.rigid_areas.iter().filter(|(_, own)| !areas.iter().any(|area| area.overlaps(own)));
        let mut far = far.map(|&(index, _)| index).peekable();
        self.work.solids.active.retain(|solid| {
            while far.next_if(|&index| index < solid.index).is_some() {}
            far.peek() != Some(&solid.index)
        });
    }

    /// Takes riders to the new shape of what they stand on. The solids' own moves come later, so this counts from where they were.
    pub(super) fn follow_new_shapes(&mut self) {
        for number in 0..self.work.movers.len() {
            let index = self.work.movers[number].index;
            let object = &self.objects.entries()[index];
            let Some(body) = object.body().filter(|body| !body.is_dropping) else { continue };
            let ground = body.ground().filter(|_| object.velocity.y >= 0.0 && body.grip.is_none());
            let mut turning = None;
            let mut rise = None;
            let area = body.rect().moved(object.position).grown(1.0);
            self.work.solids.broad.query(area, |place| {
                let solid = self.work.solids.active[place as usize];
                let rect = body.rect().moved((object.exact_position() - solid.at).as_vec2());
                let is_ridden = ground == Some(solid.id);
                match self.objects.entries()[solid.index].body().map(|it| &it.shape) {
                    Some(BodyShape::Deck(deck)) => rise = move_of_deck(deck, rect, is_ridden).or(rise),
                    Some(BodyShape::Rigid(rigid)) if is_ridden => {
                        turning = moves_of_feet(rigid, rect).map(|it| (solid, it))
                    }
                    _ => {}
                }
            });
            if let Some((solid, moves)) = turning {
                self.ride_turn(index, solid, moves);
            } else if let Some(distance) = rise {
                self.slide(index, vec2(0.0, distance), Which::All);
            }
        }
    }

    /// `moves` is how far the ground has moved under each of its bottom corners.
    fn ride_turn(&mut self, index: usize, solid: Solid, moves: [Vec2; 2]) {
        let lift = (-moves[0].y.min(moves[1].y)).max(0.0) + SPARE_LIFT;
        let drop = lift + moves[0].y.max(moves[1].y).max(0.0) + SPARE_LIFT;
        let start = self.objects.entries()[index].exact_position();
        self.slide(index, vec2(0.0, -lift), Which::Except(solid.index));
        self.slide(index, vec2((moves[0].x + moves[1].x) / 2.0, 0.0), Which::All);
        let (_, [_, floor]) = self.displace(index, vec2(0.0, drop), Which::All, Gait::Slide);
        if floor.is_none() {
            // It has been tipped off, and falls from the height that it had.
            let left = DVec2::new(0.0, start.y - self.objects.entries()[index].exact_position().y);
            self.slide(index, left.as_vec2(), Which::All);
        }
    }

    /// The index of a rigid body that a body could leave only by a jump to `way_out`. It is the rigid body that gives way.
    #[inline]
    pub(super) fn rigid_body_sunk_into(&self, index: usize, way_out: DVec2) -> Option<usize> {
        let object = &self.objects.entries()[index];
        if !(RIGID_BODIES.may_be_used() && self.work.has_rigid_bodies)
            || way_out.distance_squared(object.exact_position()) <= MAX_SHOVE * MAX_SHOVE
        {
            return None;
        }
        let (area, mut found) = (object.body()?.rect().moved(object.position), None);
        self.work.solids.broad.query(area, |place| {
            let solid = self.work.solids.active[place as usize].index;
            let is_rigid = self.objects.entries()[solid].body().is_some_and(|body| body.as_rigid().is_some());
            found = found.or(is_rigid.then_some(solid));
        });
        found
    }

    /// The bodies that solids stop, and that may meet a rigid one in the next step, in order of id.
    pub fn movers_near_rigid_bodies(&self) -> impl Iterator<Item = Id> {
        let entries = self.objects.entries();
        let is_near = |object: &&GameObject2D| {
            let reach = NEAR + object.velocity.abs().max_element() * self.seconds;
            let area = object.body().map(Body::rect).unwrap_or_default().moved(object.position).grown(reach);
            let mut is_near = false;
            self.work.solids.broad.query(area, |place| {
                let solid = &entries[self.work.solids.active[place as usize].index];
                is_near |= solid.body().is_some_and(|body| body.as_rigid().is_some());
            });
            is_near
        };
        self.work.movers.iter().map(|mover| &entries[mover.index]).filter(is_near).map(GameObject2D::id)
    }
}

/// How far down a body must go to be on a bridge that it stands on, or that has risen past its feet.
fn move_of_deck(deck: &Deck, rect: Rect, is_ridden: bool) -> Option<f32> {
    let [Some(before), Some(now)] = deck.surfaces([rect.x, rect.max().x]) else { return None };
    let feet = rect.max().y;
    (feet <= before + 0.1 && (is_ridden || feet > now)).then_some(now - feet)
}

/// How far a rigid body's turn has moved the places of a box's bottom corners, if it has turned.
fn moves_of_feet(rigid: &Rigid, rect: Rect) -> Option<[Vec2; 2]> {
    let turn = rigid.axis.rotate(rigid.previous_axis * vec2(1.0, -1.0));
    (rigid.axis != rigid.previous_axis)
        .then(|| [vec2(rect.x, rect.max().y), rect.max()].map(|foot| turn.rotate(foot) - foot))
}
