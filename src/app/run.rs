//! One run of a game: the part of the main loop that is the same with and without a window.

use std::path::Path;
use std::time::Duration;

use super::App;
use super::flags::Flags;
use super::report::{self, Reporter};
use super::script::Script;
use crate::assets::Assets;
use crate::draw::DrawList;
use crate::error::Result;
use crate::input::Controls;
use crate::output::AtomicFile;
use crate::picture::Picture;
use crate::raster::GifWriter;
use crate::time::Clock;
use crate::world::World;

pub(super) struct Run {
    pub world: World,
    pub clock: Clock,
    pub list: DrawList,
    pub reporter: Reporter,
    pub flags: Flags,
    script: Option<Script>,
    gif: Option<GifWriter>,
    /// The world's own count may go back, if a game restores a snapshot.
    ticks: u64,
}

impl App {
    pub(super) fn build_world(&self, setup: &mut impl FnMut(&mut World) -> Result) -> Result<World> {
        let mut world = World::new(self.width, self.height).with_assets(self.assets.clone());
        setup(&mut world).map_err(|failure| self.assets.explain(failure))?;
        // The first picture may come before the first tick.
        world.aim_views(0.0);
        Ok(world)
    }
}

impl Run {
    pub fn new(app: &App, world: World) -> Result<Self> {
        let flags = app.flags.clone();
        world.assets().protect_files(&Vec::from_iter(flags.screenshot.iter().chain(&flags.gif)))?;
        // Better to fail now than after the run.
        flags.screenshot.as_deref().map(AtomicFile::create).transpose()?;
        // A path on the command line starts from the current folder, which need not be the game's.
        let files = |path: &Path| if path.exists() { Assets::default() } else { app.assets.clone() };
        let script = flags.inputs.as_ref().map(|path| Script::load(&files(path), path, &world.input)).transpose()?;
        let size = world.picture_size();
        let gif = flags.gif.as_ref().map(|path| GifWriter::create(path, size.x, size.y));
        let clock = app.clock.clone().with_step(flags.step(app.clock.step()));
        let (list, reporter) = Default::default();
        Ok(Self { world, clock, list, reporter, script, gif: gif.transpose()?, flags, ticks: 0 })
    }

    pub fn is_over(&self) -> bool {
        self.world.has_quit()
            || self.flags.ticks.is_some_and(|limit| self.ticks >= limit)
            || self.script.as_ref().is_some_and(Script::is_over)
    }

    /// Spends one frame's real time, and gives `hear` the world after each step that is to be heard.
    pub fn advance(&mut self, raw: Duration, controls: &mut Controls, mut hear: impl FnMut(&World)) -> Result {
        for tick in self.clock.advance(raw) {
            if self.is_over() {
                break;
            }
            let tick = match &mut self.script {
                Some(script) => script.fill(tick),
                None => controls.fill(tick, &self.world.input),
            };
            self.world.step(&tick);
            hear(&self.world);
            self.ticks += 1;
            if self.flags.is_verbose {
                report::tell_events(&self.world);
            }
        }
        self.film(raw)
    }

    /// Fills the list with what is to be seen.
    pub fn build_list(&mut self, blend: f32) {
        self.list.build(&self.world, blend);
        if self.flags.has_overlay {
            self.list.add_overlay(&self.world, &self.clock);
        }
    }

    /// Saves what the flags asked for.
    pub fn finish(mut self) -> Result {
        self.reporter.catch_up(&self.world);
        self.film(Duration::ZERO)?;
        if let Some(path) = self.flags.screenshot.take() {
            self.picture(1.0).save(path)?;
        }
        self.gif.map_or(Ok(()), GifWriter::finish)
    }

    fn film(&mut self, duration: Duration) -> Result {
        let Some(mut gif) = self.gif.take() else { return Ok(()) };
        gif.add(self.picture(self.clock.blend()), duration)?;
        self.gif = Some(gif);
        Ok(())
    }

    fn picture(&mut self, blend: f32) -> Picture {
        self.build_list(blend);
        self.list.to_picture()
    }
}
