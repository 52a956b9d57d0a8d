//! Bodies with mass that stand on each other.

use kineo::prelude::*;

use crate::{assert_near, body, crushed, hero_on_floor, level, play, run, spawn};

fn block(world: &mut World, x: f32, y: f32, width: f32) -> Id {
    world.spawn(GameObject2D::empty().at(x, y).with_body(Body::new(width, 8.0).with_mass(1.0)))
}

#[test]
fn a_sliding_crate_carries_a_stack_in_any_spawn_order_with_no_bumps() {
    for heights in [[0.0, -8.0, -16.0], [-16.0, -8.0, 0.0]] {
        let (mut world, _) = level(&"#".repeat(30));
        let ids = heights.map(|y| block(&mut world, 20.0, y, 16.0));
        run(&mut world, 10);
        world[ids[if heights[0] == 0.0 { 0 } else { 2 }]].velocity.x = 60.0;
        assert_eq!(run(&mut world, 60), []);
        assert!(ids.iter().zip(heights).all(|(&id, y)| world[id].position.abs_diff_eq(vec2(80.0, y), 0.01)));
    }
}

#[test]
fn a_crate_on_a_lift_carries_its_rider_every_way() {
    let mut world = World::new(8, 8);
    let lift = world.spawn(GameObject2D::empty().at(0.0, 8.0).with_body(Body::new(40.0, 8.0).solid()));
    let [lower, rider] = [0.0, -8.0].map(|y| block(&mut world, 0.0, y, 8.0));
    run(&mut world, 5);
    for velocity in [vec2(50.0, -90.0), vec2(-70.0, 120.0), vec2(0.0, -30.0)] {
        world[lift].velocity = velocity;
        for _ in 0..20 {
            assert_eq!((run(&mut world, 1), body(&world, rider).ground()), (vec![], Some(lower)));
            assert!((world[rider].position - world[lift].position).abs_diff_eq(vec2(0.0, -16.0), 0.01));
            assert!(body(&world, rider).ground_velocity().abs_diff_eq(velocity, 0.1));
        }
    }
}

#[test]
fn a_stack_that_is_pushed_up_a_slope_stays_together() {
    for way in [1.0, -1.0] {
        let rows = ["....../#", "...../##", "..../###", "########"].map(|row| match way {
            1.0 => row.to_string(),
            _ => row.replace('/', "\\").chars().rev().collect(),
        });
        let mut world = World::new(8, 8);
        world.spawn(GameObject2D::tiles(TileGrid::from_text(16, &rows.join("\n")).unwrap()).at(-64.0, -48.0));
        let hero =
            world.spawn(GameObject2D::empty().at(way * -40.0, 0.0).with_body(Body::new(8.0, 7.0).with_mass(1.0)));
        world.attach(hero, Platformer::default());
        let [lower, upper] = [0.0, -8.0].map(|y| block(&mut world, way * -20.0, y, 14.0));
        run(&mut world, 5);
        for _ in 0..200 {
            if world[lower].position.y < -30.0 {
                break;
            }
            play(&mut world, if way > 0.0 { "1 right" } else { "1 left" });
            let offset = world[upper].position - world[lower].position;
            assert!(offset.abs_diff_eq(vec2(0.0, -8.0), 0.02), "{offset} at {}", world[lower].position);
        }
        assert!(world[lower].position.y < -30.0, "{}", world[lower].position);
    }
}

#[test]
fn a_crate_that_is_pushed_carries_a_ball_at_rest_on_it() {
    let (mut world, _) = level(&"#".repeat(30));
    let [pusher, pushed] = [10.0, 30.0].map(|x| block(&mut world, x, 0.0, 16.0));
    let ball = world.spawn(GameObject2D::empty().at(30.0, -14.0).with_body(Body::circle(2.0).bouncing(0.5)));
    run(&mut world, 60);
    world.each_step(pusher, |me, world, _| world[me].velocity.x = 40.0);
    let events = run(&mut world, 60);
    assert_eq!(events.len(), 2, "one bump for each crate: {events:?}");
    assert!(world[pushed].position.x > 60.0);
    assert_near(world[ball].position.x, world[pushed].position.x, 0.01);
}

