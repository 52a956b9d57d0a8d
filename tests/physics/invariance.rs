//! Over random levels, a run does not depend on the direction faced, the distance from the origin or the tick rate.

use kineo::prelude::*;

use crate::{RATES, assert_near, body, polygons, run, spawn, tick, walker};

const SEEDS: std::ops::Range<u64> = 0..24;
/// Places from which the largest levels here stay within the documented 4,000,000 pixels.
const FAR: [Vec2; 3] = [vec2(70_000.0, 0.0), vec2(-270_000.0, 1_000_000.0), vec2(3_999_000.0, -3_999_000.0)];

/// A room of random shapes, tiles, moving solids, ladders and crates. Gives its bodies, with the hero first.
fn random_room(seed: u64, way: f32, origin: Vec2) -> (World, Vec<Id>) {
    let random = &mut fastrand::Rng::with_seed(seed);
    let walls = [[-100, -120], [-90, -120], [-90, 0], [90, 0], [90, -120], [100, -120], [100, 9], [-100, 9]];
    let mut shapes = vec![("solid", walls.to_vec())];
    for _ in 0..7 {
        // They keep clear of the middle, where the bodies start.
        let [x, y] = [random.i32(42..80) * random.choice([-1, 1]).unwrap(), random.i32(-70..0)];
        let corners = [(); 3].map(|()| [x + random.i32(-24..24), y + random.i32(-24..24)]);
        shapes.push((random.choice(["solid", "solid", "one_way"]).unwrap(), corners.to_vec()));
    }
    let mut world = polygons(way, &shapes.iter().map(|(kind, corners)| (*kind, &corners[..])).collect::<Vec<_>>());
    let mut grid = TileGrid::new(22, 1, 8, 8).unwrap();
    for column in (0..8).chain(14..22) {
        let [left, right] = [(); 2].map(|()| random.choice([0.0, 0.0, 0.5, 1.0]).unwrap());
        let (column, tile) =
            if way > 0.0 { (column, Tile::slope(left, right)) } else { (21 - column, Tile::slope(right, left)) };
        grid.set(column, 0, tile);
    }
    world.spawn(GameObject2D::tiles(grid).at(-88.0, -8.0));

    let ladder = Body::new(8.0, 60.0).reporting().with_mask(Mask::in_layers(&["ladder"]));
    for body in [Body::new(24.0, 4.0).one_way(), Body::new(14.0, 6.0).solid(), ladder] {
        let y = if body.rect().height > 10.0 { -3.0 } else { random.i32(-70..-45) as f32 };
        let id = spawn(&mut world, random.i32(-20..20) as f32 * way, y, body);
        let velocity = vec2((random.f32() * 40.0 - 20.0) * way, random.f32() * 16.0 - 8.0);
        world.each_step(id, move |me, world, _| {
            world[me].velocity = if world.time().as_secs() % 2 == 0 { velocity } else { -velocity };
        });
    }
    let bodies = [(1.25, Body::new(7.0, 11.0)), (-11.0, Body::new(9.0, 9.0)), (12.0, Body::new(6.0, 6.0))];
    let ids = bodies.map(|(x, body)| spawn(&mut world, x * way, 0.0, body.with_mass(1.0)));
    world[ids[0]].flip_x = way < 0.0;
    world.attach(ids[0], Platformer::default());
    for object in world.objects_mut() {
        object.teleport(object.position + origin);
    }
    (world, ids.to_vec())
}

/// Where the room's bodies are after each tick of random play, as if it were at the origin and not mirrored.
fn random_run(seed: u64, way: f32, origin: Vec2) -> Vec<Vec2> {
    let (mut world, ids) = random_room(seed, way, origin);
    let (random, mut held, mut places) = (&mut fastrand::Rng::with_seed(seed), String::new(), Vec::new());
    for number in 0..300 {
        if number % 12 == 0 {
            let choices = [&["left", "right"][..], &["-", "-", "up", "down"], &["-", "jump"], &["-", "-", "-", "dash"]];
            held = choices.map(|choice| *random.choice(choice).unwrap()).join("+");
        }
        world.step(&tick(60, way, &held));
        places.extend(ids.iter().map(|&id| (world[id].position - origin) * vec2(way, 1.0)));
    }
    assert_eq!(world.diagnostics(), []);
    places
}

#[track_caller]
fn assert_same(run: &[Vec2], other: &[Vec2], error: f32, context: &str) {
    for (number, (place, other)) in run.iter().zip(other).enumerate() {
        assert!(
            place.abs_diff_eq(*other, error),
            "{context}, tick {}, body {}: {place} and {other}",
            number / 3,
            number % 3
        );
    }
}

#[test]
fn a_mirrored_level_gives_a_mirrored_run() {
    for seed in SEEDS {
        assert_same(
            &random_run(seed, 1.0, Vec2::ZERO),
            &random_run(seed, -1.0, Vec2::ZERO),
            0.05,
            &format!("seed {seed}"),
        );
    }
}

#[test]
fn a_run_is_the_same_far_from_the_origin_as_nearly_as_a_position_can_show() {
    for seed in SEEDS {
        let origin = FAR[seed as usize % 3];
        let error = 0.01 + origin.abs().max_element() * f32::EPSILON / 2.0;
        assert_same(&random_run(seed, 1.0, Vec2::ZERO), &random_run(seed, 1.0, origin), error, &format!("seed {seed}"));
    }
}

