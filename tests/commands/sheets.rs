//! `inspect`, `unpack` and `render`.

use kineo::{Color, Picture};
use serde_json::{Value, json};

use crate::command::Folder;
use crate::fixtures::{encode, gif_frames, ink, letters, png};

const HERO: &str = r#"{"grid": {"width": 2, "height": 1}, "animations": [
    {"name": "run", "duration_ms": 80, "direction": "pingpong", "frames": [0, 1, 2]},
    {"name": "hit", "repeat": 1, "frames": [{"name": "wide", "x": 1, "y": 0, "width": 3, "height": 1, "duration_ms": 120,
        "boxes": [{"name": "sword", "x": 0.1, "y": 0, "width": 2, "height": 1}], "events": ["swing"]}]}]}"#;

fn folder() -> Folder {
    Folder::new(&[("hero.json", HERO.as_bytes()), ("hero.png", &png("abcdef"))])
}

#[test]
fn inspect_gives_frames_and_one_cycle_of_each_animation_as_json() {
    let facts: Value = serde_json::from_str(&folder().ok("inspect hero.json --json").stdout).unwrap();
    assert_eq!((&facts["format"], &facts["warnings"]), (&json!("kineo-json"), &json!([])));
    assert_eq!(facts["frames"][0]["duration_ms"], Value::Null);
    let wide = json!({"name": "wide", "width": 3, "height": 1, "duration_ms": 120, "pivot": {"x": 1.5, "y": 1}});
    assert_eq!(facts["frames"][3], wide);
    let (run, hit) = (&facts["animations"][0], &facts["animations"][1]);
    assert_eq!(
        [&run["frames"], &run["durations_ms"], &run["repeat"]],
        [&json!([0, 1, 2, 1]), &json!([80, 80, 80, 80]), &Value::Null]
    );
    assert_eq!(hit["boxes"], json!([[{"name": "sword", "x": 0.1, "y": 0, "width": 2, "height": 1}]]));
    assert_eq!((&hit["events"], &hit["repeat"]), (&json!([["swing"]]), &json!(1)));
}

#[test]
fn inspect_sums_up_for_people() {
    let summary = folder().ok("inspect hero.json").stdout;
    assert!(summary.contains("  hit  1 frame, 120 ms, plays once; boxes: sword; events: swing"), "{summary}");
}

#[test]
fn unpack_writes_each_frame() {
    let folder = folder();
    folder.ok("unpack hero.json --out new/frames");
    assert_eq!(
        [0, 1, 2, 3].map(|n| letters(&folder.picture(&format!("new/frames/000{n}.png")))),
        ["ab", "cd", "ef", "bcd"]
    );
}

#[test]
fn render_at_gives_the_frame_of_that_time_on_its_canvas() {
    let folder = folder();
    for (flags, expected) in [
        ("--at 79.9", "ab"),
        ("--at 80", "cd"),
        ("--at 570 --flip", "dc"),
        ("--at 9000 --animation hit", "bcd"),
        ("--at 0 --animation hit --flip --scale 3", "dddcccbbb dddcccbbb dddcccbbb"),
    ] {
        folder.ok(&format!("render hero.json {flags} --out at.png"));
        assert_eq!(letters(&folder.picture("at.png")), expected, "{flags}");
    }
}

#[test]
fn render_makes_a_gif_of_one_cycle() {
    let folder = folder();
    folder.ok("render hero.json --animation run --out run.gif");
    let frames: Vec<_> =
        gif_frames(&folder.path("run.gif")).iter().map(|(it, millis)| (letters(it), *millis)).collect();
    assert_eq!(frames, ["ab", "cd", "ef", "cd"].map(|rows| (rows.to_owned(), 80)));
}

#[test]
fn a_contact_sheet_has_every_frame_of_every_animation_in_order() {
    let folder = folder();
    folder.ok("render hero.json --out all.png");
    assert_eq!(letters(&folder.picture("all.png")).replace(['?', ' '], ""), "abcdefcdbcd");
}

#[test]
fn no_command_replaces_a_sheets_own_image() {
    let folder = Folder::new(&[("a.json", br#"{"image": "0000.png"}"#), ("0000.png", &png("ab"))]);
    for command in [
        "render a.json --out ./0000.png",
        "unpack a.json --out .",
        "play --sprite a.json --headless --screenshot 0000.png",
    ] {
        folder.fails(command, 1, "not replaced");
    }
    assert_eq!(letters(&folder.picture("0000.png")), "ab");
}

#[test]
fn bad_input_is_status_1_and_bad_usage_is_status_2() {
    let folder = folder();
    folder.fails("inspect hreo.json", 1, "did you mean `hero.json`?");
    folder.fails("render hero.json --animation rnu --out a.png", 1, "did you mean `run`?");
    folder.fails("render hero.json --out hero.json/a.png", 1, "cannot be written");
    folder.fails("render hero.json --out a.jpg", 2, ".png or .gif");
    folder.fails("render hero.json --at -5 --out a.png", 2, "0 or more");
    folder.fails("inspect hero.json --grid 0x3", 2, "above 0");
}

#[test]
fn an_error_shows_its_line() {
    let folder = folder();
    folder.write("hero.json", HERO.replace("\"duration_ms\": 80", "\"fps\": 0"));
    let expected = "error: `fps` must be above 0 and at most 10,000, not `0`\n --> hero.json:2:28\n  |\n2 |     {\"name\": \"run\"";
    folder.fails("inspect hero.json", 1, expected);
}

#[test]
fn color_key_none_stops_the_guess() {
    let art = Picture::from_fn(8, 8, |x, y| if (x, y) == (4, 4) { ink('a') } else { Color::hex(0xff00ff) });
    let folder = Folder::new(&[("a.png", &encode(&art, image::ImageFormat::Png))]);
    assert!(folder.ok("inspect a.png").stderr.contains("`--color-key none`"));
    assert_eq!(folder.ok("unpack a.png --color-key none --out frames").stderr, "");
    assert_eq!(folder.picture("frames/0000.png"), art);
    folder.fails("inspect a.png --color-key pink", 2, "or `none`");
}
