//! Nine-slices and groups.

use kineo::prelude::*;

use crate::fixtures::{self, letters, png};
use crate::{Live, picture_of, step};

const ART: &str = "abcd efgh ijkl";
const CENTER: &str = r#"{"animations": [{"name": "box", "frames": [{"x": 0, "y": 0, "width": 4, "height": 3,
    "boxes": [{"name": "center", "x": 1, "y": 1, "width": 2, "height": 1}]}]}]}"#;

fn drawn(sheet: &SpriteSheet, width: f32, height: f32) -> String {
    letters(&picture_of(GameObject2D::panel(&sheet.nine_slice("box").unwrap(), width, height)))
}

#[test]
fn corners_stay_and_the_rest_repeats_at_any_size() {
    let sheet = fixtures::sheet(CENTER, ART).unwrap();
    assert_eq!(drawn(&sheet, 7.0, 4.0), "abcbcbd efgfgfh efgfgfh ijkjkjl");
    assert_eq!(drawn(&sheet, 2.0, 2.0), "ad il");
    assert_eq!(drawn(&sheet, 1.0, 1.0), "l");
    assert_eq!(drawn(&sheet, 101.0, 2.0), format!("a{}bd i{}jl", "bc".repeat(49), "jk".repeat(49)));
    for size in [0.0, -5.0, f32::NAN] {
        assert_eq!(drawn(&sheet, size, size), ".");
    }
}

#[test]
fn a_flipped_panel_is_its_mirror_image() {
    let mut world = World::new(7, 3);
    let mut panel = GameObject2D::panel(&fixtures::sheet(CENTER, ART).unwrap().nine_slice("box").unwrap(), 7.0, 3.0);
    panel.flip_x = true;
    world.spawn(panel.at(7.0, 0.0));
    assert_eq!(letters(&world.screenshot()), "dbcbcba hfgfgfe ljkjkji");
}

#[test]
fn aseprites_nine_patch_is_a_part_of_its_frame() {
    let export = r#"{"frames": [{"filename": "0", "frame": {"x": 0, "y": 0, "w": 6, "h": 4}, "duration": 100}],
        "meta": {"app": "https://www.aseprite.org/", "image": "hero.png", "slices": [{"name": "box", "keys": [
            {"frame": 0, "bounds": {"x": 2, "y": 1, "w": 4, "h": 3}, "center": {"x": 2, "y": 1, "w": 1, "h": 1}}]}]}}"#;
    let sheet = fixtures::sheet(export, "zzzzzz zzabcd zzefgh zzijkl").unwrap();
    assert_eq!(drawn(&sheet, 6.0, 3.0), "abcccd efgggh ijkkkl");
    assert_eq!(fixtures::boxes(&sheet.frames()[0]), [("box", [2.0, 1.0, 4.0, 3.0])]);
    assert!(fixtures::errors(sheet.nine_slice("bxo"))[0].contains("no slice or animation `bxo` (did you mean `box`?)"));
}

#[test]
fn a_panel_follows_its_sheet() {
    let mut live = Live::new(&[("sprites/ui.json", CENTER.as_bytes()), ("sprites/ui.png", &png(ART))]);
    live.world.view = View::new(5, 1);
    live.world.spawn(GameObject2D::panel(&live.world.sheet("ui").unwrap().nine_slice("box").unwrap(), 5.0, 3.0));
    live.save("sprites/ui.png", png("wxyz efgh ijkl"));
    assert_eq!(letters(&live.world.screenshot()), "wxyxz");
}

#[test]
fn a_group_hides_fades_and_despawns_its_parts_at_any_depth_and_another_parent_does_not() {
    let mut world = World::new(2, 1);
    world.view.background = Color::CLEAR;
    let [outer, inner] = [(); 2].map(|()| world.spawn(GameObject2D::group()));
    let plain = world.spawn(GameObject2D::empty().tinted(Color::CLEAR));
    let [near, far] = [0.0, 1.0].map(|x| world.spawn(GameObject2D::rectangle(1.0, 1.0).anchored(0.0, 0.0).at(x, 0.0)));
    for (part, parent) in [(near, outer), (inner, outer), (plain, inner), (far, plain)] {
        world.join(part, parent).unwrap();
    }
    let alphas = |world: &World| [0, 1].map(|x| world.screenshot().pixel(x, 0).a);
    world[outer].tint.a = 102;
    world[inner].tint.a = 128;
    assert_eq!(alphas(&world), [102, 51]);
    world[inner].visible = false;
    assert_eq!(alphas(&world), [102, 0]);
    world.despawn(outer);
    step(&mut world);
    assert_eq!(world.object_count(), 0);
}
