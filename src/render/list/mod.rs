//! A view of a world, as a sorted list of quads that either renderer can draw.

mod alignment;
mod atlas;
mod bodies;
mod figures;
mod font;
mod list;
mod overlay;
mod particles;
mod pen;
mod plane;
mod quad;
mod sort;
mod views;
#[cfg(feature = "window")]
mod workbench;

pub(crate) use atlas::Page;
pub use list::DrawList;
pub(crate) use plane::{Pass, Placement};
pub(crate) use quad::Quad;
#[cfg(feature = "window")]
pub(crate) use workbench::pick;
