//! Animated GIF, PNG and WebP files: measured from their headers first, and decoded only if within the limits.

use std::path::Path;
use std::time::Duration;

use glam::UVec2;
use image::ImageFormat;

use crate::import::image::decoded::Frames;
use crate::import::image::{damaged, format_of, gif, png, webp};
use crate::import::left_out::refusal;
use crate::import::{Loader, Outcome, limits};

/// Browsers show a frame that asks for this delay or less for [`DEFAULT_DELAY`] instead, and files rely on that.
const TOO_SHORT: Duration = Duration::from_millis(10);
const DEFAULT_DELAY: Duration = Duration::from_millis(100);
/// A decoder keeps up to this many pictures of its own, such as a canvas and what lay under the last frame.
const WORKING_FRAMES: u64 = 4;

#[derive(Clone, Copy)]
enum Format {
    Gif,
    Png,
    WebP,
}

pub(super) struct Header {
    format: Format,
    /// The size of the largest picture that decoding a frame needs.
    size: UVec2,
    count: u64,
}

/// An animated file that is yet to be decoded.
pub(super) struct AnimatedFile {
    header: Header,
    bytes: Vec<u8>,
}

/// Reads the size and counts the frames. `None` for a file with only one picture.
pub(super) fn scan(path: &Path, bytes: &[u8]) -> Outcome<Option<Header>> {
    let (format, stated) = match format_of(path, bytes) {
        Some(ImageFormat::Gif) if cfg!(without = "gif") => return Err(refusal("GIF").in_file(path)),
        Some(ImageFormat::Gif) => (Format::Gif, gif::size_and_frame_count(bytes, limits::FRAMES as u64).map(Some)),
        Some(ImageFormat::Png) => (Format::Png, Ok(png::size_and_frame_count(bytes))),
        Some(ImageFormat::WebP) if cfg!(without = "webp") => return Err(refusal("WebP").in_file(path)),
        Some(ImageFormat::WebP) => (Format::WebP, webp::size_and_frame_count(bytes)),
        _ => return Ok(None),
    };
    let Some((size, count)) = stated.map_err(|error| damaged(path, error))? else { return Ok(None) };
    limits::check_size("the image", size).map_err(|error| error.in_file(path))?;
    Ok((count > 1).then_some(Header { format, size, count }))
}

impl AnimatedFile {
    /// Counts all of its frames toward the sheet's limits.
    pub fn open(loader: &mut Loader<'_>, path: &Path, header: Header, bytes: Vec<u8>) -> Outcome<Self> {
        let checked = limits::check_frames(header.count).and_then(|()| loader.reserve(header.size, header.count));
        checked.map_err(|error| error.in_file(path))?;
        Ok(Self { header, bytes })
    }

    pub fn count(&self) -> u64 {
        self.header.count
    }

    pub fn format_name(&self) -> &'static str {
        match self.header.format {
            Format::Gif => "gif",
            Format::Png => "apng",
            Format::WebP => "webp",
        }
    }

    pub fn decode(&self, path: &Path) -> Outcome<Frames> {
        limits::check_memory_for(self.header.size, 4 * (self.count() + WORKING_FRAMES))
            .map_err(|it| it.in_file(path))?;
        let decoded = match self.header.format {
            Format::Gif if cfg!(without = "gif") => return Err(refusal("GIF").in_file(path)),
            Format::Gif => gif::decode_frames(&self.bytes),
            Format::Png => png::decode_frames(&self.bytes, self.count()),
            Format::WebP if cfg!(without = "webp") => return Err(refusal("WebP").in_file(path)),
            Format::WebP => webp::decode_frames(&self.bytes, self.count()),
        };
        let mut decoded = decoded.map_err(|error| damaged(path, error))?;
        if decoded.frames.len() as u64 != self.count() {
            return Err(damaged(path, format!("it has {} of its {} frames", decoded.frames.len(), self.count())));
        }
        for (_, delay) in &mut decoded.frames {
            *delay = if *delay <= TOO_SHORT { DEFAULT_DELAY } else { limits::LONGEST_FRAME.min(*delay) };
        }
        Ok(decoded)
    }
}
