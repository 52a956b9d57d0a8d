//! Culling, sorting and the pixels of the software renderer.

use std::f32::consts::FRAC_PI_2;

use kineo::DrawList;
use kineo::prelude::*;

use crate::fixtures::{self, letters};
use crate::{ms, strip};

pub fn world(width: u32, height: u32) -> World {
    let mut world = World::new(width, height);
    world.view.background = Color::CLEAR;
    world
}

/// A whole picture as one frame, with its pivot at the top left.
pub fn object(rows: &str) -> GameObject2D {
    GameObject2D::new(fixtures::sheet(r#"{"pivot": {"x": 0, "y": 0}}"#, rows).unwrap())
}

fn drawn(width: u32, height: u32, objects: impl IntoIterator<Item = GameObject2D>) -> String {
    let mut world = world(width, height);
    objects.into_iter().for_each(|object| _ = world.spawn(object));
    letters(&world.screenshot())
}

fn bounds(world: &World, blend: f32) -> Vec<Rect> {
    let mut list = DrawList::new();
    list.build(world, blend);
    list.quads().collect()
}

#[test]
fn a_lower_z_index_is_in_front_and_clear_pixels_show_what_is_behind() {
    assert_eq!(drawn(3, 1, [object("a..").with_z_index(-1), object("ccc").with_z_index(5), object("bb.")]), "abc");
}

#[test]
fn five_hundred_pairs_with_equal_z_draw_in_spawn_order_in_every_frame() {
    let (mut world, mut list) = (world(500, 1), DrawList::new());
    let (under, over) = (object("a"), object("b"));
    for x in 0..500 {
        for object in [&under, &over] {
            world.spawn(object.clone().at(x as f32, 0.0).with_z_index(x % 7));
        }
    }
    for _ in 0..20 {
        let passing: Vec<_> =
            (0..200).map(|z| world.spawn(under.clone().at(z as f32, 0.0).with_z_index(z + 7))).collect();
        list.build(&world, 1.0);
        assert_eq!(letters(&list.to_picture()), "b".repeat(500));
        passing.into_iter().for_each(|id| world.despawn(id));
        world.step(&Tick::hz(60));
    }
}

#[test]
fn still_sprites_keep_their_gap_as_the_camera_creeps() {
    let mut world = world(64, 1);
    for x in [0.0, 10.5] {
        world.spawn(object("a").at(x, 0.0));
    }
    for frame in 0..200 {
        world.view.position.x = -20.0 + 0.1 * frame as f32;
        let quads = bounds(&world, 1.0);
        assert_eq!(quads[1].x - quads[0].x, 11.0, "frame {frame}");
    }
}

#[test]
fn a_sprite_five_wide_is_five_wide_at_a_half_on_either_side_of_zero() {
    for (x, expected) in [(3.5, "...........abcde...."), (-3.5, "....abcde...........")] {
        let mut world = world(20, 1);
        world.view.position.x = -10.0;
        // Its pivot is in the middle, two and a half pixels in.
        world.spawn(GameObject2D::new(fixtures::sheet("{}", "abcde").unwrap()).at(x, 1.0));
        assert_eq!(letters(&world.screenshot()), expected);
    }
}

#[test]
fn a_move_is_drawn_halfway_but_a_teleport_is_not() {
    for (teleports, expected) in [(false, 0.0), (true, -30.0)] {
        let mut world = world(200, 1);
        world.view.position.x = -100.0;
        let id = world.spawn(object("a").at(30.0, 0.0));
        world.each_step(id, move |me, world, _| match teleports {
            true => world[me].teleport(vec2(-30.0, 0.0)),
            false => world[me].position.x = -30.0,
        });
        world.step(&Tick::hz(60));
        assert_eq!(bounds(&world, 0.5)[0].x - 100.0, expected);
        world.step(&Tick::hz(60));
        assert_eq!(bounds(&world, 0.5)[0].x - 100.0, -30.0);
    }
}

#[test]
fn the_camera_blends_with_what_it_follows() {
    let mut world = world(64, 1);
    let id = world.spawn(object("a").at(20.0, 0.0).moving(1000.0, 0.0));
    world.each_step(id, |_, world, _| world.view.position.x += 10.0);
    world.step(&Tick::new(ms(10)));
    assert_eq!([0.0, 0.3, 1.0].map(|blend| bounds(&world, blend)[0].x), [20.0; 3]);
}

#[test]
fn a_trimmed_piece_flips_about_the_pivot() {
    let descriptor =
        r#"{"frames": [{"x": 0, "y": 0, "width": 10, "height": 1, "canvas": {"x": 4, "width": 32, "height": 1}}]}"#;
    let mut world = world(200, 1);
    let id = world.spawn(GameObject2D::new(fixtures::sheet(descriptor, "abcdefghij").unwrap()).at(100.0, 1.0));
    assert_eq!(bounds(&world, 1.0), [Rect::new(88.0, 0.0, 10.0, 1.0)]);
    world[id].flip_x = true;
    assert_eq!(bounds(&world, 1.0), [Rect::new(102.0, 0.0, 10.0, 1.0)]);
    assert!(letters(&world.screenshot()).contains("jihgfedcba"));
}

#[test]
fn scale_flips_and_quarter_turns_are_exact() {
    let posed = |change: fn(&mut GameObject2D)| {
        let mut object = object("ab cd").at(2.0, 2.0);
        change(&mut object);
        drawn(4, 4, [object])
    };
    assert_eq!(posed(|it| it.flip_y = true), "..cd ..ab .... ....");
    assert_eq!(posed(|it| it.scale.x = -1.0), ".... .... ba.. dc..");
    assert_eq!(posed(|it| it.rotation = FRAC_PI_2), ".... .... ca.. db..");
    assert_eq!(posed(|it| (it.position, it.scale) = (vec2(-1.0, 0.0), vec2(2.0, 2.0))), "abb. abb. cdd. cdd.");
}

#[test]
fn a_tint_multiplies_colour_and_opacity() {
    let mut world = World::new(1, 1);
    world.view.background = Color::rgb(0, 0, 200);
    world.spawn(GameObject2D::rectangle(2.0, 2.0).at(0.0, 1.0).tinted(Color::rgba(255, 100, 0, 51)));
    assert_eq!(world.screenshot().pixel(0, 0), Color::rgb(51, 20, 160));
}

#[test]
fn what_is_outside_hidden_or_senseless_makes_no_quad() {
    let mut world = world(10, 10);
    let changes: [fn(&mut GameObject2D); 9] = [
        |it| it.position = vec2(10.0, 0.0),
        |it| it.position = vec2(0.0, -2.0),
        |it| it.visible = false,
        |it| it.position.x = f32::NAN,
        |it| it.position.y = f32::NEG_INFINITY,
        |it| it.scale.x = 0.0,
        |it| it.scale.y = f32::INFINITY,
        |it| it.rotation = f32::NAN,
        |it| it.position = vec2(-1.0, 9.0),
    ];
    for change in changes {
        let id = world.spawn(object("ab cd"));
        change(&mut world[id]);
    }
    assert_eq!(bounds(&world, 1.0), [Rect::new(-1.0, 9.0, 2.0, 2.0)]);
    assert_eq!(letters(&world.screenshot()).replace(['.', ' '], ""), "b");
}

#[test]
fn eight_interleaved_sheets_and_text_are_one_draw_call() {
    let (mut world, mut list) = (world(64, 64), DrawList::new());
    let sheets: Vec<_> = (0..8).map(|cell| strip(&format!(r#"{{"name": "a", "frames": [{cell}]}}"#))).collect();
    (0..64).for_each(|x| _ = world.spawn(GameObject2D::new(&sheets[x % 8]).at(x as f32, 0.0).with_z_index(x as i32)));
    world.spawn(GameObject2D::text("hi").at(0.0, 20.0).with_z_index(30));
    list.build(&world, 1.0);
    assert_eq!((list.quads().len(), list.draw_calls()), (66, 1));
    assert!(letters(&list.to_picture()).starts_with(&"abcdefgh".repeat(8)));
}

#[test]
fn text_is_anchored_and_can_stay_on_the_screen() {
    let mut world = world(40, 40);
    world.view.position = vec2(500.0, 500.0);
    let id = world.spawn(GameObject2D::text("10\n7").anchored(1.0, 1.0).at(40.0, 40.0).fixed_to_screen());
    assert_eq!(world[id].size(), vec2(9.0, 21.0));
    let corners: Vec<_> = bounds(&world, 1.0).iter().map(Rect::min).collect();
    assert_eq!(corners, [vec2(31.0, 19.0), vec2(36.0, 19.0), vec2(36.0, 30.0)]);
}

#[test]
fn a_box_is_outlined_on_its_own_outermost_pixels() {
    let descriptor =
        r#"{"pivot": {"x": 0, "y": 9}, "boxes": [{"name": "b", "x": 1, "y": 0, "width": 4, "height": 3}]}"#;
    let (mut world, mut list) = (world(6, 4), DrawList::new());
    world.spawn(GameObject2D::new(fixtures::sheet(descriptor, "aaaaaa aaaaaa aaaaaa aaaaaa").unwrap()).at(0.0, 9.0));
    list.build(&world, 1.0);
    list.add_boxes(&world);
    assert_eq!(letters(&list.to_picture()), "a????a a?aa?a a????a aaaaaa");
}
