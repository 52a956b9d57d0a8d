//! All overlapping pairs among 100,000 moving boxes. Each `ratio` is the time of the faster of `parry2d` and
//! `broccoli` over kineo's. The rows after `broad-sparse` and `broad-dense` are cases that break grids and sorts.
//!
//! An argument picks the rows whose names contain it.

mod engine;
mod peers;
mod scene;

use std::time::Duration;

use cpu_time::ThreadTime;
use kineo::prelude::*;

use engine::Engine;
use peers::{Broccoli, Parry};
use scene::{COUNT, Side, Thing, far_apart, in_one_spot, mostly_still, scatter, with_huge_boxes};

const ROUNDS: usize = 15;
const STEPS_A_ROUND: usize = 4;

fn sorted(mut pairs: Vec<[u32; 2]>) -> Vec<[u32; 2]> {
    pairs.iter_mut().for_each(|pair| pair.sort_unstable());
    pairs.sort_unstable();
    pairs
}

/// `turnover` boxes are replaced in each step.
fn compare(name: &str, things: &[Thing], turnover: usize) {
    let mut sides: [Box<dyn Side>; 3] =
        [Box::new(Engine::new(things)), Box::new(Parry::new(things)), Box::new(Broccoli::new(things))];
    let (tick, mut times, mut count) = (Tick::hz(60), <[Vec<Duration>; 3]>::default(), 0);
    for round in 0..ROUNDS {
        for (side, times) in sides.iter_mut().zip(&mut times) {
            let start = ThreadTime::now();
            for step in round * STEPS_A_ROUND..(round + 1) * STEPS_A_ROUND {
                for place in (step * turnover..(step + 1) * turnover).map(|turn| turn * 7919 % things.len()) {
                    let Vec2 { x, y } = things[place].position;
                    side.replace(place, Thing { position: vec2(y, x), ..things[place] });
                }
                side.step(&tick);
            }
            times.push(start.elapsed() / STEPS_A_ROUND as u32);
        }
        let [ours, parry, broccoli] = sides.each_ref().map(|side| sorted(side.pairs()));
        assert!(!ours.is_empty() && ours == parry && ours == broccoli, "{name}: the pairs differ in round {round}");
        count = ours.len();
    }
    times.iter_mut().for_each(|times| times.sort());
    let [ours, parry, broccoli] = times.map(|times| times[ROUNDS / 2].as_secs_f64() * 1e3);
    eprintln!("{name}: {count} pairs; kineo {ours:.2} ms, parry2d {parry:.2} ms, broccoli {broccoli:.2} ms");
    println!("ratio {name} {:.2}", parry.min(broccoli) / ours);
}

fn main() {
    let filter = std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    let rows = [
        ("broad-sparse", scatter(COUNT, 32.0), 0),
        ("broad-dense", scatter(COUNT, 16.0), 0),
        ("broad-huge", with_huge_boxes(scatter(COUNT, 32.0)), 0),
        ("broad-still", mostly_still(scatter(COUNT, 32.0)), 0),
        ("broad-apart", far_apart(scatter(COUNT, 32.0)), 0),
        ("broad-turnover", scatter(COUNT, 32.0), COUNT / 100),
        ("broad-one-spot", in_one_spot(500), 0),
    ];
    for (name, things, turnover) in rows.iter().filter(|(name, ..)| name.contains(&filter)) {
        compare(name, things, *turnover);
    }
}
