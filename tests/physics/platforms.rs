//! Solids that move.

use kineo::prelude::*;

use crate::{assert_near, body, level, run, walker};

/// 40×8, with the middle of its top there.
fn platform(world: &mut World, x: f32, y: f32, kind: fn(Body) -> Body) -> Id {
    world.spawn(GameObject2D::empty().at(x, y).with_body(kind(Body::new(40.0, 8.0).with_offset(0.0, 8.0))))
}

fn crushes(events: &[Event]) -> Vec<(Id, Id)> {
    events
        .iter()
        .filter_map(|event| if let Event::Crushed { object, by, .. } = event { Some((*object, *by)) } else { None })
        .collect()
}

#[test]
fn a_lift_that_rises_two_pixels_a_tick_and_reverses_never_leaves_a_gap() {
    for kind in [Body::one_way, Body::solid] {
        let mut world = World::new(8, 8);
        let (rider, lift) = (walker(&mut world, 0.0, 0.0), platform(&mut world, 0.0, 0.0, kind));
        run(&mut world, 1);
        for tick in 0..200 {
            world[lift].velocity.y = if tick / 20 % 2 == 0 { -120.0 } else { 120.0 };
            run(&mut world, 1);
            assert_eq!(
                (world[rider].position.y, body(&world, rider).ground()),
                (world[lift].position.y, Some(lift)),
                "tick {tick}"
            );
        }
    }
}

#[test]
fn a_platform_carries_its_rider_along_any_path_however_it_is_moved() {
    let mut world = World::new(8, 8);
    let (ferry, rider) = (platform(&mut world, 0.0, 0.0, Body::solid), walker(&mut world, 17.0, 0.0));
    run(&mut world, 1);
    world.each_step(ferry, |me, world, _| world[me].position = Vec2::from_angle(world.ticks() as f32 * 0.3) * 200.0);
    for _ in 0..100 {
        run(&mut world, 1);
        assert!((world[rider].position - world[ferry].position).abs_diff_eq(vec2(17.0, 0.0), 0.01));
    }
    assert_near(body(&world, rider).ground_velocity().length(), 400.0 * 0.15_f32.sin() * 60.0, 1.0);
}

#[test]
fn a_moving_grid_of_tiles_carries_a_rider_on_its_slope() {
    let (mut world, ship) = level(r"../ ./# /##");
    let rider = walker(&mut world, 12.0, 8.0);
    run(&mut world, 1);
    for velocity in [vec2(-90.0, 0.0), vec2(70.0, -50.0), vec2(-20.0, 200.0)] {
        world[ship].velocity = velocity;
        run(&mut world, 20);
        assert!((world[rider].position - world[ship].position).abs_diff_eq(vec2(12.0, 8.0), 0.01), "{velocity}");
    }
}

#[test]
fn a_teleported_platform_leaves_its_rider_behind() {
    let mut world = World::new(8, 8);
    let (ferry, rider) = (platform(&mut world, 0.0, 0.0, Body::solid), walker(&mut world, 0.0, 0.0));
    run(&mut world, 1);
    world.each_step(ferry, |me, world, _| world[me].teleport(vec2(100.0, 0.0)));
    run(&mut world, 1);
    assert_eq!((world[rider].position.x, body(&world, rider).on_ground()), (0.0, false));
}

#[test]
fn a_solid_pushes_in_all_four_directions_at_any_speed() {
    for (way, gap) in [(Vec2::X, 24.0), (Vec2::NEG_X, 24.0), (Vec2::Y, 19.0), (Vec2::NEG_Y, 0.0)] {
        for speed in [200.0, 30_000.0] {
            let mut world = World::new(8, 8);
            world.gravity = Vec2::ZERO;
            let (ram, id) =
                (platform(&mut world, 0.0, 0.0, Body::solid), walker(&mut world, way.x * 50.0, way.y * 50.0 + 6.0));
            world[ram].velocity = way * speed;
            run(&mut world, 30);
            assert_near((world[id].position - world[ram].position).dot(way), gap, 0.01);
        }
    }
}

#[test]
fn a_wall_scrapes_a_rider_off_without_crushing_it() {
    let (mut world, _) = level("# # .");
    let (ferry, rider) = (platform(&mut world, 30.0, 16.0, Body::solid), walker(&mut world, 30.0, 16.0));
    world[ferry].velocity.x = -60.0;
    assert_eq!(crushes(&run(&mut world, 30)), []);
    assert_eq!(world[rider].position, vec2(12.0, 16.0));
}

#[test]
fn a_crush_is_reported_once_and_never_pushes_a_body_through_the_wall() {
    for (start, velocity) in [(vec2(60.0, 16.0), vec2(-120.0, 0.0)), (vec2(12.0, -10.0), vec2(0.0, 60.0))] {
        let (mut world, _) = level("......... #........ #........ #########");
        let (id, ram) = (walker(&mut world, 12.0, 24.0), platform(&mut world, start.x, start.y, Body::solid));
        world[ram].velocity = velocity;
        assert_eq!(crushes(&run(&mut world, 12)), [], "not before it is reached");
        assert_eq!(crushes(&run(&mut world, 6)), [(id, ram)]);
        assert!(world[id].position.x >= 12.0 && world[id].position.y <= 24.0, "{}", world[id].position);
    }
}

#[test]
fn a_one_way_lift_passes_through_a_rider_held_by_a_ceiling() {
    let (mut world, _) = level("#####");
    let (lift, rider) = (platform(&mut world, 20.0, 30.0, Body::one_way), walker(&mut world, 20.0, 30.0));
    world[lift].velocity.y = -60.0;
    assert_eq!(crushes(&run(&mut world, 20)), []);
    assert!(world[rider].position.y > 19.0);
}

#[test]
fn a_moving_bat_gives_a_ball_twice_its_speed() {
    let mut world = World::new(8, 8);
    world.gravity = Vec2::ZERO;
    let ball = world.spawn(GameObject2D::empty().at(40.0, 4.0).with_body(Body::circle(2.0).bouncing(1.0)));
    let bat = platform(&mut world, 0.0, 0.0, Body::solid);
    world[bat].velocity.x = 100.0;
    run(&mut world, 30);
    assert_near(world[ball].velocity.x, 200.0, 0.01);
}

#[test]
fn a_body_pushed_down_a_slope_by_a_solid_or_a_crate_stays_on_the_ground() {
    for pusher in [Body::new(8.0, 60.0).solid(), Body::new(8.0, 60.0).with_mass(99.0)] {
        let (mut world, _) = level(r"###\........ ####\....... #####\\..... ############");
        let id = world.spawn(GameObject2D::empty().at(16.0, 0.0).with_body(Body::new(8.0, 11.0).with_mass(1.0)));
        let y = if pusher.gravity_scale == 0.0 { 30.0 } else { 0.0 };
        let ram = world.spawn(GameObject2D::empty().at(4.0, y).moving(60.0, 0.0).with_body(pusher));
        for tick in 0..70 {
            run(&mut world, 1);
            assert!(body(&world, id).on_ground(), "a hop in tick {tick}");
        }
        assert!(world[id].position.abs_diff_eq(vec2(world[ram].position.x + 8.0, 24.0), 0.01));
    }
}
