//! PNG files, still and animated.

use std::io::Cursor;
use std::num::NonZeroU32;
use std::time::Duration;

use glam::{UVec2, uvec2};
use png::{BitDepth, BlendOp, DisposeOp, Transformations};

use super::decoded::{Decoded, Disposal, Frames, Header, Patch, blend_over, picture_of};
use crate::base::geometry::PixelRect;
use crate::base::picture::Picture;

type Reader = png::Reader<Cursor<Vec<u8>>>;

const SIGNATURE_BYTES: usize = 8;
/// Where a file states its colour type.
const COLOR_TYPE_AT: usize = 25;

struct Chunk<'a> {
    name: &'a [u8],
    data: &'a [u8],
    /// With its length, name and checksum.
    whole: &'a [u8],
}

/// The chunks, up to the first one that is cut off.
fn chunks(bytes: &[u8]) -> impl Iterator<Item = Chunk<'_>> {
    let mut rest = bytes.get(SIGNATURE_BYTES..).unwrap_or_default();
    std::iter::from_fn(move || {
        let length = u32::from_be_bytes(*rest.first_chunk()?) as usize;
        let whole = rest.split_off(..length.checked_add(12)?)?;
        Some(Chunk { name: &whole[4..8], data: &whole[8..][..length], whole })
    })
}

/// A copy of the file with only the chunks that its pixels depend on.
///
/// Browsers ignore a fault in an optional chunk, where the `png` crate would refuse the file. It would also inflate a
/// colour profile, and a small one can fill all memory.
fn without_metadata(bytes: &[u8]) -> Decoded<Vec<u8>> {
    let mut kept = Vec::with_capacity(bytes.len());
    kept.extend(bytes.iter().take(SIGNATURE_BYTES));
    let mut end = kept.len();
    let [mut has_palette, mut has_transparency, mut has_frame_count, mut has_pixels] = [false; 4];
    for Chunk { name, data, whole } in chunks(bytes) {
        end += whole.len();
        let is_kept = match name {
            b"PLTE" => {
                let is_whole = data.len() % 3 == 0 || bytes.get(COLOR_TYPE_AT) != Some(&3);
                // The crate would panic on such a palette.
                if !is_whole || !(3..=768).contains(&data.len()) {
                    return Err("its palette is not a list of 1 to 256 colours".into());
                }
                has_palette = true;
                true
            }
            b"tRNS" => {
                let suits_colors = match bytes.get(COLOR_TYPE_AT) {
                    Some(0) => data.len() >= 2,
                    Some(2) => data.len() >= 6,
                    Some(3) => has_palette && !data.is_empty(),
                    _ => false,
                };
                suits_colors && data.len() <= 256 && !has_pixels && !std::mem::replace(&mut has_transparency, true)
            }
            b"acTL" => {
                let counts_frames = data.len() == 8 && data[..4] != [0; 4];
                counts_frames && !has_pixels && !std::mem::replace(&mut has_frame_count, true)
            }
            b"IDAT" => {
                has_pixels = true;
                true
            }
            b"fcTL" | b"fdAT" => true,
            // A capital letter marks a chunk that no reader may skip.
            _ => !name[0].is_ascii_lowercase(),
        };
        if is_kept {
            kept.extend_from_slice(whole);
        }
    }
    // The decoder decides whether a file that is cut off has all its pixels.
    kept.extend_from_slice(&bytes[end..]);
    Ok(kept)
}

fn open(bytes: &[u8]) -> Decoded<Reader> {
    // Callers check the sizes against kineo's own limits.
    let no_limits = png::Limits { bytes: usize::MAX };
    let mut decoder = png::Decoder::new_with_limits(Cursor::new(without_metadata(bytes)?), no_limits);
    decoder.set_transformations(Transformations::EXPAND);
    Ok(decoder.read_info()?)
}

pub(super) fn header(bytes: &[u8]) -> Decoded<Header> {
    let reader = open(bytes)?;
    let (color, depth) = reader.output_color_type();
    let sample_bytes = color.samples() as u64 * depth as u64 / 8;
    let converted_bytes = if color == png::ColorType::Rgba { 0 } else { 4 };
    let mut header = Header::new(reader.info().width, reader.info().height, sample_bytes + converted_bytes);
    header.memory = header.memory.saturating_add(bytes.len() as u64);
    Ok(header)
}

/// Decodes the image that a reader shows if it knows nothing of animation.
pub(super) fn decode(bytes: &[u8]) -> Decoded<Picture> {
    next_picture(&mut open(bytes)?)
}

fn next_picture(reader: &mut Reader) -> Decoded<Picture> {
    let mut samples = vec![0; reader.output_buffer_size()];
    let frame = reader.next_frame(&mut samples)?;
    if reader.info().interlaced {
        // The crate spaces the rows of an interlaced frame by the width of the whole image.
        let stride = reader.output_line_size(reader.info().width);
        for y in 1..frame.height as usize {
            samples.copy_within(y * stride..y * stride + frame.line_size, y * frame.line_size);
        }
    }
    samples.truncate(frame.buffer_size());
    if frame.bit_depth == BitDepth::Sixteen {
        for index in 0..samples.len() / 2 {
            let sample = u16::from_be_bytes([samples[2 * index], samples[2 * index + 1]]);
            samples[index] = ((u32::from(sample) + 128) / 257) as u8;
        }
        samples.truncate(samples.len() / 2);
    }
    samples.shrink_to_fit();
    Ok(picture_of(uvec2(frame.width, frame.height), frame.color_type.samples(), samples))
}

/// What an animated PNG states in its `IHDR` and `acTL` chunks. `None` for a still one.
pub(crate) fn size_and_frame_count(bytes: &[u8]) -> Option<(UVec2, u64)> {
    let number = |bytes: &[u8], at: usize| Some(u32::from_be_bytes(*bytes.get(at..)?.first_chunk()?));
    let control = chunks(bytes).take_while(|chunk| chunk.name != b"IDAT").find(|chunk| chunk.name == b"acTL")?;
    Some((uvec2(number(bytes, 16)?, number(bytes, 20)?), number(control.data, 0)?.into()))
}

/// Decodes at most `count` frames.
pub(crate) fn decode_frames(bytes: &[u8], count: u64) -> Decoded<Frames> {
    let mut reader = open(bytes)?;
    let animation = reader.info().animation_control.ok_or("its count of frames is not valid")?;
    // An image that comes before any frame is only for readers that cannot animate.
    if reader.info().frame_control.is_none() {
        next_picture(&mut reader)?;
    }
    let mut canvas = Picture::clear(reader.info().size().into());
    let mut frames = Vec::new();
    for _ in 0..count.min(animation.num_frames.into()) {
        let picture = next_picture(&mut reader)?;
        let control = reader.info().frame_control.ok_or("a frame has no `fcTL` chunk")?;
        let area = PixelRect::at(uvec2(control.x_offset, control.y_offset), picture.size());
        let blend = if control.blend_op == BlendOp::Over { blend_over } else { |color, _| color };
        let disposal = match control.dispose_op {
            DisposeOp::None => Disposal::Keep,
            DisposeOp::Background => Disposal::Clear,
            DisposeOp::Previous => Disposal::RestorePrevious,
        };
        let denominator = if control.delay_den == 0 { 100 } else { control.delay_den.into() };
        let delay = Duration::from_secs(control.delay_num.into()) / denominator;
        frames.push((Patch { area, pixels: picture.pixels(), blend }.show(&mut canvas, disposal), delay));
    }
    Ok(Frames { frames, repeat: NonZeroU32::new(animation.num_plays) })
}
