//! Loads the game's levels, and reads their properties.

use kineo::Text;
use kineo::prelude::*;

/// A text property of the current level.
pub fn property<'a>(world: &'a World, name: &str) -> Option<&'a str> {
    world.current_level()?.properties().text(name)
}

/// The string `level-NAME`, or else the level's property `title`.
pub fn title(level: &Level) -> Text {
    Text::translated(format!("level-{}", level.name())).or(level.properties().text("title").unwrap_or_default())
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
