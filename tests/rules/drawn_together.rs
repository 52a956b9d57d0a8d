//! What belongs together is drawn together, to the pixel.

use std::f32::consts::FRAC_PI_2;

use super::*;

#[test]
fn a_rider_is_drawn_still_against_its_slow_platform() {
    let mut world = World::new(320, 180);
    let platform = GameObject2D::rectangle(40.0, 8.0).with_body(Body::new(40.0, 8.0).solid());
    world.spawn(platform.at(100.0, 108.0).moving(7.0, 0.0));
    world.spawn(GameObject2D::rectangle(8.0, 16.0).at(100.4, 100.0).with_body(Body::new(8.0, 16.0)));
    run(&mut world, 5);
    let mut list = DrawList::new();
    let gaps = [(); 120].map(|()| {
        run(&mut world, 1);
        list.build(&world, 1.0);
        let quads: Vec<_> = list.quads().collect();
        quads[1].x - quads[0].x
    });
    assert_eq!(gaps.windows(2).filter(|pair| pair[0] != pair[1]).count(), 0);
}

#[test]
fn an_odd_square_turned_about_its_middle_stays_where_it_is() {
    let (mut world, sheet) = with_art([40, 40], [5, 5], r#"{"pivot": {"x": 2.5, "y": 2.5}}"#);
    let saw = world.spawn(GameObject2D::new(sheet).at(20.0, 20.0));
    let places = [0.0, 1.0, 2.0, 3.0].map(|quarters| {
        world[saw].rotation = quarters * FRAC_PI_2;
        extent(&world.screenshot(), RED).unwrap()
    });
    assert_eq!(places, [places[0]; 4]);
}

#[test]
fn a_part_held_at_the_edge_of_an_odd_wide_sprite_meets_it_both_ways() {
    let (mut world, sheet) = with_art([40, 40], [5, 8], r#"{"points": [{"name": "hand", "x": 5, "y": 4}]}"#);
    let hero = world.spawn(GameObject2D::new(sheet).at(20.0, 20.0));
    // Its pivot is its bottom centre, so its left edge is at the hand.
    let sword = world.spawn(GameObject2D::rectangle(4.0, 2.0).at(2.0, 0.0).tinted(BLUE).with_z_index(1));
    world.join_at(sword, hero, "hand").unwrap();
    let gaps = [false, true].map(|is_flipped| {
        world[hero].flip_x = is_flipped;
        run(&mut world, 1);
        let [hero, sword] = [RED, BLUE].map(|color| extent(&world.screenshot(), color).unwrap());
        let gap = if is_flipped { hero[0] - sword[2] } else { sword[0] - hero[2] };
        (gap, sword[2] - sword[0])
    });
    assert_eq!(gaps, [(0, 4); 2], "the gap, and how much of the sword shows");
}

#[test]
fn a_sky_one_pixel_wide_repeats_across_the_whole_view() {
    let (mut world, sheet) = with_art([640, 360], [1, 360], r#"{"pivot": {"x": 0, "y": 0}}"#);
    world.spawn(GameObject2D::new(sheet).with_parallax(0.0, 0.0).repeating(true, false));
    run(&mut world, 1);
    assert_eq!(extent(&world.screenshot(), RED), Some([0, 0, 640, 360]));
}

#[test]
fn a_hero_is_steady_when_the_view_follows_a_marker_joined_to_it() {
    let mut world = World::new(64, 36);
    let hero = world.spawn(GameObject2D::rectangle(8.0, 8.0).moving(25.0, 0.0).tinted(RED));
    let marker = world.spawn(GameObject2D::empty().at(8.0, -4.0));
    world.join(marker, hero).unwrap();
    world.view.follow = Some(Follow::new(marker));
    run(&mut world, 5);
    let lefts: Vec<_> = (0..12)
        .map(|_| {
            run(&mut world, 1);
            extent(&drawn(&world, 1.0, 4), RED).unwrap()[0]
        })
        .collect();
    assert_eq!(lefts, [lefts[0]; 12]);
}

#[test]
fn a_camera_that_is_bound_to_the_hero_keeps_to_its_limits() {
    let mut world = World::new(320, 180);
    world.spawn(GameObject2D::empty().at(20.0, 90.0).named("hero"));
    world.view.limits = Some(Rect::new(0.0, 0.0, 1000.0, 180.0));
    world.bind(Id::WORLD, "camera.x", "hero.x").unwrap();
    run(&mut world, 3);
    assert_eq!(world.view.bounds().x, 0.0);
}

fn block(width: f32, height: f32, color: Color) -> GameObject2D {
    GameObject2D::rectangle(width, height).tinted(color)
}

#[test]
fn a_hero_on_a_crate_on_a_platform_is_drawn_still_against_both_under_any_view() {
    for seed in 0..12 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut world = World::new(64, 64);
        let mut between = |least: f32, most: f32| least + (most - least) * random.f32();
        let (width, velocity) = (between(30.0, 33.0).round(), vec2(between(-9.0, 9.0), between(-9.0, 9.0)));
        let platform = block(width, 4.0, RED).with_body(Body::new(width, 4.0).solid());
        let platform = world.spawn(platform.at(between(31.0, 33.0), 44.0).moving(velocity.x, velocity.y));
        let x = world[platform].position.x + if seed % 2 == 0 { 0.5 } else { between(0.0, 1.0) };
        world.spawn(block(10.0, 8.0, GREEN).at(x, 39.0).with_body(Body::new(10.0, 8.0).with_mass(1.0)));
        let hero = world.spawn(block(5.0, 8.0, BLUE).at(x + 0.3, 30.0).with_body(Body::new(5.0, 8.0).with_mass(1.0)));
        world.view.follow =
            [None, Some(Follow::new(hero).with_lag(0.3)), Some(Follow::new(platform))][seed as usize % 3].clone();
        run(&mut world, 30);
        let gaps = [1.0, 0.3].repeat(15).into_iter().map(|blend| {
            run(&mut world, 1);
            let picture = drawn(&world, blend, 3);
            let [platform, cargo, hero] = [RED, GREEN, BLUE].map(|color| extent(&picture, color).unwrap());
            [cargo[0] - platform[0], hero[0] - cargo[0], platform[1] - cargo[3], cargo[1] - hero[3]]
        });
        let gaps: Vec<_> = gaps.collect();
        assert_eq!(gaps, [[gaps[0][0], gaps[0][1], 0, 0]; 30], "seed {seed}");
    }
}

#[test]
fn a_flipped_figure_of_parts_is_the_mirror_image_of_itself() {
    for seed in 0..60 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut world = World::new(64, 32);
        let mut width = || random.u8(2..7).into();
        let [hero, arm, sword] = [RED, GREEN, BLUE].map(|color| world.spawn(block(width(), 2.0, color)));
        world[hero].position = vec2(32.0 + random.f32(), 8.0);
        for (part, parent) in [(arm, hero), (sword, arm)] {
            world[part].position = vec2(f32::from(random.u8(..16)) / 2.0, 4.0);
            world.join(part, parent).unwrap();
        }
        let reaches = [false, true].map(|is_flipped| {
            world[hero].flip_x = is_flipped;
            run(&mut world, 1);
            let [hero, arm, sword] = [RED, GREEN, BLUE].map(|color| extent(&world.screenshot(), color).unwrap());
            [arm, sword].map(|part| if is_flipped { hero[0] - part[0] } else { part[2] - hero[2] })
        });
        assert_eq!(reaches[0], reaches[1], "seed {seed}");
    }
}

#[test]
fn a_hero_is_steady_however_the_view_follows_it() {
    #[derive(Clone)]
    struct Camera(Id);
    impl Behavior for Camera {
        fn update(&mut self, _: Id, world: &mut World, _: &Tick) {
            world.view.look_at(world[self.0].position);
        }

        fn is_late(&self) -> bool {
            true
        }
    }
    let ways: [fn(&mut World, Id); 3] = [
        |world, _| world.bind(Id::WORLD, "camera.x", "hero.x + 3").unwrap(),
        |world, hero| _ = world.attach(Id::WORLD, Camera(hero)),
        |world, _| {
            let marker = world.spawn(GameObject2D::empty());
            world.bind(marker, "x", "hero.x + 8").unwrap();
            world.view.follow = Some(Follow::new(marker));
        },
    ];
    for (number, follow) in ways.into_iter().enumerate() {
        let mut world = World::new(64, 36);
        let hero = world.spawn(block(8.0, 8.0, RED).at(0.0, 12.0).moving(25.0, 0.0).named("hero"));
        follow(&mut world, hero);
        run(&mut world, 5);
        let lefts = [(); 12].map(|()| {
            run(&mut world, 1);
            extent(&drawn(&world, 1.0, 4), RED).unwrap()[0]
        });
        assert_eq!(lefts, [lefts[0]; 12], "way {number}");
    }
}

#[test]
fn a_solid_that_follows_a_body_keeps_up_with_it_and_so_does_its_rider() {
    let links: [fn(&mut World, Id, Id); 2] = [
        |world, shell, turtle| world.join(shell, turtle).unwrap(),
        |world, shell, _| {
            world.bind(shell, "x", "turtle.x").unwrap();
            world.bind(shell, "y", "turtle.y - 10").unwrap();
        },
    ];
    for link in links {
        let mut world = World::new(160, 64);
        world.spawn(rows("#").at(0.0, 56.0));
        let turtle = world.spawn(block(8.0, 8.0, RED).at(40.0, 56.0).named("turtle").with_body(Body::new(8.0, 8.0)));
        let shell = world.spawn(block(24.0, 2.0, GREEN).at(0.0, -10.0).with_body(Body::new(24.0, 2.0).one_way()));
        link(&mut world, shell, turtle);
        world.spawn(block(4.0, 4.0, BLUE).at(40.3, 43.0).with_body(Body::new(4.0, 4.0)));
        run(&mut world, 10);
        world.each_step(turtle, |me, world, _| world[me].velocity.x = (world.ticks() % 7) as f32 * 25.0);
        for blend in [1.0, 0.4].repeat(20) {
            run(&mut world, 1);
            assert_eq!(world[shell].position.x, world[turtle].position.x);
            let picture = drawn(&world, blend, 1);
            let [turtle, shell, rider] = [RED, GREEN, BLUE].map(|color| extent(&picture, color).unwrap()[0]);
            assert_eq!([turtle - shell, rider - shell], [8, 10]);
        }
        assert!(world[turtle].position.x > 80.0);
    }
}
