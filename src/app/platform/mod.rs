//! The window and the devices: the only part of the engine that uses macroquad or a platform's own calls.

mod alarm;
mod devices;
mod frames;
#[cfg_attr(web, path = "gamepads/web.rs")]
mod gamepads;
mod letterbox;
#[cfg_attr(web, path = "canvas.rs")]
mod open;
mod renderer;
mod speakers;
#[cfg_attr(web, path = "unwatched.rs")]
mod watcher;
mod workbench;

pub use renderer::Renderer;
pub use speakers::Speakers;

use super::App;
use super::run::Run;
use crate::base::error::Result;
use crate::world::World;

pub(super) fn run(app: App, mut setup: impl FnMut(&mut World) -> Result + 'static) -> Result {
    // A run that is to end by itself has nobody watching to mend its files, and a web page's cannot change.
    let can_wait = app.has_development_aids && !app.flags.ends_by_itself() && !cfg!(web);
    let replay = app.load_replay()?;
    let start = match app.build_world(replay.as_ref(), &mut setup) {
        Ok(world) => Ok(Run::new(&app, replay, world)?),
        Err(error) if can_wait => Err(error),
        Err(error) => return Err(error),
    };
    let failure = start.as_ref().err().cloned();
    match open::open(&app, frames::run(app.clone(), start, setup)) {
        Err(error) if error.is_no_display() => Err(failure.unwrap_or(error)),
        outcome => outcome,
    }
}
