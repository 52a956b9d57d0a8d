//! Cocos2d's property lists.

use kineo::{SpriteSheet, vec2};

use crate::fixtures::*;

/// A dictionary from `key=value` words. A value in `<` and `>` is an element, and any other a string.
fn dict(entries: &str) -> String {
    let entry = |word: &str| match word.split_once('=').unwrap() {
        (key, element) if element.starts_with('<') => format!("<key>{key}</key>{element}"),
        (key, text) => format!("<key>{key}</key><string>{text}</string>"),
    };
    format!("<dict>{}</dict>", entries.split(' ').map(entry).collect::<String>())
}

fn plist(frames: &[(&str, &str)], metadata: &str) -> String {
    let frames: String = frames.iter().map(|(name, frame)| format!("\n<key>{name}</key>{}", dict(frame))).collect();
    let metadata = if metadata.is_empty() { String::new() } else { format!("<key>metadata</key>{}", dict(metadata)) };
    format!("<plist version='1.0'><dict><key>frames</key><dict>{frames}</dict>{metadata}</dict></plist>")
}

fn one(frame: &str, metadata: &str) -> SpriteSheet {
    sheet(&plist(&[("a", frame)], metadata), "abc def").unwrap()
}

#[test]
fn format_0_takes_a_negative_original_size_as_positive() {
    let sheet = one("x=1 y=0 width=1 height=1 offsetX=1 offsetY=1 originalWidth=-3 originalHeight=-3", "");
    assert_eq!(pictures(sheet.frames()), ["..b ... ..."]);
}

#[test]
fn the_offset_runs_between_centres_with_y_up() {
    let sheet = one("frame={{0,1},{2,1}} offset={-0.5,-0.5} sourceSize={3,2}", "format=1");
    assert_eq!(pictures(sheet.frames()), ["... de."]);
}

#[test]
fn format_2_states_a_rotated_piece_upright() {
    assert_eq!(pictures(one("frame={{0,0},{2,3}} rotated=<true/>", "format=2").frames()), ["cf be ad"]);
}

#[test]
fn format_3_takes_the_size_from_sprite_size_whichever_way_the_rectangle_lies() {
    for size in ["{2,3}", "{3,2}"] {
        let sheet =
            one(&format!("textureRect={{{{0,0}},{size}}} spriteSize={{2,3}} textureRotated=<true/>"), "format=3");
        assert_eq!(pictures(sheet.frames()), ["cf be ad"]);
    }
}

#[test]
fn a_piece_between_pixels_follows_its_colour_rectangle_or_else_is_rounded() {
    let frame = "frame={{0,0},{1,1}} offset={0,0} sourceSize={2,1}";
    let exact = one(&format!("{frame} sourceColorRect={{{{0,0}},{{1,1}}}}"), "format=2");
    assert_eq!((pictures(exact.frames()), warnings(&exact).len()), (vec!["a.".into()], 0));
    let rounded = one(frame, "format=2");
    assert_eq!((pictures(rounded.frames()), warnings(&rounded).len()), (vec![".a".into()], 1));
}

#[test]
fn an_anchor_is_a_fraction_of_the_canvas_with_y_up() {
    let sheet = one("frame={{0,0},{2,2}} sourceSize={4,8} anchor={0.25,0.25}", "format=2");
    assert_eq!(sheet.frames()[0].pivot(), vec2(1.0, 6.0));
}

#[test]
fn keys_that_repeat_or_differ_in_case_are_each_a_frame() {
    let frames = [("a", "frame={{0,0},{1,1}}"), ("A", "frame={{1,0},{1,1}}"), ("a", "frame={{2,0},{1,1}}")];
    let sheet = sheet(&plist(&frames, "format=1"), "abc").unwrap();
    assert_eq!(sheet.frames().iter().map(|frame| frame.name()).collect::<Vec<_>>(), ["a", "A", "a"]);
    assert_eq!(pictures(sheet.frames()), ["a", "b", "c"]);
}

#[test]
fn a_sidecar_may_call_a_frame_by_its_alias() {
    let aliased = "textureRect={{1,0},{1,1}} aliases=<array><string>wink</string></array>";
    let plist = plist(&[("a", "textureRect={{0,0},{1,1}}"), ("b", aliased)], "format=3");
    let sidecar = br#"{"source": "hero.plist", "animations": [{"name": "flirt", "frames": ["wink"]}]}"#;
    let sheet = load(&[("hero.kineo.json", sidecar), ("hero.plist", plist.as_bytes()), ("hero.png", &png("ab"))]);
    let sheet = sheet.unwrap();
    assert_eq!(sheet.frames().len(), 2);
    assert_eq!(pictures(sheet.animation("flirt").unwrap().frames()), ["b"]);
}

#[test]
fn the_real_texture_name_serves_when_the_plain_one_is_absent() {
    let plist = plist(&[("a", "frame={{0,0},{1,1}}")], "textureFileName=p.png realTextureFileName=p-hd.png");
    let sheet = load(&[("hero.plist", plist.as_bytes()), ("p-hd.png", &png("p")), ("hero.png", &png("h"))]).unwrap();
    assert_eq!(pictures(sheet.frames()), ["p"]);
}

#[test]
fn one_run_reports_each_bad_frame_by_its_key() {
    assert_eq!(
        errors(sheet(&plist(&[("a", "frame={1,2}"), ("b", "x=0 y=0 width=1")], ""), "a")),
        [
            "hero.xml:2:35: `frame` must be a rectangle, as in `{{0,0},{3,4}}`, not `{1,2}`",
            "hero.xml:3:13: `height` is missing"
        ]
    );
}

#[test]
fn a_later_format_is_refused() {
    assert!(errors(sheet(&plist(&[], "format=4"), "a"))[0].contains("`format` must be 0, 1, 2 or 3, not `4`"));
}

#[test]
fn a_binary_plist_is_told_how_to_become_xml() {
    assert!(errors(load(&[("hero.plist", b"bplist00\xd1\x01\x02\0")]))[0].contains("plutil -convert xml1"));
}
