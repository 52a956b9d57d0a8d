//! The line of text that counts the coins.

use kineo::prelude::*;

pub fn spawn(world: &mut World) {
    if world.tagged("coin").is_empty() {
        return;
    }
    let line = world.spawn(GameObject2D::text("").at(4.0, 2.0).outlined(Color::BLACK).fixed_to_screen());
    world.each_step(line, |me, world, _| match world.tagged("coin").len() {
        0 => world[me].set_text("You found them all!"),
        left => world[me].set_text(format_args!("Coins to find: {left}")),
    });
}
