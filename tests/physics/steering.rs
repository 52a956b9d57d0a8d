//! Steering and flocks.

use kineo::prelude::*;
use kineo::{Steer, Steering};

use crate::{RATES, assert_near, level, run, spawn};

fn steered(world: &mut World, position: Vec2, rules: &[Steer]) -> Id {
    let id = world.spawn(GameObject2D::empty().at(position.x, position.y));
    world.attach(id, rules.iter().copied().fold(Steering::new(60.0, 300.0), Steering::with));
    id
}

fn scattered(world: &mut World, count: usize, size: f32, rules: &[Steer]) -> Vec<Id> {
    let spawn = |_| {
        let position = vec2(world.random(-size..size), world.random(-size..size));
        let id = steered(world, position, rules);
        world[id].velocity = Vec2::from_angle(world.random(0.0..6.3)) * 60.0;
        id
    };
    (0..count).map(spawn).collect()
}

/// Each one's distance to the nearest other.
fn gaps(world: &World, ids: &[Id]) -> Vec<f32> {
    let distance = |a: Id, b: Id| if a == b { f32::MAX } else { world[a].position.distance(world[b].position) };
    ids.iter().map(|&a| ids.iter().map(|&b| distance(a, b)).fold(f32::MAX, f32::min)).collect()
}

#[test]
fn it_seeks_at_top_speed_arrives_without_overshoot_and_flees_only_nearby() {
    for hz in RATES {
        let mut world = World::new(8, 8);
        let target = world.spawn(GameObject2D::empty().at(-100.0, 0.0));
        let rules = [
            Steer::seek(vec2(1000.0, 0.0)),
            Steer::arrive(target),
            Steer::flee(target, 120.0),
            Steer::flee(target, 90.0),
        ];
        let [seeker, arriver, near, far] = rules.map(|rule| steered(&mut world, Vec2::ZERO, &[rule]));
        for _ in 0..8 * hz {
            world.step(&Tick::hz(hz));
            assert!(world[arriver].position.x > -100.1 && world[seeker].velocity.length() < 60.01);
        }
        assert_near(world[seeker].position.x, 468.0, 2.0);
        assert_near(world[arriver].position.x, -100.0, 0.2);
        assert!(world[near].position.x > 20.0 && world[far].position == Vec2::ZERO && world[arriver].flip_x);
    }
}

#[test]
fn wanderers_in_a_room_keep_moving_and_seldom_hit_a_wall() {
    let bumps = [vec![Steer::wander()], vec![Steer::wander(), Steer::avoid_solids()]].map(|rules| {
        let side = format!("#{}# ", ".".repeat(18)).repeat(14);
        let (mut world, _) = level(&format!("{0} {side}{0}", "#".repeat(20)));
        let ids = Vec::from_iter((0..20).map(|_| spawn(&mut world, 80.0, 64.0, Body::circle(2.0))));
        for &id in &ids {
            world.attach(id, rules.iter().copied().fold(Steering::new(60.0, 300.0), Steering::with));
        }
        let bumps = run(&mut world, 1200).iter().filter(|it| matches!(it, Event::Bumped { .. })).count();
        assert!(rules.len() == 1 || ids.iter().map(|&id| world[id].velocity.length()).sum::<f32>() > 20.0 * 35.0);
        bumps
    });
    assert!(bumps[1] * 20 < bumps[0], "{bumps:?}");
}

#[test]
fn separation_parts_even_those_on_one_spot() {
    let mut world = World::new(8, 8);
    let ids = Vec::from_iter((0..30).map(|_| steered(&mut world, Vec2::ZERO, &[Steer::separation(10.0)])));
    run(&mut world, 300);
    assert!(gaps(&world, &ids).iter().all(|&gap| gap > 8.0), "{:?}", gaps(&world, &ids));
}

#[test]
fn alignment_gives_one_heading_and_cohesion_keeps_them_together() {
    let mut world = World::new(8, 8);
    let ids = scattered(&mut world, 60, 30.0, &[Steer::alignment(40.0), Steer::cohesion(60.0), Steer::separation(8.0)]);
    run(&mut world, 600);
    let heading = ids.iter().map(|&id| world[id].velocity.normalize()).sum::<Vec2>() / 60.0;
    assert!(heading.length() > 0.9, "{heading}");
    assert!(gaps(&world, &ids).iter().all(|gap| (1.5..20.0).contains(gap)), "{:?}", gaps(&world, &ids));
}

#[test]
fn each_member_is_drawn_to_exactly_the_neighbours_that_a_full_search_finds() {
    for seed in 0..10 {
        let mut world = World::new(8, 8);
        world.set_seed(seed);
        let ids = scattered(&mut world, 80, 40.0 * (seed + 3) as f32, &[Steer::cohesion(50.0)]);
        ids.iter().for_each(|&id| world[id].velocity = Vec2::ZERO);
        let places = Vec::from_iter(ids.iter().map(|&id| world[id].position));
        run(&mut world, 2);
        for (&id, &place) in ids.iter().zip(&places) {
            let way: Vec2 = places.iter().map(|&other| other - place).filter(|way| way.length() < 50.0).sum();
            assert!(world[id].velocity.normalize_or_zero().abs_diff_eq(way.normalize_or_zero(), 1e-3), "seed {seed}");
        }
    }
}

#[test]
fn flocks_of_other_names_ignore_each_other_and_a_game_can_change_the_rules() {
    let mut world = World::new(8, 8);
    let [crow, gull] = [("crows", 0.0), ("gulls", 20.0)].map(|(flock, x)| {
        let id = world.spawn(GameObject2D::empty().at(x, 0.0));
        world.attach(id, Steering::new(60.0, 300.0).in_flock(flock).with(Steer::cohesion(50.0)));
        id
    });
    run(&mut world, 10);
    assert_eq!(world[crow].velocity, Vec2::ZERO);
    world[gull].data_mut::<Steering>().unwrap().flock = "crows".into();
    run(&mut world, 5);
    assert!(world[crow].velocity.x > 0.0 && world[gull].velocity.x < 0.0);
    world.despawn(gull);
    run(&mut world, 5);
    assert!(world[crow].velocity.is_finite());
}
