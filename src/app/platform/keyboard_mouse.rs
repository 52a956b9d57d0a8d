//! The window's keyboard and mouse events, fed to [`Controls`] in the order that they came.

use glam::{UVec2, vec2};
use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::input::{is_mouse_button_down, is_mouse_button_released};
use macroquad::miniquad::{self, EventHandler, KeyCode, KeyMods};

use super::letterbox;
use crate::input::{Button, Controls, Key, MouseButton, with_all_keys};
use crate::world::World;

const MOUSE_BUTTONS: [(miniquad::MouseButton, MouseButton); 3] = [
    (miniquad::MouseButton::Left, MouseButton::Left),
    (miniquad::MouseButton::Middle, MouseButton::Middle),
    (miniquad::MouseButton::Right, MouseButton::Right),
];

impl Controls {
    /// Takes what has happened in macroquad's window, and on any gamepad, since the last call.
    ///
    /// Call it once a frame, inside that window.
    pub fn poll(&mut self, world: &World) {
        let subscription = *self.subscription.get_or_insert_with(register_input_subscriber);
        repeat_all_miniquad_input(
            &mut EventForwarder { controls: self, game_size: world.picture_size() },
            subscription,
        );
        // On X11 no release arrives from outside the window. macroquad clears its own state as the mouse leaves.
        for (theirs, ours) in MOUSE_BUTTONS {
            if is_mouse_button_released(theirs) && !is_mouse_button_down(theirs) {
                self.release(ours);
            }
        }
        self.poll_pads(world.input.dead_zone());
    }
}

macro_rules! define_key_conversions {
    ($($key:ident),*) => {
        fn key_of(code: KeyCode) -> Option<Key> {
            match code {
                $(KeyCode::$key => Some(Key::$key),)*
                _ => None,
            }
        }

        fn code_of(key: Key) -> KeyCode {
            match key {
                $(Key::$key => KeyCode::$key,)*
            }
        }
    };
}
with_all_keys!(define_key_conversions);

/// Whether the key went down in this frame. Unlike a game's actions, this works while no ticks run.
pub(in crate::app) fn is_key_pressed(key: Key) -> bool {
    macroquad::input::is_key_pressed(code_of(key))
}

pub(in crate::app) fn is_key_down(key: Key) -> bool {
    macroquad::input::is_key_down(code_of(key))
}

/// Whether the left mouse button went down in this frame.
pub(in crate::app) fn is_clicked() -> bool {
    macroquad::input::is_mouse_button_pressed(miniquad::MouseButton::Left)
}

fn button_of(button: miniquad::MouseButton) -> Option<MouseButton> {
    MOUSE_BUTTONS.into_iter().find_map(|(theirs, ours)| (theirs == button).then_some(ours))
}

struct EventForwarder<'a> {
    controls: &'a mut Controls,
    game_size: UVec2,
}

impl EventHandler for EventForwarder<'_> {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn key_down_event(&mut self, code: KeyCode, _: KeyMods, _is_repeat: bool) {
        // An auto-repeat is ignored while the key is down, and presses it again after a loss of focus released it.
        if let Some(key) = key_of(code) {
            self.controls.press(key);
        }
    }

    fn key_up_event(&mut self, code: KeyCode, _: KeyMods) {
        if let Some(key) = key_of(code) {
            self.controls.release(key);
        }
        // macOS sends no key-up events while Command is down.
        if cfg!(target_os = "macos") && matches!(code, KeyCode::LeftSuper | KeyCode::RightSuper) {
            self.controls.release_matching(|button| matches!(button, Button::Key(_)));
        }
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        let picture = letterbox::current(self.game_size);
        self.controls.point_at((vec2(x, y) - picture.min()) * self.game_size.as_vec2() / picture.size());
    }

    fn mouse_button_down_event(&mut self, button: miniquad::MouseButton, x: f32, y: f32) {
        self.mouse_motion_event(x, y);
        if let Some(button) = button_of(button) {
            // On Windows, the previous release is lost if it happened outside the window.
            self.controls.release(button);
            self.controls.press(button);
        }
    }

    fn mouse_button_up_event(&mut self, button: miniquad::MouseButton, x: f32, y: f32) {
        self.mouse_motion_event(x, y);
        if let Some(button) = button_of(button) {
            self.controls.release(button);
        }
    }

    fn mouse_wheel_event(&mut self, _: f32, y: f32) {
        if y != 0.0 {
            let notch = if y > 0.0 { MouseButton::WheelUp } else { MouseButton::WheelDown };
            self.controls.press(notch);
            self.controls.release(notch);
        }
    }

    /// Also sent for a loss of focus, after which no release would arrive. Gamepads keep reporting.
    fn window_minimized_event(&mut self) {
        self.controls.release_matching(|button| !matches!(button, Button::Pad(_)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::PadButton;
    use crate::time::Tick;

    #[test]
    fn losing_the_focus_lets_go_of_keys_and_not_of_pads() {
        let (mut world, mut controls) = (World::new(1, 1), Controls::new());
        controls.press(Key::Space);
        controls.press(PadButton::Right);
        EventForwarder { controls: &mut controls, game_size: UVec2::ONE }.window_minimized_event();
        world.step(&controls.fill(Tick::hz(60), &world.input));
        assert_eq!(["jump", "right"].map(|action| world.input.held(action)), [false, true]);
    }
}
