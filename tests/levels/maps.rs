//! Small levels for the tests of loading, and ways to look at what was loaded.

use std::io::Write;
use std::time::Duration;

use base64::Engine;
use kineo::{Color, DrawList, Level, Picture, Rect, Tick, Vec2, World};
use serde_json::{Value, json};

use crate::fixtures::*;

/// `tiles.png`: four tiles of 2×2.
pub const TILES: &str = "abef cdgh ijmn klop";
pub const TILESET: &str =
    r#"<tileset firstgid="1" name="tiles" tilewidth="2" tileheight="2"><image source="tiles.png"/></tileset>"#;

/// Loads the first of `files`, beside `tiles.png`.
pub fn level_of(files: &[(&str, &[u8])]) -> kineo::Result<Level> {
    assets(files).with_file("tiles.png", png(TILES)).level(files[0].0)
}

pub fn level(text: &str) -> kineo::Result<Level> {
    level_of(&[("map", text.as_bytes())])
}

/// A map of 2×1 cells of 2×2 pixels, whose content starts on line 2.
pub fn tmx(content: &str) -> String {
    format!("<map width=\"2\" height=\"1\" tilewidth=\"2\" tileheight=\"2\">\n{content}\n</map>")
}

/// The same in JSON, with `tiles.png` as its tileset.
pub fn tmj(layers: Value) -> Value {
    let tileset = json!({"firstgid": 1, "name": "tiles", "tilewidth": 2, "tileheight": 2, "image": "tiles.png"});
    json!({"width": 2, "height": 1, "tilewidth": 2, "tileheight": 2, "tilesets": [tileset], "layers": layers})
}

/// An XML layer of those gids.
pub fn layer(gids: &str) -> String {
    format!(r#"<layer name="tiles"><data encoding="csv">{gids}</data></layer>"#)
}

/// A project of one level of 4×2 pixels, with `tiles.png` as the tileset 1.
pub fn ldtk(layers: Value) -> Value {
    json!({
        "defs": {"tilesets": [{"uid": 1, "identifier": "Tiles", "relPath": "tiles.png", "tileGridSize": 2}]},
        "levels": [{"identifier": "Cave", "pxWid": 4, "pxHei": 2, "layerInstances": layers}],
    })
}

/// An LDtk layer of that type, with more members.
pub fn ldtk_layer(kind: &str, more: Value) -> Value {
    let mut layer =
        json!({"__identifier": kind, "__type": kind, "__gridSize": 2, "__tilesetDefUid": 1, "layerDefUid": 7});
    layer.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    layer
}

pub fn base64(bytes: &[u8]) -> String {
    base64::engine::general_purpose::STANDARD.encode(bytes)
}

pub fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

pub fn world_in(level: &Level) -> World {
    let mut world = World::new(level.bounds().width as u32, level.bounds().height as u32);
    world.enter(level).unwrap();
    (world.view.position, world.view.background) = (level.bounds().min(), Color::CLEAR);
    world
}

/// All of the level at that time, with no parallax.
pub fn picture_at(level: &Level, millis: u64) -> Picture {
    let (mut world, mut list) = (world_in(level), DrawList::new());
    world.objects_mut().for_each(|object| object.set_parallax(Vec2::ONE));
    world.step(&Tick::new(Duration::from_millis(millis)));
    list.build(&world, 1.0);
    list.to_picture()
}

/// The [`letters`] of a level that must load.
#[track_caller]
pub fn drawn(level: kineo::Result<Level>) -> String {
    letters(&picture_at(&level.unwrap(), 0))
}

pub fn is_solid(level: &Level, x: f32, y: f32) -> bool {
    !world_in(level).overlapping(Rect::new(x - 0.1, y - 0.1, 0.2, 0.2), &[]).is_empty()
}

/// The column, row and id of each tile of a layer, in order.
pub fn ids(level: &Level, layer: usize) -> Vec<(i32, i32, u32)> {
    let mut ids: Vec<_> = level.layers()[layer].tiles().map(|(x, y, tile)| (x, y, tile.id())).collect();
    ids.sort();
    ids
}

/// The level must load with one warning, which says that.
#[track_caller]
pub fn assert_warns(level: &kineo::Result<Level>, cause: &str) {
    let warnings = level.as_ref().unwrap().warnings();
    assert!(warnings.len() == 1 && warnings[0].summary().contains(cause), "{warnings:?}");
}

/// The level must fail with one error, which says that.
#[track_caller]
pub fn assert_fails(level: kineo::Result<Level>, cause: &str) {
    let errors = errors(level);
    assert!(errors.len() == 1 && errors[0].contains(cause), "{errors:?}");
}
