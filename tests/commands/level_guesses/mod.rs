//! What `kineo play LEVEL` guesses about levels that were made for other engines.

mod advice;
mod ground;
mod picture;
mod start;

use kineo::{Color, Picture};
use serde_json::{Value, json};

use crate::command::Folder;
use crate::fixtures::encode;
use crate::maps::{flag, layer, map, objects};

/// The tiles `a` and `b` are blocks, `c` a thin ledge, `d` a slope, `e` spikes, `f` a ladder, `g` a red veil
/// and `h` water.
fn tiles() -> Vec<u8> {
    let pixel = |at: u32, y: u32| {
        let (tile, x) = (at / 8, at % 8);
        let is_drawn = match tile {
            2 => y < 2,
            3 => x + y >= 7,
            4 => y >= 4 && (x % 4 == 1 || y == 7),
            5 => x == 1 || x == 6 || y % 4 == 1 && (1..7).contains(&x),
            6 => return Color::rgba(255, 0, 0, 128),
            7 => return if y < 2 { Color::CLEAR } else { Color::rgba(30, 90, 230, 255) },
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

/// The level must be played with exactly that to stand on, and so must its copy from `kineo add`, with no guess left.
#[track_caller]
fn assert_ground(folder: &Folder, wanted: &[&str]) {
    let (said, _) = play(folder);
    assert_eq!(ground(&said), wanted, "{said}");
    folder.ok("add a");
    let said = folder.ok("play assets/levels/a/a --headless --ticks 1").stderr;
    assert_eq!(ground(&said), wanted, "{said}");
    assert!(!said.contains("guesses") && !said.contains("a.level.json"), "{said}");
}

fn ground(said: &str) -> Vec<&str> {
    let is_of_ground = |line: &&str| line.starts_with("layer `") || line.ends_with("to stand on or climb");
    said.lines().map(str::trim).filter(is_of_ground).collect()
}

/// The notes on `guessed` must give exactly that advice, and `stated`, which has followed it, must have the same ground
/// with no guess left. It is then entered as in any game.
#[track_caller]
fn assert_advice(guessed: &Folder, advice: &[&str], stated: &Folder) {
    let [before, after] = [guessed, stated].map(|folder| play(folder).0);
    let given = before.lines().filter_map(|line| line.split_once("(to say so, ")?.1.strip_suffix(')'));
    assert_eq!(Vec::from_iter(given), advice, "{before}");
    assert!(!after.contains("to say so"), "{after}");
    // Advice may rename a layer or a value.
    let amounts = |said| {
        let amount = |line: &str| line.split(": ").last().unwrap().split(" (").next().unwrap().to_owned();
        let mut amounts = Vec::from_iter(ground(said).into_iter().filter(|it| !it.contains("not solid")).map(amount));
        amounts.sort();
        amounts
    };
    assert_eq!(amounts(&before), amounts(&after));
}

fn tile(id: u32, properties: &str) -> String {
    format!(r#"<tile id="{id}">{properties}</tile>"#)
}

/// The layer with a property too.
fn flagged(layer: &str, name: &str, value: bool) -> String {
    layer.replacen('>', &format!(">{}", flag(name, value)), 1)
}

fn screenshot(folder: &Folder) -> Picture {
    folder.ok("play a --headless --ticks 1 --screenshot s.png");
    folder.picture("s.png")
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

const GROUND_SHAPE: &str = r#"<object id="90" y="56" width="96" height="8"/>"#;

fn text_property(name: &str, value: &str) -> String {
    format!(r#"<properties><property name="{name}" value="{value}"/></properties>"#)
}
