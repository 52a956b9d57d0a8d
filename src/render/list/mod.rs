//! A view of a world, as a sorted list of quads that either renderer can draw.

mod alignment;
mod bodies;
mod draw_list;
#[cfg(feature = "window")]
mod inspector;
mod objects;
mod overlay;
mod pen;
mod plane;
mod shot;
mod sort;
mod views;

pub use draw_list::DrawList;
#[cfg(feature = "window")]
pub(crate) use inspector::pick;
pub(crate) use plane::{Pass, Placement};

pub(crate) use super::atlas::Page;
pub(crate) use super::quad::Quad;
