//! Forces and collisions against their closed forms. Each test states its error.

use std::f32::consts::{PI, TAU};

use kineo::prelude::*;

use crate::{RATES, assert_near, body, level, run};

fn floating(body: Body, position: Vec2, velocity: Vec2) -> (World, Id) {
    let mut world = World::new(8, 8);
    let id =
        world.spawn(GameObject2D::empty().at(position.x, position.y).moving(velocity.x, velocity.y).with_body(body));
    (world, id)
}

/// The time, position and velocity after each tick.
fn track((mut world, id): (World, Id), hz: u32, seconds: u32) -> Vec<(f32, Vec2, Vec2)> {
    let step = |_| {
        world.step(&Tick::hz(hz));
        (world.time().as_secs_f32(), world[id].position, world[id].velocity)
    };
    (0..hz * seconds).map(step).collect()
}

fn weightless() -> Body {
    Body::circle(4.0).with_gravity_scale(0.0)
}

#[test]
fn a_throw_is_a_parabola_within_a_hundredth_of_a_pixel() {
    for hz in RATES {
        for (time, place, _) in track(floating(Body::circle(4.0), Vec2::ZERO, vec2(50.0, -400.0)), hz, 1) {
            assert!(
                place.abs_diff_eq(vec2(50.0 * time, 450.0 * time * time - 400.0 * time), 0.01),
                "{place} at {time}"
            );
        }
    }
}

#[test]
fn bounces_follow_the_exact_path_within_a_tenth_of_a_pixel_and_come_to_rest() {
    for hz in RATES {
        let (mut world, _) = level("#####");
        let ball = world.spawn(GameObject2D::empty().at(20.0, -104.0).with_body(Body::circle(4.0).bouncing(0.8)));
        let path = track((world, ball), hz, 6);
        for &(time, place, _) in path.iter().take_while(|(time, ..)| *time < 3.0) {
            // As if it had been launched from the floor, half a flight before the start.
            let mut speed = (2.0 * 900.0 * 100.0_f32).sqrt();
            let mut since = time + speed / 900.0;
            while since > 2.0 * speed / 900.0 {
                (since, speed) = (since - 2.0 * speed / 900.0, speed * 0.8);
            }
            assert_near(-4.0 - place.y, speed * since - 450.0 * since * since, 0.1);
        }
        assert_eq!((path[path.len() - 1].1, path[path.len() - 1].2), (vec2(20.0, -4.0), Vec2::ZERO));
    }
}

