//! Tiled's objects: their shapes, tiles, templates and order.

use kineo::{LevelObject, LevelShape, Rect, vec2};
use serde_json::json;

use crate::maps::*;

fn objects(content: &str) -> Vec<LevelObject> {
    let map = tmx(&format!(r#"{TILESET}<objectgroup draworder="index" offsetx="100">{content}</objectgroup>"#));
    level(&map).unwrap().objects().cloned().collect()
}

#[test]
fn each_shape_is_the_same_in_xml_and_json() {
    let xml = objects(
        r#"<object id="1" name="Gate" type="door" x="1" y="2" width="3" height="4"/>
        <object class="pond" x="1" y="2" width="3" height="4" visible="0"><ellipse/></object>
        <object x="1" y="2"><point/></object>
        <object x="1" y="2"><polygon points="0,0 4,-2 4,0.5"/></object>
        <object x="1" y="2"><polyline points="0,0 -3,0"/></object>
        <object x="1" y="2" width="9" height="4"><text wrap="1">Fish &amp; chips</text></object>"#,
    );
    let json = tmj(json!([{"type": "objectgroup", "draworder": "index", "offsetx": 100, "objects": [
        {"id": 1, "name": "Gate", "type": "door", "x": 1, "y": 2, "width": 3, "height": 4, "ellipse": false},
        {"type": "", "class": "pond", "x": 1, "y": 2, "width": 3, "height": 4, "visible": false, "ellipse": true},
        {"x": 1, "y": 2, "point": true},
        {"x": 1, "y": 2, "polygon": [{"x": 0, "y": 0}, {"x": 4, "y": -2}, {"x": 4, "y": 0.5}]},
        {"x": 1, "y": 2, "polyline": [{"x": 0, "y": 0}, {"x": -3, "y": 0}]},
        {"x": 1, "y": 2, "width": 9, "height": 4, "text": {"text": "Fish & chips", "wrap": true}},
    ]}]));
    assert_eq!(Vec::from_iter(level(&json.to_string()).unwrap().objects().cloned()), xml);

    assert_eq!((xml[0].id.as_str(), xml[0].name.as_str(), xml[0].kind.as_str()), ("1", "Gate", "door"));
    assert_eq!((xml[1].kind.as_str(), xml[1].visible), ("pond", false));
    let shapes: Vec<_> = xml.into_iter().map(|object| (object.shape, object.bounds)).collect();
    let (start, area) = (vec2(101.0, 2.0), Rect::new(101.0, 2.0, 3.0, 4.0));
    let wanted = [
        (LevelShape::Rectangle, area),
        (LevelShape::Ellipse, area),
        (LevelShape::Point, Rect::between(start, start)),
        (LevelShape::Polygon(vec![start, vec2(105.0, 0.0), vec2(105.0, 2.5)]), Rect::new(101.0, 0.0, 4.0, 2.5)),
        (LevelShape::Polyline(vec![start, vec2(98.0, 2.0)]), Rect::new(98.0, 2.0, 3.0, 0.0)),
        (LevelShape::Text("Fish & chips".into()), Rect::new(101.0, 2.0, 9.0, 4.0)),
    ];
    assert_eq!(shapes, wanted);
}

#[test]
fn a_turn_about_the_corner_becomes_one_about_the_feet() {
    let turned = objects(
        r#"<object x="10" y="10" width="8" height="2" rotation="90"/>
        <object x="10" y="10" rotation="90"><polyline points="0,0 4,0"/></object>"#,
    );
    assert!(turned[0].feet().abs_diff_eq(vec2(108.0, 14.0), 1e-3), "{turned:?}");
    assert_eq!((turned[0].bounds.size(), turned[0].rotation), (vec2(8.0, 2.0), 90f32.to_radians()));
    assert!(matches!(&turned[1].shape, LevelShape::Polyline(ends) if ends[1].abs_diff_eq(vec2(110.0, 14.0), 1e-3)));
}

#[test]
fn a_tile_object_hangs_from_the_point_that_its_tileset_names() {
    let bounds = |attributes: &str, size: &str| {
        let tileset = TILESET.replace("<tileset", &format!("<tileset {attributes}"));
        let map = tmx(&format!(r#"{tileset}<objectgroup><object gid="1" x="10" y="10" {size}/></objectgroup>"#));
        level(&map).unwrap().objects().next().unwrap().bounds
    };
    let size = r#"width="8" height="4""#;
    assert_eq!(bounds("", ""), Rect::new(10.0, 8.0, 2.0, 2.0));
    assert_eq!(bounds("", size), Rect::new(10.0, 6.0, 8.0, 4.0));
    assert_eq!(bounds(r#"objectalignment="topright""#, size), Rect::new(2.0, 10.0, 8.0, 4.0));
    assert_eq!(bounds(r#"objectalignment="center""#, size), Rect::new(6.0, 8.0, 8.0, 4.0));
    assert_eq!(bounds(r#"fillmode="preserve-aspect-fit""#, size), Rect::new(12.0, 6.0, 4.0, 4.0));
}

#[test]
fn a_tile_object_is_drawn_with_its_flips() {
    let map = tmx(&format!(r#"{TILESET}<objectgroup><object gid="2147483650" x="1" y="2"/></objectgroup>"#));
    assert_eq!(drawn(level(&map)), ".fe. .hg.");
}

#[test]
fn an_object_overrides_its_template_which_overrides_its_tile() {
    let properties =
        |names: &[&str], from| Vec::from_iter(names.iter().map(|name| json!({"name": name, "value": from})));
    let tile = json!({"id": 1, "type": "coin", "properties": properties(&["a", "b", "c"], "tile")});
    let tileset = json!({"name": "own", "tilewidth": 2, "tileheight": 2, "image": "../tiles.png", "tiles": [tile]});
    let object =
        json!({"name": "Gold", "gid": 8, "width": 6, "height": 6, "properties": properties(&["b", "c"], "template")});
    let template = json!({"tileset": {"firstgid": 7, "source": "own.tsj"}, "object": object});
    let map = tmx(&format!(
        r#"{TILESET}<objectgroup><object template="parts/coin.tj" y="6" width="4">
        <properties><property name="c" value="object"/></properties></object>
        <object template="parts/coin.tj" name="Other" gid="4" y="7"/></objectgroup>"#
    ));
    let files = [("map.tmx", map), ("parts/coin.tj", template.to_string()), ("parts/own.tsj", tileset.to_string())];
    let level = level_of(&files.each_ref().map(|(path, text)| (*path, text.as_bytes()))).unwrap();
    let gold = level.object("Gold").unwrap();
    assert_eq!((gold.kind.as_str(), gold.bounds), ("coin", Rect::new(0.0, 0.0, 4.0, 6.0)));
    assert_eq!(["a", "b", "c"].map(|name| gold.properties.text(name).unwrap()), ["tile", "template", "object"]);
    assert_eq!(gold.tile, level.tile("own", 1).ok());
    assert_eq!(level.object("Other").unwrap().tile, level.tile("tiles", 3).ok());
}

#[test]
fn a_template_that_is_missing_or_is_something_else_is_an_error() {
    let with = |path: &str| level(&tmx(&format!(r#"<objectgroup><object template="{path}"/></objectgroup>"#)));
    assert_fails(with("gone.tx"), "map:2:32: the template is missing: `gone.tx` does not exist");
    assert_fails(with("map"), "this is not a Tiled template");
}

#[test]
fn objects_are_in_order_from_the_top_unless_the_layer_says_by_index() {
    let order = |attributes: &str| {
        let objects = r#"<object name="a" y="9"/><object name="b" y="1"/><object name="c" y="9"/>"#;
        let level = level(&tmx(&format!("<objectgroup {attributes}>{objects}</objectgroup>"))).unwrap();
        String::from_iter(level.objects().map(|object| object.name.as_str()))
    };
    assert_eq!([order(""), order(r#"draworder="index""#)], ["bac", "abc"]);
}
