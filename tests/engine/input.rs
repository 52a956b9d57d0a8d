//! Buttons to actions.

use kineo::prelude::*;
use kineo::{Button, Controls};

use crate::ms;

fn step(world: &mut World, controls: &mut Controls) -> [bool; 3] {
    world.step(&controls.fill(Tick::hz(60), &world.input));
    [world.input.pressed("jump"), world.input.held("jump"), world.input.released("jump")]
}

#[test]
fn a_press_is_seen_once_then_held_then_released() {
    let (mut world, mut controls) = (World::new(8, 8), Controls::new());
    controls.press(Key::Space);
    assert_eq!(step(&mut world, &mut controls), [true, true, false]);
    assert_eq!(world.events(), [Event::Pressed("jump".into())]);
    assert_eq!(step(&mut world, &mut controls), [false, true, false]);
    controls.release(Key::Space);
    assert_eq!(step(&mut world, &mut controls), [false, false, true]);
    assert_eq!(world.events(), [Event::Released("jump".into())]);
}

#[test]
fn a_tap_is_one_press_in_a_frame_with_no_tick_and_in_one_with_two() {
    let (mut world, mut controls) = (World::new(8, 8), Controls::new());
    let mut clock = Clock::new().with_step(Step::Fixed(50)).with_smoothing(0.0);
    let mut frame = |millis, has_tap| {
        if has_tap {
            controls.press(Key::Space);
            controls.release(Key::Space);
        }
        clock.advance(ms(millis)).map(|_| step(&mut world, &mut controls)[0]).collect::<Vec<_>>()
    };
    assert_eq!(frame(10, false), [false]);
    assert_eq!(frame(10, true), [false; 0]);
    assert_eq!(frame(20, false), [true]);
    assert_eq!(frame(40, true), [true, false]);
}

#[test]
fn two_keys_of_one_action_act_as_one() {
    let (mut world, mut controls) = (World::new(8, 8), Controls::new());
    controls.press(Key::Space);
    step(&mut world, &mut controls);
    controls.press(Key::Z);
    controls.release(Key::Space);
    assert_eq!(step(&mut world, &mut controls), [false, true, false]);
}

#[test]
fn letting_go_and_pressing_again_within_a_tick_is_a_new_press() {
    let (mut world, mut controls) = (World::new(8, 8), Controls::new());
    controls.press(Key::Space);
    step(&mut world, &mut controls);
    controls.release(Key::Space);
    controls.press(Key::Space);
    assert_eq!(step(&mut world, &mut controls), [true, true, true]);
    assert_eq!(world.events(), [Event::Released("jump".into()), Event::Pressed("jump".into())]);
}

#[test]
fn a_menu_can_rebind_an_action_to_whatever_is_pressed() {
    let (mut world, mut controls) = (World::new(8, 8), Controls::new());
    controls.press(MouseButton::Right);
    step(&mut world, &mut controls);
    assert_eq!(world.input.pressed_button(), Some(Button::Mouse(MouseButton::Right)));
    world.input.rebind("jump", world.input.pressed_button());
    assert_eq!(step(&mut world, &mut controls), [false, false, false]);
    controls.release(MouseButton::Right);
    controls.press(MouseButton::Right);
    assert_eq!(step(&mut world, &mut controls), [true, true, false]);
    controls.release_all();
    controls.press(Key::Space);
    assert_eq!(step(&mut world, &mut controls), [false, false, true]);
}

#[test]
fn the_pointer_stays_where_it_was_last_seen() {
    let mut world = World::new(8, 8);
    world.view.position = vec2(100.0, 0.0);
    world.step(&Tick::hz(60).pointing_at(vec2(3.0, 4.0)));
    world.step(&Tick::hz(60));
    assert_eq!(world.view.to_world(world.input.pointer()), vec2(103.0, 4.0));
}

#[test]
fn a_mistyped_action_is_reported_once_with_the_nearest_name() {
    let mut world = World::new(8, 8);
    for _ in 0..3 {
        world.step(&Tick::hz(60).holding("rihgt"));
        assert!(!world.input.held("jmup"));
    }
    let helps: Vec<_> = world.diagnostics().iter().map(|it| it.help().unwrap().to_owned()).collect();
    assert_eq!(helps, ["did you mean `right`?", "did you mean `jump`?"]);
    assert_eq!(world.diagnostics()[1].file(), Some(file!().as_ref()));
}
