//! What the benchmarks in a window share: opening it, checking the two sides against each other, and reporting.

use std::process::{Command, ExitCode};
use std::time::Duration;

use macroquad::prelude::*;

use crate::engine::Engine;
use crate::plain::Plain;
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
///
/// A plain sum of `f32` moves drifts by rounding, and kineo's does not, so the baseline draws at kineo's positions.
pub fn assert_same_picture(name: &str, mut plain: Plain, mut engine: Engine) {
    let picture = |side: &mut dyn Side| {
        clear_background(BLACK);
        side.prepare();
        side.flush();
        get_screen_data().bytes
    };
    let (of_engine, positions) = (picture(&mut engine), engine.positions());
    // Rounding makes a few sprites bounce a frame sooner or later.
    let strays = plain.stop_at(&positions);
    assert!(strays * 200 < positions.len(), "{name}: the two sides moved {strays} sprites differently");
    let of_plain = picture(&mut plain);
    assert!(of_plain.iter().step_by(4).any(|&red| red > 0), "{name}: nothing was drawn");
    assert!(of_plain == of_engine, "{name}: the two sides drew different pictures");
}

pub fn report(name: &str, times: [Vec<Duration>; 2]) {
    let [plain, engine] = times.map(|mut times| {
        times.sort();
        times[times.len() / 2].as_secs_f64() * 1e3
    });
    println!("{name}: macroquad {plain:.3} ms, kineo {engine:.3} ms");
    println!("ratio {name} {:.2}", plain / engine);
}
