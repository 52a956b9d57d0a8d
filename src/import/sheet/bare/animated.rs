//! Animated GIF, PNG and WebP files: sized up from their headers first, and decoded only if within the limits.

use std::io::Cursor;
use std::num::NonZeroU32;
use std::path::Path;
use std::time::Duration;

use glam::{UVec2, uvec2};
use image::codecs::png::PngDecoder;
use image::codecs::webp::WebPDecoder;
use image::metadata::LoopCount;
use image::{AnimationDecoder, ImageDecoder, ImageFormat, ImageResult};

use super::gif;
use crate::base::picture::Picture;
use crate::import::image::{damaged, format_of, png_limits, webp_chunks};
use crate::import::{Loader, Outcome, limits};

/// Browsers show a frame that asks for this or less for [`USUAL_DELAY`], and files rely on it.
const TOO_SHORT: Duration = Duration::from_millis(10);
const USUAL_DELAY: Duration = Duration::from_millis(100);
/// A decoder keeps up to this many pictures of its own, such as a canvas and what lay under the last frame.
const WORKING_FRAMES: u64 = 4;

#[derive(Clone, Copy)]
pub(super) enum Format {
    Gif,
    Png,
    WebP,
}

pub(super) struct Header {
    pub format: Format,
    /// What decoding one frame takes, in pixels.
    pub size: UVec2,
    pub count: u64,
}

/// An animated file that is yet to be decoded.
pub(super) struct Reel {
    header: Header,
    bytes: Vec<u8>,
}

/// Whole, composited frames with their delays.
pub(super) struct Film {
    pub frames: Vec<(Picture, Duration)>,
    pub repeat: Option<NonZeroU32>,
}

/// `None` for a file with only one picture.
pub(super) fn scan(path: &Path, bytes: &[u8]) -> Outcome<Option<Header>> {
    let header = match format_of(path, bytes) {
        Some(ImageFormat::Gif) => Some(gif::scan(path, bytes)?),
        Some(ImageFormat::Png) => scan_png(bytes),
        Some(ImageFormat::WebP) => scan_webp(path, bytes)?,
        _ => None,
    };
    let Some(header) = header else { return Ok(None) };
    limits::check_size("the image", header.size).map_err(|error| error.in_file(path))?;
    Ok((header.count > 1).then_some(header))
}

fn four_bytes(bytes: &[u8], at: usize) -> Option<[u8; 4]> {
    bytes.get(at..)?.first_chunk().copied()
}

/// An animated PNG counts its frames in an `acTL` chunk before its pixels.
fn scan_png(bytes: &[u8]) -> Option<Header> {
    let number = |at| four_bytes(bytes, at).map(u32::from_be_bytes);
    let mut at = 8;
    loop {
        let length = number(at)? as usize;
        match &four_bytes(bytes, at + 4)? {
            b"acTL" => break,
            b"IDAT" => return None,
            _ => at = at.checked_add(length)?.checked_add(12)?,
        }
    }
    Some(Header { format: Format::Png, size: uvec2(number(16)?, number(20)?), count: number(at + 8)?.into() })
}

/// An animated WebP has an `ANMF` chunk a frame. Its decoder takes a cut-off file for a shorter one.
fn scan_webp(path: &Path, bytes: &[u8]) -> Outcome<Option<Header>> {
    if cfg!(without = "webp") {
        return Err(crate::import::left_out::refusal("WebP").in_file(path));
    }
    let count = webp_chunks(bytes).filter(|name| name == b"ANMF").count() as u64;
    if count == 0 {
        return Ok(None);
    }
    let length = four_bytes(bytes, 4).map(|length| u32::from_le_bytes(length) as usize);
    if length.is_none_or(|length| length.saturating_add(8) > bytes.len()) {
        return Err(damaged(path, "it is shorter than its header says"));
    }
    let size = WebPDecoder::new(Cursor::new(bytes)).map_err(|error| damaged(path, error))?.dimensions();
    Ok(Some(Header { format: Format::WebP, size: size.into(), count }))
}

impl Reel {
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

    pub fn decode(&self, path: &Path) -> Outcome<Film> {
        limits::check_memory_for(self.header.size, 4 * (self.count() + WORKING_FRAMES))
            .map_err(|it| it.in_file(path))?;
        let bytes = Cursor::new(self.bytes.as_slice());
        let film = match self.header.format {
            Format::Gif => Ok(gif::decode(path, &self.bytes)?),
            Format::Png => PngDecoder::with_limits(bytes, png_limits(&self.bytes)).and_then(|mut png| {
                // Those limits were for the metadata, and the frames have been counted already.
                png.set_limits(image::Limits::no_limits())?;
                self.collect(png.apng()?)
            }),
            Format::WebP if cfg!(without = "webp") => return Err(damaged(path, "WebP is left out")),
            Format::WebP => WebPDecoder::new(bytes).and_then(|webp| self.collect(webp)),
        };
        let mut film = film.map_err(|error| damaged(path, error))?;
        if film.frames.len() as u64 != self.count() {
            return Err(damaged(path, format!("it has {} of its {} frames", film.frames.len(), self.count())));
        }
        for (_, delay) in &mut film.frames {
            *delay = if *delay <= TOO_SHORT { USUAL_DELAY } else { limits::LONGEST_FRAME.min(*delay) };
        }
        Ok(film)
    }

    fn collect<'a>(&self, decoder: impl AnimationDecoder<'a>) -> ImageResult<Film> {
        let repeat = match decoder.loop_count() {
            LoopCount::Infinite => None,
            LoopCount::Finite(passes) => Some(passes),
        };
        let frames = decoder.into_frames().take(self.count() as usize).map(|frame| {
            let (delay, pixels) = frame.map(|frame| (frame.delay(), frame.into_buffer()))?;
            Ok((Picture::from_rgba(pixels.width(), pixels.height(), pixels.into_raw()), delay.into()))
        });
        Ok(Film { frames: frames.collect::<ImageResult<_>>()?, repeat })
    }
}
