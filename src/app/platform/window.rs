//! The open window: closing it, full screen, and showing each frame.

use macroquad::input::{KeyCode, is_key_down, is_key_pressed, is_quit_requested, prevent_quit};
use macroquad::window::{next_frame, set_fullscreen};

pub(in crate::app) struct Window {
    is_fullscreen: bool,
}

impl Window {
    pub fn new(is_fullscreen: bool) -> Self {
        // The loop must end by itself when the window is closed, so that it can save the screenshot and the GIF.
        prevent_quit();
        Self { is_fullscreen }
    }

    pub fn is_closing(&self) -> bool {
        is_quit_requested()
    }

    /// Switches full screen on F11 or Alt+Enter. On the web, the page's script does that.
    pub fn handle_fullscreen_keys(&mut self) {
        let is_alt_down = is_key_down(KeyCode::LeftAlt) || is_key_down(KeyCode::RightAlt);
        if !cfg!(web) && (is_key_pressed(KeyCode::F11) || is_alt_down && is_key_pressed(KeyCode::Enter)) {
            self.is_fullscreen = !self.is_fullscreen;
            set_fullscreen(self.is_fullscreen);
        }
    }

    pub async fn next_frame(&self) {
        next_frame().await;
    }
}
