//! What a tile or an object is to bodies.

use std::collections::BTreeMap;

/// What a tile or an object is to bodies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    /// Bodies pass through it.
    Open,
    /// Solid in its collision shapes, or all over if it has none.
    Solid,
    /// The same, from above only.
    OneWay,
    /// From above only, along the top of its cell or its bounds, whatever shapes it has.
    FlatOneWay,
    /// Solid only along the edges of an object, like the walls round a room.
    Outline,
    /// Something to climb.
    Ladder,
    /// Solid in its collision shapes, or under the outline of its art if it has none.
    Slope,
    /// A straight slope from one corner of its cell or its bounds to the other.
    Ramp {
        /// Whether it goes up as one walks right.
        rises: bool,
    },
}

impl Role {
    pub(crate) const ALL: [Self; 9] = [
        Self::Open,
        Self::Solid,
        Self::OneWay,
        Self::FlatOneWay,
        Self::Outline,
        Self::Ladder,
        Self::Slope,
        Self::Ramp { rises: true },
        Self::Ramp { rises: false },
    ];

    /// What a level's sidecar calls it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Open => "none",
            Self::Solid => "solid",
            Self::OneWay => "one_way",
            Self::FlatOneWay => "flat_one_way",
            Self::Outline => "outline",
            Self::Ladder => "ladder",
            Self::Slope => "slope",
            Self::Ramp { rises: true } => "slope_up",
            Self::Ramp { rises: false } => "slope_down",
        }
    }
}

/// The roles that a level's sidecar gives the tiles of one layer.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct StatedRoles {
    /// By the name of the tileset, and then by id.
    pub of_tiles: BTreeMap<String, BTreeMap<u32, Role>>,
    /// For each other tile whose own type and properties give it none.
    pub of_others: Option<Role>,
}
