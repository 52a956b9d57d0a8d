//! Solids that move.

use kineo::prelude::*;

use crate::{assert_near, body, level, polygons, run, spawn, walker};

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

#[test]
fn a_teleported_solid_neither_pushes_nor_crushes_on_the_way() {
    let jumps: [fn(&mut World, Id); 5] = [
        |world, ram| world[ram].teleport(vec2(-60.0, 0.0)),
        |world, ram| _ = world.each_step(ram, |me, world, _| world[me].teleport(vec2(-60.0, 0.0))),
        |world, ram| _ = world.attach(ram, Action::set("x", -60.0)),
        |world, ram| {
            world.emit(Event::game(ram, "go", 0.0));
            world.on_event(ram, |me, world, _| world[me].teleport(vec2(-60.0, 0.0)));
        },
        |world, ram| {
            let parent = world.spawn(GameObject2D::empty());
            world.join(ram, parent).unwrap();
            run(world, 2);
            world[parent].teleport(vec2(-120.0, 0.0));
        },
    ];
    for (number, jump) in jumps.into_iter().enumerate() {
        let (mut world, _) = level("#... ####");
        let ram = platform(&mut world, 60.0, 0.0, Body::solid);
        let [bystander, rider] = [walker(&mut world, 20.0, 8.0), walker(&mut world, 60.0, 0.0)];
        run(&mut world, 2);
        jump(&mut world, ram);
        assert_eq!(crushes(&run(&mut world, 3)), [], "jump {number}");
        assert_eq!([ram, bystander, rider].map(|id| world[id].position.x), [-60.0, 20.0, 60.0], "jump {number}");
    }
}

#[test]
fn a_platform_that_an_event_moves_carries_its_rider() {
    let mut world = World::new(8, 8);
    let (ferry, rider) = (platform(&mut world, 0.0, 0.0, Body::solid), walker(&mut world, 0.0, 0.0));
    world.on_event(ferry, |me, world, event| {
        if matches!(event, Event::Game { .. }) {
            world[me].position += vec2(30.0, -20.0);
        }
    });
    run(&mut world, 2);
    world.emit(Event::game(ferry, "go", 0.0));
    run(&mut world, 2);
    assert_eq!(world[rider].position, vec2(30.0, -20.0));
}

#[test]
fn a_cabin_of_several_solids_carries_its_rider_as_one_would() {
    let pieces = [(-10.0, 8.0, 20.0, 8.0), (10.0, 8.0, 20.0, 8.0), (-8.0, 0.0, 8.0, 11.0), (0.0, -11.0, 40.0, 8.0)];
    for velocity in [vec2(90.0, -120.0), vec2(-90.0, 120.0), vec2(-90.0, -120.0), vec2(90.0, 120.0)] {
        let mut world = World::new(8, 8);
        let rider = walker(&mut world, 0.0, 0.0);
        // There is just the room for a step's move above its head.
        let solids = pieces.map(|(x, y, width, height)| {
            spawn(&mut world, x, if y < 0.0 { y - 2.0 } else { y }, Body::new(width, height).solid())
        });
        run(&mut world, 2);
        solids.iter().for_each(|&solid| world[solid].velocity = velocity);
        assert_eq!(run(&mut world, 30), [], "{velocity}");
        assert!(world[rider].position.abs_diff_eq(velocity / 2.0, 0.01), "{velocity}: {}", world[rider].position);
    }
}

#[test]
fn a_solid_with_a_sloping_front_drives_a_body_along_the_floor_without_crushing_it() {
    for front in [[[0, 0], [40, -40], [0, -40]], [[0, 0], [10, -40], [0, -40]], [[0, 0], [10, 0], [0, -40]]] {
        let mut world = polygons(1.0, &[("solid", &front)]);
        let ram = world.objects().find(|it| it.body().is_some()).unwrap().id();
        spawn(&mut world, 0.0, 8.0, Body::new(400.0, 8.0).solid());
        let id = walker(&mut world, 30.0, 0.0);
        world[ram].velocity.x = 60.0;
        assert_eq!(crushes(&run(&mut world, 60)), [], "{front:?}");
        assert!(world[id].position.x > 66.0 && world[id].position.y.abs() < 0.01, "{front:?}: {}", world[id].position);
    }
}

#[test]
fn a_one_way_lift_is_dropped_through_whichever_way_it_is_going() {
    for speed in [-120.0, 20.0, 120.0] {
        let mut world = World::new(8, 8);
        let (lift, hero) = (platform(&mut world, 0.0, 0.0, Body::one_way), walker(&mut world, 0.0, 0.0));
        world.attach(hero, Platformer::default());
        run(&mut world, 1);
        world[lift].velocity.y = speed;
        world.play_inputs("5 -\n1 down+jump\n40 -").unwrap();
        assert!(world[hero].position.y > world[lift].position.y + 15.0, "at {speed}: {}", world[hero].position);
    }
}
