//! The geometry of collision, with no world: shapes, sweeps, the broad phase, tiles, and moving a box among solids.

mod block;
mod bounds;
mod broad;
mod cells;
mod convex;
mod grid;
mod mask;
mod mover;
mod nearby;
mod outline;
mod polygon;
mod shape;
mod strips;
mod sweep;
mod tiles;

pub(crate) use block::Block;
pub(crate) use bounds::Bounds;
pub(crate) use broad::BroadPhase;
pub use convex::Contact;
pub(crate) use convex::{Convex, Corners, box_contact};
pub(crate) use grid::Grids;
pub use mask::Mask;
pub(crate) use mover::{Bump, Gait, LIP, Mover, is_wall, whole_pixel};
pub(crate) use nearby::{Nearby, Surroundings};
pub(crate) use outline::{Edge, Outline};
pub(crate) use polygon::Polygon;
pub use shape::Shape;
pub(crate) use strips::{blocks_of, blocks_of_convex};
pub(crate) use sweep::{Impact, box_sweep};
pub use tiles::{Tile, TileGrid};
