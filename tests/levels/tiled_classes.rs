//! The defaults that a `.tiled-project` gives to all that has a class.

use std::fs;

use kineo::{Assets, Color, Level, Properties, PropertyValue, World};
use serde_json::{Value as Json, json};

use crate::fixtures::*;
use crate::maps::*;

fn member(name: &str, kind: &str, value: impl Into<Json>) -> Json {
    json!({"name": name, "type": kind, "value": value.into()})
}

fn inner(name: &str, class: &str, value: Json) -> Json {
    json!({"name": name, "type": "class", "propertyType": class, "value": value})
}

fn class(name: &str, uses: &[&str], members: &[Json]) -> Json {
    json!({"name": name, "type": "class", "useAs": uses, "members": members})
}

fn project(types: &[Json]) -> Vec<u8> {
    json!({"folders": ["."], "propertyTypes": types}).to_string().into()
}

fn in_project(map: &str, types: &[Json]) -> kineo::Result<Level> {
    level_of(&[("map", map.as_bytes()), ("game.tiled-project", &project(types))])
}

fn numbers<const N: usize>(properties: &Properties, names: [&str; N]) -> [Option<f32>; N] {
    names.map(|name| properties.number(name))
}

fn members<'a>(properties: &'a Properties, name: &str) -> &'a Properties {
    let Some(PropertyValue::Class(members)) = properties.get(name) else {
        panic!("no class `{name}` in {properties:?}")
    };
    members
}

