//! GIF files, still and animated, composited as browsers show them.

use std::num::NonZeroU32;
use std::time::Duration;

use gif::{ColorOutput, DecodeOptions, Decoder, DisposalMethod, MemoryLimit, Repeat};
use glam::{UVec2, uvec2};

use super::decoded::{Decoded, Disposal, Frames, Header, Patch};
use crate::base::color::Color;
use crate::base::geometry::PixelRect;
use crate::base::picture::Picture;

fn open(bytes: &[u8]) -> Decoded<Decoder<&[u8]>> {
    let mut options = DecodeOptions::new();
    options.set_color_output(ColorOutput::RGBA);
    // Callers check the sizes against kineo's own limits.
    options.set_memory_limit(MemoryLimit::Unlimited);
    Ok(options.read_info(bytes)?)
}

fn size_of(decoder: &Decoder<&[u8]>) -> UVec2 {
    uvec2(decoder.width().into(), decoder.height().into())
}

fn area_of(frame: &gif::Frame<'_>) -> PixelRect {
    PixelRect::new(frame.left.into(), frame.top.into(), frame.width.into(), frame.height.into())
}

pub(super) fn header(bytes: &[u8]) -> Decoded<Header> {
    let mut decoder = open(bytes)?;
    let size = size_of(&decoder);
    let mut header = Header::new(size.x, size.y, 4);
    // A frame is decoded whole, as indexes and as colours, even if it is larger than the image.
    if let Ok(Some(frame)) = decoder.next_frame_info() {
        header.memory += 5 * area_of(frame).area();
    }
    Ok(header)
}

/// Decodes the first frame.
pub(super) fn decode(bytes: &[u8]) -> Decoded<Picture> {
    let mut decoder = open(bytes)?;
    let area = area_of(decoder.next_frame_info()?.ok_or("it has no frames")?);
    let mut frame = Picture::clear(area.size());
    decoder.read_into_buffer(bytemuck::cast_slice_mut(frame.pixels_mut()))?;
    let mut canvas = Picture::clear(size_of(&decoder));
    Patch { area, pixels: frame.pixels(), blend: |color, _| color }.paint(&mut canvas);
    Ok(canvas)
}

/// Counts the frames without decoding them, stopping at one more than `limit`. A file that ends early fails here.
///
/// The size holds the canvas and each frame, since one that sticks out of the canvas is still decoded whole.
pub(crate) fn size_and_frame_count(bytes: &[u8], limit: u64) -> Decoded<(UVec2, u64)> {
    let mut options = DecodeOptions::new();
    options.skip_frame_decoding(true);
    let mut decoder = options.read_info(bytes)?;
    let mut size = size_of(&decoder);
    let mut count = 0;
    while count <= limit
        && let Some(frame) = decoder.next_frame_info()?
    {
        size = size.max(area_of(frame).size());
        count += 1;
    }
    Ok((size, count))
}

pub(crate) fn decode_frames(bytes: &[u8]) -> Decoded<Frames> {
    let mut decoder = open(bytes)?;
    let mut canvas = Picture::clear(size_of(&decoder));
    let mut frames = Vec::new();
    while let Some(frame) = decoder.read_next_frame()? {
        let patch = Patch { area: area_of(frame), pixels: bytemuck::cast_slice(&frame.buffer), blend: Color::over };
        let disposal = match frame.dispose {
            DisposalMethod::Any | DisposalMethod::Keep => Disposal::Keep,
            DisposalMethod::Background => Disposal::Clear,
            DisposalMethod::Previous => Disposal::RestorePrevious,
        };
        frames.push((patch.show(&mut canvas, disposal), Duration::from_millis(u64::from(frame.delay) * 10)));
    }
    // The file counts the passes after the first. One that says nothing reads as 0.
    let repeat = match decoder.repeat() {
        Repeat::Infinite => None,
        Repeat::Finite(again) => NonZeroU32::new(u32::from(again) + 1),
    };
    Ok(Frames { frames, repeat })
}
