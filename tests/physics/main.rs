//! Touches, movement among solids, forces and the controller. Ticks are 60 Hz and tiles 8 px unless a test says not.
#![allow(clippy::disallowed_methods, reason = "the system's own maths is the independent source of expected values")]

#[path = "../support/fixtures.rs"]
mod fixtures;

/// Copies of the controller and of steering outside the library compile only while they use nothing but the public API.
#[allow(dead_code, unused_imports)]
#[path = "../../src/platformer/mod.rs"]
mod copied_platformer;
#[allow(dead_code, unused_imports)]
#[path = "../../src/steering/mod.rs"]
mod copied_steering;

mod cloth;
mod controller;
mod crates;
mod crowds;
mod forces;
mod game;
mod intents;
mod interruptions;
mod invariance;
mod ladders;
mod momentum;
mod platforms;
mod polygon_shapes;
mod queries;
mod random_maps;
mod resizing;
mod rigid;
mod rigid_joints;
mod settings;
mod slopes;
mod solids;
mod states;
mod steering;
mod touches;
mod water;

use kineo::prelude::*;
// For the copies, whose paths begin with `crate::`.
use kineo::{Diagnostic, Move, Name, Result, Settings, Tunable, math};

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

fn spawn(world: &mut World, x: f32, y: f32, body: Body) -> Id {
    world.spawn(GameObject2D::empty().at(x, y).with_body(body))
}

/// A floor whose top is at y 100, from x -200 to 200, and a hero on it at x 0.
fn hero_on_floor(world: &mut World) -> Id {
    spawn(world, 0.0, 108.0, Body::new(400.0, 8.0).solid());
    spawn(world, 0.0, 100.0, Body::new(8.0, 16.0).with_mass(1.0))
}

/// A polygon's type in a level, such as `solid`, and its corners.
type Polygon<'a> = (&'a str, &'a [[i32; 2]]);

/// A world with those polygons, each with x times `way`.
fn polygons(way: f32, shapes: &[Polygon<'_>]) -> World {
    let object = |(id, (kind, corners)): (usize, &Polygon<'_>)| {
        let points: Vec<_> = corners.iter().map(|[x, y]| format!("{},{y}", x * way as i32)).collect();
        format!(
            r#"<object id="{}" type="{kind}" x="0" y="0"><polygon points="{}"/></object>"#,
            id + 1,
            points.join(" ")
        )
    };
    let objects: String = shapes.iter().enumerate().map(object).collect();
    let map = format!(
        r#"<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
        <objectgroup name="things">{objects}</objectgroup></map>"#
    );
    let mut world = World::new(8, 8).with_assets(fixtures::assets(&[("a.tmx", map.as_bytes())]));
    world.enter(&world.level("a.tmx").unwrap()).unwrap();
    world
}

const RATES: [u32; 4] = [30, 60, 144, 240];

/// A tick with actions such as `right+jump` held, and with left for right if `way` is negative.
fn tick(hz: u32, way: f32, actions: &str) -> Tick {
    let mirrored = |action| match action {
        "left" if way < 0.0 => "right",
        "right" if way < 0.0 => "left",
        _ => action,
    };
    actions.split('+').filter(|action| *action != "-").map(mirrored).fold(Tick::hz(hz), Tick::holding)
}

fn crushed(events: &[Event]) -> Vec<Id> {
    events
        .iter()
        .filter_map(|event| if let Event::Crushed { object, .. } = event { Some(*object) } else { None })
        .collect()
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