#[test]
fn a_body_in_a_random_room_is_never_inside_a_solid_unless_it_is_crushed() {
    for seed in SEEDS {
        let (mut world, ids) = random_room(seed, 1.0, Vec2::ZERO);
        let random = &mut fastrand::Rng::with_seed(seed);
        if let Some(controller) = world.behavior_of::<Platformer>(ids[0]) {
            world.detach(controller);
        }
        world[ids[2]].set_body(Some(Body::circle(3.0).with_offset(0.0, -3.0).bouncing(0.7)));
        for number in 0..300 {
            if number % 6 == 0 {
                world[ids[random.usize(..3)]].velocity = Vec2::from_angle(random.f32() * 7.0) * random.f32() * 380.0;
            }
            world.step(&Tick::hz(random.choice(RATES).unwrap()));
            for &id in ids.iter().filter(|&&id| !body(&world, id).is_crushed()) {
                let hits =
                    world.overlapping(body(&world, id).rect().moved(world[id].position).grown(-0.02), &["solid"]);
                assert_eq!(hits, [], "seed {seed}, tick {number}: {:?}", world[id]);
            }
        }
    }
}

#[test]
fn a_slow_body_of_any_kind_and_its_riders_keep_their_pace_far_from_the_origin() {
    for origin in FAR {
        let mut world = World::new(8, 8);
        let mut put = |y: f32, speed: f32, body: Body| {
            world.spawn(GameObject2D::empty().at(origin.x, origin.y + y).moving(speed, 0.0).with_body(body))
        };
        put(8.0, 0.0, Body::new(200.0, 8.0).solid());
        let ids = [
            put(0.0, 3.0, Body::new(16.0, 8.0).with_mass(1.0)),
            put(-8.0, 0.0, Body::new(8.0, 8.0).with_mass(1.0)),
            put(-50.0, 3.0, Body::new(16.0, 8.0).solid()),
            put(-58.0, 0.0, Body::new(8.0, 8.0)),
            put(-90.0, 3.0, Body::new(8.0, 8.0).reporting()),
            put(-120.0, 3.0, Body::new(8.0, 8.0).reporting().with_drag(1e-9, 0.0)),
            put(-4.0, 3.0, Body::circle(4.0).bouncing(0.5)),
        ];
        let ball = ids[6];
        world[ball].teleport(origin + vec2(-50.0, -4.0));
        let starts = ids.map(|id| world[id].position);
        (0..2400).for_each(|_| world.step(&Tick::hz(240)));
        for (id, start) in ids.into_iter().zip(starts) {
            assert!((world[id].position - start).abs_diff_eq(vec2(30.0, 0.0), 0.04), "{:?} from {start}", world[id]);
        }
    }
}

#[test]
fn a_run_over_random_hills_on_a_moving_ship_ends_in_the_same_place_at_every_rate() {
    for seed in SEEDS {
        let ends = RATES.map(|hz| {
            let random = &mut fastrand::Rng::with_seed(seed);
            let mut hills = vec![[400, 200], [-400, 200], [-400, 0], [-10, 0], [10, 0]];
            for _ in 0..12 {
                let ([x, y], width) = (hills[hills.len() - 1], random.i32(5..30));
                hills.push([x + width, (y + random.i32(-width..=width)).min(100)]);
            }
            let mut world = polygons(1.0, &[("solid", &hills)]);
            let ship = world.objects().find(|it| it.body().is_some()).unwrap().id();
            let hero = walker(&mut world, 0.0, 0.0);
            world.attach(hero, Platformer::default());
            run(&mut world, 1);
            world[ship].velocity = vec2(random.f32() - 0.5, random.f32() - 0.5) * 200.0;
            for _ in 0..9 {
                let actions = random.choice(["right", "right", "right", "left", "-"]).unwrap();
                (0..hz / 6).for_each(|_| world.step(&tick(hz, 1.0, actions)));
            }
            world[hero].position
        });
        assert!(ends.iter().all(|end| end.abs_diff_eq(ends[0], 0.02)), "seed {seed}: {ends:?}");
    }
}

#[test]
fn a_jump_into_a_random_slope_lands_in_the_same_place_at_every_rate_to_within_a_slow_tick() {
    for seed in SEEDS {
        let ends = RATES.map(|hz| {
            let random = &mut fastrand::Rng::with_seed(seed);
            let (width, end) = (random.i32(10..200), random.choice([-100, 0]).unwrap());
            let slope = [[60, end], [60 + width, -100 - end], [60 + width, end]];
            let mut world = polygons(1.0, &[("solid", &[[-99, 0], [400, 0], [400, 8], [-99, 8]]), ("solid", &slope)]);
            // Under a ceiling, it starts where that is low enough to meet.
            let hero = walker(&mut world, if end == 0 { 20.0 } else { 20.0 + 0.65 * width as f32 }, 0.0);
            world.attach(hero, Platformer::default());
            run(&mut world, 1);
            for actions in ["right", "right+jump", "right+jump", "right+jump", "right", "right"] {
                (0..hz / 6).for_each(|_| world.step(&tick(hz, 1.0, actions)));
            }
            world[hero].position
        });
        for end in ends {
            assert!(end.abs_diff_eq(ends[3], 3.0), "seed {seed}: {ends:?}");
        }
        assert_near(ends[2].distance(ends[3]), 0.0, 1.0);
    }
}
