//! Views to sorted quads, quads to pixels, and pixels to PNG and GIF. Nothing here needs a display.

mod atlas;
mod compare;
mod gif;
pub(crate) mod list;
mod png;
mod quad;
mod software;

pub use self::gif::GifWriter;
#[cfg(feature = "window")]
pub(crate) use self::software::Rasterizer;
