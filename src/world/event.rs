//! Things that happen in a world.

use glam::Vec2;

use super::{Id, Touch};
use crate::base::digest::{Digest, StateHasher};
use crate::base::name::Name;
use crate::model::sound::Sound;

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
    /// Two boxes or bodies began to overlap. The behaviours of both objects hear it.
    TouchBegan(Touch),
    /// They came apart, or one of them is gone.
    TouchEnded(Touch),
    /// A body landed on, ran into or bounced off a solid or a body with mass.
    #[non_exhaustive]
    Bumped {
        /// Whose body it is.
        object: Id,
        /// What it met.
        other: Id,
        /// The direction straight out of that surface.
        normal: Vec2,
        /// How fast it was going into it, in pixels a second.
        speed: f32,
    },
    /// A moving solid pressed a body against another, or a body is inside one with no way out.
    #[non_exhaustive]
    Crushed {
        /// Whose body it is.
        object: Id,
        /// The solid.
        by: Id,
    },
    /// A sound is to be played, from [`World::play_sound`](crate::World::play_sound) or
    /// [`World::sound_on`](crate::World::sound_on).
    Sound(Sound),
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
        self.objects()[0]
    }

    pub(super) fn objects(&self) -> [Id; 2] {
        match self {
            Self::Pressed(_) | Self::Released(_) | Self::Sound(_) => [Id::WORLD; 2],
            Self::TouchBegan(touch) | Self::TouchEnded(touch) => [touch.object, touch.other],
            Self::Frame { object, .. }
            | Self::Finished { object, .. }
            | Self::Bumped { object, .. }
            | Self::Crushed { object, .. }
            | Self::Game { object, .. } => [*object; 2],
        }
    }
}

impl Digest for Event {
    fn digest(&self, hasher: &mut StateHasher) {
        hasher.add(&self.objects());
        match self {
            Self::Pressed(action) => hasher.add(&(0, action)),
            Self::Released(action) => hasher.add(&(1, action)),
            Self::Frame { name, .. } => hasher.add(&(2, name)),
            Self::Finished { state, .. } => hasher.add(&(3, state)),
            Self::TouchBegan(touch) => hasher.add(&(4, touch)),
            Self::TouchEnded(touch) => hasher.add(&(5, touch)),
            Self::Bumped { other, normal, speed, .. } => hasher.add(&(6, other, (normal, speed))),
            Self::Crushed { by, .. } => hasher.add(&(7, by)),
            Self::Sound(sound) => hasher.add(&(8, sound)),
            Self::Game { name, value, .. } => hasher.add(&(9, name, value)),
        }
    }
}
