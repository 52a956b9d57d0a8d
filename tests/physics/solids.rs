//! A sliding body among tiles.

use kineo::prelude::*;

use crate::{RATES, assert_near, body, hero_on_floor, level, run, spawn, walker};

/// Walks at `speed` for that many ticks, and gives where it is after each. It must stay on the ground and keep pace.
#[track_caller]
fn walk(world: &mut World, id: Id, speed: f32, ticks: usize) -> Vec<Vec2> {
    run(world, 1);
    let step = |_| {
        let before = world[id].position;
        world[id].velocity.x = speed;
        run(world, 1);
        assert!(body(world, id).on_ground(), "a hop after {before}");
        assert_near(world[id].position.x - before.x, speed / 60.0, 0.001);
        world[id].position
    };
    (0..ticks).map(step).collect()
}

#[test]
fn falling_fifty_pixels_a_tick_lands_flush_on_a_thin_floor() {
    let (mut world, tiles) = level("### ...");
    let id = walker(&mut world, 12.0, -173.0);
    world[id].velocity.y = 3000.0;
    let events = run(&mut world, 10);
    assert_eq!((world[id].position, world[id].velocity), (vec2(12.0, 0.0), Vec2::ZERO));
    assert!(
        matches!(events[..], [Event::Bumped { other, normal: Vec2::NEG_Y, speed: 3000.0.., .. }] if other == tiles)
    );
}

#[test]
fn nothing_passes_a_thin_wall_at_any_speed() {
    for speed in [1e2, 1e3, 1e5, 9e6] {
        for way in [Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y, vec2(0.8, 0.6), vec2(-0.6, -0.8)] {
            let (mut world, _) = level("##### #...# #...# #...# #####");
            let id = walker(&mut world, 20.0, 25.0);
            world.gravity = Vec2::ZERO;
            world[id].velocity = way * speed;
            run(&mut world, 30);
            let end = |way: f32, low, start, high| {
                if way == 0.0 {
                    start
                } else if way < 0.0 {
                    low
                } else {
                    high
                }
            };
            assert_eq!(
                world[id].position,
                vec2(end(way.x, 12.0, 20.0, 28.0), end(way.y, 19.0, 25.0, 32.0)),
                "{way} at {speed}"
            );
        }
    }
}

#[test]
fn one_elapsed_time_of_three_seconds_leaves_it_on_the_floor() {
    let (mut world, _) = level("###");
    let id = walker(&mut world, 12.0, 0.0);
    Clock::new().advance(Duration::from_secs(3)).for_each(|tick| world.step(&tick));
    assert_eq!((world.time().as_millis(), world[id].position.y, body(&world, id).on_ground()), (100, 0.0, true));
}

#[test]
fn seams_are_not_felt_on_the_last_row_or_far_from_the_origin() {
    for origin in [Vec2::ZERO, vec2(-333.3, 77.7), vec2(4000.1, 4000.1)] {
        let (mut world, tiles) = level(&"#".repeat(40));
        world[tiles].teleport(origin);
        let id = walker(&mut world, origin.x + 4.0, origin.y);
        assert!(
            [walk(&mut world, id, 97.0, 180), walk(&mut world, id, -31.0, 500)]
                .concat()
                .iter()
                .all(|it| it.y == origin.y)
        );
    }
}

#[test]
fn seams_are_not_felt_along_walls_and_ceilings() {
    let (mut world, _) = level(&format!("{} {}", "#".repeat(30), "#. ".repeat(30)));
    world.gravity = Vec2::ZERO;
    let [down, along] = [(12.0, 20.0), (20.0, 19.0)].map(|(x, y)| walker(&mut world, x, y));
    for _ in 0..100 {
        (world[down].velocity, world[along].velocity) = (vec2(-200.0, 90.0), vec2(90.0, -200.0));
        run(&mut world, 1);
        assert!(
            body(&world, down).on_left_wall() && body(&world, along).on_ceiling() && !body(&world, down).on_ground()
        );
    }
    assert_near(world[down].position.y, 170.0, 0.01);
    assert_near(world[along].position.x, 170.0, 0.01);
}

#[test]
fn it_fits_a_corridor_of_exactly_its_own_height() {
    let (mut world, _) = level("..###### ........ ########");
    let id = world.spawn(GameObject2D::empty().at(4.0, 16.0).with_body(Body::new(8.0, 8.0)));
    assert_near(walk(&mut world, id, 90.0, 36)[35].x, 58.0, 0.01);
}

