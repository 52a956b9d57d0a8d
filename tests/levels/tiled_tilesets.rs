//! Tiled's tilesets: how they are cut, where their files are, and what they say of tiles.

use std::path::Path;

use kineo::{Body, GameObject2D, vec2};
use serde_json::json;

use crate::fixtures::*;
use crate::maps::*;

fn with_image(tileset: &str, rows: &str, gids: &str) -> kineo::Result<kineo::Level> {
    level_of(&[("map.tmx", tmx(&format!("{tileset}{}", layer(gids))).as_bytes()), ("own.png", &png(rows))])
}

#[test]
fn margin_spacing_and_offset_place_each_tile() {
    let tileset = r#"<tileset firstgid="1" tilewidth="1" tileheight="1" margin="1" spacing="1">
        <tileoffset x="1" y="-1"/><image source="own.png"/></tileset>"#;
    assert_eq!(drawn(with_image(tileset, "zzzz zazb zzzz zczd", "2,3")), ".b.c ....");
}

#[test]
fn the_colour_key_is_clear_only_in_its_own_tileset() {
    let keyed = TILESET.replace("<image", &format!(r#"<image trans="{}""#, &ink('b').to_string()[1..]));
    let plain = TILESET.replace(r#"firstgid="1""#, r#"firstgid="5""#);
    assert_eq!(drawn(level(&tmx(&format!("{plain}{keyed}{}", layer("1,5"))))), "a.ab cdcd");
    let mut json = tmj(json!([{"type": "tilelayer", "data": [1, 0]}]));
    json["tilesets"][0]["transparentcolor"] = ink('c').to_string().into();
    assert_eq!(drawn(level(&json.to_string())), "ab.. .d..");
}

#[test]
fn a_collection_has_an_image_or_a_part_of_one_for_each_tile() {
    let tileset = r#"<tileset firstgid="3"><tile id="0"><image source="own.png"/></tile>
        <tile id="40" x="1" y="1" width="2" height="2"><image source="tiles.png"/></tile></tileset>"#;
    assert_eq!(drawn(with_image(tileset, "x", "3,43")), "..dg x.jm");
}

#[test]
fn tiles_can_be_drawn_at_the_size_of_the_grid() {
    let tileset = |more: &str| {
        format!(
            r#"<tileset firstgid="1" tilerendersize="grid" {more}><tile id="0"><image source="own.png"/></tile></tileset>"#
        )
    };
    assert_eq!(drawn(with_image(&tileset(""), "xy", "1,0")), "xy.. xy..");
    let fitted = tmx(&format!("{}{}", tileset(r#"fillmode="preserve-aspect-fit""#), layer("1,0")));
    let fitted = fitted.replace(r#"tilewidth="2""#, r#"tilewidth="4""#);
    assert_eq!(drawn(level_of(&[("map.tmx", fitted.as_bytes()), ("own.png", &png("x"))])), ".xx..... .xx.....");
}

#[test]
fn the_offset_of_a_tile_at_the_size_of_the_grid_is_scaled_with_it() {
    let tileset = r#"<tileset firstgid="1" tilerendersize="grid">
        <tileoffset x="1"/><tile id="0"><image source="own.png"/></tile></tileset>"#;
    assert_eq!(drawn(with_image(tileset, "x", "1,0")), "..xx ..xx");
}

#[test]
fn maps_and_tilesets_mix_formats_and_each_path_counts_from_its_own_file() {
    let xml = TILESET.replace("tiles.png", "../art/own.png");
    let json = json!({"tilewidth": 2, "tileheight": 2, "image": "../tiles.png"}).to_string();
    let mut map = tmj(json!([{"type": "tilelayer", "data": [1, 3]}]));
    map["tilesets"] = json!([{"firstgid": 1, "source": "../sets/a.json"}, {"firstgid": 2, "source": "../sets/b.tsx"}]);
    let level = level_of(&[
        ("maps/map.tmx", map.to_string().as_bytes()),
        ("sets/a.json", xml.as_bytes()),
        ("sets/b.tsx", json.as_bytes()),
        ("art/own.png", &png("wx yz")),
    ]);
    let files = level.as_ref().unwrap().files();
    assert!(files.len() == 5 && files.iter().any(|file| file.ends_with(Path::new("art/own.png"))), "{files:?}");
    assert_eq!(drawn(level), "wxef yzgh");
}

#[test]
fn an_image_can_be_embedded() {
    let data = base64(&png("wx yz"));
    let element = format!(r#"<image format="png"><data encoding="base64">{data}</data></image>"#);
    for image in [element, format!(r#"<image source="data:image/png;base64,{data}"/>"#)] {
        let tileset = format!(r#"<tileset firstgid="1" tilewidth="2" tileheight="2">{image}</tileset>"#);
        assert_eq!(drawn(level(&tmx(&format!("{tileset}{}", layer("0,1"))))), "..wx ..yz");
    }
}

#[test]
fn an_animation_starts_at_its_first_frame_and_loops() {
    let frames = r#"<frame tileid="1" duration="100"/><frame tileid="3" duration="50"/>"#;
    let tileset =
        TILESET.replace("</tileset>", &format!(r#"<tile id="0"><animation>{frames}</animation></tile></tileset>"#));
    let level = level(&tmx(&format!("{tileset}{}", layer("1,0")))).unwrap();
    let shown = [0, 99, 100, 150].map(|millis| letters(&picture_at(&level, millis)));
    assert_eq!(shown, ["ef.. gh..", "ef.. gh..", "mn.. op..", "ef.. gh.."]);
}

/// A map of one tile of 16×16, with those collision shapes.
fn shaped(objects: &str) -> kineo::Level {
    let tile = format!(r#"<tile id="0"><image source="own.png"/><objectgroup>{objects}</objectgroup></tile>"#);
    let map = tmx(&format!(r#"<tileset firstgid="1">{tile}</tileset>{}"#, layer("1,0")));
    let map = map.replace(r#"tilewidth="2" tileheight="2""#, r#"tilewidth="16" tileheight="16""#);
    level_of(&[("map.tmx", map.as_bytes()), ("own.png", &png(&"xxxxxxxxxxxxxxxx ".repeat(16)))]).unwrap()
}

#[test]
fn collision_shapes_are_solid_where_they_are_drawn() {
    for (object, inside, outside) in [
        (r#"<object y="8" width="16" height="8"/>"#, (2.0, 12.0), (2.0, 4.0)),
        (r#"<object x="16" width="16" height="4" rotation="90"/>"#, (14.0, 12.0), (6.0, 2.0)),
        (r#"<object width="16" height="16"><ellipse/></object>"#, (8.0, 8.0), (1.0, 1.0)),
        (r#"<object y="16"><polygon points="0,0 16,-16 16,0"/></object>"#, (12.0, 12.0), (4.0, 4.0)),
    ] {
        let level = shaped(object);
        assert!(is_solid(&level, inside.0, inside.1) && !is_solid(&level, outside.0, outside.1), "{object}");
    }
}

#[test]
fn a_one_way_shape_stops_only_what_comes_from_above() {
    let mut world = world_in(&shaped(
        r#"<object y="6" width="16" height="4"><properties><property name="one_way" type="bool" value="true"/></properties></object>"#,
    ));
    let mut travel = |y, motion| {
        let body = world.spawn(GameObject2D::rectangle(2.0, 2.0).at(8.0, y).with_body(Body::new(2.0, 2.0)));
        world.trial_move(body, &[vec2(0.0, motion)]).y.round()
    };
    assert_eq!((travel(2.0, 12.0), travel(15.0, -12.0)), (4.0, -12.0));
}

#[test]
fn json_from_before_version_1_2_has_its_tiles_by_key() {
    let mut map = tmj(json!([]));
    map["tilesets"][0]["tiles"] = json!({"2": {"type": "lava"}});
    map["tilesets"][0]["tileproperties"] = json!({"2": {"damage": "3"}, "3": {"solid": true}});
    map["tilesets"][0]["tilepropertytypes"] = json!({"2": {"damage": "int"}});
    let level = level(&map.to_string()).unwrap();
    let lava = level.tile("tiles", 2).unwrap();
    assert_eq!((lava.kind(), lava.properties().get("damage")), ("lava", Some(&kineo::PropertyValue::Number(3.0))));
    assert_eq!(level.tile("tiles", 3).unwrap().properties().flag("solid"), Some(true));
}

#[test]
fn a_missing_file_is_an_error_only_if_a_visible_layer_draws_from_it() {
    for (tileset, cause) in [
        (r#"<tileset firstgid="5" source="gone.tsx"/>"#, "map:3:31: the tileset is missing: `gone.tsx` does not exist"),
        (r#"<tileset firstgid="5" source="map"/>"#, "map:1:1: this is not a Tiled tileset"),
        (r#"<tileset firstgid="5"><image source="gone.png"/></tileset>"#, "map:3:38: the image is missing"),
        (r#"<tileset firstgid="5"><tile id="0"><image source="gone.png"/></tile></tileset>"#, "the image is missing"),
    ] {
        let with = |layer: &str| level(&tmx(&format!("{TILESET}\n{tileset}{layer}")));
        assert_warns(&with(&layer("1,2")), cause);
        assert_warns(&with(&layer("1,5").replace("<layer", r#"<layer visible="0""#)), cause);
        assert_warns(&with(r#"<objectgroup><object gid="5"/></objectgroup>"#), cause);
        assert_fails(with(&layer("1,5")), cause);
    }
}

#[test]
fn a_hidden_collision_layer_is_solid_without_its_image() {
    let tileset = TILESET.replace(r#""tiles.png""#, r#""gone.png" width="2" height="2""#);
    let hidden = layer("1,0").replace(r#"name="tiles""#, r#"name="Collision" visible="0""#);
    let level = level(&tmx(&format!("{tileset}{hidden}"))).unwrap();
    assert!(is_solid(&level, 1.0, 1.0) && !is_solid(&level, 3.0, 1.0));
}

#[test]
fn an_image_that_has_changed_size_is_cut_as_it_is_now() {
    let tileset =
        TILESET.replace("<image", r#"<image width="2" height="8""#).replace("<tileset", r#"<tileset columns="1""#);
    let level = level(&tmx(&format!("{tileset}{}", layer("2,0"))));
    assert_warns(&level, "the image is 4×4 pixels, but was 2×8 when this file was saved");
    assert_eq!(drawn(level), "ef.. gh..");
}
