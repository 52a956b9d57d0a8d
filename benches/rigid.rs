//! A step of 1,000 crates and wheels that fall into a pit, beside one of bare `rapier2d` with the same bodies and settings.
//! Each line is `ratio NAME VALUE`: kineo's time over `rapier2d`'s, over five heaps. They fall and collapse for 1.5 s, and
//! then lie piled for 2 s, or until either engine puts its heap to sleep.

use std::time::Duration;

use cpu_time::ThreadTime;
use kineo::prelude::*;
use rapier2d::prelude::{ColliderBuilder, PhysicsWorld, RigidBodyBuilder, Vector};

const COUNT: usize = 1_000;
/// The pit's floor is at y 0, from x 0 to this.
const WIDTH: f32 = 1024.0;
const HEIGHT: f32 = 1024.0;

/// Where each body starts, and whether it is a wheel.
fn bodies(seed: u64) -> impl Iterator<Item = (Vec2, bool)> {
    let mut random = fastrand::Rng::with_seed(seed);
    (0..COUNT).map(move |index| {
        let place = vec2(20.0 + (index % 40) as f32 * 25.0, -20.0 - (index / 40) as f32 * 25.0);
        (place + vec2(random.f32(), random.f32()) * 6.0, index % 3 == 0)
    })
}

fn in_kineo(seed: u64) -> kineo::Result<World> {
    let mut world = World::new(320, 180);
    let rows = format!("#{}#\n", ".".repeat(WIDTH as usize / 16)).repeat(HEIGHT as usize / 16) + &"#".repeat(66);
    world.spawn(GameObject2D::tiles(TileGrid::from_text(16, &rows)?).at(-16.0, -HEIGHT));
    let toys = world.sheet("toys")?;
    for (place, is_wheel) in bodies(seed) {
        let art = toys.animation(if is_wheel { "wheel" } else { "crate" })?;
        let body = if is_wheel { Body::circle(8.0) } else { Body::from_box(&art, "solid")? };
        world.spawn(GameObject2D::new(art).at(place.x, place.y).with_body(body.rigid()));
    }
    // The hero looks on from the top of the wall.
    let hero = world.spawn(GameObject2D::new(world.sheet("hero")?).at(-8.0, -HEIGHT).with_body(Body::new(8.0, 20.0)));
    world.attach(hero, Platformer::default());
    Ok(world)
}

fn bare(seed: u64) -> PhysicsWorld {
    let mut world = PhysicsWorld::new();
    world.gravity = Vector::new(0.0, 900.0);
    world.integration_parameters.length_unit = 32.0;
    world.integration_parameters.contact_softness.natural_frequency = 60.0;
    for (x, y, half_width) in [(WIDTH / 2.0, HEIGHT, WIDTH), (-8.0, 0.0, 8.0), (WIDTH + 8.0, 0.0, 8.0)] {
        world.colliders.insert(ColliderBuilder::cuboid(half_width, HEIGHT).translation(Vector::new(x, y)));
    }
    for (place, is_wheel) in bodies(seed) {
        let shape = if is_wheel { ColliderBuilder::ball(8.0) } else { ColliderBuilder::cuboid(8.0, 8.0) };
        let body = RigidBodyBuilder::dynamic().translation(Vector::new(place.x, place.y));
        world.insert(body, shape.mass(1.0));
    }
    world
}

fn time(work: impl FnOnce()) -> Duration {
    let start = ThreadTime::now();
    work();
    start.elapsed()
}

fn main() -> kineo::Result {
    let mut stretches = [("rigid-falling", 90), ("rigid-piled", 120)].map(|it| (it, 0, [Duration::ZERO; 2]));
    for seed in 0..5 {
        let (mut world, mut bare) = (in_kineo(seed)?, bare(seed));
        for ((_, length), steps, [own, peer]) in &mut stretches {
            for _ in 0..*length {
                let awake = world.objects().filter(|it| it.body().is_some_and(|body| !body.is_asleep())).count();
                if awake.min(bare.bodies.iter().filter(|(_, body)| !body.is_sleeping()).count()) < COUNT * 9 / 10 {
                    break;
                }
                *own += time(|| world.step(&Tick::hz(60)));
                *peer += time(|| bare.step());
                *steps += 1;
            }
        }
        assert!(world.objects().all(|object| object.position.y < 0.0), "a body has left the pit");
    }
    for ((name, _), steps, [own, peer]) in stretches {
        eprintln!("{name}, {steps} steps: {:.2?} in kineo, and {:.2?} in rapier2d", own / steps, peer / steps);
        println!("ratio {name} {:.2}", own.as_secs_f64() / peer.as_secs_f64());
    }
    Ok(())
}
