//! A loaded sound. A short one is decoded once and its samples are kept; a long one is decoded each time that it plays.

use std::fmt;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

use super::stream::{CHUNK_FRAMES, Format, Stream};
use crate::base::error::Diagnostic;

pub(crate) struct Clip {
    path: Arc<Path>,
    format: Format,
    /// In frames. That of a kept clip shrinks if the file turns out to hold fewer than it said.
    length: AtomicUsize,
    /// The samples of a kept clip. One thread fills these in while another plays those that are ready.
    chunks: Vec<OnceLock<Box<[i16]>>>,
    /// A stream that has not begun. A kept clip gives it up to its [`Filler`], so that the file's bytes are freed.
    source: Mutex<Option<Stream>>,
    is_streamed: bool,
}

impl Clip {
    /// A clip that keeps its samples once they are decoded.
    pub fn kept(source: Stream) -> Self {
        let chunks = vec![OnceLock::new(); source.format().frames.div_ceil(CHUNK_FRAMES)];
        Self { chunks, is_streamed: false, ..Self::streamed(source) }
    }

    /// A clip that keeps only its file's bytes.
    pub fn streamed(source: Stream) -> Self {
        Self {
            path: source.path().clone(),
            format: source.format(),
            length: source.format().frames.into(),
            chunks: Vec::new(),
            source: Mutex::new(Some(source)),
            is_streamed: true,
        }
    }

    pub fn duration(&self) -> Duration {
        Duration::from_nanos(self.length() as u64 * 1_000_000_000 / u64::from(self.format.rate))
    }

    /// How many frames it has.
    pub fn length(&self) -> usize {
        self.length.load(Ordering::Acquire)
    }

    /// Decodes all of the file, unless it is kept and that has begun already. After an error, a clip ends where the error
    /// was.
    pub fn decode(&self) -> Result<(), Diagnostic> {
        if let Some(mut stream) = self.stream() {
            stream.by_ref().for_each(drop);
            return stream.outcome();
        }
        self.take_filler().and_then(|mut filler| filler.advance(self, usize::MAX)).unwrap_or(Ok(()))
    }

    /// A new stream of its samples; `None` if it keeps them.
    pub fn stream(&self) -> Option<Stream> {
        if self.is_streamed { self.source().as_ref().map(Stream::restarted) } else { None }
    }

    /// What fills in a kept clip's samples a little at a time; `None` if it is streamed, or that has begun already.
    pub fn take_filler(&self) -> Option<Filler> {
        if self.is_streamed { None } else { self.source().take().map(Filler) }
    }

    fn source(&self) -> MutexGuard<'_, Option<Stream>> {
        self.source.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Decodes a kept clip into its chunks.
pub(crate) struct Filler(Stream);

impl Filler {
    /// Decodes at least that many more frames of its clip. Returns the outcome once the whole clip is done.
    pub fn advance(&mut self, clip: &Clip, count: usize) -> Option<Result<(), Diagnostic>> {
        for _ in 0..=count / CHUNK_FRAMES {
            let index = self.0.frames_done() / CHUNK_FRAMES;
            let Some(chunk) = self.0.next() else {
                clip.length.store(self.0.frames_done(), Ordering::Release);
                return Some(self.0.outcome());
            };
            clip.chunks[index].get_or_init(|| chunk);
        }
        None
    }
}

#[cfg(feature = "window")]
impl Clip {
    pub fn format(&self) -> Format {
        self.format
    }

    /// Whether it keeps its samples, and nothing has begun to [decode](Self::decode) them.
    pub fn awaits_decoding(&self) -> bool {
        !self.is_streamed && self.source().is_some()
    }

    /// Left and right of a kept clip's frame, from −1 to 1; `None` if that is past the end, or not decoded yet.
    pub fn frame(&self, index: usize) -> Option<[f32; 2]> {
        self.format.frame_in(self.chunks.get(index / CHUNK_FRAMES)?.get()?, index % CHUNK_FRAMES)
    }
}

impl fmt::Debug for Clip {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Clip({:?}, {:?})", self.path, self.format)
    }
}
