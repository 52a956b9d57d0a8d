//! The main loop, with or without a window.

mod flags;
mod headless;
#[cfg(feature = "window")]
mod platform;
mod renderer_kind;
mod report;
mod run;

use std::ffi::OsString;
use std::path::Path;

pub use flags::{Flag, Flags, TraceRequest};
#[cfg(feature = "window")]
pub use platform::{Renderer, Speakers};
pub use renderer_kind::RendererKind;

use crate::assets::Assets;
use crate::base::error::{Diagnostic, Error, Result};
use crate::replay::Playback;
use crate::time::Clock;
use crate::world::World;

/// A game's main loop. Each frame takes input, clamps and smooths the elapsed time, steps the world, and draws it.
///
/// ```no_run
/// use kineo::prelude::*;
///
/// fn main() -> kineo::Result {
///     App::new("Hero", 320, 180).with_flags().run(|world| {
///         let sheet = world.sheet("hero")?;
///         world.spawn(GameObject2D::new(sheet).at(160.0, 120.0).playing("run"));
///         Ok(())
///     })
/// }
/// ```
///
/// In the window, F11 or Alt+Enter switches to full screen. With [development aids](Self::with_development_aids) on,
/// F1 shows the debug overlay, F2 pauses, F3 runs one tick, F4 slows time, F5 prints events, F6 rewinds, F7 and F8 repeat
/// a stretch of play, and saved files reload. After F1 or F2, a click shows an object's attributes.
#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "window"), allow(dead_code, reason = "some settings are the window's"))]
pub struct App {
    title: String,
    width: u32,
    height: u32,
    clock: Clock,
    assets: Assets,
    is_fullscreen: bool,
    has_development_aids: bool,
    renderer: RendererKind,
    pub(crate) flags: Flags,
}

impl App {
    /// A game that draws at that many pixels, which the window scales up by a whole number.
    pub fn new(title: impl Into<String>, width: u32, height: u32) -> Self {
        Self {
            title: title.into(),
            width,
            height,
            clock: Clock::new(),
            assets: Assets::find(),
            is_fullscreen: false,
            has_development_aids: cfg!(debug_assertions),
            renderer: RendererKind::Auto,
            flags: Flags::default(),
        }
    }

    /// Sets how time is clamped, smoothed and spent.
    #[must_use]
    pub fn with_clock(self, clock: Clock) -> Self {
        Self { clock, ..self }
    }

    /// Sets where files come from; by default, [`Assets::find`]. [`embed_assets!`](crate::embed_assets) builds them in.
    #[must_use]
    pub fn with_assets(self, assets: Assets) -> Self {
        Self { assets, ..self }
    }

    /// Starts in full screen, or in a window.
    #[must_use]
    pub fn with_fullscreen(self, is_fullscreen: bool) -> Self {
        Self { is_fullscreen, ..self }
    }

    /// Sets what draws in the window. The flag `--renderer` overrides it.
    #[must_use]
    pub fn with_renderer(self, renderer: RendererKind) -> Self {
        Self { renderer, ..self }
    }

    /// Turns F1 to F8, hot reload and errors on the screen on or off.
    ///
    /// By default they are on only with `debug_assertions`, so the players of a release build or a page have none.
    #[must_use]
    pub fn with_development_aids(self, has_development_aids: bool) -> Self {
        Self { has_development_aids, ..self }
    }

    /// Takes the flags of every game from the command line. `--help` lists them.
    ///
    /// After `--help` this ends the process with status 0, and after a bad flag with status 2.
    #[must_use]
    pub fn with_flags(self) -> Self {
        let arguments: Vec<_> = std::env::args_os().skip(1).collect();
        if arguments.iter().any(|argument| argument == "--help" || argument == "-h") {
            report::print(format_args!("{}\n\n{}", self.title, flags::help()));
            std::process::exit(0);
        }
        self.with_flags_from(arguments).unwrap_or_else(|error| {
            report::tell(error);
            std::process::exit(2)
        })
    }

    /// Takes those flags from a list, such as `["--headless", "--ticks", "60"]`.
    pub fn with_flags_from(mut self, arguments: impl IntoIterator<Item = impl Into<OsString>>) -> Result<Self> {
        self.flags.read(arguments)?;
        Ok(self)
    }

    /// For a test: plays a recording or a script of inputs with no window, and gives the world as it ends.
    ///
    /// It fails with the game's [mistakes](World::diagnostics), and with the first tick at which a recording went
    /// another way.
    pub fn play_back(mut self, path: impl AsRef<Path>, setup: impl FnMut(&mut World) -> Result) -> Result<World> {
        let path = path.as_ref();
        let is_recording = Playback::is_at(path) || path.extension().is_some_and(|it| it == "replay");
        (self.flags.replay, self.flags.inputs) =
            (is_recording.then(|| path.into()), (!is_recording).then(|| path.into()));
        let world = headless::run(&self, false, setup)?;
        world.failure().map_or(Ok(world), Err)
    }

    /// Fills a new world by calling `setup`, and runs it until it quits, its window closes or its flags say to stop.
    ///
    /// If `setup` fails while development aids are on, the window shows why, and tries again when a file changes.
    pub fn run(self, setup: impl FnMut(&mut World) -> Result + 'static) -> Result {
        if self.flags.is_headless {
            let has_mistakes = headless::run(&self, true, setup)?.diagnostics().iter().any(Diagnostic::is_error);
            // Nobody is watching, so a script that runs the game must be able to tell.
            return if has_mistakes { Err(Error::new("the run met the errors above")) } else { Ok(()) };
        }
        #[cfg(web)]
        crate::base::page::set_title(&self.title);
        // A `main` that drops the error must not leave the page blank.
        #[cfg(web)]
        return platform::run(self, setup).inspect_err(|error| crate::base::page::fail(error));
        #[cfg(all(feature = "window", not(web)))]
        return platform::run(self, setup);
        #[cfg(not(feature = "window"))]
        Err(Error::no_display("kineo was built without its `window` feature"))
    }
}
