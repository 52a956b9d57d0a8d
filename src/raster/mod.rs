//! Quads to pixels, and pixels to PNG and GIF, with no display.

mod compare;
mod gif;
mod png;
mod software;

pub use self::gif::GifWriter;
#[cfg(feature = "window")]
pub(crate) use self::software::Rasterizer;
