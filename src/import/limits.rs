//! The sizes past which input is refused, before anything that large is allocated.

use std::time::Duration;

use glam::UVec2;

use super::Outcome;
use crate::base::error::Diagnostic;
use crate::import::memory::check_memory;

/// The width or height of an image or of a frame's canvas, in pixels.
pub const SIDE: u32 = 16_384;
/// The decoded pixels of one sheet, which come to 1 GiB.
pub const PIXELS: u64 = 1 << 28;
/// The frames in a sheet, and in one animation.
pub const FRAMES: usize = 100_000;
/// Frames in all of a sheet's animations together, entries in one list, and boxes, events and points in a sheet.
pub const ENTRIES: usize = 1_000_000;
pub const TEXT_BYTES: u64 = 256 << 20;
/// [`TEXT_BYTES`], as an error message gives it.
pub const TEXT_IN_WORDS: &str = "256 MiB for text";
/// A file of strings or dialogue, which is enough for a million words.
pub const PROSE_BYTES: usize = 8 << 20;
pub const BINARY_BYTES: u64 = 2 << 30;
/// The nesting of JSON and XML, and of files that name other files.
pub const DEPTH: usize = 128;
/// How far from zero a coordinate may be, in pixels. Larger ones would lose their fractions in an `f32`.
pub const FARTHEST: f32 = 1_000_000.0;
pub const SHORTEST_FRAME: Duration = Duration::from_micros(100);
pub const LONGEST_FRAME: Duration = Duration::from_secs(24 * 60 * 60);

/// `what` is "the image" or "the canvas".
pub fn check_size(what: &str, size: UVec2) -> Outcome<()> {
    if size.max_element() <= SIDE {
        return Ok(());
    }
    Err(Diagnostic::error(format!("{what} is {}×{} pixels, over the limit of 16,384 a side", size.x, size.y)))
}

pub fn check_pixels(count: u64) -> Outcome<()> {
    if count <= PIXELS {
        return Ok(());
    }
    let help = "split it into several sheets";
    Err(Diagnostic::error("the sheet's decoded pixels are over the limit of 1 GiB").with_help(help))
}

/// Fails if there is no memory for `size` pixels of that many bytes each. A picture takes 4.
pub fn check_memory_for(size: UVec2, bytes_per_pixel: u64) -> Outcome<()> {
    check_memory((u64::from(size.x) * u64::from(size.y)).saturating_mul(bytes_per_pixel))
}

pub fn check_frames(count: u64) -> Outcome<()> {
    if count <= FRAMES as u64 {
        return Ok(());
    }
    Err(Diagnostic::error(format!("{count} frames are over the limit of 100,000 in a sheet or an animation")))
}

/// `what` is a plural noun for the things counted.
pub fn check_entries(what: &str, count: usize) -> Outcome<()> {
    if count <= ENTRIES {
        return Ok(());
    }
    Err(Diagnostic::error(format!("the {what} are over the limit of 1,000,000")))
}

pub fn check_marks(count: usize) -> Outcome<()> {
    check_entries("boxes, events and points of all frames together", count)
}

/// A frame's duration from milliseconds, to the nearest nanosecond.
pub fn frame_duration(millis: f64) -> Outcome<Duration> {
    let duration = Duration::from_nanos((millis * 1e6).round() as u64);
    if (SHORTEST_FRAME..=LONGEST_FRAME).contains(&duration) {
        return Ok(duration);
    }
    Err(Diagnostic::error(format!("a frame cannot last {millis} ms"))
        .with_help("a frame lasts from 0.1 ms to 24 hours"))
}
