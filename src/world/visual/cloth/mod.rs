//! Cloth, ropes and bridges: what they are made of, how they move and how they are drawn.

mod drawing;
mod motion;
mod solver;
mod state;
mod structure;

pub(crate) use motion::{Load, Surroundings};
pub use state::Cloth;
pub(crate) use state::{Anchor, Use};
