//! WebP files, still and animated.

use std::io::Cursor;
use std::time::Duration;

use glam::{UVec2, uvec2};
use image_webp::{LoopCount, WebPDecoder};

use super::decoded::{Decoded, Disposal, Frames, Header, Patch, blend_over, picture_of};
use crate::base::geometry::PixelRect;
use crate::base::picture::Picture;

type Decoder<'a> = WebPDecoder<Cursor<&'a [u8]>>;

// The flags of a frame.
const CLEARS_AFTERWARDS: u8 = 1;
const REPLACES_PIXELS: u8 = 2;
/// The flags of a file that is animated and has alpha.
const ANIMATED_WITH_ALPHA: u8 = 0x12;

/// The name and the contents of each chunk in a list. A chunk that is cut off has what is left.
fn chunks(mut rest: &[u8]) -> impl Iterator<Item = ([u8; 4], &[u8])> {
    std::iter::from_fn(move || {
        let (name, after) = rest.split_first_chunk()?;
        let (length, after) = after.split_first_chunk()?;
        let length = (u32::from_le_bytes(*length) as usize).min(after.len());
        rest = after.get(length.next_multiple_of(2)..).unwrap_or_default();
        Some((*name, &after[..length]))
    })
}

fn file_chunks(bytes: &[u8]) -> impl Iterator<Item = ([u8; 4], &[u8])> {
    chunks(bytes.get(12..).unwrap_or_default())
}

/// Whether a frame has an alpha plane, and a lossy picture of another size than the frame states. The decoder would panic.
fn has_wrong_size(frame: &[u8]) -> bool {
    let mut parts = chunks(frame.get(16..).unwrap_or_default());
    let (Some(([b'A', b'L', b'P', b'H'], _)), Some((_, picture))) = (parts.next(), parts.next()) else { return false };
    let stated = |at: usize| u32::from_le_bytes([frame[at], frame[at + 1], frame[at + 2], 0]) + 1;
    let actual = |at: usize| Some(u32::from(u16::from_le_bytes(*picture.get(at..)?.first_chunk()?) & 0x3fff));
    actual(6) != Some(stated(6)) || actual(8) != Some(stated(9))
}

pub(super) fn is_lossy(bytes: &[u8]) -> bool {
    file_chunks(bytes).any(|(name, _)| name == *b"VP8 ")
}

fn channels(decoder: &Decoder<'_>) -> usize {
    if decoder.has_alpha() { 4 } else { 3 }
}

fn buffer_for(decoder: &Decoder<'_>) -> Decoded<Vec<u8>> {
    Ok(vec![0; decoder.output_buffer_size().ok_or("it is too large")?])
}

pub(super) fn header(bytes: &[u8]) -> Decoded<Header> {
    if file_chunks(bytes).any(|(name, frame)| name == *b"ANMF" && has_wrong_size(frame)) {
        return Err("the picture of a frame is not of that frame's size".into());
    }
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
    let count = file_chunks(bytes).filter(|(name, _)| name == b"ANMF").count() as u64;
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
///
/// The library is given one frame at a time, since it clears too much of the canvas before a frame that fills it.
pub(crate) fn decode_frames(bytes: &[u8], count: u64) -> Decoded<Frames> {
    let decoder = Decoder::new(Cursor::new(bytes))?;
    if !decoder.is_animated() {
        return Err("it has frames, but its header says that it is not animated".into());
    }
    let mut canvas = Picture::clear(decoder.dimensions().into());
    let mut frames = Vec::new();
    for (_, frame) in file_chunks(bytes).filter(|(name, _)| name == b"ANMF").take(count as usize) {
        let (header, data) = frame.split_first_chunk::<16>().ok_or("a frame has no header")?;
        let number = |at: usize| u32::from_le_bytes([header[at], header[at + 1], header[at + 2], 0]);
        let area = PixelRect::at(uvec2(number(0), number(3)) * 2, uvec2(number(6), number(9)) + 1);
        if !area.fits_in(canvas.size()) {
            return Err("a frame lies outside its canvas".into());
        }
        let picture = decode(&file_of_one_frame(&header[6..12], data))?;
        let flags = header[15];
        let blend = if flags & REPLACES_PIXELS == 0 { blend_over } else { |color, _| color };
        let disposal = if flags & CLEARS_AFTERWARDS == 0 { Disposal::Keep } else { Disposal::Clear };
        let shown = Patch { area, pixels: picture.pixels(), blend }.show(&mut canvas, disposal);
        frames.push((shown, Duration::from_millis(number(12).into())));
    }
    let repeat = match decoder.loop_count() {
        LoopCount::Forever => None,
        LoopCount::Times(passes) => Some(passes.into()),
    };
    Ok(Frames { frames, repeat })
}

/// A file whose whole canvas is one frame. `size` is the frame's width and height, as its header has them.
fn file_of_one_frame(size: &[u8], data: &[u8]) -> Vec<u8> {
    let chunk = |name: &[u8], parts: &[&[u8]]| {
        let content = parts.concat();
        [name, &(content.len() as u32).to_le_bytes(), &content, &[0][..content.len() % 2]].concat()
    };
    let header = chunk(b"VP8X", &[&[ANIMATED_WITH_ALPHA, 0, 0, 0], size]);
    let frame = chunk(b"ANMF", &[&[0; 6], size, &[0, 0, 0, REPLACES_PIXELS], data]);
    chunk(b"RIFF", &[b"WEBP", &header, &chunk(b"ANIM", &[&[0; 6]]), &frame])
}
