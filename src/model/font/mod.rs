//! Fonts: which picture a character has, and how far it moves the pen. `model/text` sets those glyphs in lines.

mod bitmap;
mod built_in;
mod face;
mod family;
mod kerning;
mod outline;
mod pixel_grid;
mod shape;

pub(crate) use bitmap::{BitmapFace, BitmapGlyph};
pub(crate) use built_in::LINE_HEIGHT;
pub(crate) use face::{Face, Glyph, MAX_SIZE, Metrics, SizedFace};
pub use family::Font;
pub(crate) use family::FontFile;
pub(crate) use outline::OutlineFace;