#[test]
fn the_hero_rides_a_crate_and_lands_on_it_again_after_a_jump() {
    let (mut world, _) = level(&"#".repeat(30));
    let [lower, hero] = [0.0, -8.0].map(|y| block(&mut world, 20.0, y, 8.0));
    world.attach(hero, Platformer::default());
    run(&mut world, 5);
    world[lower].velocity.x = 60.0;
    play(&mut world, "20 -, 20 jump");
    assert!(world[hero].position.y < -30.0);
    play(&mut world, "40 jump");
    assert!(world[hero].position.abs_diff_eq(vec2(100.0, -8.0), 0.05), "{}", world[hero].position);
}

#[test]
fn with_no_gravity_nothing_rides() {
    let mut world = World::new(8, 8);
    world.gravity = Vec2::ZERO;
    let [lower, upper] = [0.0, -8.0].map(|y| block(&mut world, 0.0, y, 80.0));
    (world[lower].velocity.x, world[upper].velocity.y) = (30.0, 10.0);
    run(&mut world, 30);
    assert_eq!(world[upper].position.x, 0.0);
}

#[test]
fn a_crusher_crushes_through_a_crate() {
    let mut world = World::new(320, 180);
    let hero = hero_on_floor(&mut world);
    spawn(&mut world, 12.0, 100.0, Body::new(16.0, 64.0).solid());
    spawn(&mut world, -16.0, 100.0, Body::new(12.0, 12.0).with_mass(1.0));
    let crusher = spawn(&mut world, -50.0, 100.0, Body::new(40.0, 40.0).solid());
    // It stops 14 px from the wall, where the crate and the hero need 20.
    world.attach(crusher, Action::by("x", 20.0, 1.0));
    let is_crushed = (0..90).any(|_| {
        run(&mut world, 1);
        world.events().iter().any(|event| matches!(event, Event::Crushed { object, .. } if *object == hero))
    });
    assert!(is_crushed);
}

#[test]
fn a_row_of_crates_is_pushed_whole_and_crushed_only_when_it_reaches_a_wall() {
    for (count, way, speed) in [(1, 1.0, 20.0), (3, -1.0, 60.0), (6, 1.0, 300.0), (6, -1.0, 20.0)] {
        let mut world = World::new(8, 8);
        let hero = hero_on_floor(&mut world);
        world.attach(hero, Platformer::default());
        spawn(&mut world, 32.0 * way, 100.0, Body::new(16.0, 64.0).solid());
        let mut row = vec![hero];
        row.extend((1..=count).map(|at| block(&mut world, -8.0 * at as f32 * way, 100.0, 8.0)));
        // The row is 20 px from the wall.
        let crusher = spawn(&mut world, (-8.0 * count as f32 - 24.0) * way, 100.0, Body::new(40.0, 40.0).solid());
        world[crusher].velocity.x = speed * way;
        for tick in 0..(20.0 * 60.0 / speed) as usize {
            assert_eq!(crushed(&run(&mut world, 1)), [], "{count} crates, tick {tick}");
            let gaps = row.windows(2).map(|pair| (world[pair[0]].position.x - world[pair[1]].position.x) * way);
            assert!(gaps.clone().all(|gap| gap > 7.98), "{count} crates, tick {tick}: {:?}", Vec::from_iter(gaps));
        }
        let mut events = run(&mut world, 1);
        world[crusher].velocity.x = 0.0;
        events.extend(run(&mut world, 30));
        assert_eq!(crushed(&events), row, "{count} crates");
    }
}

#[test]
fn a_stack_is_crushed_by_a_press_or_a_solid_lift_but_not_by_a_one_way_lift() {
    let cases =
        [(Body::solid as fn(_) -> _, 0.0, 30.0, 3), (Body::solid, -30.0, 0.0, 3), (Body::one_way, -30.0, 0.0, 0)];
    for (kind, lift_speed, press_speed, count) in cases {
        let mut world = World::new(8, 8);
        let lift = spawn(&mut world, 0.0, 8.0, kind(Body::new(200.0, 8.0)));
        let press = spawn(&mut world, 0.0, -34.0, Body::new(200.0, 80.0).solid());
        let stack = [0.0, -8.0, -16.0].map(|y| block(&mut world, 0.0, y, 8.0));
        run(&mut world, 5);
        world[lift].velocity.y = lift_speed;
        world[press].velocity.y = press_speed;
        assert_eq!(crushed(&run(&mut world, 20)), []);
        assert_eq!(crushed(&run(&mut world, 4)), stack[..count]);
    }
}

