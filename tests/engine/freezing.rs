//! Hit-stop and pause.

use kineo::prelude::*;

use crate::ms;

/// With something that moves in the world, and something that an action moves on the screen.
fn moving() -> (World, [Id; 2]) {
    let mut world = World::new(8, 8);
    let faller = world.spawn(GameObject2D::empty().moving(100.0, 0.0).with_body(Body::new(1.0, 1.0)));
    let menu = world.spawn(GameObject2D::empty().fixed_to_screen());
    world.attach(menu, Action::by("x", 100.0, 1.0));
    (world, [faller, menu])
}

#[test]
fn a_frozen_world_keeps_its_time_and_its_bodies_while_the_screen_goes_on() {
    let (mut world, ids) = moving();
    for frozen in [false, true, true, false] {
        world.frozen = frozen;
        world.step(&Tick::new(ms(100)).tapping("jump"));
        assert!(world.input.pressed("jump"));
    }
    assert_eq!((ids.map(|id| world[id].position.x), world.time()), ([20.0, 40.0], ms(200)));
}

#[test]
fn a_hit_stop_lasts_to_the_nearest_tick_and_keeps_presses_and_events_for_its_end() {
    let (mut world, [faller, _]) = moving();
    let waiting = world.attach(faller, Action::wait_for("hit"));
    world.emit(Event::game(faller, "hit", 0.0));
    world.step(&Tick::hz(60).holding("right"));
    world.hit_stop(0.05);
    let ticks = [Tick::hz(60).tapping("jump"), Tick::hz(60).holding("dash"), Tick::hz(60), Tick::hz(60), Tick::hz(60)];
    let seen = ticks.map(|tick| {
        world.step(&tick.holding("right"));
        let pressed = ["jump", "dash", "right"].map(|action| world.input.pressed(action));
        (pressed, world.time().as_millis(), world.is_running(waiting))
    });
    let stopped = ([false; 3], 16, true);
    assert_eq!(seen, [stopped, stopped, stopped, ([true, true, false], 33, false), ([false; 3], 50, false)]);
}

#[test]
fn an_event_during_a_freeze_is_waited_for_once_on_the_screen_and_once_in_the_world() {
    let mut world = World::new(8, 8);
    let ids = [GameObject2D::empty().fixed_to_screen(), GameObject2D::empty()].map(|object| world.spawn(object));
    for id in ids {
        world.attach(id, Action::wait_for("chime").then(Action::by("x", 1.0, 0.0)).forever());
    }
    world.step(&Tick::hz(60));
    world.emit(Event::game(Id::WORLD, "chime", 0.0));
    let counts = [true, true, true, false, false].map(|frozen| {
        world.frozen = frozen;
        world.step(&Tick::hz(60));
        ids.map(|id| world[id].position.x)
    });
    assert_eq!(counts, [[0.0, 0.0], [1.0, 0.0], [1.0, 0.0], [1.0, 1.0], [1.0, 1.0]]);
}
