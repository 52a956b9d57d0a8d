//! `kineo play LEVEL` and `kineo render LEVEL`.

use serde_json::{Value, json};

use crate::command::Folder;
use crate::fixtures::letters;
use crate::maps::{layer, map, objects, tiles_png};

/// Two ledges with a pit between them, in a map of 20×8.
const PIT: &str = "....................  ....................  ....................  ....................
                   ....................  ....................  aaaaaa.........aaaaa  bbbbbb.........bbbbb";

fn folder(layers: &[String]) -> Folder {
    Folder::new(&[("tiles.png", &tiles_png()), ("a.tmx", map((20, 8), "", layers).as_bytes())])
}

/// What was said, and the lines of the trace.
fn play(folder: &Folder, level: &str, script: &str) -> (String, Vec<Value>) {
    folder.write("run.inputs", script);
    let said = folder.ok(&format!("play {level} --headless --inputs run.inputs --trace out/t.jsonl")).stderr;
    let trace = std::fs::read_to_string(folder.path("out/t.jsonl")).unwrap();
    (said, trace.lines().map(|line| serde_json::from_str(line).unwrap()).collect())
}

fn place(line: &Value) -> (f64, f64) {
    (line["x"].as_f64().unwrap(), line["y"].as_f64().unwrap())
}

