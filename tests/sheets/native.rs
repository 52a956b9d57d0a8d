//! The native descriptor, in JSON and XML.

use std::time::Duration;

use kineo::{Color, Picture, SpriteSheet, vec2};

use crate::facts;
use crate::fixtures::*;

/// A sheet over four cells of one pixel, `a` to `d`, with those further keys.
fn cells(keys: &str) -> kineo::Result<SpriteSheet> {
    sheet(&format!("{{ \"grid\": {{ \"width\": 1, \"height\": 1 }},\n{keys} }}"), "abcd")
}

/// The same, with one animation `run` that has those keys.
fn run(keys: &str) -> kineo::Result<SpriteSheet> {
    cells(&format!(r#""animations": [{{ "name": "run", {keys} }}]"#))
}

#[track_caller]
fn assert_fails(outcome: kineo::Result<SpriteSheet>, place: &str, cause: &str) {
    let errors = errors(outcome);
    assert!(matches!(&errors[..], [error] if error.starts_with(place) && error.contains(cause)), "{errors:?}");
}

const EXAMPLE_JSON: &str = r#"{
  "version": 1,
  "image": "hero.png",
  "grid": { "width": 24, "height": 24, "margin": 0, "spacing": 0 },
  "pivot": { "x": 12, "y": 24 },
  "animations": [
    { "name": "run", "fps": 12, "frames": [0, 1, 2, 3] },
    { "name": "attack", "repeat": 1, "frames": [
      { "cell": 4, "duration_ms": 80 },
      { "name": "strike", "x": 120, "y": 0, "width": 40, "height": 24, "duration_ms": 120,
        "boxes": [{ "name": "sword", "x": 20, "y": 6, "width": 18, "height": 10 }],
        "events": ["swing"] }
    ] }
  ]
}"#;

const EXAMPLE_XML: &str = r#"<sheet version="1" image="hero.png">
  <grid width="24" height="24" margin="0" spacing="0"/>
  <pivot x="12" y="24"/>
  <animation name="run" fps="12">
    <frames><frame cell="0"/><frame cell="1"/><frame cell="2"/><frame cell="3"/></frames>
  </animation>
  <animation name="attack" repeat="1">
    <frames>
      <frame cell="4" duration_ms="80"/>
      <frame name="strike" x="120" y="0" width="40" height="24" duration_ms="120">
        <box name="sword" x="20" y="6" width="18" height="10"/>
        <event name="swing"/>
      </frame>
    </frames>
  </animation>
</sheet>"#;

fn example(name: &str, text: &str) -> SpriteSheet {
    let image = Picture::from_fn(160, 24, |x, y| Color::rgb(x as u8, y as u8, 0));
    load(&[(name, text.as_bytes()), ("hero.png", &encode(&image, image::ImageFormat::Png))]).unwrap()
}

#[test]
fn the_first_example_loads_as_it_reads() {
    let sheet = example("hero.json", EXAMPLE_JSON);
    assert_eq!(animations(&sheet), [("run", vec![0, 1, 2, 3]), ("attack", vec![4, 6])]);
    let [run, attack] = sheet.animations() else { panic!() };
    assert_eq!((run.repeat(), attack.repeat()), (None, Some(1)));
    assert_eq!(run.frames()[0].duration(), Duration::from_nanos(83_333_333));
    assert_eq!(durations_ms(attack.frames()), [80, 120]);
    let strike = &attack.frames()[1];
    assert_eq!((strike.name(), strike.width(), strike.pivot()), ("strike", 40, vec2(12.0, 24.0)));
    assert_eq!(strike.picture().pixel(0, 0), Color::rgb(120, 0, 0));
    assert_eq!(boxes(strike), [("sword", [20.0, 6.0, 18.0, 10.0])]);
    assert_eq!(strike.events(), ["swing"]);
    assert_eq!(warnings(&sheet), [""; 0]);
}

#[test]
fn json_and_xml_say_the_same() {
    let (json, xml) = (example("hero.json", EXAMPLE_JSON), example("hero.xml", EXAMPLE_XML));
    assert_eq!(facts::sheet(&json, &[]), facts::sheet(&xml, &[]));

    let json = run(r#""direction": "reverse", "data": { "k": 3 }, "points": [{ "name": "k", "x": 1, "y": 0.5 }],
        "frames": [0, 2], "edits": [{ "at": 1, "events": ["hit"] }]"#);
    let xml = r#"<sheet><grid width="1" height="1"/><animation name="run" frames="0, 2"><direction>reverse</direction>
        <data name="k" value="3"/><points><point name="k" x="1" y="0.5"/></points>
        <edit at="1"><event>hit</event></edit></animation></sheet>"#;
    assert_eq!(facts::sheet(&json.unwrap(), &["k"]), facts::sheet(&sheet(xml, "abcd").unwrap(), &["k"]));
}

#[test]
fn an_empty_descriptor_is_its_namesake_image_at_ten_fps_on_its_bottom_centre() {
    let sheet = sheet("{}", "abc def").unwrap();
    assert_eq!(pictures(sheet.frames()), ["abc def"]);
    assert_eq!((durations_ms(sheet.frames()), sheet.frames()[0].pivot()), (vec![100], vec2(1.5, 2.0)));
}

#[test]
fn cells_count_in_reading_order_within_margin_and_spacing() {
    let grid = r#"{ "grid": { "width": 1, "height": 1, "margin": 1, "spacing": 1 } }"#;
    assert_eq!(pictures(sheet(grid, ".... .a.b .... .c.d").unwrap().frames()), ["a", "b", "c", "d"]);
}

#[test]
fn row_lengths_leave_out_the_ends_of_rows() {
    let rows = |lengths: &str| {
        sheet(&format!(r#"{{ "grid": {{ "width": 1, "height": 1, "row_lengths": {lengths} }} }}"#), "a. .. bc")
    };
    assert_eq!(pictures(rows("[1, 0, 2]").unwrap().frames()), ["a", "b", "c"]);
    assert_fails(rows("[3]"), "hero.json:1:", "at most the 2 cells");
    assert_fails(rows("[1, 1, 1, 1]"), "hero.json:1:", "has room for 3");
    assert_fails(rows("[0]"), "hero.json:1:", "no cells");
}

#[test]
fn a_lone_animation_is_a_sheet_named_after_its_file() {
    let xml = r#"<animation image="hero.png"><frame x="1" y="0" width="1" height="1"/></animation>"#;
    let sheet = sheet(xml, "ab").unwrap();
    assert_eq!((animations(&sheet), pictures(sheet.frames())), (vec![("hero", vec![0])], vec!["b".into()]));
}

#[test]
fn a_frames_image_wins_over_its_animations_and_that_over_the_sheets() {
    let text = br#"{ "image": "a.png", "animations": [{ "name": "run", "image": "b.png",
        "frames": [{ "x": 0, "y": 0, "width": 1, "height": 1 }, { "image": "c.png" }] }] }"#;
    let sheet = load(&[("hero.json", text), ("a.png", &png("a")), ("b.png", &png("bb")), ("c.png", &png("cc"))]);
    assert_eq!(pictures(sheet.unwrap().frames()), ["b", "cc"]);
}

#[test]
fn a_turned_and_trimmed_frame_is_upright_on_its_canvas() {
    let text = r#"{ "frames": [
        { "x": 0, "y": 0, "width": 2, "height": 1, "rotated": 90, "canvas": { "x": 1, "width": 2, "height": 2 } },
        { "x": 0, "y": 0, "width": 0, "height": 0, "canvas": { "width": 2, "height": 1 } }] }"#;
    assert_eq!(pictures(sheet(text, "ab").unwrap().frames()), [".b .a", ".."]);
}

