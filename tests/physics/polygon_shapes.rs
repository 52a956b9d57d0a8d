//! Polygons in queries, casts, touches and frames' boxes.

use kineo::prelude::*;

use crate::{assert_near, fixtures, run, spawn};

/// A cup of 30×20, whose hollow is from x 10 to 20 and down to y 15.
const CUP: [[f32; 2]; 8] =
    [[0.0, 0.0], [10.0, 0.0], [10.0, 15.0], [20.0, 15.0], [20.0, 0.0], [30.0, 0.0], [30.0, 20.0], [0.0, 20.0]];

#[test]
fn a_point_is_in_a_random_concave_polygon_when_counting_crossings_says_so() {
    for seed in 0..100 {
        let mut random = fastrand::Rng::with_seed(seed);
        let count = random.usize(4..30);
        let corner =
            |index| Vec2::from_angle(std::f32::consts::TAU * index as f32 / count as f32) * (5.0 + 40.0 * random.f32());
        let mut corners = Vec::from_iter((0..count).map(corner));
        if seed % 2 == 1 {
            corners.reverse();
        }
        let mut world = World::new(8, 8);
        spawn(&mut world, 0.0, 0.0, Body::polygon(corners.clone()).unwrap().reporting());
        for _ in 0..100 {
            let point = vec2(random.f32() - 0.5, random.f32() - 0.5) * 80.0;
            let crosses = |&(a, b): &(&Vec2, &Vec2)| {
                (a.y > point.y) != (b.y > point.y) && point.x < a.x + (point.y - a.y) * (b.x - a.x) / (b.y - a.y)
            };
            let is_inside = corners.iter().zip(corners.iter().cycle().skip(1)).filter(crosses).count() % 2 == 1;
            assert_eq!(world.overlapping(point, &["body"]).len(), usize::from(is_inside), "seed {seed} at {point}");
        }
    }
}

#[test]
fn queries_casts_and_bodies_find_the_hollow_of_a_concave_solid() {
    let mut world = World::new(8, 8);
    spawn(&mut world, 100.0, 100.0, Body::polygon(CUP.map(Vec2::from)).unwrap().solid());
    assert!(world.overlapping(Rect::new(111.0, 90.0, 8.0, 24.0), &["solid"]).is_empty());
    assert_eq!(world.overlapping(Rect::new(90.0, 101.0, 50.0, 2.0), &["solid"]).len(), 1);
    let wedge = Shape::polygon([vec2(112.0, 50.0), vec2(118.0, 50.0), vec2(115.0, 60.0)]).unwrap();
    let hit = world.cast(wedge, vec2(0.0, 100.0), &["solid"]).unwrap();
    assert_near(hit.distance, 55.0, 0.01);
    assert_eq!(hit.normal, vec2(0.0, -1.0));

    let ids = [Body::new(6.0, 6.0), Body::new(6.0, 6.0).rigid()].map(|body| {
        let id = spawn(&mut world, 115.0, 80.0, body);
        run(&mut world, 60);
        (world[id].position, world.despawn(id)).0
    });
    assert!(ids.iter().all(|it| it.abs_diff_eq(vec2(115.0, 115.0), 0.3)), "{ids:?}");
}

#[test]
fn a_frames_polygon_touches_with_its_own_outline_and_flips() {
    let descriptor = r#"{"pivot": {"x": 0, "y": 0}, "boxes": [{"name": "harm", "polygon": [0, 0, 20, 20, 0, 20]}]}"#;
    let sheet = fixtures::sheet(descriptor, "a").unwrap();
    assert_eq!(sheet.frames()[0].boxes()[0].rect, Rect::new(0.0, 0.0, 20.0, 20.0));
    for (flip_x, x, y, touches) in
        [(false, 5.0, 15.0, 1), (false, 15.0, 5.0, 0), (true, -5.0, 15.0, 1), (true, -15.0, 5.0, 0)]
    {
        let mut world = World::new(8, 8);
        let blade = world.spawn(GameObject2D::new(&sheet));
        world[blade].flip_x = flip_x;
        spawn(&mut world, x, y, Body::circle(2.0).reporting());
        run(&mut world, 1);
        assert_eq!(world.touches().len(), touches, "at ({x}, {y})");
    }
}

#[test]
fn a_bad_polygon_is_refused_with_its_place_and_cause() {
    for (corners, cause) in [
        ("0, 0, 9, 9, 9, 0, 0, 9", "the polygon crosses itself: the side from (0, 0) meets the side from (9, 0)"),
        ("0, 0, 4, 4, 9, 9", "three corners that are not in one line"),
        ("0, 0, 4, 4, 9", "needs an x and a y for each point, but has 5 numbers"),
    ] {
        let descriptor = format!("{{\"boxes\": [\n{{\"name\": \"a\", \"polygon\": [{corners}]}}]}}");
        let errors = fixtures::errors(fixtures::sheet(&descriptor, "a"));
        assert!(errors[0].contains("hero.json:2:") && errors[0].contains(cause), "{errors:?}");
    }
    assert!(Shape::polygon([Vec2::ZERO, Vec2::X, Vec2::NAN]).is_err());
    assert!(Body::polygon((0..257).map(|it| Vec2::from_angle(it as f32 / 41.0) * 900.0)).is_err());
}
