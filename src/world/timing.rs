//! A world's time, and how far the current step has got.
//!
//! A behaviour can clone the world in the middle of a step. Because the progress is part of the world, that clone runs
//! the rest of the step before its next one, and goes on exactly as its original does.

use std::time::Duration;

use crate::base::digest::digest_fields;
use crate::time::Tick;

/// The parts of a step in which game code runs.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Phase {
    #[default]
    BetweenSteps,
    Behaviors,
    Events,
    LateBehaviors,
}

#[derive(Clone, Default)]
pub(super) struct Timing {
    /// The number of steps so far, this one included.
    pub ticks: u64,
    /// The sum of the steps that were not frozen.
    pub time: Duration,
    /// The sum of all steps. This is the time of what is fixed to the screen.
    pub screen_time: Duration,
    /// Whether this step is frozen, by a pause or by a hit-stop.
    pub is_frozen: bool,
    /// The tick of the current step, or else of the last.
    pub tick: Tick,
    pub phase: Phase,
    /// How many of this phase's behaviours have had their turn.
    pub behaviors_run: usize,
    /// The length of the list of objects when the step began. Later objects take no part in it.
    pub entry_count: usize,
}

digest_fields!(Timing: ticks, time, screen_time, is_frozen; except tick, phase, behaviors_run, entry_count);

impl Timing {
    pub fn begin_step(&mut self, tick: &Tick, is_frozen: bool, entry_count: usize) {
        self.ticks += 1;
        self.screen_time = self.screen_time.saturating_add(tick.duration());
        if !is_frozen {
            self.time = self.time.saturating_add(tick.duration());
        }
        self.is_frozen = is_frozen;
        self.tick = tick.clone();
        self.entry_count = entry_count;
        self.begin_phase(Phase::Behaviors);
    }

    pub fn begin_phase(&mut self, phase: Phase) {
        self.phase = phase;
        self.behaviors_run = 0;
    }

    /// Whether a step has begun and not ended.
    pub fn is_stepping(&self) -> bool {
        self.phase != Phase::BetweenSteps
    }
}
