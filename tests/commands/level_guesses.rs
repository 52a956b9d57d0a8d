//! What `kineo play LEVEL` guesses about levels that were made for other engines.

use kineo::{Color, Picture};
use serde_json::{Value, json};

use crate::command::Folder;
use crate::fixtures::encode;
use crate::maps::{flag, layer, map, objects};

/// The tiles `a` and `b` are blocks, `c` a thin ledge, `d` a slope, `e` spikes, `f` a ladder, `g` a red veil
/// and `h` water.
fn tiles() -> Vec<u8> {
    let pixel = |at: u32, y: u32| {
        let (tile, x) = (at / 8, at % 8);
        let is_drawn = match tile {
            2 => y < 2,
            3 => x + y >= 7,
            4 => y >= 4 && (x % 4 == 1 || y == 7),
            5 => x == 1 || x == 6 || y % 4 == 1 && (1..7).contains(&x),
            6 => return Color::rgba(255, 0, 0, 128),
            7 => return if y < 2 { Color::CLEAR } else { Color::rgba(30, 90, 230, 255) },
            _ => true,
        };
        if is_drawn { Color::rgba(20 * x as u8, 200, 30 * tile as u8, 255) } else { Color::CLEAR }
    };
    encode(&Picture::from_fn(64, 8, pixel), image::ImageFormat::Png)
}

/// A layer of 12×8 cells that ends with those rows.
fn bottom(name: &str, rows: &str) -> String {
    layer(name, &("............ ".repeat(8 - rows.split_whitespace().count()) + rows), "")
}

fn level(details: &str, layers: &[String]) -> Folder {
    Folder::new(&[("tiles.png", &tiles()), ("a", map((12, 8), details, layers).as_bytes())])
}

/// What was said, and where the hero is after half a second.
fn play(folder: &Folder) -> (String, Value) {
    let said = folder.ok("play a --headless --ticks 30 --trace t.jsonl").stderr;
    let trace = String::from_utf8(folder.read("t.jsonl")).unwrap();
    (said, serde_json::from_str(trace.lines().last().unwrap()).unwrap())
}

/// The level must be played with exactly that to stand on.
#[track_caller]
fn assert_ground(folder: &Folder, wanted: &[&str]) {
    let (said, _) = play(folder);
    assert_eq!(ground(&said), wanted, "{said}");
}

fn ground(said: &str) -> Vec<&str> {
    let is_of_ground = |line: &&str| line.starts_with("layer `") || line.ends_with("to stand on or climb");
    said.lines().map(str::trim).filter(is_of_ground).collect()
}

/// The notes on `guessed` must give exactly that advice, and `stated`, which has followed it, must have the same ground
/// with no guess left. It is then entered as in any game.
#[track_caller]
fn assert_advice(guessed: &Folder, advice: &[&str], stated: &Folder) {
    let [before, after] = [guessed, stated].map(|folder| play(folder).0);
    let given = before.lines().filter_map(|line| line.split_once("(to say so, ")?.1.strip_suffix(')'));
    assert_eq!(Vec::from_iter(given), advice, "{before}");
    assert!(!after.contains("to say so"), "{after}");
    // Advice may rename a layer or a value.
    let amounts = |said| {
        let amount = |line: &str| line.split(": ").last().unwrap().split(" (").next().unwrap().to_owned();
        let mut amounts = Vec::from_iter(ground(said).into_iter().filter(|it| !it.contains("not solid")).map(amount));
        amounts.sort();
        amounts
    };
    assert_eq!(amounts(&before), amounts(&after));
}

