//! The examples of skeletons, cloth, flocks and rigid bodies, as scenes for tests.
#![allow(dead_code, reason = "their `main` is not called")]

#[path = "../../examples/cloth.rs"]
mod cloth;
#[path = "../../examples/flock.rs"]
mod flock;
#[path = "../../examples/rigid_bodies.rs"]
mod rigid_bodies;
#[path = "../../examples/skeleton.rs"]
mod skeleton;

use kineo::prelude::*;

/// Each example's name and world.
pub fn worlds(assets: &Assets) -> [(&'static str, World); 4] {
    let build = |name, set_up: fn(&mut World) -> kineo::Result| {
        let mut world = World::new(480, 272).with_assets(assets.clone());
        set_up(&mut world).unwrap();
        (name, world)
    };
    [
        build("skeleton", skeleton::set_up),
        build("cloth", cloth::set_up),
        build("flock", flock::set_up),
        build("rigid_bodies", rigid_bodies::set_up),
    ]
}

/// Five seconds of running, jumping, attacking and reaching up.
pub fn ticks() -> impl Iterator<Item = Tick> {
    let held = [("right", 240, 190), ("left", 240, 10), ("jump", 70, 20), ("attack", 50, 2), ("up", 100, 60)];
    (0..300).map(move |tick| {
        held.iter().filter(|it| (tick + 200) % it.1 < it.2).map(|it| it.0).fold(Tick::hz(60), Tick::holding)
    })
}

/// The state hash of each example after those ticks.
pub fn final_hashes(assets: &Assets) -> [u64; 4] {
    worlds(assets).map(|(_, mut world)| {
        ticks().for_each(|tick| world.step(&tick));
        world.state_hash()
    })
}
