//! LDtk's entities, and their fields and those of levels.

use kineo::{Color, PropertyValue, Rect, vec2};
use serde_json::json;

use crate::maps::*;

fn with_entity(entity: serde_json::Value) -> serde_json::Value {
    let layer = json!({"__pxTotalOffsetX": 100, "__pxTotalOffsetY": 0, "entityInstances": [entity]});
    ldtk(json!([ldtk_layer("Entities", layer)]))
}

fn field(name: &str, kind: &str, value: serde_json::Value) -> serde_json::Value {
    json!({"__identifier": name, "__type": kind, "__value": value})
}

#[test]
fn an_entity_is_placed_by_its_pivot_and_named_by_its_field() {
    let project = with_entity(json!({
        "__identifier": "Player", "iid": "a-1", "px": [10, 20], "__pivot": [0.5, 1], "width": 4, "height": 6,
        "fieldInstances": [field("Name", "String", "Ada".into())],
    }));
    let level = level(&project.to_string()).unwrap();
    let player = level.object("a-1").unwrap();
    assert_eq!((player.kind.as_str(), player.name.as_str()), ("Player", "Ada"));
    assert_eq!((player.bounds, level.start()), (Rect::new(108.0, 14.0, 4.0, 6.0), Some(vec2(110.0, 20.0))));
}

#[test]
fn an_entity_of_an_old_version_has_the_size_and_pivot_of_its_definition() {
    let tile = json!({"tilesetUid": 1, "srcRect": [2, 2]});
    let mut project = with_entity(json!({"__identifier": "Bat", "defUid": 3, "px": [10, 20], "__tile": tile}));
    project["defs"]["entities"] = json!([{"uid": 3, "width": 8, "height": 4, "pivotX": 1, "pivotY": 0.5}]);
    let level = level(&project.to_string()).unwrap();
    let bat = level.objects().next().unwrap();
    assert_eq!((bat.bounds, bat.tile.clone()), (Rect::new(102.0, 18.0, 8.0, 4.0), level.tile("Tiles", 3).ok()));
}

#[test]
fn an_icon_is_any_part_of_a_tileset_and_may_be_missing() {
    let tile = json!({"tilesetUid": 1, "x": 1, "y": 1, "w": 3, "h": 1});
    let mut project =
        with_entity(json!({"__identifier": "Sign", "px": [-100, 0], "width": 3, "height": 1, "__tile": tile}));
    assert_eq!(drawn(level(&project.to_string())), "dgh. ....");
    project["defs"]["tilesets"][0]["relPath"] = "gone.png".into();
    assert_warns(&level(&project.to_string()), "`gone.png` does not exist");
    project["defs"]["tilesets"][0]["relPath"] = serde_json::Value::Null;
    let level = level(&project.to_string()).unwrap();
    assert!(level.warnings().is_empty() && level.objects().next().unwrap().tile.is_none());
}

#[test]
fn an_icon_is_fitted_to_its_entity_about_the_pivot_as_its_definition_says() {
    let drawn_as = |mode: &str, (width, height): (u32, u32)| {
        let tile = json!({"tilesetUid": 1, "x": 0, "y": 0, "w": 2, "h": 2});
        let mut project = with_entity(json!({
            "__identifier": "Sign", "defUid": 3, "px": [-96, 2], "__pivot": [1, 1], "width": width, "height": height,
            "__tile": tile,
        }));
        project["defs"]["entities"] = json!([{"uid": 3, "tileRenderMode": mode}]);
        drawn(level(&project.to_string()))
    };
    assert_eq!(drawn_as("Stretch", (4, 2)), "aabb ccdd");
    assert_eq!(drawn_as("FitInside", (4, 2)), "..ab ..cd");
    assert_eq!(drawn_as("Cover", (4, 2)), "ccdd ccdd");
    assert_eq!(drawn_as("FullSizeCropped", (4, 1)), ".... ..cd");
    assert_eq!(drawn_as("FullSizeUncropped", (1, 1)), "..ab ..cd");
}

#[test]
fn a_tag_is_a_true_property_unless_a_field_has_its_name() {
    let properties = |entity| {
        let mut project = with_entity(entity);
        project["defs"]["entities"] = json!([{"uid": 3, "tags": ["old"]}]);
        let properties = level(&project.to_string()).unwrap().objects().next().unwrap().properties.clone();
        ["enemy", "flying", "old"].map(|name| properties.flag(name))
    };
    let mut bat = json!({"__identifier": "Bat", "defUid": 3, "px": [0, 0]});
    assert_eq!(properties(bat.clone()), [None, None, Some(true)]);
    bat["__tags"] = json!(["enemy", "flying"]);
    bat["fieldInstances"] = json!([field("flying", "Bool", false.into())]);
    assert_eq!(properties(bat), [Some(true), Some(false), None]);
}

#[test]
fn fields_keep_their_types() {
    let fields = [
        (field("a", "Int", 3.into()), PropertyValue::Number(3.0)),
        (field("b", "Bool", true.into()), PropertyValue::Bool(true)),
        (field("c", "Multilines", "4".into()), PropertyValue::Text("4".into())),
        (field("d", "LocalEnum.Color", "Red".into()), PropertyValue::Text("Red".into())),
        (field("e", "Color", "#FF8000".into()), PropertyValue::Color(Color::hex(0xff8000))),
        (field("f", "FilePath", "../cave.ogg".into()), PropertyValue::File("../cave.ogg".into())),
        (field("g", "EntityRef", json!({"entityIid": "a-2", "levelIid": "l"})), PropertyValue::Object("a-2".into())),
        (field("h", "Point", json!(null)), PropertyValue::Null),
        (
            field("i", "Array<Point>", json!([{"cx": 1, "cy": 0}, null])),
            PropertyValue::List(vec![PropertyValue::Point(vec2(103.0, 1.0)), PropertyValue::Null]),
        ),
    ];
    let (stated, wanted): (Vec<_>, Vec<_>) = fields.into_iter().unzip();
    let mut project = with_entity(json!({"__identifier": "Chest", "px": [0, 0], "fieldInstances": stated}));
    project["defaultGridSize"] = 8.into();
    project["levels"][0]["fieldInstances"] = json!([field("exit", "Point", json!({"cx": 2, "cy": 1}))]);
    let level = level(&project.to_string()).unwrap();
    let chest = level.objects().next().unwrap();
    assert_eq!(Vec::from_iter(chest.properties.iter().map(|(_, value)| value.clone())), wanted);
    assert_eq!(level.properties().points("exit"), [vec2(20.0, 12.0)]);
}

#[test]
fn a_broken_entity_is_an_error_at_its_line() {
    let text = with_entity(json!({"__identifier": "Bat", "px": [1]})).to_string().replace("[1]", "\n[1]");
    assert_fails(level(&text), "map:2:1: `px` must be a list of 2 numbers");
}

#[test]
fn a_reference_names_its_level_only_if_that_is_another() {
    let to = |name, level: &str| field(name, "EntityRef", json!({"entityIid": "door", "levelIid": level}));
    let mut project =
        with_entity(json!({"__identifier": "Door", "px": [0, 0], "fieldInstances": [to("near", "1"), to("far", "2")]}));
    project["levels"][0]["iid"] = "1".into();
    project["levels"].as_array_mut().unwrap().push(json!({"identifier": "Cellar", "iid": "2"}));
    let level = level(&project.to_string()).unwrap();
    let fields = &level.objects().next().unwrap().properties;
    let read = |name| (fields.level(name), fields.text(name));
    assert_eq!(["near", "far"].map(read), [(None, Some("door")), (Some("Cellar"), Some("door"))]);
}
