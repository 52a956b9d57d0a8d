//! What a text says, its markup, and how it is set in lines.

mod layout;
pub(crate) mod markup;
mod source;
mod styled;
mod wrap;

pub(crate) use layout::{Layout, PlacedGlyph, Setting};
pub(crate) use source::Wording;
pub use source::{IntoText, Text};
pub(crate) use styled::{Motion, Styled};
pub(crate) use wrap::wrap_plain;
