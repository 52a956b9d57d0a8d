//! Sheets to files: any sheet as a native descriptor, and many as one atlas.
//!
//! `describe` makes one `tree` of a sheet, which `json` and `xml` only spell out, so the two say the same. `edit`
//! changes a descriptor that exists, in its own text.

mod atlas;
mod describe;
mod destination;
mod edit;
mod grid;
mod json;
mod layout;
mod marks;
mod merge;
mod pack;
mod paths;
mod save;
mod tree;
mod xml;

pub use destination::Destination;
pub use edit::{Descriptor, Detail, Edit, Grid, Scope};
pub use pack::{PackOptions, pack};
