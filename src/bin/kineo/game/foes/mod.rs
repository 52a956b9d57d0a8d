//! The enemies. Each kind has a file with its factory and its script.

mod bat;
mod boar;
pub mod foe;
mod king;
mod moves;
mod slime;

use kineo::prelude::*;

pub use foe::{Blow, strike};

pub fn register(world: &mut World) {
    world.set_factory("slime", slime::spawn);
    world.set_factory("boar", boar::spawn);
    world.set_factory("bat", bat::spawn);
    world.set_factory("king", king::spawn);
}
