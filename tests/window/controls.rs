//! `Controls::poll`, with a real mouse and keyboard.

use std::process::Command;
use std::time::Instant;

use kineo::Controls;
use kineo::prelude::*;
use macroquad::window::next_frame;

use crate::inside::in_window;
use crate::screen::{LOSE_FOCUS, PATIENCE};

/// A game that is three times its size in a window of 1001×701, with its corner at 20, 80.
struct Game(World, Controls);

impl Game {
    async fn start() -> Self {
        let (mut world, mut controls) = (World::new(320, 180), Controls::new());
        world.input.bind("fire", MouseButton::Left);
        controls.poll(&world);
        next_frame().await;
        Self(world, controls)
    }

    /// Runs `xdotool`, and steps until the input is as expected.
    async fn expect(&mut self, xdotool: &str, is_so: impl Fn(&kineo::Input) -> bool) {
        assert!(Command::new("xdotool").args(xdotool.split(' ')).status().unwrap().success());
        let (Self(world, controls), start) = (self, Instant::now());
        while !is_so(&world.input) {
            assert!(start.elapsed() < PATIENCE, "nothing came of `{xdotool}`");
            next_frame().await;
            controls.poll(world);
            world.step(&controls.fill(Tick::hz(60), &world.input));
        }
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_click_arrives_as_an_action_at_its_place_in_game_pixels() {
    in_window(1001, 701, async {
        let mut game = Game::start().await;
        game.expect("mousemove 320 230 click 1", |input| input.pressed("fire")).await;
        assert_eq!(game.0.input.pointer(), vec2(100.0, 50.0));
    });
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_button_that_comes_up_outside_the_window_does_not_stick() {
    in_window(1001, 701, async {
        let mut game = Game::start().await;
        game.expect("mousemove 320 230 mousedown 1", |input| input.held("fire")).await;
        // In a frame, macroquad ends the hold that X11 takes on the mouse at a press.
        next_frame().await;
        next_frame().await;
        game.expect("mousemove 1200 230 mouseup 1", |input| !input.held("fire")).await;
    });
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn losing_the_focus_lets_go_of_a_key() {
    in_window(1001, 701, async {
        let mut game = Game::start().await;
        game.expect("mousemove 320 230 keydown Right", |input| input.held("right")).await;
        game.expect(&format!("mousemove 1200 230 {LOSE_FOCUS}"), |input| !input.held("right")).await;
    });
}
