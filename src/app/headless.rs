//! The main loop with no window, on a pretended display.

use super::App;
use super::run::Run;
use crate::error::{Error, Result};
use crate::input::Controls;
use crate::time::period;
use crate::world::World;

/// For a run that has nothing else to end it.
const DEFAULT_TICKS: u64 = 60;

pub(super) fn run(app: &App, mut setup: impl FnMut(&mut World) -> Result) -> Result {
    let mut run = Run::new(app, app.build_world(&mut setup)?)?;
    if run.clock.is_stopped() {
        return Err(Error::new("the clock is paused or has no time to give, so a headless run would never end"));
    }
    if run.flags.inputs.is_none() {
        run.flags.ticks.get_or_insert(DEFAULT_TICKS);
    }
    let (frame, mut controls) = (period(run.flags.hz.unwrap_or(60)), Controls::new());
    while !run.is_over() {
        run.reporter.catch_up(&run.world);
        run.advance(frame, &mut controls, |_| {})?;
    }
    let mistakes = run.world.diagnostics().iter().filter(|problem| problem.is_error()).count();
    run.finish()?;
    // Nobody is watching, so a script that runs the game must be able to tell.
    if mistakes == 0 { Ok(()) } else { Err(Error::new("the game made the mistakes above")) }
}
