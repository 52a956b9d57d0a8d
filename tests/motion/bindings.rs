//! Attributes that follow others, in code and in levels.

use kineo::prelude::*;

use crate::maps::{entered, objects};
use crate::{assert_near, one, pass, refusal};

#[test]
fn a_chain_settles_in_one_step_in_whatever_order_it_was_bound() {
    let (mut world, first) = one();
    let mut ids = Vec::from_iter((0..300).map(|_| world.spawn(GameObject2D::empty())));
    fastrand::Rng::with_seed(1).shuffle(&mut ids);
    let mut links = Vec::from_iter(ids.iter().copied().zip([first].into_iter().chain(ids.iter().copied())));
    fastrand::Rng::with_seed(2).shuffle(&mut links);
    for (id, source) in links {
        world.bind_with(id, "x", [world.attr(source, "x").unwrap()], |[x]| x + 1.0).unwrap();
    }
    world[first].velocity.x = 1000.0;
    pass(&mut world, 1000);
    assert_eq!(world[ids[299]].position.x, 1300.0);
}

#[test]
fn one_source_drives_many_and_sees_this_steps_time_camera_and_events() {
    let (mut world, it) = one();
    let [a, b] = ["a", "b"].map(|name| world.spawn(GameObject2D::empty().named(name)));
    world.view.follow = Some(Follow::new(it));
    world.bind(it, "x", "t * 8").unwrap();
    world.bind(a, "scale", "it.x").unwrap();
    world.bind(b, "x", "0.5 * (camera.x + a.y)").unwrap();
    world.on_event(Id::WORLD, move |_, world, _| world[a].position.y = 2.0);
    world.emit(Event::game(it, "poke", 0.0));
    pass(&mut world, 500);
    assert_eq!((world[a].scale, world[b].position.x), (vec2(4.0, 4.0), 3.0));
}

#[test]
fn a_cycle_or_an_unknown_name_is_refused_by_name_and_changes_nothing() {
    let (mut world, it) = one();
    let [a, b] = ["a", "b"].map(|name| world.spawn(GameObject2D::empty().named(name)));
    world.bind(a, "x", "it.x + 1").unwrap();
    world.bind(b, "y", "a.x * 2").unwrap();
    world.bind(it, "x", "t").unwrap();
    assert_eq!(refusal(world.bind(it, "x", "b.y")), "this would make a cycle: it.x ← b.y ← a.x ← it.x; ");
    assert_eq!(refusal(world.bind(it, "y", "y + 1")), "this would make a cycle: it.y ← it.y; ");
    assert!(refusal(world.bind(it, "x", "speed")).contains("no attribute `speed`"));
    assert!(refusal(world.bind(it, "t", "1")).contains("cannot be set"));
    pass(&mut world, 1000);
    assert_eq!(world[b].position.y, 4.0);
}

#[test]
fn a_binding_ends_when_it_is_replaced_undone_or_its_source_is_gone() {
    let (mut world, it) = one();
    let source = world.spawn(GameObject2D::empty().named("source").moving(1.0, 1.0));
    [("x", "t * 9"), ("x", "source.x"), ("y", "t")]
        .into_iter()
        .for_each(|(name, text)| world.bind(it, name, text).unwrap());
    world.despawn(source);
    pass(&mut world, 1000);
    world.unbind(it, "y").unwrap();
    world.spawn(GameObject2D::empty().at(50.0, 50.0));
    pass(&mut world, 1000);
    assert_eq!((world[it].position, world.diagnostics()), (vec2(1.0, 1.0), vec![]));
}

#[test]
fn a_result_that_is_no_number_warns_and_is_not_set() {
    let (mut world, it) = one();
    world.bind(it, "x", "4 / (1 - t)").unwrap();
    pass(&mut world, 1000);
    assert_eq!(world[it].position.x, 4.0);
    assert_eq!(world.diagnostics()[0].message(), "the binding of `it.x` gave inf, so it kept its value");
}

fn with(properties: &[(&str, &str)]) -> String {
    let each = properties.iter().map(|(name, value)| format!(r#"<property name="{name}" value="{value}"/>"#));
    format!("<properties>{}</properties>", each.collect::<String>())
}

#[test]
fn a_platform_swings_from_the_editor_and_carries_its_rider() {
    let swing = with(&[("reach", "20"), ("offset_x", "sin(t * 2) * reach"), ("y", "= Far_peg.y + t")]);
    let things = format!(
        r#"<object id="1" name="swing" type="platform" x="0" y="0" width="16" height="4">{swing}</object>
           <object id="2" name="Far peg" x="0" y="4"><point/></object>"#
    );
    let mut world = entered("", &[objects("things", &things)]);
    let rider = world.spawn(GameObject2D::empty().at(8.0, 0.0).with_body(Body::new(4.0, 4.0)));
    pass(&mut world, 0);
    for _ in 0..100 {
        pass(&mut world, 10);
        assert!(world[rider].body().unwrap().on_ground());
    }
    assert_near(world[world.find("swing").unwrap()].position, (8.0 + 20.0 * 2f32.sin(), 5.0), 1e-4);
    assert_near(world[rider].position, (8.0 + 20.0 * 2f32.sin(), 1.0), 0.02);
    assert_eq!(world.diagnostics(), []);
}

#[test]
fn a_wrong_expression_in_a_level_warns_with_its_object_and_other_text_stays_text() {
    let wrong = with(&[("rotation", "sin(tt)"), ("says", "hello there"), ("x", "12")]);
    let world =
        entered("", &[objects("things", &format!(r#"<object id="7" name="fan" x="3" y="0">{wrong}</object>"#))]);
    let [warning] = &world.diagnostics()[..] else { panic!("{:?}", world.diagnostics()) };
    let expected =
        "the property `rotation` of object 7 (`fan`) of the layer `things` has no effect: `fan` has no attribute `tt`";
    assert_eq!((warning.message(), world[world.find("fan").unwrap()].position.x), (expected, 3.0));
}

#[test]
fn a_misspelt_offset_in_a_level_is_named() {
    let wrong = with(&[("ofset_x", "sin(t)"), ("offset_y", "t"), ("offset_z", "far")]);
    let world = entered("", &[objects("things", &format!(r#"<object id="7" x="3" y="0">{wrong}</object>"#))]);
    let helps: Vec<_> = world.diagnostics().iter().map(|it| it.help().map(String::from)).collect();
    assert_eq!(helps, [Some("did you mean `offset_x`?".into())]);
}

#[test]
fn every_refusal_points_at_the_game_s_own_line() {
    let (mut world, it) = one();
    let outcomes = [
        world.bind(it, "nope", "1"),
        world.bind_with(it, "nope", [], |[]| 1.0),
        world.unbind(it, "nope"),
        world.attr(it, "nope").map(drop),
        world.define(it, "x", 1.0).map(drop),
        world.join(it, it),
        world.join_at(it, it, "hand"),
        world.reach(it, it, it, Bend::Clockwise),
    ];
    for error in outcomes.map(|it| it.unwrap_err()) {
        assert_eq!(error.diagnostics()[0].file(), Some(file!().as_ref()), "{error}");
    }
}