fn tile(id: u32, properties: &str) -> String {
    format!(r#"<tile id="{id}">{properties}</tile>"#)
}

/// The layer with a property too.
fn flagged(layer: &str, name: &str, value: bool) -> String {
    layer.replacen('>', &format!(">{}", flag(name, value)), 1)
}

fn screenshot(folder: &Folder) -> Picture {
    folder.ok("play a --headless --ticks 1 --screenshot s.png");
    folder.picture("s.png")
}

fn project(layer: &str, values: Value, levels: &[(&str, &str, Value)]) -> Folder {
    let level = |(name, rows, entities): &(&str, &str, Value)| {
        let cells =
            Vec::from_iter(rows.chars().filter(|it| !it.is_whitespace()).map(|it| it.to_digit(10).unwrap_or(0)));
        json!({"identifier": name, "pxWid": 160, "pxHei": cells.len() / 10 * 16, "worldDepth": name.len(), "layerInstances": [
            {"__identifier": "Entities", "__type": "Entities", "__gridSize": 16, "entityInstances": entities},
            {"__identifier": layer, "__type": "IntGrid", "layerDefUid": 1, "__gridSize": 16, "intGridCsv": cells}]})
    };
    let project = json!({"defs": {"layers": [{"uid": 1, "intGridValues": values}]}, "levels": Value::from_iter(levels.iter().map(level))});
    Folder::new(&[("a", project.to_string().as_bytes())])
}

const FLOOR: &str = "aaaaaaaaaaaa";

#[test]
fn layers_are_taken_as_what_their_names_say_in_any_words() {
    let layers = [
        bottom("groundLayer", FLOOR),
        bottom("collidable-up", "..aa........ ............ ............"),
        bottom("Ladder layer", ".....b...... ............"),
        bottom("Ground details", "........b... ............"),
    ];
    let wanted = [
        "layer `groundLayer`: 12 solid tiles (0)",
        "layer `collidable-up`: 2 one-way tiles (0)",
        "layer `Ladder layer`: 1 ladder tile (1)",
    ];
    assert_ground(&level("", &layers), &wanted);
}

#[test]
fn art_is_only_a_picture_where_shapes_trace_it_and_marks_among_those_are_open() {
    let shapes = r#"<object id="1" y="56" width="96" height="8"/><object id="2" name="exit" x="80" y="40" width="8" height="16"/>"#;
    let ledges = r#"<object id="3" x="16" y="32" width="16" height="2"/>"#;
    let art = bottom("Ground", &format!("..aa........ ............ ............ {FLOOR}"));
    let folder = level("", &[art, objects("Collisions", shapes), objects("Object Layer 2", ledges)]);
    assert_ground(&folder, &["2 objects to stand on or climb"]);
    assert!(play(&folder).0.contains("`Object Layer 2` follows the art, so it is taken as one-way"));
}

#[test]
fn walls_at_the_edges_alone_leave_the_art_solid() {
    let wall = objects("Collisions", r#"<object id="1" width="2" height="64"/>"#);
    assert_ground(
        &level("", &[bottom("Ground", FLOOR), wall]),
        &["layer `Ground`: 12 solid tiles (0)", "1 object to stand on or climb"],
    );
}

#[test]
fn unmarked_tiles_go_by_their_art() {
    let rows = format!("cc.......f.. .........f.. ..e..daa.f.. {FLOOR}");
    let wanted = ["1 shaped tile (3)", "3 ladder tiles (5)", "16 solid tiles (0, 2)"];
    let wanted = [1, 0, 2].map(|at| format!("layer `Tile Layer 1`: {}", wanted[at]));
    assert_ground(&level("", &[bottom("Tile Layer 1", &rows)]), &wanted.each_ref().map(String::as_str));
}

#[test]
fn what_a_layer_or_a_tile_states_is_never_guessed_away() {
    let rows = "............ ".repeat(5) + "cc.......... ............ ............";
    let layers = [bottom("Terrain", FLOOR), layer("Platforms", &rows, &flag("solid", true))];
    assert_ground(
        &level("", &layers),
        &["layer `Terrain`: 12 solid tiles (0)", "layer `Platforms`: 2 solid tiles (2)"],
    );
    let marked = format!(r#"<tile id="2">{}</tile>"#, flag("collides", true));
    let layers = [bottom("Terrain", FLOOR), layer("Platforms", &rows, "")];
    assert_ground(
        &level(&marked, &layers),
        &["layer `Terrain`: 12 solid tiles (0)", "layer `Platforms`: 2 solid tiles (2)"],
    );
}

#[test]
fn platforms_that_are_all_of_the_ground_stay_solid() {
    assert_ground(&level("", &[bottom("Platforms", FLOOR)]), &["layer `Platforms`: 12 solid tiles (0)"]);
}

#[test]
fn a_sky_that_is_painted_in_the_grounds_layer_is_open() {
    let rows = "bbbbbbbbbbbb ".repeat(7) + FLOOR;
    assert_ground(&level("", &[layer("Tile Layer 1", &rows, "")]), &["layer `Tile Layer 1`: 12 solid tiles (0)"]);
}

#[test]
fn walls_that_would_bury_the_objects_are_a_backdrop() {
    let coins =
        String::from_iter((1..4).map(|id| format!(r#"<object id="{id}" name="coin" x="{}" y="44"/>"#, id * 16)));
    let layers =
        [bottom("Walls", &("bbbbbbbbb... ".repeat(4) + "............")), bottom("Ground", FLOOR), objects("o", &coins)];
    assert_ground(&level("", &layers), &["layer `Ground`: 12 solid tiles (0)"]);
}

#[test]
fn collision_tiles_that_veil_the_art_are_not_shown() {
    let folder = level("", &[bottom("art", FLOOR), bottom("collision", &FLOOR.replace('a', "g"))]);
    folder.ok("play a --headless --screenshot s.png");
    assert!(folder.picture("s.png").pixels().contains(&Color::rgba(140, 200, 0, 255)));
    assert_ground(&folder, &["layer `collision`: 12 solid tiles (6)"]);
}

#[test]
fn a_rectangle_called_a_slope_rises_toward_the_higher_ground() {
    let shapes = r#"<object id="1" y="56" width="96" height="8"/><object id="2" x="56" y="40" width="40" height="16"/>
        <object id="3" type="SLOPE" x="40" y="40" width="16" height="16"/><object id="4" name="start" x="16" y="56"/>"#;
    let folder = level("", &[bottom("art", "............"), objects("map_collision", shapes)]);
    folder.write("run.inputs", "45 right");
    folder.ok("play a --headless --inputs run.inputs --trace t.jsonl");
    assert!(String::from_utf8(folder.read("t.jsonl")).unwrap().lines().last().unwrap().contains(r#""y":40.0"#));
}

#[test]
fn the_start_may_be_a_tile_and_is_moved_out_of_a_wall() {
    let (_, hero) = play(&level("", &[bottom("Ground", FLOOR), bottom("spawn", ".......b.... ............")]));
    assert_eq!([&hero["x"], &hero["y"]], [60.0, 56.0]);
    let start = objects("o", r#"<object id="1" name="mainPlayer" x="48" y="56"/>"#);
    let (_, hero) = play(&level("", &[bottom("Ground", &(".....a...... ".repeat(6) + FLOOR)), start]));
    assert_eq!([&hero["x"], &hero["y"]], [51.0, 56.0]);
}

#[test]
fn values_with_no_names_go_by_how_they_lie() {
    let rows = ".......... .33...2111 ......2... ...4..2... 1111111111";
    let wanted = ["3 ladder tiles (2)", "2 one-way tiles (3)", "13 solid tiles (1)", "these values are not solid: 4"];
    let wanted = wanted.map(|it| format!("layer `IntGrid`: {it}"));
    assert_ground(&project("IntGrid", json!([]), &[("One", rows, json!([]))]), &wanted.each_ref().map(String::as_str));
}

#[test]
fn a_project_begins_in_the_first_level_that_has_a_start() {
    let start = json!([{"__identifier": "PlayerStart", "px": [32, 16]}]);
    let rows = ".......... .......... 1111111111";
    let (said, hero) = play(&project("Walls", json!([]), &[("Menu", rows, json!([])), ("First", rows, start)]));
    assert!(hero["level"] == "First" && said.contains("`Menu` has no start"), "{said}");
}

const GROUND_SHAPE: &str = r#"<object id="90" y="56" width="96" height="8"/>"#;

#[test]
fn shapes_go_by_their_names_where_their_type_says_little() {
    let shapes = r#"<object id="1" type="Block" name="wall" y="56" width="96" height="8"/>
        <object id="2" type="Block" name="death" x="48" y="48" width="16" height="8"/>
        <object id="3" name="stone" x="80" y="48" width="8" height="8"/>"#;
    let layers = [bottom("Tile Layer 1", "......bb.... ............"), objects("o", shapes)];
    assert_ground(&level("", &layers), &["2 objects to stand on or climb"]);
}

#[test]
fn a_shifted_layer_is_judged_where_it_is_drawn() {
    let art = bottom("Terrain", &format!("{FLOOR} ............ ............ ............"));
    let art = art.replacen('>', r#" offsety="24">"#, 1);
    assert_ground(&level("", &[art, objects("Collisions", GROUND_SHAPE)]), &["1 object to stand on or climb"]);
}

#[test]
fn art_with_many_untraced_tops_is_still_a_picture_of_the_shapes_that_keep_to_it() {
    let art = bottom("Terrain", &format!("bbbbbbbbbbbb ............ ............ {FLOOR}"));
    assert_ground(&level("", &[art, objects("Collisions", GROUND_SHAPE)]), &["1 object to stand on or climb"]);
}

#[test]
fn the_places_of_enemies_are_open_and_blocks_that_hold_coins_are_solid() {
    let square = |id, x, y| format!(r#"<object id="{id}" x="{x}" y="{y}" width="8" height="8"/>"#);
    let layers = [
        bottom("art", &format!("......b..... ............ ...a........ {FLOOR}")),
        objects("Ground", GROUND_SHAPE),
        objects("Slimes", &(square(1, 24, 48) + &square(2, 72, 48))),
        objects("Coins", &square(3, 48, 32)),
    ];
    let said = play(&level("", &layers)).0;
    assert!(ground(&said) == ["2 objects to stand on or climb"] && said.contains("`Coins` lies on the art"), "{said}");
}

#[test]
fn water_in_a_hollow_is_open_but_a_blue_ledge_is_not() {
    let pool = bottom("Ground", &format!("aaaahhhhaaaa {FLOOR}"));
    assert_ground(&level("", &[pool]), &["layer `Ground`: 20 solid tiles (0)"]);
    let ledge = bottom("Ground", &format!("....hhhh.... ............ {FLOOR}"));
    assert_ground(&level("", &[ledge]), &["layer `Ground`: 16 solid tiles (0, 7)"]);
}

#[test]
fn a_polygon_round_the_start_is_a_room() {
    let room = |shape, end| {
        let points = format!("0,0 80,0 80,48 0,48 {end}");
        let room = format!(r#"<object id="1" x="8" y="8"><{shape} points="{}"/></object>"#, points.trim());
        level("", &[objects("Collisions", &(room + r#"<object id="2" name="player" x="40" y="40"/>"#))])
    };
    let [closed, open] = [room("polygon", ""), room("polyline", "0,1")];
    assert_advice(&closed, &["redraw each as a polyline whose ends do not quite meet"], &open);
    for hero in [closed, open].map(|folder| play(&folder).1) {
        assert_eq!([&hero["x"], &hero["y"]], [40.0, 56.0]);
    }
}

#[test]
fn a_start_at_the_bottom_edge_stands_on_it() {
    let start = objects("o", r#"<object id="1" name="spawn" x="16" y="64"/>"#);
    let (_, hero) = play(&level("", &[bottom("Ground", "......aaaaaa ............"), start]));
    assert_eq!([&hero["x"], &hero["y"]], [16.0, 64.0]);
}

#[test]
fn a_layer_is_drawn_as_its_game_would_draw_it() {
    let [of_a, of_b] = [0, 30].map(|blue| Color::rgba(140, 200, blue, 255));
    let marks = bottom("Enemy ways", "..bb........ ............");
    let shown = screenshot(&level("", &[flagged(&bottom("Ground", FLOOR), "Draw", true), marks]));
    assert!(shown.pixels().contains(&of_a) && !shown.pixels().contains(&of_b));
    let hidden = bottom("tiles", FLOOR).replacen('>', r#" visible="0">"#, 1);
    assert!(screenshot(&level("", &[hidden, objects("geom", GROUND_SHAPE)])).pixels().contains(&of_a));
}

#[test]
fn black_art_gets_a_light_background() {
    let folder = level("", &[bottom("Ground", FLOOR)]);
    assert!(screenshot(&folder).pixel(0, 0).g < 64);
    folder.write("tiles.png", encode(&Picture::from_fn(64, 8, |_, _| Color::BLACK), image::ImageFormat::Png));
    assert!(screenshot(&folder).pixel(0, 0).g > 128);
}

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
        "give each a true property `ladder`",
        "give each a true property `slope`",
        "give each a false property `solid`",
    ];
    let stated = level(&details, &[flagged(&floor, "solid", true)]);
    assert_advice(&level(&lava(""), &[floor]), &advice, &stated);
}

#[test]
fn advice_for_a_tile_leaves_its_copies_in_other_layers_alone() {
    let ledges = |name| bottom(name, "..aa........ ............ ............");
    let stated = level("", &[bottom("Ground", FLOOR), flagged(&ledges("New"), "one_way", true)]);
    let guessed = level("", &[bottom("Ground", FLOOR), ledges("Platforms")]);
    assert_advice(&guessed, &["move them to a layer with a true property `one_way`"], &stated);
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
    let advice = names.map(|name| format!("rename each `{name}`, with a number if need be"));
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
fn the_hero_is_seen_where_the_objects_are_under_the_sky() {
    let start = objects("o", r#"<object id="1" name="player" x="48" y="56"/>"#);
    let [sky, floor] = [layer("art", &"bbbbbbbbbbbb ".repeat(8), ""), bottom("Ground", FLOOR)];
    let guessed = level("", &[start.clone(), sky.clone(), floor.clone()]);
    let stated = level("", &[sky, start, floor]);
    assert_advice(&guessed, &["put a `player` in a layer above it"], &stated);
    assert!(screenshot(&guessed).pixels() == screenshot(&stated).pixels());
}

fn text_property(name: &str, value: &str) -> String {
    format!(r#"<properties><property name="{name}" value="{value}"/></properties>"#)
}

#[test]
fn the_start_is_the_likeliest_mark_and_not_where_something_else_spawns() {
    let of_enemy = format!(r#"<object id="1" name="spawn" x="80" y="56">{}</object>"#, text_property("enemy", "bat"));
    for (layer, other, start) in [
        ("o", r#"<object id="1" name="exit" x="80" y="56"/>"#, r#"name="enter""#),
        ("enemy-spawns", r#"<object id="1" name="Spawn" x="80" y="56"/>"#, r#"name="entry""#),
        ("o", r#"<object id="1" name="potion" type="spawn" x="80" y="56"/>"#, r#"name="main" type="door""#),
        (
            "o",
            r#"<object id="1" name="spawn" x="80" y="56"/><object id="2" name="spawn" x="70" y="56"/>"#,
            r#"name="begin""#,
        ),
        ("o", r#"<object id="1" name="PlayerKiller" x="80" y="56"/>"#, r#"name="player_idle""#),
        ("o", r#"<object id="1" name="start" x="800" y="56"/>"#, r#"name="spawnZone""#),
        ("o", &of_enemy, r#"name="entrance""#),
    ] {
        let mark = objects("p", &format!(r#"<object id="9" {start} x="48" y="56"/>"#));
        let (said, hero) = play(&level("", &[bottom("Ground", FLOOR), objects(layer, other), mark]));
        assert_eq!(hero["x"], 48.0, "{start}: {said}");
    }
}

#[test]
fn a_level_is_never_too_dark_to_play() {
    let lamp = objects("o", r#"<object id="1" type="light" x="-500" y="0"/>"#);
    let shown = |ambient: &str, more: &str| {
        screenshot(&level("", &[text_property("Ambient", ambient), bottom("Ground", FLOOR), more.into()]))
    };
    assert!(shown("#000000", "") == shown("#ffffff", ""));
    assert!(shown("#000000", &lamp) == shown("#303030", &lamp));
    assert!(shown("#808080", "") != shown("#ffffff", ""));
}

#[test]
fn ambient_light_darkens_as_much_as_its_colour_is_opaque() {
    let shown = |color: &str| {
        let ambient = format!(r#"<properties><property name="ambient" type="color" value="{color}"/></properties>"#);
        screenshot(&level("", &[ambient, bottom("Ground", FLOOR)]))
    };
    assert!(shown("#40000000") == shown("#ffbfbfbf"));
}

#[test]
fn the_sky_has_the_colour_that_the_room_of_the_hero_gives_it() {
    let room =
        |x, sky| format!(r#"<object x="{x}" y="0" width="48" height="64">{}</object>"#, text_property("sky", sky));
    let rooms = objects("o", &(room(48, "#f00") + &room(0, "#6888ff")));
    assert_eq!(screenshot(&level("", &[bottom("Ground", FLOOR), rooms])).pixel(0, 0), Color::hex(0x6888ff));
}

#[test]
fn a_block_that_is_named_after_its_prize_is_solid_but_the_prize_itself_is_not() {
    let blocks = r#"<object id="1" type="powerup" gid="1" x="48" y="24" width="8" height="8"/>
        <object id="2" type="coin" gid="5" x="64" y="24" width="8" height="8"/>"#;
    let folder = level("", &[bottom("Ground", FLOOR), objects("blocks", blocks)]);
    assert_ground(&folder, &["layer `Ground`: 12 solid tiles (0)", "1 object to stand on or climb"]);
}

#[test]
fn collision_tiles_of_a_second_colour_are_one_way_where_they_float() {
    let collision = bottom("collision", &format!("..ggg....... ............ {FLOOR}"));
    let map = map((12, 8), "", &[collision]).replace(r#"name="set""#, r#"name="collisions""#);
    let folder = Folder::new(&[("tiles.png", &tiles()), ("a", map.as_bytes())]);
    assert_ground(&folder, &["layer `collision`: 3 one-way tiles (6)", "layer `collision`: 12 solid tiles (0)"]);
}

#[test]
fn of_two_like_marks_the_start_is_the_one_among_the_objects() {
    let marks = r#"<object id="1" name="spawn" x="16" y="56"/><object id="2" name="spawn" x="56" y="56"/>
        <object id="3" name="coin" x="88" y="56"/>"#;
    let (_, hero) = play(&level("", &[bottom("Ground", &("....a....... ".repeat(7) + FLOOR)), objects("o", marks)]));
    assert_eq!(hero["x"], 56.0);
}

#[test]
fn a_layer_that_is_only_named_after_the_player_is_no_start() {
    let (said, _) = play(&level("", &[bottom("Ground", FLOOR), objects("Alter-Player", r#"<object x="80" y="56"/>"#)]));
    assert!(said.contains("starts on the first roomy ledge"), "{said}");
}

#[test]
fn shapes_of_a_vague_type_go_by_their_names_and_what_is_for_enemies_is_open() {
    let shapes = r#"<object name="Ground" type="Boundaries" x="0" y="56" width="96" height="8"/>
        <object name="Obstacle" type="Boundaries" x="48" y="48" width="8" height="8"/>
        <object type="PigWithBox" x="64" y="48" width="8" height="8"/>"#;
    assert_ground(&level("", &[bottom("Art", FLOOR), objects("o", shapes)]), &["1 object to stand on or climb"]);
}

#[test]
fn a_sprite_that_collides_is_only_touched() {
    let nut = r#"<object name="nut" x="48" y="48" width="8" height="8"><properties>
        <property name="collision" value="true"/><property name="image" value="nut"/></properties></object>"#;
    assert_ground(&level("", &[bottom("Ground", FLOOR), objects("o", nut)]), &["layer `Ground`: 12 solid tiles (0)"]);
}

#[test]
fn a_long_bed_of_spikes_at_the_bottom_is_no_ground() {
    assert_ground(&level("", &[bottom("Ground", "aaaeeeeeeeee")]), &["layer `Ground`: 3 solid tiles (0)"]);
}

#[test]
fn planks_from_a_tileset_of_props_are_stood_on() {
    let ground = bottom("Ground", &format!("..ccc....... ............ {FLOOR}")).replace("3,3,3", "13,13,13");
    let props =
        r#"<tileset firstgid="11" name="Props" tilewidth="8" tileheight="8"><image source="tiles.png"/></tileset>"#;
    let wanted = ["layer `Ground`: 15 solid tiles (0, 2)"];
    assert!(ground.contains("13,"));
    assert_ground(&level("", &[props.into(), ground]), &wanted);
}

#[test]
fn a_thick_platform_of_an_int_grid_is_solid() {
    let values = json!([{"value": 1, "identifier": "Terrain"}, {"value": 2, "identifier": "Platform"}]);
    let rows = ".......... ...222.... ...222.... .......... .......... 1111111111";
    assert_ground(
        &project("Cells", values, &[("A", rows, json!([]))]),
        &["layer `Cells`: 16 solid tiles (Terrain, Platform)"],
    );
}

#[test]
fn a_backdrop_that_ends_early_repeats() {
    let sky = encode(&Picture::from_fn(16, 64, |_, _| Color::hex(0x6888ff)), image::ImageFormat::Png);
    let shown = |repeat: &str| {
        let image = format!(r#"<imagelayer name="far" {repeat}><image source="sky.png"/></imagelayer>"#);
        let map = map((12, 8), "", &[image, bottom("Ground", FLOOR)]);
        screenshot(&Folder::new(&[("tiles.png", &tiles()), ("sky.png", &sky), ("a", map.as_bytes())]))
    };
    assert!(shown("") == shown(r#"repeatx="1""#));
}
