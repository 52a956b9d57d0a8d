//! What is taken as solid, one-way, a slope or a ladder.

use super::*;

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
    assert!(play(&folder).0.contains("`Object Layer 2` is taken as one-way, since the shapes are thinner"));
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
fn a_rectangle_called_a_slope_rises_toward_the_higher_ground() {
    let shapes = r#"<object id="1" y="56" width="96" height="8"/><object id="2" x="56" y="40" width="40" height="16"/>
        <object id="3" type="SLOPE" x="40" y="40" width="16" height="16"/><object id="4" name="start" x="16" y="56"/>"#;
    let folder = level("", &[bottom("art", "............"), objects("map_collision", shapes)]);
    folder.write("run.inputs", "45 right");
    folder.ok("play a --headless --inputs run.inputs --trace t.jsonl");
    assert!(String::from_utf8(folder.read("t.jsonl")).unwrap().lines().last().unwrap().contains(r#""y":40.0"#));
}

#[test]
fn values_with_no_names_go_by_how_they_lie() {
    let rows = ".......... .33...2111 ......2... ...4..2... 1111111111";
    let wanted = ["3 ladder tiles (2)", "2 one-way tiles (3)", "13 solid tiles (1)", "these values are not solid: 4"];
    let wanted = wanted.map(|it| format!("layer `IntGrid`: {it}"));
    assert_ground(&project("IntGrid", json!([]), &[("One", rows, json!([]))]), &wanted.each_ref().map(String::as_str));
}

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
    assert!(
        ground(&said) == ["2 objects to stand on or climb"]
            && said.contains("`Coins` is taken as solid, since the shapes lie on the art"),
        "{said}"
    );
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
fn a_name_that_denies_ground_is_scenery_wherever_it_says_so() {
    for name in ["not_platform", "trees2_nocollision", "NoGround"] {
        let layers = [bottom("Floor", FLOOR), bottom(name, "bbbbbb.bbbb. ............ ............")];
        assert_ground(&level("", &layers), &["layer `Floor`: 12 solid tiles (0)"]);
    }
}

#[test]
fn a_line_that_follows_the_art_is_judged_by_its_course_and_not_by_its_box() {
    let line = r#"<object id="1" y="56"><polyline points="0,0 88,0 88,-56"/></object>"#;
    let layers = [bottom("art", &("...........a ".repeat(7) + FLOOR)), objects("Lines", line)];
    assert_ground(&level("", &layers), &["1 object to stand on or climb"]);
}

#[test]
fn the_only_tiles_of_a_level_are_ground_whatever_they_are_called() {
    assert_ground(&level("", &[bottom("Background", FLOOR)]), &["layer `Background`: 12 solid tiles (0)"]);
}

#[test]
fn thin_platforms_that_are_most_of_the_ground_stay_solid() {
    let ledges = "aaaaa..aaaaa ............ ..aaaaaaaa.. ............ aaaaa..aaaaa ............ ............";
    let layers = [bottom("Walls", "aaa........."), bottom("Platforms", ledges)];
    let wanted = ["layer `Walls`: 3 solid tiles (0)", "layer `Platforms`: 28 solid tiles (0)"];
    assert_ground(&level("", &layers), &wanted);
}

#[test]
fn a_level_that_follows_the_conventions_gets_no_guess() {
    let things = r#"<object id="1" name="player" x="48" y="56"/>
        <object id="2" type="solid" x="16" y="16" width="64" height="16"/>"#;
    for walls in ["a..........a ".repeat(7) + "............", "...aa....... ............".into()] {
        let (said, _) = play(&level("", &[bottom("ground", FLOOR), bottom("walls", &walls), objects("o", things)]));
        assert!(!said.contains("to say so") && said.contains("layer `walls`"), "{said}");
    }
}
