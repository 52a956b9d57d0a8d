//! What the benchmarks in a window share: opening it, checking the two sides against each other, and reporting.

use std::process::{Command, ExitCode};
use std::time::Duration;

use macroquad::prelude::*;

use crate::scene;

pub trait Side {
    /// Everything up to the GL flush.
    fn prepare(&mut self);
    /// Sends what was prepared to GL.
    fn flush(&mut self);
}

/// Runs `body` in a window of the scene's size that does not wait for the display.
pub fn in_window(body: impl Future<Output = ()> + 'static) -> ExitCode {
    if cfg!(target_os = "linux") && std::env::var_os("DISPLAY").is_none() {
        let again = Command::new("xvfb-run").arg("-a").args(std::env::args_os()).status();
        let status = again.expect("the benchmark needs a display, or `xvfb-run`");
        return if status.success() { ExitCode::SUCCESS } else { ExitCode::FAILURE };
    }
    let (window_width, window_height) = (scene::WIDTH as i32, scene::HEIGHT as i32);
    let mut conf = Conf { window_width, window_height, ..Conf::default() };
    conf.platform.swap_interval = Some(0);
    macroquad::Window::from_config(conf, body);
    ExitCode::SUCCESS
}

/// Draws one more frame of each side, and compares what the window then holds.
pub fn assert_same_picture(name: &str, sides: &mut [Box<dyn Side>; 2]) {
    let [plain, engine] = sides.each_mut().map(|side| {
        clear_background(BLACK);
        side.prepare();
        side.flush();
        get_screen_data().bytes
    });
    assert!(plain.iter().step_by(4).any(|&red| red > 0), "{name}: nothing was drawn");
    assert!(plain == engine, "{name}: the two sides drew different pictures");
}

pub fn report(name: &str, times: [Vec<Duration>; 2]) {
    let [plain, engine] = times.map(|mut times| {
        times.sort();
        times[times.len() / 2].as_secs_f64() * 1e3
    });
    println!("{name}: macroquad {plain:.3} ms, kineo {engine:.3} ms");
    println!("ratio {name} {:.2}", plain / engine);
}