#[test]
fn a_hero_who_pushes_a_row_of_crates_into_a_wall_sinks_into_none_and_is_not_crushed() {
    let mut world = World::new(8, 8);
    let hero = hero_on_floor(&mut world);
    world.attach(hero, Platformer::default());
    let crates = [10.0, 20.0, 30.0].map(|x| block(&mut world, x, 100.0, 8.0));
    spawn(&mut world, 54.0, 100.0, Body::new(8.0, 64.0).solid());
    assert_eq!(crushed(&play(&mut world, "180 right")), []);
    for (id, x) in [hero].into_iter().chain(crates).zip([22.0, 30.0, 38.0, 46.0]) {
        assert_near(world[id].position.x, x, 0.03);
    }
}

#[test]
fn crates_whose_tops_differ_by_less_than_a_pixel_are_walked_over() {
    for lip in [0.0, 0.1, 0.5] {
        let (mut world, _) = level(&"#".repeat(30));
        block(&mut world, 20.0, 0.0, 40.0);
        let higher = spawn(&mut world, 70.0, 0.0, Body::new(60.0, 8.0 + lip).with_mass(1.0));
        let hero = block(&mut world, 20.0, -8.0, 8.0);
        world.attach(hero, Platformer::default());
        play(&mut world, "5 -, 40 right");
        assert!(world[hero].position.abs_diff_eq(vec2(75.95, -8.0 - lip), 0.01), "{lip}: {}", world[hero].position);
        assert_eq!(world[higher].position.x, 70.0);
    }
}

#[test]
fn a_heap_of_crates_on_one_point_leaves_a_far_pair_to_collide() {
    let mut world = World::new(8, 8);
    world.gravity = Vec2::ZERO;
    (0..1000).for_each(|_| _ = block(&mut world, 0.0, 0.0, 8.0));
    let [pusher, pushed] = [9000.0, 9008.5].map(|x| block(&mut world, x, 0.0, 8.0));
    world[pusher].velocity.x = 60.0;
    run(&mut world, 2);
    assert_eq!(world[pushed].velocity.x, 30.0);
}

#[test]
fn bodies_on_the_screen_and_in_the_level_pass_through_each_other() {
    let mut world = World::new(8, 8);
    let ids = [(false, 50.0), (true, 20.0)].map(|(is_on_screen, y)| {
        let floor = spawn(&mut world, 0.0, y + 8.0, Body::new(40.0, 8.0).solid());
        let falling = block(&mut world, 0.0, 0.0, 8.0);
        [floor, falling].iter().for_each(|&id| world[id].fixed_to_screen = is_on_screen);
        falling
    });
    run(&mut world, 60);
    assert_eq!(ids.map(|id| world[id].position), [vec2(0.0, 50.0), vec2(0.0, 20.0)]);
}

#[test]
fn a_fast_ball_hits_a_crate_that_it_would_pass_before_or_after_a_bounce_in_one_step() {
    // The wall's face is at x 50. The second ball goes to it above the crate, and comes back through that.
    for (velocity, place) in [(vec2(6000.0, 0.0), vec2(30.0, 4.0)), (vec2(6000.0, 6000.0), vec2(28.0, 72.0))] {
        let mut world = World::new(8, 8);
        world.gravity = Vec2::ZERO;
        spawn(&mut world, 54.0, 500.0, Body::new(8.0, 1000.0).solid());
        let ball = spawn(&mut world, 0.0, 0.0, Body::circle(2.0).bouncing(1.0));
        world[ball].velocity = velocity;
        let target = spawn(&mut world, place.x, place.y, Body::new(8.0, 8.0).with_mass(1e6));
        let events = run(&mut world, 2);
        let hits = events.iter().filter(|it| matches!(it, Event::Bumped { object, .. } if *object == target));
        assert_eq!(hits.count(), 1, "{events:?}");
        assert_near(world[ball].velocity.length() / velocity.length(), 1.0, 0.001);
    }
}
