//! Mistyped names of a level's properties, objects and types.

use kineo::prelude::*;

use crate::maps::{enter, layer, map, objects, world};

fn number(name: &str) -> String {
    format!(r#"<properties><property name="{name}" type="float" value="3"/></properties>"#)
}

/// The diagnostics, with their help, of a game that does that before it enters a level with some of everything.
fn problems(mistake: impl Fn(&mut World, &Level)) -> Vec<String> {
    let things = format!(
        r#"<object id="1" name="lantern">{speed}</object><object id="2" name="lantern">{speed}</object>
        <object id="3" name="playr">{}</object>"#,
        number("reach_x"),
        speed = number("speed")
    );
    let layers = [number("gravity"), layer("ground", "a...", &number("friction")), objects("things", &things)];
    let mut world = world(&[&map((4, 1), &format!(r#"<tile id="0">{}</tile>"#, number("damage")), &layers)]);
    let level = world.level("a.tmx").unwrap();
    mistake(&mut world, &level);
    enter(&mut world, "a.tmx");
    world.diagnostics().iter().map(|it| format!("{}: {}", it.message(), it.help().unwrap())).collect()
}

#[track_caller]
fn assert_reported(start: &str, meant: &str, mistake: impl Fn(&mut World, &Level)) {
    let problems = problems(mistake);
    assert!(
        matches!(&problems[..], [it] if it.starts_with(start) && it.contains(&format!("`{meant}`"))),
        "{problems:?}"
    );
}

#[test]
fn a_slip_in_a_property_of_any_owner_is_reported_once() {
    assert_reported("object 1 (`lantern`) of the layer `things` has no property `speeed`", "speed", |world, _| {
        world.set_factory("lantern", |_, placed| Ok(_ = placed.properties.number("speeed")));
    });
    assert_reported("the level has no property `gravty`", "gravity", |_, level| _ = level.properties().get("gravty"));
    assert_reported("the layer `ground` has no property `Fritcion`", "friction", |_, level| {
        level.layers()[0].properties().flag("Fritcion");
    });
    assert_reported("tile 0 of the tileset `set` has no property `damgae`", "damage", |_, level| {
        level.tile("set", 0).unwrap().properties().text("damgae");
    });
}

#[test]
fn a_slip_in_the_name_of_an_object_or_a_factory_is_reported() {
    assert_reported("the level has no object `lantren`", "lantern", |_, level| _ = level.object("lantren"));
    assert_reported("the level has no object `player`", "playr", |_, level| _ = level.start());
    assert_reported("no factory makes `lantern`", "lantren", |world, _| world.set_factory("lantren", |_, _| Ok(())));
}

#[test]
fn a_name_that_is_simply_absent_is_no_mistake() {
    let problems = problems(|world, level| {
        for object in level.objects() {
            assert_eq!(["health", "reach_y", "max_speed"].map(|name| object.properties.number(name)), [None; 3]);
        }
        assert!(level.object("door").is_none());
        world.set_factory("slime", |_, _| Ok(()));
    });
    assert_eq!(problems, [""; 0]);
}
