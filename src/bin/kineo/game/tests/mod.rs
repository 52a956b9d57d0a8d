//! The whole game, played with no window.

mod rules;
mod saves;
mod search;

use kineo::prelude::*;
use kineo::ui::Menu;

use super::progress::{Phase, progress, progress_mut};
use super::{HEIGHT, WIDTH, flow, hero};

const LEVELS: [&str; 3] = ["meadow", "cave", "castle"];

fn title() -> World {
    let mut world = World::new(WIDTH, HEIGHT).with_assets(super::assets());
    let sheet = world.sheet("hero").unwrap();
    super::build(&mut world, &sheet).unwrap();
    world
}

/// In play in that level, with the hero at its start or else on that column and row of tiles.
fn playing(level: &str, cell: Option<(f32, f32)>) -> World {
    let mut world = title();
    Menu::close_all(&mut world);
    let progress = progress_mut(&mut world);
    progress.phase = Phase::Playing;
    progress.checkpoint = cell.map(|cell| (Vec2::from(cell) + vec2(0.5, 1.0)) * 16.0);
    let level = world.level(format!("assets/levels/{level}.tmx")).unwrap();
    flow::enter(&mut world, &level).unwrap();
    world
}

/// A tick that holds actions such as `right+jump`.
fn tick(actions: &str) -> Tick {
    actions.split('+').filter(|action| *action != "-").fold(Tick::hz(60), Tick::holding)
}

fn play(world: &mut World, script: &str) {
    world.play_inputs(script).unwrap();
}

fn shows(world: &World, words: &str) -> bool {
    world.objects().any(|object| object.shown_text().is_some_and(|text| text.contains(words)))
}

fn feet(world: &World) -> Vec2 {
    hero::place(world).unwrap()
}

#[test]
fn a_random_player_survives_100_000_ticks_with_no_body_in_a_wall() {
    let random = &mut fastrand::Rng::with_seed(7);
    let flags = |level| {
        let world = playing(level, None);
        let flags = world.current_level().unwrap().objects().filter(|it| it.kind == "checkpoint");
        Vec::from_iter(flags.map(|flag| playing(level, Some((flag.feet() / 16.0 - vec2(0.5, 1.0)).into()))))
    };
    let mut starts =
        vec![title(), playing("cave", None), playing("castle", None), playing("castle", Some((144.0, 12.0)))];
    starts.extend(LEVELS.into_iter().flat_map(flags));
    let ticks = 100_000_u64.div_ceil(starts.len() as u64);
    let mut falls = 0;
    let mut foes = 0;
    for mut world in starts {
        while world.ticks() < ticks {
            let odds =
                [("right", 55), ("left", 25), ("up", 15), ("down", 15), ("jump", 50), ("dash", 20), ("attack", 40)];
            let held = odds.into_iter().chain([("pause", if world.frozen { 50 } else { 1 })]);
            let tick = held.filter(|it| random.u8(..100) < it.1).fold(Tick::hz(60), |tick, it| tick.holding(it.0));
            for _ in 0..random.u8(1..24) {
                world.step(&tick);
                assert_eq!(body_in_a_wall(&world), None, "at tick {}", world.ticks());
            }
        }
        assert_eq!(world.diagnostics(), []);
        falls += progress(&world).falls;
        foes += progress(&world).foes;
    }
    assert!(falls > 50 && foes > 5, "it met too little: {falls} falls, {foes} foes");
}

/// Looks at the tiles themselves, and not at what the physics believes.
fn body_in_a_wall(world: &World) -> Option<Rect> {
    let ground = &world[world.layer("Ground").unwrap()];
    let grid = ground.body().and_then(Body::grid).unwrap();
    // The portcullis is meant to be in the wall above its doorway.
    let movers = world.objects().filter(|it| it.state() != "bars" && !it.has_tag("layer"));
    let mut movers = movers.filter_map(|it| Some(it.body()?.rect().moved(it.position).grown(-0.1)));
    movers.find(|&area| ground.tiles_in(area).any(|(column, row, _)| grid.get(column, row) == Tile::SOLID))
}
