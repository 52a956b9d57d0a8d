//! The small levels in `tests/cases`, each of which is written as some editor or engine has it.

use std::path::Path;

use kineo::{Color, Picture};
use serde_json::{Value, json};

use crate::command::Folder;

/// A copy of a case's folder.
fn case(name: &str) -> Folder {
    let start = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases").join(name);
    let folder = Folder::new(&[]);
    let mut waiting = vec![start.clone()];
    while let Some(path) = waiting.pop() {
        match std::fs::read_dir(&path) {
            Ok(entries) => waiting.extend(entries.map(|entry| entry.unwrap().path())),
            Err(_) => folder.write(path.strip_prefix(&start).unwrap().to_str().unwrap(), std::fs::read(&path).unwrap()),
        }
    }
    folder
}

struct Played {
    said: String,
    trace: Vec<Value>,
}

impl Played {
    fn of(folder: &Folder, level: &str) -> Self {
        let said = folder
            .ok(&format!("play {level} --headless --inputs inputs.txt --trace t.jsonl --screenshot s.png"))
            .stderr;
        let trace = String::from_utf8(folder.read("t.jsonl")).unwrap();
        Self { said, trace: trace.lines().map(|line| serde_json::from_str(line).unwrap()).collect() }
    }

    fn end(&self) -> (f64, f64) {
        let last = self.trace.last().unwrap();
        (last["x"].as_f64().unwrap(), last["y"].as_f64().unwrap())
    }
}

fn play(name: &str) -> Played {
    Played::of(&case(name), "level.tmx")
}

/// Where the hero ends in a level that needs no guess, and so is the same in every game.
#[track_caller]
fn end_of_stated(name: &str) -> (f64, f64) {
    let played = play(name);
    assert!(
        !played.said.contains("(to ") && !played.said.contains("(for a game") && !played.said.contains("warning"),
        "{}",
        played.said
    );
    played.end()
}

/// Where the hero ends in a level that needs a guess, whose note must have those words.
#[track_caller]
fn end_of_guessed(name: &str, words: [&str; 2]) -> (f64, f64) {
    let played = play(name);
    assert!(played.said.lines().any(|line| words.iter().all(|word| line.contains(word))), "{}", played.said);
    played.end()
}

fn rendered(name: &str, arguments: &str) -> Picture {
    let folder = case(name);
    folder.ok(&format!("render {arguments} --scale 1 --out o.png"));
    folder.picture("o.png")
}

fn inspected(name: &str, arguments: &str) -> Value {
    serde_json::from_str(&case(name).ok(&format!("inspect {arguments} --json")).stdout).unwrap()
}

/// The first and the last column and row of a colour in a screenshot.
fn extent(picture: &Picture, color: Color) -> [u32; 4] {
    let pixels = (0..picture.height()).flat_map(|y| (0..picture.width()).map(move |x| (x, y)));
    let (xs, ys): (Vec<_>, Vec<_>) = pixels.filter(|&(x, y)| picture.pixel(x, y) == color).unzip();
    [xs.iter().min(), ys.iter().min(), xs.iter().max(), ys.iter().max()].map(|it| *it.unwrap())
}

#[test]
fn a_property_or_a_type_in_other_words_makes_a_ledge_one_way() {
    assert_eq!(["level-one-way-property", "level-one-way-type"].map(end_of_stated), [(40.0, 48.0); 2]);
}

#[test]
fn thin_platforms_beside_other_ground_are_guessed_to_be_one_way() {
    assert_eq!(end_of_guessed("level-platforms-layer", ["`Platforms`", "`one_way`"]), (40.0, 48.0));
    assert_eq!(end_of_guessed("level-platform-objects", ["(platform)", "`one_way`"]), (40.0, 48.0));
}

#[test]
fn a_slope_is_walked_by_its_stated_heights_or_by_its_art() {
    for name in ["level-slope-property", "level-slope-type"] {
        assert_eq!(end_of_stated(name), (170.0, 32.0));
        assert!(play(name).trace.iter().all(|line| line["on_ground"] == true), "{name}");
    }
}

#[test]
fn a_type_with_the_word_ladder_is_climbed() {
    assert_eq!(end_of_stated("level-ladder-type"), (40.0, 32.0));
}

#[test]
fn the_hitbox_of_a_guard_or_of_spikes_is_no_wall() {
    assert_eq!(["level-enemy-tile-object", "level-hazard-shape"].map(end_of_stated), [(138.0, 48.0); 2]);
}

#[test]
fn solid_tiles_in_a_layer_behind_are_guessed_to_be_scenery() {
    assert_eq!(end_of_guessed("level-solid-tiles-behind", ["`back`", "a false property `solid`"]), (138.0, 48.0));
}

#[test]
fn a_start_under_the_ground_is_moved_straight_up() {
    assert_eq!(end_of_guessed("level-start-in-rock", ["nearest to `player`", "move it"]), (200.0, 48.0));
}

#[test]
fn with_no_start_the_hero_is_put_in_the_room_and_not_on_its_roof() {
    assert_eq!(end_of_guessed("level-start-outside-room", ["no object is called `player`", "add a point"]).1, 176.0);
    let empty = case("level-start-outside-room");
    let text = String::from_utf8(empty.read("level.tmx")).unwrap();
    empty.write("level.tmx", format!("{}</map>", text.split("<objectgroup").next().unwrap()));
    assert_eq!(Played::of(&empty, "level.tmx").end().1, 176.0);
}

