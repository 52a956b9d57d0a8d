//! Reads fonts: BMFont, TrueType and OpenType, and images of glyphs with a descriptor.

mod bmfont;
mod bmfont_binary;
mod bmfont_text;
mod descriptor;
mod discover;
mod file;
mod glyph_image;
mod load;
mod page;

pub(in crate::import) use discover::fonts_and_their_parts;
pub(crate) use discover::{FONT_ENDINGS, find_fonts};
pub(crate) use load::load_font;
