//! One step of the simulation, from input to despawns.
//!
//! The world records how far the step has got. So a clone that a behaviour takes runs the rest of that step before its
//! next one, and goes on exactly as its original does.

use std::time::Duration;

use super::behaviors::Replaced;
use super::bindings::Moment;
use super::leaps::longest_move;
use super::{Event, Id, World};
use crate::input::Edge;
use crate::time::Tick;

/// The parts of a step in which game code runs.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Phase {
    #[default]
    BetweenSteps,
    Behaviors,
    Events,
    LateBehaviors,
}

/// How far the current step has got.
#[derive(Clone, Default)]
pub(super) struct Progress {
    phase: Phase,
    tick: Tick,
    /// The number of entries of the object list that take part.
    entries: usize,
    /// How many of this phase's behaviours have had their turn.
    turns: usize,
}

impl Progress {
    fn begin(&mut self, phase: Phase) {
        self.phase = phase;
        self.turns = 0;
    }
}

impl World {
    /// Runs the whole simulation for one tick. It needs no window, and the same ticks always give the same world.
    ///
    /// In order: input, behaviours, movement, animation, bindings, touches, events, views, late behaviours, despawns.
    /// What is spawned or attached during a step exists at once, and first takes part in the next one.
    ///
    /// A clone that was taken during a step first runs the rest of that step. Game code may replace the whole world,
    /// as in `*world = checkpoint.clone()`: nothing more of the old world's step then happens.
    pub fn step(&mut self, tick: &Tick) {
        if self.finish_step().is_err() {
            return;
        }
        self.begin_step(tick);
        let Err(phase) = self.finish_step() else { return };
        // The new world may be replaced in its turn, so it is run at most once here.
        if self.is_stepping() {
            _ = self.finish_step();
        } else if phase == Phase::Behaviors {
            // Nothing has moved yet, so the tick's time is the new world's. Its presses have been used.
            self.begin_step(&self.input.idle_tick(tick.duration()));
            _ = self.finish_step();
        } else if self.ticks == 0 {
            // A fresh world is about to be drawn before its first step.
            self.aim_views(0.0);
        }
    }

    /// Whether a step has begun and not ended.
    pub(crate) fn is_stepping(&self) -> bool {
        self.progress.phase != Phase::BetweenSteps
    }

    pub(super) fn is_running_early_behaviors(&self) -> bool {
        self.progress.phase == Phase::Behaviors
    }

    pub(super) fn was_spawned_in_this_step(&self, id: Id) -> bool {
        self.is_stepping() && self.objects.index_of(id).is_some_and(|index| index >= self.progress.entries)
    }

    /// The length of the current or the last step.
    pub(crate) fn step_duration(&self) -> Duration {
        self.progress.tick.duration()
    }

    fn begin_step(&mut self, tick: &Tick) {
        if self.objects.take_was_changed() {
            // Parts and bound objects catch up with what was moved between steps, which is no motion of this step.
            self.settle_bindings(Moment::AfterBodies);
        }
        self.remember_views();
        self.bindings.forget_jumps();
        self.progress = Progress { phase: Phase::Behaviors, tick: tick.clone(), entries: 0, turns: 0 };
        self.progress.entries = self.objects.begin_step();
        self.behaviors.begin_step();

        let input = self.begin_freeze(tick);
        self.ticks += 1;
        self.screen_time = self.screen_time.saturating_add(tick.duration());
        if !self.freeze.is_on {
            self.time = self.time.saturating_add(tick.duration());
        }
        self.input.update(input.as_ref().unwrap_or(tick), |edge, action| {
            self.queue.push(match edge {
                Edge::Press => Event::Pressed(action.clone()),
                Edge::Release => Event::Released(action.clone()),
            });
        });
    }

    /// Runs what is left of the current step, if there is one. It fails with the phase in which the world was replaced.
    fn finish_step(&mut self) -> Result<(), Phase> {
        self.behaviors.collect_loans();
        if !self.is_stepping() {
            return Ok(());
        }
        let tick = &self.progress.tick.clone();
        if self.progress.phase == Phase::Behaviors {
            self.run_behaviors(false, tick).map_err(|Replaced| Phase::Behaviors)?;
            let emitted = self.queue.len();
            self.move_everything(tick);
            self.begin_delivery(emitted);
            self.objects.take_was_changed();
            self.objects.watch_for_leaps(longest_move(tick.seconds()));
            self.progress.begin(Phase::Events);
        }
        if self.progress.phase == Phase::Events {
            self.deliver_events().map_err(|Replaced| Phase::Events)?;
            self.objects.note_leaps();
            if self.views().any(|view| view.follow.is_some()) && self.objects.take_was_changed() {
                // A listener may have moved the hero, and a view may follow a part of it.
                self.settle_bindings(Moment::AfterBodies);
            }
            self.aim_views(tick.seconds());
            self.objects.watch_for_leaps(longest_move(tick.seconds()));
            self.progress.begin(Phase::LateBehaviors);
        }
        self.run_behaviors(true, tick).map_err(|Replaced| Phase::LateBehaviors)?;
        self.objects.note_leaps();
        self.keep_views_in_limits();
        // Events, views and late behaviours may have changed what the bindings read.
        self.settle_bindings(Moment::AfterBodies);
        self.note_late_moves();
        self.remove_despawned();
        self.objects.note_none_despawned();
        self.find_subjects_of_views();
        self.check_names_when_due();
        self.objects.take_was_changed();
        self.progress.begin(Phase::BetweenSteps);
        Ok(())
    }

    fn move_everything(&mut self, tick: &Tick) {
        self.move_and_animate(self.progress.entries, tick);
        if !self.freeze.is_on {
            self.move_bodies(tick.seconds());
            self.mark_riders();
            self.settle_bindings(Moment::AfterBodies);
            self.find_touches();
        }
    }

    fn run_behaviors(&mut self, are_late: bool, tick: &Tick) -> Result<(), Replaced> {
        for index in self.behaviors.phase(are_late).skip(self.progress.turns) {
            self.progress.turns += 1;
            self.with_behavior(index, |behavior, me, world| world.is_awake(me) && behavior.run(me, world, tick))?;
        }
        Ok(())
    }
}
