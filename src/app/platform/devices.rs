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
        repeat_all_miniquad_input(&mut Feed { controls: self, game: world.picture_size() }, subscription);
        // On X11 no release arrives from outside the window. macroquad lets go as the mouse leaves, with no event.
        for (theirs, ours) in MOUSE_BUTTONS {
            if is_mouse_button_released(theirs) && !is_mouse_button_down(theirs) {
                self.release(ours);
            }
        }
        self.poll_pads(world.input.dead_zone());
    }
}

macro_rules! define_key_of {
    ($($key:ident),*) => {
        fn key_of(code: KeyCode) -> Option<Key> {
            match code {
                $(KeyCode::$key => Some(Key::$key),)*
                _ => None,
            }
        }
    };
}
with_all_keys!(define_key_of);

fn button_of(button: miniquad::MouseButton) -> Option<MouseButton> {
    MOUSE_BUTTONS.into_iter().find_map(|(theirs, ours)| (theirs == button).then_some(ours))
}

struct Feed<'a> {
    controls: &'a mut Controls,
    game: UVec2,
}

impl EventHandler for Feed<'_> {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn key_down_event(&mut self, code: KeyCode, _: KeyMods, _is_repeat: bool) {
        // A repeat is no new press while the key is down, and restores one that a loss of focus let go of.
        key_of(code).into_iter().for_each(|key| self.controls.press(key));
    }

    fn key_up_event(&mut self, code: KeyCode, _: KeyMods) {
        key_of(code).into_iter().for_each(|key| self.controls.release(key));
        // macOS tells of no key that comes up while Command is down.
        if cfg!(target_os = "macos") && matches!(code, KeyCode::LeftSuper | KeyCode::RightSuper) {
            self.controls.release_those(|button| matches!(button, Button::Key(_)));
        }
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        let picture = letterbox::current(self.game);
        self.controls.point_at((vec2(x, y) - picture.min()) * self.game.as_vec2() / picture.size());
    }

    fn mouse_button_down_event(&mut self, button: miniquad::MouseButton, x: f32, y: f32) {
        self.mouse_motion_event(x, y);
        if let Some(button) = button_of(button) {
            // On Windows its last release is lost if that was outside the window.
            self.controls.release(button);
            self.controls.press(button);
        }
    }

    fn mouse_button_up_event(&mut self, button: miniquad::MouseButton, x: f32, y: f32) {
        self.mouse_motion_event(x, y);
        button_of(button).into_iter().for_each(|button| self.controls.release(button));
    }

    fn mouse_wheel_event(&mut self, _: f32, y: f32) {
        if y != 0.0 {
            let notch = if y > 0.0 { MouseButton::WheelUp } else { MouseButton::WheelDown };
            self.controls.press(notch);
            self.controls.release(notch);
        }
    }

    /// Also sent for a loss of focus, after which no release would arrive. Pads are still heard.
    fn window_minimized_event(&mut self) {
        self.controls.release_those(|button| !matches!(button, Button::Pad(_)));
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
        Feed { controls: &mut controls, game: UVec2::ONE }.window_minimized_event();
        world.step(&controls.fill(Tick::hz(60), &world.input));
        assert_eq!(["jump", "right"].map(|action| world.input.held(action)), [false, true]);
    }
}
