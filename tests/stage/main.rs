//! Levels in a world: what is drawn and what is solid, factories, switching and reloading.

#[path = "../support/fixtures.rs"]
mod fixtures;
#[path = "../support/many_levels.rs"]
mod many_levels;
#[path = "../support/maps.rs"]
mod maps;

mod factories;
mod folders;
mod footing;
mod memory;
mod names;
mod reload_like_fresh;
mod reloading;
mod tiles;

use kineo::prelude::*;

fn run(world: &mut World, ticks: u32) {
    (0..ticks).for_each(|_| world.step(&Tick::hz(60)));
}

/// Where the feet of a box of 2×2 come to rest that is dropped at `x` from above the level; `None` if it falls out.
fn rest(world: &World, x: f32) -> Option<f32> {
    let mut world = world.clone();
    let id = world.spawn(GameObject2D::empty().at(x, -40.0).with_body(Body::new(2.0, 2.0)));
    run(&mut world, 60);
    world[id].body().unwrap().on_ground().then_some(world[id].position.y)
}
