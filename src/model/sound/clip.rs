//! A sound file's samples, which can be played while the rest of them are still being decoded.

use std::fmt;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::Duration;

use crate::base::error::Diagnostic;

/// Samples are decoded in chunks of this many frames, which is few enough that the first chunk is ready at once.
const CHUNK_FRAMES: usize = 2048;

/// What a file's header says. A frame is one sample for each channel.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Format {
    /// Frames a second.
    pub rate: u32,
    /// 1 or 2.
    pub channels: usize,
    pub frames: usize,
}

/// The samples of a file whose header has been read.
pub(crate) trait Encoded: Send {
    /// The next few whole frames, interleaved; `None` at the end.
    fn next_samples(&mut self) -> Result<Option<Vec<i16>>, Diagnostic>;
}

/// A loaded sound. One thread decodes it while another plays the chunks that are ready.
pub(crate) struct Clip {
    path: PathBuf,
    format: Format,
    /// In frames. It shrinks if the file turns out to hold fewer than it said.
    length: AtomicUsize,
    chunks: Vec<OnceLock<Box<[i16]>>>,
    encoded: Mutex<Option<Box<dyn Encoded>>>,
}

impl Clip {
    pub fn new(path: PathBuf, format: Format, encoded: Box<dyn Encoded>) -> Self {
        let chunks = vec![OnceLock::new(); format.frames.div_ceil(CHUNK_FRAMES)];
        Self { path, format, length: format.frames.into(), chunks, encoded: Mutex::new(Some(encoded)) }
    }

    pub fn duration(&self) -> Duration {
        Duration::from_nanos(self.length() as u64 * 1_000_000_000 / u64::from(self.format.rate))
    }

    /// How many frames it has.
    pub fn length(&self) -> usize {
        self.length.load(Ordering::Acquire)
    }

    /// Decodes the file, unless that has begun already. After an error, the clip ends where the error was.
    pub fn decode(&self) -> Result<(), Diagnostic> {
        self.take_decoder().and_then(|mut decoder| decoder.advance(self, usize::MAX)).unwrap_or(Ok(()))
    }

    /// A decoder that fills in its samples a little at a time; `None` if decoding has begun already.
    pub fn take_decoder(&self) -> Option<Decoder> {
        let encoded = self.encoded.lock().unwrap_or_else(PoisonError::into_inner).take()?;
        Some(Decoder { encoded, waiting: Vec::new(), chunks_done: 0, frames_done: 0, has_more: Ok(true) })
    }
}

/// How far the decoding of a clip has come.
pub(crate) struct Decoder {
    encoded: Box<dyn Encoded>,
    /// Samples that are in no chunk yet.
    waiting: Vec<i16>,
    chunks_done: usize,
    frames_done: usize,
    /// False once the file has no more samples, or the error that ended it early.
    has_more: Result<bool, Diagnostic>,
}

impl Decoder {
    /// Decodes at least that many more frames of its clip. Returns the outcome once the whole clip is done.
    pub fn advance(&mut self, clip: &Clip, count: usize) -> Option<Result<(), Diagnostic>> {
        let Self { encoded, waiting, chunks_done, frames_done, has_more } = self;
        let Format { channels, frames, .. } = clip.format;
        for chunk in clip.chunks[*chunks_done..].iter().take(count / CHUNK_FRAMES + 1) {
            let wanted = CHUNK_FRAMES.min(frames - *frames_done) * channels;
            while waiting.len() < wanted && *has_more == Ok(true) {
                *has_more = encoded.next_samples().map(|samples| samples.map(|it| waiting.extend(it)).is_some());
            }
            let rest = waiting.split_off(wanted.min(waiting.len()));
            *frames_done += chunk.get_or_init(|| std::mem::replace(waiting, rest).into()).len() / channels;
            *chunks_done += 1;
        }
        (*chunks_done == clip.chunks.len()).then(|| {
            clip.length.store(*frames_done, Ordering::Release);
            has_more.clone().map(drop).map_err(|problem| problem.in_file(&clip.path))
        })
    }
}

#[cfg(feature = "window")]
impl Clip {
    /// Frames a second.
    pub fn rate(&self) -> u32 {
        self.format.rate
    }

    /// Whether nothing has begun to [decode](Self::decode) it.
    pub fn is_encoded(&self) -> bool {
        self.encoded.lock().unwrap_or_else(PoisonError::into_inner).is_some()
    }

    /// Left and right, from −1 to 1; `None` if that frame is past the end, or not decoded yet.
    pub fn frame(&self, index: usize) -> Option<[f32; 2]> {
        let chunk = self.chunks.get(index / CHUNK_FRAMES)?.get()?;
        let left = index % CHUNK_FRAMES * self.format.channels;
        let right = left + self.format.channels - 1;
        (right < chunk.len()).then(|| [chunk[left] as f32 / 32_768.0, chunk[right] as f32 / 32_768.0])
    }
}

impl fmt::Debug for Clip {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Clip({:?}, {:?})", self.path, self.format)
    }
}
