//! The tethers of rigid bodies.

use kineo::prelude::*;

use crate::rigid::crate_body;
use crate::{RATES, assert_near, body, run, spawn};

fn tethered(position: Vec2, tether: Tether) -> (World, Id) {
    let mut world = World::new(8, 8);
    let id = spawn(&mut world, position.x, position.y, crate_body().with_mass(2.0).with_tether(tether));
    (world, id)
}

#[test]
fn a_hinge_a_rod_and_a_rope_keep_their_length_through_a_swing() {
    for tether in [Tether::hinge(Vec2::ZERO), Tether::rod(Vec2::ZERO, 50.0), Tether::rope(Vec2::ZERO, 50.0)] {
        let (mut world, id) = tethered(vec2(50.0, 0.0), tether);
        let mut furthest = 0.0_f32;
        for _ in 0..60 {
            run(&mut world, 1);
            assert_near(world[id].position.length(), 50.0, 0.5);
            furthest = furthest.min(world[id].position.x);
        }
        assert!(furthest < -45.0, "{tether:?}: {furthest}");
    }
}

#[test]
fn a_spring_stretches_by_its_load_over_its_stiffness() {
    let (mut world, id) = tethered(vec2(0.0, 20.0), Tether::spring(Vec2::ZERO, 20.0, 90.0, 20.0));
    run(&mut world, 240);
    assert_near(world[id].position.y, 20.0 + 2.0 * 900.0 / 90.0, 0.5);
}

#[test]
fn a_slider_keeps_to_its_line_and_stops_at_its_limit() {
    let (mut world, id) = tethered(vec2(10.0, 10.0), Tether::slider(vec2(3.0, 4.0)).with_limits(-5.0..=50.0));
    run(&mut world, 120);
    assert!(world[id].position.abs_diff_eq(vec2(40.0, 50.0), 0.3), "{}", world[id].position);
    assert_near(world[id].rotation, 0.0, 0.01);
}

#[test]
fn a_motor_reaches_its_speed_if_it_is_strong_enough() {
    let (mut world, id) = tethered(Vec2::ZERO, Tether::hinge(Vec2::ZERO).with_motor(3.0, 1e5));
    run(&mut world, 30);
    assert_near(body(&world, id).spin, 3.0, 0.02);
    for (force, speed) in [(4000.0, -40.0), (1000.0, 400.0)] {
        let (mut world, id) = tethered(Vec2::ZERO, Tether::slider(Vec2::Y).with_motor(-40.0, force));
        run(&mut world, 60);
        assert_near(world[id].velocity.y, speed, 2.0);
    }
}

#[test]
fn each_kind_breaks_just_over_its_strength_at_any_rate() {
    let top = vec2(0.0, -30.0);
    let kinds = [Tether::hinge(top), Tether::rope(top, 30.0), Tether::rod(top, 30.0), Tether::slider(Vec2::X)];
    for (tether, hz) in kinds.into_iter().flat_map(|tether| RATES.map(|hz| (tether, hz))) {
        for (share, breaks) in [(0.8, true), (1.3, false)] {
            let (mut world, id) = tethered(Vec2::ZERO, tether.breaking_at(share * 2.0 * 900.0));
            let events = Vec::from_iter((0..hz).flat_map(|_| (world.step(&Tick::hz(hz)), world.events().to_vec()).1));
            let has_broken =
                matches!(events[..], [Event::TetherBroke { object, other: Id::WORLD, .. }] if object == id);
            let outcome = [has_broken, body(&world, id).tethers.is_empty(), world[id].position.y > 100.0];
            assert_eq!(outcome, [breaks; 3], "{tether:?} at {hz} Hz");
        }
    }
}

#[test]
fn a_hinge_follows_its_object_and_lets_go_when_that_is_gone() {
    let mut world = World::new(8, 8);
    let hook = world.spawn(GameObject2D::empty().moving(30.0, 0.0));
    let upper =
        spawn(&mut world, 0.0, 20.0, crate_body().with_drag(3.0, 0.0).with_tether(Tether::hinge(Vec2::ZERO).on(hook)));
    let lower = spawn(&mut world, 0.0, 40.0, crate_body().with_tether(Tether::hinge(vec2(0.0, 10.0)).on(upper)));
    run(&mut world, 240);
    assert_near(world[lower].position.distance(world[hook].position), 40.0, 1.0);
    world.despawn(hook);
    run(&mut world, 60);
    assert!(world[lower].position.y > 200.0 && world[lower].position.distance(world[upper].position) < 21.0);
}
