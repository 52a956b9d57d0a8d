//! How foes see the hero, and get about without falling off.

use kineo::prelude::*;

use crate::game::hero;

/// A foe keeps still, and silent, until the view is this near.
const WAKING_MARGIN: f32 = 48.0;

fn is_near_view(me: Id, world: &World) -> bool {
    world.view.bounds().grown(WAKING_MARGIN).contains(world[me].position)
}

/// The vector from a foe's feet to the hero's.
pub fn to_hero(me: Id, world: &World) -> Vec2 {
    hero::place(world).map_or(Vec2::MAX, |hero| hero - world[me].position)
}

/// −1 if it faces left, and 1 if it faces right.
pub fn facing(foe: &GameObject2D) -> f32 {
    if foe.flip_x { -1.0 } else { 1.0 }
}

pub fn face_hero() -> Action {
    Action::call(|me, world| world[me].flip_x = to_hero(me, world).x < 0.0)
}

pub fn halt() -> Action {
    Action::set("velocity_x", 0.0)
}

fn is_standing(me: Id, world: &World) -> bool {
    world[me].body().is_some_and(Body::on_ground) && world[me].velocity.y >= 0.0
}

/// Shows `jump` and then `fall` until it is on the ground again.
pub fn flight() -> Action {
    let rise = Action::play("jump").then(Action::wait_until(|me, world| world[me].velocity.y >= 0.0));
    rise.then(Action::play("fall")).then(Action::wait_until(is_standing)).then(halt())
}

pub fn is_at_wall(me: Id, world: &World) -> bool {
    world[me].body().is_some_and(|body| if world[me].flip_x { body.on_left_wall() } else { body.on_right_wall() })
}

/// Whether there is no ground that far ahead of its feet.
pub fn is_drop_at(me: Id, world: &World, ahead: f32) -> bool {
    let from = world[me].position + vec2(facing(&world[me]) * ahead, -12.0);
    world.cast(from, vec2(0.0, 26.0), &["solid", "one_way"]).is_none()
}

pub fn is_at_ledge(me: Id, world: &World) -> bool {
    is_standing(me, world) && is_drop_at(me, world, world[me].body().map_or(0.0, |body| body.rect().width / 2.0))
}

/// Walks to and fro between walls and ledges, for ever.
pub fn patrol(speed: f32) -> Action {
    Action::play("walk").then(Action::task(move |me, world, _| {
        let is_awake = is_near_view(me, world);
        world[me].flip_x ^= is_awake && (is_at_wall(me, world) || is_at_ledge(me, world));
        world[me].velocity.x = if is_awake { facing(&world[me]) * speed } else { 0.0 };
        Task::Continue
    }))
}
