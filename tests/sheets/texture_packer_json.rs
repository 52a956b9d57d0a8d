//! TexturePacker's JSON, and what other exporters make of it.

use kineo::{SpriteSheet, vec2};

use crate::fixtures::*;

/// A sheet of one frame, `a`, with that rectangle and those further members.
fn one([x, y, w, h]: [f64; 4], rest: &str) -> kineo::Result<SpriteSheet> {
    let frame = format!(r#"{{"frame": {{"x": {x}, "y": {y}, "w": {w}, "h": {h}}}, {rest}}}"#);
    sheet(&format!(r#"{{"frames": {{"a": {frame}}}}}"#), "abc def")
}

const PIXEL: &str = r#""frame": {"x": 0, "y": 0, "w": 1, "h": 1}"#;

#[test]
fn a_rotated_piece_states_its_upright_size_and_trim() {
    let rest = r#""rotated": true, "spriteSourceSize": {"x": 1, "y": 0}, "sourceSize": {"w": 3, "h": 3}"#;
    assert_eq!(pictures(one([0., 0., 2., 3.], rest).unwrap().frames()), [".cf .be .ad"]);
}

#[test]
fn trimmed_false_overrules_the_trim_fields() {
    let rest = r#""trimmed": false, "spriteSourceSize": {"x": 1, "y": 1}, "sourceSize": {"w": 3, "h": 2}"#;
    let sheet = one([1., 1., 2., 1.], rest).unwrap();
    assert_eq!(pictures(sheet.frames()), ["ef"]);
    assert!(warnings(&sheet)[0].contains("`sourceSize` was ignored"));
}

#[test]
fn a_piece_with_no_source_size_keeps_its_offset() {
    for rest in ["", r#""sourceSize": {"w": 0, "h": 0}"#] {
        let sheet = one([0., 0., 1., 1.], &format!(r#""spriteSourceSize": {{"x": 2, "y": 1}}, {rest}"#)).unwrap();
        assert_eq!(pictures(sheet.frames()), ["... ..a"]);
    }
}

#[test]
fn fractions_round_down_with_one_warning() {
    let sheet = one([1.5, 0.5, 1.9999999, 1.75], "").unwrap();
    assert_eq!(pictures(sheet.frames()), ["bc"]);
    assert_eq!(warnings(&sheet).len(), 1);
}

#[test]
fn a_negative_size_is_a_blank_frame() {
    let sheet = one([0., 0., -1., -1.], r#""sourceSize": {"w": 2, "h": 1}"#).unwrap();
    assert_eq!(pictures(sheet.frames()), [".."]);
}

#[test]
fn a_pivot_is_a_fraction_of_the_untrimmed_canvas() {
    let sheet = one([0., 0., 1., 1.], r#""sourceSize": {"w": 4, "h": 8}, "pivot": {"x": 0.25, "y": 0.5}"#).unwrap();
    assert_eq!(sheet.frames()[0].pivot(), vec2(1.0, 4.0));
}

#[test]
fn an_arrays_item_is_named_by_filename_or_else_by_number() {
    let sheet = sheet(&format!(r#"{{"frames": [{{"filename": "a.png", {PIXEL}}}, {{{PIXEL}}}]}}"#), "a").unwrap();
    assert_eq!(sheet.frames().iter().map(|frame| frame.name()).collect::<Vec<_>>(), ["a.png", "1"]);
}

#[test]
fn animates_four_digits_are_split_from_the_symbol() {
    let frames = ["hit 10000", "hit 10001", "hit 20000"].map(|name| format!(r#""{name}": {{{PIXEL}}}"#)).join(",");
    let sheet = sheet(&format!("\u{feff}{{\"frames\": {{{frames}}}, \"meta\": {{\"app\": \"Adobe Animate\"}}}}"), "a");
    assert_eq!(animations(&sheet.unwrap()), [("hit 1", vec![0, 1]), ("hit 2", vec![2])]);
}

#[test]
fn one_run_reports_each_bad_frame_at_its_line() {
    let text = r#"{"frames": {
"a": {"frame": {"x": -1, "y": 0, "w": 1, "h": 1}},
"b": {"frame": {"x": 0, "y": 0, "w": 1e99, "h": 1}}}}"#;
    assert_eq!(
        errors(sheet(text, "a")),
        [
            "hero.json:2:22: `x` must be 0 or more, not `-1`",
            "hero.json:3:38: `w` must be a number of pixels, not `1e99`"
        ]
    );
}
