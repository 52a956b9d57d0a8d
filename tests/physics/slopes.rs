//! Steep faces, sloping ceilings and one-way ramps, facing both ways and at every rate.

use kineo::prelude::*;

use crate::{Polygon, RATES, assert_near, body, polygons, run, spawn, tick, walker};

/// Its top is at y 0.
const FLOOR: Polygon<'_> = ("solid", &[[-400, 0], [400, 0], [400, 8], [-400, 8]]);

fn each_rate_and_way() -> impl Iterator<Item = (u32, f32)> {
    RATES.into_iter().flat_map(|hz| [(hz, 1.0), (hz, -1.0)])
}

fn hero(world: &mut World, x: f32, y: f32) -> Id {
    let id = walker(world, x, y);
    world.attach(id, Platformer::default());
    id
}

#[test]
fn a_face_too_steep_to_walk_up_is_slid_down_and_is_a_wall_at_its_foot() {
    for (hz, way) in each_rate_and_way() {
        for (width, actions) in [(100, "-"), (32, "-"), (32, "right"), (3, "right"), (64, "right+down")] {
            // In two pieces, whose seam must be no ledge.
            let (half, height) = (width / 2, 128 * (width / 2) / width);
            let lower = [[0, 0], [half, -height], [half, 0]];
            let upper = [[half, 0], [half, -height], [width, -128], [200, -128], [200, 0]];
            let mut world = polygons(way, &[FLOOR, ("solid", &lower), ("solid", &upper)]);
            let id = hero(&mut world, (0.8 * width as f32 - 4.0) * way, -120.0);
            for _ in 0..4 * hz {
                world.step(&tick(hz, way, actions));
                assert!(
                    !body(&world, id).on_ground() || world[id].position.y > -0.01,
                    "{width}: {}",
                    world[id].position
                );
            }
            let place = world[id].position;
            assert!(place.abs_diff_eq(vec2(-4.0 * way, 0.0), 0.02), "{width} wide at {hz} Hz, {actions}: {place}");
            assert!(if way > 0.0 { body(&world, id).on_right_wall() } else { body(&world, id).on_left_wall() });
        }
    }
}

#[test]
fn a_dash_does_not_climb_a_steep_face() {
    for (hz, way) in each_rate_and_way() {
        let mut world = polygons(way, &[FLOOR, ("solid", &[[0, 0], [60, -90], [60, 0]])]);
        let id = hero(&mut world, -10.0 * way, 0.0);
        for _ in 0..hz / 2 {
            world.step(&tick(hz, way, "right+dash"));
            assert_eq!(world[id].position.y, 0.0);
        }
    }
}

#[test]
fn a_slope_of_fifty_degrees_holds_a_body_and_is_walked_down_with_no_hop() {
    for (hz, way) in each_rate_and_way() {
        let mut world = polygons(way, &[FLOOR, ("solid", &[[0, 0], [100, -120], [100, 0]])]);
        let id = hero(&mut world, 46.0 * way, -60.0);
        run(&mut world, 30);
        assert!(world[id].position.abs_diff_eq(vec2(46.0 * way, -60.0), 0.001));
        for _ in 0..hz {
            world.step(&tick(hz, way, "left"));
            assert!(body(&world, id).on_ground());
        }
    }
}

#[test]
fn a_body_wedged_between_steep_faces_stands_there_and_can_jump_out() {
    for (hz, way) in each_rate_and_way() {
        for (left, x, y) in [([[0, 0], [-20, -80], [-20, 0]], 0.0, -16.0), ([[0, 0], [0, -80], [-20, 0]], 4.0, -32.0)] {
            let mut world = polygons(way, &[("solid", &left), ("solid", &[[0, 0], [20, -80], [20, 0]])]);
            let id = hero(&mut world, 9.0 * way, -70.0);
            (0..hz).for_each(|_| world.step(&Tick::hz(hz)));
            assert_eq!(run(&mut world, 600), []);
            assert!(world[id].position.abs_diff_eq(vec2(x * way, y), 0.02), "{} at {hz} Hz", world[id].position);
            assert!(body(&world, id).on_ground());
            (0..21).for_each(|_| world.step(&Tick::hz(60).holding("jump")));
            assert_near(world[id].position.y, y - 28.0, 0.05);
        }
    }
}

#[test]
fn a_ball_bounces_off_a_steep_face_and_a_sloping_ceiling_as_off_a_mirror() {
    for (corners, velocity, after) in [
        ([[0, 40], [40, -40], [40, 40]], vec2(100.0, 0.0), vec2(-60.0, -80.0)),
        ([[0, -40], [80, -40], [80, 40]], vec2(100.0, 0.0), vec2(0.0, 100.0)),
    ] {
        let mut world = polygons(1.0, &[("solid", &corners)]);
        world.gravity = Vec2::ZERO;
        let ball = spawn(&mut world, 0.0, 0.0, Body::circle(2.0).bouncing(1.0));
        world[ball].velocity = velocity;
        assert!(matches!(run(&mut world, 40)[..], [Event::LevelEntered(_), Event::Bumped { .. }]));
        assert!(world[ball].velocity.abs_diff_eq(after, 0.01), "{}", world[ball].velocity);
    }
}

