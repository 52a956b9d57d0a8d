//! The sidecars of levels.

use kineo::prelude::*;

use crate::maps::{enter, flag, layer, map, objects, tiles_png};
use crate::{assert_is_too_new, changed, fixtures, samples};

const SIDECAR: &str = "cave.tmx.level.json";

/// `player` is the level's own start, if it has one.
fn with_cave(assets: Assets, player: &str) -> Assets {
    let things =
        format!(r#"{player}<object id="7" x="40" width="8" height="8"/><object x="24" width="8" height="8"/>"#);
    let layers = [
        objects("things", &things),
        r#"<imagelayer name="sky"><image source="tiles.png"/></imagelayer>"#.into(),
        layer("marks", "......", ""),
        layer("marks", "......", ""),
        layer("art", "abc.e.", ""),
    ];
    let ladder = format!(r#"<tile id="4">{}</tile>"#, flag("ladder", true));
    assets.with_file("tiles.png", tiles_png()).with_file("cave.tmx", map((6, 1), &ladder, &layers).into_bytes())
}

fn depths(level: &Level) -> Vec<(&str, i32)> {
    level.layers().iter().map(|layer| (layer.name(), layer.z_index())).collect()
}

#[test]
fn version_1_says_what_is_solid_what_shows_and_where_the_player_starts() {
    let mut world = World::new(48, 8).with_assets(with_cave(samples(&[SIDECAR]), ""));
    let level = enter(&mut world, "cave.tmx");
    assert_eq!(level.warnings(), []);
    let kinds_at = |x: f32, y: f32| {
        let kinds = ["solid", "one_way", "ladder"].into_iter();
        Vec::from_iter(kinds.filter(|&kind| !world.overlapping(Rect::new(x, y, 1.0, 1.0), &[kind]).is_empty())).concat()
    };
    // The tile `e` is a ladder by its own property, which the role of its layer does not change.
    assert_eq!([3.0, 11.0, 19.0, 35.0, 43.0].map(|x| kinds_at(x, 0.0)), ["solid", "one_way", "", "ladder", "ladder"]);
    assert_eq!([kinds_at(24.5, 1.0), kinds_at(30.5, 3.0)], ["", "solid"]);

    assert_eq!((level.start(), level.background()), (Some(vec2(4.0, 0.0)), Some(Color::hex(0x102030))));
    assert_eq!(depths(&level)[..4], [("things", 20), ("sky", 10), ("player", 0), ("marks", -10)]);
    assert_eq!(Vec::from_iter(level.layers()[3..5].iter().map(|layer| layer.is_visible())), [true, false]);
    assert_eq!(Vec::from_iter(level.layers()[0].objects().iter().map(|object| object.visible)), [true, false]);
}

#[test]
fn a_player_that_is_placed_in_the_editor_wins_and_is_still_in_front() {
    let assets = with_cave(samples(&[SIDECAR]), r#"<object id="1" name="player" x="20" y="2"><point/></object>"#);
    let level = assets.level("cave.tmx").unwrap();
    assert_eq!(level.start(), Some(vec2(20.0, 2.0)));
    assert_eq!(level.objects().filter(|object| object.name == "player").count(), 1);
    assert_eq!(depths(&level)[1..3], [("sky", 10), ("player", 0)]);
}

#[test]
fn a_fault_names_its_place() {
    let load = |from, to| with_cave(changed(SIDECAR, from, to), "").level("cave.tmx");
    assert_is_too_new(load(r#""version": 1"#, r#""version": 2"#), "cave.tmx.level.json:2:14", "level sidecar");
    let errors = fixtures::errors(load("one_way", "oneway").map(drop));
    assert!(errors[0].starts_with("cave.tmx.level.json:5:17: `role` must be a role, not `oneway`"), "{errors:?}");
    assert!(errors[0].contains("`one_way`"), "{errors:?}");
    let renamed = load(r#""art""#, r#""arts""#).unwrap();
    assert!(renamed.warnings()[0].message().contains("no layer `arts`"), "{:?}", renamed.warnings());
}
