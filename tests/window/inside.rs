//! Runs a test's own code inside a window.

use std::process::{Command, Stdio};

use macroquad::window::Conf;

use crate::screen::Screen;

/// Set in the process that has the window.
pub const INSIDE: &str = "KINEO_TEST_IN_WINDOW";

pub fn this_test() -> Command {
    let mut again = Command::new(std::env::current_exe().unwrap());
    again.args([std::thread::current().name().unwrap(), "--exact", "--ignored"]).stdout(Stdio::piped());
    again
}

/// A process can have one window, so the calling test runs again in a process of its own, where `body` gets it.
pub fn in_window(width: i32, height: i32, body: impl Future<Output = ()> + 'static) {
    in_window_with(&[], width, height, body);
}

/// The same with some environment variables, by which Mesa behaves as other drivers do.
pub fn in_window_with(variables: &[(&str, &str)], width: i32, height: i32, body: impl Future<Output = ()> + 'static) {
    if std::env::var_os(INSIDE).is_some() {
        return macroquad::Window::from_config(
            Conf { window_title: "test".into(), window_width: width, window_height: height, ..Conf::default() },
            body,
        );
    }
    let screen = Screen::start();
    let mut child = screen.launch(this_test().env(INSIDE, "1").envs(variables.iter().copied()));
    let output = std::io::read_to_string(child.0.stdout.take().unwrap()).unwrap();
    assert!(child.0.wait().unwrap().success() && output.contains("1 passed"), "{output}");
}
