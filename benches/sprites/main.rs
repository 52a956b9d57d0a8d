//! Moving, animated sprites: kineo beside plain macroquad, in alternating rounds of one run.
//!
//! Each side is timed, in its thread's CPU time, from the start of its update until its vertices or instances are
//! ready for GL. With `--whole-frames`, wall time up to the finished picture is measured too; that needs a real GPU
//! to mean anything.

mod engine;
mod harness;
mod plain;
mod scene;
mod world;

use std::process::ExitCode;
use std::time::{Duration, Instant};

use cpu_time::ThreadTime;
use harness::{Side, report};
use kineo::RendererKind;
use macroquad::prelude::*;

const ROUNDS: usize = 21;
const FRAMES_A_ROUND: usize = 8;

fn main() -> ExitCode {
    harness::in_window(async {
        compare("sprites-10k", 10_000).await;
        compare("sprites-100k", 100_000).await;
    })
}

async fn compare(name: &str, count: usize) {
    let mut engine = engine::Engine::new(count, RendererKind::Gpu);
    let mut plain = plain::Plain::new(count);
    let mut sides: [&mut dyn Side; 2] = [&mut plain, &mut engine];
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
    let wants_whole_frames = std::env::args().any(|argument| argument == "--whole-frames");
    let whole_times = if wants_whole_frames { Some(whole_frames(&mut sides).await) } else { None };
    harness::assert_same_picture(name, plain, engine);
    report(name, times);
    if let Some(times) = whole_times {
        report(&format!("{name}-whole"), times);
    }
}

async fn whole_frames(sides: &mut [&mut dyn Side; 2]) -> [Vec<Duration>; 2] {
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
