//! A step and a draw list of boids at one density, and of as many sprites with bodies that only move and animate.
//! Each line is `ratio NAME VALUE`, of the first one's time over the second's.

use cpu_time::ThreadTime;
use kineo::prelude::*;
use kineo::{DrawList, Steer, Steering};

const ROUNDS: usize = 201;
/// The square pixels for each, which gives it about 8 neighbours at first.
const AREA: f32 = 225.0;

fn sky(count: u32, steering: Option<&Steering>) -> kineo::Result<World> {
    let side = (count as f32 * AREA).sqrt();
    let mut world = World::new(side as u32, side as u32);
    world.gravity = Vec2::ZERO;
    let swallow = world.sheet("toys")?.animation("swallow")?;
    for _ in 0..count {
        let [x, y, heading] = [side, side, std::f32::consts::TAU].map(|end| world.random(0.0..end));
        let velocity = kineo::math::from_angle(heading) * 60.0;
        let bird = GameObject2D::new(&swallow).at(x, y).moving(velocity.x, velocity.y).with_body(Body::circle(2.0));
        let bird = world.spawn(bird);
        if let Some(steering) = steering {
            world.attach(bird, steering.clone());
        }
    }
    Ok(world)
}

/// Brings back on the other side what has left the view, so that the density stays.
fn wrap_around(world: &mut World) {
    let side = (world.objects().count() as f32 * AREA).sqrt();
    let outside = world.objects().filter(|it| it.position.min_element() < 0.0 || it.position.max_element() > side);
    for (id, position) in Vec::from_iter(outside.map(|it| (it.id(), it.position))) {
        world[id].teleport(position.rem_euclid(Vec2::splat(side)));
    }
}

fn main() -> kineo::Result {
    let rules = [Steer::separation(10.0), Steer::alignment(24.0), Steer::cohesion(24.0), Steer::wander()];
    let boid = rules.into_iter().fold(Steering::new(60.0, 300.0), Steering::with);
    let scenes = [sky(10_000, Some(&boid))?, sky(1_000, Some(&boid))?, sky(10_000, None)?];
    let mut scenes = scenes.map(|world| (world, DrawList::new(), Vec::new()));
    for _ in 0..ROUNDS {
        for (world, list, times) in &mut scenes {
            wrap_around(world);
            let start = ThreadTime::now();
            world.step(&Tick::hz(60));
            list.build(world, 1.0);
            times.push(start.elapsed());
        }
    }
    let [many, few, plain] = scenes.map(|(.., mut times)| times.select_nth_unstable(ROUNDS / 2).1.as_secs_f64() * 1e3);
    eprintln!("10,000 boids: {many:.2} ms\n1,000 boids: {few:.2} ms\n10,000 plain sprites: {plain:.2} ms");
    println!("ratio boids-10000-over-1000 {:.2}\nratio boids-over-plain {:.2}", many / few, many / plain);
    Ok(())
}
