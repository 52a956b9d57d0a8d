//! Bodies that change their size.

use kineo::prelude::*;

use crate::game::{FLOOR, game};
use crate::{assert_near, body, crushed, level, polygons, run, spawn};

/// Rows of twenty like tiles, one for each letter.
fn rows(letters: &str) -> GameObject2D {
    let text: String = letters.chars().map(|letter| letter.to_string().repeat(20) + "\n").collect();
    GameObject2D::tiles(TileGrid::from_text(8, &text).unwrap())
}

#[test]
fn a_body_made_taller_under_a_low_ceiling_stays_on_its_floor() {
    let mut world = World::new(320, 180);
    world.spawn(rows("####.#"));
    let hero = spawn(&mut world, 80.0, 40.0, Body::new(6.0, 7.0));
    run(&mut world, 5);
    world[hero].set_body(Some(Body::new(6.0, 14.0)));
    run(&mut world, 30);
    assert_eq!(world[hero].position.y, 40.0);
}

#[test]
fn a_body_made_larger_stays_on_its_one_way_platform() {
    let mut world = World::new(320, 180);
    spawn(&mut world, 0.0, 108.0, Body::new(200.0, 8.0).one_way());
    let ball = spawn(&mut world, 0.0, 96.0, Body::circle(4.0));
    run(&mut world, 5);
    world[ball].set_body(Some(Body::circle(8.0)));
    run(&mut world, 30);
    assert_eq!(world[ball].position.y, 92.0);
}

#[test]
fn a_body_too_tall_for_a_tunnel_walks_on_unhurt_and_has_its_height_once_it_is_out() {
    let (mut world, _) = level("........#### ............ ####........ ............ ############");
    let id = spawn(&mut world, 28.0, 32.0, Body::new(6.0, 7.0));
    run(&mut world, 2);
    *world[id].body_mut().unwrap() = Body::new(6.0, 14.0);
    assert_eq!((crushed(&run(&mut world, 5)), world[id].position), (vec![], vec2(28.0, 32.0)));
    world[id].velocity.x = 60.0;
    run(&mut world, 20);
    assert_near(world[id].position.x, 48.0, 0.001);
    world[id].velocity.x = -60.0;
    run(&mut world, 30);
    assert_eq!(world[id].position, vec2(35.0, 32.0));
}

#[test]
fn a_body_made_wider_is_pushed_off_a_wall_and_never_through_one() {
    for (rows, x) in [("#..... #..... ######", 18.0), ("#.#... #.#... ######", 12.0)] {
        let (mut world, _) = level(rows);
        let id = spawn(&mut world, 12.0, 16.0, Body::new(6.0, 7.0));
        run(&mut world, 2);
        world[id].set_body(Some(Body::new(20.0, 7.0)));
        assert_eq!((crushed(&run(&mut world, 9)), world[id].position), (vec![], vec2(x, 16.0)));
    }
}

#[test]
fn a_body_made_wider_stays_on_a_slope_of_either_kind() {
    for (kind, way) in [("solid", 1.0), ("solid", -1.0), ("one_way", 1.0), ("one_way", -1.0)] {
        let mut world = polygons(way, &[(kind, &[[0, 64], [64, 0], [64, 64]])]);
        let id = spawn(&mut world, 30.0 * way, 30.0, Body::new(8.0, 8.0));
        run(&mut world, 2);
        world[id].set_body(Some(Body::new(20.0, 8.0)));
        run(&mut world, 30);
        assert!(world[id].position.abs_diff_eq(vec2(30.0 * way, 24.0), 0.001), "{kind}: {}", world[id].position);
    }
}

#[test]
fn a_body_that_swells_in_every_step_stays_on_a_moving_one_way_platform() {
    let mut world = World::new(8, 8);
    let lift = spawn(&mut world, 0.0, 8.0, Body::new(40.0, 8.0).one_way());
    let ball = spawn(&mut world, 0.0, -2.0, Body::circle(2.0));
    run(&mut world, 1);
    world[lift].velocity = vec2(60.0, 120.0);
    for radius in (1..=60).map(|tick| 2.0 + 0.1 * tick as f32) {
        world[ball].set_body(Some(Body::circle(radius)));
        assert_eq!((run(&mut world, 1), body(&world, ball).ground()), (vec![], Some(lift)));
        assert!((world[ball].position - world[lift].position).abs_diff_eq(vec2(0.0, -8.0 - radius), 0.001));
    }
}

#[test]
fn a_new_body_changes_no_move_of_the_controller() {
    let script = "5 right, 9 right+jump, 4 right+dash, 40 left";
    let mut resized = game(0.0, 0.0, &[FLOOR], |_| {});
    resized.world.each_step(resized.hero, |me, world, _| {
        let height = 8.0 + (world.ticks() % 5) as f32;
        world[me].set_body(Some(Body::new(8.0, height)));
    });
    let mut plain = game(0.0, 0.0, &[FLOOR], |_| {});
    for line in script.split(',') {
        assert!(resized.play(line).abs_diff_eq(plain.play(line), 0.001), "{line}");
    }
}

#[test]
fn a_body_put_in_a_tunnel_that_is_too_low_goes_through_neither_its_floor_nor_its_roof() {
    for (letters, floor) in [("####.#", 40.0), ("#.#", 16.0)] {
        let mut world = World::new(8, 8);
        world.spawn(rows(letters));
        let id = spawn(&mut world, 80.0, floor, Body::new(6.0, 11.0));
        run(&mut world, 30);
        assert_eq!((world[id].position, body(&world, id).is_crushed()), (vec2(80.0, floor), true));
    }
}

#[test]
fn a_platform_made_taller_lifts_what_stands_on_it() {
    for kind in [Body::solid, Body::one_way] {
        let mut world = World::new(8, 8);
        let platform = spawn(&mut world, 0.0, 8.0, kind(Body::new(40.0, 8.0)));
        let rider = spawn(&mut world, 0.0, 0.0, Body::new(8.0, 11.0));
        run(&mut world, 2);
        world[platform].set_body(Some(kind(Body::new(40.0, 14.0))));
        run(&mut world, 30);
        assert_eq!(world[rider].position, vec2(0.0, -6.0));
    }
}
