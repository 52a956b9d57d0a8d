//! The files that a run's flags ask for: a screenshot, a GIF, a trace, and the right to write a recording.

use std::path::PathBuf;
use std::time::Duration;

use super::trace::Trace;
use crate::app::flags::Flags;
use crate::assets::Assets;
use crate::base::error::{Error, Result};
use crate::base::output::interrupt::Listener;
use crate::base::output::{AtomicFile, OutputKind, Outputs};
use crate::base::picture::Picture;
use crate::render::GifWriter;
use crate::replay::Playback;
use crate::world::World;

const RECORDING: OutputKind = OutputKind::Other { name: "a recording", is_at: Playback::is_at };

#[derive(Default)]
pub(super) struct Captures {
    outputs: Outputs,
    screenshot: Option<PathBuf>,
    gif: Option<GifWriter>,
    pub trace: Option<Trace>,
    /// Only a run that has something to save takes Ctrl-C over.
    listener: Option<Listener>,
}

impl Captures {
    /// Fails if any of the files may not be written, or cannot be. No old file has changed by then.
    pub fn new(flags: &Flags, world: &World) -> Result<Self> {
        if flags.screenshot.is_none() && flags.gif.is_none() && flags.record.is_none() && flags.trace.is_none() {
            return Ok(Self::default());
        }
        let listener = Some(Listener::new());
        let mut outputs = Outputs::default();
        outputs.protect("run", flags.inputs.iter().chain(&flags.replay));
        outputs.protect("level", world.current_level().iter().flat_map(|level| level.files()));
        outputs.protect("game", world.assets().files_read());
        if let Some(sheet) = &flags.sprite {
            outputs.protect_folder_of_frames(sheet);
        }
        for path in flags.screenshot.iter().chain(&flags.gif) {
            outputs.claim(path, OutputKind::Picture)?;
        }
        if let Some(path) = &flags.record {
            outputs.claim(path, RECORDING)?;
        }
        let trace = flags.trace.as_ref().map(|request| Trace::create(request, &mut outputs)).transpose()?;
        // Better to fail now than after the run.
        flags.screenshot.as_deref().map(AtomicFile::create).transpose()?;
        let picture_size = world.picture_size();
        let gif = flags.gif.as_ref().map(|path| GifWriter::create(path, picture_size.x, picture_size.y)).transpose()?;
        Ok(Self { outputs, screenshot: flags.screenshot.clone(), gif, trace, listener })
    }

    /// Whether Ctrl-C or SIGTERM has asked for the run to end.
    pub fn is_interrupted(&self) -> bool {
        self.listener.as_ref().is_some_and(Listener::is_interrupted)
    }

    pub fn is_filming(&self) -> bool {
        self.gif.is_some()
    }

    pub fn wants_screenshot(&self) -> bool {
        self.screenshot.is_some()
    }

    pub fn film(&mut self, picture: Picture, duration: Duration) -> Result {
        self.gif.as_mut().map_or(Ok(()), |gif| gif.add(picture, duration))
    }

    /// Saves each file that it can, since a run cannot always be made again, and fails if there is one that it cannot.
    pub fn finish(mut self, assets: &Assets, last_picture: Option<Picture>) -> Result {
        if self.listener.is_none() {
            return Ok(());
        }
        // The game may have loaded more since it began.
        self.outputs.protect("game", assets.files_read());
        let outputs = &mut self.outputs;
        let mut problems = Vec::new();
        let mut commit = |staged: Result, outputs: &mut Outputs| {
            if let Err(error) = staged.and_then(|()| outputs.commit()) {
                problems.extend_from_slice(error.diagnostics());
            }
        };
        if let Some((path, picture)) = self.screenshot.as_deref().zip(last_picture) {
            commit(picture.stage(outputs, path), outputs);
        }
        if let Some(gif) = self.gif {
            commit(gif.stage(outputs), outputs);
        }
        if let Some(trace) = self.trace {
            commit(trace.stage(outputs), outputs);
        }
        if problems.is_empty() { Ok(()) } else { Err(Error::from_all(problems)) }
    }
}
