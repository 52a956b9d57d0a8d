//! Input past a limit is refused by that limit's name, before anything of its size is decoded.

use std::fs::File;
use std::io::Write;

use kineo::SpriteSheet;

use crate::atlases::atlases;
use crate::fixtures::*;

/// `a.png` and `b.png` are each as large as an image may be, and `wide.png` is larger.
#[track_caller]
fn assert_refused(text: &str, limit: &str) {
    let (full, wide) = (png_header(16_384, 16_384), png_header(16_385, 1));
    let problems = errors(load(&[("sheet", text.as_bytes()), ("a.png", &full), ("b.png", &full), ("wide.png", &wide)]));
    assert!(problems.iter().all(|problem| problem.contains(limit)), "{problems:?} for {text:.60}");
}

#[test]
fn a_canvas_may_reach_the_limit_in_every_format() {
    for (format, text) in atlases(1, 16_384, "a.png") {
        let sheet = load(&[("sheet", text.as_bytes()), ("a.png", &png("a"))]).unwrap();
        assert_eq!((sheet.format(), sheet.frames()[0].width()), (format, 16_384));
    }
}

#[test]
fn a_canvas_or_an_image_one_pixel_too_wide_is_refused_in_every_format() {
    for (_, text) in atlases(1, 16_385, "a.png").into_iter().chain(atlases(1, 1, "wide.png")) {
        assert_refused(&text, "limit of 16,384");
    }
    assert!(errors(load(&[("wide.png", &png_header(16_385, 1))]))[0].contains("limit of 16,384"));
}

#[test]
fn one_frame_too_many_is_refused_in_every_format() {
    for (_, text) in atlases(100_001, 1, "a.png") {
        assert_refused(&text, "limit of 100,000");
    }
    assert_refused(r#"{ "image": "a.png", "grid": { "width": 32, "height": 32 } }"#, "limit of 100,000");
}

#[test]
fn frames_that_further_pivots_add_are_counted_before_decoding() {
    let steps = r#"[0, { "cell": 0, "pivot": { "x": 0, "y": 0 } }]"#;
    let rows = vec![400; 250];
    let grid = format!(r#"{{ "width": 1, "height": 1, "row_lengths": {rows:?} }}"#);
    let text =
        format!(r#"{{ "image": "a.png", "grid": {grid}, "animations": [{{ "name": "a", "frames": {steps} }}] }}"#);
    assert_refused(&text, "100001 frames are over the limit");
}

#[test]
fn pixels_are_counted_across_pages_before_any_is_decoded() {
    let frames = r#""frames": [{ "frame": { "x": 0, "y": 0, "w": 1, "h": 1 } }]"#;
    for text in [
        r#"{ "frames": [{ "image": "a.png" }, { "image": "b.png" }] }"#,
        r#"{ "source": "a.png", "animations": [{ "name": "b", "frames": [{ "image": "b.png" }] }] }"#,
        &format!(r#"{{ "textures": [{{ "image": "a.png", {frames} }}, {{ "image": "b.png", {frames} }}] }}"#),
        "a.png\nsize:1,1\na\nbounds:0,0,1,1\n\nb.png\nsize:1,1\nb\nbounds:0,0,1,1",
    ] {
        assert_refused(text, "limit of 1 GiB");
    }
    let full = png_header(16_384, 16_384);
    let folder = assets(&[("hero/1.png", &full), ("hero/2.png", &full)]).load_sheet("hero", &Default::default());
    assert!(errors(folder).iter().all(|problem| problem.contains("limit of 1 GiB")));
}

#[test]
fn the_limit_on_a_files_size_goes_by_its_content() {
    let folder = tempfile::tempdir().unwrap();
    let problem = |name: &str, start: &[u8]| {
        let mut file = File::create(folder.path().join(name)).unwrap();
        file.write_all(start).unwrap();
        file.set_len((256 << 20) + 1).unwrap();
        errors(SpriteSheet::load(folder.path().join(name))).remove(0)
    };
    for name in ["hero.json", "hero.png", "hero.tga", "hero.aseprite"] {
        assert!(problem(name, &[b'{'; 64]).contains("limit of 256 MiB"), "{name}");
    }
    assert!(problem("hero.dat", &png_header(16_385, 1)).contains("limit of 16,384"));
}

#[test]
fn nesting_may_be_128_deep_and_no_deeper() {
    let json = |depth: usize| format!(r#"{{ "_": {}{} }}"#, "[".repeat(depth - 1), "]".repeat(depth - 1));
    let xml = |depth: usize| format!("<sheet>{}{}</sheet>", "<_>".repeat(depth - 1), "</_>".repeat(depth - 1));
    for (deepest, deeper) in [(json(128), json(129)), (xml(128), xml(129))] {
        assert!(sheet(&deepest, "a").is_ok());
        assert_refused(&deeper, "limit of 128");
    }
}

#[test]
fn declared_entities_are_not_expanded() {
    let entity = |level: u32| format!("<!ENTITY e{} '{}'>", level + 1, format!("&e{level};").repeat(10));
    let entities: String = (0..9).map(entity).collect();
    for (_, text) in atlases(1, 1, "&e9;").into_iter().filter(|(_, text)| text.starts_with('<')) {
        assert_refused(&format!("<!DOCTYPE a [<!ENTITY e0 'ha'>{entities}]>{text}"), "unknown entity");
    }
}

#[test]
fn a_pivot_that_a_native_descriptor_could_not_hold_is_refused() {
    let frame = r#"{ "frame": { "x": 0, "y": 0, "w": 2, "h": 2 }, "pivot": { "x": 600000, "y": 0 } }"#;
    assert_refused(&format!(r#"{{ "frames": [{frame}], "meta": {{ "image": "a.png" }} }}"#), "a million pixels");
}
