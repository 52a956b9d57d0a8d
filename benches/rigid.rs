//! A step of 1,000 crates and wheels that fall into a pit, beside one of bare `rapier2d` with the same bodies and settings.
//! Each line is `ratio NAME VALUE`: kineo's time over `rapier2d`'s, for all the steps of that stretch.

use std::time::Duration;

use cpu_time::ThreadTime;
use kineo::prelude::*;
use rapier2d::prelude::{ColliderBuilder, PhysicsWorld, RigidBodyBuilder, Vector};

const COUNT: usize = 1_000;
/// The pit's floor is at y 0, from x 0 to this.
const WIDTH: f32 = 1024.0;
const HEIGHT: f32 = 1024.0;

/// Where each body starts, and whether it is a wheel.
fn bodies() -> impl Iterator<Item = (Vec2, bool)> {
    let mut random = fastrand::Rng::with_seed(1);
    (0..COUNT).map(move |index| {
        let place = vec2(20.0 + (index % 40) as f32 * 25.0, -20.0 - (index / 40) as f32 * 25.0);
        (place + vec2(random.f32(), random.f32()) * 6.0, index % 3 == 0)
    })
}

fn in_kineo() -> kineo::Result<World> {
    let mut world = World::new(320, 180);
    let rows = format!("#{}#\n", ".".repeat(WIDTH as usize / 16)).repeat(HEIGHT as usize / 16) + &"#".repeat(66);
    world.spawn(GameObject2D::tiles(TileGrid::from_text(16, &rows)?).at(-16.0, -HEIGHT));
    let toys = world.sheet("toys")?;
    for (place, is_wheel) in bodies() {
        let art = toys.animation(if is_wheel { "wheel" } else { "crate" })?;
        let body = if is_wheel { Body::circle(8.0) } else { Body::from_box(&art, "solid")? };
        world.spawn(GameObject2D::new(art).at(place.x, place.y).with_body(body.rigid()));
    }
    // The hero looks on from the top of the wall.
    let hero = world.spawn(GameObject2D::new(world.sheet("hero")?).at(-8.0, -HEIGHT).with_body(Body::new(8.0, 20.0)));
    world.attach(hero, Platformer::default());
    Ok(world)
}

fn bare() -> PhysicsWorld {
    let mut world = PhysicsWorld::new();
    world.gravity = Vector::new(0.0, 900.0);
    world.integration_parameters.length_unit = 32.0;
    world.integration_parameters.contact_softness.natural_frequency = 60.0;
    for (x, y, half_width) in [(WIDTH / 2.0, HEIGHT, WIDTH), (-8.0, 0.0, 8.0), (WIDTH + 8.0, 0.0, 8.0)] {
        world.colliders.insert(ColliderBuilder::cuboid(half_width, HEIGHT).translation(Vector::new(x, y)));
    }
    for (place, is_wheel) in bodies() {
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
    let (mut world, mut bare) = (in_kineo()?, bare());
    for (name, steps) in [("rigid-falling", 90), ("rigid-piled", 150)] {
        let [mut own, mut peer] = [Duration::ZERO; 2];
        for _ in 0..steps {
            own += time(|| world.step(&Tick::hz(60)));
            peer += time(|| bare.step());
        }
        let awake = world.objects().filter(|it| it.body().is_some_and(|body| !body.is_asleep())).count();
        let peer_awake = bare.bodies.iter().filter(|(_, body)| !body.is_sleeping()).count();
        assert!(awake.min(peer_awake) > COUNT * 9 / 10, "{name}: {awake} and {peer_awake} are awake");
        eprintln!("{name}: {:.2?} in kineo, and {:.2?} in rapier2d", own / steps, peer / steps);
        println!("ratio {name} {:.2}", own.as_secs_f64() / peer.as_secs_f64());
    }
    Ok(())
}
