//! The conventions that make tiles and shapes solid.

use kineo::prelude::*;

use crate::maps::{enter, entered, flag, layer, map, objects, world};
use crate::{fixtures, rest, run};

fn tile(id: u32, inside: &str) -> String {
    format!(r#"<tile id="{id}">{inside}</tile>"#)
}

fn polygon(points: &str) -> String {
    format!(r#"<objectgroup><object id="1" x="0" y="0"><polygon points="{points}"/></object></objectgroup>"#)
}

/// What each of the four cells of the layer `name` is.
fn footings(world: &World, name: &str) -> [Tile; 4] {
    let grid = world[world.layer(name).unwrap()].body().unwrap().grid().unwrap();
    [0, 1, 2, 3].map(|column| grid.get(column, 0))
}

#[test]
fn a_layer_is_solid_by_its_name_in_any_case_or_by_a_property_even_when_hidden() {
    for name in ["solid", "Collision", "COLLISIONS", "Ground", "walls", "Platforms"] {
        assert_eq!(rest(&entered("", &[layer(name, "a...", "")]), 4.0), Some(0.0), "{name}");
    }
    let hidden = layer("x", "a...", &flag("Collides", true)).replace("<layer", r#"<layer visible="0""#);
    assert_eq!(rest(&entered("", &[hidden]), 4.0), Some(0.0));
    assert_eq!(rest(&entered("", &[layer("background", "a...", "")]), 4.0), None);
}

#[test]
fn tiles_say_what_they_are_and_a_false_property_always_opens() {
    let details = tile(0, &flag("solid", true)) + &tile(1, &flag("One way", true)) + r#"<tile id="2" type="Ladder"/>"#;
    let details = details + &tile(4, &flag("solid", false));
    let layers = [layer("x", "abcd", ""), layer("ground", "bcde", ""), layer("decor", "a...", &flag("solid", false))];
    let world = entered(&details, &layers);
    assert_eq!(footings(&world, "x"), [Tile::SOLID, Tile::ONE_WAY, Tile::LADDER, Tile::EMPTY]);
    assert_eq!(footings(&world, "ground"), [Tile::ONE_WAY, Tile::LADDER, Tile::SOLID, Tile::EMPTY]);
    assert_eq!(footings(&world, "decor"), [Tile::EMPTY; 4]);
}

#[test]
fn a_polygon_is_a_slope_that_follows_the_tiles_flips() {
    let flipped = layer("x", "aaaa", "").replace("1,1,1,1", "1,2147483649,1073741825,0");
    let world = entered(&tile(0, &polygon("0,8 8,0 8,8")), &[flipped]);
    assert_eq!([2.0, 14.0, 20.0].map(|x| rest(&world, x)), [Some(5.0), Some(5.0), Some(0.0)]);
}

#[test]
fn shapes_drawn_a_little_off_make_a_floor_and_a_hill_with_no_lip() {
    let shapes = ["0.3,0.4 7.8,-0.2 8.2,8 0,7.7", "-0.4,7.6 7.7,0.6 8.3,8.2", "0.1,0.7 8.1,7.4 0.2,8"];
    let details: String = (0..).zip(shapes).map(|(id, points)| tile(id, &polygon(points))).collect();
    let mut world = world(&[&map((8, 2), &details, &[layer("x", "..bac... aaaaaaaa", "")])]);
    enter(&mut world, "a.tmx");
    let id = world.spawn(GameObject2D::empty().at(4.0, 8.0).with_body(Body::new(4.0, 6.0)));
    for _ in 0..54 {
        world[id].velocity.x = 60.0;
        run(&mut world, 1);
        assert!(world[id].body().unwrap().on_ground(), "{:?}", world[id]);
    }
    assert!(world[id].position.distance(vec2(58.0, 8.0)) < 0.01, "{:?}", world[id]);
}

#[test]
fn the_shape_of_a_large_tile_reaches_beyond_its_cell() {
    let big = map((4, 1), &tile(0, &polygon("0,2 24,2 24,8 0,8")), &[layer("x", "a...", "")]);
    let mut world = world(&[&big.replace(r#"name="set" tilewidth="8""#, r#"name="set" tilewidth="24""#)]);
    enter(&mut world, "a.tmx");
    assert_eq!([22.0, 28.0].map(|x| rest(&world, x)), [Some(2.0), None]);
}

#[test]
fn an_infinite_map_is_solid_left_of_its_origin() {
    let chunk = r#"<layer name="ground"><data encoding="csv"><chunk x="-16" y="0" width="2" height="1">0,1</chunk></data></layer>"#;
    let mut world = world(&[&map((1, 1), "", &[chunk.into()]).replace("<map", r#"<map infinite="1""#)]);
    enter(&mut world, "a.tmx");
    assert_eq!([-124.0, -116.0].map(|x| rest(&world, x)), [None, Some(0.0)]);
    assert_eq!(world.overlapping(vec2(-116.0, 4.0), &[]).len(), 1);
}

#[test]
fn shapes_in_a_collision_layer_are_solid_and_others_are_not() {
    let shapes = r#"<object id="1" x="0" y="3" width="8" height="5"/>
        <object id="2" x="8" y="8"><polygon points="0,0 8,-8 8,0"/></object>
        <object id="3" x="16" y="6"><polyline points="0,0 8,0"/></object>
        <object id="4" x="32" y="2" width="6" height="8" rotation="90"/>"#;
    let places = [4.0, 12.0, 20.0, 28.0];
    let world = entered("", &[objects("Collisions", shapes)]);
    assert_eq!(places.map(|x| rest(&world, x)), [3.0, 3.0, 6.0, 2.0].map(Some));
    let ray = |x| world.cast(vec2(x, -9.0), vec2(0.0, 30.0), &[]).map(|hit| hit.distance - 9.0);
    assert_eq!([1.0, 7.0, 17.0].map(ray), [3.0, 3.0, 6.0].map(Some));
    assert_eq!((crate::maps::cells(&world), world.diagnostics()), ("....".into(), vec![]));
    assert_eq!(places.map(|x| rest(&entered("", &[objects("Notes", shapes)]), x)), [None; 4]);
}

#[test]
fn a_games_own_rule_comes_before_the_conventions() {
    let mut world = world(&[&map((4, 1), "", &[layer("ground", "abc.", "")])]);
    world.set_tile_rule(|_, tile| [Some(Tile::EMPTY), Some(Tile::LADDER), None][tile.id() as usize]);
    enter(&mut world, "a.tmx");
    assert_eq!(footings(&world, "ground"), [Tile::EMPTY, Tile::LADDER, Tile::SOLID, Tile::EMPTY]);
}

#[test]
fn int_grid_values_go_by_their_identifiers_and_then_by_their_layer() {
    let footings_in = |layer: &str, identifiers: [&str; 4]| {
        let values =
            (1..).zip(identifiers).map(|(value, name)| serde_json::json!({"value": value, "identifier": name}));
        let project = serde_json::json!({
            "jsonVersion": "1.5.3",
            "defs": {"tilesets": [], "layers": [
                {"uid": 1, "identifier": layer, "type": "IntGrid", "intGridValues": Vec::from_iter(values)}]},
            "levels": [{"identifier": "One", "pxWid": 32, "pxHei": 8, "layerInstances": [
                {"__identifier": layer, "__type": "IntGrid", "layerDefUid": 1, "__cWid": 4, "__cHei": 1,
                 "__gridSize": 8, "intGridCsv": [1, 2, 3, 4]}]}],
        });
        let mut world = World::new(32, 8).with_assets(fixtures::assets(&[("a.ldtk", project.to_string().as_bytes())]));
        enter(&mut world, "a.ldtk");
        footings(&world, layer)
    };
    let plain = ["stoneWalls", "One_way", "rope_ladder", "mystery"];
    assert_eq!(footings_in("Stuff", plain), [Tile::SOLID, Tile::ONE_WAY, Tile::LADDER, Tile::EMPTY]);
    let odd = ["deep_water", "slope_up", "ramp_up_left", "mystery"];
    assert_eq!(
        footings_in("Collisions", odd),
        [Tile::EMPTY, Tile::slope(0.0, 1.0), Tile::slope(1.0, 0.0), Tile::SOLID]
    );
}

fn text(name: &str, value: &str) -> String {
    format!(r#"<properties><property name="{name}" value="{value}"/></properties>"#)
}

#[test]
fn a_type_counts_by_its_words_unless_they_name_something_else() {
    let of_types = |types: [&str; 4]| {
        let details =
            String::from_iter((0..).zip(types).map(|(id, kind)| format!(r#"<tile id="{id}" type="{kind}"/>"#)));
        footings(&entered(&details, &[layer("x", "abcd", "")]), "x")
    };
    let meant = ["StoneWall", "solid_top_left", "JumpThruCloud", "ladder_top"];
    assert_eq!(of_types(meant), [Tile::SOLID, Tile::SOLID, Tile::ONE_WAY, Tile::LADDER]);
    assert_eq!(of_types(["WallTorch", "BackgroundWall", "OneWayDoor", "LadderSwitch"]), [Tile::EMPTY; 4]);
}

#[test]
fn properties_count_as_other_engines_name_them() {
    let stated =
        [text("blocked", ""), flag("nez:isOneWayPlatform", true), text("type", "ladder"), flag("collideUp", true)];
    let details = String::from_iter((0..).zip(&stated).map(|(id, properties)| tile(id, properties)));
    let layers = [layer("x", "abcd", ""), layer("ground2", "eeee", "")];
    let world = entered(&details, &layers);
    assert_eq!(footings(&world, "x"), [Tile::SOLID, Tile::ONE_WAY, Tile::LADDER, Tile::ONE_WAY]);
    assert_eq!(footings(&world, "ground2"), [Tile::EMPTY; 4]);
}

#[test]
fn stated_heights_make_a_slope_that_follows_the_tiles_flips() {
    let flipped = layer("x", "aaaa", "").replace("1,1,1,1", "1,0,2147483649,0");
    let world = entered(&tile(0, &text("slope", "0_2")), &[flipped]);
    assert_eq!([3.0, 21.0].map(|x| rest(&world, x)), [Some(6.0); 2]);
}

#[test]
fn a_tile_objects_shapes_are_solid_unless_it_is_named_as_something_else() {
    let names = ["", "Crate", "guard", "guard"];
    let object = |(at, name): (u32, _)| {
        let stated = if at == 3 { flag("solid", true) } else { String::new() };
        format!(r#"<object id="{at}" name="{name}" gid="1" x="{}" y="8">{stated}</object>"#, at * 8)
    };
    let world = entered(
        &tile(0, &polygon("0,4 8,4 8,8 0,8")),
        &[objects("x", &String::from_iter((0..).zip(names).map(object)))],
    );
    assert_eq!([4.0, 12.0, 20.0, 28.0].map(|x| rest(&world, x)), [Some(4.0), Some(4.0), None, Some(4.0)]);
}
