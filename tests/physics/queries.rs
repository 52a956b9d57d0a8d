//! Shapes, and asking the world what is where.

use std::f32::consts::{FRAC_PI_4, SQRT_2};

use kineo::prelude::*;

use crate::fixtures::errors;
use crate::{assert_near, level, walker};

#[track_caller]
fn assert_contact(a: Shape, b: Shape, normal: Vec2, depth: f32) {
    for (contact, normal) in [(a.contact(b).unwrap(), normal), (b.contact(a).unwrap(), -normal)] {
        assert!(contact.normal.abs_diff_eq(normal, 1e-4), "{contact:?}");
        assert_near(contact.depth, depth, 1e-4);
    }
}

#[test]
fn each_pair_of_shapes_has_its_normal_and_depth() {
    let square = Rect::new(-5.0, -5.0, 10.0, 10.0);
    assert_contact(square.moved(vec2(1.0, 8.0)).into(), square.into(), Vec2::Y, 2.0);
    assert_contact(Shape::circle(vec2(3.0, 4.0), 2.0), Shape::circle(Vec2::ZERO, 4.0), vec2(0.6, 0.8), 1.0);
    assert_contact(Shape::circle(vec2(8.0, -9.0), 6.0), square.into(), vec2(0.6, -0.8), 1.0);
    assert_contact(Shape::circle(vec2(-4.0, 1.0), 2.0), square.into(), Vec2::NEG_X, 3.0);
    assert_contact(
        Shape::rotated(square.moved(vec2(11.0, 0.0)), FRAC_PI_4),
        square.into(),
        Vec2::X,
        5.0 * SQRT_2 - 6.0,
    );
    assert_contact(
        Shape::circle(vec2(4.0, 4.0), 1.0),
        Shape::rotated(square, FRAC_PI_4),
        Vec2::ONE / SQRT_2,
        6.0 - 4.0 * SQRT_2,
    );
    assert_eq!(Shape::rotated(square.moved(vec2(9.0, 9.0)), FRAC_PI_4).contact(square), None);
}

fn random_shape(random: &mut fastrand::Rng, center: Vec2) -> impl Fn(Vec2) -> Shape + use<> {
    let (kind, size, angle) = (random.u8(..3), vec2(random.f32(), random.f32()) * 12.0 + 1.0, random.f32() * 7.0);
    move |by| match (kind, Rect::between(center + by - size, center + by + size)) {
        (0, rect) => rect.into(),
        (1, rect) => Shape::rotated(rect, angle),
        _ => Shape::circle(center + by, size.x),
    }
}

#[test]
fn a_cast_stops_where_stepping_along_it_first_overlaps() {
    let mut hits = 0;
    for seed in 0..300 {
        let random = &mut fastrand::Rng::with_seed(seed);
        let (mut world, _) = level(r"....../\ ....--##");
        let body = if random.bool() { Body::circle(7.0) } else { Body::new(9.0, 14.0) };
        let id = world.spawn(GameObject2D::empty().with_body(body.reporting()));
        world[id].rotation = random.f32() * 3.0;
        let start = Vec2::from_angle(random.f32() * 7.0) * 70.0 + vec2(20.0, 0.0);
        let (shape, motion) =
            (random_shape(random, start), (vec2(20.0, 0.0) - start).rotate(Vec2::from_angle(random.f32() - 0.5)) * 2.0);
        let first = (0..=560)
            .map(|step| step as f32 / 4.0)
            .find(|&it| !world.overlapping(shape(motion * it / 140.0), &[]).is_empty());
        match (world.cast(shape(Vec2::ZERO), motion, &[]), first) {
            (Some(hit), Some(first)) => assert_near(hit.distance, first - 0.125, 0.13),
            (cast, first) => assert_eq!((cast, first), (None, None), "seed {seed}"),
        }
        hits += usize::from(first.is_some());
    }
    assert!((150..300).contains(&hits), "{hits}");
}

#[test]
fn a_ray_finds_the_nearest_thing_in_its_layers() {
    let (mut world, tiles) = level(r"..H../# #######");
    let id = walker(&mut world, 32.0, 8.0);
    let cast = |layers| {
        world
            .cast(vec2(-1000.0, 4.0), vec2(1e5, 0.0), layers)
            .map(|hit| (hit.object, hit.part.to_string(), hit.distance.round()))
    };
    assert_eq!(cast(&[]), Some((tiles, "ladder".into(), 1016.0)));
    assert_eq!(cast(&["body", "solid"]), Some((id, "body".into(), 1028.0)));
    assert_eq!(cast(&["solid"]), Some((tiles, "solid".into(), 1044.0)));
    assert_eq!(cast(&["one_way"]), None);
    assert!(world.cast(vec2(44.0, -9.0), vec2(0.0, 20.0), &[]).unwrap().normal.abs_diff_eq(-Vec2::ONE / SQRT_2, 1e-5));
}

#[test]
fn a_ray_along_the_seam_between_two_tiles_does_not_slip_through() {
    let (world, _) = level("## ##");
    assert_eq!(world.cast(vec2(8.0, -10.0), vec2(0.0, 100.0), &[]).map(|hit| hit.distance.round()), Some(10.0));
    assert_eq!(world.overlapping(vec2(8.0, 8.0), &[]).len(), 1);
}

#[test]
fn points_and_areas_find_frame_boxes_as_they_are_now() {
    let mut world = World::new(8, 8);
    let id = world.spawn(GameObject2D::new(world.sheet("hero").unwrap()));
    world[id].position = vec2(100.0, 50.0);
    let hits = world.overlapping(vec2(100.0, 40.0), &["hurt"]);
    assert_eq!((hits.len(), hits[0].object, Some(hits[0].bounds)), (1, id, world[id].find_box("hurt")));
    assert_eq!(world.overlapping(Rect::new(0.0, 50.0, 500.0, 9.0), &[]), []);
}

#[test]
fn a_trial_move_slides_and_changes_nothing() {
    let (mut world, _) = level("...# ...# ####");
    let id = walker(&mut world, 8.0, 10.0);
    assert_eq!(world.trial_move(id, &[vec2(50.0, 50.0), vec2(-3.0, 0.0)]), vec2(9.0, 6.0));
    assert_eq!(world[id].position, vec2(8.0, 10.0));
}

#[test]
fn bad_tiles_are_refused_by_place_and_limit() {
    assert!(errors(TileGrid::from_text(8, "##\n#x"))[0].starts_with("`x`, in row 2 and column 2"));
    assert!(errors(TileGrid::new(9000, 9000, 8, 8))[0].contains("over the limit of 64 million"));
}

#[test]
fn a_point_that_is_on_no_frame_gives_a_diagnostic_and_one_on_another_frame_does_not() {
    let descriptor = r#"{"grid": {"width": 1, "height": 1}, "animations": [{"name": "idle", "frames": [0]},
        {"name": "shoot", "frames": [0, {"cell": 0, "points": [{"name": "muzzle", "x": 1, "y": 0}]}]}]}"#;
    let mut world = World::new(8, 8);
    let id = world.spawn(GameObject2D::new(crate::fixtures::sheet(descriptor, "a").unwrap()));
    assert_eq!((world[id].point("muzzle"), world.diagnostics()), (None, vec![]));
    assert_eq!(world[id].point("muzle"), None);
    let [problem] = &world.diagnostics()[..] else { panic!("{:?}", world.diagnostics()) };
    assert_eq!((problem.help(), problem.file()), (Some("did you mean `muzzle`?"), Some(file!().as_ref())));
}