fn ints(pairs: &[(&str, i32)]) -> String {
    let each = pairs.iter().map(|(name, value)| format!(r#"<property name="{name}" type="int" value="{value}"/>"#));
    format!("<properties>{}</properties>", String::from_iter(each))
}

fn with_tile(class: &str, inside: &str) -> String {
    TILESET.replace("</tileset>", &format!(r#"<tile id="0" type="{class}">{inside}</tile></tileset>"#))
}

const BAT: &str = r#"<objectgroup><object type="Bat"/></objectgroup>"#;

fn bat_with(speed: i32) -> Vec<u8> {
    project(&[class("Bat", &["object"], &[member("speed", "int", speed)])])
}

fn speed(level: &Level) -> Option<f32> {
    level.objects().next().unwrap().properties.number("speed")
}

#[test]
fn an_object_wins_over_its_template_then_its_tile_and_then_its_class() {
    let types = [class("Bat", &["object", "tile"], &["a", "b", "c", "d"].map(|name| member(name, "int", 1)))];
    let tileset = with_tile("Bat", &ints(&[("b", 2), ("c", 2), ("d", 2)]));
    let object = format!(r#"<object gid="1" template="bat.tx">{}</object>"#, ints(&[("d", 4)]));
    let template = format!("<template><object>{}</object></template>", ints(&[("c", 3), ("d", 3)]));
    let map = tmx(&format!("{tileset}<objectgroup>{object}</objectgroup>"));
    let files = [("map", map.as_bytes()), ("bat.tx", template.as_bytes()), ("a.tiled-project", &project(&types))];
    let level = level_of(&files).unwrap();
    let bat = level.objects().next().unwrap();
    assert_eq!(numbers(&bat.properties, ["a", "b", "c", "d"]), [1.0, 2.0, 3.0, 4.0].map(Some));
    assert_eq!((bat.kind.as_str(), level.warnings()), ("Bat", &[][..]));
}

#[test]
fn an_object_with_a_class_of_its_own_takes_no_defaults_from_its_tiles() {
    let types = [
        class("Crate", &["object", "tile"], &[member("mass", "int", 1), member("planks", "int", 6)]),
        class("Safe", &["object"], &[member("mass", "int", 9)]),
    ];
    let map = format!(r#"{}<objectgroup><object gid="1" type="Safe"/></objectgroup>"#, with_tile("Crate", ""));
    let level = in_project(&tmx(&map), &types).unwrap();
    let safe = level.objects().next().unwrap();
    assert_eq!(numbers(&safe.properties, ["mass", "planks"]), [Some(9.0), None]);
    assert_eq!(numbers(safe.tile.as_ref().unwrap().properties(), ["mass", "planks"]), [Some(1.0), Some(6.0)]);
}

#[test]
fn a_tile_is_solid_by_the_default_of_its_class() {
    let map = tmx(&format!("{}{}", with_tile("Rock", ""), layer("1,2")));
    let level = in_project(&map, &[class("Rock", &["tile"], &[member("solid", "bool", true)])]).unwrap();
    assert_eq!((is_solid(&level, 1.0, 1.0), is_solid(&level, 3.0, 1.0)), (true, false));
}

#[test]
fn a_class_counts_only_for_what_it_is_used_as() {
    let of = |usage, number: i32| class("Cave", &[usage], &[member("n", "int", number)]);
    let of_version_1_8 = json!({"name": "Cave", "type": "class", "members": [member("n", "int", 9)]});
    let types = [of_version_1_8, of("tileset", 1), of("map", 2), of("layer", 3)];
    let mut map = tmj(json!([{"type": "objectgroup", "class": "Cave", "objects": [{"type": "Cave"}]}]));
    map["class"] = "Cave".into();
    let level = in_project(&map.to_string(), &types).unwrap();
    let all = [level.properties(), level.layers()[0].properties(), &level.objects().next().unwrap().properties];
    assert_eq!(all.map(|properties| properties.number("n")), [Some(2.0), Some(3.0), None]);
}

#[test]
fn a_value_of_a_class_has_its_defaults_and_its_types_at_any_depth_in_xml_and_json() {
    let key = [member("uses", "int", 1), member("tint", "color", ""), member("door", "object", 0)];
    let loot = [member("gold", "int", 5), inner("key", "Key", json!({"uses": 3})), inner("spare", "Key", json!({}))];
    let types = [class("Loot", &["property"], &loot), class("Key", &["property"], &key)];
    let xml = tmx(r##"<properties><property name="loot" type="class" propertytype="Loot"><properties>
        <property name="spare" type="class" propertytype="Key"><properties>
            <property name="door" type="object" value="7"/><property name="tint" type="color" value="#ff00ff00"/>
        </properties></property>
    </properties></property></properties>"##);
    let mut json = tmj(json!([]));
    let value = json!({"spare": {"door": 7, "tint": "#ff00ff00"}});
    json["properties"] = json!([{"name": "loot", "type": "class", "propertytype": "Loot", "value": value}]);
    for map in [xml, json.to_string()] {
        let level = in_project(&map, &types).unwrap();
        let loot = members(level.properties(), "loot");
        let (key, spare) = (members(loot, "key"), members(loot, "spare"));
        assert_eq!([loot.number("gold"), key.number("uses"), spare.number("uses")], [5.0, 3.0, 1.0].map(Some));
        assert_eq!(key.get("tint"), Some(&PropertyValue::Null));
        assert_eq!(spare.get("tint"), Some(&PropertyValue::Color(Color::hex(0x00ff00))));
        assert_eq!(spare.get("door"), Some(&PropertyValue::Object("7".into())));
    }
}

#[test]
fn a_default_path_counts_from_the_project() {
    let project = project(&[class("Bat", &["object"], &[member("cry", "file", "sounds/cry.wav")])]);
    let level = level_of(&[("game/maps/a.tmx", tmx(BAT).as_bytes()), ("game/a.tiled-project", &project)]).unwrap();
    let cry = level.objects().next().unwrap().properties.get("cry");
    assert_eq!(cry, Some(&PropertyValue::File("game/sounds/cry.wav".into())));
}

#[test]
fn the_nearest_project_within_three_folders_counts() {
    let (map, far, near) = (tmx(BAT), bat_with(1), bat_with(2));
    let at = |path| level_of(&[(path, map.as_bytes()), ("a.tiled-project", &far), ("x/a.tiled-project", &near)]);
    let speeds = ["x/y/map", "y/y/y/map", "y/y/y/y/map"].map(|path| speed(&at(path).unwrap()));
    assert_eq!(speeds, [Some(2.0), Some(1.0), None]);

    let tied = level_of(&[("map", map.as_bytes()), ("a.tiled-project", &far), ("b.tiled-project", &near)]);
    assert_warns(&tied, "a.tiled-project: `b.tiled-project` could also be the map's project");
    assert_eq!(speed(&tied.unwrap()), Some(1.0));
}

#[test]
fn a_level_follows_its_project_as_that_is_saved() {
    let folder = tempfile::tempdir().unwrap();
    let (maps, project) = (folder.path().join("maps"), folder.path().join("a.tiled-project"));
    fs::create_dir(&maps).and(fs::write(maps.join("a.tmx"), tmx(BAT))).and(fs::write(&project, bat_with(1))).unwrap();
    let mut world = World::new(4, 2).with_assets(Assets::in_folder(&maps));
    assert_eq!(speed(&world.level("a.tmx").unwrap()), Some(1.0));
    fs::write(&project, bat_with(2)).unwrap();
    world.reload();
    assert_eq!(speed(&world.level("a.tmx").unwrap()), Some(2.0));
}

#[test]
fn a_broken_project_is_an_error_at_its_place() {
    let level = level_of(&[("map", tmx(BAT).as_bytes()), ("a.tiled-project", b"{\n\"propertyTypes\": 3}")]);
    assert_fails(level, "a.tiled-project:2:18: `propertyTypes` must be a list");
    let ring = [
        class("A", &["property"], &[inner("b", "B", json!({}))]),
        class("B", &["property"], &[inner("a", "A", json!({}))]),
    ];
    assert_fails(in_project(&tmx(BAT), &ring), "the classes in `A` hold themselves");
}

#[test]
fn classes_that_double_at_each_depth_are_refused_by_the_limit() {
    let doubling = |depth: u32| {
        let members = ["a", "b"].map(|name| inner(name, &(depth + 1).to_string(), json!({})));
        class(&depth.to_string(), &["property"], &members)
    };
    let errors = errors(in_project(&tmx(BAT), &Vec::from_iter((0..60).map(doubling))));
    assert!(errors[0].starts_with("game.tiled-project:") && errors[0].contains("limit of 1,000,000"), "{errors:?}");
}
