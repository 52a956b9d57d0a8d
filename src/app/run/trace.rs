//! A line of text for each tick of a run. It is written from outside the world, so tracing cannot change the run.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::app::App;
use crate::base::error::Result;
use crate::base::output::{AtomicFile, OutputKind, Outputs, unwritable};
use crate::world::World;

/// The line for the world as a step has left it, given the length of all ticks so far.
type Describe = fn(&World, Duration) -> Option<String>;

#[derive(Clone, Debug)]
pub(in crate::app) struct TraceRequest {
    path: PathBuf,
    kind: OutputKind,
    describe: Describe,
}

impl App {
    /// Writes the line that `describe` gives after each tick to `path`. It may replace a file that passes `is_trace`.
    #[doc(hidden)]
    #[must_use]
    pub fn with_trace(mut self, path: &Path, describe: Describe, is_trace: fn(&Path) -> bool) -> Self {
        let kind = OutputKind::Other { name: "a trace", is_at: is_trace };
        self.flags.trace = Some(TraceRequest { path: path.into(), kind, describe });
        self
    }
}

enum Sink {
    File(AtomicFile),
    /// A pipe or a terminal, which holds nothing to lose.
    Stream(File),
}

pub(super) struct Trace {
    request: TraceRequest,
    sink: Sink,
    /// The world's own time stands still while it is frozen.
    elapsed: Duration,
}

impl Trace {
    pub fn create(request: &TraceRequest, outputs: &mut Outputs) -> Result<Self> {
        let path = &request.path;
        let sink = if is_stream(path) {
            Sink::Stream(File::options().append(true).open(path).map_err(|error| unwritable(path, error))?)
        } else {
            outputs.claim(path, request.kind)?;
            Sink::File(AtomicFile::create(path)?)
        };
        Ok(Self { request: request.clone(), sink, elapsed: Duration::ZERO })
    }

    /// Call it after each step. A run that can be rewound knows its own time, and gives it as `elapsed`.
    pub fn add(&mut self, world: &World, tick_length: Duration, elapsed: Option<Duration>) -> Result {
        self.elapsed = elapsed.unwrap_or(self.elapsed.saturating_add(tick_length));
        let Some(line) = (self.request.describe)(world, self.elapsed) else { return Ok(()) };
        let sink: &mut dyn Write = match &mut self.sink {
            Sink::File(file) => file,
            Sink::Stream(stream) => stream,
        };
        sink.write_all((line + "\n").as_bytes()).map_err(|error| unwritable(&self.request.path, error))
    }

    pub fn stage(self, outputs: &mut Outputs) -> Result {
        match self.sink {
            Sink::File(file) => outputs.stage_file(file).map(drop),
            Sink::Stream(_) => Ok(()),
        }
    }
}

/// Standard output counts even where the shell has sent it to a file.
fn is_stream(path: &Path) -> bool {
    #[cfg(unix)]
    let is_device = |kind: fs::FileType| {
        use std::os::unix::fs::FileTypeExt;
        kind.is_fifo() || kind.is_char_device()
    };
    #[cfg(not(unix))]
    let is_device = |_: fs::FileType| false;
    ["/dev/stdout", "/dev/stderr"].iter().any(|name| path == Path::new(name))
        || fs::metadata(path).is_ok_and(|metadata| is_device(metadata.file_type()))
}
