//! What is gone takes no part, and what is fixed to the screen takes none in the level.

use super::*;

#[test]
fn a_bullet_despawned_at_its_first_hit_hits_nothing_more() {
    let mut world = World::new(320, 180);
    let enemies = [20.0, 40.0, 60.0].map(|x| spawn(&mut world, x, 0.0, Body::new(8.0, 8.0).reporting()));
    let bullet = spawn(&mut world, 0.0, 0.0, Body::new(2.0, 2.0).reporting());
    world[bullet].velocity.x = 6000.0;
    world.on_touch(bullet, |me, world, touch| {
        world.despawn(touch.other);
        world.despawn(me);
    });
    run(&mut world, 2);
    assert_eq!(enemies.map(|id| world.get(id).is_some()), [false, true, true]);
}

#[test]
fn an_object_despawned_earlier_in_the_step_is_not_found() {
    let mut world = World::new(320, 180);
    let bat = GameObject2D::empty().named("bat").tagged("foe").with_body(Body::circle(4.0).reporting());
    let bat = world.spawn(bat);
    world.each_step(Id::WORLD, move |_, world, _| {
        world.despawn(bat);
        let found = [
            ("find", world.find("bat").is_some()),
            ("tagged", !world.tagged("foe").is_empty()),
            ("overlapping", !world.overlapping(Vec2::ZERO, &[]).is_empty()),
            ("cast", world.cast(vec2(-20.0, 0.0), vec2(40.0, 0.0), &[]).is_some()),
        ];
        assert!(found.iter().all(|(_, is_found)| !is_found), "{found:?}");
    });
    run(&mut world, 1);
}

#[test]
fn an_object_despawned_between_steps_neither_runs_nor_shows() {
    let mut world = World::new(40, 40);
    world.set_data(0_u32);
    let menu = world.spawn(GameObject2D::rectangle(8.0, 8.0).at(20.0, 20.0).tinted(RED));
    world.each_step(menu, |_, world, _| *world.data_mut::<u32>().unwrap() += 1);
    run(&mut world, 1);
    world.despawn(menu);
    assert!(!world.screenshot().pixels().contains(&RED));
    run(&mut world, 3);
    assert_eq!(world.data::<u32>(), Some(&1));
}

#[test]
fn two_exits_touched_in_one_step_do_not_skip_a_level() {
    #[derive(Clone)]
    struct Exit;
    let exits = r#"<objectgroup name="things"><object id="1" type="exit" x="40" y="8" width="8" height="8"/>
        <object id="2" type="exit" x="40" y="16" width="8" height="8"/></objectgroup>"#;
    let mut world = with_maps([64, 32], &[("1.tmx", exits), ("2.tmx", exits), ("3.tmx", exits)]);
    world.set_factory("exit", |world, placed| {
        world.spawn(placed.to_object().with_body(Body::new(8.0, 8.0).reporting()).with_data(Exit));
        Ok(())
    });
    world.enter(&world.level("1.tmx").unwrap()).unwrap();
    world.set_data(1_u32);
    let hero = GameObject2D::empty().at(30.0, 24.0).moving(60.0, 0.0).with_body(Body::new(6.0, 14.0).reporting());
    let hero = world.spawn(hero);
    world.on_touch(hero, |me, world, touch| {
        if world.get(touch.other).is_some_and(|it| it.data::<Exit>().is_some()) {
            let number = world.data::<u32>().unwrap() + 1;
            world.set_data(number);
            world.enter(&world.level(format!("{number}.tmx")).unwrap()).unwrap();
            world[me].teleport(vec2(4.0, 24.0));
        }
    });
    run(&mut world, 15);
    assert_eq!(world.current_level().unwrap().name(), "2");
}

#[test]
fn an_icon_fixed_to_the_screen_touches_nothing_in_the_level() {
    let descriptor =
        r#"{"grid": {"width": 8, "height": 8}, "boxes": [{"name": "hurt", "x": 0, "y": 0, "width": 8, "height": 8}]}"#;
    let (mut world, sheet) = with_art([320, 180], [8, 8], descriptor);
    world.spawn(GameObject2D::new(&sheet).at(40.0, 60.0).fixed_to_screen());
    world.spawn(GameObject2D::new(&sheet).at(40.0, 60.0));
    run(&mut world, 1);
    assert!(!world.events().iter().any(|event| matches!(event, Event::TouchBegan(_))));
    assert_eq!(world.overlapping(vec2(40.0, 56.0), &["hurt"]).len(), 1);
}