#[test]
fn the_colour_key_is_clear() {
    let sheet = cells(&format!(r#""color_key": "{}""#, ink('b'))).unwrap();
    assert_eq!(pictures(sheet.frames()), ["a", ".", "c", "d"]);
}

#[test]
fn bare_text_is_a_number_first_and_a_name_key_never_is() {
    let keys = r#""frames": [{ "cell": 3, "name": "last" }, { "cell": 2, "name": "9" }],
        "animations": [{ "name": "run", "frames": ["last", "1", "9", { "name": "9" }, { "frame": "last" }] }]"#;
    assert_eq!(animations(&cells(keys).unwrap()), [("run", vec![3, 1, 2, 2, 3])]);
}

#[test]
fn animations_are_inferred_only_where_none_is_declared() {
    let frames = r#""frames": [{ "cell": 0, "name": "hop_2" }, { "cell": 1, "name": "hop_1" }]"#;
    assert_eq!(animations(&cells(frames).unwrap()), [("hop", vec![1, 0]), ("hero", vec![2, 3])]);
    assert_eq!(animations(&run(r#""frames": [0]"#).unwrap()), [("run", vec![0])]);
}

#[test]
fn each_direction_gives_its_cycle() {
    let cycles = [
        ("forward", vec![0, 1, 2]),
        ("reverse", vec![2, 1, 0]),
        ("pingpong", vec![0, 1, 2, 1]),
        ("pingpong_reverse", vec![2, 1, 0, 1]),
    ];
    for (direction, cycle) in cycles {
        let sheet = run(&format!(r#""direction": "{direction}", "frames": [0, 1, 2]"#)).unwrap();
        assert_eq!(animations(&sheet), [("run", cycle)]);
    }
}

#[test]
fn the_narrower_timing_wins() {
    let keys = r#""fps": 5, "frames": [{ "cell": 1, "duration_ms": 30 }], "animations": [
        { "name": "a", "frames": [0, 1] }, { "name": "b", "fps": 20, "frames": [1, { "cell": 1, "duration_ms": 7 }] }]"#;
    let sheet = cells(keys).unwrap();
    assert_eq!(durations_ms(sheet.animations()[0].frames()), [200, 30]);
    assert_eq!(durations_ms(sheet.animations()[1].frames()), [50, 7]);
}

#[test]
fn a_frames_box_joins_replaces_or_hides_the_animations() {
    let one =
        |name, width| format!(r#""boxes": [{{ "name": "{name}", "x": 0, "y": 0, "width": {width}, "height": 1 }}]"#);
    let [wide, other, own, none] = [one("hurt", 1), one("hit", 2), one("hurt", 3), one("hurt", 0)];
    let frames = format!(r#"[{{ "cell": 0, {other} }}, {{ "cell": 0, {own} }}, {{ "cell": 0, {none} }}]"#);
    let sheet = run(&format!(r#"{wide}, "frames": {frames}"#)).unwrap();
    let found: Vec<_> = sheet.animations()[0].frames().iter().map(boxes).collect();
    let rect = |width| [0.0, 0.0, width, 1.0];
    assert_eq!(found, [vec![("hurt", rect(1.0)), ("hit", rect(2.0))], vec![("hurt", rect(3.0))], vec![]]);
}

#[test]
fn a_fitted_box_is_around_the_visible_pixels() {
    let sheet = sheet(r#"{ "boxes": [{ "name": "hurt", "fit": "opaque" }] }"#, "... .ab").unwrap();
    assert_eq!(boxes(&sheet.frames()[0]), [("hurt", [1.0, 1.0, 2.0, 1.0])]);
}

#[test]
fn a_second_pivot_for_one_cell_makes_a_further_frame() {
    let sheet = run(r#""frames": [0, { "cell": 0, "pivot": { "x": 0, "y": 0 } }]"#).unwrap();
    assert_eq!(animations(&sheet), [("run", vec![0, 4])]);
    assert_eq!((sheet.frames()[0].pivot(), sheet.frames()[4].pivot()), (vec2(0.5, 1.0), vec2(0.0, 0.0)));
}

#[test]
fn data_stays_where_it_is_said_and_comes_as_text() {
    let keys = r#""data": { "k": [1] },
        "animations": [{ "name": "run", "data": { "k": 2 }, "frames": [0, { "cell": 1, "data": { "k": "x" } }] }]"#;
    let sheet = cells(keys).unwrap();
    let run = &sheet.animations()[0];
    let found = [sheet.data("k"), run.data("k"), run.frames()[0].data("k"), run.frames()[1].data("k")];
    assert_eq!(found, [Some("[1]"), Some("2"), None, Some("x")]);
}

#[test]
fn a_follow_on_with_no_repeat_plays_once_and_warns() {
    let sheet = run(r#""next": "run", "frames": [0]"#).unwrap();
    assert_eq!((sheet.animations()[0].repeat(), sheet.animations()[0].next()), (Some(1), Some("run")));
    assert!(warnings(&sheet)[0].contains("no `repeat`"));
}

#[test]
fn comments_trailing_commas_and_asides_are_passed_over() {
    let sheet = cells("// note\n\"$schema\": \"x\", \"_why\": 1, /* more */ \"FPS\": 5, \"pivot\": null,").unwrap();
    assert_eq!((durations_ms(sheet.frames())[0], warnings(&sheet).len()), (200, 0));
}

#[test]
fn a_mistyped_key_warns_with_its_place_and_the_nearest_key() {
    let sheet = cells(r#""pivto": { "x": 0, "y": 0 }"#).unwrap();
    let expected = "hero.json:2:1: the key `pivto` is unknown here, and was ignored (did you mean `pivot`?)";
    assert_eq!(warnings(&sheet), [expected]);
}

#[test]
fn a_missing_image_is_named_with_the_nearest_file() {
    assert_fails(
        cells(r#""image": "heor.png""#),
        "hero.json:2:10:",
        "`heor.png` does not exist (did you mean `hero.png`?)",
    );
}

#[test]
fn each_fault_names_its_file_line_and_cause() {
    let faults = [
        (r#""frames": [4]"#, "cell 4 is off the sheet"),
        (r#""frames": [{ "x": 3, "y": 0, "width": 2, "height": 1 }]"#, "off the sheet: `hero.png` is 4×1"),
        (r#""frames": [{ "x": 0, "y": 0, "width": 0, "height": 1 }]"#, "`width` must be 1 or more"),
        (r#""frames": [{ "x": 0, "y": 0, "width": 1 }]"#, "`height` is missing"),
        (r#""frames": [{ "cell": 0, "image": "hero.png" }]"#, "names its picture twice"),
        (r#""frames": [{ "fps": 1 }]"#, "has no picture"),
        (r#""frames": ["jump"]"#, "no frame is named `jump`"),
        (r#""frames": []"#, "has no frames"),
        (r#""frames": [0], "fps": 0"#, "`fps` must be above 0"),
        (r#""frames": [0], "duration_ms": -1"#, "`duration_ms` must be from 0.1"),
        (r#""frames": [0], "fps": 1, "duration_ms": 1"#, "both set the timing"),
        (r#""frames": [0], "fps": 1, "fps": 2"#, "`fps` is given twice"),
        (r#""frames": [0], "repeat": 0"#, "`repeat` must be 1 or more"),
        (r#""frames": [0], "direction": "revers""#, "did you mean `reverse`?"),
        (r#""frames": [0], "repeat": 1, "next": "rnu""#, "did you mean `run`?"),
        (r#""frames": [0], "edits": [{ "at": 1 }]"#, "there is no frame 1 in animation `run`"),
        (r#""frames": [0] "fps": 1"#, "not valid JSON"),
    ];
    for (keys, cause) in faults {
        assert_fails(run(keys), "hero.json:2:", cause);
    }
    assert_fails(cells(r#""version": 2"#), "hero.json:2:", "is version 2");
    assert_fails(sheet("<sheet>\n<grid width=\"9\" height=\"1\"/></sheet>", "a"), "hero.xml:2:", "no 9×1 cell fits");
}

#[test]
fn one_load_reports_every_fault() {
    assert_eq!(errors(run(r#""fps": 0, "pivot": { "x": 1 }, "frames": [7, "nope"]"#)).len(), 4);
}

#[test]
fn a_bad_frame_does_not_put_the_edits_after_it_in_the_wrong() {
    assert_fails(run(r#""frames": [9, 0], "edits": [{ "at": 1, "fps": 2 }]"#), "hero.json:2:", "cell 9");
}

#[test]
fn a_needed_key_that_is_null_is_not_taken_for_its_own_misspelling() {
    let said = errors(run(r#""frames": [{ "cell": 0, "boxes": [{ "name": null, "fit": "opaque" }] }]"#));
    assert!(matches!(&said[..], [only] if only.ends_with("`name` needs a value, but is `null`")), "{said:?}");
}

#[test]
fn a_misspelt_grid_is_one_error_however_many_cells_are_used() {
    let descriptor = r#"{ "gird": { "width": 1, "height": 1 }, "frames": [{ "cell": 0 }, { "cell": 1 }],
        "animations": [{ "name": "a", "frames": [0, 1, 2, 3] }, { "name": "b", "frames": [{ "cell": 3 }] }] }"#;
    let said = errors(sheet(descriptor, "abcd"));
    assert!(matches!(&said[..], [only] if only.ends_with("(is `gird` meant to be `grid`?)")), "{said:?}");
}

#[test]
fn broken_xml_is_explained_in_plain_words() {
    for (text, cause) in [
        ("<sheet>\n<grid width='1'>\n</sheet>", "`</sheet>` comes while the `<grid>` of line 2 is still open"),
        ("<sheet>\r<grid width='1'>\r</sheet>", "`</sheet>` comes while the `<grid>` of line 2 is still open"),
        ("<sheet/></sheet>", "`</sheet>` closes nothing"),
        ("<sheet>a & b</sheet>", "write it as `&amp;`"),
        ("<sheet><!-- a </sheet>", "this comment never ends"),
        ("<sheet fps='1/>", "has no closing quote"),
    ] {
        let said = errors(sheet(text, "a"));
        assert!(said[0].contains(cause), "{said:?}");
    }
}
