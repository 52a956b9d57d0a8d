//! Finds a winning run by trying inputs on clones of the world, for when a level or a setting has changed.

use std::collections::{BTreeMap, VecDeque};
use std::fmt::Write;

use kineo::prelude::*;

use super::{LEVELS, feet, tick, title};
use crate::game::foes::foe::Foe;
use crate::game::progress::{Phase, progress};

/// It changes its keys no more often than a person could.
const TICKS_PER_MOVE: u32 = 7;
const KEPT_RUNS: usize = 70;
const LONGEST: u32 = 60 * 180 / TICKS_PER_MOVE;
const MOVES: [&str; 16] = [
    "right",
    "right+jump",
    "-",
    "jump",
    "left",
    "left+jump",
    "right+attack",
    "right+jump+attack",
    "attack",
    "left+attack",
    "right+dash",
    "up+dash",
    "right+up+dash",
    "up",
    "right+up",
    "down+jump",
];

#[derive(Clone)]
struct Run {
    world: World,
    moves: Vec<&'static str>,
    /// What its changes of keys have cost it, which keeps it from twitching, and from dashing all the way.
    effort: f32,
}

/// The steps from each open cell of a level to its goal, as a bird would fly.
fn distances(world: &World) -> BTreeMap<(i32, i32), f32> {
    let level = world.current_level().unwrap();
    let ground = &world[world.layer("Ground").unwrap()];
    let grid = ground.body().and_then(Body::grid).unwrap();
    let goal = level.objects().find(|it| it.kind == "gate" || it.kind == "king").unwrap().feet() - vec2(0.0, 8.0);
    let mut found = BTreeMap::new();
    let mut waiting = VecDeque::from([(ground.cell_at(goal).unwrap(), 0.0)]);
    while let Some(((x, y), steps)) = waiting.pop_front() {
        let is_open = level.bounds().contains(grid.cell(x, y).center()) && grid.get(x, y) != Tile::SOLID;
        if is_open && !found.contains_key(&(x, y)) {
            found.insert((x, y), steps);
            waiting.extend([(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)].map(|next| (next, steps + 1.0)));
        }
    }
    found
}

/// Returns a run's worth, and its niche, which is where the hero is and how it moves.
///
/// Only the best run in each niche is kept, so that some runs wait and some go round.
fn score(run: &Run, distances: &BTreeMap<(i32, i32), f32>) -> Option<(f32, [i32; 4])> {
    let world = &run.world;
    let progress = progress(&run.world);
    let hero = &world[world.find("hero")?];
    let at = (feet(world) - vec2(0.0, 8.0)) / 16.0;
    let on_ground = hero.body()?.on_ground();
    let health: u32 = world.objects().filter_map(|it| Some(it.data::<Foe>()?.health)).sum();
    let is_duel = world.music() == Some("boss") || world.music().is_none();
    let left = match world.find("trophy") {
        Some(trophy) => world[trophy].position.distance(feet(world)) / 16.0 - 50.0,
        None if is_duel => 0.0,
        None => *distances.get(&(at.x as i32, at.y as i32))?,
    };
    let gains = progress.coins * 6 + progress.gems * 40 + progress.hearts * 60;
    let worth = gains as f32 - health as f32 * 12.0 - left - run.effort;
    (progress.falls == 0)
        .then_some((worth, [at.x as i32, at.y as i32, on_ground.into(), hero.velocity.y.signum() as i32]))
}

/// The best run from there to the level's end.
fn cross(start: Run) -> Run {
    let distances = distances(&start.world);
    let mut runs = vec![start];
    for _ in 0..LONGEST {
        let mut niches: BTreeMap<_, (f32, Run)> = BTreeMap::new();
        for (parent, keys) in runs.iter().flat_map(|run| MOVES.map(|keys| (run, keys))) {
            let mut run = parent.clone();
            let change = if run.moves.last() == Some(&keys) { 0.0 } else { 0.25 };
            run.effort += change
                + [("dash", 14.0), ("attack", 0.8), ("jump", 0.1)]
                    .iter()
                    .filter(|it| keys.contains(it.0))
                    .map(|it| it.1)
                    .sum::<f32>();
            run.moves.push(keys);
            let tick = tick(keys);
            for _ in 0..TICKS_PER_MOVE {
                run.world.step(&tick);
            }
            let Some((worth, niche)) = score(&run, &distances) else { continue };
            if progress(&run.world).phase != Phase::Playing {
                return run;
            }
            if niches.get(&niche).is_none_or(|best| worth > best.0) {
                niches.insert(niche, (worth, run));
            }
        }
        let mut best = Vec::from_iter(niches.into_values());
        best.sort_by(|a, b| b.0.total_cmp(&a.0));
        runs = best.into_iter().take(KEPT_RUNS).map(|(_, run)| run).collect();
    }
    panic!("no way on from {:?}", runs.first().map(|run| feet(&run.world) / 16.0));
}

impl Run {
    fn hold(&mut self, keys: &'static str, moves: u32) {
        self.moves.extend((0..moves).map(|_| keys));
        for _ in 0..moves * TICKS_PER_MOVE {
            self.world.step(&tick(keys));
        }
    }
}

#[test]
#[ignore = "takes minutes, and rewrites assets/playthrough.inputs"]
fn find_a_winning_run() {
    let mut run = Run { world: title(), moves: Vec::new(), effort: 0.0 };
    let mut script =
        "# A run that wins the game. Each line is a length in sixtieths of a second, and the actions held.\n"
            .to_owned();
    run.hold("-", 14);
    run.hold("right", 1);
    for level in LEVELS {
        run = cross(run);
        run.hold("-", if progress(&run.world).phase == Phase::Won { 45 } else { 8 });
        writeln!(script, "\n# {level}").unwrap();
        for same in std::mem::take(&mut run.moves).chunk_by(|a, b| a == b) {
            writeln!(script, "{} {}", same.len() as u32 * TICKS_PER_MOVE, same[0]).unwrap();
        }
        eprintln!("{level} crossed at {}", progress(&run.world).clock());
    }
    std::fs::write("assets/playthrough.inputs", script).unwrap();
}
