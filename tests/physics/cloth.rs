//! Ropes, bridges, capes and flags.

use kineo::Cloth;
use kineo::prelude::*;

use crate::{RATES, assert_near, body, level, play, run, spawn};

fn points(world: &World, id: Id) -> Vec<Vec2> {
    world[id].as_cloth().unwrap().points().map(|point| point + world[id].position).collect()
}

fn length(points: &[Vec2]) -> f32 {
    points.windows(2).map(|pair| pair[0].distance(pair[1])).sum()
}

fn hero(world: &mut World, x: f32, y: f32) -> Id {
    let hero = spawn(world, x, y, Body::new(8.0, 16.0));
    world.attach(hero, Platformer::default());
    hero
}

#[test]
fn a_rope_and_a_flag_in_wind_take_the_same_shape_at_any_tick_rate() {
    for cloth in [Cloth::rope(vec2(60.0, 0.0), 15), Cloth::flag(32.0, 16.0), Cloth::cape(12.0, 20.0)] {
        let shapes = RATES.map(|hz| {
            let mut world = World::new(8, 8);
            world.wind = vec2(150.0, 0.0);
            let id = world.spawn(GameObject2D::cloth(cloth.clone()).moving(-30.0, 0.0));
            (0..hz).for_each(|_| world.step(&Tick::hz(hz)));
            points(&world, id)
        });
        for (shape, hz) in shapes.iter().zip(RATES) {
            let furthest = shape.iter().zip(&shapes[1]).map(|(a, b)| a.distance(*b)).fold(0.0, f32::max);
            assert!(furthest < 1.0, "{furthest} at {hz} Hz");
        }
    }
}

#[test]
fn wind_lifts_a_flag_that_hangs_without_it() {
    let mut world = World::new(8, 8);
    let id = world.spawn(GameObject2D::cloth(Cloth::flag(32.0, 16.0)));
    let reach = |world: &mut World| (run(world, 180), points(world, id).iter().map(|it| it.x).fold(0.0, f32::max)).1;
    let calm = reach(&mut world);
    world.wind.x = 300.0;
    assert!(calm < 22.0 && reach(&mut world) > 28.0, "{calm}");
}

#[test]
fn no_teleport_or_long_frame_stretches_or_flings_a_rope() {
    for seed in 0..20 {
        let (mut world, mut random) = (World::new(8, 8), fastrand::Rng::with_seed(seed));
        let id = world.spawn(GameObject2D::cloth(Cloth::rope(vec2(0.0, 60.0), 15)));
        for _ in 0..60 {
            let reach = random.choice([0.0, 3.0, 40.0, 100_000.0]).unwrap();
            world[id].position += vec2(random.f32() - 0.5, random.f32() - 0.5) * reach;
            world.step(&Tick::new(Duration::from_millis(random.choice([0, 4, 16, 16, 300, 60_000]).unwrap())));
            let own = Vec::from_iter(world[id].as_cloth().unwrap().points());
            assert!(length(&own) < 63.0 && own.iter().all(|it| it.length() < 60.1), "seed {seed}: {}", length(&own));
        }
    }
    let mut world = World::new(8, 8);
    let id = world.spawn(GameObject2D::cloth(Cloth::rope(vec2(0.0, 60.0), 15)));
    run(&mut world, 60);
    world[id].teleport(vec2(5000.0, 0.0));
    for _ in 0..30 {
        run(&mut world, 1);
        assert!(points(&world, id)[15].abs_diff_eq(vec2(5000.0, 60.0), 0.5));
    }
}

#[test]
fn a_rope_lies_on_tiles_and_slopes_and_a_cut_end_falls_onto_them() {
    let (mut world, _) = level("............/# ##############");
    let id = world.spawn(GameObject2D::cloth(Cloth::rope(vec2(80.0, 0.0), 20)).at(24.0, -20.0));
    for tick in 0..360 {
        if tick == 180 {
            world[id].as_cloth_mut().unwrap().cut(2);
        }
        run(&mut world, 1);
        assert!(points(&world, id).iter().all(|&point| world.overlapping(point, &["solid"]).is_empty()), "{tick}");
    }
    let rest = points(&world, id);
    assert!(rest[2].abs_diff_eq(vec2(24.0, -12.0), 2.0) && rest[3..].iter().all(|it| it.y > 0.0), "{rest:?}");
}

#[test]
fn a_pin_follows_another_object_and_lets_go_when_that_is_gone() {
    let mut world = World::new(8, 8);
    let kite = world.spawn(GameObject2D::empty().at(40.0, 0.0).moving(0.0, -10.0));
    let mut rope = Cloth::rope(vec2(60.0, 0.0), 10);
    rope.pin_to(10, kite);
    let id = world.spawn(GameObject2D::cloth(rope));
    run(&mut world, 60);
    assert!(points(&world, id)[10].abs_diff_eq(world[kite].position, 0.01));
    world.despawn(kite);
    run(&mut world, 900);
    assert!(points(&world, id)[10].abs_diff_eq(vec2(0.0, 60.0), 1.0));
}