fn start() -> String {
    objects("things", r#"<object id="1" type="Player" x="16" y="32" width="8" height="16"/>"#)
}

#[test]
fn the_trace_has_the_heros_feet_for_each_tick_and_the_solids_are_listed() {
    let (said, trace) = play(&folder(&[layer("Ground", PIT, ""), start()]), "a.tmx", "3 -");
    let line = json!({"tick": 3, "time_ms": 50.000001, "x": 20.0, "y": 48.0, "on_ground": true, "state": "idle",
                      "won": false, "level": "a"});
    assert_eq!((trace.len(), &trace[2]), (3, &line));
    assert!(said.contains("layer `Ground`: 22 solid tiles (0, 1)") && !said.contains("starts"), "{said}");
}

#[test]
fn a_hero_who_falls_out_comes_back_and_cannot_leave_by_the_side() {
    let (_, trace) = play(&folder(&[layer("Ground", PIT, ""), start()]), "a.tmx", "35 right\n60 -\n90 left");
    assert!(trace.iter().any(|line| place(line).1 > 80.0));
    assert_eq!((place(&trace[94]), place(&trace[184])), ((20.0, 48.0), (0.0, 48.0)));
}

#[test]
fn with_no_solids_and_no_start_it_picks_both_and_says_so() {
    let sky = layer("Layer 1", &PIT.replace(['.', 'a', 'b'], "c"), "");
    let (said, trace) = play(&folder(&[sky, layer("Layer 2", PIT, "")]), "a.tmx", "30 -");
    assert!(
        said.contains("the layer `Layer 2` is taken as solid, since little else is solid")
            && said.contains("no object is called `player`"),
        "{said}"
    );
    assert_eq!((place(&trace[29]), &trace[29]["on_ground"]), ((12.0, 48.0), &json!(true)));
}

#[test]
fn the_sky_of_ground_with_no_gaps_is_scenery_and_only_a_name_that_means_a_start_is_one() {
    let things =
        r#"<object id="1" type="EnemySpawner" x="8" y="48"/><object id="2" name="Spawn point" x="140" y="52"/>"#;
    let layers = [layer("Ground", &PIT.replace('.', "c"), ""), layer("Walls", PIT, ""), objects("things", things)];
    let (said, trace) = play(&folder(&layers), "a.tmx", "30 -");
    assert!(
        said.contains("`Ground`: taken as scenery, since the tile fills the sky")
            && said.contains("starts at `Spawn point`"),
        "{said}"
    );
    assert_eq!(place(&trace[29]), (140.0, 48.0));
}

#[test]
fn an_empty_level_gets_a_floor() {
    let (said, trace) = play(&folder(&[]), "a.tmx", "30 -");
    assert!(said.contains("on a floor under") && trace[29]["on_ground"] == true, "{said}");
}

#[test]
fn the_hero_walks_from_one_ldtk_level_into_its_neighbour() {
    let cells = [[0; 8], [0; 8], [0; 8], [1; 8]].concat();
    let level = |name: &str, x: u32| {
        json!({"identifier": name, "worldX": x, "worldY": 0, "pxWid": 128, "pxHei": 64, "layerInstances": [
            {"__identifier": "Walls", "__type": "IntGrid", "layerDefUid": 1, "__cWid": 8, "__cHei": 4,
             "__gridSize": 16, "intGridCsv": cells}]})
    };
    let layers = json!([{"uid": 1, "identifier": "Walls", "type": "IntGrid", "intGridValues": [{"value": 1}]}]);
    let project = json!({"jsonVersion": "1.5.3", "worldLayout": "Free", "defs": {"tilesets": [], "layers": layers},
                         "levels": [level("West", 0), level("East", 128)]});
    let folder = Folder::new(&[("w.ldtk", project.to_string().as_bytes())]);
    let (_, trace) = play(&folder, "w.ldtk --level East", "60 left");
    assert_eq!((&trace[0]["level"], &trace[59]["level"]), (&json!("East"), &json!("West")));
    assert!(trace.iter().all(|line| place(line).1 == 48.0));
    // It has no art, so its solids are shown as they are.
    folder.ok("play w.ldtk --headless --screenshot a.png");
    assert_ne!(folder.picture("a.png").pixel(160, 112), folder.picture("a.png").pixel(160, 70));
}

#[test]
fn a_solid_shape_in_a_level_with_no_art_is_shown_where_it_is() {
    let wall = objects("things", r#"<object id="2" type="solid" x="80" y="32" width="32" height="16"/>"#);
    let folder = folder(&[wall]);
    folder.ok("render a.tmx --scale 1 --out a.png");
    let picture = folder.picture("a.png");
    assert_ne!(picture.pixel(100, 44), picture.pixel(50, 44));
    assert_eq!(picture.pixel(120, 44), picture.pixel(50, 44));
}

#[test]
fn a_level_renders_whole_and_its_own_files_are_never_written_over() {
    let folder =
        Folder::new(&[("tiles.png", &tiles_png()), ("a.tmx", map((2, 1), "", &[layer("x", "b.", "")]).as_bytes())]);
    folder.ok("render a.tmx --tiles-only --scale 2 --out a.png");
    assert_eq!(letters(&folder.picture("a.png")), vec!["b".repeat(16) + &".".repeat(16); 16].join(" "));
    folder.fails("render a.tmx --out tiles.png", 1, "one of the level's own files");
    folder.fails("play a.tmx --headless --trace ./a.tmx", 1, "one of the level's own files");
    folder.fails("render a.tmx --out a.gif", 1, "GIFs are for sheets");
    folder.fails("play tiles.png --headless", 1, "this is a sheet, not a level");
    folder.fails("play b.tmx", 1, "no such file");
    folder.fails("play --level One", 2, "LEVEL");
}

#[test]
fn a_dark_level_renders_dark_but_its_marks_and_its_tiles_alone_do_not() {
    let dark = r##"<properties><property name="ambient" type="color" value="#ff000000"/></properties>"##.to_owned();
    let door = objects("things", r#"<object id="2" type="door" x="10" y="2" width="4" height="4"/>"#);
    let level = map((2, 1), "", &[dark, layer("x", "b.", ""), door]);
    let folder = Folder::new(&[("tiles.png", &tiles_png()), ("a.tmx", level.as_bytes())]);
    folder.ok("render a.tmx --scale 1 --out a.png");
    assert_eq!(folder.picture("a.png").pixel(4, 4), kineo::Color::BLACK);
    assert_eq!(folder.picture("a.png").pixel(12, 2), kineo::Color::hex(0xffe94d));
    folder.ok("render a.tmx --tiles-only --scale 1 --out a.png");
    assert_eq!(letters(&folder.picture("a.png")), vec!["b".repeat(8) + &".".repeat(8); 8].join(" "));
}

#[test]
fn check_finds_mistakes_in_lights_expressions_and_shaders() {
    let properties = r#"<property name="falloff" value="soft"/><property name="offset_x" value="sin(t"/>"#;
    let light = format!(r#"<object id="1" type="light"><properties>{properties}</properties></object>"#);
    let folder = folder(&[objects("lights", &light)]);
    let run = folder.ok("check a.tmx");
    assert_eq!(run.stdout, "checked 1 level: 0 errors, 2 warnings\n");
    assert!(run.stderr.contains("`falloff` of object 1") && run.stderr.contains("`offset_x` of object 1"));

    folder.write("assets/shaders/fade.glsl", "uniform float alpha; vec4 effect(vec2 pixel) { return vec4(alpha); }");
    folder.write("assets/shaders/for_macroquad.glsl", "void  main () {}");
    assert_eq!(folder.ok("check assets").stdout, "checked 1 shader: 0 errors, 1 warning\n");
    folder.write("assets/shaders/toy.glsl", "void mainImage(out vec4 color, in vec2 at) {}");
    folder.fails("check assets", 1, "a shader has no `mainImage`");
    folder.write("assets/shaders/toy.glsl", "vec4 efect(vec2 pixel) { return vec4(1.0); }");
    folder.fails("check assets", 1, "the shader has no function `effect`");
}

#[test]
fn check_warns_of_a_property_that_names_a_missing_file() {
    let door = |id: u32, target: &str| {
        let property = format!(r#"<property name="to" type="file" value="{target}"/>"#);
        format!(r#"<object id="{id}" x="0" y="0"><properties>{property}</properties></object>"#)
    };
    let run = folder(&[objects("doors", &(door(1, "a.tmx") + &door(2, "gone.tmx")))]).ok("check a.tmx");
    assert_eq!(run.stdout, "checked 1 level: 0 errors, 1 warning\n");
    assert!(run.stderr.contains("the property `to` names `gone.tmx`, which does not exist"), "{}", run.stderr);
}
