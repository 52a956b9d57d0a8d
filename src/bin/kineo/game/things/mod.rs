//! The things in a level that are not alive.

mod bars;
mod checkpoint;
mod gate;
mod pickup;
mod platform;
mod saw;
mod sign;
mod spring;
pub mod trophy;

use kineo::prelude::*;

use super::hero;

pub fn register(world: &mut World) {
    pickup::register(world);
    world.set_factory("bars", bars::spawn);
    world.set_factory("checkpoint", checkpoint::spawn);
    world.set_factory("gate", gate::spawn);
    world.set_factory("platform", platform::spawn);
    world.set_factory("saw", saw::spawn);
    world.set_factory("sign", sign::spawn);
    world.set_factory("spring", spring::spawn);
}

/// An object that plays that animation of the sheet `props`, behind the actors.
fn prop(world: &World, state: &str, at: Vec2) -> kineo::Result<GameObject2D> {
    Ok(GameObject2D::new(world.sheet("props")?).playing(state).at(at.x, at.y).with_z_index(2))
}

/// Calls `then` with the thing and the hero, each time that the hero comes into one of its boxes.
fn when_touched(world: &mut World, thing: Id, mut then: impl FnMut(Id, &mut World, Id) + Clone + Send + 'static) {
    world.on_touch(thing, move |me, world, touch| {
        if hero::is_toucher(world, touch) {
            then(me, world, touch.other);
        }
    });
}
