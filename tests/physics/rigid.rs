//! Bodies that tumble, roll and stack.

use kineo::prelude::*;

use crate::{RATES, assert_near, body, crushed, level, play, run, spawn};

pub fn crate_body() -> Body {
    Body::new(16.0, 16.0).with_offset(0.0, 8.0).rigid()
}

/// A floor of tiles whose top is at y 0, from x 0 to 800.
pub fn floor() -> (World, Id) {
    level(&"#".repeat(100))
}

fn hero(world: &mut World, x: f32, y: f32) -> Id {
    let hero = spawn(world, x, y, Body::new(8.0, 14.0).with_mass(1.0));
    world.attach(hero, Platformer::default());
    hero
}

#[test]
fn a_stack_of_twenty_crates_stands_for_ten_minutes_and_sleeps() {
    for hz in RATES {
        let (mut world, _) = floor();
        let stack = Vec::from_iter((0..20).map(|row| spawn(&mut world, 100.0, -8.0 - 16.0 * row as f32, crate_body())));
        (0..hz * if hz == 60 { 600 } else { 20 }).for_each(|_| world.step(&Tick::hz(hz)));
        for (row, &id) in stack.iter().enumerate() {
            let (position, expected) = (world[id].position, vec2(100.0, -8.0 - 16.0 * row as f32));
            assert!(
                position.abs_diff_eq(expected, 0.35 * (row + 1) as f32),
                "at {hz} Hz, crate {row} is at {position}"
            );
            assert!(body(&world, id).is_asleep(), "at {hz} Hz, crate {row} is awake");
        }
    }
}

#[test]
fn a_crate_that_lands_on_a_corner_falls_flat_and_bumps_the_tiles() {
    let (mut world, tiles) = floor();
    let id = spawn(&mut world, 100.0, -40.0, crate_body());
    world[id].rotation = 0.5;
    let events = run(&mut world, 240);
    let Some(&Event::Bumped { object, other, normal, speed, .. }) = events.first() else { panic!("{events:?}") };
    assert_eq!((object, other, normal.round()), (id, tiles, vec2(0.0, -1.0)));
    assert_near(speed, (2.0_f32 * 900.0 * 29.0).sqrt(), 20.0);
    assert_near((world[id].rotation * 2.0).sin(), 0.0, 0.02);
    assert_near(world[id].position.y, -8.0, 0.2);
}

#[test]
fn a_sliding_crate_meets_no_seam_between_tiles_layers_blocks_or_one_way_platforms() {
    for tile in ["#", "-"] {
        let (mut world, _) = level(&tile.repeat(20));
        world.spawn(GameObject2D::tiles(TileGrid::from_text(8, &tile.repeat(20)).unwrap()).at(160.0, 0.0));
        for x in [340.0, 380.0, 420.0, 460.0] {
            let block = Body::new(40.0, 8.0);
            spawn(&mut world, x, 8.0, if tile == "#" { block.solid() } else { block.one_way() });
        }
        let id = spawn(&mut world, 20.0, -8.0, crate_body().with_friction(0.0));
        run(&mut world, 20);
        world[id].velocity.x = 200.0;
        for _ in 0..125 {
            assert_eq!(run(&mut world, 1), [], "on `{tile}` at {}", world[id].position);
            assert_near(world[id].velocity.x, 200.0, 0.5);
            assert_near(world[id].rotation, 0.0, 0.01);
        }
    }
}

#[test]
fn a_crate_slides_off_a_cliff_and_up_past_a_ledge_with_no_snag() {
    for speed in [30.0, 200.0, 900.0, -200.0] {
        let (mut world, _) = level(&"########## ".repeat(20));
        let id = spawn(&mut world, 40.0, -8.0, crate_body().with_friction(0.0));
        run(&mut world, 20);
        world[id].velocity.x = speed;
        while (world[id].position.x - 40.0).abs() < 39.0 {
            run(&mut world, 1);
            assert_near(world[id].velocity.x, speed, 0.5);
        }
    }
    let (mut world, _) = level(&"########## ".repeat(20));
    world.gravity = vec2(900.0, 0.0);
    let id = spawn(&mut world, -8.0, 80.0, crate_body().with_friction(0.0));
    run(&mut world, 20);
    world[id].velocity.y = -200.0;
    while world[id].position.y > 1.0 {
        run(&mut world, 1);
        assert_near(world[id].velocity.y, -200.0, 0.5);
    }
}

