//! An object's movement, states and boxes, and its life in a world.

use std::f32::consts::FRAC_PI_2;

use kineo::prelude::*;

use crate::{fixtures, ms, strip};

/// 32×16, with a sword on the second frame of `attack` that reaches from 4 to 14 pixels right of the pivot.
fn fighter() -> GameObject2D {
    let descriptor = r#"{"grid": {"width": 32, "height": 16}, "animations": [
        {"name": "idle", "frames": [0]},
        {"name": "attack", "repeat": 1, "next": "idle", "frames": [0, {"cell": 0, "events": ["swing"],
            "boxes": [{"name": "sword", "x": 20, "y": 6, "width": 10, "height": 4}],
            "points": [{"name": "tip", "x": 30, "y": 8}]}]}]}"#;
    GameObject2D::new(fixtures::sheet(descriptor, &format!("{} ", "a".repeat(32)).repeat(16)).unwrap())
}

fn striking() -> GameObject2D {
    let mut object = fighter().at(100.0, 50.0).playing("attack");
    object.playhead_mut().unwrap().seek(ms(150));
    object
}

#[test]
fn velocity_moves_it_by_elapsed_time() {
    let mut world = World::new(8, 8);
    let id = world.spawn(GameObject2D::empty().at(1.0, 2.0).moving(8.0, -4.0));
    world.step(&Tick::new(ms(250)));
    assert_eq!(world[id].position, vec2(3.0, 1.0));
}

#[test]
fn direction_and_speed_are_the_velocity_and_outlast_a_stop() {
    let mut object = GameObject2D::empty().moving(3.0, 4.0);
    assert_eq!(object.speed(), 5.0);
    object.set_direction(FRAC_PI_2);
    object.set_speed(0.0);
    object.set_speed(2.0);
    assert!(object.velocity.abs_diff_eq(vec2(0.0, 2.0), 1e-6));
}

#[test]
fn boxes_follow_flips_scale_and_rotation_about_the_pivot() {
    let mut object = striking();
    assert_eq!(object.original_boxes()[0].rect, Rect::new(20.0, 6.0, 10.0, 4.0));
    assert_eq!(object.find_box("sword"), Some(Rect::new(104.0, 40.0, 10.0, 4.0)));
    object.flip_x = true;
    assert_eq!(object.find_box("sword"), Some(Rect::new(86.0, 40.0, 10.0, 4.0)));
    assert_eq!(object.point("tip"), Some(vec2(86.0, 42.0)));
    (object.flip_y, object.scale) = (true, vec2(2.0, 3.0));
    assert_eq!(object.boxes().next().unwrap().rect, Rect::new(72.0, 68.0, 20.0, 12.0));

    let mut turned = striking();
    turned.rotation = FRAC_PI_2;
    let sword = turned.find_box("sword").unwrap();
    assert!(sword.min().abs_diff_eq(vec2(106.0, 54.0), 1e-4) && sword.size().abs_diff_eq(vec2(4.0, 10.0), 1e-4));
}

#[test]
fn a_box_is_gone_as_soon_as_the_state_changes() {
    let mut object = striking();
    object.play("idle");
    assert_eq!(object.boxes().count(), 0);
}

#[test]
fn frame_events_and_finishes_reach_the_world_in_order() {
    let mut world = World::new(8, 8);
    let object = world.spawn(fighter().playing("attack"));
    world.step(&Tick::new(ms(200)));
    let expected = [Event::Frame { object, name: "swing".into() }, Event::Finished { object, state: "attack".into() }];
    assert_eq!((world.events(), world[object].state()), (&expected[..], "idle"));
}

#[test]
fn states_can_be_gathered_from_several_sheets_without_changing_other_objects() {
    let other =
        strip(r#"{"name": "ouch", "repeat": 1, "next": "rest", "frames": [3]}, {"name": "rest", "frames": [4]}"#);
    let plain = fighter();
    let (hurt, rest) = (other.animation("ouch").unwrap(), other.animation("rest").unwrap());
    let mut gathered = plain.clone().with_state("hurt", hurt).with_state("sleep", rest).playing("hurt");
    assert_eq!(fixtures::letters(&gathered.frame().unwrap().picture()), "d");
    gathered.playhead_mut().unwrap().advance(ms(100));
    assert_eq!(gathered.state(), "sleep");
    assert!(gathered.has_state("attack") && !plain.has_state("hurt"));
}

#[test]
fn mistyped_states_and_boxes_are_diagnostics_even_from_before_the_spawn() {
    let mut world = World::new(8, 8);
    let id = world.spawn(fighter().playing("atack"));
    assert_eq!((world[id].find_box("sword"), world[id].find_box("swrod"), world[id].state()), (None, None, "idle"));
    let found: Vec<_> = world.diagnostics().iter().map(|it| it.summary()).collect();
    assert_eq!(found.len(), 2);
    assert!(found[0].ends_with("hero.json has no animation `atack` (did you mean `attack`?)"), "{found:?}");
    assert!(found[1].starts_with(file!()) && found[1].ends_with("no box `swrod` (did you mean `sword`?)"), "{found:?}");
}

#[test]
fn names_tags_and_data_find_and_describe_objects() {
    #[derive(Clone, Debug, PartialEq)]
    struct Health(u8);
    let mut world = World::new(8, 8);
    let [bat, rat] =
        ["bat", "rat"].map(|name| world.spawn(GameObject2D::empty().named(name).tagged("foe").with_data(Health(3))));
    assert_eq!((world.find("rat"), world.find("cat"), world.tagged("foe")), (Some(rat), None, vec![bat, rat]));
    let before = world.clone();
    world[bat].data_mut::<Health>().unwrap().0 = 1;
    world[bat].set_tag("foe", false);
    assert_eq!((world[bat].data(), before[bat].data()), (Some(&Health(1)), Some(&Health(3))));
    assert_eq!(world.tagged("foe"), [rat]);
}

#[test]
fn ids_stay_right_and_spawn_order_holds_through_random_spawns_and_despawns() {
    let (mut world, mut random) = (World::new(8, 8), fastrand::Rng::with_seed(3));
    let (mut living, mut gone, mut serial) = (Vec::new(), Vec::new(), 0);
    for _ in 0..200 {
        for _ in 0..random.usize(..6) {
            serial += 1;
            living.push((world.spawn(GameObject2D::empty().with_z_index(serial)), serial));
        }
        for _ in 0..random.usize(..5).min(living.len()) {
            let (id, _) = living.remove(random.usize(..living.len()));
            (0..2).for_each(|_| world.despawn(id));
            assert!(world.get(id).is_some(), "it stays until the step ends");
            gone.push(id);
        }
        world.step(&Tick::hz(60));
        assert_eq!(world.objects().map(|it| (it.id(), it.z_index)).collect::<Vec<_>>(), living);
        assert_eq!(world.object_count(), living.len());
        assert!(living.iter().all(|&(id, z)| world[id].z_index == z) && gone.iter().all(|&id| world.get(id).is_none()));
    }
}

#[test]
fn overwriting_a_whole_object_keeps_its_id() {
    for earlier_steps in 0..2 {
        let mut world = World::new(8, 8);
        let id = world.spawn(GameObject2D::empty());
        for _ in 0..earlier_steps {
            world.step(&Tick::new(ms(100)));
        }
        world[id] = striking();
        world.step(&Tick::new(ms(100)));
        assert_eq!((world[id].id(), world.events()[0].object()), (id, id));
    }
}
