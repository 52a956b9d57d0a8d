//! How the cost of sprites grows with their number, their sheets and their depths, and what a snapshot costs.

#[path = "../sprites/scene.rs"]
mod scene;
#[path = "../sprites/world.rs"]
mod world;

use std::hint::black_box;

use cpu_time::ThreadTime;
use kineo::prelude::*;
use kineo::{DrawList, Timeline};

const ROUNDS: usize = 21;
const FRAMES_A_ROUND: usize = 4;

/// The median milliseconds of each, over alternating rounds.
fn medians<const N: usize>(mut works: [&mut dyn FnMut(); N]) -> [f64; N] {
    let mut times = [(); N].map(|()| Vec::new());
    for _ in 0..ROUNDS {
        for (work, times) in works.iter_mut().zip(&mut times) {
            for _ in 0..FRAMES_A_ROUND {
                let start = ThreadTime::now();
                work();
                times.push(start.elapsed());
            }
        }
    }
    times.map(|mut times| {
        times.sort();
        times[times.len() / 2].as_secs_f64() * 1e3
    })
}

/// A step and its draw list.
fn frames(mut world: World) -> impl FnMut() {
    let mut list = DrawList::new();
    move || {
        world.step(&Tick::new(scene::TICK));
        list.build(&world, 1.0);
        assert_eq!(list.draw_calls(), 1);
    }
}

fn compare(name: &str, usual: World, other: World) {
    let [usual, other] = medians([&mut frames(usual), &mut frames(other)]);
    println!("{name}: {other:.3} ms, against {usual:.3} ms\nratio {name} {:.2}", other / usual);
}

/// The scene, with every object changed in each step.
fn changing(count: usize, change: fn(&mut GameObject2D, &mut fastrand::Rng)) -> World {
    let (mut world, mut random) = (world::new(count, 1), fastrand::Rng::with_seed(1));
    world.each_step(Id::WORLD, move |_, world, _| world.objects_mut().for_each(|object| change(object, &mut random)));
    world
}

fn main() {
    assert_eq!(world::new(1000, 8).screenshot(), world::new(1000, 1).screenshot());
    compare("eight-sheets", world::new(10_000, 1), world::new(10_000, 8));
    compare("every-z", world::new(10_000, 1), changing(10_000, |it, random| it.z_index = random.i32(0..1024)));
    compare("any-z", world::new(10_000, 1), changing(10_000, |it, random| it.z_index = random.i32(..)));
    compare("turning", world::new(10_000, 1), changing(10_000, |it, _| it.rotation += 0.01));

    let mut churning = world::new(10_000, 1);
    churning.each_step(Id::WORLD, |_, world, _| {
        for oldest in Vec::from_iter(world.objects().take(100).cloned()) {
            world.despawn(oldest.id());
            world.spawn(oldest);
        }
    });
    compare("churn", world::new(10_000, 1), churning);

    for count in [10_000, 100_000, 1_000_000] {
        let mut built = None;
        let bytes = allocation_counter::measure(|| built = Some(world::new(count, 1))).bytes_current as usize;
        let world = built.unwrap();
        let [frame, snapshot] = medians([&mut frames(world.clone()), &mut || drop(black_box(world.clone()))]);
        let each = |millis: f64| millis * 1e6 / count as f64;
        println!(
            "{count} objects: a frame {frame:.2} ms ({:.0} ns each), a snapshot {snapshot:.2} ms, {} bytes each",
            each(frame),
            bytes / count
        );
    }

    let (mut world, mut timeline) = (world::new(10_000, 1), Timeline::new());
    let minute = || (0..4200).for_each(|_| timeline.step(&mut world, &Tick::new(scene::TICK)));
    println!("the timeline of 10,000 objects: {} MiB", allocation_counter::measure(minute).bytes_max >> 20);
}
