//! A line of text for each tick of a run. It is written from outside the world, so tracing cannot change the run.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;
use std::time::Duration;

use crate::app::flags::TraceRequest;
use crate::base::error::Result;
use crate::base::output::{AtomicFile, OutputKind, Outputs, unwritable};
use crate::world::World;

enum Sink {
    File(AtomicFile),
    /// A pipe or a terminal, which has no old contents to protect.
    Stream(File),
}

pub(super) struct Trace {
    request: TraceRequest,
    sink: Sink,
}

impl Trace {
    pub fn create(request: &TraceRequest, outputs: &mut Outputs) -> Result<Self> {
        let path = &request.path;
        let sink = if is_stream(path) {
            Sink::Stream(File::options().append(true).open(path).map_err(|error| unwritable(path, error))?)
        } else {
            outputs.claim(path, OutputKind::Other { name: "a trace", is_at: request.is_trace })?;
            Sink::File(AtomicFile::create(path)?)
        };
        Ok(Self { request: request.clone(), sink })
    }

    /// Call it after each step, with the total length of the ticks so far.
    pub fn add(&mut self, world: &World, elapsed: Duration) -> Result {
        let Some(line) = (self.request.describe)(world, elapsed) else { return Ok(()) };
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

/// Standard output counts as a stream even if the shell has redirected it to a file.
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
