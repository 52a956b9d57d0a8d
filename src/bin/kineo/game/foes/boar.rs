//! A boar snorts and paws the ground, then charges until it meets a wall, which stuns it, or a ledge.

use kineo::prelude::*;

use super::foe::{self, set_script, when_struck};
use super::moves::{facing, halt, is_at_ledge, is_at_wall, patrol, to_hero};
use crate::game::effects;

const HEALTH: u32 = 2;
const WALK_SPEED: f32 = 24.0;
const CHARGE_SPEED: f32 = 175.0;
const MAX_CHARGE_SECONDS: f32 = 1.6;
const SIGHT: Vec2 = vec2(130.0, 30.0);

pub fn spawn(world: &mut World, placed: &LevelObject) -> kineo::Result {
    let sheet = world.sheet("boar")?;
    let boar = GameObject2D::new(&sheet).with_body(Body::from_box(&sheet, "hurt")?.with_friction(0.4));
    let boar = foe::spawn(world, placed, boar, HEALTH);
    set_script(world, boar, script());
    when_struck(world, boar, |me, world, direction| {
        world[me].velocity = vec2(direction * 50.0, -80.0);
        world[me].flip_x = direction > 0.0;
        set_script(world, me, Action::play_to_end("stunned").then(script()));
    });
    world.on_event(boar, |me, world, event| {
        if matches!(event, Event::Frame { name, .. } if name == "step") {
            effects::burst(world, "dust", world[me].position);
        }
    });
    Ok(())
}

fn script() -> Action {
    let sees_hero = |me, world: &World| {
        let to_hero = to_hero(me, world);
        to_hero.abs().cmplt(SIGHT).all() && to_hero.x * facing(&world[me]) > 0.0 && !is_at_ledge(me, world)
    };
    let charge = Action::task(|me, world, _| {
        if is_at_wall(me, world) {
            crash(me, world);
        }
        world[me].velocity.x = facing(&world[me]) * CHARGE_SPEED;
        if is_at_ledge(me, world) { Task::Done } else { Task::Continue }
    });
    Action::sequence([
        patrol(WALK_SPEED).until(sees_hero),
        halt().then(Action::play_to_end("windup")),
        Action::race([charge, Action::wait(MAX_CHARGE_SECONDS)]),
        halt().then(Action::call(|me, world| world[me].flip_x ^= true)),
    ])
    .forever()
}

fn crash(me: Id, world: &mut World) {
    world.view.shake(3.0, 0.25);
    let rebound = Action::set("velocity", (facing(&world[me]) * -60.0, -120.0)).then(Action::emit("thud", 0.0));
    set_script(world, me, rebound.then(Action::play_to_end("stunned")).then(script()));
}
