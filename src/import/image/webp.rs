//! WebP files, still and animated.

use std::io::Cursor;
use std::time::Duration;

use glam::UVec2;
use image_webp::{LoopCount, WebPDecoder};

use super::decoded::{Decoded, Frames, Header, picture_of};
use crate::base::picture::Picture;

type Decoder<'a> = WebPDecoder<Cursor<&'a [u8]>>;

fn chunk_names(bytes: &[u8]) -> impl Iterator<Item = [u8; 4]> {
    let mut rest = bytes.get(12..).unwrap_or_default();
    std::iter::from_fn(move || {
        let (name, after) = rest.split_first_chunk()?;
        let (length, after) = after.split_first_chunk()?;
        let padded = u64::from(u32::from_le_bytes(*length)).next_multiple_of(2);
        rest = usize::try_from(padded).ok().and_then(|padded| after.get(padded..)).unwrap_or_default();
        Some(*name)
    })
}

pub(super) fn is_lossy(bytes: &[u8]) -> bool {
    chunk_names(bytes).any(|name| name == *b"VP8 ")
}

fn channels(decoder: &Decoder<'_>) -> usize {
    if decoder.has_alpha() { 4 } else { 3 }
}

fn buffer_for(decoder: &Decoder<'_>) -> Decoded<Vec<u8>> {
    Ok(vec![0; decoder.output_buffer_size().ok_or("it is too large")?])
}

pub(super) fn header(bytes: &[u8]) -> Decoded<Header> {
    let decoder = Decoder::new(Cursor::new(bytes))?;
    let (width, height) = decoder.dimensions();
    // Besides the output, an animated file has a canvas and a frame, and a lossy frame has planes of its own.
    Ok(Header::new(width, height, channels(&decoder) as u64 + 12))
}

/// Decodes the first frame.
pub(super) fn decode(bytes: &[u8]) -> Decoded<Picture> {
    let mut decoder = Decoder::new(Cursor::new(bytes))?;
    let mut samples = buffer_for(&decoder)?;
    decoder.read_image(&mut samples)?;
    Ok(picture_of(decoder.dimensions().into(), channels(&decoder), samples))
}

/// An animated file has an `ANMF` chunk for each frame. `None` for a still one.
pub(crate) fn size_and_frame_count(bytes: &[u8]) -> Decoded<Option<(UVec2, u64)>> {
    let count = chunk_names(bytes).filter(|name| name == b"ANMF").count() as u64;
    if count == 0 {
        return Ok(None);
    }
    // The decoder would take a file that is cut off for one with fewer frames.
    let length = bytes.get(4..).and_then(<[u8]>::first_chunk).map(|length| u32::from_le_bytes(*length) as usize);
    if length.is_none_or(|length| length.saturating_add(8) > bytes.len()) {
        return Err("it is shorter than its header says".into());
    }
    Ok(Some((header(bytes)?.size, count)))
}

/// Decodes at most `count` frames.
pub(crate) fn decode_frames(bytes: &[u8], count: u64) -> Decoded<Frames> {
    let mut decoder = Decoder::new(Cursor::new(bytes))?;
    // Asking the decoder for a frame of a still image would panic.
    if !decoder.is_animated() {
        return Err("it has frames, but its header says that it is not animated".into());
    }
    let mut frames = Vec::new();
    for _ in 0..count.min(decoder.num_frames().into()) {
        let mut samples = buffer_for(&decoder)?;
        let delay = Duration::from_millis(decoder.read_frame(&mut samples)?.into());
        frames.push((picture_of(decoder.dimensions().into(), channels(&decoder), samples), delay));
    }
    let repeat = match decoder.loop_count() {
        LoopCount::Forever => None,
        LoopCount::Times(passes) => Some(passes.into()),
    };
    Ok(Frames { frames, repeat })
}
