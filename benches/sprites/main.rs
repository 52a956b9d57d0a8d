//! Moving, animated sprites: kineo beside plain macroquad, in alternating rounds of one run.
//!
//! Each side is timed, in its thread's CPU time, from the start of its update until its vertices or instances are
//! ready for GL. With `--whole-frames`, wall time up to the finished picture is measured too; that needs a real GPU
//! to mean anything.

mod engine;
mod plain;
mod scene;

use std::process::{Command, ExitCode};
use std::time::{Duration, Instant};

use cpu_time::ThreadTime;
use macroquad::prelude::*;

const ROUNDS: usize = 21;
const FRAMES_A_ROUND: usize = 8;

trait Side {
    /// Everything up to the GL flush.
    fn prepare(&mut self);
    /// Sends what was prepared to GL.
    fn flush(&mut self);
}

fn main() -> ExitCode {
    if cfg!(target_os = "linux") && std::env::var_os("DISPLAY").is_none() {
        let again = Command::new("xvfb-run").arg("-a").args(std::env::args_os()).status();
        let status = again.expect("the benchmark needs a display, or `xvfb-run`");
        return if status.success() { ExitCode::SUCCESS } else { ExitCode::FAILURE };
    }
    let (window_width, window_height) = (scene::WIDTH as i32, scene::HEIGHT as i32);
    let mut conf = Conf { window_width, window_height, ..Conf::default() };
    conf.platform.swap_interval = Some(0);
    macroquad::Window::from_config(conf, async {
        compare("sprites-10k", 10_000).await;
        compare("sprites-100k", 100_000).await;
    });
    ExitCode::SUCCESS
}

async fn compare(name: &str, count: usize) {
    let mut sides: [Box<dyn Side>; 2] = [Box::new(plain::Plain::new(count)), Box::new(engine::Engine::new(count))];
    let mut times = [Vec::new(), Vec::new()];
    for _ in 0..ROUNDS {
        for (side, times) in sides.iter_mut().zip(&mut times) {
            for _ in 0..FRAMES_A_ROUND {
                let start = ThreadTime::now();
                side.prepare();
                times.push(start.elapsed());
                // Drops macroquad's batches undrawn.
                clear_background(BLACK);
            }
        }
        next_frame().await;
    }
    let [plain, engine] = sides.each_mut().map(|side| {
        clear_background(BLACK);
        side.prepare();
        side.flush();
        get_screen_data().bytes
    });
    assert!(plain.iter().step_by(4).any(|&red| red > 0), "{name}: nothing was drawn");
    assert!(plain == engine, "{name}: the two sides drew different pictures");
    report(name, times);

    if std::env::args().any(|argument| argument == "--whole-frames") {
        report(&format!("{name}-whole"), whole_frames(&mut sides).await);
    }
}

async fn whole_frames(sides: &mut [Box<dyn Side>; 2]) -> [Vec<Duration>; 2] {
    let mut times = [Vec::new(), Vec::new()];
    for _ in 0..ROUNDS {
        for (side, times) in sides.iter_mut().zip(&mut times) {
            next_frame().await;
            let start = Instant::now();
            for _ in 0..FRAMES_A_ROUND {
                side.prepare();
                side.flush();
            }
            // Reading the picture back waits for the GPU.
            get_screen_data();
            times.push(start.elapsed() / FRAMES_A_ROUND as u32);
        }
    }
    times
}

fn report(name: &str, times: [Vec<Duration>; 2]) {
    let [plain, engine] = times.map(|mut times| {
        times.sort();
        times[times.len() / 2].as_secs_f64() * 1e3
    });
    println!("{name}: macroquad {plain:.3} ms, kineo {engine:.3} ms");
    println!("ratio {name} {:.2}", plain / engine);
}
