//! The advice of each note, once it is followed, gives the same ground with no guess.

use super::*;

#[test]
fn advice_for_layers_gives_the_same_ground() {
    let layers = [
        bottom("Floor", FLOOR),
        bottom("collidable-up", "..aa........ ............ ............"),
        bottom("Ladder layer", ".....a...... ............"),
        bottom("Background", "........b... ............"),
    ];
    let flags = [("solid", true), ("one_way", true), ("ladder", true), ("solid", false)];
    let stated = Vec::from_iter(layers.iter().zip(flags).map(|(layer, (name, value))| flagged(layer, name, value)));
    let advice = flags.map(|(name, value)| format!("give it a {value} property `{name}`"));
    let marked = tile(1, &flag("collides", true));
    assert_advice(&level(&marked, &layers), &advice.each_ref().map(String::as_str), &level(&marked, &stated));
}

#[test]
fn advice_for_a_layer_names_the_tiles_that_are_exceptions() {
    let floor = bottom("Floor", &format!("cc.......f.. .........f.. ..e..daa.f.b {FLOOR}"));
    let lava = |more: &str| format!(r#"<tile id="1" type="lava">{more}</tile>"#);
    let flags = [(3, "slope", true), (4, "solid", false), (5, "ladder", true)];
    let details =
        lava(&flag("solid", false)) + &String::from_iter(flags.map(|(id, name, it)| tile(id, &flag(name, it))));
    let advice = [
        "give it a true property `solid`",
        "give each a false property `solid`",
        "give each a false property `solid`",
        "give each a true property `ladder`",
        "give each a true property `slope`",
    ];
    let stated = level(&details, &[flagged(&floor, "solid", true)]);
    assert_advice(&level(&lava(""), &[floor]), &advice, &stated);
}

#[test]
fn advice_for_a_tile_leaves_its_copies_in_other_layers_alone() {
    let ledges = |name| bottom(name, "..aa........ ............ ............");
    let stated = level("", &[bottom("Ground", FLOOR), flagged(&ledges("New"), "one_way", true)]);
    let guessed = level("", &[bottom("Ground", FLOOR), ledges("Platforms")]);
    assert_advice(&guessed, &["give it a true property `one_way`"], &stated);
}

#[test]
fn advice_for_objects_gives_the_same_ground() {
    let with = |[exit, ledge, ramp]: [&str; 3]| {
        let shapes = format!(
            r#"{GROUND_SHAPE}<object id="1" name="exit" x="80" y="32" width="8" height="8">{exit}</object>
            <object id="2" type="Platform" y="24" width="16" height="2">{ledge}</object>
            <object id="3" type="Slope" x="40" y="40" width="16" height="16">{ramp}</object>
            <object id="4" x="56" y="40" width="40" height="16"/>"#
        );
        level("", &[bottom("art", "............"), objects("Collisions", &shapes)])
    };
    let triangle = flag("slope", true) + r#"<polygon points="0,16 16,0 16,16"/>"#;
    let advice = [
        "give each a false property `solid`",
        "give each a true property `one_way`",
        "redraw each as a triangle with a true property `slope`",
    ];
    assert_advice(&with([""; 3]), &advice, &with([&flag("solid", false), &flag("one_way", true), &triangle]));
}

#[test]
fn a_one_way_tile_with_a_flat_top_is_flat_whatever_its_shape() {
    let triangle = r#"<objectgroup><object id="1"><polygon points="0,0 0,8 8,8"/></object></objectgroup>"#;
    let layers = [bottom("Ground", &format!("..cc........ ............ {FLOOR}"))];
    let with = |shape: &str| level(&tile(2, &(flag("one_way", true) + shape)), &layers);
    assert_advice(&with(triangle), &["delete the collision shape of each"], &with(""));
}

#[test]
fn advice_for_values_gives_the_same_ground() {
    let rows = ".......... .33...2111 ......2... ...4..2... 1111111111";
    let with = |values| project("IntGrid", values, &[("One", rows, json!([]))]);
    let names = ["solid", "ladder", "one_way"];
    let values = (1..).zip(names).map(|(value, name)| json!({"value": value, "identifier": format!("{name}_2")}));
    let advice = ["solid", "one_way", "ladder"].map(|name| format!("rename each `{name}`, with a number if need be"));
    assert_advice(&with(json!([])), &advice.each_ref().map(String::as_str), &with(values.collect()));
}

#[test]
fn advice_for_tiles_in_ldtk_needs_no_properties() {
    let with = |name: &str, data: Value| {
        let cells = (0..12).map(|x| (x, 7, 0)).chain([(2, 4, 2), (3, 4, 2), (6, 6, 4)]);
        let cells =
            Value::from_iter(cells.map(|(x, y, id)| json!({"px": [x * 8, y * 8], "src": [id * 8, 0], "t": id})));
        let layer =
            json!({"__identifier": name, "__type": "Tiles", "__gridSize": 8, "__tilesetDefUid": 1, "gridTiles": cells});
        let set = json!({"uid": 1, "identifier": "Set", "relPath": "tiles.png", "tileGridSize": 8, "customData": data});
        let level = json!({"identifier": "One", "pxWid": 96, "pxHei": 64, "layerInstances": [layer]});
        let project = json!({"defs": {"tilesets": [set]}, "levels": [level]});
        Folder::new(&[("tiles.png", &tiles()), ("a", project.to_string().as_bytes())])
    };
    let data = json!([{"tileId": 4, "data": "no_collision"}]);
    let advice = ["rename it `solid`", "give each the custom data `no_collision`"];
    assert_advice(&with("Tiles", json!([])), &advice, &with("solid", data));
}

#[test]
fn advice_for_one_tile_of_a_layer_moves_it_where_its_copies_elsewhere_differ() {
    let [ground, bare] = ["..e.........", "............"].map(|row| bottom("Ground", &format!("{row} {FLOOR}")));
    let walls = flagged(&bottom("Walls", "......e..... ............"), "solid", true);
    let moved = flagged(&bottom("New", "..e......... ............"), "solid", false);
    let advice = ["move them to a layer with a false property `solid`"];
    assert_advice(&level("", &[ground, walls.clone()]), &advice, &level("", &[bare, moved, walls]));
}
