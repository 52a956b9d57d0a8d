//! Writes sheets to files: any sheet as a native descriptor, and many sheets as one atlas.
//!
//! `describe` turns a sheet into a `tree`, and `json` and `xml` each serialise that tree, so both formats hold the same
//! facts. `edit` changes an existing descriptor in its own text.

mod atlas;
mod bake;
mod describe;
mod destination;
mod edit;
mod grid;
mod json;
mod layout;
mod marks;
mod merge;
mod pack;
mod revise;
mod tree;
mod xml;

pub use destination::Destination;
pub use edit::{Descriptor, Detail, Edit, Grid, Scope};
pub use pack::{PackOptions, pack};
pub use revise::Revision;
