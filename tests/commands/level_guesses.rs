//! What `kineo play LEVEL` guesses about levels that were made for other engines.

use kineo::{Color, Picture};
use serde_json::{Value, json};

use crate::command::Folder;
use crate::fixtures::encode;
use crate::maps::{flag, layer, map, objects};

/// The tiles `a` and `b` are blocks, `c` a thin ledge, `d` a slope, `e` spikes, `f` a ladder and `g` a red veil.
fn tiles() -> Vec<u8> {
    let pixel = |at: u32, y: u32| {
        let (tile, x) = (at / 8, at % 8);
        let is_drawn = match tile {
            2 => y < 2,
            3 => x + y >= 7,
            4 => y >= 4 && (x % 4 == 1 || y == 7),
            5 => x == 1 || x == 6 || y % 4 == 1 && (1..7).contains(&x),
            6 => return Color::rgba(255, 0, 0, 128),
            _ => true,
        };
        if is_drawn { Color::rgba(20 * x as u8, 200, 30 * tile as u8, 255) } else { Color::CLEAR }
    };
    encode(&Picture::from_fn(64, 8, pixel), image::ImageFormat::Png)
}

/// A layer of 12×8 cells that ends with those rows.
fn bottom(name: &str, rows: &str) -> String {
    layer(name, &("............ ".repeat(8 - rows.split_whitespace().count()) + rows), "")
}

fn level(details: &str, layers: &[String]) -> Folder {
    Folder::new(&[("tiles.png", &tiles()), ("a", map((12, 8), details, layers).as_bytes())])
}

/// What was said, and where the hero is after half a second.
fn play(folder: &Folder) -> (String, Value) {
    let said = folder.ok("play a --headless --ticks 30 --trace t.jsonl").stderr;
    let trace = String::from_utf8(folder.read("t.jsonl")).unwrap();
    (said, serde_json::from_str(trace.lines().last().unwrap()).unwrap())
}

/// The level must be played with exactly that to stand on.
#[track_caller]
fn assert_ground(folder: &Folder, wanted: &[&str]) {
    let (said, _) = play(folder);
    let is_of_ground = |line: &&str| line.starts_with("layer `") || line.ends_with("to stand on or climb");
    assert_eq!(Vec::from_iter(said.lines().map(str::trim).filter(is_of_ground)), wanted, "{said}");
}

fn project(layer: &str, values: Value, levels: &[(&str, &str, Value)]) -> Folder {
    let level = |(name, rows, entities): &(&str, &str, Value)| {
        let cells =
            Vec::from_iter(rows.chars().filter(|it| !it.is_whitespace()).map(|it| it.to_digit(10).unwrap_or(0)));
        json!({"identifier": name, "pxWid": 160, "pxHei": cells.len() / 10 * 16, "worldDepth": name.len(), "layerInstances": [
            {"__identifier": "Entities", "__type": "Entities", "__gridSize": 16, "entityInstances": entities},
            {"__identifier": layer, "__type": "IntGrid", "layerDefUid": 1, "__gridSize": 16, "intGridCsv": cells}]})
    };
    let project = json!({"defs": {"layers": [{"uid": 1, "intGridValues": values}]}, "levels": Value::from_iter(levels.iter().map(level))});
    Folder::new(&[("a", project.to_string().as_bytes())])
}

const FLOOR: &str = "aaaaaaaaaaaa";

#[test]
fn layers_are_taken_as_what_their_names_say_in_any_words() {
    let layers = [
        bottom("groundLayer", FLOOR),
        bottom("collidable-up", "..aa........ ............ ............"),
        bottom("Ladder layer", ".....b...... ............"),
        bottom("Ground details", "........b... ............"),
    ];
    let wanted = [
        "layer `groundLayer`: 12 solid tiles (0)",
        "layer `collidable-up`: 2 one-way tiles (0)",
        "layer `Ladder layer`: 1 ladder tile (1)",
    ];
    assert_ground(&level("", &layers), &wanted);
}

#[test]
fn art_is_only_a_picture_where_shapes_trace_it_and_marks_among_those_are_open() {
    let shapes = r#"<object id="1" y="56" width="96" height="8"/><object id="2" name="exit" x="80" y="40" width="8" height="16"/>"#;
    let ledges = r#"<object id="3" x="16" y="32" width="16" height="2"/>"#;
    let art = bottom("Ground", &format!("..aa........ ............ ............ {FLOOR}"));
    let folder = level("", &[art, objects("Collisions", shapes), objects("Object Layer 2", ledges)]);
    assert_ground(&folder, &["2 objects to stand on or climb"]);
    assert!(play(&folder).0.contains("`Object Layer 2` follows the art, so it is taken as one-way"));
}

