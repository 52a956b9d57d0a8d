//! Tiled's worlds, and its object types.

use std::fs;

use kineo::{Assets, Level, PropertyValue, World, vec2};
use serde_json::{Value, json};

use crate::fixtures::*;
use crate::maps::*;

/// That world, beside empty maps of 4×2 pixels with those paths.
fn beside(world: &Value, maps: &[&str]) -> Assets {
    let assets = Assets::in_memory().with_file("game.world", world.to_string().into_bytes());
    maps.iter().fold(assets, |assets, name| assets.with_file(name, tmx("").into_bytes()))
}

fn pattern() -> Value {
    json!({"patterns": [{"regexp": r"room_(-?\d+)_(\d+)", "multiplierX": 4, "multiplierY": 2, "offsetX": 100}]})
}

fn names(level: &Level) -> Vec<&str> {
    level.level_names().collect()
}

#[test]
fn listed_maps_are_neighbours_and_one_with_no_stated_size_has_its_own() {
    let world = json!({"maps": [
        {"fileName": "a.tmx", "x": -4, "y": 1, "width": 4, "height": 2}, {"fileName": "deep\\a.tmx", "x": 0, "y": 0}]});
    let assets = beside(&world, &["a.tmx", "deep/a.tmx"]);
    let first = assets.level("game.world").unwrap();
    assert_eq!(names(&first), ["a", "deep/a.tmx"]);
    assert_eq!([7.5, 8.5].map(|x| first.neighbor_at(vec2(x, 0.5))), [Some(("deep/a.tmx", vec2(3.5, 1.5))), None]);
    let second = assets.level_in(first.path(), "deep/a.tmx").unwrap();
    assert_eq!(second.neighbor_at(vec2(-1.0, 1.0)), Some(("a", vec2(3.0, 0.0))));
}

#[test]
fn a_pattern_places_the_maps_whose_names_it_matches() {
    let assets =
        beside(&pattern(), &["room_0_0.tmx", "room_-1_0.tmx", "room_0_1.tmx", "room_0_0.tmx.bak", "title.tmx"]);
    let level = assets.level_in("game.world", "ROOM_0_0").unwrap();
    assert_eq!(names(&level).len(), 3);
    assert_eq!(level.neighbor_at(vec2(-1.0, 1.0)), Some(("room_-1_0", vec2(3.0, 1.0))));
    assert_eq!(level.neighbor_at(vec2(1.0, 3.0)), Some(("room_0_1", vec2(1.0, 1.0))));
}

#[test]
fn a_fault_of_a_world_is_an_error_at_its_place() {
    let one = |map: Value| json!({"maps": [map]});
    for (world, cause) in [
        (json!({"maps": []}), "game.world:1:1: the world has no maps"),
        (one(json!({"fileName": "gone.tmx"})), "game.world:1:22: the map is missing"),
        (one(json!({"fileName": "game.world"})), "this is in a world, but is not a Tiled map"),
        (one(json!({"fileName": "a.tmx", "x": "left"})), "`x` must be a whole number"),
        (json!({"patterns": [{"regexp": "(a"}]}), "game.world:1:24: this regular expression cannot be used"),
        (json!({"patterns": [{"regexp": "((a{99}){99}){99}"}]}), "this regular expression cannot be used"),
        (json!({"patterns": [{"regexp": "(a)"}]}), "must capture two numbers"),
        (json!({"patterns": vec![json!({"regexp": "(a)()"}); 65]}), "over the limit of 64"),
        (json!({"maps": vec![json!({"fileName": "a.tmx"}); 10_001]}), "over the limit of 10,000"),
    ] {
        assert_fails(beside(&world, &["a.tmx"]).level("game.world"), cause);
    }
    assert_fails(beside(&one(json!({"fileName": "a.tmx"})), &["a.tmx"]).level_in("game.world", "b"), "no level `b`");
}

#[test]
fn a_running_game_sees_a_new_map_an_edited_map_and_an_edited_world() {
    let folder = tempfile::tempdir().unwrap();
    let save = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
    save("game.world", &pattern().to_string());
    save("room_0_0.tmx", &tmx(""));
    let mut world = World::new(4, 2).with_assets(Assets::in_folder(folder.path()));
    world.enter(&world.level("game.world").unwrap()).unwrap();
    let has_neighbour = |world: &World| world.current_level().unwrap().neighbor_at(vec2(5.0, 1.0)).is_some();

    save("room_1_0.tmx", &tmx(""));
    assert_eq!((world.reload(), has_neighbour(&world)), (1, true));
    save("room_0_0.tmx", &tmx("<objectgroup/>"));
    assert_eq!((world.reload(), world.current_level().unwrap().layers().len()), (1, 1));
    save("game.world", &pattern().to_string().replace(":4", ":40"));
    assert_eq!((world.reload(), has_neighbour(&world)), (1, false));
}

const TYPES_AS_XML: &str = r#"<objecttypes><objecttype name="slime"><property name="speed" type="int" default="40"/>
    <property name="angry" type="bool" default="true"/><property name="note" type="string"/></objecttype></objecttypes>"#;
const TYPES_AS_JSON: &str = r#"[{"name": " slime ", "properties": [{"name": "speed", "type": "int", "value": 40},
    {"name": "angry", "type": "bool", "value": true}, {"name": "note", "type": "string", "value": ""}]}]"#;

fn slime_with(files: &[(&str, &[u8])]) -> kineo::Result<Level> {
    let own = r#"<properties><property name="angry" type="bool" value="false"/></properties>"#;
    let map = tmx(&format!(r#"<objectgroup><object type="slime">{own}</object></objectgroup>"#));
    assets(files).with_file("maps/a.tmx", map.into_bytes()).level("maps/a.tmx")
}

#[test]
fn object_types_give_defaults_whether_a_project_names_them_or_they_lie_near_the_map() {
    let class = json!({"type": "class", "name": "slime", "useAs": ["object"], "members": [{"name": "speed", "type": "int", "value": 1}]});
    let project = json!({"objectTypesFile": "data/kinds.txt", "propertyTypes": [class]}).to_string();
    for files in [
        &[("objecttypes.xml", TYPES_AS_XML.as_bytes())][..],
        &[("maps/ObjectTypes.json", TYPES_AS_JSON.as_bytes())],
        &[("a.tiled-project", project.as_bytes()), ("data/kinds.txt", TYPES_AS_JSON.as_bytes())],
    ] {
        let level = slime_with(files).unwrap();
        let properties = &level.objects().next().unwrap().properties;
        assert_eq!((properties.number("speed"), properties.flag("angry")), (Some(40.0), Some(false)));
        assert_eq!(properties.get("note"), Some(&PropertyValue::Text("".into())));
    }
}

#[test]
fn missing_object_types_are_a_warning_and_damaged_ones_an_error() {
    assert_warns(
        &slime_with(&[("a.tiled-project", br#"{"objectTypesFile": "gone.xml"}"#)]),
        "the object types are missing",
    );
    assert_fails(
        slime_with(&[("objecttypes.xml", b"<types/>")]),
        "objecttypes.xml:1:1: this is not a file of Tiled's object types",
    );
}
