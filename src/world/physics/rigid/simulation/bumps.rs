//! Tells the game when a rigid body hits something.

use glam::Vec2;

use super::bodies::{Bodies, Entry};
use super::space::{Space, from_rapier};
use crate::collide::Mask;
use crate::world::event::Event;
use crate::world::id::Id;
use crate::world::objects::Objects;
use crate::world::physics::solids::add_blocks;

/// A slower hit than this, in pixels a second, is only a body settling.
const MIN_SPEED: f32 = 40.0;

/// Queues an event for each hit in the last substep, in which gravity added `fall` to velocities.
pub(super) fn report(space: &Space, objects: &Objects, bodies: &Bodies, events: &mut Vec<Event>, fall: Vec2) {
    // Of two bodies that hit each other, the lighter changes its velocity by at least half of their speed.
    let is_jolted = |entry: &Entry| {
        let change = entry.result.velocity - entry.earlier_velocity;
        change.length_squared().min((change - fall).length_squared()) > MIN_SPEED * MIN_SPEED / 4.0
    };
    for entry in bodies.entries.iter().filter(|entry| is_jolted(entry)) {
        for pair in space.contacts.contact_pairs_with(entry.collider) {
            let is_first = pair.collider1 == entry.collider;
            let collider = if is_first { pair.collider2 } else { pair.collider1 };
            let other = bodies.of_collider(collider);
            let of_solid = || space.colliders[collider].parent().map(|body| from_rapier(space.bodies[body].linvel()));
            let relative =
                entry.earlier_velocity - other.map(|it| it.earlier_velocity).or_else(of_solid).unwrap_or_default();
            let is_fast = relative.length_squared() > MIN_SPEED * MIN_SPEED;
            let Some(owner) = is_fast.then(|| space.owner(collider)).flatten() else { continue };

            let pushing =
                pair.solver_manifolds().iter().filter(|it| it.points.iter().any(|point| point.data.impulse > 0.0));
            let normals = pushing.map(|it| from_rapier(it.data.normal) * if is_first { -1.0 } else { 1.0 });
            let hardest =
                normals.map(|normal| (-relative.dot(normal), normal)).reduce(|a, b| if b.0 > a.0 { b } else { a });
            let Some((speed, normal)) = hardest.filter(|&(speed, _)| speed > MIN_SPEED) else { continue };
            let other_id = if owner.id == Id::WORLD { solid_beside(objects, entry, -normal) } else { owner.id };
            events.push(Event::Bumped { object: entry.id, other: other_id, normal, speed });
            if other.is_some_and(|other| !is_jolted(other)) {
                events.push(Event::Bumped { object: other_id, other: entry.id, normal: -normal, speed });
            }
        }
    }
}

/// Which of the solids that share an outline a body has met on that side.
fn solid_beside(objects: &Objects, entry: &Entry, direction: Vec2) -> Id {
    let object = &objects.entries()[entry.index];
    let travel = entry.earlier_velocity.abs().max_element() / 60.0;
    let area = object
        .body()
        .map(|body| body.rect().moved(object.position))
        .unwrap_or_default()
        .swept(direction * (travel + 2.0));
    let (mut found, mut blocks) = (Id::WORLD, Vec::new());
    objects.visit_solids(area, |solid| {
        if let Some(body) =
            solid.body().filter(|body| found == Id::WORLD && body.is_solid() && body.as_rigid().is_none())
        {
            add_blocks(body, solid.exact_position(), 0, Mask::NONE, area, &mut blocks);
            found = if blocks.is_empty() { found } else { solid.id() };
        }
    });
    found
}
