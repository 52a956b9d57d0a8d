//! One pass through a sound file, which decodes it a chunk at a time.

use std::path::Path;
use std::sync::Arc;

use crate::base::error::Diagnostic;

/// Samples are decoded in chunks of this many frames, which is few enough that the first chunk is ready at once.
pub(super) const CHUNK_FRAMES: usize = 2048;

/// What a file's header says. A frame is one sample for each channel.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Format {
    /// Frames a second.
    pub rate: u32,
    /// 1 or 2.
    pub channels: usize,
    pub frames: usize,
}

#[cfg(feature = "window")]
impl Format {
    /// Left and right of one frame of a chunk, from −1 to 1; `None` if the chunk ends before it.
    pub fn frame_in(&self, chunk: &[i16], index: usize) -> Option<[f32; 2]> {
        let left = index * self.channels;
        let right = left + self.channels - 1;
        (right < chunk.len()).then(|| [chunk[left] as f32 / 32_768.0, chunk[right] as f32 / 32_768.0])
    }
}

/// The content of a file whose header has been read. It can be decoded any number of times.
pub(crate) trait Encoded: Send + Sync {
    /// A new decoder, at the start of the sound.
    fn decoder(&self) -> Result<Box<dyn Decoder>, Diagnostic>;
}

pub(crate) trait Decoder: Send {
    /// The next few whole frames, interleaved; `None` at the end.
    fn next_samples(&mut self) -> Result<Option<Vec<i16>>, Diagnostic>;
}

/// Samples that were made in memory.
impl Encoded for Vec<i16> {
    fn decoder(&self) -> Result<Box<dyn Decoder>, Diagnostic> {
        Ok(Box::new(Some(self.clone())))
    }
}

impl Decoder for Option<Vec<i16>> {
    fn next_samples(&mut self) -> Result<Option<Vec<i16>>, Diagnostic> {
        Ok(self.take())
    }
}

/// Yields a sound's chunks. Only the last may be short, and together they hold no more frames than the format states.
pub(crate) struct Stream {
    path: Arc<Path>,
    format: Format,
    encoded: Arc<dyn Encoded>,
    /// It is made with the first chunk, by the thread that decodes.
    decoder: Option<Box<dyn Decoder>>,
    /// Samples that are in no chunk yet.
    waiting: Vec<i16>,
    frames_done: usize,
    /// False once the file has no more samples, or the error that ended it early.
    has_more: Result<bool, Diagnostic>,
}

impl Stream {
    pub fn new(path: Arc<Path>, format: Format, encoded: Arc<dyn Encoded>) -> Self {
        Self { path, format, encoded, decoder: None, waiting: Vec::new(), frames_done: 0, has_more: Ok(true) }
    }

    /// Another stream of the same sound, at its start.
    pub fn restarted(&self) -> Self {
        Self::new(self.path.clone(), self.format, self.encoded.clone())
    }

    pub fn path(&self) -> &Arc<Path> {
        &self.path
    }

    pub fn format(&self) -> Format {
        self.format
    }

    /// How many frames its chunks have held so far.
    pub fn frames_done(&self) -> usize {
        self.frames_done
    }

    /// The error that ended it early, if one did.
    pub fn outcome(&self) -> Result<(), Diagnostic> {
        self.has_more.clone().map(drop).map_err(|problem| problem.in_file(&*self.path))
    }

    /// Returns false at the end of the file.
    fn decode_more(&mut self) -> Result<bool, Diagnostic> {
        let decoder = match &mut self.decoder {
            Some(decoder) => decoder,
            none => none.insert(self.encoded.decoder()?),
        };
        let Some(samples) = decoder.next_samples()? else { return Ok(false) };
        self.waiting.extend_from_slice(&samples);
        Ok(true)
    }
}

impl Iterator for Stream {
    type Item = Box<[i16]>;

    fn next(&mut self) -> Option<Box<[i16]>> {
        let wanted = CHUNK_FRAMES.min(self.format.frames - self.frames_done) * self.format.channels;
        while self.waiting.len() < wanted && matches!(self.has_more, Ok(true)) {
            self.has_more = self.decode_more();
        }
        let rest = self.waiting.split_off(wanted.min(self.waiting.len()));
        let chunk = std::mem::replace(&mut self.waiting, rest);
        self.frames_done += chunk.len() / self.format.channels;
        (!chunk.is_empty()).then(|| chunk.into())
    }
}