#[test]
fn a_ball_dropped_on_a_slope_of_45_degrees_flies_off_level() {
    let (mut world, _) = level(r"\.. #\. ##\");
    let ball =
        world.spawn(GameObject2D::empty().at(12.0, -20.0).moving(0.0, 120.0).with_body(weightless().bouncing(1.0)));
    run(&mut world, 20);
    assert!(world[ball].velocity.abs_diff_eq(vec2(120.0, 0.0), 0.01), "{}", world[ball].velocity);
}

#[test]
fn a_spring_follows_its_damped_sine_within_one_percent_of_its_stretch() {
    for (hz, damping) in RATES.into_iter().flat_map(|hz| [(hz, 0.0), (hz, 1.5)]) {
        let weight = weightless().with_mass(2.0).with_tether(Tether::spring(Vec2::ZERO, 50.0, 80.0, damping));
        let (decay, stiffness) = (damping / 4.0, 40.0);
        let rate = f32::sqrt(stiffness - decay * decay);
        for (time, place, _) in track(floating(weight, vec2(70.0, 0.0), Vec2::ZERO), hz, 5) {
            let swing = (rate * time).cos() + decay / rate * (rate * time).sin();
            assert_near(place.x, 50.0 + 20.0 * (-decay * time).exp() * swing, 0.2);
        }
    }
}

#[test]
fn a_very_stiff_spring_stays_bounded_in_a_long_step() {
    let weight = weightless().with_tether(Tether::spring(Vec2::ZERO, 0.0, 1e6, 0.0));
    assert!(
        track(floating(weight, vec2(5.0, 0.0), Vec2::ZERO), 10, 5).iter().all(|(_, place, _)| place.length() < 5.1)
    );
}

#[test]
fn a_pendulum_keeps_its_length_and_has_its_period_and_height_within_half_a_percent() {
    for (hz, tether) in RATES.into_iter().flat_map(|hz| [(hz, Tether::rod as fn(_, _) -> _), (hz, Tether::rope)]) {
        let start = Vec2::from_angle(PI / 6.0) * 60.0;
        let path = track(floating(Body::circle(4.0).with_tether(tether(Vec2::ZERO, 60.0)), start, Vec2::ZERO), hz, 20);
        path.iter().for_each(|(_, place, _)| assert_near(place.length(), 60.0, 0.01));
        let crossings: Vec<_> =
            path.windows(2).filter(|pair| pair[0].1.x > 0.0 && pair[1].1.x <= 0.0).map(|pair| pair[1].0).collect();
        // From 60°, the period is 1.07318 times that of a small swing.
        let period = (crossings[crossings.len() - 1] - crossings[0]) / (crossings.len() - 1) as f32;
        assert_near(period / (TAU * (60.0_f32 / 900.0).sqrt() * 1.07318), 1.0, 0.005);
        let highest = path[path.len() - 4 * hz as usize..].iter().map(|(_, place, _)| place.y).fold(f32::MAX, f32::min);
        assert_near(highest, start.y, 0.15);
    }
}

#[test]
fn a_rope_is_slack_until_it_is_taut_and_follows_its_object() {
    let (mut world, id) = floating(Body::circle(4.0), vec2(0.0, 10.0), Vec2::ZERO);
    let hook = world.spawn(GameObject2D::empty());
    world[id].body_mut().unwrap().tethers.push(Tether::rope(Vec2::ZERO, 60.0).on(hook));
    run(&mut world, 12);
    assert_near(world[id].position.y, 28.0, 0.01);
    run(&mut world, 60);
    world[hook].velocity.y = -30.0;
    run(&mut world, 60);
    assert_near(world[id].position.y, 30.0, 0.05);
    world.despawn(hook);
    run(&mut world, 60);
    assert!(world[id].position.y > 300.0);
}

#[test]
fn linear_and_quadratic_drag_follow_their_curves_within_a_tenth_of_a_percent() {
    for hz in RATES {
        for (time, place, velocity) in
            track(floating(Body::circle(4.0).with_drag(3.0, 0.0), Vec2::ZERO, vec2(300.0, 0.0)), hz, 2)
        {
            let left = (-3.0 * time).exp();
            assert!(velocity.abs_diff_eq(vec2(300.0 * left, 300.0 * (1.0 - left)), 0.3), "{velocity} at {time}");
            assert_near(place.x, 100.0 * (1.0 - left), 0.1);
        }
        for (time, place, velocity) in
            track(floating(Body::circle(4.0).with_drag(0.0, 0.01), Vec2::ZERO, Vec2::ZERO), hz, 2)
        {
            assert_near(velocity.y, 300.0 * (3.0 * time).tanh(), 0.3);
            assert_near(place.y, 100.0 * (3.0 * time).cosh().ln(), 0.5);
        }
    }
}

#[test]
fn friction_stops_a_slide_in_the_distance_that_energy_gives_within_a_fifth_of_a_pixel() {
    for hz in RATES {
        let (mut world, _) = level(&"#".repeat(20));
        let id = world.spawn(GameObject2D::empty().at(10.0, 0.0).with_body(Body::new(8.0, 8.0).with_friction(0.25)));
        run(&mut world, 1);
        world[id].velocity.x = 150.0;
        let (_, place, velocity) = track((world, id), hz, 2).pop().unwrap();
        assert_near(place.x, 60.0, 0.2);
        assert_eq!(velocity, Vec2::ZERO);
    }
}

#[test]
fn a_drive_gains_energy_at_its_power_and_stops_at_its_target() {
    let mut car = weightless().with_mass(4.0);
    car.drive = Some(Drive::new(vec2(100.0, 0.0), 10_000.0));
    for (time, _, velocity) in track(floating(car.clone(), Vec2::ZERO, Vec2::ZERO), 60, 3) {
        assert_near(velocity.x, (5000.0 * time).sqrt().min(100.0), 0.01);
    }
    car.drive = Some(Drive::wheels(100.0, 10_000.0));
    assert_eq!(track(floating(car, Vec2::ZERO, Vec2::ZERO), 60, 1)[59].2, Vec2::ZERO, "wheels need the ground");
}

#[test]
fn forces_impulses_and_torques_act_through_mass_and_inertia() {
    let (mut world, id) = floating(Body::new(6.0, 12.0).with_gravity_scale(0.0).with_mass(2.0), Vec2::ZERO, Vec2::ZERO);
    assert_eq!(body(&world, id).inertia(), 30.0);
    // At its top, six pixels above its centre.
    world[id].apply_impulse_at(vec2(10.0, 0.0), vec2(0.0, -12.0));
    assert_eq!((world[id].velocity, body(&world, id).spin), (vec2(5.0, 0.0), 2.0));
    let body_mut = world[id].body_mut().unwrap();
    body_mut.apply_torque(60.0);
    body_mut.apply_force(vec2(0.0, 8.0));
    (0..2).for_each(|_| world.step(&Tick::new(Duration::from_secs(1))));
    assert_eq!((world[id].rotation, world[id].position), (7.0, vec2(10.0, 6.0)));
}

#[test]
fn a_head_on_collision_gives_the_textbook_speeds_and_places_even_when_too_fast_to_overlap() {
    for (speed, restitution, after) in [
        (120.0, 1.0, [-0.5, 0.5]),
        (60_000.0, 1.0, [-0.5, 0.5]),
        (120.0, 0.0, [0.25, 0.25]),
        (120.0, 0.5, [-0.125, 0.375]),
    ] {
        let (mut world, light) = floating(weightless().bouncing(restitution), Vec2::ZERO, vec2(speed, 0.0));
        let heavy = world.spawn(GameObject2D::empty().at(29.0, 0.0).with_body(weightless().with_mass(3.0)));
        run(&mut world, 30);
        for (id, share, met_at) in [(light, after[0], 21.0), (heavy, after[1], 29.0)] {
            assert_near(world[id].velocity.x / speed, share, 1e-4);
            assert_near(world[id].position.x, met_at + share * (speed / 2.0 - 21.0), speed * 1e-4);
        }
    }
}

#[test]
fn a_crowd_keeps_its_momentum_and_with_full_restitution_its_energy() {
    for seed in 0..20 {
        let (mut world, mut random) = (World::new(8, 8), fastrand::Rng::with_seed(seed));
        let restitution = if seed % 2 == 0 { 1.0 } else { random.f32() };
        for index in 0..30 {
            let shape = if random.bool() { weightless() } else { Body::new(7.0, 9.0).with_gravity_scale(0.0) };
            let place = vec2((index % 6) as f32 - 2.5, (index / 6) as f32 - 2.0) * 20.0;
            let object =
                GameObject2D::empty().at(place.x, place.y).moving(-place.x * random.f32() * 4.0, -place.y * 2.0);
            world.spawn(object.with_body(shape.bouncing(restitution).with_mass(1.0 + random.f32() * 5.0)));
        }
        let totals = |world: &World| {
            let each = world.objects().map(|it| (it.velocity * it.body().unwrap().mass(), it.velocity));
            each.fold((Vec2::ZERO, 0.0), |(momentum, energy), (own, velocity)| {
                (momentum + own, energy + own.dot(velocity))
            })
        };
        let (before, bumps, after) = (totals(&world), run(&mut world, 90).len(), totals(&world));
        assert!(bumps > 10 && after.0.abs_diff_eq(before.0, 0.05), "seed {seed}: {before:?} became {after:?}");
        assert!(after.1 <= before.1 * 1.001 && (restitution < 1.0 || after.1 >= before.1 * 0.999), "seed {seed}");
    }
}

#[test]
fn a_body_stands_on_a_crate_and_those_with_no_mass_pass_through_it() {
    let (mut world, _) = level("#####");
    let drop = |world: &mut World, y, body| world.spawn(GameObject2D::empty().at(20.0, y).with_body(body));
    let [lower, upper] = [0.0, -30.0].map(|y| drop(&mut world, y, Body::new(8.0, 8.0).with_mass(1.0)));
    let ghost = drop(&mut world, -60.0, Body::new(8.0, 8.0));
    run(&mut world, 120);
    assert_eq!(
        (world[lower].position.y, world[ghost].position.y, body(&world, upper).ground()),
        (0.0, 0.0, Some(lower))
    );
    assert_near(world[upper].position.y, -8.0, 0.01);
}

#[test]
fn a_ball_keeps_its_pace_along_a_floor_whether_it_rolls_or_bounces() {
    for hz in RATES {
        for (height, speed) in [(0.0, 50.0), (0.0, 900.0), (1.0, 50.0), (30.0, 200.0)] {
            let (mut world, _) = level(&"#".repeat(250));
            let ball = GameObject2D::empty().at(4.0, -4.0 - height).moving(speed, 0.0);
            let ball = world.spawn(ball.with_body(Body::circle(4.0).bouncing(0.6)));
            for (time, place, _) in track((world, ball), hz, 2) {
                assert_near(place.x, 4.0 + speed * time, 0.05);
            }
        }
    }
}

#[test]
fn a_ball_rolls_down_a_slope_at_half_of_gravity_and_off_a_wall_with_no_hop() {
    for hz in RATES {
        let rows: Vec<_> = (0..40).map(|row| "#".repeat(row) + r"\").collect();
        let (mut world, _) = level(&rows.join(" "));
        let ball = world.spawn(GameObject2D::empty().at(12.0, 4.0).with_body(Body::circle(4.0).bouncing(0.0)));
        assert_near(track((world, ball), hz, 1)[hz as usize - 1].1.x, 12.0 + 225.0, 8.0);

        let (mut world, _) = level("........# #########");
        let ball = GameObject2D::empty().at(11.0, 4.0).moving(100.0, 0.0);
        let ball = world.spawn(ball.with_body(Body::circle(4.0).bouncing(1.0)));
        for (time, place, _) in track((world, ball), hz, 1) {
            assert!(place.abs_diff_eq(vec2(60.0 - (49.0 - 100.0 * time).abs(), 4.0), 0.01), "{place} at {hz} Hz");
        }
    }
}

#[test]
fn a_spin_is_as_fast_after_hours_of_it() {
    let (mut world, id) = floating(weightless(), Vec2::ZERO, Vec2::ZERO);
    world[id].body_mut().unwrap().spin = 6.0;
    (0..3 * 3600).for_each(|_| world.step(&Tick::hz(1)));
    let before = world[id].rotation;
    (0..240).for_each(|_| world.step(&Tick::hz(240)));
    assert_near((world[id].rotation - before).rem_euclid(TAU), 6.0, 0.002);
}
