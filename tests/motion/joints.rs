//! Children, attachment points and limbs that reach.

use std::f32::consts::FRAC_PI_2;

use kineo::DrawList;
use kineo::prelude::*;

use crate::fixtures::{self, letters};
use crate::{assert_near, one, pass, refusal};

fn child(world: &mut World, parent: Id, x: f32, y: f32) -> Id {
    let id = world.spawn(GameObject2D::empty().at(x, y));
    world.join(id, parent).unwrap();
    id
}

#[test]
fn a_grandchild_follows_position_rotation_scale_and_flip_in_the_same_step() {
    let (mut world, it) = one();
    let arm = child(&mut world, it, 10.0, 0.0);
    let hand = child(&mut world, arm, 3.0, 0.0);
    world.attach(arm, Action::set("local_rotation", FRAC_PI_2));
    (world[it].velocity, world[it].scale) = (vec2(100.0, 0.0), vec2(2.0, 2.0));
    pass(&mut world, 1000);
    assert_near(world[hand].position, (120.0, 6.0), 1e-4);
    (world[it].velocity, world[it].flip_x) = (Vec2::ZERO, true);
    pass(&mut world, 0);
    assert_near(world[hand].position, (80.0, 6.0), 1e-4);
    assert_eq!((world[hand].flip_x, world[hand].rotation, world[hand].scale), (true, -FRAC_PI_2, vec2(2.0, 2.0)));
}

#[test]
fn a_child_goes_with_its_parent_unless_it_was_let_go() {
    let (mut world, it) = one();
    let [kept, dropped] = [1.0, 2.0].map(|x| child(&mut world, it, x, 0.0));
    let (deep, copy) = (child(&mut world, kept, 0.0, 0.0), world.spawn(world[it].clone()));
    world.unjoin(dropped);
    world.despawn(copy);
    world[it].position.x = 50.0;
    pass(&mut world, 10);
    assert_eq!([kept, dropped].map(|id| world[id].position.x), [51.0, 2.0]);
    world.despawn(it);
    pass(&mut world, 10);
    assert_eq!([kept, deep, dropped].map(|id| world.get(id).is_some()), [false, false, true]);
}

#[test]
fn a_ring_of_parents_and_a_binding_on_a_child_are_refused() {
    let (mut world, it) = one();
    let arm = child(&mut world, it, 1.0, 0.0);
    assert!(refusal(world.join(it, arm)).contains("cycle") && refusal(world.join(it, it)).contains("cycle"));
    assert!(refusal(world.bind(arm, "x", "t")).contains("bind `local_x`"));
    world.bind(arm, "local_x", "t").unwrap();
    pass(&mut world, 2000);
    assert_eq!((world[it].joint(), world[arm].position.x), (None, 2.0));
}

#[test]
fn a_part_is_on_its_point_of_the_frame_that_shows_and_its_box_hits_there() {
    let descriptor = r#"{"grid": {"width": 1, "height": 1}, "pivot": {"x": 0, "y": 0}, "animations": [{"name": "a", "frames": [
        {"cell": 0, "points": [{"name": "hand", "x": 2, "y": 0}]}, {"cell": 0, "points": [{"name": "hand", "x": 5, "y": 0}]}, 0]}]}"#;
    let mut world = World::new(8, 1);
    world.view.background = Color::CLEAR;
    let it = world.spawn(GameObject2D::new(fixtures::sheet(descriptor, "a").unwrap()).at(0.4, 0.0));
    let blade = r#"{"pivot": {"x": 0, "y": 0}, "boxes": [{"name": "sword", "x": 0, "y": 0, "width": 1, "height": 1}]}"#;
    let sword = world.spawn(GameObject2D::new(fixtures::sheet(blade, "s").unwrap()).at(0.3, 0.0));
    world.spawn(GameObject2D::empty().at(6.5, 1.0).with_body(Body::new(1.0, 1.0).reporting()));
    assert!(refusal(world.join_at(sword, it, "hnad")).contains("did you mean `hand`?"));
    world.join_at(sword, it, "hand").unwrap();
    // It is rounded with its parent, and not on its own to 3.
    let seen =
        [0, 100, 100].map(|millis| (pass(&mut world, millis), (letters(&world.screenshot()), world.touches().len())).1);
    assert_eq!(seen, [("a.s.....".into(), 0), ("a....s..".into(), 1), ("a....s..".into(), 1)]);
}