#[test]
fn a_parent_overwritten_with_a_clone_of_its_child_is_not_its_own_parent() {
    let mut world = World::new(320, 180);
    let [parent, child] = [(); 2].map(|()| world.spawn(GameObject2D::rectangle(8.0, 8.0)));
    world.join(child, parent).unwrap();
    world[parent] = world[child].clone();
    run(&mut world, 1);
    // Drawing such a ring never returns.
    assert_ne!(world[parent].joint().map(|joint| joint.parent()), Some(parent));
    world.screenshot();
}

#[test]
fn both_sides_hear_the_touch_that_despawns_them() {
    let mut world = counting_world();
    for id in [0.0, 2.0].map(|x| trigger(&mut world, x, 0.0)) {
        world.on_touch(id, |me, world, touch| {
            count(world);
            world[touch.other].flip_x = true;
            world.despawn(touch.other);
            world.despawn(me);
        });
    }
    run(&mut world, 1);
    assert_eq!((counted(&world), world.object_count(), world.touches().len()), (2, 0, 0));
}

#[test]
fn a_touch_that_nobody_heard_begin_does_not_end() {
    let mut world = World::new(320, 180);
    let coin = trigger(&mut world, 0.0, 0.0);
    let [first, _] = [-6.0, 6.0].map(|x| trigger(&mut world, x, 0.0));
    world.on_touch(coin, |me, world, _| world.despawn(me));
    let told = [(); 3].map(|()| {
        run(&mut world, 1);
        let side = |event: &Event| match event {
            Event::TouchBegan(touch) => (true, touch.other),
            Event::TouchEnded(touch) => (false, touch.other),
            other => panic!("{other:?}"),
        };
        world.events().iter().map(side).collect::<Vec<_>>()
    });
    assert_eq!(told, [vec![(true, first)], vec![(false, first)], vec![]]);
}

#[test]
fn a_despawned_object_runs_no_later_behaviour_but_its_last_words_are_heard() {
    let mut world = counting_world();
    let slime = world.spawn(GameObject2D::empty());
    world.attach(slime, Action::emit("died", 0.0).then(Action::despawn()));
    world.each_step(slime, |_, _, _| panic!("it ran"));
    for listener in [slime, Id::WORLD] {
        world.on_event(listener, |_, world, _| count(world));
    }
    world.step(&Tick::hz(60).holding("jump"));
    // Both hear `died`, and only the world hears the press.
    assert_eq!(counted(&world), 3);
}

#[test]
fn an_object_that_is_killed_by_one_blow_does_not_hear_the_next() {
    let mut world = counting_world();
    let slime = world.spawn(GameObject2D::empty());
    world.attach(slime, Action::emit("struck", 1.0).repeat(2));
    world.on_event(slime, |me, world, _| {
        count(world);
        world.despawn(me);
    });
    run(&mut world, 2);
    assert_eq!(counted(&world), 1);
}

#[test]
fn an_animation_that_ends_in_a_despawn_is_heard_to_finish() {
    let descriptor = r#"{"animations": [{"name": "idle", "frames": [0]}, {"name": "die", "repeat": 1, "frames": [0]}],
        "grid": {"width": 4, "height": 4}}"#;
    for end in [Action::despawn(), Action::call(|me, world| world.despawn(me))] {
        let (mut world, sheet) = with_art([40, 40], [4, 4], descriptor);
        world.set_data(0_u32);
        let slime = world.spawn(GameObject2D::new(sheet));
        world.attach(slime, Action::play_to_end("die").then(end));
        world.on_event(Id::WORLD, |_, world, event| {
            assert!(matches!(event, Event::Finished { state, .. } if state == "die"));
            count(world);
        });
        run(&mut world, 20);
        assert_eq!((counted(&world), world.object_count()), (1, 0));
    }
}

