//! Bodies and boxes in a world: forces, movement among solids, touches and queries.

mod body;
mod candidates;
mod carriers;
mod chains;
mod coasting;
mod digest;
mod finder;
mod forces;
mod impacts;
mod ladders;
mod ledger;
mod movement;
mod pair;

mod parts;
mod paths;
mod places;
mod platforms;
mod probes;
mod queries;

mod resizing;
mod riders;
mod sensors;
mod solids;
mod supports;
mod touches;
mod travel;

use std::cell::RefCell;
use std::collections::VecDeque;

use glam::Vec2;

pub use body::Body;
pub(super) use coasting::{Coasting, Course};
pub(super) use finder::Finder;
pub use forces::{Drive, Tether};
pub(super) use movement::senseless;
pub use queries::Hit;
pub use touches::Touch;
pub(super) use touches::ask_for_compared_parts;

use super::Id;
use crate::base::digest::{Digest, StateHasher};
use crate::collide::{BroadPhase, Nearby};
use crate::model::sprite::CSpriteFrame;

/// What physics remembers from one step to the next.
#[derive(Clone, Default)]
pub(super) struct Physics {
    /// The solids and ladders of the last step, and the solids spawned since.
    pub solids: Vec<Id>,
    /// The bodies that held on to something in the last step.
    climbers: Vec<Id>,
    /// Sorted.
    touches: VecDeque<ledger::Entry>,
    /// Whether any of those is one that nobody was told of.
    has_unannounced_touch: bool,
    pub work: Workspace,
}

impl Digest for Physics {
    fn digest(&self, hasher: &mut StateHasher) {
        hasher.add_all(self.touches.iter().map(ledger::Entry::touch));
    }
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
    /// Those that do not coast.
    pub bodies: Vec<Active>,

    /// The frames with boxes that came up in this step, each with its object's index.
    pub crossed: Vec<(usize, CSpriteFrame)>,
    /// Whether bodies may still coast in this step.
    may_coast: bool,
    /// Whether joints or bindings may have moved the start of an object's sweep.
    has_bindings: bool,
    solids: solids::Solids,
    /// The bodies that solids stop.
    movers: Vec<movement::Moving>,
    /// Whether any body collides with others.
    has_mass: bool,
    /// The movers that stand on other movers, by their indexes, lowest first.
    riders: Vec<usize>,
    turns: Vec<paths::Turn>,
    nearby: Nearby,
    /// The entry whose travel they were gathered for.
    traveller: Option<usize>,
    trial_nearby: RefCell<Nearby>,
    broad: BroadPhase,
    found: Vec<u32>,
    impacts: Vec<impacts::Meeting>,
    chains: chains::Chains,
    sensors: sensors::Sensors,
    candidates: candidates::Candidates,
    /// The touches that began, by their places among all, and room to sort them.
    begun: [Vec<ledger::Begun>; 2],
    matches: Vec<touches::Match>,
}

impl Workspace {
    /// Empties the lists that the pass over all objects fills.
    pub fn begin(&mut self, may_coast: bool, has_bindings: bool) {
        self.bodies.clear();

        self.crossed.clear();
        self.sensors.clear();
        self.may_coast = may_coast;
        self.has_bindings = has_bindings;
    }
}

impl Clone for Workspace {
    fn clone(&self) -> Self {
        Self::default()
    }
}
