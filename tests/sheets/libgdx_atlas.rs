//! libGDX and Spine atlases.

use kineo::{Color, Picture, SpriteSheet};

use crate::fixtures::*;

/// `|` ends a line.
fn atlas(lines: &str) -> kineo::Result<SpriteSheet> {
    let text = lines.replace('|', "\n");
    load(&[("hero.atlas", text.as_bytes()), ("p.png", &png("abc def")), ("q.png", &png("q")), ("hero.png", &png("h"))])
}

fn names(sheet: &SpriteSheet) -> Vec<&str> {
    sheet.frames().iter().map(|frame| frame.name()).collect()
}

#[test]
fn both_layouts_measure_the_offset_from_the_bottom_left() {
    let old = "|p.png|size: 3,2|a|  rotate: false|  xy: 1, 0|  size: 2, 1|  orig: 3, 3|  offset: 1, 0|  index: -1";
    for text in [old, "p.png|a|offsets:1,0,3,3|bounds:1,0,2,1"] {
        assert_eq!(pictures(atlas(text).unwrap().frames()), ["... ... .bc"]);
    }
}

#[test]
fn rotation_is_counter_clockwise_and_sizes_are_upright() {
    let turned =
        |size, rotate| pictures(atlas(&format!("p.png|a|bounds:0,0,{size}|rotate:{rotate}")).unwrap().frames());
    assert_eq!(turned("2,3", "true"), ["da eb fc"]);
    assert_eq!(turned("2,3", "90"), ["da eb fc"]);
    assert_eq!(turned("3,2", "180"), ["fed cba"]);
    assert_eq!(turned("2,3", "270"), ["cf be ad"]);
}

#[test]
fn frames_of_one_name_play_in_index_order_across_pages() {
    let sheet = atlas("p.png|p2|bounds:0,0,1,1|index:10||q.png|p2|bounds:0,0,1,1|index:9").unwrap();
    assert_eq!(pictures(sheet.frames()), ["a", "q"]);
    assert_eq!(animations(&sheet), [("p2", vec![1, 0])]);
}

#[test]
fn a_name_may_hold_spaces_and_colons_beside_custom_keys() {
    let sheet =
        atlas("p.png|size:3,2|ui:ok button|bounds:0,0,1,1|origin:1,2|index:0|tag:7|mod:x|bounds:1,0,1,1").unwrap();
    assert_eq!(names(&sheet), ["ui:ok button", "mod:x"]);
    let old = "p.png|repeat: none|pad:left|  xy: 0, 0|  size: 1, 1|pad:right|  xy: 1, 0|  size: 1, 1";
    assert_eq!(names(&atlas(old).unwrap()), ["pad:left", "pad:right"]);
}

#[test]
fn a_page_may_be_a_windows_path() {
    assert_eq!(pictures(atlas(r"C:\art\q.png|size:1,1|a|bounds:0,0,1,1").unwrap().frames()), ["q"]);
}

#[test]
fn stray_and_missing_blank_lines_change_nothing() {
    let sheet = atlas("p.png||a.png|bounds:0,0,1,1||b||bounds:1,0,1,1|q.png|size:1,1|c|bounds:0,0,1,1").unwrap();
    assert_eq!(pictures(sheet.frames()), ["a", "b", "q"]);
}

#[test]
fn a_premultiplied_page_gets_its_colours_back() {
    let page = encode(&Picture::filled(1, 1, Color::rgba(51, 10, 0, 51)), image::ImageFormat::Png);
    let sheet = load(&[("a.atlas", b"a.png\npma: true\na\nbounds: 0,0,1,1"), ("a.png", &page)]).unwrap();
    assert_eq!(sheet.frames()[0].picture().pixel(0, 0), Color::rgba(255, 50, 0, 51));
}

#[test]
fn only_a_lone_page_falls_back_to_the_namesake_image() {
    assert_eq!(pictures(atlas("old.png|a|bounds:0,0,1,1").unwrap().frames()), ["h"]);
    assert_eq!(errors(atlas("old.png|a|bounds:0,0,1,1||q.png|b|bounds:0,0,1,1")).len(), 1);
}

#[test]
fn one_run_reports_each_bad_region_at_its_line() {
    assert_eq!(
        errors(atlas("p.png|a|bounds:0,0,1|b|bounds:0,0,1,1|rotate:45|c|xy:0,0")),
        [
            "hero.atlas:3:8: `bounds` must be 4 numbers with commas between them, not `0,0,1`",
            "hero.atlas:6:8: `rotate` must be `true`, `false`, 0, 90, 180 or 270, not `45`",
            "hero.atlas:7:1: region `c` needs `bounds`, or `xy` and `size`"
        ]
    );
}

#[test]
fn the_largest_numbers_are_errors_not_overflows() {
    let (most, least) = (u32::MAX, i32::MIN);
    let text = format!("p.png|a|bounds:{most},0,1,{most}|offsets:0,1000000,1,1|b|bounds:0,0,1,1|rotate:{least}");
    assert_eq!(errors(atlas(&text)).len(), 2);
}
