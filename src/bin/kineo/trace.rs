//! `kineo play --trace`: where the hero is, as a line of JSON for each tick.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use kineo::Diagnostic;
use kineo::prelude::*;

use crate::game;

#[derive(serde::Serialize)]
struct Line<'a> {
    tick: u64,
    time_ms: f64,
    x: f32,
    y: f32,
    on_ground: bool,
    state: &'a str,
    won: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    level: Option<&'a str>,
}

/// Clones write to the same file, which is made when the first line comes, so a game that fails to start leaves none.
#[derive(Clone)]
pub struct Trace {
    path: PathBuf,
    file: Arc<Mutex<Option<io::Result<BufWriter<File>>>>>,
    /// The world's own time stands still while it is frozen.
    time: Duration,
}

impl Trace {
    pub fn new(path: &Path) -> Self {
        Self { path: path.into(), file: Arc::default(), time: Duration::ZERO }
    }

    /// Starts tracing the object called `hero`, unless that would write over one of the game's files.
    pub fn start(&self, world: &mut World) -> kineo::Result {
        world.assets().protect_files(&[&self.path])?;
        // What is fixed to the screen goes on through a pause or a hit-stop.
        let owner = world.spawn(GameObject2D::empty().fixed_to_screen());
        world.attach(owner, self.clone());
        Ok(())
    }

    /// Fails if any line could not be written.
    pub fn finish(&self) -> kineo::Result {
        let file = self.file.lock().unwrap_or_else(PoisonError::into_inner).take();
        file.unwrap_or_else(|| self.create()).and_then(|mut file| file.flush()).map_err(|error| {
            Diagnostic::error(format!("the file cannot be written: {error}")).in_file(&self.path).into()
        })
    }

    fn create(&self) -> io::Result<BufWriter<File>> {
        self.path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
        File::create(&self.path).map(BufWriter::new)
    }
}

impl Behavior for Trace {
    fn update(&mut self, _: Id, world: &mut World, tick: &Tick) {
        self.time += tick.duration();
        if world.is_rerun() {
            return;
        }
        let Some(hero) = world.find("hero").map(|hero| &world[hero]) else { return };
        let level = world.current_level().map(Level::name);
        let (Vec2 { x, y }, on_ground) = (game::hero::feet(hero), hero.body().is_some_and(Body::on_ground));
        let (tick, time_ms) = (world.ticks(), self.time.as_nanos() as f64 / 1e6);
        let line = Line { tick, time_ms, x, y, on_ground, state: hero.state(), won: game::is_won(world), level };
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        let written = file.take().unwrap_or_else(|| self.create()).and_then(|mut file| {
            serde_json::to_writer(&mut file, &line)?;
            writeln!(file).map(|()| file)
        });
        if written.is_err() {
            world.quit();
        }
        *file = Some(written);
    }

    fn is_late(&self) -> bool {
        true
    }

    fn priority(&self) -> i32 {
        i32::MAX
    }
}