#[test]
fn a_wheel_rolls_down_a_slope_of_tiles_as_a_disc_does() {
    let rows = Vec::from_iter((0..30).map(|row| format!("{}\\{}", "#".repeat(row), ".".repeat(29 - row))));
    let (mut world, _) = level(&rows.join(" "));
    let id = spawn(&mut world, 10.0, 10.0 - 6.0 * 2.0_f32.sqrt(), Body::circle(6.0).rigid().with_friction(1.0));
    run(&mut world, 50);
    let speed = world[id].velocity.length();
    assert_near(speed, 2.0 / 3.0 * 900.0 * 0.5_f32.sqrt() * 50.0 / 60.0, 8.0);
    assert_near(body(&world, id).spin * 6.0, speed, 8.0);
}

#[test]
fn it_passes_up_through_a_one_way_platform_and_rests_on_it() {
    let (mut world, _) = level("--------");
    let id = spawn(&mut world, 32.0, 30.0, crate_body());
    world[id].apply_impulse(vec2(0.0, -330.0));
    run(&mut world, 120);
    assert!(world[id].position.abs_diff_eq(vec2(32.0, -8.0), 0.3), "{}", world[id].position);
}

#[test]
fn friction_bounce_impulses_and_torque_do_what_their_numbers_say() {
    let (mut world, _) = floor();
    let sliding = spawn(&mut world, 20.0, -8.0, crate_body().with_friction(0.25).with_mass(4.0));
    let ball = spawn(&mut world, 400.0, -104.0, Body::circle(4.0).rigid().bouncing(0.5));
    let floating = spawn(&mut world, 600.0, -100.0, crate_body().with_gravity_scale(0.0).with_mass(3.0));
    world[sliding].apply_impulse(vec2(600.0, 0.0));
    let mut highest = 0.0_f32;
    for tick in 0..60 {
        world[floating].body_mut().unwrap().apply_torque(256.0);
        run(&mut world, 1);
        highest = highest.min(if tick > 30 { world[ball].position.y + 4.0 } else { 0.0 });
    }
    assert_near(world[sliding].position.x, 20.0 + 150.0 * 150.0 / (2.0 * 0.25 * 900.0), 2.0);
    assert_near(highest, -25.0, 3.0);
    assert_near(body(&world, floating).spin, 256.0 / (3.0 * 512.0 / 12.0), 0.05);
}

#[test]
fn a_fast_ball_does_not_pass_through_a_thin_wall() {
    let (mut world, _) = level("..........# ..........# ..........#");
    let id = spawn(&mut world, 0.0, 12.0, Body::circle(2.0).rigid().with_gravity_scale(0.0));
    world[id].velocity.x = 3000.0;
    run(&mut world, 20);
    assert!(world[id].position.x < 80.0, "{}", world[id].position);
}

#[test]
fn a_fast_crate_does_not_pass_through_another() {
    for start in [-300.0, -306.0, -312.0, -318.0] {
        let mut world = World::new(8, 8);
        let [fast, still] = [start, 0.0].map(|x| spawn(&mut world, x, 0.0, crate_body()));
        world[fast].velocity.x = 1500.0;
        run(&mut world, 20);
        assert!(world[fast].position.x < world[still].position.x && world[still].velocity.x > 700.0, "from {start}");
    }
}

#[test]
fn a_sleeping_crate_falls_when_its_tiles_are_removed_and_rides_a_lift() {
    let (mut world, tiles) = level("####");
    let id = spawn(&mut world, 16.0, -8.0, crate_body());
    let lift = spawn(&mut world, 16.0, 48.0, Body::new(60.0, 8.0).solid());
    run(&mut world, 240);
    assert!(body(&world, id).is_asleep());
    world[tiles].body_mut().unwrap().grid_mut().map(|grid| *grid = TileGrid::from_text(8, "....").unwrap()).unwrap();
    run(&mut world, 240);
    assert_near(world[id].position.y, 32.0, 0.3);
    world[lift].velocity = vec2(20.0, -30.0);
    run(&mut world, 120);
    assert!((world[id].position - world[lift].position).abs_diff_eq(vec2(0.0, -16.0), 1.0), "{}", world[id].position);
}

