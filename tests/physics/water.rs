//! Floating, swimming and ripples.

use kineo::Water;
use kineo::prelude::*;

use crate::rigid::crate_body;
use crate::{RATES, assert_near, play, run, spawn};

/// Water from x 0 to 200 and from y 0 to 100, over a floor.
fn pool() -> (World, Id) {
    let mut world = World::new(8, 8);
    spawn(&mut world, 100.0, 108.0, Body::new(400.0, 8.0).solid());
    let water = world.spawn(GameObject2D::water(Water::new(200.0, 100.0)));
    (world, water)
}

#[test]
fn a_body_floats_as_deep_as_its_density_says_at_any_rate() {
    let plain = || Body::new(16.0, 16.0).with_offset(0.0, 8.0);
    for hz in RATES {
        let (mut world, _) = pool();
        let bodies = [plain(), plain().with_mass(0.5), plain().with_mass(1.5), plain().with_mass(3.0)];
        let ids =
            Vec::from_iter((1..).zip(bodies).map(|(place, it)| spawn(&mut world, 40.0 * place as f32, -30.0, it)));
        (0..12 * hz).for_each(|_| world.step(&Tick::hz(hz)));
        for (&id, (y, share)) in ids.iter().zip([(0.0, 0.5), (-4.0, 0.25), (4.0, 0.75), (92.0, 1.0)]) {
            assert_near(world[id].position.y, y, 0.3);
            assert_near(world.submerged(id), share, 0.03);
        }
    }
}

#[test]
fn a_rigid_plank_that_falls_in_on_end_floats_flat() {
    let (mut world, _) = pool();
    let plank = spawn(&mut world, 100.0, -30.0, Body::new(32.0, 8.0).with_offset(0.0, 4.0).rigid());
    let light = spawn(&mut world, 30.0, -30.0, crate_body().with_mass(0.375));
    world[plank].rotation = 1.3;
    run(&mut world, 900);
    assert_near(world[plank].rotation.sin(), 0.0, 0.05);
    assert_near(world[plank].position.y, 0.0, 0.5);
    assert_near(world[light].position.y, -5.0, 0.3);
}

#[test]
fn a_splash_is_an_event_and_its_ripples_spread_and_die_away() {
    let (mut world, water) = pool();
    let stone = spawn(&mut world, 50.0, -40.0, Body::new(8.0, 8.0).with_mass(9.0));
    let events = run(&mut world, 24);
    assert!(
        matches!(events[..], [Event::Splashed { object, water: it, speed, .. }] if (object, it) == (stone, water) && speed > 200.0)
    );
    let height = |world: &World, x| world[water].as_water().unwrap().surface_at(x);
    assert!(height(&world, 50.0) > 2.0 && height(&world, 120.0).abs() < 0.01);
    let highest = (0..120).map(|_| (run(&mut world, 1), height(&world, 120.0).abs()).1).fold(0.0, f32::max);
    assert!(highest > 0.5, "{highest}");
    run(&mut world, 900);
    assert!((0..200).all(|x| height(&world, x as f32) == 0.0));
}

#[test]
fn the_hero_floats_swims_along_and_jumps_out() {
    let (mut world, _) = pool();
    let hero = spawn(&mut world, 20.0, -40.0, Body::new(8.0, 16.0));
    world.attach(hero, Platformer::default());
    play(&mut world, "300 -, 60 right");
    assert!(world[hero].position.x > 50.0 && (2.0..14.0).contains(&world[hero].position.y), "{}", world[hero].position);
    play(&mut world, "18 jump");
    assert!(world[hero].position.y < -8.0, "{}", world[hero].position);
}
