//! A step and a draw list of 10,000 glyphs, beside the same of 10,000 sprites. Each line is `ratio NAME VALUE`: the
//! text's time over the sprites', so less is better.

use std::time::Duration;

use cpu_time::ThreadTime;
use kineo::prelude::*;
use kineo::{DrawList, Text};

const COUNT: usize = 10_000;
const ROUNDS: usize = 501;

fn sprites() -> kineo::Result<World> {
    let mut world = World::new(1280, 720);
    let spark = world.sheet("effects")?.animation("spark")?;
    for _ in 0..COUNT {
        let position = vec2(world.random(20.0..1200.0), world.random(20.0..700.0));
        world.spawn(GameObject2D::new(&spark).at(position.x, position.y).moving(1.0, 1.0));
    }
    Ok(world)
}

/// Texts of that many glyphs each, and one sprite, which must be in the same draw call.
fn texts(glyphs_each: usize, make: fn(String) -> GameObject2D) -> kineo::Result<World> {
    let mut world = World::new(1280, 720);
    world.spawn(GameObject2D::new(world.sheet("hero")?).at(50.0, 50.0));
    for _ in 0..COUNT / glyphs_each {
        let mut words = String::new();
        for index in 0..glyphs_each {
            words.push(char::from(b'a' + world.random(0.0..26.0) as u8));
            words.extend((index % 5 == 4).then_some(' '));
        }
        let position = vec2(world.random(0.0..900.0), world.random(5.0..600.0));
        world.spawn(make(words).wrapped(300.0).at(position.x, position.y).moving(1.0, 1.0));
    }
    Ok(world)
}

fn main() -> kineo::Result {
    let scenes = [
        ("sprites", sprites()?),
        ("text-paragraphs", texts(200, GameObject2D::text)?),
        ("text-labels", texts(10, GameObject2D::text)?),
        ("text-waving", texts(200, |words| GameObject2D::text(Text::markup(format!("[wave][color=gold]{words}"))))?),
    ];
    let mut scenes = scenes.map(|(name, world)| (name, world, DrawList::new(), Vec::<Duration>::new()));
    for _ in 0..ROUNDS {
        for (name, world, list, times) in &mut scenes {
            let start = ThreadTime::now();
            world.step(&Tick::hz(60));
            list.build(world, 1.0);
            times.push(start.elapsed());
            assert!(list.quads().len() >= COUNT && list.draw_calls() == 1, "{name}: {} quads", list.quads().len());
        }
    }
    let medians = scenes.map(|(name, _, _, mut times)| (name, *times.select_nth_unstable(ROUNDS / 2).1));
    for (name, time) in medians {
        eprintln!("{name}: {:.3} ms", time.as_secs_f64() * 1e3);
    }
    for (name, time) in &medians[1..] {
        println!("ratio {name} {:.2}", time.div_duration_f64(medians[0].1));
    }
    Ok(())
}
