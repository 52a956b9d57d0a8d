//! Following, limits, rooms, shake and zoom.
#![allow(clippy::disallowed_methods, reason = "the system's own maths is the independent source of expected values")]

use kineo::prelude::*;

/// A view of 100×100 on an object at the origin.
fn following(follow: impl FnOnce(Follow) -> Follow) -> (World, Id) {
    let mut world = World::new(100, 100);
    let hero = world.spawn(GameObject2D::empty());
    world.view.follow = Some(follow(Follow::new(hero)));
    world.step(&Tick::hz(60));
    (world, hero)
}

fn run(world: &mut World, ticks: u32) -> Vec2 {
    (0..ticks).for_each(|_| world.step(&Tick::hz(60)));
    world.view.bounds().center()
}

#[test]
fn the_view_stays_still_while_its_target_is_in_the_dead_zone() {
    let (mut world, hero) = following(|it| it.with_dead_zone(20.0, 40.0));
    for (at, seen) in [((10.0, -20.0), (0.0, 0.0)), ((15.0, -27.0), (5.0, -7.0)), ((-5.0, 0.0), (5.0, -7.0))] {
        world[hero].position = at.into();
        assert_eq!(run(&mut world, 1), seen.into());
    }
}

#[test]
fn easing_trails_a_steady_target_as_the_closed_form_says_at_any_rate() {
    for rate in [10, 30, 60, 144, 240] {
        let (mut world, hero) = following(|it| it.with_lag(0.25));
        world[hero].velocity.x = 100.0;
        (0..rate / 2).for_each(|_| world.step(&Tick::hz(rate)));
        let expected = 50.0 - 25.0 * (1.0 - (-2f32).exp());
        assert!((world.view.bounds().center().x - expected).abs() < 0.01, "{rate} Hz: {:?}", world.view.bounds());
    }
}

#[test]
fn look_ahead_with_easing_and_a_dead_zone_differs_by_under_a_pixel_between_rates() {
    let ends = [30, 60, 144, 240].map(|rate| {
        let (mut world, hero) = following(|it| it.with_lag(0.15).with_look_ahead(30.0, 0.0).with_dead_zone(16.0, 0.0));
        for speed in [90.0, -90.0, 0.0] {
            world[hero].velocity.x = speed;
            (0..rate / 2).for_each(|_| world.step(&Tick::hz(rate)));
        }
        world.view.position.x
    });
    assert!(ends.iter().all(|end| (end - ends[0]).abs() < 1.0), "{ends:?}");
}

#[test]
fn it_stays_ahead_of_a_target_that_stops_and_comes_to_rest_on_a_whole_pixel() {
    let (mut world, hero) = following(|it| it.with_lag(0.1).with_look_ahead(30.0, 20.0));
    world[hero].velocity = vec2(-61.0, 61.0);
    run(&mut world, 20);
    world[hero].velocity = Vec2::ZERO;
    assert_eq!(run(&mut world, 400), vec2(-20.0 - 30.0, 20.0));
}

#[test]
fn a_cut_jumps_to_the_target_and_a_lost_target_leaves_the_view() {
    let (mut world, hero) = following(|it| it.with_lag(5.0));
    world[hero].teleport(vec2(500.0, 0.0));
    world.view.cut();
    assert_eq!(run(&mut world, 1), vec2(500.0, 0.0));
    world[hero].position.x = f32::NAN;
    assert_eq!(run(&mut world, 1), vec2(500.0, 0.0));
    world.despawn(hero);
    assert_eq!(run(&mut world, 5), vec2(500.0, 0.0));
}

#[test]
fn limits_hold_at_any_zoom_and_centre_what_is_too_small() {
    let (mut world, _) = following(|it| it);
    world.view.limits = Some(Rect::new(0.0, 0.0, 400.0, 60.0));
    for (zoom, seen) in [(1.0, Rect::new(0.0, -20.0, 100.0, 100.0)), (2.0, Rect::new(0.0, 0.0, 50.0, 50.0))] {
        world.view.zoom = zoom;
        run(&mut world, 1);
        assert_eq!(world.view.bounds(), seen);
    }
}

#[test]
fn it_stays_in_a_room_and_slides_to_the_next_in_the_room_time() {
    let (mut world, hero) = following(|it| it);
    world.view.rooms = [0.0, 100.0].map(|x| Rect::new(x, 0.0, 100.0, 100.0)).into();
    world.view.cut();
    world[hero].position.x = 99.0;
    assert_eq!(run(&mut world, 10).x, 50.0);
    world[hero].position.x = 101.0;
    assert!((run(&mut world, 15).x - 100.0).abs() < 0.01);
    assert!(world.view.follow.as_ref().is_some_and(Follow::is_changing_room));
    assert_eq!(run(&mut world, 16).x, 150.0);
    assert!(!world.view.follow.as_ref().is_some_and(Follow::is_changing_room));
    // Outside every room, it keeps to the last.
    world[hero].position.y = 500.0;
    assert_eq!(run(&mut world, 1), vec2(150.0, 50.0));
}

