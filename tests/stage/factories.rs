//! Spawning a level's objects, and going from one level to another.

use kineo::prelude::*;

use crate::maps::{cells, enter, layer, map, objects, world};
use crate::{rest, run};

const THINGS: &str = r#"
    <object id="1" name="Bob" type="Slime" x="8" y="2" width="4" height="6">
      <properties><property name="speed" type="float" value="2.5"/></properties></object>
    <object id="2" type="slimy" x="0" y="0"/>
    <object id="3" type="slimy" x="0" y="0"/>
    <object id="4" name="coin" x="20" y="4"><point/></object>
    <object id="5" gid="3" x="24" y="8" width="8" height="8"/>"#;

fn with_factories(mut world: World) -> World {
    for kind in ["slime", "coin"] {
        world.set_factory(kind, move |world, it| {
            let speed = it.properties.number("speed").unwrap_or(0.0);
            world.spawn(it.to_object().tagged(kind).moving(speed, 0.0).with_z_index(1));
            Ok(())
        });
    }
    world
}

#[test]
fn a_factory_gets_its_objects_and_an_unknown_type_warns_once_with_the_known_ones() {
    let layers =
        [objects("things", THINGS), layer("over", "....", ""), objects("top", r#"<object id="9" x="0" y="0"/>"#)];
    let mut world = with_factories(world(&[&map((4, 1), "", &layers)]));
    enter(&mut world, "a.tmx");
    let bob = &world[world.find("Bob").unwrap()];
    assert_eq!((bob.position, bob.velocity.x, bob.z_index), (vec2(10.0, 8.0), 2.5, 21));
    assert_eq!((world.tagged("coin").len(), cells(&world)), (1, "...c".into()));
    let [warning] = &world.diagnostics()[..] else { panic!("{:?}", world.diagnostics()) };
    assert!(!warning.is_error() && warning.message().contains("`slimy`") && warning.file().unwrap().ends_with("a.tmx"));
    assert_eq!(warning.help(), Some("did you mean `slime`? The known types are `slime`, `coin`"));
}

#[test]
fn a_failing_factory_fails_entering_once_and_the_rest_is_spawned() {
    let mut world = with_factories(world(&[&map((4, 1), "", &[objects("things", THINGS)])]));
    world.set_factory("slimy", |world, _| world.sheet("missing").map(drop));
    let error = world.enter(&world.level("a.tmx").unwrap()).unwrap_err();
    assert_eq!((error.diagnostics().len(), world.tagged("coin").len()), (2, 1));
    assert_eq!(error.diagnostics()[1].message(), "so object 2 (`slimy`) of the layer `things` could not be spawned");
}

fn two_levels() -> World {
    let first = map((4, 1), "", &[layer("ground", "a...", ""), objects("things", THINGS)]);
    let second =
        map((4, 1), "", &[layer("ground", ".b..", "")]).replace("<map", r##"<map backgroundcolor="#00000000""##);
    let mut world = with_factories(world(&[&first, &second]));
    enter(&mut world, "a.tmx");
    world
}

#[test]
fn entering_replaces_what_has_the_tag_and_keeps_the_rest() {
    let mut world = two_levels();
    let (hero, bullet) = (world.spawn(GameObject2D::empty()), world.spawn(GameObject2D::empty().tagged("level")));
    let pet = world.find("Bob").unwrap();
    world[pet].set_tag("level", false);
    enter(&mut world, "b.tmx");
    assert_eq!([hero, pet, bullet].map(|id| world.get(id).is_some()), [true, true, false]);
    assert_eq!((cells(&world), rest(&world, 4.0), rest(&world, 12.0)), (".b..".into(), None, Some(0.0)));
    assert_eq!((world.object_count(), world.view.limits), (3, Some(Rect::new(0.0, 0.0, 32.0, 8.0))));
}

#[test]
fn a_door_of_the_old_level_can_enter_the_next_in_the_middle_of_a_step() {
    let mut world = two_levels();
    let door = world.find("Bob").unwrap();
    world.each_step(door, |me, world, _| {
        enter(world, "b.tmx");
        assert!(world.get(me).is_some() && world.find("Bob").is_none() && world.tagged("coin").is_empty());
    });
    run(&mut world, 1);
    assert_eq!((world.object_count(), world.current_level().map(Level::name)), (1, Some("b")));
}

#[test]
fn a_level_that_was_left_leaves_no_behaviour_binding_or_colour_behind() {
    let zoom = r#"<properties><property name="camera.zoom" value="= 2 + t"/></properties>"#;
    let first = map((4, 1), "", &[objects("things", &format!(r#"<object id="1" type="wind">{zoom}</object>"#))]);
    let mut world = world(&[&first.replace("<map", r##"<map backgroundcolor="#ff0000""##), &map((4, 1), "", &[])]);
    let hero = world.spawn(GameObject2D::empty());
    world.set_factory("wind", move |world, placed| {
        world.spawn(placed.to_object());
        world.each_step(Id::WORLD, move |_, world, _| world[hero].position.x += 1.0);
        world.bind(hero, "y", "t")
    });
    enter(&mut world, "a.tmx");
    world.step(&Tick::hz(1));
    assert_eq!((world[hero].position, world.view.zoom, world.view.background), (Vec2::ONE, 3.0, Color::hex(0xff0000)));
    enter(&mut world, "b.tmx");
    world.step(&Tick::hz(1));
    assert_eq!((world[hero].position, world.view.zoom, world.view.background), (Vec2::ONE, 3.0, Color::CLEAR));
}

#[test]
fn a_factory_that_enters_another_level_ends_the_spawning_of_its_own() {
    let mut world = two_levels();
    world.set_factory("slime", |world, placed| {
        world.spawn(placed.to_object());
        world.enter(&world.level("b.tmx")?)
    });
    enter(&mut world, "a.tmx");
    let [ground] = Vec::from_iter(world.objects())[..] else { panic!("{:?}", Vec::from_iter(world.objects())) };
    assert_eq!((ground.z_index, cells(&world)), (10, ".b..".into()));
}

#[test]
fn the_default_factory_gets_what_neither_a_factory_nor_the_conventions_know() {
    let more = r#"<object id="6" name="lever"/><object id="7" type="player"/><object id="8" type="wall" width="8" height="8"/>"#;
    let mut world = with_factories(world(&[&map((4, 1), "", &[objects("things", &format!("{THINGS}{more}"))])]));
    world.set_default_factory(|world, it| Ok(_ = world.spawn(it.to_object().named(&it.id).tagged("other"))));
    let mut world = world.clone();
    enter(&mut world, "a.tmx");
    let others = Vec::from_iter(world.tagged("other").iter().map(|&id| world[id].name()));
    assert_eq!((others, world.diagnostics()), (vec!["2", "3", "6"], vec![]));
    assert_eq!((cells(&world), rest(&world, 4.0)), ("...c".into(), Some(0.0)));
}

#[test]
fn only_the_last_level_that_was_entered_is_announced_and_its_own_objects_hear_it() {
    let mut world = two_levels();
    enter(&mut world, "b.tmx");
    world.set_factory("slime", |world, it| {
        let id = world.spawn(it.to_object());
        world.on_event(id, |me, world, event| {
            world[me].position.x += f32::from(matches!(event, Event::LevelEntered(_)))
        });
        Ok(())
    });
    enter(&mut world, "a.tmx");
    let mut snapshot = world.clone();
    run(&mut world, 1);
    assert_eq!(world.events(), [Event::LevelEntered("a".into())]);
    run(&mut world, 1);
    run(&mut snapshot, 2);
    assert_eq!((world[world.find("Bob").unwrap()].position.x, world.state_hash()), (11.0, snapshot.state_hash()));
}

#[test]
fn the_value_of_a_tiled_enum_is_not_an_expression() {
    let side = r#"<properties><property name="rotation" propertytype="Side" value="Floor"/></properties>"#;
    let mut world = world(&[&map((4, 1), "", &[objects("x", &format!(r#"<object id="1" gid="1">{side}</object>"#))])]);
    let level = enter(&mut world, "a.tmx");
    assert_eq!(
        (level.objects().next().unwrap().properties.text("rotation"), world.diagnostics()),
        (Some("Floor"), vec![])
    );
}
