//! LDtk's tiles, IntGrids, tilesets and backgrounds.

use kineo::{Assets, Color, Level, LoadOptions, vec2};
use serde_json::{Value, json};

use crate::fixtures::*;
use crate::maps::*;

fn tile(px: [i32; 2], src: [i32; 2]) -> Value {
    json!({"px": px, "src": src})
}

fn with_tiles(tiles: Value) -> Value {
    ldtk(json!([ldtk_layer("Tiles", json!({"gridTiles": tiles}))]))
}

fn load(project: &Value) -> kineo::Result<Level> {
    level(&project.to_string())
}

#[test]
fn layers_are_listed_from_the_top_and_tiles_stack_off_the_grid() {
    let flipped = json!({"px": [1, 0], "src": [2, 0], "f": 3});
    let project = ldtk(json!([
        ldtk_layer("Tiles", json!({"gridTiles": [tile([0, 0], [2, 2])], "visible": false})),
        ldtk_layer("Tiles", json!({"gridTiles": [tile([2, 0], [0, 2])], "__pxTotalOffsetX": 0, "__pxTotalOffsetY": 1})),
        ldtk_layer("AutoLayer", json!({"autoLayerTiles": [tile([0, 0], [0, 0]), flipped]})),
    ]));
    assert_eq!(drawn(load(&project)), "ahg. cfij");
}

#[test]
fn a_tile_has_its_own_alpha_times_its_layers() {
    let tiles = json!([{"px": [0, 0], "src": [0, 0], "a": 0.4}]);
    let level = load(&ldtk(json!([ldtk_layer("Tiles", json!({"gridTiles": tiles, "__opacity": 0.5}))]))).unwrap();
    assert_eq!(picture_at(&level, 0).pixel(0, 0), ink('a').with_alpha(51));
}

#[test]
fn padding_spacing_and_a_tile_that_the_edge_cuts_off() {
    let mut project = with_tiles(json!([tile([0, 0], [1, 1]), tile([2, 0], [4, 1])]));
    (project["defs"]["tilesets"][0]["padding"], project["defs"]["tilesets"][0]["spacing"]) = (1.into(), 1.into());
    project["defs"]["tilesets"][0]["relPath"] = "own.png".into();
    let with = |rows| level_of(&[("a.ldtk", project.to_string().as_bytes()), ("own.png", &png(rows))]);
    assert_eq!(ids(&with("zzzzzzz zabzefz zcdzghz zzzzzzz").unwrap(), 0), [(0, 0, 0), (1, 0, 1)]);
    assert_eq!(drawn(with("zzzzzzz zabzefz zcdzghz zzzzzzz")), "abef cdgh");

    let mut project = with_tiles(json!([{"px": [0, 0], "src": [2, 0], "f": 1}]));
    project["defs"]["tilesets"][0]["relPath"] = "own.png".into();
    assert_eq!(drawn(level_of(&[("a.ldtk", project.to_string().as_bytes()), ("own.png", &png("abc"))])), ".c.. ....");
}

#[test]
fn the_pivot_places_a_tile_that_is_smaller_than_its_cell() {
    let mut project = with_tiles(json!([tile([0, 0], [1, 0])]));
    project["defs"]["tilesets"][0]["tileGridSize"] = 1.into();
    assert_eq!(drawn(load(&project)), "b... ....");
    project["defs"]["layers"] = json!([{"uid": 7, "tilePivotX": 1, "tilePivotY": 1}]);
    assert_eq!(drawn(load(&project)), ".... .b..");
}

#[test]
fn enum_tags_and_custom_data_are_properties_of_tiles() {
    let mut project = with_tiles(json!([tile([0, 0], [0, 2]), tile([2, 0], [0, 0])]));
    project["defs"]["tilesets"][0]["enumTags"] = json!([{"enumValueId": "Solid", "tileIds": [2]}]);
    project["defs"]["tilesets"][0]["customData"] = json!([{"tileId": 2, "data": "slippery"}]);
    let level = load(&project).unwrap();
    assert_eq!(level.tile("Tiles", 2).unwrap().properties().text("data"), Some("slippery"));
    assert!(is_solid(&level, 1.0, 1.0) && !is_solid(&level, 3.0, 1.0));
}