#[test]
fn the_hero_weighs_a_bridge_down_and_walks_across_without_leaving_it() {
    for hz in RATES {
        let (mut world, _) = level("###............###");
        let bridge = world.spawn(GameObject2D::cloth(Cloth::bridge(vec2(96.0, 0.0), 12, 10.0)).at(24.0, 0.0));
        let hero = hero(&mut world, 48.0, -20.0);
        (0..3 * hz).for_each(|_| world.step(&Tick::hz(hz)));
        let loaded = points(&world, bridge);
        assert!(loaded[3].y > loaded[9].y + 1.5, "{loaded:?}");
        assert_near(world[hero].position.y, loaded[3].y, 2.0);
        assert_eq!(body(&world, hero).ground(), Some(bridge));
        while world[hero].position.x < 130.0 {
            world.step(&Tick::hz(hz).holding("right"));
            assert!(
                body(&world, hero).on_ground() && world.ticks() < u64::from(5 * hz),
                "at {hz} Hz: {}",
                world[hero].position
            );
        }
    }
}

#[test]
fn the_hero_grabs_a_rope_swings_climbs_and_jumps_off() {
    let mut world = World::new(8, 8);
    let rope = world.spawn(GameObject2D::cloth(Cloth::rope(vec2(0.0, 80.0), 16).climbable()));
    let hero = hero(&mut world, -10.0, 70.0);
    world[hero].velocity.x = 120.0;
    play(&mut world, "6 up+right");
    assert_eq!(world.rope_of(hero), Some(rope));
    let hand = |world: &World| world[hero].position - vec2(0.0, 12.0);
    let mut furthest = 0.0_f32;
    for _ in 0..240 {
        let key = if world[hero].velocity.x > 0.0 { "1 right" } else { "1 left" };
        play(&mut world, key);
        assert!(hand(&world).length() < 72.0, "{}", hand(&world));
        furthest = furthest.max(hand(&world).x);
    }
    assert!(furthest > 35.0, "{furthest}");

    play(&mut world, "30 up");
    assert!(hand(&world).length() < 50.0, "{}", hand(&world));
    play(&mut world, "2 jump");
    assert!(world.rope_of(hero).is_none() && world[hero].velocity.y < -50.0);
}

#[test]
fn wrong_points_and_links_are_reported() {
    let failure = Cloth::new([Vec2::ZERO, Vec2::X], [[0, 2]]).err().unwrap();
    assert!(failure.to_string().contains("from point 0 to point 2 does not join two of the cloth's 2"));
    let mut world = World::new(8, 8);
    let mut rope = Cloth::rope(Vec2::NAN, 3);
    rope.pin(4);
    (rope.mass, rope.drag, world.wind) = (f32::NAN, f32::INFINITY, Vec2::splat(1e38));
    let id = world.spawn(GameObject2D::cloth(rope));
    run(&mut world, 3);
    assert_eq!(world.diagnostics()[0].message(), "the cloth has no point 4: it has 4, counted from 0");
    assert!(points(&world, id).iter().all(|point| point.is_finite()));
}

#[test]
fn it_is_drawn_as_a_line_a_filled_sheet_a_texture_or_sprites() {
    let sheet = crate::fixtures::sheet(r#"{"pivot": {"x": 1, "y": 1}}"#, "ab cd").unwrap();
    let drawn = |cloth: Cloth| {
        let mut world = World::new(6, 4);
        (world.gravity, world.view.background) = (Vec2::ZERO, Color::CLEAR);
        let tint = if cloth.points().len() == 2 { crate::fixtures::ink('x') } else { Color::WHITE };
        world.spawn(GameObject2D::cloth(cloth).at(1.0, 1.0).tinted(tint));
        run(&mut world, 2);
        crate::fixtures::letters(&world.screenshot())
    };
    assert_eq!(drawn(Cloth::rope(vec2(3.0, 0.0), 1)), "...... .xxxx. ...... ......");
    assert_eq!(drawn(Cloth::flag(4.0, 2.0)), "...... .????. .????. ......");
    assert_eq!(drawn(Cloth::flag(4.0, 2.0).with_texture(&sheet)), "...... .aabb. .ccdd. ......");
    assert_eq!(drawn(Cloth::rope(vec2(4.0, 0.0), 2).with_sprites(&sheet)), ".abab. .cdcd. ...... ......");
}
