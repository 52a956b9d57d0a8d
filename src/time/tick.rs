//! One step's worth of time and input.

use std::sync::Arc;
use std::time::Duration;

use glam::Vec2;

use crate::base::name::Name;
use crate::input::Button;

/// The length of one tick at that rate, rounded up so that six ticks at 60 Hz reach 100 ms.
pub(crate) fn period(hz: u32) -> Duration {
    Duration::from_nanos(1_000_000_000u64.div_ceil(hz.max(1).into()))
}

/// A set of action names. Ticks share it for as long as it stays the same, so holding a key allocates nothing.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct ActionSet(Option<Arc<Vec<Name>>>);

impl ActionSet {
    pub fn as_slice(&self) -> &[Name] {
        self.0.as_deref().map_or(&[], Vec::as_slice)
    }

    pub fn contains(&self, name: &Name) -> bool {
        self.as_slice().contains(name)
    }

    pub fn insert(&mut self, name: &Name) {
        if !self.contains(name) {
            Arc::make_mut(self.0.get_or_insert_default()).push(name.clone());
        }
    }
}

/// All that reaches the simulation in one step: how much time passes, and what the player does.
///
/// A [`Clock`](crate::Clock) makes ticks for a running game. A test makes its own:
///
/// ```
/// # use kineo::prelude::*;
/// let mut world = World::new(320, 180);
/// world.step(&Tick::hz(60).holding("right"));
/// assert!(world.input.pressed("right"));
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tick {
    duration: Duration,
    pub(crate) held: ActionSet,
    /// Actions that went down since the last tick, whether or not they are still held.
    pub(crate) pressed: ActionSet,
    pub(crate) pointer: Option<Vec2>,
    /// The first button that went down since the last tick, whether or not it is bound.
    pub(crate) button: Option<Button>,
}

impl Tick {
    /// That much time, with nothing held.
    pub fn new(duration: Duration) -> Self {
        Self { duration, ..Self::default() }
    }

    /// One tick at that rate, with nothing held.
    pub fn hz(rate: u32) -> Self {
        Self::new(period(rate))
    }

    /// With an action held. It counts as pressed if the tick before did not hold it.
    #[must_use]
    pub fn holding(mut self, action: &str) -> Self {
        self.held.insert(&action.into());
        self
    }

    /// With an action that went down and up again since the tick before.
    #[must_use]
    pub fn tapping(mut self, action: &str) -> Self {
        self.pressed.insert(&action.into());
        self
    }

    /// With the mouse moved to a place, in game pixels from the top-left of the view.
    #[must_use]
    pub fn pointing_at(self, pointer: Vec2) -> Self {
        Self { pointer: Some(pointer), ..self }
    }

    /// How much time passes.
    pub fn duration(&self) -> Duration {
        self.duration
    }

    /// How much time passes in seconds, to multiply speeds by.
    pub fn seconds(&self) -> f32 {
        self.duration.as_secs_f32()
    }
}
