//! Lets other bodies push rigid ones, weigh on them and hold them up.
//!
//! Each body near a rigid one has a stand-in with its box and its mass. That starts each step where the body is, with the
//! velocity that the body is about to move at. What happens to the stand-in is dropped, and the body makes its own move.

use glam::Vec2;
use rapier2d::prelude::*;

use super::space::{Kind, Owner, Space, to_rapier};
use crate::base::geometry::Rect;
use crate::collide::Mask;
use crate::world::body::Body;
use crate::world::event::Event;
use crate::world::id::Id;
use crate::world::limits::is_valid_motion;
use crate::world::object::GameObject2D;
use crate::world::objects::Objects;

/// Rigid bodies sink a little into what they rest on, and a body that cannot give way would take that for a crush. So its
/// stand-in is this many pixels larger on the side that could be pressed.
const CLEARANCE: f32 = 0.5;
/// A stand-in's lower corners are cut off by this many pixels, so that it passes the small steps that its body does.
const BEVEL: f32 = 2.0;

#[derive(Clone, Default)]
pub(super) struct Pushers {
    /// The bodies near a rigid one, in order of id. Each has the velocity that it lost by hitting one in the last step.
    neighbours: Vec<(Id, Vec2)>,
    /// In the same order.
    stand_ins: Vec<StandIn>,
}

/// The box, the bevel, the mass and the mask that a collider was made from.
type Form = (Rect, f32, f32, Mask);

#[derive(Clone)]
struct StandIn {
    id: Id,
    handle: RigidBodyHandle,
    collider: Option<(ColliderHandle, Form)>,
}

impl Pushers {
    pub fn note_neighbours(
        &mut self,
        movers: impl Iterator<Item = Id>,
        events: &[Event],
        is_rigid: impl Fn(Id) -> bool,
    ) {
        self.neighbours.clear();
        self.neighbours.extend(movers.map(|id| (id, Vec2::ZERO)));
        for event in events {
            if let &Event::Bumped { object, other, normal, speed } = event
                && let Ok(index) = self.neighbours.binary_search_by_key(&object, |&(id, _)| id)
                && is_rigid(other)
            {
                self.neighbours[index].1 -= normal * speed;
            }
        }
    }

    pub fn take_changes(&mut self, space: &mut Space, objects: &Objects) {
        let mut old = std::mem::take(&mut self.stand_ins).into_iter().peekable();
        for &(id, lost_velocity) in &self.neighbours {
            let object =
                objects.get(id).filter(|it| it.can_collide_in(false) && is_valid_motion(it.position, it.velocity));
            let Some((object, body)) = object.and_then(|it| Some((it, it.body().filter(|body| body.is_mover())?)))
            else {
                continue;
            };
            while let Some(gone) = old.next_if(|stand_in| stand_in.id < id) {
                space.remove_body(gone.handle);
            }
            let mut stand_in = old.next_if(|stand_in| stand_in.id == id).unwrap_or_else(|| StandIn {
                id,
                handle: space.bodies.insert(RigidBodyBuilder::dynamic().lock_rotations()),
                collider: None,
            });
            stand_in.reshape(space, objects, body);

            let lost_velocity = Vec2::new(speed_of_leaning(objects, body).unwrap_or(lost_velocity.x), lost_velocity.y);
            let simulated = &mut space.bodies[stand_in.handle];
            simulated.set_translation(to_rapier(object.position), true);
            simulated.set_linvel(
                to_rapier(object.velocity + carrying_velocity(objects, object, body) + lost_velocity),
                true,
            );
            simulated.set_gravity_scale(Some(body.gravity_share()).filter(|it| it.is_finite()).unwrap_or(0.0), true);
            self.stand_ins.push(stand_in);
        }
        old.for_each(|gone| space.remove_body(gone.handle));
    }
}

impl StandIn {
    fn reshape(&mut self, space: &mut Space, objects: &Objects, body: &Body) {
        let [below, above, left, right] =
            body.supports.map(|support| support.is_some_and(|it| it.is_firm && !is_rigid(objects, it.id)));
        let grown = |x: bool, y: bool| Vec2::new(x.into(), y.into()) * CLEARANCE;
        let rect = Rect::between(
            body.rect().min() - grown(right, below || body.on_ground()),
            body.rect().max() + grown(left, above),
        );
        // On a rigid body it needs its corners, since it stands on one of them when that is tilted.
        let is_on_other_ground = body.ground().is_some_and(|id| !is_rigid(objects, id));
        let bevel = if is_on_other_ground { BEVEL.min(rect.size().min_element() / 4.0) } else { 0.0 };
        let form = (rect, bevel, body.mass(), body.mask.clone());
        if self.collider.as_ref().is_some_and(|(_, known)| *known == form) {
            return;
        }
        if let Some((collider, _)) = self.collider.take() {
            space.remove_collider(collider);
        }
        // Stand-ins pass through each other.
        let groups = InteractionGroups::new(Group::GROUP_1, !Group::GROUP_1, InteractionTestMode::And);
        let [top_left, top_right, right, left] = rect.corners();
        let [across, up] = [Vec2::X, Vec2::NEG_Y].map(|way| way * bevel);
        let mut corners = vec![top_left, top_right, right + up, right - across, left + across, left + up];
        corners.dedup();
        let Some(collider) = ColliderBuilder::convex_polyline(corners.into_iter().map(to_rapier).collect()) else {
            return;
        };
        let collider = collider.mass(body.mass()).friction(0.0).collision_groups(groups);
        let owner = Owner { id: self.id, kind: Kind::Pusher, mask: body.mask.clone() };
        self.collider = Some((space.add_collider(collider, Some(self.handle), owner), form));
    }
}

fn is_rigid(objects: &Objects, id: Id) -> bool {
    objects.get(id).and_then(GameObject2D::body).is_some_and(|body| body.as_rigid().is_some())
}

/// The speed that a body lost in the last step against a rigid one at its side. That is no bump if they were touching already.
fn speed_of_leaning(objects: &Objects, body: &Body) -> Option<f32> {
    let ([.., left, right], lost) = (body.supports, -body.velocity_change().x);
    let wall = if lost < 0.0 { left } else { right }?;
    (lost != 0.0 && is_rigid(objects, wall.id)).then_some(lost)
}

/// How fast the ground moves under a body's feet. The end of a seesaw moves while its middle does not.
fn carrying_velocity(objects: &Objects, object: &GameObject2D, body: &Body) -> Vec2 {
    let ground = body.ground().and_then(|id| objects.get(id)).filter(|_| object.velocity.y >= 0.0);
    match ground.and_then(|ground| Some((ground, ground.body().filter(|it| it.as_rigid().is_some())?))) {
        Some((ground, rigid)) => {
            let feet = object.position + Vec2::new(body.rect().center().x, body.rect().max().y);
            let velocity =
                ground.velocity + (feet - ground.position - rigid.shape.center_and_inertia().0).perp() * rigid.spin;
            if velocity.is_finite() { velocity } else { Vec2::ZERO }
        }
        None => body.ground_velocity(),
    }
}