#[test]
fn between_ticks_a_part_stays_on_its_parent_through_a_flip_and_a_teleport() {
    let (mut world, mut list) = (World::new(200, 10), DrawList::new());
    let it = world.spawn(GameObject2D::empty().at(50.0, 5.0).moving(20.0, 0.0));
    let part = world.spawn(GameObject2D::rectangle(2.0, 2.0).at(10.0, 0.0));
    world.join(part, it).unwrap();
    let mut half_way = |world: &mut World, change: fn(&mut GameObject2D)| {
        world.attach(it, Action::call(move |me, world| change(&mut world[me])));
        pass(world, 1000);
        list.build(world, 0.5);
        list.quads().next().unwrap().center().x
    };
    assert_eq!(half_way(&mut world, |_| {}), 70.0);
    assert_eq!(half_way(&mut world, |it| it.flip_x = true), 70.0);
    assert_eq!(half_way(&mut world, |it| it.teleport(vec2(150.0, 5.0))), 160.0);
}

/// A limb from the origin with bones of those lengths: its joints from the root to the tip, and its target.
fn limb(lengths: &[f32], bend: Bend) -> (World, Vec<Id>, Id) {
    let (mut world, base) = one();
    let mut ids = vec![child(&mut world, base, 0.0, 0.0)];
    lengths.iter().for_each(|&length| ids.push(child(&mut world, ids[ids.len() - 1], length, 0.0)));
    let target = world.spawn(GameObject2D::empty());
    world.reach(ids[0], ids[lengths.len()], target, bend).unwrap();
    (world, ids, target)
}

fn pose(world: &mut World, ids: &[Id], target: Id, at: Vec2) -> Vec<Vec2> {
    world[target].position = at;
    pass(world, 10);
    ids.iter().map(|&id| world[id].position).collect()
}

#[test]
fn two_bones_make_the_three_four_five_triangle_on_the_chosen_side_which_a_flip_mirrors() {
    for (bend, side) in [(Bend::Clockwise, -1.0), (Bend::Counterclockwise, 1.0)] {
        for way in [1.0, -1.0] {
            let (mut world, ids, target) = limb(&[30.0, 40.0], bend);
            let base = world.find("it").unwrap();
            world[base].flip_x = way < 0.0;
            let joints = pose(&mut world, &ids, target, vec2(50.0 * way, 0.0));
            assert_near(joints[1], (18.0 * way, 24.0 * side), 1e-3);
            assert_near(joints[2], (50.0 * way, 0.0), 1e-3);
        }
    }
}

#[test]
fn three_equal_bones_make_three_sides_of_a_square() {
    let (mut world, ids, target) = limb(&[10.0; 3], Bend::Clockwise);
    let joints = pose(&mut world, &ids, target, vec2(10.0, 0.0));
    joints
        .into_iter()
        .zip([(0.0, 0.0), (0.0, -10.0), (10.0, -10.0), (10.0, 0.0)])
        .for_each(|(a, b)| assert_near(a, b, 1e-3));
}

#[test]
fn out_of_reach_it_points_straight_and_too_near_it_folds() {
    let (mut world, ids, target) = limb(&[30.0, 10.0], Bend::Clockwise);
    for (at, tip) in [((300.0, 400.0), (24.0, 32.0)), ((0.0, 5.0), (0.0, 20.0)), ((f32::NAN, 0.0), (0.0, 20.0))] {
        assert_near(pose(&mut world, &ids, target, at.into())[2], tip, 1e-3);
    }
    assert!((pose(&mut world, &ids, target, Vec2::ZERO)[2].length() - 20.0).abs() < 1e-3);
}

#[test]
fn random_limbs_on_turned_scaled_and_flipped_bases_reach_what_they_can() {
    for seed in 0..200 {
        let mut random = fastrand::Rng::with_seed(seed);
        let lengths = Vec::from_iter((0..random.u8(2..8)).map(|_| 10.0 + random.f32() * 8.0));
        let (mut world, ids, target) =
            limb(&lengths, if random.bool() { Bend::Clockwise } else { Bend::Counterclockwise });
        let base = world.find("it").unwrap();
        (world[base].rotation, world[base].scale, world[base].flip_y) =
            (random.f32() * 7.0, Vec2::splat(2.0), random.bool());
        world[ids[1]].joint_mut().unwrap().scale.y = if random.bool() { -1.0 } else { 1.0 };
        let at = Vec2::from_angle(random.f32() * 7.0) * lengths.iter().sum::<f32>() * (0.7 + 1.29 * random.f32());
        assert_near(pose(&mut world, &ids, target, at)[lengths.len()], at, 0.01);
    }
}

#[test]
fn a_limb_cannot_reach_for_its_own_part_or_with_strangers() {
    let (mut world, ids, target) = limb(&[5.0, 5.0], Bend::Clockwise);
    assert!(refusal(world.reach(ids[0], ids[2], ids[2], Bend::Clockwise)).contains("cycle"));
    assert!(refusal(world.reach(target, ids[2], target, Bend::Clockwise)).contains("must be joined below"));
}
