//! The things in a level that are neither the hero nor foes.

mod bars;
mod checkpoint;
mod gate;
mod owl;
mod pickup;
mod platform;
mod prop;
mod saw;
mod sign;
mod spring;
pub mod trophy;

use kineo::prelude::*;

pub fn register(world: &mut World) {
    pickup::register(world);
    world.set_factory("bars", bars::spawn);
    world.set_factory("checkpoint", checkpoint::spawn);
    world.set_factory("gate", gate::spawn);
    world.set_factory("owl", owl::spawn);
    world.set_factory("platform", platform::spawn);
    world.set_factory("saw", saw::spawn);
    world.set_factory("sign", sign::spawn);
    world.set_factory("spring", spring::spawn);
}
