//! A view of a world, as a sorted list of quads that either renderer can draw.

mod atlas;
mod bodies;
mod font;
mod list;
mod overlay;
mod quad;
mod shelves;
mod sort;

#[cfg(feature = "window")]
pub(crate) use atlas::Page;
pub use list::DrawList;
pub use quad::Quad;
