//! Whole frames where OpenGL is emulated: kineo's software renderer beside plain macroquad, in alternating rounds.
//!
//! A frame runs from the start of its update to the start of the next, so it includes the swap. It is timed in the
//! CPU time of all threads, since the emulator draws on threads of its own.

#[path = "../sprites/engine.rs"]
mod engine;
#[path = "../sprites/harness.rs"]
mod harness;
#[path = "../sprites/plain.rs"]
mod plain;
#[path = "../sprites/scene.rs"]
mod scene;
#[path = "../sprites/world.rs"]
mod world;

use std::process::ExitCode;

use cpu_time::ProcessTime;
use harness::Side;
use kineo::{Renderer, RendererKind};
use macroquad::window::next_frame;

const ROUNDS: usize = 15;
const FRAMES_A_ROUND: usize = 8;

fn main() -> ExitCode {
    harness::in_window(async {
        if Renderer::new().unwrap().kind() != RendererKind::Software {
            return println!("software-10k: skipped, as this OpenGL is not emulated; on Linux, unset DISPLAY");
        }
        compare("software-10k", 10_000).await;
    })
}

async fn compare(name: &str, count: usize) {
    let mut engine = engine::Engine::new(count, RendererKind::Auto);
    let mut plain = plain::Plain::new(count);
    let mut sides: [&mut dyn Side; 2] = [&mut plain, &mut engine];
    let mut times = [Vec::new(), Vec::new()];
    for _ in 0..ROUNDS {
        for (side, times) in sides.iter_mut().zip(&mut times) {
            for _ in 0..FRAMES_A_ROUND {
                let start = ProcessTime::now();
                side.prepare();
                side.flush();
                next_frame().await;
                times.push(start.elapsed());
            }
        }
    }
    harness::assert_same_picture(name, plain, engine);
    harness::report(name, times);
}
