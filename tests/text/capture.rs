//! Giving the input to one screen at a time.

use kineo::prelude::*;

use crate::step;

fn heard(world: &mut World, actions: &[&str]) -> String {
    world.step(&actions.iter().fold(Tick::hz(60), |tick, action| tick.holding(action)));
    let event = |event: &Event| match event {
        Event::Pressed(action) => Some(format!("+{action}")),
        Event::Released(action) => Some(format!("-{action}")),
        _ => None,
    };
    let held = ["right", "jump", "dash"].into_iter().filter(|it| world.input.held(it) || world.input.pressed(it));
    Vec::from_iter(world.events().iter().filter_map(event).chain(held.map(String::from))).join(" ")
}

#[test]
fn the_game_sees_nothing_meanwhile_and_afterwards_no_press_but_a_lean() {
    let mut world = World::new(8, 8);
    let screen = world.spawn(GameObject2D::empty());
    assert_eq!(heard(&mut world, &["dash", "attack"]), "+attack +dash dash");
    world.capture_input(screen);
    assert_eq!(heard(&mut world, &["dash", "jump", "right"]), "-attack");
    world.despawn(screen);
    assert_eq!(heard(&mut world, &["dash", "jump", "right"]), "right dash");
    assert!(!world.input.pressed("right"));
    assert_eq!(heard(&mut world, &[]), "-dash");
    assert_eq!(heard(&mut world, &["jump"]), "+jump jump");
}

#[test]
fn only_the_top_one_reads_and_no_press_is_read_twice() {
    let mut world = World::new(8, 8);
    let [lower, upper] = [(); 2].map(|()| world.spawn(GameObject2D::empty()));
    let reads =
        |world: &mut World| [lower, upper].map(|it| world.read_captured_input(it, |input| input.pressed("jump")));
    world.capture_input(lower);
    world.step(&Tick::hz(60).tapping("jump"));
    assert_eq!(reads(&mut world), [Some(true), None]);
    world.capture_input(upper);
    assert_eq!((reads(&mut world), world.input_owner()), ([None, None], Some(upper)));
    world.step(&Tick::hz(60).tapping("jump"));
    assert_eq!(reads(&mut world), [None, Some(true)]);
    world.release_input(upper);
    assert_eq!(reads(&mut world), [None, None]);
    step(&mut world);
    assert_eq!(reads(&mut world), [Some(false), None]);
}
