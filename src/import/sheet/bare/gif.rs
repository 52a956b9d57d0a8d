//! Animated GIFs, composited as browsers show them.

use std::num::NonZeroU32;
use std::path::Path;
use std::time::Duration;

use gif::{ColorOutput, DecodeOptions, DisposalMethod, MemoryLimit, Repeat};
use glam::{UVec2, uvec2};

use super::animated::{Film, Format, Header};
use crate::base::color::Color;
use crate::base::geometry::PixelRect;
use crate::base::picture::Picture;
use crate::import::image::damaged;
use crate::import::{Outcome, limits};

fn area_of(frame: &gif::Frame<'_>) -> PixelRect {
    PixelRect::new(frame.left.into(), frame.top.into(), frame.width.into(), frame.height.into())
}

/// Counts the frames without decoding them. A file that ends early fails here.
pub(super) fn scan(path: &Path, bytes: &[u8]) -> Outcome<Header> {
    let mut options = DecodeOptions::new();
    options.skip_frame_decoding(true);
    let mut decoder = options.read_info(bytes).map_err(|error| damaged(path, error))?;
    let (mut size, mut count) = (uvec2(decoder.width().into(), decoder.height().into()), 0);
    while let Some(frame) = decoder.next_frame_info().map_err(|error| damaged(path, error))? {
        // A frame that sticks out of the canvas is still decoded whole.
        size = size.max(area_of(frame).size());
        count += 1;
        limits::check_frames(count).map_err(|error| error.in_file(path))?;
    }
    Ok(Header { format: Format::Gif, size, count })
}

/// For a file whose [`scan`] is within the limits.
pub(super) fn decode(path: &Path, bytes: &[u8]) -> Outcome<Film> {
    let mut options = DecodeOptions::new();
    options.set_color_output(ColorOutput::RGBA);
    options.set_memory_limit(MemoryLimit::Unlimited);
    let mut decoder = options.read_info(bytes).map_err(|error| damaged(path, error))?;
    let mut canvas = Picture::clear(uvec2(decoder.width().into(), decoder.height().into()));
    let mut frames = Vec::new();
    while let Some(frame) = decoder.read_next_frame().map_err(|error| damaged(path, error))? {
        let area = area_of(frame);
        let corner = area.corner().min(canvas.size());
        let visible = PixelRect::at(corner, area.size().min(canvas.size() - corner));
        let mut shown = canvas.clone();
        paint(&mut shown, visible, bytemuck::cast_slice(&frame.buffer), area.size());
        match frame.dispose {
            DisposalMethod::Any | DisposalMethod::Keep => canvas.paste(&shown.cropped(visible), corner),
            // Browsers clear it, whatever background colour the file names.
            DisposalMethod::Background => canvas.paste(&Picture::clear(visible.size()), corner),
            DisposalMethod::Previous => {}
        }
        frames.push((shown, Duration::from_millis(u64::from(frame.delay) * 10)));
    }
    // The file counts the passes after the first; one that says nothing reads as 0.
    let repeat = match decoder.repeat() {
        Repeat::Infinite => None,
        Repeat::Finite(again) => NonZeroU32::new(u32::from(again) + 1),
    };
    Ok(Film { frames, repeat })
}

/// Lays the top-left part of `pixels`, a picture of `size`, over `area`.
fn paint(canvas: &mut Picture, area: PixelRect, pixels: &[Color], size: UVec2) {
    for (y, row) in (area.y..area.y + area.height).zip(pixels.chunks(size.x.max(1) as usize)) {
        for (below, color) in canvas.row_mut(y)[area.x as usize..].iter_mut().zip(row) {
            *below = color.over(*below);
        }
    }
}
