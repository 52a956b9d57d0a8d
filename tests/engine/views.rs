//! The pixels of gliding, zoomed and split views, and of parallax.

use kineo::prelude::*;
use kineo::{DrawList, Picture};

use crate::drawing::{object, world};
use crate::fixtures::{ink, letters};

fn enlarged(world: &World, scale: u32) -> Picture {
    let mut list = DrawList::new();
    list.build(world, 1.0);
    list.to_enlarged_picture(scale)
}

fn top_row(world: &World, scale: u32) -> String {
    letters(&enlarged(world, scale)).split(' ').next().unwrap().into()
}

#[test]
fn the_view_glides_by_window_pixels_while_art_keeps_its_grid_and_the_hud_stays() {
    let mut world = world(4, 1);
    world.spawn(object("ab").at(0.0, 0.0));
    world.spawn(object("cde").at(2.4, 0.0));
    world.spawn(object("h").at(1.0, 0.0).fixed_to_screen());
    for (x, seen) in [(0.0, "aaaahhhhccccdddd"), (0.25, "aaabhhhhcccdddde"), (0.75, "abbbhhhhcddddeee")] {
        world.view.position.x = x;
        assert_eq!(top_row(&world, 4), seen);
    }
}

#[test]
fn a_followed_hero_is_steady_on_the_screen_and_back_on_the_grid_at_rest() {
    for scale in [1, 3, 4] {
        let mut world = world(21, 1);
        let hero = world.spawn(object("h").moving(37.0, 0.0));
        world.spawn(object("ab").repeating(true, false).with_z_index(1));
        world.view.follow = Some(Follow::new(hero).with_lag(0.1));
        let mut places = Vec::new();
        for _ in 0..180 {
            world.step(&Tick::hz(60));
            places.push(top_row(&world, scale).find('h').unwrap());
        }
        assert!(places.is_sorted() && places[60..].iter().all(|&place| place == places[60]), "{places:?}");

        world[hero].velocity.x = 0.0;
        world.step(&Tick::hz(60));
        let row = top_row(&world, scale).into_bytes();
        let runs: Vec<_> = row.chunk_by(|a, b| a == b).map(<[u8]>::len).collect();
        assert!(runs[1..runs.len() - 1].iter().all(|&length| length == scale as usize), "{runs:?}");
    }
}

#[test]
fn parallax_scrolls_at_its_own_rate_and_never_steps_back() {
    let mut world = world(8, 1);
    world.spawn(object("f").at(6.0, 0.0).with_parallax(0.25, 1.0));
    for step in 0..=64 {
        world.view.position.x = step as f32 / 4.0;
        assert_eq!(top_row(&world, 4).find('f'), Some(24 - (step + 2) / 4), "step {step}");
    }
}

#[test]
fn repeating_art_covers_the_view_however_far_it_goes() {
    let mut world = world(7, 3);
    world.spawn(object("abc def").at(1.0, 0.0).repeating(true, false));
    for x in [1.0, -2999.0, 300_001.0] {
        world.view.position.x = x;
        assert_eq!(letters(&world.screenshot()), "abcabca defdefd .......");
    }
}

#[test]
fn zoom_is_about_the_middle_and_leaves_the_hud_alone() {
    let mut world = world(4, 1);
    world.spawn(object("abcdefgh").at(-2.0, 0.0).repeating(false, true));
    world.view.zoom = 2.0;
    assert_eq!(top_row(&world, 1), "ddee");
    world.view.zoom = 0.5;
    assert_eq!(top_row(&world, 2), "abcdefgh");
    world.spawn(object("z").fixed_to_screen());
    assert_eq!(top_row(&world, 2), "zzcdefgh");
}

#[test]
fn no_zoom_or_position_makes_drawing_panic() {
    let mut world = world(8, 4);
    world.spawn(object("ab").repeating(true, false).with_parallax(0.5, f32::NAN));
    world.spawn(GameObject2D::rectangle(1e9, 1e9));
    for zoom in [0.0, -1.0, 1e-9, 0.3, 1e9, f32::NAN, f32::INFINITY] {
        for x in [0.3, 1e30, f32::NAN, f32::NEG_INFINITY] {
            (world.view.zoom, world.view.position.x) = (zoom, x);
            assert_eq!(enlarged(&world, 2).width(), 16);
        }
    }
}

#[test]
fn each_view_shows_its_own_part_and_depths_and_the_hud_lies_over_all() {
    let mut world = world(3, 2);
    world.spawn(object("abcdef"));
    world.spawn(object("m").at(4.0, 0.0).with_z_index(-50));
    world.spawn(object("hh").at(2.0, 1.0).fixed_to_screen());
    let mut right = world.view.placed(3, 0, 3, 2);
    (right.position.x, right.background) = (2.0, ink('r'));
    (world.view.position.x, world.view.background, world.view.z_range) = (3.0, ink('l'), -10..=10);
    world.more_views.push(right);
    assert_eq!(letters(&world.screenshot()), "defcdm llhhrr");
}

#[test]
fn a_screen_fixed_object_with_a_z_above_zero_is_a_backdrop() {
    let mut world = world(3, 1);
    world.spawn(object("sss").fixed_to_screen().with_z_index(9));
    world.spawn(object("aa").with_z_index(-9));
    world.spawn(object("h").fixed_to_screen());
    assert_eq!(letters(&world.screenshot()), "has");
}

#[test]
fn a_thousand_rates_of_parallax_do_not_make_a_thousand_passes() {
    let (mut world, mut list, star) = (world(64, 1), DrawList::new(), object("s"));
    (0..1000).for_each(|at| _ = world.spawn(star.clone().at(30.0, 0.0).with_parallax(at as f32 / 1000.0, 1.0)));
    world.view.position.x = 20.3;
    list.build(&world, 1.0);
    let row = letters(&list.to_enlarged_picture(2));
    assert_eq!((row.find('s'), row[..128].rfind('s')), (Some(20), Some(61)));
}
