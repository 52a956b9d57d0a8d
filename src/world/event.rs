//! Things that happen in a world.

use super::Id;
use crate::name::Name;

/// Something that happened. Events wait in one queue, and are delivered in order near the end of a step.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// An action went down.
    Pressed(Name),
    /// An action came up.
    Released(Name),
    /// A frame with an event came up.
    Frame {
        /// Whose frame it is.
        object: Id,
        /// The event, as the sheet names it.
        name: Name,
    },
    /// An animation played to its end.
    Finished {
        /// Whose animation it was.
        object: Id,
        /// The state that ended; its follow-on state, if it has one, has begun.
        state: Name,
    },
    /// The game's own, from [`World::emit`](crate::World::emit).
    Game {
        /// The object that it is about, or [`Id::WORLD`] for everyone to hear.
        object: Id,
        /// What happened.
        name: Name,
        /// An amount, such as damage or points.
        value: f32,
    },
}

impl Event {
    /// An event of the game's own, about `object`.
    pub fn game(object: Id, name: &str, value: f32) -> Self {
        Self::Game { object, name: name.into(), value }
    }

    /// The object that it is about, or [`Id::WORLD`] if there is none.
    pub fn object(&self) -> Id {
        match self {
            Self::Pressed(_) | Self::Released(_) => Id::WORLD,
            Self::Frame { object, .. } | Self::Finished { object, .. } | Self::Game { object, .. } => *object,
        }
    }
}
