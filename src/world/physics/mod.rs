//! Bodies and boxes in a world: forces, movement among solids, touches and queries.

mod body;
mod forces;
mod impacts;
mod ladders;
mod movement;
mod parts;
mod paths;
mod platforms;
mod queries;
mod riders;
mod solids;
mod touches;
mod travel;

use glam::Vec2;

pub use body::Body;
pub use forces::{Drive, Tether};
pub(super) use movement::senseless;
pub use queries::Hit;
pub use touches::Touch;

use super::Id;
use crate::collide::{Block, BroadPhase};
use crate::sprite::CSpriteFrame;

/// What physics remembers from one step to the next.
#[derive(Clone, Default)]
pub(super) struct Physics {
    /// The solids and ladders of the last step, and the solids spawned since.
    pub solids: Vec<Id>,
    /// Sorted.
    touches: Vec<Touch>,
    pub work: Workspace,
}

/// An object that has a body or boxes in this step.
#[derive(Clone, Copy)]
pub(super) struct Active {
    /// Among the world's entries.
    pub index: usize,
    /// Where it was when behaviours had run: a move that they made by writing its position is not swept.
    pub start: Vec2,
}

/// What a step works in. It is kept only for its memory, so a snapshot leaves it out.
#[derive(Default)]
pub(super) struct Workspace {
    pub bodies: Vec<Active>,
    pub boxed: Vec<Active>,
    /// The frames with boxes that came up in this step, each with its object's place in `boxed`.
    pub crossed: Vec<(usize, CSpriteFrame)>,
    solids: solids::Solids,
    /// The bodies that solids stop.
    movers: Vec<Active>,
    /// The movers that stand on other movers, by their indexes, lowest first.
    riders: Vec<usize>,
    turns: Vec<paths::Turn>,
    blocks: Vec<Block>,
    broad: BroadPhase,
    found: Vec<u32>,
    impacts: Vec<impacts::Meeting>,
    sensors: Vec<touches::Sensor>,
    touches: Vec<touches::Found>,
    earlier_touches: Vec<Touch>,
}

impl Clone for Workspace {
    fn clone(&self) -> Self {
        Self::default()
    }
}
