//! Stopping the game while its HUD and its menus go on: for a moment as a blow lands, or for a pause.

use std::time::Duration;

use super::{Event, Id, World};
use crate::base::digest::{StateHasher, digest_fields};
use crate::base::name::Name;
use crate::input::Button;
use crate::time::{ActionSet, Tick};

/// A pause may last for days, under a menu whose animations fire events. Past this many, repeats are dropped.
const MOST_MISSED: usize = 10_000;

#[derive(Clone, Default)]
pub(super) struct Freeze {
    /// What is left of a hit-stop.
    stop: Duration,
    /// Whether this step is frozen, for either reason.
    pub is_on: bool,
    /// What the last tick held. During a hit-stop the world's input does not follow that.
    held: ActionSet,
    /// The presses that a hit-stop keeps for its end, in order, and the first button of any kind.
    presses: Vec<Name>,
    button: Option<Button>,
    /// The events that the stopped behaviours have not seen, from the first frozen step until they have run again.
    missed: Option<Vec<Event>>,
}

digest_fields!(Freeze: stop, is_on, presses, button; except held, missed);

/// Keeps the first of equal events. If most of them differ, it keeps the oldest and the newest.
fn make_room(missed: &mut Vec<Event>) {
    let mut hashes = std::collections::BTreeSet::new();
    missed.retain(|event| hashes.insert(StateHasher::of(event)));
    if missed.len() > MOST_MISSED / 2 {
        missed.drain(MOST_MISSED / 4..missed.len() - MOST_MISSED / 4);
    }
}

impl World {
    /// [Freezes](Self::frozen) it for the next that many seconds, to give a blow weight. Presses wait for the end.
    pub fn hit_stop(&mut self, seconds: f32) {
        self.freeze.stop = self.freeze.stop.max(Duration::try_from_secs_f32(seconds).unwrap_or_default());
    }

    /// Decides whether this step is frozen, and gives the input for it, unless that is the tick's own.
    pub(super) fn begin_freeze(&mut self, tick: &Tick) -> Option<Tick> {
        let freeze = &mut self.freeze;
        // To the nearest tick.
        let is_stopped = freeze.stop > tick.duration() / 2;
        freeze.stop = if is_stopped { freeze.stop.saturating_sub(tick.duration()) } else { Duration::ZERO };
        let was_on = std::mem::replace(&mut freeze.is_on, is_stopped || self.frozen);
        if was_on || freeze.is_on {
            let is_input = |event: &&Event| matches!(event, Event::Pressed(_) | Event::Released(_));
            let events = self.delivered.iter().filter(|event| !(was_on && is_input(event)));
            let missed = freeze.missed.get_or_insert_default();
            if missed.len() > MOST_MISSED {
                make_room(missed);
            }
            missed.extend(events.cloned());
        }

        let held_before = std::mem::replace(&mut freeze.held, tick.held.clone());
        if !is_stopped && freeze.presses.is_empty() && freeze.button.is_none() {
            return None;
        }
        let is_newly_held = |action: &&Name| !held_before.contains(action) && !tick.pressed.contains(action);
        freeze
            .presses
            .extend(tick.held.as_slice().iter().filter(is_newly_held).chain(tick.pressed.as_slice()).cloned());
        freeze.button = freeze.button.or(tick.button);
        if is_stopped {
            return Some(self.input.idle_tick(tick.duration()));
        }
        // An action is pressed at most once in a step, so a second press of it waits for the next.
        let mut input = tick.clone();
        input.pressed = ActionSet::default();
        input.button = freeze.button.take();
        freeze.presses.retain(|action| {
            let must_wait = input.pressed.contains(action);
            input.pressed.insert(action);
            must_wait
        });
        Some(input)
    }

    /// In the first step after a freeze, what the running behaviour slept through. One on the screen missed nothing.
    pub(super) fn missed_events(&self) -> Option<&[Event]> {
        let missed = self.freeze.missed.as_deref().filter(|_| !self.freeze.is_on)?;
        let owner = self.behaviors.slot(self.behaviors.current?)?.owner;
        (!self.runs_while_frozen(owner)).then_some(missed)
    }

    /// For when the early behaviours have had their turn.
    pub(super) fn forget_missed_events(&mut self) {
        if !self.freeze.is_on {
            self.freeze.missed = None;
        }
    }

    /// Whether an object or [`Id::WORLD`] takes part in this step.
    pub(super) fn is_awake(&self, id: Id) -> bool {
        let is_despawned = self.objects.has_despawned() && !self.objects.is_present(id);
        !is_despawned && (!self.freeze.is_on || self.runs_while_frozen(id))
    }

    fn runs_while_frozen(&self, id: Id) -> bool {
        self.get(id).is_some_and(|object| object.fixed_to_screen)
    }
}
