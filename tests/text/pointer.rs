//! Menus, worked by the mouse and by touch.

use kineo::prelude::*;
use kineo::ui::{Menu, Widget};

use crate::menus::{button, controls, open, values};
use crate::{focused, place_of, press, sounds, step, words};

fn point(world: &mut World, at: Vec2) {
    world.step(&Tick::hz(60).pointing_at(at));
}

fn click(world: &mut World, at: Vec2) {
    world.step(&Tick::hz(60).pointing_at(at).tapping_button(MouseButton::Left));
}

/// Puts a finger on each point in turn, and lifts it.
fn swipe(world: &mut World, points: &[Vec2]) {
    for &point in points {
        world.step(&Tick::hz(60).touching(point));
    }
    step(world);
}

#[test]
fn the_mouse_takes_the_focus_only_when_it_moves() {
    let mut world = open(["a", "b", "c"].map(button));
    let place = place_of(&world, "c");
    point(&mut world, place);
    assert_eq!(focused(&world), "a");
    point(&mut world, place + 1.0);
    assert_eq!(focused(&world), "c");
    press(&mut world, &[Key::Up]);
    point(&mut world, place + 1.0);
    assert_eq!(focused(&world), "b");
}

#[test]
fn a_button_is_picked_when_it_is_let_go_over_it_and_a_disabled_one_refuses() {
    let mut world = open([button("a"), button("b"), button("off").enabled_if(|_| false)]);
    let [a, b, off] = ["a", "b", "off"].map(|name| place_of(&world, name));
    world.step(&Tick::hz(60).pointing_at(a).holding_button(MouseButton::Left));
    point(&mut world, b);
    click(&mut world, b);
    swipe(&mut world, &[a]);
    click(&mut world, off);
    assert_eq!((values(&world).picked.join(" "), sounds(&world)), ("b a".into(), vec!["kineo:refuse".into()]));
}

#[test]
fn a_slider_is_dragged_and_a_choice_goes_by_the_side_that_is_clicked() {
    let mut world = open(controls());
    let choice = place_of(&world, "x");
    let slider = choice - Vec2::Y * 13.0;
    swipe(&mut world, &[slider]);
    assert!((values(&world).amount - 0.5).abs() < 0.03, "{}", values(&world).amount);
    swipe(&mut world, &[slider, vec2(319.0, 0.0)]);
    click(&mut world, choice - Vec2::X * 20.0);
    assert_eq!((values(&world).amount, values(&world).index), (1.0, 2));
    click(&mut world, choice + Vec2::X * 20.0);
    assert_eq!(values(&world).index, 0);
}

#[test]
fn a_list_scrolls_by_the_wheel_by_a_swipe_and_by_its_bar_and_none_of_those_picks() {
    let mut world = open([Widget::list(3, ["a", "b", "c", "d", "e", "f"].map(button))]);
    let bottom = place_of(&world, "c");
    world.step(&Tick::hz(60).tapping_button(MouseButton::WheelDown));
    assert_eq!(words(&world), ["b", "c", "d"]);
    swipe(&mut world, &[bottom, bottom - Vec2::Y * 27.0]);
    assert_eq!(words(&world), ["d", "e", "f"]);
    click(&mut world, bottom + vec2(34.0, -30.0));
    assert_eq!((words(&world), values(&world).picked.len()), (vec!["a", "b", "c"], 0));
}

#[test]
fn a_tap_outside_goes_back_but_a_click_does_not() {
    let mut world = open([button("a")]);
    click(&mut world, Vec2::ONE);
    assert!(world.input_owner().is_some());
    swipe(&mut world, &[Vec2::ONE]);
    assert_eq!(world.input_owner(), None);

    // With no panel, a player cannot see where the outside begins.
    Menu::new([button("a")]).without_panel().open(&mut world);
    swipe(&mut world, &[Vec2::ONE]);
    assert!(world.input_owner().is_some());
}

#[test]
fn the_pointer_follows_a_menu_that_the_game_has_moved() {
    let mut world = open([button("a"), button("b")]);
    let menu = world.input_owner().unwrap();
    world[menu].position = vec2(-90.0, 40.0);
    step(&mut world);
    let place = place_of(&world, "b");
    click(&mut world, place);
    assert_eq!(values(&world).picked, ["b"]);
}