#[test]
fn walls_at_the_edges_alone_leave_the_art_solid() {
    let wall = objects("Collisions", r#"<object id="1" width="2" height="64"/>"#);
    assert_ground(
        &level("", &[bottom("Ground", FLOOR), wall]),
        &["layer `Ground`: 12 solid tiles (0)", "1 object to stand on or climb"],
    );
}

#[test]
fn unmarked_tiles_go_by_their_art() {
    let rows = format!("cc.......f.. .........f.. ..e..daa.f.. {FLOOR}");
    let wanted = ["1 shaped tile (3)", "2 one-way tiles (2)", "3 ladder tiles (5)", "14 solid tiles (0)"];
    let wanted = [2, 1, 0, 3].map(|at| format!("layer `Tile Layer 1`: {}", wanted[at]));
    assert_ground(&level("", &[bottom("Tile Layer 1", &rows)]), &wanted.each_ref().map(String::as_str));
}

#[test]
fn what_a_layer_or_a_tile_states_is_never_guessed_away() {
    let rows = "............ ".repeat(5) + "cc.......... ............ ............";
    let layers = [bottom("Terrain", FLOOR), layer("Platforms", &rows, &flag("solid", true))];
    assert_ground(
        &level("", &layers),
        &["layer `Terrain`: 12 solid tiles (0)", "layer `Platforms`: 2 solid tiles (2)"],
    );
    let marked = format!(r#"<tile id="2">{}</tile>"#, flag("collides", true));
    let layers = [bottom("Terrain", FLOOR), layer("Platforms", &rows, "")];
    assert_ground(
        &level(&marked, &layers),
        &["layer `Terrain`: 12 solid tiles (0)", "layer `Platforms`: 2 solid tiles (2)"],
    );
}

#[test]
fn platforms_that_are_all_of_the_ground_stay_solid() {
    assert_ground(&level("", &[bottom("Platforms", FLOOR)]), &["layer `Platforms`: 12 solid tiles (0)"]);
}

#[test]
fn a_sky_that_is_painted_in_the_grounds_layer_is_open() {
    let rows = "bbbbbbbbbbbb ".repeat(7) + FLOOR;
    assert_ground(&level("", &[layer("Tile Layer 1", &rows, "")]), &["layer `Tile Layer 1`: 12 solid tiles (0)"]);
}

#[test]
fn walls_that_would_bury_the_objects_are_a_backdrop() {
    let coins =
        String::from_iter((1..4).map(|id| format!(r#"<object id="{id}" name="coin" x="{}" y="44"/>"#, id * 16)));
    let layers =
        [bottom("Walls", &("bbbbbbbbb... ".repeat(4) + "............")), bottom("Ground", FLOOR), objects("o", &coins)];
    assert_ground(&level("", &layers), &["layer `Ground`: 12 solid tiles (0)"]);
}

#[test]
fn collision_tiles_that_veil_the_art_are_not_shown() {
    let folder = level("", &[bottom("art", FLOOR), bottom("collision", &FLOOR.replace('a', "g"))]);
    folder.ok("play a --headless --screenshot s.png");
    assert!(folder.picture("s.png").pixels().contains(&Color::rgba(140, 200, 0, 255)));
    assert_ground(&folder, &["layer `collision`: 12 solid tiles (6)"]);
}

#[test]
fn a_rectangle_called_a_slope_rises_toward_the_higher_ground() {
    let shapes = r#"<object id="1" y="56" width="96" height="8"/><object id="2" x="56" y="40" width="40" height="16"/>
        <object id="3" type="SLOPE" x="40" y="40" width="16" height="16"/><object id="4" name="start" x="16" y="56"/>"#;
    let folder = level("", &[bottom("art", "............"), objects("map_collision", shapes)]);
    folder.write("run.inputs", "45 right");
    folder.ok("play a --headless --inputs run.inputs --trace t.jsonl");
    assert!(String::from_utf8(folder.read("t.jsonl")).unwrap().lines().last().unwrap().contains(r#""y":40.0"#));
}

#[test]
fn the_start_may_be_a_tile_and_is_moved_out_of_a_wall() {
    let (_, hero) = play(&level("", &[bottom("Ground", FLOOR), bottom("spawn", ".......b.... ............")]));
    assert_eq!([&hero["x"], &hero["y"]], [60.0, 56.0]);
    let start = objects("o", r#"<object id="1" name="mainPlayer" x="48" y="56"/>"#);
    let (_, hero) = play(&level("", &[bottom("Ground", &(".....a...... ".repeat(6) + FLOOR)), start]));
    assert_eq!([&hero["x"], &hero["y"]], [51.0, 56.0]);
}

#[test]
fn values_with_no_names_go_by_how_they_lie() {
    let rows = ".......... .33...2111 ......2... ...4..2... 1111111111";
    let wanted = ["3 ladder tiles (2)", "2 one-way tiles (3)", "13 solid tiles (1)", "these values are not solid: 4"];
    let wanted = wanted.map(|it| format!("layer `IntGrid`: {it}"));
    assert_ground(&project("IntGrid", json!([]), &[("One", rows, json!([]))]), &wanted.each_ref().map(String::as_str));
}

#[test]
fn a_project_begins_in_the_first_level_that_has_a_start() {
    let start = json!([{"__identifier": "PlayerStart", "px": [32, 16]}]);
    let rows = ".......... .......... 1111111111";
    let (said, hero) = play(&project("Walls", json!([]), &[("Menu", rows, json!([])), ("First", rows, start)]));
    assert!(hero["level"] == "First" && said.contains("`Menu` has no start"), "{said}");
}
