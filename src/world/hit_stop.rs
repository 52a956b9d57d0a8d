//! Freezes the game for a moment as a blow lands, and keeps the presses that come meanwhile for afterwards.

use std::time::Duration;

use crate::base::digest::digest_fields;
use crate::base::name::Name;
use crate::input::{Button, Input};
use crate::time::{ActionSet, Tick};

#[derive(Clone, Default)]
pub(super) struct HitStop {
    time_left: Duration,
    /// The actions that the last tick held. During a hit-stop the world's input does not follow them.
    held: ActionSet,
    /// The presses that wait for the end, in order.
    presses: Vec<Name>,
    /// The first button of any kind that was pressed meanwhile.
    button: Option<Button>,
}

digest_fields!(HitStop: time_left, presses, button; except held);

impl HitStop {
    pub fn extend_to(&mut self, seconds: f32) {
        self.time_left = self.time_left.max(Duration::try_from_secs_f32(seconds).unwrap_or_default());
    }

    /// Counts a tick off, and returns whether that tick is stopped. A hit-stop is rounded to the nearest tick.
    pub fn advance(&mut self, tick: &Tick) -> bool {
        let is_stopped = self.time_left > tick.duration() / 2;
        self.time_left = if is_stopped { self.time_left.saturating_sub(tick.duration()) } else { Duration::ZERO };
        is_stopped
    }

    /// The input that the world is to see in place of the tick's own, if any presses are delayed.
    pub fn delay_input(&mut self, tick: &Tick, is_stopped: bool, input: &Input) -> Option<Tick> {
        let held_before = std::mem::replace(&mut self.held, tick.held.clone());
        if !is_stopped && self.presses.is_empty() && self.button.is_none() {
            return None;
        }
        let is_newly_held = |action: &&Name| !held_before.contains(action) && !tick.pressed.contains(action);
        self.presses.extend(tick.held.as_slice().iter().filter(is_newly_held).chain(tick.pressed.as_slice()).cloned());
        self.button = self.button.or(tick.button);
        if is_stopped {
            return Some(input.idle_tick(tick.duration()));
        }
        // An action is pressed at most once in a step, so a second press of it waits for the next.
        let mut delayed = tick.clone();
        delayed.pressed = ActionSet::default();
        delayed.button = self.button.take();
        self.presses.retain(|action| {
            let must_wait = delayed.pressed.contains(action);
            delayed.pressed.insert(action);
            must_wait
        });
        Some(delayed)
    }
}