#[test]
fn parts_go_at_once_with_their_parent_unless_they_are_let_go() {
    let mut world = World::new(320, 180);
    let [hero, hand, sword, cape] =
        ["hero", "hand", "sword", "cape"].map(|name| world.spawn(GameObject2D::empty().named(name)));
    for (part, parent) in [(hand, hero), (sword, hand), (cape, hero)] {
        world.join(part, parent).unwrap();
    }
    world.despawn(hero);
    assert_eq!(world.objects().count(), 0);
    world.unjoin(hand);
    assert_eq!(world.find("sword"), Some(sword));
    run(&mut world, 1);
    assert_eq!([hero, hand, sword, cape].map(|id| world.get(id).is_some()), [false, true, true, false]);
}

#[test]
fn a_parent_that_is_overwritten_keeps_its_parts() {
    let mut world = World::new(320, 180);
    let [hero, sword] = [0.0, 4.0].map(|x| world.spawn(GameObject2D::empty().at(x, 0.0)));
    world.join(sword, hero).unwrap();
    world[hero] = GameObject2D::rectangle(8.0, 8.0).at(50.0, 0.0);
    run(&mut world, 1);
    assert_eq!(world[sword].position.x, 54.0);
    world.despawn(hero);
    run(&mut world, 1);
    assert_eq!(world.object_count(), 0);
}

#[test]
fn a_copy_of_a_despawned_object_is_whole() {
    let mut world = World::new(40, 40);
    let slime = world.spawn(GameObject2D::rectangle(8.0, 8.0).at(20.0, 20.0).tinted(RED).named("slime"));
    world.despawn(slime);
    let corpse = world.spawn(world[slime].clone());
    run(&mut world, 1);
    assert_eq!((world.find("slime"), world.screenshot().pixel(20, 16)), (Some(corpse), RED));
}

#[test]
fn a_despawned_floor_holds_nothing_up() {
    let mut world = World::new(320, 180);
    let floor = spawn(&mut world, 0.0, 8.0, Body::new(40.0, 8.0).solid());
    let hero = spawn(&mut world, 0.0, 0.0, Body::new(8.0, 8.0));
    run(&mut world, 2);
    world.despawn(floor);
    assert_eq!(world.trial_move(hero, &[vec2(0.0, 4.0)]).y, 4.0);
    run(&mut world, 1);
    assert!(world[hero].position.y > 0.1);
}

#[test]
fn what_a_level_that_was_left_had_to_say_is_dropped() {
    let mut world = with_maps([64, 32], &[("1.tmx", "")]);
    world.set_data(0_u32);
    for _ in 0..2 {
        let exit = world.spawn(GameObject2D::empty().tagged("level"));
        world.attach(exit, Action::emit("leave", 0.0));
    }
    world.on_event(Id::WORLD, |_, world, event| {
        if matches!(event, Event::Game { .. }) {
            count(world);
            world.enter(&world.level("1.tmx").unwrap()).unwrap();
        }
    });
    run(&mut world, 3);
    assert_eq!(counted(&world), 1);
}

#[test]
fn a_door_that_announces_itself_and_leads_away_is_heard() {
    let mut world = with_maps([64, 32], &[("1.tmx", "")]);
    let door = world.spawn(GameObject2D::empty().tagged("level"));
    let leave = Action::call(|_, world| world.enter(&world.level("1.tmx").unwrap()).unwrap());
    world.attach(door, Action::emit("creak", 0.0).then(leave));
    run(&mut world, 1);
    assert_eq!(world.events(), [Event::game(door, "creak", 0.0), Event::LevelEntered("1".into())]);
}

#[test]
fn objects_on_the_screen_touch_each_other() {
    let mut world = World::new(320, 180);
    let [cursor, _, button] = [true, false, true].map(|is_on_screen| {
        let id = trigger(&mut world, 0.0, 0.0);
        world[id].fixed_to_screen = is_on_screen;
        id
    });
    for _ in 0..3 {
        run(&mut world, 1);
        assert_eq!(Vec::from_iter(world.touches().map(|touch| (touch.object, touch.other))), [(cursor, button)]);
    }
}
