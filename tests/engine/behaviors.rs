//! The order of a step, listeners, and snapshots.

use kineo::prelude::*;

use crate::ms;

#[derive(Clone, Default)]
struct Notes(Vec<String>);

fn note(world: &mut World, text: impl ToString) {
    let mut notes = world.data::<Notes>().cloned().unwrap_or_default();
    notes.0.push(text.to_string());
    world.set_data(notes);
}

/// Steps, and gives what was noted in that step.
fn step(world: &mut World) -> String {
    world.set_data(Notes::default());
    world.step(&Tick::new(ms(1000)));
    world.data::<Notes>().map(|notes| notes.0.join(" ")).unwrap_or_default()
}

#[derive(Clone)]
struct Witness(&'static str, i32, bool);

impl Behavior for Witness {
    fn update(&mut self, me: Id, world: &mut World, _: &Tick) {
        let x = world.get(me).map_or(0.0, |object| object.position.x);
        note(world, format!("{}@{x}", self.0));
    }

    fn on_event(&mut self, _: Id, world: &mut World, event: &Event) {
        if let Event::Game { name, .. } = event {
            note(world, format!("{}:{name}", self.0));
        }
    }

    fn priority(&self) -> i32 {
        self.1
    }

    fn is_late(&self) -> bool {
        self.2
    }
}

#[test]
fn behaviours_run_by_priority_then_movement_then_events_then_late_ones() {
    let mut world = World::new(8, 8);
    let id = world.spawn(GameObject2D::empty().moving(5.0, 0.0));
    for witness in [Witness("late", -9, true), Witness("b", 0, false), Witness("c", 0, false), Witness("a", -1, false)]
    {
        world.attach(id, witness);
    }
    world.emit(Event::game(id, "x", 0.0));
    assert_eq!(step(&mut world), "a@0 b@0 c@0 a:x b:x c:x late:x late@5");
}

#[test]
fn an_objects_behaviour_hears_of_it_and_of_no_object_but_not_of_others() {
    let mut world = World::new(8, 8);
    let [first, second] = [(); 2].map(|()| world.spawn(GameObject2D::empty()));
    for (owner, name) in [(first, "1"), (Id::WORLD, "w"), (second, "2")] {
        world.attach(owner, Witness(name, 0, false));
    }
    world.emit(Event::game(second, "own", 0.0));
    world.emit(Event::game(Id::WORLD, "all", 0.0));
    assert_eq!(step(&mut world), "1@0 w@0 2@0 w:own 2:own 1:all w:all 2:all");
}

#[test]
fn an_event_emitted_during_delivery_waits_for_the_next_step() {
    let mut world = World::new(8, 8);
    let echo = world.on_event(Id::WORLD, |_, world, event| {
        note(world, "heard");
        world.emit(event.clone());
    });
    world.emit(Event::game(Id::WORLD, "ping", 0.0));
    assert_eq!([step(&mut world), step(&mut world)], ["heard"; 2]);
    assert_eq!([world.detach(echo), world.detach(echo)], [true, false]);
    assert_eq!(step(&mut world), "");
}

#[test]
fn a_behaviour_can_detach_itself() {
    let mut world = World::new(8, 8);
    let own = world.each_step(Id::WORLD, |_, world, _| {
        note(world, "once");
        world.detach(*world.data().unwrap());
    });
    world.set_data(own);
    assert_eq!([step(&mut world), step(&mut world)], ["once", ""]);
}

#[test]
fn a_spawn_exists_at_once_and_first_updates_in_the_next_step() {
    let mut world = World::new(8, 8);
    let parent = world.spawn(GameObject2D::empty());
    world.each_step(parent, |me, world, _| {
        let child = world.spawn(GameObject2D::empty().moving(5.0, 0.0));
        world.attach(child, Witness("child", 0, true));
        world.despawn(me);
        note(world, format!("{} {}", world.object_count(), world.get(me).is_some()));
    });
    assert_eq!([step(&mut world), step(&mut world)], ["1 true", "child@5"]);
}

#[test]
fn attaching_to_an_object_that_is_gone_warns_and_never_runs() {
    let mut world = World::new(8, 8);
    let id = world.spawn(GameObject2D::empty());
    world.despawn(id);
    step(&mut world);
    world.attach(id, Witness("ghost", 0, false));
    assert_eq!((step(&mut world).as_str(), world.diagnostics().len()), ("", 1));
}

#[test]
fn a_behaviour_can_restore_a_snapshot_of_the_whole_world() {
    let mut world = World::new(8, 8);
    let id = world.spawn(GameObject2D::empty().moving(1.0, 0.0));
    world.each_step(id, |me, world, _| {
        if world[me].position.x >= 3.0 {
            let start = world.data::<World>().unwrap().clone();
            *world = start.clone();
            world.set_data(start);
        }
    });
    world.set_data(world.clone());
    let places: Vec<_> = (0..7).map(|_| (step(&mut world), world[id].position.x).1).collect();
    assert_eq!(places, [1.0, 2.0, 3.0, 1.0, 2.0, 3.0, 1.0]);
}

#[test]
fn a_clone_goes_on_exactly_as_the_original_does_even_on_another_thread() {
    let mut world = World::new(64, 64);
    let (sheet, mut count) = (world.sheet("slime").unwrap(), 0);
    world.each_step(Id::WORLD, move |_, world, _| {
        count += 1;
        let speed = world.random(-40.0..40.0);
        let id =
            world.spawn(GameObject2D::new(&sheet).at(32.0, count as f32).moving(speed, 0.0).with_z_index(count % 3));
        world.each_step(id, |me, world, _| {
            if world.random(0.0..1.0) < 0.05 {
                world.despawn(me);
            }
        });
    });
    let run = |mut world: World| {
        (0..30).for_each(|_| world.step(&Tick::hz(60)));
        world
    };
    let halfway = run(world);
    let copy = halfway.clone();
    let (ours, theirs) = (run(halfway), std::thread::spawn(move || run(copy)).join().unwrap());
    let facts = |world: &World| format!("{:?}", world.objects().collect::<Vec<_>>());
    assert!(ours.object_count() > 5);
    assert_eq!((facts(&ours), ours.screenshot()), (facts(&theirs), theirs.screenshot()));
}

#[test]
fn an_attempt_gives_its_value_or_reports_its_error() {
    let mut world = World::new(32, 32);
    assert_eq!((world.attempt(|_| Ok(3)), world.diagnostics().len()), (Some(3), 0));
    assert!(world.attempt(|world| world.sheet("nobody")).is_none());
    assert!(world.diagnostics()[0].message().contains("nobody"));
}

#[test]
fn a_behavior_is_found_by_its_type_and_detached_by_name_only_if_it_was_given_one() {
    let mut world = World::new(8, 8);
    let id = world.spawn(GameObject2D::empty());
    let wait = world.attach(id, Action::wait(9.0).named("nap"));
    let witness = world.attach(id, Witness("a", 0, false));
    assert_eq!(world.behavior_of::<Witness>(id), Some(witness));
    assert_eq!(world.behavior_of::<Platformer>(id), None);
    assert_eq!(Vec::from_iter(world.behaviors(id)), [(wait, "nap"), (witness, "Witness")]);

    assert_eq!(["Witness", "", "nap"].map(|name| world.detach_named(id, name)), [0, 0, 1]);
    assert!(world.is_running(witness));
    let problem = &world.diagnostics()[0];
    assert!(problem.is_error() && problem.to_string().contains("behavior_of::<Witness>"), "{problem}");
}

#[test]
fn a_game_event_carries_a_value_of_any_type() {
    let blow = |damage: u64| Event::game(Id::WORLD, "struck", 0.0).with_data((damage, "fire"));
    let mut world = World::new(8, 8);
    world.on_event(Id::WORLD, |_, world, event| {
        let Event::Game { data, .. } = event else { return };
        note(world, format!("{:?} {:?}", data.get::<(u64, &str)>(), data.get::<u64>()));
    });
    world.emit(blow(u64::MAX));
    assert_eq!(step(&mut world.clone()), r#"Some((18446744073709551615, "fire")) None"#);
    step(&mut world);
    assert_eq!(world.events(), [blow(u64::MAX)]);
    assert!(blow(1) != blow(2) && blow(1) != Event::game(Id::WORLD, "struck", 0.0));
}

#[test]
fn a_sound_is_heard_by_the_behaviors_of_the_world_and_not_by_those_of_objects() {
    let mut world = World::new(8, 8);
    for owner in [world.spawn(GameObject2D::empty()), Id::WORLD] {
        world.on_event(owner, |me, world, _| note(world, format!("{me:?}")));
    }
    world.play_sound("coin");
    assert_eq!(step(&mut world), "Id::WORLD");
}

#[test]
fn a_behavior_that_hands_events_on_to_one_that_ignores_them_goes_on_hearing_them() {
    #[derive(Clone)]
    struct Deaf;
    impl Behavior for Deaf {}

    let mut world = World::new(8, 8);
    world.on_event(Id::WORLD, |me, world, event| {
        Deaf.on_event(me, world, event);
        note(world, "heard");
    });
    for _ in 0..2 {
        world.emit(Event::game(Id::WORLD, "ping", 0.0));
        assert_eq!(step(&mut world), "heard");
    }
}

#[test]
fn a_clone_that_is_taken_as_a_behavior_is_suspended_keeps_that_behavior() {
    #[derive(Clone)]
    struct Saver;
    impl Behavior for Saver {
        fn update(&mut self, _: Id, world: &mut World, _: &Tick) {
            note(world, "ran");
        }
        fn on_suspend(&mut self, _: Id, world: &mut World) {
            world.set_data(world.clone());
        }
    }

    let mut world = World::new(8, 8);
    let saver = world.attach(Id::WORLD, Saver);
    world.suspend(saver);
    let mut saved = world.data::<World>().unwrap().clone();
    saved.resume(saver);
    assert_eq!(step(&mut saved), "ran");
}
