//! Touches, movement among solids, forces and the controller. Ticks are 60 Hz and tiles 8 px unless a test says not.

#[path = "../support/fixtures.rs"]
mod fixtures;

mod controller;
mod crates;
mod crowds;
mod forces;
mod game;
mod ladders;
mod momentum;
mod platforms;
mod queries;
mod random_maps;
mod settings;
mod solids;
mod states;
mod touches;

use kineo::prelude::*;

/// A world with those tiles, and the id of their object.
fn level(rows: &str) -> (World, Id) {
    let mut world = World::new(8, 8);
    let tiles = world.spawn(GameObject2D::tiles(TileGrid::from_text(8, &rows.replace(' ', "\n")).unwrap()));
    (world, tiles)
}

/// Spawns a body of 8×11 with its feet there.
fn walker(world: &mut World, x: f32, y: f32) -> Id {
    world.spawn(GameObject2D::empty().at(x, y).with_body(Body::new(8.0, 11.0)))
}

fn body(world: &World, id: Id) -> &Body {
    world[id].body().unwrap()
}

/// Runs that many ticks with nothing held, and gives their events.
fn run(world: &mut World, ticks: usize) -> Vec<Event> {
    (0..ticks).flat_map(|_| (world.step(&Tick::hz(60)), world.events().to_vec()).1).collect()
}

/// Runs lines such as `12 right+jump`, separated by commas.
fn play(world: &mut World, script: &str) -> Vec<Event> {
    let mut events = Vec::new();
    for (count, actions) in script.split(',').map(|line| line.trim().split_once(' ').unwrap()) {
        let tick = actions.split('+').filter(|action| *action != "-").fold(Tick::hz(60), Tick::holding);
        (0..count.parse().unwrap()).for_each(|_| events.extend((world.step(&tick), world.events().to_vec()).1));
    }
    events
}

#[track_caller]
fn assert_near(value: f32, expected: f32, error: f32) {
    assert!((value - expected).abs() <= error, "{value} is not within {error} of {expected}");
}
