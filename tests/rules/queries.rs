//! Queries and touches at their extremes.

use super::*;

#[test]
fn an_endless_ray_hits_what_a_long_one_does() {
    let mut world = World::new(320, 180);
    world.spawn(rows("#").at(0.0, 100.0));
    spawn(&mut world, -50.0, 108.0, Body::new(8.0, 8.0).solid());
    let distances = [1e3, 1e20, f32::MAX, f32::INFINITY].map(|length| {
        [4.0, -50.0].map(|x| world.cast(vec2(x, 0.0), vec2(0.0, length), &[]).map(|hit| hit.distance.round()))
    });
    assert_eq!(distances, [[Some(100.0); 2]; 4]);
}

#[test]
fn a_huge_rectangle_overlaps_everything() {
    let mut world = World::new(320, 180);
    world.spawn(rows("#"));
    spawn(&mut world, -50.0, 108.0, Body::new(8.0, 8.0).solid());
    assert_eq!(world.overlapping(Rect::new(-1e12, -1e12, 2e12, 2e12), &[]).len(), 2);
}

#[test]
fn a_fast_stomp_on_an_enemys_edge_comes_from_above() {
    let descriptor = r#"{"grid": {"width": 28, "height": 48}, "boxes": [{"name": "hurt", "x": 0, "y": 0, "width": 28, "height": 48}]}"#;
    let normal_at = |x: f32| {
        let (mut world, sheet) = with_art([320, 180], [28, 48], descriptor);
        let hero = world.spawn(GameObject2D::new(&sheet).at(x, 0.0).moving(0.0, 1280.0));
        world.spawn(GameObject2D::new(&sheet).at(100.0, 140.0));
        world.on_touch(hero, |_, world, touch| world.set_data(touch.normal));
        run(&mut world, 8);
        world.data::<Vec2>().copied()
    };
    assert_eq!([normal_at(100.0), normal_at(124.0)], [Some(vec2(0.0, -1.0)); 2]);
}

#[test]
fn endless_rays_and_shapes_work_in_every_direction() {
    for way in [Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y] {
        let mut world = World::new(320, 180);
        let target = way * 100.0;
        world.spawn(GameObject2D::tiles(TileGrid::from_text(8, "#").unwrap()).at(target.x - 4.0, target.y - 4.0));
        spawn(&mut world, target.x, target.y, Body::circle(4.0).reporting());
        for (length, layer) in [1e9, f32::MAX, f32::INFINITY].into_iter().flat_map(|it| [(it, "solid"), (it, "body")]) {
            for (shape, distance) in [(Shape::from(Vec2::ZERO), 96.0), (Shape::circle(Vec2::ZERO, 2.0), 94.0)] {
                let hit = world.cast(shape, way * length, &[layer]).map(|hit| hit.distance.round());
                assert_eq!(hit, Some(distance), "{way} {length} {layer}");
            }
        }
        let endless = Rect::new(f32::NEG_INFINITY, f32::NEG_INFINITY, f32::INFINITY, f32::INFINITY);
        for shape in [endless.into(), Shape::circle(Vec2::ZERO, 1e12), Shape::circle(Vec2::ZERO, f32::INFINITY)] {
            assert_eq!(world.overlapping(shape, &[]).len(), 2, "{shape:?}");
        }
    }
}

#[test]
fn a_touch_begins_with_the_depth_along_its_normal() {
    let mut world = World::new(320, 180);
    let hero = trigger(&mut world, 7.0, -10.0);
    world[hero].velocity.y = 7.0 * 60.0;
    trigger(&mut world, 0.0, 0.0);
    run(&mut world, 1);
    let [Event::TouchBegan(touch)] = world.events() else { panic!("{:?}", world.events()) };
    assert_eq!((touch.normal, touch.depth.round()), (vec2(0.0, -1.0), 5.0));
}

#[test]
fn a_heap_of_bodies_is_reported_and_costs_the_others_no_touch() {
    let mut world = counting_world();
    for _ in 0..1500 {
        trigger(&mut world, 0.0, 0.0);
    }
    let [hero, _] = [500.0, 502.0].map(|x| trigger(&mut world, x, 0.0));
    world.on_touch(hero, |_, world, _| count(world));
    run(&mut world, 2);
    assert!(counted(&world) == 1 && world.touches().len() <= 1_000_000);
    assert!(matches!(&world.diagnostics()[..], [problem] if problem.message().contains("1,000,000 touches")));
}
