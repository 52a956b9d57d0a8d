//! Telling levels from sheets, from settings and from their own parts.

use std::path::PathBuf;

use kineo::tools::AssetKind;
use serde_json::json;

use crate::fixtures::*;
use crate::maps::*;

fn game() -> kineo::Assets {
    assets(&[
        ("game/a.tmx", tmx(r#"<tileset firstgid="1" source="set.json"/><layer width="wide"/>"#).as_bytes()),
        ("game/b.json", tmj(json!([])).to_string().as_bytes()),
        ("game/broken.tmj", b"{"),
        ("game/set.json", json!({"tilewidth": 2, "image": "art/set.png"}).to_string().as_bytes()),
        ("game/art/set.png", &png("a")),
        ("game/tiles.png", &png(TILES)),
        ("game/hero.json", br#"{"image": "hero.png", "grid": {"width": 1, "height": 1}}"#),
        ("game/hero.png", &png("a")),
        ("game/more/world.ldtk", ldtk(json!([])).to_string().as_bytes()),
        ("game/more/world/Cave.ldtkl", b"{}"),
        ("game/more/world/backups/world.ldtk", b"{}"),
    ])
}

#[test]
fn a_folder_gives_its_maps_and_projects_even_broken_ones() {
    let wanted = ["game/a.tmx", "game/b.json", "game/broken.tmj", "game/more/world.ldtk"].map(PathBuf::from);
    assert_eq!(AssetKind::LEVEL.find(&game(), &["game", "game/./a.tmx"]), wanted);
}

#[test]
fn a_named_file_counts_only_if_it_is_a_level() {
    let named = ["game/hero.json", "game/set.json", "game/tiles.png", "game/more/world/Cave.ldtkl"];
    assert_eq!(AssetKind::LEVEL.find(&game(), &named), [PathBuf::from(named[3])]);
}

#[test]
fn the_parts_of_a_level_are_no_sheets_even_if_it_does_not_load() {
    assert_eq!(AssetKind::SHEET.find(&game(), &["game"]), [PathBuf::from("game/hero.json")]);
}

#[test]
fn settings_are_found_by_their_names_each_once() {
    let names =
        ["a/Hero.Settings.json", "a/particles/rain.json", "a/particles/rain.png", "a/b.json", "a/.old/c.settings.json"];
    let files = assets(&names.map(|name| (name, &br#"{"run_speed": 1, "gravity": 1}"#[..])));
    let found = AssetKind::SETTINGS.find(&files, &["a", "a/particles/./rain.json"]);
    assert_eq!(found, [names[0], names[1]].map(PathBuf::from));
}
