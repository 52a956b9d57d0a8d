//! Things that happen in a world.

use std::any::Any;
use std::fmt::Debug;
use std::sync::Arc;

use glam::Vec2;

use super::id::Id;
use super::touch::Touch;
use crate::base::digest::{Digest, StateHasher};
use crate::base::name::Name;
use crate::base::save_problem::SaveProblem;
use crate::input::{Button, Device, DeviceChange, Rebound};
use crate::model::sound::Sound;

/// Something that happened. Events wait in one queue, and are delivered in order near the end of a step.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// An action went down.
    Pressed(Name),
    /// An action came up.
    Released(Name),
    /// The player has chosen a button, after [`Input::start_rebinding`](crate::Input::start_rebinding).
    #[non_exhaustive]
    Rebound {
        /// The action that now has the button.
        action: Name,
        /// The button.
        button: Button,
        /// The same player's other actions that have this button too. They keep it.
        clashes: Vec<Name>,
    },
    /// A gamepad was plugged in, or has come back. Those that are there at the start join too.
    PadJoined(Device),
    /// A gamepad was unplugged, or has switched itself off.
    PadLeft(Device),
    /// The player has gone to another window or tab. This is the moment to pause, and on the web the last chance to save.
    FocusLost,
    /// The player has come back.
    FocusGained,
    /// The player wants to close the window. The game ends after this step, unless it calls
    /// [`World::keep_open`](crate::World::keep_open).
    CloseRequested,
    /// The game is ending, because its window is closed or it has called [`World::quit`](crate::World::quit). This is the
    /// very last thing in its last step, and what it saves now is still written.
    Quitting,
    /// A save could not be written or read.
    SaveProblem(SaveProblem),
    /// The world has [entered](crate::World::enter) the level of that name, and its objects are there. If it enters
    /// another before this is delivered, only the later one is.
    LevelEntered(Name),
    /// The current level, which has that name, was saved in its editor, and the world now has the new version.
    LevelReloaded(Name),
    /// A frame with an event came up.
    Frame {
        /// The object that shows the frame.
        object: Id,
        /// The event, as the sheet names it.
        name: Name,
    },
    /// An animation played to its end.
    Finished {
        /// The object that played the animation.
        object: Id,
        /// The state that ended; its follow-on state, if it has one, has begun.
        state: Name,
    },
    /// Two boxes or bodies began to overlap. The behaviours of both objects hear it.
    TouchBegan(Touch),
    /// Two boxes or bodies came apart, or one of them is gone.
    TouchEnded(Touch),
    /// A body landed on, ran into or bounced off a solid or a body with mass.
    #[non_exhaustive]
    Bumped {
        /// The object that has the body.
        object: Id,
        /// The object that it met.
        other: Id,
        /// The direction straight out of that surface.
        normal: Vec2,
        /// How fast the body was going into the surface, in pixels a second.
        speed: f32,
    },
    /// A moving solid pressed a body against another, or a body is inside one with no way out.
    #[non_exhaustive]
    Crushed {
        /// The object that has the body.
        object: Id,
        /// The solid.
        by: Id,
    },
    /// A rigid body's [tether](crate::Tether::breaking_at) has broken, and is gone from the body's list.
    #[non_exhaustive]
    TetherBroke {
        /// The object whose body had it.
        object: Id,
        /// The object at its other end, or [`Id::WORLD`].
        other: Id,
    },
    /// A body went into [water](crate::Water) through its surface, or came out.
    #[non_exhaustive]
    Splashed {
        /// The object that has the body.
        object: Id,
        /// The object that shows the water.
        water: Id,
        /// How fast the body was going down, in pixels a second. It is negative on the way out.
        speed: f32,
    },
    /// A sound is to be played, from [`World::play_sound`](crate::World::play_sound) or
    /// [`World::sound_on`](crate::World::sound_on). Only the behaviours of [`Id::WORLD`] hear it.
    Sound(Sound),
    /// An event of the game's own. Make it with [`Event::game`], and send it with [`World::emit`](crate::World::emit).
    #[non_exhaustive]
    Game {
        /// The object that it is about, or [`Id::WORLD`] for everyone to hear.
        object: Id,
        /// What happened.
        name: Name,
        /// An amount, such as damage or points.
        value: f32,
        /// Whatever else the game sent with it, by [`Event::with_data`].
        data: EventData,
    },
}

trait Value: Any + Debug + Send + Sync {
    fn equals(&self, other: &dyn Any) -> bool;
}

impl<T: Any + Debug + PartialEq + Send + Sync> Value for T {
    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }
}

/// A value of the game's own type that an [`Event::Game`] carries, or nothing.
#[derive(Clone, Debug, Default)]
pub struct EventData(Option<Arc<dyn Value>>);

impl EventData {
    /// The value, if there is one and it has that type.
    pub fn get<T: Any>(&self) -> Option<&T> {
        (self.0.as_deref()? as &dyn Any).downcast_ref()
    }
}

