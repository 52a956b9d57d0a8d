//! Playing the skeleton of `tests/samples`. Its arm is 10 long, at (0, -20), and `punch` turns it down in half a second.

use std::fs;

use kineo::prelude::*;

use crate::{assert_near, fixtures, pass};

const ROBOT: &str = include_str!("../samples/dragonbones_ske.json");

fn robot_in(assets: Assets) -> (World, Id) {
    let mut world = World::new(64, 64).with_assets(assets);
    let id = world.spawn(GameObject2D::new(world.sheet("robot").unwrap()).at(32.0, 40.0));
    (world, id)
}

fn robot() -> (World, Id) {
    let page = fixtures::png("ab cd ef");
    robot_in(fixtures::assets(&[("sprites/robot_ske.json", ROBOT.as_bytes()), ("sprites/page.png", &page)]))
}

/// Where a bone is, from the object's position.
fn bone(world: &World, id: Id, name: &str) -> Vec2 {
    world[id].point(name).unwrap() - world[id].position
}

#[test]
fn it_moves_between_its_frames_fires_events_and_finishes() {
    let (mut world, id) = robot();
    world[id].play("walk");
    pass(&mut world, 250);
    assert_near(bone(&world, id, "hand"), (12.5, -20.0), 0.01);
    world[id].flip_x = true;
    assert_near(bone(&world, id, "hand"), (-12.5, -20.0), 0.01);

    world[id].play("punch");
    pass(&mut world, 510);
    assert!(matches!(world.events(), [Event::Frame { name, .. }] if name == "hit"), "{:?}", world.events());
    assert_near(world[id].find_box("harm").unwrap().center() - world[id].position, (0.0, -7.0), 0.01);
    pass(&mut world, 500);
    assert!(matches!(world.events(), [Event::Finished { state, .. }] if state == "punch"), "{:?}", world.events());
}

#[test]
fn a_cross_fade_takes_its_time_and_never_jumps_when_it_is_interrupted() {
    let (mut world, id) = robot();
    world[id].play("punch");
    pass(&mut world, 600);
    world[id].set_cross_fade(0.4);
    world[id].play("idle");
    assert_near(bone(&world, id, "hand"), (0.0, -10.0), 0.01);
    pass(&mut world, 200);
    let halfway = vec2(0.0, -20.0) + Vec2::splat(50.0_f32.sqrt());
    assert_near(bone(&world, id, "hand"), halfway, 0.01);
    world[id].play("walk");
    assert_near(bone(&world, id, "hand"), halfway, 0.01);
    pass(&mut world, 400);
    assert_near(bone(&world, id, "hand"), (14.0, -20.0), 0.01);
}

#[test]
fn a_layer_moves_only_its_bones_and_ends_by_itself() {
    let (mut world, id) = robot();
    world[id].play("walk");
    world[id].play_layer("punch", &["arm"]);
    pass(&mut world, 600);
    assert!(matches!(world.events(), [Event::Frame { name, .. }] if name == "hit"));
    assert_near(bone(&world, id, "hand"), (6.0, -10.0), 0.01);
    assert_near(bone(&world, id, "foot"), (6.0, 0.0), 0.01);
    assert!(world[id].state() == "walk" && world[id].find_box("harm").is_some());
    pass(&mut world, 500);
    assert!(matches!(world.events(), [Event::Finished { state, .. }] if state == "punch"));
    pass(&mut world, 100);
    assert_near(bone(&world, id, "hand"), (12.0, -20.0), 0.01);
}

#[test]
fn a_game_aims_moves_turns_and_releases_bones_whichever_way_it_faces() {
    for flip_x in [false, true] {
        let (mut world, id) = robot();
        let origin = world[id].position;
        world[id].flip_x = flip_x;
        world[id].aim_bone("arm", origin + vec2(30.0, -60.0));
        world[id].move_bone("foot", origin + vec2(4.0, -3.0));
        pass(&mut world, 16);
        assert_near(bone(&world, id, "hand"), (6.0, -28.0), 0.01);
        assert_near(bone(&world, id, "toe"), (4.0, -3.0), 0.01);
        world[id].release_bone("arm");
        world[id].turn_bone("arm", std::f32::consts::FRAC_PI_2);
        assert_near(bone(&world, id, "hand"), (0.0, -10.0), 0.01);
    }
}

#[test]
fn a_joined_part_moves_and_turns_with_its_bone() {
    let (mut world, id) = robot();
    let sword = world.spawn(GameObject2D::empty().at(5.0, 0.0));
    world.join_at(sword, id, "hand").unwrap();
    world[id].play("punch");
    pass(&mut world, 600);
    assert_near(world[sword].position - world[id].position, (0.0, -5.0), 0.01);
    assert!((world[sword].rotation - std::f32::consts::FRAC_PI_2).abs() < 1e-3);
}

#[test]
fn a_wrong_name_is_reported_with_the_right_one() {
    let (mut world, id) = robot();
    world[id].aim_bone("amr", Vec2::ZERO);
    pass(&mut world, 16);
    world[id].set_skin("bear");
    pass(&mut world, 16);
    let problems = Vec::from_iter(world.diagnostics().iter().map(ToString::to_string));
    assert!(problems[0].contains("has no bone `amr`") && problems[0].contains("`arm`"), "{problems:?}");
    assert!(problems[1].contains("has no skin `bear`") && problems[1].contains("`bare`"), "{problems:?}");
}

#[test]
fn a_saved_file_or_image_is_reloaded_in_the_middle_of_a_layer() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("sprites")).unwrap();
    let save = |name: &str, bytes: &[u8]| fs::write(folder.path().join("sprites").join(name), bytes).unwrap();
    save("robot_ske.json", ROBOT.as_bytes());
    save("page.png", &fixtures::png("ab cd ef"));
    let (mut world, id) = robot_in(Assets::in_folder(folder.path()));
    world[id].play_layer("punch", &[]);
    pass(&mut world, 600);
    save("robot_ske.json", ROBOT.replace(r#""rotate": 90"#, r#""rotate": -90"#).as_bytes());
    assert_eq!(world.reload(), 1);
    assert_near(bone(&world, id, "hand"), (0.0, -30.0), 0.01);
    let before = world.screenshot();
    save("page.png", &fixtures::png("zzz zzz zzz"));
    assert_eq!(world.reload(), 1);
    assert_ne!(world.screenshot(), before);
}
