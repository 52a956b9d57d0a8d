//! From the title through the levels, and back to a checkpoint.

use kineo::prelude::*;

use super::progress::{HEARTS, Phase, Progress, progress, progress_mut};
use super::screens::{banner, title, wipe};

const FIRST_LEVEL: &str = "meadow";

/// A new game, at its title screen.
pub fn restart(world: &mut World) -> kineo::Result {
    world.set_data(Progress::default());
    enter(world, &level(world, FIRST_LEVEL)?)?;
    title::show(world)
}

/// Wipes to the level that this one names as its `next`.
pub fn advance(world: &mut World) {
    leave(world, |world| {
        let next = level(world, property(world, "next").unwrap_or(FIRST_LEVEL))?;
        progress_mut(world).checkpoint = None;
        enter(world, &next)?;
        banner::show(world);
        Ok(())
    });
}

/// Wipes to the last checkpoint, with all the foes back in their places.
pub fn respawn(world: &mut World) {
    leave(world, |world| world.current_level().cloned().map_or(Ok(()), |level| enter(world, &level)));
}

/// A text property of the current level.
pub fn property<'a>(world: &'a World, name: &str) -> Option<&'a str> {
    world.current_level()?.properties().text(name)
}

pub fn play_level_music(world: &mut World) {
    match property(world, "music").map(Sound::new) {
        Some(music) => world.play_music(music),
        None => world.stop_music(),
    }
}

fn level(world: &World, name: &str) -> kineo::Result<Level> {
    world.level(format!("assets/levels/{name}.tmx"))
}

fn leave(world: &mut World, change: fn(&mut World) -> kineo::Result) {
    progress_mut(world).phase = Phase::Leaving;
    wipe::across(world, move |world| {
        progress_mut(world).phase = Phase::Playing;
        change(world)
    });
}

pub(super) fn enter(world: &mut World, level: &Level) -> kineo::Result {
    progress_mut(world).hearts = HEARTS;
    world.enter(level)?;
    if progress(world).phase != Phase::Title {
        play_level_music(world);
    }
    let Some(weather) = property(world, "weather") else { return Ok(()) };
    let particles = world.settings::<Particles>(format!("assets/particles/{weather}.json"))?;
    let weather = world.spawn(GameObject2D::emitter(particles).with_z_index(5).tagged("level"));
    world.bind(weather, "x", "camera.x")?;
    world.bind(weather, "y", "camera.y")
}
