//! The levels of an LDtk project: choosing one, its neighbours, and separate files.

use kineo::{Assets, vec2};
use serde_json::{Value, json};

use crate::fixtures::*;
use crate::maps::*;

/// A level of 10×20 pixels.
fn room(name: &str, [x, y]: [i32; 2]) -> Value {
    let iid = format!("{x}-{y}");
    json!({"identifier": name, "iid": iid, "worldX": x, "worldY": y, "pxWid": 10, "pxHei": 20, "layerInstances": []})
}

fn project(mut project: Value) -> Assets {
    project["jsonVersion"] = "1.5.3".into();
    assets(&[("a.ldtk", project.to_string().as_bytes())])
}

#[test]
fn a_level_is_the_first_or_is_chosen_by_name_or_iid() {
    let assets = project(json!({"levels": [room("Cave", [0, 0]), room("Hall", [5, 5])]}));
    assert_eq!(Vec::from_iter(assets.level("a.ldtk").unwrap().level_names()), ["Cave", "Hall"]);
    assert_eq!(assets.level("a.ldtk").unwrap().name(), "Cave");
    for name in ["Hall", "hall", "5-5"] {
        assert_eq!(assets.level_in("a.ldtk", name).unwrap().name(), "Hall");
    }
    assert_fails(
        assets.level_in("a.ldtk", "Hal"),
        "a.ldtk: there is no level `Hal` in this file (did you mean `Hall`?)",
    );
    assert_fails(assets.level_in("a.ldtk", "Tower"), "the choices are `Cave`, `Hall`");
    assert_fails(project(json!({"levels": []})).level("a.ldtk"), "the project has no levels");
}

#[test]
fn neighbours_count_from_the_levels_own_corner() {
    let mut cellar = room("Cellar", [90, 50]);
    cellar["worldDepth"] = (-1).into();
    let assets = project(json!({"levels": [room("Cave", [100, 50]), room("Hall", [110, 45]), cellar]}));
    let cave = assets.level("a.ldtk").unwrap();
    assert_eq!(cave.neighbor_at(vec2(11.0, 0.0)), Some(("Hall", vec2(1.0, 5.0))));
    assert_eq!(cave.neighbor_at(vec2(-1.0, 0.0)), None);
}

#[test]
fn linear_layouts_put_levels_end_to_end() {
    for (layout, before, inside) in
        [("LinearHorizontal", vec2(-1.0, 3.0), vec2(9.0, 3.0)), ("LinearVertical", vec2(3.0, -1.0), vec2(3.0, 19.0))]
    {
        let assets = project(json!({"worldLayout": layout, "levels": [room("A", [-1, -1]), room("B", [-1, -1])]}));
        assert_eq!(assets.level_in("a.ldtk", "B").unwrap().neighbor_at(before), Some(("A", inside)), "{layout}");
    }
}

#[test]
fn worlds_are_apart_and_may_repeat_a_name() {
    let day = json!({"identifier": "Day", "levels": [room("Cave", [0, 0])]});
    let night = json!({"identifier": "Night", "levels": [room("Cave", [10, 0]), room("Hall", [0, 0])]});
    let assets = project(json!({"levels": [], "worlds": [day, night]}));
    assert_eq!(assets.level_names("a.ldtk").unwrap(), ["Cave", "Night/Cave", "Hall"]);
    let beside =
        |name| assets.level_in("a.ldtk", name).unwrap().neighbor_at(vec2(11.0, 0.0)).map(|(it, _)| it.to_string());
    assert_eq!([beside("Day/Cave"), beside("Hall")], [None, Some("Night/Cave".into())]);
}

#[test]
fn a_separate_level_loads_through_its_project_or_by_its_own_file() {
    let mut project = ldtk(json!([ldtk_layer("Tiles", json!({"gridTiles": [{"px": [2, 0], "src": [0, 0]}]}))]));
    let cave = project["levels"][0].to_string();
    let entry = |name| {
        let path = format!("a/{name}.ldtkl");
        json!({"identifier": name, "pxWid": 4, "pxHei": 2, "layerInstances": null, "externalRelPath": path})
    };
    project["levels"] = json!([entry("Gone"), entry("Cave")]);
    let assets = assets(&[
        ("game/a.ldtk", project.to_string().as_bytes()),
        ("game/a/Cave.ldtkl", cave.as_bytes()),
        ("game/a/Stray.ldtkl", cave.as_bytes()),
        ("game/tiles.png", &png(TILES)),
    ]);
    assert_eq!(drawn(assets.level_in("game/a.ldtk", "Cave")), "..ab ..cd");
    assert_eq!(drawn(assets.level("game/a/Cave.ldtkl")), "..ab ..cd");
    assert_eq!(assets.level_names("game/a/Cave.ldtkl").unwrap(), ["Cave"]);
    assert_fails(assets.level("game/a.ldtk"), "the level's file is missing: `a/Gone.ldtkl` does not exist");
    assert_fails(assets.level("game/a/Stray.ldtkl"), "no project in the folder above lists it");
}
