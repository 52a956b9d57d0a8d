//! A saw needs no logic: its frames have a `harm` box, and its properties `offset_x` and `offset_y` move it.

use kineo::prelude::*;

use super::prop::prop;

pub fn spawn(world: &mut World, placed: &LevelObject) -> kineo::Result {
    world.spawn(prop(world, "saw", placed.feet())?);
    Ok(())
}