#[test]
fn it_touches_with_the_shape_that_it_has_turned_to() {
    let mut world = World::new(8, 8);
    let bar = spawn(&mut world, 0.0, 0.0, Body::new(40.0, 2.0).with_offset(0.0, 1.0).rigid().with_gravity_scale(0.0));
    world[bar].body_mut().unwrap().spin = 1.0;
    let coin = spawn(&mut world, 0.0, 16.0, Body::circle(2.0).reporting());
    let touches = |events: Vec<Event>| events.iter().filter(|it| matches!(it, Event::TouchBegan(_))).count();
    assert_eq!(touches(run(&mut world, 75)), 0);
    assert_eq!(touches(run(&mut world, 20)), 1);
    assert_eq!(world.touches().next().map(|it| [it.object, it.other].contains(&coin)), Some(true));
}

#[test]
fn crates_whose_art_gave_their_shape_touch_a_sword_once_and_each_other_never() {
    let art = |name| {
        let descriptor =
            format!(r#"{{"boxes": [{{"name": "{name}", "x": -8, "y": -15, "width": 16, "height": 16}}]}}"#);
        crate::fixtures::sheet(&descriptor, "a").unwrap()
    };
    let (mut world, _) = floor();
    for y in [0.0, -16.0] {
        let body = Body::from_box(art("solid"), "solid").unwrap().rigid();
        world.spawn(GameObject2D::new(art("solid")).at(50.0, y).with_body(body));
    }
    assert_eq!(run(&mut world, 30), []);
    world.spawn(GameObject2D::new(art("sword")).at(50.0, -26.0));
    let events = run(&mut world, 1);
    assert!(matches!(&events[..], [Event::TouchBegan(it)] if it.between("sword", "solid").is_some()), "{events:?}");
}

#[test]
fn the_hero_pushes_a_light_crate_and_not_a_heavy_one() {
    for hz in RATES {
        let moved = [0.5, 500.0].map(|mass| {
            let (mut world, _) = floor();
            let (hero, id) = (hero(&mut world, 20.0, 0.0), spawn(&mut world, 50.0, -8.0, crate_body().with_mass(mass)));
            for _ in 0..2 * hz {
                world.step(&Tick::hz(hz).holding("right"));
                assert_eq!(crushed(world.events()), []);
                assert!(world[hero].position.x + 11.0 < world[id].position.x && body(&world, hero).on_ground());
            }
            world[id].position.x - 50.0
        });
        assert!(moved[0] > 60.0 && moved[1] < 1.0, "at {hz} Hz: {moved:?}");
    }
}

#[test]
fn the_hero_pushes_a_crate_that_he_is_leaning_on_once_it_is_light_enough() {
    let (mut world, _) = floor();
    let (_, id) = (hero(&mut world, 20.0, 0.0), spawn(&mut world, 50.0, -8.0, crate_body().with_mass(1e6)));
    play(&mut world, "90 right");
    world[id].set_body(Some(crate_body().with_mass(2.0)));
    play(&mut world, "120 right");
    assert!(world[id].position.x > 70.0, "{}", world[id].position);
}

#[test]
fn the_hero_stands_still_on_a_stack_rides_a_sliding_crate_and_jumps_off() {
    let (mut world, _) = floor();
    let [lower, upper] = [-8.0, -24.0].map(|y| spawn(&mut world, 50.0, y, crate_body().with_friction(0.02)));
    let hero = hero(&mut world, 50.0, -60.0);
    run(&mut world, 60);
    let rest = world[hero].position;
    for _ in 0..200 {
        run(&mut world, 1);
        assert!(world[hero].position.abs_diff_eq(rest, 0.2) && body(&world, hero).ground() == Some(upper));
    }
    for id in [lower, upper] {
        world[id].velocity.x = 60.0;
    }
    run(&mut world, 60);
    assert!(world[upper].position.x > 80.0);
    assert_near(world[hero].position.x, world[upper].position.x, 1.5);
    play(&mut world, "12 jump");
    assert!(world[hero].position.y < -50.0);
}

#[test]
fn a_crate_that_falls_on_the_hero_rests_on_him_and_does_not_crush_him() {
    for (y, mass) in [(-80.0, 1.0), (-300.0, 1.0), (-80.0, 8.0), (-17.0, 1.0)] {
        let (mut world, _) = floor();
        let (hero, id) = (hero(&mut world, 50.0, 0.0), spawn(&mut world, 50.0, y, crate_body().with_mass(mass)));
        assert_eq!(crushed(&run(&mut world, 180)), []);
        assert_eq!(world[hero].position, vec2(50.0, 0.0), "a mass of {mass} from {y}");
        assert_near(world[id].position.y, -22.5, 1.0);
    }
}

#[test]
fn the_hero_tips_a_seesaw_and_walks_over_it() {
    for hz in RATES {
        let (mut world, _) = floor();
        let beam = Body::new(80.0, 4.0).with_offset(0.0, 2.0).rigid().with_tether(Tether::hinge(vec2(100.0, -12.0)));
        let beam = spawn(&mut world, 100.0, -12.0, beam);
        let hero = hero(&mut world, 70.0, -30.0);
        (0..hz).for_each(|_| world.step(&Tick::hz(hz)));
        assert_near(world[beam].rotation, -0.255, 0.02);
        assert_eq!(body(&world, hero).ground(), Some(beam));
        while world[hero].position.x < 125.0 && world.ticks() < u64::from(3 * hz) {
            world.step(&Tick::hz(hz).holding("right"));
            assert_eq!(crushed(world.events()), []);
        }
        (0..hz).for_each(|_| world.step(&Tick::hz(hz)));
        assert_near(world[beam].rotation, 0.255, 0.02);
    }
}

#[test]
fn numbers_that_make_no_sense_spoil_no_other_body() {
    for bad in [f32::NAN, f32::INFINITY, -1e30, 0.0] {
        let (mut world, _) = floor();
        let sound = spawn(&mut world, 300.0, -8.0, crate_body());
        let tether = Tether::spring(Vec2::splat(bad), bad, bad, bad).with_offset(bad, bad).breaking_at(bad);
        let odd = crate_body().with_mass(bad).with_friction(bad).with_drag(bad, bad).with_gravity_scale(bad);
        let ids = [odd, crate_body().with_tether(tether), crate_body(), crate_body()]
            .map(|it| spawn(&mut world, 50.0, -8.0, it));
        run(&mut world, 5);
        world[ids[2]].velocity.x = bad;
        world[ids[3]].rotation = bad;
        world[ids[3]].body_mut().unwrap().apply_torque(bad);
        run(&mut world, 30);
        world.step(&Tick::new(Duration::from_secs(3600)));
        world.step(&Tick::new(Duration::ZERO));
        assert!(world[sound].position.abs_diff_eq(vec2(300.0, -8.0), 0.3), "{bad}: {}", world[sound].position);
    }
}

#[test]
fn the_hero_pushes_a_crate_off_a_bridge_and_on_along_the_bank() {
    for (x, key, way) in [(100.0, "left", -1.0), (10.0, "right", 1.0)] {
        for sag in [3.0, 8.0] {
            let (mut world, tiles) = level(&format!("{0}{1}{0}", "#".repeat(60), ".".repeat(14)));
            world[tiles].teleport(vec2(-480.0, 0.0));
            world.spawn(GameObject2D::cloth(kineo::Cloth::bridge(vec2(112.0, 0.0), 12, sag)));
            let (hero, id) = (hero(&mut world, x, -6.0), spawn(&mut world, 56.0, -24.0, crate_body()));
            play(&mut world, &format!("120 -, 240 {key}"));
            assert!((world[id].position.x - 56.0) * way > 150.0, "{} and {}", world[hero].position, world[id].position);
        }
    }
}