#[test]
fn a_sloping_ceiling_of_any_angle_neither_slows_a_fall_nor_can_be_jumped_off() {
    for (hz, way) in each_rate_and_way() {
        let fall = |ceiling: &[Polygon<'_>]| {
            let mut world = polygons(way, ceiling);
            let id = hero(&mut world, -6.0 * way, 11.0);
            // It presses `jump` again and again.
            for actions in ["right", "right+jump"].repeat(3) {
                (0..hz / 6).for_each(|_| world.step(&tick(hz, way, actions)));
            }
            world[id].position.y
        };
        for width in [1000, 400, 250, 100, 20] {
            let (under, free) = (fall(&[("solid", &[[0, 0], [width, 0], [width, 400]])]), fall(&[]));
            assert!(under > free - 0.01, "{width} wide at {hz} Hz: {under}, not {free}");
        }
    }
}

#[test]
fn a_jump_into_a_sloping_ceiling_ends_there() {
    for (hz, way) in each_rate_and_way() {
        let mut world = polygons(way, &[FLOOR, ("solid", &[[-60, -85], [25, -85], [25, 0]])]);
        let id = hero(&mut world, 0.0, 0.0);
        let heights = (0..hz).map(|_| (world.step(&tick(hz, way, "jump")), -world[id].position.y).1);
        assert_near(heights.fold(0.0, f32::max), 10.0, 0.01);
        assert_eq!(world[id].position, Vec2::ZERO);
    }
}

#[test]
fn a_sloping_tunnel_of_exactly_its_height_is_walked_up_and_down() {
    for (hz, way) in each_rate_and_way() {
        let roof = [[-8, -11], [92, -111], [-8, -111]];
        let mut world = polygons(way, &[FLOOR, ("solid", &[[0, 0], [100, -100], [100, 0]]), ("solid", &roof)]);
        let id = spawn(&mut world, -4.0 * way, 0.0, Body::new(8.0, 11.0));
        run(&mut world, 1);
        for (speed, end) in [(60.0, vec2(56.0 * way, -60.0)), (-60.0, vec2(-4.0 * way, 0.0))] {
            world[id].velocity.x = speed * way;
            (0..hz).for_each(|_| world.step(&Tick::hz(hz)));
            assert!(world[id].position.abs_diff_eq(end, 0.02), "{} at {hz} Hz", world[id].position);
        }
    }
}

/// A one-way ramp of twelve pieces, which rises by `rise` in each 8 px.
fn ramp(way: f32, rise: i32) -> World {
    let pieces: Vec<_> =
        (0..12).map(|at| [[8 * at, -rise * at], [8 * at + 8, -rise * (at + 1)], [8 * at + 8, -rise * at]]).collect();
    polygons(way, &pieces.iter().map(|piece| ("one_way", &piece[..])).chain([FLOOR]).collect::<Vec<_>>())
}

#[test]
fn a_one_way_ramp_is_dropped_through_from_anywhere_standing_or_running() {
    for (hz, way) in each_rate_and_way() {
        for (rise, x) in [8, 3].into_iter().flat_map(|rise| [50.0, 52.0, 54.5, 56.0].map(|x| (rise, x))) {
            for (before, after) in [("-", "-"), ("left", "left"), ("right", "right"), ("-", "left")] {
                let mut world = ramp(way, rise);
                let id = hero(&mut world, x * way, -(x + 4.0) * rise as f32 / 8.0);
                (0..hz / 6).for_each(|_| world.step(&tick(hz, way, before)));
                assert!(body(&world, id).on_one_way());
                world.step(&tick(hz, way, &format!("{after}+down+jump")));
                while !body(&world, id).on_ground() {
                    world.step(&tick(hz, way, &format!("{after}+jump")));
                }
                assert_eq!(world[id].position.y, 0.0, "rise {rise} from {x} at {hz} Hz, {before} then {after}");
            }
        }
    }
}

#[test]
fn a_jump_from_under_a_one_way_ramp_lands_on_it_or_falls_back_but_never_hangs_in_it() {
    for (hz, way) in each_rate_and_way() {
        for (x, end) in [(22.0, -26.0), (25.0, 0.0), (27.5, 0.0)] {
            let mut world = ramp(way, 8);
            let id = hero(&mut world, x * way, 0.0);
            (0..hz).for_each(|_| world.step(&tick(hz, way, "jump")));
            assert_near(world[id].position.y, end, 0.001);
        }
    }
}