#[test]
fn it_stands_still_on_a_slope_of_45_degrees_either_way() {
    for (rows, normal) in [(r"../ ./# /##", vec2(-1.0, -1.0)), (r"\.. #\. ##\", vec2(1.0, -1.0))] {
        let (mut world, _) = level(rows);
        let id = walker(&mut world, 12.0, 0.0);
        run(&mut world, 30);
        for tick in 0..600 {
            world[id].flip_x = tick >= 300;
            run(&mut world, 1);
            assert_eq!(
                (world[id].position, body(&world, id).ground_normal()),
                (vec2(12.0, 8.0), Some(normal.normalize()))
            );
        }
    }
}

#[test]
fn random_chains_of_slopes_are_walked_both_ways_with_no_hop_stall_or_slide() {
    for seed in 0..60 {
        let mut random = fastrand::Rng::with_seed(seed);
        // Heights at the tiles' edges, in twenty-fourths of a tile, never crossing from one row to the next in a tile.
        let mut heights = vec![480_i32; 4];
        for _ in 0..60 {
            let (last, rise) = (heights[heights.len() - 1], random.choice([0, 3, 6, 8, 12, 24, 24]).unwrap());
            let next = if random.bool() {
                (last + rise).min(last / 24 * 24 + 24)
            } else {
                (last - rise).max((last - 1) / 24 * 24)
            };
            heights.push(next.clamp(48, 900));
        }
        let mut grid = TileGrid::new(63, 40, 8, 8).unwrap();
        for (column, pair) in (0..).zip(heights.windows(2)) {
            let share = |row: i32, side: usize| (pair[side] - (39 - row) * 24) as f32 / 24.0;
            (0..40).for_each(|row| grid.set(column, row, Tile::slope(share(row, 0), share(row, 1))));
        }
        let ground = |x: f32| {
            320.0
                - (heights[x as usize / 8] as f32
                    + (heights[x as usize / 8 + 1] - heights[x as usize / 8]) as f32 * (x / 8.0).fract())
                    / 3.0
        };

        let mut world = World::new(8, 8);
        world.spawn(GameObject2D::tiles(grid));
        let (id, speed) = (walker(&mut world, 12.0, 160.0), random.choice([45.0, 90.0, 240.0, 900.0]).unwrap());
        let ticks = (470.0 * 60.0 / speed) as usize;
        for place in [walk(&mut world, id, speed, ticks), walk(&mut world, id, -speed, ticks)].concat() {
            // It rests on the highest ground beneath it: at one of its corners, or at a tile's edge between them.
            let under = [place.x - 4.0, place.x + 4.0, ((place.x + 4.0) / 8.0).floor() * 8.0];
            assert_near(place.y, under.map(ground).into_iter().fold(f32::MAX, f32::min), 0.02);
        }
    }
}

#[test]
fn a_step_of_one_pixel_is_a_wall_however_fast() {
    for speed in [30.0, 600.0] {
        let (mut world, tiles) = level("...... ######");
        world[tiles].body_mut().unwrap().grid_mut().unwrap().set(3, 0, Tile::slope(0.125, 0.125));
        let id = walker(&mut world, 8.0, 8.0);
        world[id].velocity.x = speed;
        run(&mut world, 40);
        assert_eq!((world[id].position, body(&world, id).on_right_wall()), (vec2(20.0, 8.0), true));
    }
}

#[test]
fn a_slope_that_runs_into_a_ceiling_stops_it_there_with_one_bump() {
    let (mut world, _) = level("###### ...... ...../ ..../# ######");
    let id = walker(&mut world, 8.0, 32.0);
    run(&mut world, 1);
    world.each_step(id, |me, world, _| world[me].velocity.x = 200.0);
    assert!(matches!(run(&mut world, 60)[..], [Event::Bumped { normal: Vec2::NEG_X, .. }]));
    assert!(body(&world, id).on_right_wall());
    assert!(world[id].position.abs_diff_eq(vec2(41.0, 19.0), 0.01), "{}", world[id].position);
}

#[test]
fn a_jump_that_peaks_below_a_one_way_top_falls_back_and_a_higher_one_lands() {
    for (height, end) in [(21.0, 24.0), (23.9, 24.0), (24.2, 0.0)] {
        let (mut world, _) = level("--- ... ... ###");
        let id = walker(&mut world, 12.0, 24.0);
        world[id].velocity.y = -f32::sqrt(2.0 * 900.0 * height);
        run(&mut world, 60);
        assert_eq!(world[id].position.y, end, "from a peak of {height}");
    }
}

#[test]
fn dropping_through_stacked_one_way_platforms_takes_one_at_a_time() {
    let mut world = World::new(8, 8);
    for top in [0.0, 1.0, 9.0] {
        world.spawn(GameObject2D::empty().at(0.0, top + 4.0).with_body(Body::new(40.0, 4.0).one_way()));
    }
    let id = walker(&mut world, 0.0, 0.0);
    for top in [0.0, 1.0, 9.0] {
        run(&mut world, 20);
        assert_eq!((world[id].position.y, body(&world, id).on_one_way()), (top, true));
        world[id].body_mut().unwrap().drop_through();
    }
}

#[test]
fn a_body_put_inside_the_ground_comes_out_by_the_shortest_way() {
    let (mut world, _) = level("....## ....## ....## ###### ######");
    let [sunk, walled] = [(12.0, 29.0), (30.0, 24.0)].map(|(x, y)| walker(&mut world, x, y));
    run(&mut world, 1);
    assert_eq!([world[sunk].position, world[walled].position], [vec2(12.0, 24.0), vec2(28.0, 24.0)]);
}

#[test]
fn masks_and_collidable_choose_what_stops_a_body() {
    let mut world = World::new(8, 8);
    let floor =
        |y: f32, mask| GameObject2D::empty().at(0.0, y + 8.0).with_body(Body::new(40.0, 8.0).solid().with_mask(mask));
    let mut off = floor(0.0, Mask::default());
    off.collidable = false;
    for object in [off, floor(20.0, Mask::default()), floor(40.0, Mask::in_layers(&["ghost_floor"]))] {
        world.spawn(object);
    }
    let ids = [Mask::default(), Mask::seeking(&["solid"]), Mask::seeking(&["ghost_floor"])]
        .map(|mask| world.spawn(GameObject2D::empty().with_body(Body::new(4.0, 4.0).with_mask(mask))));
    run(&mut world, 60);
    assert_eq!(ids.map(|id| world[id].position.y), [20.0, 20.0, 40.0]);
}

#[test]
fn senseless_numbers_give_a_diagnostic_that_names_the_object() {
    let faults: [fn(&mut GameObject2D); 6] = [
        |it| it.position.x = f32::NAN,
        |it| it.position.y = 1e30,
        |it| it.velocity.x = f32::INFINITY,
        |it| it.velocity.y = -1e20,
        |it| it.apply_impulse(Vec2::NAN),
        |it| it.body_mut().into_iter().for_each(|body| body.apply_force(Vec2::MAX)),
    ];
    let bodies = [
        Body::new(4.0, 4.0),
        Body::circle(2.0).bouncing(1.0),
        Body::new(4.0, 4.0).solid(),
        Body::circle(2.0).reporting(),
    ];
    for (number, fault) in faults.into_iter().enumerate() {
        for body in bodies.iter().cloned().map(Some).chain([None]).filter(|body| body.is_some() || number < 5) {
            let (mut world, _) = level("... ###");
            walker(&mut world, 8.0, 8.0);
            let id = world.spawn(GameObject2D::new(world.sheet("slime").unwrap()).at(20.0, 8.0).named("odd"));
            world[id].set_body(body);
            run(&mut world, 1);
            fault(&mut world[id]);
            run(&mut world, 3);
            let found = world.diagnostics();
            assert!(
                found.len() == 1 && found[0].message().contains("(`odd`) was stopped"),
                "fault {number}: {found:?}"
            );
        }
    }
}

#[test]
fn a_step_of_a_tenth_of_a_pixel_is_no_wall() {
    let mut world = World::new(320, 180);
    let hero = hero_on_floor(&mut world);
    spawn(&mut world, 150.0, 107.9, Body::new(200.0, 8.0).solid());
    world.attach(hero, Platformer::default());
    world.play_inputs("90 right").unwrap();
    assert!(world[hero].position.x > 125.0, "it stopped at {}", world[hero].position);
}

#[test]
fn a_step_of_less_than_a_pixel_is_walked_up_and_down_on_any_kind_of_solid() {
    for (hz, lip, way) in RATES.into_iter().flat_map(|hz| [(hz, 0.01, 1.0), (hz, 0.5, -1.0), (hz, 0.9, 1.0)]) {
        for kind in [Body::solid, Body::one_way] {
            for shape in [Body::new(8.0, 8.0), Body::new(8.0, 8.0).bouncing(0.5)] {
                let mut world = World::new(8, 8);
                for (x, top) in [(0.0, 0.0), (20.0, -lip), (40.0, 0.0)] {
                    spawn(&mut world, x * way, top + 8.0, kind(Body::new(20.0, 8.0)));
                }
                let id = spawn(&mut world, 0.0, 0.0, shape);
                run(&mut world, 1);
                world[id].velocity.x = 40.0 * way;
                for y in [-lip, 0.0] {
                    (0..hz / 2).for_each(|_| world.step(&Tick::hz(hz)));
                    assert!((world[id].position.y - y).abs() < 0.001, "{lip} at {hz} Hz: {:?}", world[id]);
                }
                assert_near(world[id].position.x, 40.0 * way, 0.02);
            }
        }
    }
}

#[test]
fn a_wall_that_sticks_out_by_less_than_a_pixel_is_no_ledge_and_no_ceiling() {
    for (lip, way, passes) in [(0.1, 1.0, true), (0.1, -1.0, true), (1.0, 1.0, false), (1.0, -1.0, false)] {
        let mut world = World::new(8, 8);
        world.gravity = Vec2::ZERO;
        spawn(&mut world, 8.0, 20.0, Body::new(8.0, 40.0).solid());
        spawn(&mut world, 8.0 - lip, 50.0 + 70.0 * way, Body::new(8.0, 100.0).solid());
        let id = walker(&mut world, 0.0, 5.0);
        world.each_step(id, move |me, world, _| world[me].velocity = vec2(50.0, 60.0 * way));
        run(&mut world, 60);
        assert_eq!((world[id].position.y - 5.0 - 60.0 * way).abs() < 0.01, passes, "{lip}: {}", world[id].position);
    }
}
