//! Over random maps, speeds and inputs, a body never ends inside a solid or beyond a wall.

use kineo::prelude::*;

const SIDE: i32 = 20;

/// A walled room of random tiles, with a sealed wall down its middle, and a clear place in its left half.
fn random_room(random: &mut fastrand::Rng) -> (World, Vec<[f32; 2]>) {
    let mut grid = TileGrid::new(SIDE as u32, SIDE as u32, 8, 8).unwrap();
    let (density, mut heights) = (random.f32() * 0.35, Vec::new());
    for (column, row) in (0..SIDE * SIDE).map(|index| (index % SIDE, index / SIDE)) {
        let is_wall = [0, SIDE / 2, SIDE - 1].contains(&column) || [0, SIDE - 1].contains(&row);
        let is_clear = (3..7).contains(&column) && (3..7).contains(&row) || random.f32() > density;
        let shapes = [[1.0, 1.0], [1.0, 1.0], [0.0, 1.0], [1.0, 0.0], [0.0, 0.5], [1.0, 0.5], [0.25, 0.25], [0.0, 0.0]];
        let [left, right] = if is_wall {
            [1.0; 2]
        } else if is_clear {
            [0.0; 2]
        } else {
            random.choice(shapes).unwrap()
        };
        let passable = if is_clear { Tile::EMPTY } else { random.choice([Tile::ONE_WAY, Tile::LADDER]).unwrap() };
        grid.set(column, row, if left + right == 0.0 { passable } else { Tile::slope(left, right) });
        heights.push([left, right]);
    }
    let mut world = World::new(8, 8);
    world.spawn(GameObject2D::tiles(grid));
    (world, heights)
}

/// Worked out from the heights alone, with none of the engine's geometry.
#[track_caller]
fn assert_outside_solids(world: &World, id: Id, heights: &[[f32; 2]], context: &str) {
    let rect = world[id].body().unwrap().rect().moved(world[id].position).grown(-0.02);
    assert!(
        rect.x > 8.0 && rect.max().x < 80.0 && rect.y > 8.0 && rect.max().y < 152.0,
        "{context}: beyond a wall at {rect:?}"
    );
    for row in rect.y as usize / 8..=rect.max().y as usize / 8 {
        for column in rect.x as usize / 8..=rect.max().x as usize / 8 {
            let ([left, right], corner) =
                (heights[row * SIDE as usize + column], vec2(column as f32, row as f32) * 8.0);
            let top = |x: f32| corner.y + 8.0 * (1.0 - left - (right - left) * ((x - corner.x) / 8.0).clamp(0.0, 1.0));
            let is_clear = left + right == 0.0 || rect.max().y <= top(rect.x).min(top(rect.max().x));
            assert!(is_clear, "{context}: {rect:?} is inside tile {column}, {row}");
        }
    }
}

fn random_tick(random: &mut fastrand::Rng) -> Tick {
    Tick::hz(random.choice([10, 30, 60, 60, 60, 144, 240]).unwrap())
}

#[test]
fn thrown_bodies_of_any_size_stay_out_of_solids() {
    for seed in 0..150 {
        let random = &mut fastrand::Rng::with_seed(seed);
        let (mut world, heights) = random_room(random);
        let spawn = |_| {
            let body = Body::new(
                random.choice([1.0, 3.3, 8.0, 13.0]).unwrap(),
                random.choice([1.0, 8.0, 11.0, 16.0]).unwrap(),
            );
            let body = match random.u8(..3) {
                0 => body,
                1 => body.with_mass(random.f32() * 9.0),
                _ => body.bouncing(random.f32() * 1.5),
            };
            world.spawn(GameObject2D::empty().at(40.0, 50.0).with_body(body))
        };
        let ids: Vec<_> = (0..3).map(spawn).collect();
        for tick in 0..120 {
            let (thrown, speed) = (ids[random.usize(..3)], random.choice([40.0, 200.0, 200.0, 3000.0, 1e5]).unwrap());
            if random.u8(..3) == 0 {
                world[thrown].velocity = Vec2::from_angle(random.f32() * 7.0) * speed;
            }
            world.step(&random_tick(random));
            ids.iter()
                .for_each(|&id| assert_outside_solids(&world, id, &heights, &format!("seed {seed}, tick {tick}")));
        }
        assert_eq!(world.diagnostics(), []);
    }
}

#[test]
fn a_random_player_among_moving_platforms_stays_out_of_the_tiles_and_replays_exactly() {
    for seed in 0..60 {
        let random = &mut fastrand::Rng::with_seed(seed);
        let (mut world, heights) = random_room(random);
        let hero = world.spawn(GameObject2D::empty().at(40.0, 50.0).with_body(Body::new(7.0, 11.0)));
        let mut settings = PlatformerSettings::default();
        (settings.extra_jumps, settings.run_speed) = (random.u32(..3), random.choice([90.0, 400.0]).unwrap());
        world.attach(hero, Platformer::new(settings));
        for kind in [Body::solid, Body::one_way] {
            let (pace, platform) = (vec2(random.f32(), random.f32()) * 4.0, GameObject2D::empty().at(44.0, 90.0));
            let platform = world.spawn(platform.with_body(kind(Body::new(16.0, 6.0))));
            world.each_step(platform, move |me, world, _| {
                let phase = pace * world.time().as_secs_f32();
                world[me].position = vec2(44.0 + 40.0 * phase.x.sin(), 90.0 + 70.0 * phase.y.sin());
            });
        }

        let (mut twin, mut held) = (world.clone(), Vec::new());
        for number in 0..400 {
            if random.u8(..5) == 0 {
                held = ["left", "right", "up", "down", "jump", "jump", "dash"]
                    .into_iter()
                    .filter(|_| random.u8(..3) == 0)
                    .collect();
            }
            let tick = held.iter().copied().fold(random_tick(random), Tick::holding);
            world.step(&tick);
            twin.step(&tick);
            assert_outside_solids(&world, hero, &heights, &format!("seed {seed}, tick {number}"));
            assert_eq!((world[hero].position, world.events()), (twin[hero].position, twin.events()));
            twin = twin.clone();
        }
    }
}

#[test]
fn a_body_that_presses_on_without_moving_is_not_bumped_again() {
    for seed in 0..200 {
        let random = &mut fastrand::Rng::with_seed(seed);
        let mut world = random_room(random).0;
        let body = Body::new(random.choice([3.3, 8.0]).unwrap(), random.choice([3.0, 5.5, 11.0]).unwrap());
        let id = world.spawn(GameObject2D::empty().at(40.0, 50.0).with_body(body));
        let (mut speed, mut still) = (0.0, 0);
        for tick in 0..160 {
            if tick % 40 == 0 {
                (speed, still) = (random.choice([-200.0, -45.0, 45.0, 200.0]).unwrap(), 0);
            }
            let before = world[id].position;
            world[id].velocity.x = speed;
            world.step(&Tick::hz(60));
            still = if world[id].position.abs_diff_eq(before, 0.01) { still + 1 } else { 0 };
            assert!(still < 2 || world.events().is_empty(), "seed {seed}, tick {tick}: {:?}", world.events());
        }
    }
}
