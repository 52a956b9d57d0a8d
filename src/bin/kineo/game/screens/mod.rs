//! Everything that is drawn over the level. Objects that are fixed to the screen keep running while the world is frozen.

pub mod banner;
pub mod boss_bar;
pub mod ending;
mod hud;
mod pause;
pub mod title;
pub mod widgets;

use kineo::prelude::*;

/// Sets up the pause menu and the HUD, which last for the whole game.
pub(super) fn spawn(world: &mut World) -> kineo::Result {
    pause::register(world);
    world.input.set_touch_controls(&["jump", "attack", "dash", "pause"]);
    hud::spawn(world)
}
