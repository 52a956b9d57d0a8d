//! Loads the game's levels, and reads their properties.

use kineo::prelude::*;

/// A text property of the current level.
pub fn property<'a>(world: &'a World, name: &str) -> Option<&'a str> {
    world.current_level()?.properties().text(name)
}

pub fn play_music(world: &mut World) {
    match property(world, "music").map(Sound::new) {
        Some(music) => world.play_music(music),
        None => world.stop_music(),
    }
}

pub fn load(world: &World, name: &str) -> kineo::Result<Level> {
    world.level(format!("assets/levels/{name}.tmx"))
}