#[test]
fn the_value_of_an_enum_is_not_an_expression() {
    let said = Played::of(&case("level-enum-field"), "level.ldtk").said;
    assert!(!said.contains("Floor"), "{said}");
}

#[test]
fn a_field_that_refers_to_another_level_names_it() {
    let door = inspected("export-ldtk-door", "world.ldtk")["objects"][0]["properties"]["to"].clone();
    assert_eq!(door["level"], "Cellar");
    assert_eq!(door["id"], inspected("export-ldtk-door", "world.ldtk --level Cellar")["objects"][0]["id"]);
    assert!(case("export-ldtk-door").ok("inspect world.ldtk").stdout.contains("in Cellar"));
}

#[test]
fn a_rule_map_may_use_the_tileset_that_is_built_into_tiled() {
    let folder = case("export-tiled-rule-map");
    assert_eq!(folder.ok("check").stdout, "checked 2 levels: 0 errors, 0 warnings\n");
    std::fs::remove_file(folder.path("assets/tiles.tsx")).unwrap();
    folder.fails("check", 1, "the tileset is missing");
}

#[test]
fn a_tiles_animation_stops_on_a_frame_with_no_duration() {
    let at = |ms: u32| rendered("export-tiled-zero-ms", &format!("level.tmx --tiles-only --at {ms}")).pixel(4, 4);
    let [red, green, blue] = [0xdc3c3c, 0x46b450, 0x465ad2].map(Color::hex);
    assert_eq!([50, 150, 250, 350, 1050].map(at), [red, green, blue, blue, blue]);
}

#[test]
fn an_entitys_tile_is_repeated_sliced_and_faded_as_in_ldtk() {
    let picture = rendered("ldtk-entity-tiles", "level.ldtk");
    let red_rows = Vec::from_iter((0..64).filter(|&y| picture.pixel(8, y) == Color::hex(0xff0000)));
    assert_eq!(red_rows, Vec::from_iter([0, 16, 32, 48].into_iter().flat_map(|first| first..first + 4)));
    let green_columns = Vec::from_iter((0..112).filter(|&x| picture.pixel(x, 8) == Color::hex(0x00ff00)));
    assert_eq!(green_columns, Vec::from_iter(28..=83));
    assert_eq!(picture.pixel(104, 8), Color::hex(0x404040));
}

#[test]
fn a_layer_with_parallax_scaling_shrinks_by_its_factor() {
    let folder = case("ldtk-parallax-scaling");
    assert!(!Played::of(&folder, "level.ldtk").said.contains("warning"));
    assert_eq!(extent(&folder.picture("s.png"), Color::hex(0xff00ff)), [96, 61, 103, 68]);
}

#[test]
fn an_object_has_its_own_opacity_or_that_of_its_template() {
    let picture = rendered("tiled-object-opacity", "level.tmx");
    assert_eq!([8, 24].map(|x| picture.pixel(x, 8)), [Color::rgba(50, 25, 13, 255), Color::BLACK]);

    let folder = case("tiled-object-opacity");
    folder.write("faint.tx", r#"<template><object opacity="0.25"/></template>"#);
    let text = String::from_utf8(folder.read("level.tmx")).unwrap();
    folder.write("level.tmx", text.replace(r#"opacity="0""#, r#"template="faint.tx""#));
    folder.ok("render level.tmx --scale 1 --out o.png");
    assert_eq!(folder.picture("o.png").pixel(24, 8), Color::rgba(50, 25, 13, 255));
}

#[test]
fn layers_multiply_and_add() {
    let picture = rendered("tiled-blend-mode", "level.tmx");
    assert_eq!([8, 24].map(|x| picture.pixel(x, 8)), [Color::rgba(100, 50, 25, 255), Color::rgba(255, 228, 178, 255)]);
}

#[test]
fn a_text_object_is_drawn_in_its_colour_within_its_width() {
    let folder = case("tiled-text");
    Played::of(&folder, "level.tmx");
    let [left, top, right, _] = extent(&folder.picture("s.png"), Color::hex(0xff00ff));
    assert!((100..104).contains(&left) && (80..90).contains(&top) && right < 220, "{left} {top} {right}");
}

#[test]
fn a_capsule_has_round_ends() {
    assert!(end_of_stated("tiled-capsule").1 >= 80.0);
    assert_eq!(inspected("tiled-capsule", "level.tmx")["objects"][0]["shape"], "capsule");
}

#[test]
fn the_hero_walks_from_one_map_of_a_tiled_world_into_the_next() {
    let folder = case("tiled-world");
    folder.write("inputs.txt", "400 right");
    let trace = Played::of(&folder, "assets/game.world").trace;
    assert_eq!([&trace[0]["level"], &trace[399]["level"]], [&json!("a"), &json!("b")]);
    assert!(trace.iter().all(|line| line["y"] == 144.0));
    assert_eq!(inspected("tiled-world", "assets/game.world")["levels"], json!(["a", "b"]));
    assert_eq!(folder.ok("check").stdout, "checked 2 levels: 0 errors, 0 warnings\n");
}

#[test]
fn an_object_gets_the_defaults_of_its_type_from_the_projects_object_types() {
    assert_eq!(inspected("tiled-object-types", "level.tmx")["objects"][0]["properties"], json!({"speed": 40}));
    assert_eq!(case("tiled-object-types").ok("check .").stdout, "checked 1 level: 0 errors, 0 warnings\n");
}
