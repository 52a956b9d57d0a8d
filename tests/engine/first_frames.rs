//! What begins during a step is drawn from its first frame.

use kineo::prelude::*;

use crate::fixtures::letters;
use crate::strip;

/// A gun that rests on `a` and shoots `bcd` at that rate, and a target inside the box of `b`.
fn gun(fps: u32) -> (World, Id) {
    let flash =
        r#"{"cell": 1, "events": ["bang"], "boxes": [{"name": "blast", "x": 0, "y": 0, "width": 1, "height": 1}]}"#;
    let sheet = strip(&format!(
        r#"{{"name": "idle", "frames": [0]}}, {{"name": "shoot", "fps": {fps}, "repeat": 1, "next": "idle", "frames": [{flash}, 2, 3]}}"#
    ));
    let mut world = World::new(1, 1);
    let gun = world.spawn(GameObject2D::new(sheet));
    world.spawn(GameObject2D::empty().at(0.0, 2.0).with_body(Body::new(4.0, 4.0).reporting()));
    (world, gun)
}

/// What is drawn after each of that many steps, and how many frame events and touches came. `attack` is tapped in the first.
fn watch(world: &mut World, steps: usize) -> (String, [usize; 2]) {
    let (mut shown, mut counts) = (String::new(), [0; 2]);
    for step in 0..steps {
        world.step(&if step == 0 { Tick::hz(60).tapping("attack") } else { Tick::hz(60) });
        shown += &letters(&world.screenshot());
        counts[0] += world.events().iter().filter(|it| matches!(it, Event::Frame { .. })).count();
        counts[1] += world.events().iter().filter(|it| matches!(it, Event::TouchBegan(_))).count();
    }
    (shown, counts)
}

fn on_attack(world: &mut World, gun: Id, act: fn(&mut GameObject2D)) {
    world.each_step(gun, move |me, world, _| {
        if world.input.pressed("attack") {
            act(&mut world[me]);
        }
    });
}

#[test]
fn each_way_to_begin_an_animation_in_a_step_shows_every_frame_and_fires_once() {
    let ways: [fn(&mut World, Id); 6] = [
        |world, gun| on_attack(world, gun, |it| it.play("shoot")),
        |world, gun| on_attack(world, gun, |it| *it = it.clone().playing("shoot")),
        |world, gun| {
            world[gun].play("shoot");
            on_attack(world, gun, |it| it.playhead_mut().unwrap().restart());
        },
        |world, gun| {
            world.on_event(gun, |me, world, event| {
                if matches!(event, Event::Pressed(_)) {
                    world[me].play("shoot");
                }
            });
        },
        |world, gun| _ = world.attach(gun, Action::play("shoot")),
        |world, gun| {
            let pressed = Action::wait_until(|_, world| world.input.pressed("attack"));
            world.attach(gun, pressed.then(Action::play_to_end("shoot")).then(Action::play("idle")));
        },
    ];
    for (index, way) in ways.iter().enumerate() {
        let (mut world, gun) = gun(60);
        way(&mut world, gun);
        assert_eq!(watch(&mut world, 5), ("bcdaa".into(), [1, 1]), "way {index}");
    }
}

#[test]
fn the_first_frame_is_shown_for_as_long_as_the_others() {
    let (mut world, gun) = gun(30);
    on_attack(&mut world, gun, |it| it.play("shoot"));
    assert_eq!(watch(&mut world, 7), ("bbccdda".into(), [1, 1]));
}

#[test]
fn a_seek_in_a_step_shows_the_frame_that_it_lands_on() {
    let (mut world, gun) = gun(60);
    on_attack(&mut world, gun, |it| {
        it.play("shoot");
        it.playhead_mut().unwrap().seek(Duration::from_millis(20));
    });
    assert_eq!(watch(&mut world, 3), ("cda".into(), [0, 0]));
}

#[test]
fn an_animation_that_is_played_between_steps_spends_the_next_one() {
    let (mut world, gun) = gun(60);
    world.step(&Tick::hz(60));
    world[gun].play("shoot");
    assert_eq!(letters(&world.screenshot()), "b");
    assert_eq!(watch(&mut world, 3), ("cda".into(), [1, 1]));
}

#[test]
fn a_loop_is_as_exact_after_days_of_play_as_at_first() {
    let mut world = World::new(1, 1);
    world.spawn(GameObject2D::new(strip(r#"{"name": "a", "fps": 20, "frames": [0, 1, 2, 3]}"#)));
    for _ in 0..100 {
        assert_eq!(watch(&mut world.clone(), 12).0, "aabbbcccddda");
        world.step(&Tick::new(Duration::from_secs(3600)));
    }
}
