//! The main loop with no window, on a pretended display.

use super::App;
use super::run::Run;
use crate::base::error::{Error, Result};
use crate::input::Controls;
use crate::time::period;
use crate::world::World;

/// For a run that has nothing else to end it.
const DEFAULT_TICKS: u64 = 60;

/// With `prints`, the game's problems go to standard error as they come.
pub(super) fn run(app: &App, prints: bool, mut setup: impl FnMut(&mut World) -> Result) -> Result<World> {
    let replay = app.load_replay()?;
    let world = app.build_world(replay.as_ref(), &mut setup)?;
    let mut run = Run::new(app, replay, world)?;
    if run.clock.is_stopped() {
        return Err(Error::new("the clock is paused or has no time to give, so a headless run would never end"));
    }
    if !run.flags.ends_by_itself() {
        run.flags.ticks = Some(DEFAULT_TICKS);
    }
    run.start_recording(&app.title)?;
    let (frame, mut controls) = (period(run.flags.hz.unwrap_or(60)), Controls::new());
    let tell = |run: &mut Run| _ = prints.then(|| run.reporter.catch_up(&run.world));
    while !run.is_over() {
        tell(&mut run);
        run.advance(frame, &mut controls, |_| {})?;
    }
    tell(&mut run);
    // Drawing the last picture may find more.
    let mut reporter = std::mem::take(&mut run.reporter);
    let world = run.finish()?;
    if prints {
        reporter.catch_up(&world);
    }
    Ok(world)
}
