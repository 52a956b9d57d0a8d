//! Feeds a voice with its clip's frames: from the samples that a short clip keeps, or from a stream of a long one.

use std::sync::Arc;
use std::task::Poll;

use glam::Vec2;

use crate::base::error::Log;
use crate::model::sound::{Clip, Stream};

/// A streamed clip is long. One that ends before this frame is damaged, and to loop it would only be to open its decoder
/// over and over.
const MIN_FRAMES_TO_LOOP: usize = 1 << 16;

pub(super) struct Feed {
    clip: Arc<Clip>,
    is_looping: bool,
    /// For a streamed clip, the chunk that is being played and those to come.
    streamed: Option<(Box<[i16]>, ReadAhead)>,
    /// The index of the frame to read next, in the clip or else in that chunk.
    next: usize,
}

impl Feed {
    /// An error in a streamed clip goes to `log` when decoding reaches it.
    pub fn new(clip: Arc<Clip>, is_looping: bool, log: Log) -> Self {
        let streamed = clip.stream().map(|stream| (Box::default(), ReadAhead::new(Chunks { stream, is_looping, log })));
        Self { clip, is_looping, streamed, next: 0 }
    }

    pub fn clip(&self) -> &Arc<Clip> {
        &self.clip
    }

    pub fn is_looping(&self) -> bool {
        self.is_looping
    }

    /// The next frame, or `None` at the end. It is pending while the decoder is behind.
    pub fn read(&mut self) -> Poll<Option<Vec2>> {
        let frame = match &mut self.streamed {
            None => {
                let length = self.clip.length();
                if self.is_looping && self.next >= length {
                    self.next = 0;
                }
                if self.next >= length {
                    return Poll::Ready(None);
                }
                self.clip.frame(self.next)
            }
            Some((chunk, to_come)) => {
                let format = self.clip.format();
                if self.next * format.channels >= chunk.len() {
                    let Some(next_chunk) = std::task::ready!(to_come.poll()) else { return Poll::Ready(None) };
                    *chunk = next_chunk;
                    self.next = 0;
                }
                format.frame_in(chunk, self.next)
            }
        };
        let Some(frame) = frame else { return Poll::Pending };
        self.next += 1;
        Poll::Ready(Some(frame.into()))
    }
}

/// A stream's chunks. If it loops, its first chunk follows its last, so that a voice finds no seam.
struct Chunks {
    stream: Stream,
    is_looping: bool,
    log: Log,
}

impl Iterator for Chunks {
    type Item = Box<[i16]>;

    fn next(&mut self) -> Option<Box<[i16]>> {
        self.stream.next().or_else(|| {
            self.stream.outcome().unwrap_or_else(|problem| self.log.add(problem));
            if self.is_looping && self.stream.frames_done() >= MIN_FRAMES_TO_LOOP {
                self.stream = self.stream.restarted();
            }
            self.stream.next()
        })
    }
}

/// Chunks that a thread of their own decodes ahead, so that the audio thread never waits. It ends when this is dropped.
#[cfg(not(web))]
struct ReadAhead(std::sync::mpsc::Receiver<Box<[i16]>>);

#[cfg(not(web))]
impl ReadAhead {
    /// That is 1.5 s at 44.1 kHz, and still 0.19 s at the highest pitch.
    const CHUNKS: usize = 32;

    fn new(mut chunks: Chunks) -> Self {
        let (sender, receiver) = std::sync::mpsc::sync_channel(Self::CHUNKS);
        let decode = move || chunks.try_for_each(|chunk| sender.send(chunk));
        // If spawning fails, the sender is dropped and the sound is silent.
        let _ = std::thread::Builder::new().name("kineo decoder".into()).spawn(decode);
        Self(receiver)
    }

    fn poll(&mut self) -> Poll<Option<Box<[i16]>>> {
        match self.0.try_recv() {
            Err(std::sync::mpsc::TryRecvError::Empty) => Poll::Pending,
            received => Poll::Ready(received.ok()),
        }
    }
}

/// A page has one thread, and mixes ahead of the device already. So each chunk is decoded as it is needed.
#[cfg(web)]
struct ReadAhead(Option<Chunks>);

#[cfg(web)]
impl ReadAhead {
    fn new(chunks: Chunks) -> Self {
        Self(Some(chunks))
    }

    fn poll(&mut self) -> Poll<Option<Box<[i16]>>> {
        let chunk = self.0.as_mut().and_then(Chunks::next);
        if chunk.is_none() {
            self.0 = None;
        }
        Poll::Ready(chunk)
    }
}