impl PartialEq for EventData {
    fn eq(&self, other: &Self) -> bool {
        match (self.0.as_deref(), other.0.as_deref()) {
            (Some(own), Some(other)) => own.equals(other),
            (own, other) => own.is_none() && other.is_none(),
        }
    }
}

impl Event {
    /// An event of the game's own, about `object`.
    pub fn game(object: Id, name: &str, value: f32) -> Self {
        Self::Game { object, name: name.into(), value, data: EventData::default() }
    }

    /// Gives a [game event](Self::game) a value of the game's own type to carry. The engine's own events carry none.
    ///
    /// ```
    /// # use kineo::prelude::*;
    /// #[derive(Debug, PartialEq)]
    /// struct Blow { by: Id, push: Vec2 }
    ///
    /// # let mut world = World::new(320, 180);
    /// # let [hero, slime] = [(); 2].map(|()| world.spawn(GameObject2D::empty()));
    /// world.on_event(slime, |me, world, event| {
    ///     if let Event::Game { data, .. } = event && let Some(blow) = data.get::<Blow>() {
    ///         world[me].velocity = blow.push;
    ///     }
    /// });
    /// world.emit(Event::game(slime, "struck", 1.0).with_data(Blow { by: hero, push: vec2(60.0, -90.0) }));
    /// world.step(&Tick::hz(60));
    /// assert_eq!(world[slime].velocity, vec2(60.0, -90.0));
    /// ```
    #[must_use]
    pub fn with_data<T: Any + Debug + PartialEq + Send + Sync>(mut self, value: T) -> Self {
        if let Self::Game { data, .. } = &mut self {
            *data = EventData(Some(Arc::new(value)));
        }
        self
    }

    /// The name by which an action can wait for it. A press, a frame's event and a game event have one.
    pub(super) fn name(&self) -> Option<&Name> {
        let (Self::Pressed(name) | Self::Frame { name, .. } | Self::Game { name, .. }) = self else { return None };
        Some(name)
    }

    /// Whether it has that name, and is about `object` or about no object. For [`Id::WORLD`], any object will do.
    pub(super) fn is_named_and_about(&self, name: &str, object: Id) -> bool {
        self.name().is_some_and(|own| own == name)
            && (object == Id::WORLD || [object, Id::WORLD].contains(&self.object()))
    }

    /// Whether it carries a value that the state hash cannot see.
    pub(super) fn has_data(&self) -> bool {
        matches!(self, Self::Game { data: EventData(Some(_)), .. })
    }

    /// The object that it is about, or [`Id::WORLD`] if there is none.
    pub fn object(&self) -> Id {
        self.objects()[0]
    }

    /// Both objects of a touch. For any other event, its one object twice.
    pub(super) fn objects(&self) -> [Id; 2] {
        match self {
            Self::Pressed(_)
            | Self::Released(_)
            | Self::Rebound { .. }
            | Self::PadJoined(_)
            | Self::PadLeft(_)
            | Self::FocusLost
            | Self::FocusGained
            | Self::CloseRequested
            | Self::Quitting
            | Self::SaveProblem(_)
            | Self::LevelEntered(_)
            | Self::LevelReloaded(_)
            | Self::Sound(_) => [Id::WORLD; 2],
            Self::TouchBegan(touch) | Self::TouchEnded(touch) => [touch.object, touch.other],
            Self::Frame { object, .. }
            | Self::Finished { object, .. }
            | Self::Bumped { object, .. }
            | Self::Crushed { object, .. }
            | Self::TetherBroke { object, .. }
            | Self::Splashed { object, .. }
            | Self::Game { object, .. } => [*object; 2],
        }
    }

    pub(super) fn of_device(change: DeviceChange) -> Self {
        match change {
            DeviceChange::PadJoined(device) => Self::PadJoined(device),
            DeviceChange::PadLeft(device) => Self::PadLeft(device),
            DeviceChange::Focus(true) => Self::FocusGained,
            DeviceChange::Focus(false) => Self::FocusLost,
        }
    }

    pub(super) fn of_rebinding(Rebound { action, button, clashes }: Rebound) -> Self {
        Self::Rebound { action, button, clashes }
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
            Self::Rebound { action, button, clashes } => hasher.add(&(10, action, (button, clashes))),
            Self::PadJoined(device) => hasher.add(&(11, device)),
            Self::PadLeft(device) => hasher.add(&(12, device)),
            Self::FocusLost => hasher.add(&13),
            Self::FocusGained => hasher.add(&14),
            Self::CloseRequested => hasher.add(&15),
            Self::Quitting => hasher.add(&17),
            Self::SaveProblem(problem) => hasher.add(&(16, problem)),
            Self::LevelEntered(level) => hasher.add(&(18, level)),
            Self::LevelReloaded(level) => hasher.add(&(19, level)),
            Self::TetherBroke { other, .. } => hasher.add(&(20, other)),
            Self::Splashed { water, speed, .. } => hasher.add(&(21, water, speed)),
        }
    }
}
