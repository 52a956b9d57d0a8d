//! The main loop in a window.

use std::time::Duration;

use macroquad::input::{KeyCode, is_key_down, is_key_pressed, is_quit_requested, prevent_quit};
use macroquad::window::{next_frame, set_fullscreen};

use super::alarm::{Alarm, describe};
use super::watcher::Watcher;
use super::workbench::Workbench;
use super::{Renderer, Speakers};
use crate::app::run::{Run, Start};
use crate::app::{App, RendererKind, report};
use crate::base::error::{Diagnostic, Error, Result};
#[cfg(web)]
use crate::base::page::now;
use crate::input::Controls;
use crate::render::list::DrawList;
use crate::replay::Timeline;
use crate::time::Clock;
use crate::world::World;

/// Vertical sync is only a hint; where it is ignored, this keeps an idle game from taking a whole core.
const DEFAULT_FRAME_CAP: u32 = 250;
/// An emulated OpenGL seldom waits for the display, and there each frame is the processor's work.
const SOFTWARE_FRAME_CAP: u32 = 60;
/// The most time that a frame on the web takes from the next.
const LONGEST_LOAN: Duration = Duration::from_millis(2);

pub(super) async fn run(app: App, start: Result<Run>, setup: impl FnMut(&mut World) -> Result) -> Result {
    // Closing the window must still save the screenshot and the GIF.
    prevent_quit();
    let mut renderer = Renderer::of_kind(app.flags.renderer.unwrap_or(app.renderer))?;
    let is_software = renderer.kind() == RendererKind::Software;
    if app.flags.is_verbose {
        report::tell(format_args!("renderer: {}", if is_software { "software" } else { "gpu" }));
    }
    let mut speakers = (!app.flags.muted).then(Speakers::new);
    let mut watcher = Watcher::new(&app.assets, app.has_development_aids);
    let mut run = match start {
        Ok(run) => run,
        Err(error) => Run::new(&app, None, wait_for_mend(&app, error, setup, &mut watcher, &mut renderer).await?)?,
    };
    // A browser keeps to the display's rate.
    if !run.clock.has_frame_cap() && !cfg!(web) {
        run.clock = run.clock.with_frame_cap(if is_software { SOFTWARE_FRAME_CAP } else { DEFAULT_FRAME_CAP });
    }

    run.start_recording(&app.title)?;
    run.timeline = app.has_development_aids.then(Timeline::new);
    let mut workbench = app.has_development_aids.then(Workbench::default);
    let (mut controls, mut alarm, mut timer) = (Controls::new(), Alarm::default(), Timer::default());
    let mut is_fullscreen = app.is_fullscreen;
    while (!run.is_over() || workbench.as_ref().is_some_and(|it| it.lingers(&run))) && !is_quit_requested() {
        let raw = timer.lap(&run.clock);
        controls.poll(&run.world);
        let is_alt_down = is_key_down(KeyCode::LeftAlt) || is_key_down(KeyCode::RightAlt);
        // A web page does this itself.
        if (is_key_pressed(KeyCode::F11) || is_alt_down && is_key_pressed(KeyCode::Enter)) && !cfg!(web) {
            is_fullscreen = !is_fullscreen;
            set_fullscreen(is_fullscreen);
        }
        let is_rewinding = workbench.as_mut().map_or(Ok(false), |it| it.take_keys(&mut run, &controls, raw))?;
        let mut has_reloaded = false;
        if watcher.has_settled_changes() {
            let before = run.world.assets().fingerprints();
            if run.reload() > 0 {
                (run.reporter.printed, alarm) = (0, Alarm::default());
            }
            has_reloaded = before != run.world.assets().fingerprints();
            if let Some(path) = run.flags.record.as_ref().filter(|_| has_reloaded) {
                let warning = Diagnostic::warning("a file has been saved, so this recording may not replay exactly");
                run.world.report(warning.in_file(path));
            }
        }

        if is_rewinding || run.is_repeating() {
            speakers.iter_mut().for_each(Speakers::hush);
        }
        if !is_rewinding {
            run.advance(raw, &mut controls, |world| speakers.iter_mut().for_each(|speakers| speakers.play(world)))?;
            run.catch_up_with_files();
        }

        run.build_list(if is_rewinding { 1.0 } else { run.clock.blend() });
        workbench.iter().for_each(|workbench| workbench.draw(&mut run));
        let known = has_reloaded.then(|| run.reporter.of_files.clone());
        let mut mistakes = run.reporter.catch_up(&run.world);
        // A warning that a save has just brought is most likely a slip.
        let is_new = |it: &&Diagnostic| !it.is_error() && known.as_ref().is_some_and(|known| !known.contains(it));
        mistakes.extend(run.reporter.of_files.iter().filter(is_new).cloned());
        if let Some(message) = alarm.update(raw, &run.reporter.of_files, &mistakes).filter(|_| app.has_development_aids)
        {
            run.list.add_alarm(&message);
        }
        renderer.draw(&run.list);
        next_frame().await;
    }
    run.finish().map(drop)
}

/// Shows why the game could not start, and tries again after each change to its files.
async fn wait_for_mend(
    app: &App,
    mut error: Error,
    mut setup: impl FnMut(&mut World) -> Result,
    watcher: &mut Watcher,
    renderer: &mut Renderer,
) -> Result<Start> {
    let (blank, pace) = (World::new(app.width, app.height), Clock::new().with_frame_cap(30));
    let (mut list, mut timer) = (DrawList::new(), Timer::default());
    report::tell(format_args!("{error}\n\nThe game starts as soon as this is mended and saved.\n"));
    while !is_quit_requested() && !is_key_pressed(KeyCode::Escape) {
        if watcher.has_settled_changes() {
            app.assets.refresh();
            match app.build_world(None, &mut setup) {
                Ok(start) => return Ok(start),
                Err(new) if new.diagnostics() == error.diagnostics() => {}
                Err(new) => {
                    report::tell(format_args!("{new}\n"));
                    error = new;
                }
            }
        }
        list.build(&blank, 1.0);
        list.add_alarm(&describe(error.diagnostics()).unwrap_or_default());
        renderer.draw(&list);
        timer.lap(&pace);
        next_frame().await;
    }
    Err(error)
}

/// Real time between frames.
#[derive(Default)]
struct Timer {
    last: Option<Duration>,
}

impl Timer {
    /// Waits out the clock's frame cap, and gives the time since the last call.
    fn lap(&mut self, clock: &Clock) -> Duration {
        let Some(last) = self.last else {
            self.last = Some(now());
            return Duration::ZERO;
        };
        let wait = clock.time_to_wait(now().saturating_sub(last));
        if cfg!(web) {
            // A page cannot sleep, and a frame that is a hair early for the cap would be dropped whole.
            let lent = if wait <= LONGEST_LOAN { wait } else { Duration::ZERO };
            return self.last.insert((now() + lent).max(last)).saturating_sub(last);
        }
        std::thread::sleep(wait);
        self.last.insert(now()).saturating_sub(last)
    }
}

/// macroquad's own time is the wall clock's, which can jump.
#[cfg(not(web))]
fn now() -> Duration {
    static START: std::sync::LazyLock<std::time::Instant> = std::sync::LazyLock::new(std::time::Instant::now);
    START.elapsed()
}