#[test]
fn a_shake_dies_away_within_its_size_and_leaves_the_position_and_the_random_numbers() {
    let mut world = World::new(100, 100);
    let mut calm = world.clone();
    world.view.shake(6.0, 0.5);
    world.view.shake(1.0, 9.0);
    let offsets: Vec<_> = (0..31).map(|_| (run(&mut world, 1), world.view.to_world(Vec2::ZERO)).1).collect();
    assert!(offsets.iter().any(|it| it.x > 3.0) && offsets.iter().any(|it| it.x < -3.0), "{offsets:?}");
    assert!((0..).zip(&offsets).all(|(tick, it)| it.abs().max_element() <= 6.0 * (1.0 - tick as f32 / 30.0)));
    assert_eq!((offsets[30], world.view.position), (Vec2::ZERO, Vec2::ZERO));
    assert_eq!(world.random(0.0..1.0), calm.random(0.0..1.0));
}

#[test]
fn screen_and_world_points_convert_through_the_viewport_and_the_zoom() {
    let mut view = View::new(1, 1).placed(100, 20, 80, 40);
    view.zoom = 4.0;
    view.look_at(vec2(500.0, 300.0));
    assert_eq!(view.to_world(vec2(100.0, 60.0)), vec2(490.0, 305.0));
    assert_eq!(view.to_screen(vec2(490.0, 305.0)), vec2(100.0, 60.0));
}

/// A view of 100×100 with a margin of 10, on two objects at the origin.
fn following_two(follow: impl FnOnce(Follow) -> Follow) -> (World, [Id; 2]) {
    let mut world = World::new(100, 100);
    let both = [(); 2].map(|()| world.spawn(GameObject2D::empty()));
    world.view.follow = Some(follow(Follow::new(both[0]).with_others([both[1]]).with_margin(10.0, 10.0)));
    world.step(&Tick::hz(60));
    (world, both)
}

#[test]
fn a_view_on_several_aims_between_them_and_zooms_only_within_its_range() {
    let (mut world, [_, second]) = following_two(|it| it.with_zoom(0.25..=2.0));
    for (x, zoom) in [(0.0, 2.0), (60.0, 1.25), (180.0, 0.5), (390.0, 0.25), (20.0, 2.0)] {
        world[second].position.x = x;
        assert_eq!((run(&mut world, 180), world.view.zoom), (vec2(x / 2.0, 0.0), zoom));
    }
}

#[test]
fn neither_lag_nor_a_dead_zone_nor_looking_ahead_lets_one_of_several_out_of_view() {
    let slow = |it: Follow| it.with_lag(2.0).with_dead_zone(90.0, 90.0).with_look_ahead(80.0, 0.0).with_zoom(0.1..=1.0);
    let (mut world, both) = following_two(slow);
    world[both[0]].velocity = vec2(300.0, 50.0);
    world[both[1]].velocity = vec2(500.0, -200.0);
    for _ in 0..120 {
        run(&mut world, 1);
        assert!(
            both.iter().all(|&id| world.view.bounds().grown(0.01).contains(world[id].position)),
            "{:?}",
            world.view
        );
    }
}

#[test]
fn of_targets_that_are_too_far_apart_the_first_stays_in_view() {
    let (mut world, [_, second]) = following_two(|it| it);
    world[second].position.x = 1000.0;
    assert_eq!((run(&mut world, 1), world.view.zoom), (vec2(40.0, 0.0), 1.0));
}

#[test]
fn when_one_of_several_goes_the_view_glides_to_the_rest_and_then_stays() {
    let (mut world, [first, second]) = following_two(|it| it);
    world[second].position.x = 60.0;
    run(&mut world, 1);
    world.despawn(first);
    let path = Vec::from_iter((0..180).map(|_| run(&mut world, 1).x));
    assert!(
        path[0] < 33.0 && path.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 2.0) && path[179] == 60.0,
        "{path:?}"
    );
    world.despawn(second);
    assert_eq!(run(&mut world, 5).x, 60.0);
}

#[test]
fn following_several_is_in_a_snapshot_and_in_the_hash() {
    let (mut world, [first, second]) = following_two(|it| it.with_zoom(0.5..=1.0));
    world[second].velocity.x = 120.0;
    run(&mut world, 60);
    world.despawn(first);
    run(&mut world, 3);
    let mut snapshot = world.clone();
    assert_eq!((run(&mut world, 9), world.state_hash()), (run(&mut snapshot, 9), snapshot.state_hash()));
    snapshot.view.follow.as_mut().unwrap().set_others([]);
    assert_ne!(world.state_hash(), snapshot.state_hash());
}