#[test]
fn int_grid_values_go_by_their_identifiers_and_have_no_art() {
    let (current, old) =
        (json!({"intGridCsv": [2, 1]}), json!({"intGrid": [{"coordId": 0, "v": 1}, {"coordId": 1, "v": 0}]}));
    let numbered = json!([{"value": 2, "identifier": null, "groupUid": 4}, {"value": 1, "identifier": "water"}]);
    for (cells, values) in [(current, numbered), (old, json!([{"identifier": "water"}, {"identifier": "wall"}]))] {
        let mut project = ldtk(json!([ldtk_layer("IntGrid", cells)]));
        let groups = json!([{"uid": 4, "identifier": "wall"}]);
        project["defs"]["layers"] = json!([{"uid": 7, "intGridValues": values, "intGridValuesGroups": groups}]);
        let level = load(&project).unwrap();
        assert_eq!(ids(&level, 0), [(0, 0, 2), (1, 0, 1)]);
        assert_eq!(level.tile("IntGrid", 2).unwrap().kind(), "wall");
        assert!(is_solid(&level, 1.0, 1.0) && !is_solid(&level, 3.0, 1.0));
        assert_eq!(drawn(Ok(level)), ".... ....");
    }
}

#[test]
fn an_int_grid_of_the_wrong_length_is_an_error() {
    let project = ldtk(json!([ldtk_layer("IntGrid", json!({"intGridCsv": [1, 1, 1]}))]));
    assert_fails(load(&project), "the data holds more than the 2×1 cells");
}

#[test]
fn an_aseprite_tileset_is_its_first_frame() {
    let mut project = with_tiles(json!([tile([0, 0], [0, 0])]));
    let art = include_bytes!("../samples/aseprite-layers.aseprite");
    let sheet = Assets::in_memory().with_file("a.aseprite", art).load_sheet("a.aseprite", &LoadOptions::new()).unwrap();
    let wanted = sheet.frames()[0].picture();
    project["defs"]["tilesets"][0] = json!({"uid": 1, "relPath": "a.aseprite", "tileGridSize": 64});
    (project["levels"][0]["pxWid"], project["levels"][0]["pxHei"]) = (wanted.width().into(), wanted.height().into());
    let level = level_of(&[("a.ldtk", project.to_string().as_bytes()), ("a.aseprite", art)]).unwrap();
    assert_eq!(picture_at(&level, 0).pixels(), wanted.pixels());
}

#[test]
fn only_a_tileset_that_is_drawn_must_be_there() {
    let with = |layer: Value, path: Value| {
        let mut project = ldtk(json!([ldtk_layer("Tiles", layer)]));
        project["defs"]["tilesets"][0]["relPath"] = path;
        load(&project)
    };
    let tiles = json!([tile([0, 0], [0, 0])]);
    assert_eq!(with(json!({"gridTiles": []}), "gone.png".into()).unwrap().warnings(), []);
    assert_warns(&with(json!({"gridTiles": tiles, "visible": false}), "gone.png".into()), "`gone.png` does not exist");
    assert_warns(&with(json!({"gridTiles": tiles}), Value::Null), "has no image file");
    assert_fails(with(json!({"gridTiles": tiles}), "gone.png".into()), "the image is missing: `gone.png`");
    assert_fails(with(json!({"gridTiles": tiles, "__tilesetDefUid": 9}), Value::Null), "no tileset with the uid 9");
}

#[test]
fn tiles_beyond_their_image_are_left_out_with_one_warning() {
    let level = load(&with_tiles(json!([tile([0, 0], [0, 8]), tile([0, 0], [-1, -1]), tile([2, 0], [0, 0])])));
    assert_warns(&level, "tiles that lie outside their image were left out");
    assert_eq!(drawn(level), "..ab ..cd");
}

#[test]
fn a_parallax_factor_is_how_far_a_layer_follows_the_camera() {
    let mut project = with_tiles(json!([]));
    project["defs"]["layers"] = json!([{"uid": 7, "parallaxFactorX": 0.25, "parallaxScaling": true}]);
    let level = load(&project);
    assert!(level.as_ref().unwrap().warnings().is_empty());
    assert_eq!(level.unwrap().layers()[0].parallax(), vec2(0.75, 1.0));
}

#[test]
fn the_background_image_is_cropped_scaled_and_placed_beneath_all() {
    let mut project = with_tiles(json!([tile([3, 1], [0, 0])]));
    let cave = &mut project["levels"][0];
    (cave["__bgColor"], cave["bgRelPath"]) = ("#102030".into(), "tiles.png".into());
    cave["__bgPos"] = json!({"topLeftPx": [1, 0], "scale": [2, 2], "cropRect": [2, 1, 2, 1]});
    assert_eq!(load(&project).unwrap().background(), Some(Color::hex(0x102030)));
    assert_eq!(drawn(load(&project)), ".ggh .gga");

    (project["levels"][0]["bgPos"], project["levels"][0]["bgRelPath"]) = ("Repeat".into(), "own.png".into());
    assert_eq!(drawn(level_of(&[("a.ldtk", project.to_string().as_bytes()), ("own.png", &png("xy"))])), "xyxy xyxa");
    assert_warns(&load(&project), "`own.png` does not exist");
}
