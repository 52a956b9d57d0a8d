//! Where the hero starts in a level with no `player`.

use super::*;

#[test]
fn the_start_may_be_a_tile_and_is_moved_out_of_a_wall() {
    let (_, hero) = play(&level("", &[bottom("Ground", FLOOR), bottom("spawn", ".......b.... ............")]));
    assert_eq!([&hero["x"], &hero["y"]], [60.0, 56.0]);
    let start = objects("o", r#"<object id="1" name="mainPlayer" x="48" y="56"/>"#);
    let (_, hero) = play(&level("", &[bottom("Ground", &(".....a...... ".repeat(6) + FLOOR)), start]));
    assert_eq!([&hero["x"], &hero["y"]], [51.0, 56.0]);
}

#[test]
fn a_project_begins_in_the_first_level_that_has_a_start() {
    let start = json!([{"__identifier": "PlayerStart", "px": [32, 16]}]);
    let rows = ".......... .......... 1111111111";
    let (said, hero) = play(&project("Walls", json!([]), &[("Menu", rows, json!([])), ("First", rows, start)]));
    assert!(hero["level"] == "First" && said.contains("`Menu` has no start"), "{said}");
}

#[test]
fn a_start_at_the_bottom_edge_stands_on_it() {
    let start = objects("o", r#"<object id="1" name="spawn" x="16" y="64"/>"#);
    let (_, hero) = play(&level("", &[bottom("Ground", "......aaaaaa ............"), start]));
    assert_eq!([&hero["x"], &hero["y"]], [16.0, 64.0]);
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
fn the_first_players_mark_is_the_start() {
    let marks = r#"<object id="1" name="player2" x="80" y="56"/><object id="2" name="player1" x="48" y="56"/>"#;
    assert_eq!(play(&level("", &[bottom("Ground", FLOOR), objects("o", marks)])).1["x"], 48.0);
}
