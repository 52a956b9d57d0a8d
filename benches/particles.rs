//! A step and a draw list of 100,000 particles, beside the same of 100,000 sprite objects that only move and animate.
//! Each line is `ratio NAME VALUE`: the objects' time over the particles'.

use std::time::Duration;

use cpu_time::ThreadTime;
use kineo::DrawList;
use kineo::prelude::*;

const COUNT: u32 = 100_000;
const ROUNDS: usize = 101;

fn emitting(particles: Particles) -> kineo::Result<World> {
    let mut world = World::new(1280, 720);
    let floor = (".".repeat(80) + "\n").repeat(44) + &"#".repeat(80);
    world.spawn(GameObject2D::tiles(TileGrid::from_text(16, &floor)?).with_z_index(1));
    let steady = particles
        .with_rate(COUNT as f32)
        .with_area(1000.0, 500.0)
        .with_speed(20.0, 90.0)
        .with_gravity(0.0, 200.0)
        .with_drag(0.5);
    world.spawn(GameObject2D::emitter(steady.with_colors([Color::WHITE, Color::CLEAR])).at(640.0, 400.0));
    (0..70).for_each(|_| world.step(&Tick::hz(60)));
    Ok(world)
}

fn objects() -> kineo::Result<World> {
    let mut world = World::new(1280, 720);
    let spark = world.sheet("effects")?.animation("spark")?;
    for _ in 0..COUNT {
        let (x, y) = (world.random(140.0..1140.0), world.random(150.0..650.0));
        world.spawn(GameObject2D::new(&spark).at(x, y).moving(5.0, 5.0));
    }
    Ok(world)
}

fn main() -> kineo::Result {
    let scenes = [
        ("objects", objects()?),
        ("particles-squares", emitting(Particles::new())?),
        ("particles-sprites", emitting(Particles::new().with_sheet("effects").with_animation("spark"))?),
        ("particles-bouncing", emitting(Particles::new().with_bounce(0.5))?),
    ];
    let mut scenes = scenes.map(|(name, world)| (name, world, DrawList::new(), Vec::<Duration>::new()));
    for _ in 0..ROUNDS {
        for (name, world, list, times) in &mut scenes {
            let start = ThreadTime::now();
            world.step(&Tick::hz(60));
            list.build(world, 1.0);
            times.push(start.elapsed());
            assert!(list.quads().len() > COUNT as usize * 9 / 10, "{name}: too few are in view");
        }
    }
    let medians =
        scenes.map(|(name, _, _, mut times)| (name, times.select_nth_unstable(ROUNDS / 2).1.as_secs_f64() * 1e3));
    medians.iter().for_each(|(name, millis)| eprintln!("{name}: {millis:.2} ms"));
    medians[1..].iter().for_each(|(name, millis)| println!("ratio {name} {:.2}", medians[0].1 / millis));
    Ok(())
}
