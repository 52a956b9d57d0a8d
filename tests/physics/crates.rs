//! Bodies with mass that stand on each other.

use kineo::prelude::*;

use crate::{assert_near, body, level, play, run};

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
