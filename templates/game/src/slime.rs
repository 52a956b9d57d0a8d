//! A slime that paces between walls and ledges. Its `harm` box hurts the player, and a `sword` ends it.

use kineo::prelude::*;

pub fn spawn(world: &mut World, placed: &LevelObject) -> kineo::Result {
    let walk = world.sheet("slime")?.animation("walk")?;
    let body = Body::from_box(walk.clone(), "hurt")?;
    let (feet, speed) = (placed.feet(), placed.properties.number("speed").unwrap_or(16.0));
    let slime = world.spawn(GameObject2D::new(walk).at(feet.x, feet.y).tagged("enemy").with_body(body));

    let pacing = world.each_step(slime, move |me, world, _| pace(me, world, speed));
    world.on_touch(slime, move |me, world, touch| {
        if touch.part == "hurt" && touch.other_part == "sword" {
            world.detach(pacing);
            world[me].velocity = vec2(0.0, -80.0);
            world[me].play("die");
            world.hit_stop(0.06);
        }
    });
    world.on_event(slime, |me, world, event| {
        if matches!(event, Event::Finished { state, .. } if state == "die") {
            world.despawn(me);
        }
    });
    Ok(())
}

fn pace(me: Id, world: &mut World, speed: f32) {
    let forward = world[me].facing();
    let can_fall_after = |ahead: f32| world.trial_move(me, &[vec2(forward * ahead, 0.0), vec2(0.0, 24.0)]).y > 20.0;
    let is_at_ledge = can_fall_after(16.0) && !can_fall_after(0.0);
    let is_at_wall = world.trial_move(me, &[vec2(forward, 0.0)]).x.abs() < 0.5;
    if is_at_ledge || is_at_wall {
        world[me].face(-forward);
    } else {
        world[me].velocity.x = forward * speed;
    }
}
