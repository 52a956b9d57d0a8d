//! `inspect` and `check` on levels.

use serde_json::{Value, json};

use crate::command::Folder;

const PROJECT: &str = include_str!("../samples/level-project.ldtk");

fn folder() -> Folder {
    Folder::new(&[
        ("assets/map.tmx", include_bytes!("../samples/level-map.tmx")),
        ("assets/map.json", include_bytes!("../samples/level-map.tmj")),
        ("assets/level-tiles.tsx", include_bytes!("../samples/level-tiles.tsx")),
        ("assets/level-crate.tx", include_bytes!("../samples/level-crate.tx")),
        ("assets/page.png", include_bytes!("../samples/page.png")),
        ("assets/world.ldtk", PROJECT.as_bytes()),
    ])
}

#[test]
fn inspect_lists_layers_from_the_front_and_the_other_levels() {
    let text = folder().ok("inspect assets/world.ldtk").stdout;
    let lines: Vec<_> = text.lines().map(|line| Vec::from_iter(line.split_whitespace()).join(" ")).collect();
    assert_eq!(lines[0], "assets/world.ldtk: ldtk, level Cave, 4×4 pixels, 3 layers, 1 object");
    assert_eq!(lines[1], "Things z 0 1 object (1 Player)");
    assert_eq!(lines[4..], ["start: 1, 2", "levels: Cave, Hall"]);
}

#[test]
fn inspect_gives_objects_and_their_properties_as_json() {
    let facts: Value = serde_json::from_str(&folder().ok("inspect assets/map.tmx --json").stdout).unwrap();
    let pick = |from: &Value, keys: &[&str]| Value::from_iter(keys.iter().map(|&key| from[key].clone()));
    assert_eq!(
        pick(&facts, &["format", "name", "levels", "width", "height", "warnings"]),
        json!(["tiled-xml", "map", ["map"], 8, 2, []])
    );
    assert_eq!(pick(&facts["layers"][1], &["name", "type", "tiles"]), json!(["Ground", "tiles", 5]));
    assert_eq!(
        pick(&facts["objects"][1], &["name", "type", "x", "y", "width", "height", "rotation", "properties"]),
        json!(["Crate", "solid", 2, 0, 4, 2, 90, {"weight": 2.5}])
    );
}

#[test]
fn inspect_takes_a_level_by_name_and_suggests_one() {
    let folder = folder();
    assert!(folder.ok("inspect assets/world.ldtk --level hall").stdout.contains("level Hall"));
    folder.fails("inspect assets/world.ldtk --level Hal", 1, "did you mean `Hall`?");
    folder.fails("inspect assets/page.png --level Hall", 1, "this is an image, not a level");
    folder.fails("unpack assets/map.tmx --out frames", 1, "use `kineo inspect`, `render` or `play` on it");
}

#[test]
fn check_takes_no_part_of_a_level_for_a_sheet() {
    let folder = folder();
    assert_eq!(folder.ok("check").stdout, "checked 4 levels: 0 errors, 0 warnings\n");
    let named = folder.ok("check assets/level-tiles.tsx assets/map.tmx assets/level-crate.tx assets/page.png");
    assert_eq!(named.stdout, "checked 1 level: 0 errors, 0 warnings\n");
}

#[test]
fn check_goes_on_past_a_broken_level_and_a_broken_file() {
    let folder = folder();
    folder.write("assets/world.ldtk", PROJECT.replace(r#""pxWid": 4"#, r#""pxWid": "wide""#));
    folder.write("assets/map.tmx", "<map width=");
    let outcome = folder.run("check assets");
    assert_eq!((outcome.status, outcome.stdout.as_str()), (Some(1), "checked 4 levels: 3 errors, 0 warnings\n"));
    assert!(outcome.stderr.contains("map.tmx:1:1") && outcome.stderr.contains("`pxWid` must be"), "{outcome:?}");
}
