//! A spring throws the hero up, at the speed of its property `power`.

use kineo::prelude::*;

use super::prop::{prop, when_touched};
use crate::game::effects;

pub fn spawn(world: &mut World, placed: &LevelObject) -> kineo::Result {
    let power = placed.properties.number("power").unwrap_or(480.0);
    let spring = world.spawn(prop(world, "spring", placed.feet())?);
    when_touched(world, spring, move |me, world, hero| {
        world[hero].velocity.y = -power;
        world[me].play("spring_fire");
        effects::burst(world, "ring", world[hero].position);
    });
    Ok(())
}
