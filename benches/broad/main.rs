//! All overlapping pairs among 100,000 moving boxes. Each `ratio` is the time of the faster of `parry2d` and
//! `broccoli` over kineo's. The rows after `broad-sparse` and `broad-dense` are cases that break grids and sorts.
//!
//! An argument picks the rows whose names contain it.

mod engine;
mod peers;
mod scene;

use std::collections::BTreeSet;
use std::time::Duration;

use cpu_time::ThreadTime;
use kineo::prelude::*;

use engine::Engine;
use peers::{Broccoli, Parry};
use scene::{COUNT, Side, Thing, far_apart, in_one_spot, mostly_still, scatter, with_huge_boxes};

const ROUNDS: usize = 15;
const STEPS_A_ROUND: usize = 4;

fn pairs_of(side: &dyn Side) -> BTreeSet<[u32; 2]> {
    side.pairs().into_iter().map(|[a, b]| [a.min(b), a.max(b)]).collect()
}

/// Whether two boxes meet so narrowly, or miss so narrowly, that the rounding of an `f32` decides which.
fn only_graze(a: &Thing, b: &Thing) -> bool {
    let [[a_min, a_max], [b_min, b_max]] = [a.corners(), b.corners()];
    let overlap = (a_max.min(b_max) - a_min.max(b_min)).min_element();
    overlap.abs() <= 4.0 * f32::EPSILON * a_max.abs().max(b_max.abs()).max_element()
}

/// A plain sum of `f32` moves drifts by rounding, and kineo's does not, so the peers look again at kineo's positions.
fn have_same_pairs(engine: &Engine, parry: &mut Parry, broccoli: &mut Broccoli) -> bool {
    let (things, ours) = (engine.things(), pairs_of(engine));
    let is_near = |(a, b): (&Thing, &Thing)| a.position.abs_diff_eq(b.position, 0.25);
    let moved_alike = [&parry.things, &broccoli.things].iter().all(|theirs| theirs.iter().zip(&things).all(is_near));
    parry.things.clone_from(&things);
    broccoli.things.clone_from(&things);
    let agrees = |peer: &mut dyn Side| {
        peer.step(&Tick::new(Duration::ZERO));
        ours.symmetric_difference(&pairs_of(peer)).all(|&[a, b]| only_graze(&things[a as usize], &things[b as usize]))
    };
    moved_alike && !ours.is_empty() && agrees(parry) && agrees(broccoli)
}

/// `turnover` boxes are replaced in each step.
fn compare(name: &str, things: &[Thing], turnover: usize) {
    let (mut engine, mut parry, mut broccoli) = (Engine::new(things), Parry::new(things), Broccoli::new(things));
    let (tick, mut times) = (Tick::hz(60), <[Vec<Duration>; 3]>::default());
    for round in 0..ROUNDS {
        let sides: [&mut dyn Side; 3] = [&mut engine, &mut parry, &mut broccoli];
        for (side, times) in sides.into_iter().zip(&mut times) {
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
        assert!(have_same_pairs(&engine, &mut parry, &mut broccoli), "{name}: the pairs differ in round {round}");
    }
    let count = engine.pairs().len();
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
