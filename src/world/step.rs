//! One step of the simulation: the order in which the world calls its subsystems and the game's behaviours.

use super::behaviors::{DynBehavior, Returned, Running};
use super::cloths::Weather;
use super::event::Event;
use super::id::Id;
use super::limits::teleport_threshold;
use super::movement::move_and_animate;
use super::object::GameObject2D;
use super::physics::{Physics, StepContext};
use super::state::World;
use super::timing::Phase;
use crate::base::linking::{CLOTH, WATER};
use crate::input::Edge;
use crate::time::Tick;

/// Game code has put another world in the place of the one that was being stepped, or has stepped that one itself.
struct Replaced;

impl World {
    /// Runs the whole simulation for one tick. It needs no window, and the same ticks always give the same world.
    ///
    /// In order: input, behaviours, ropes and water, rigid bodies, movement, animation, bindings, touches, events, views,
    /// late behaviours, other cloth, despawns.
    /// What is spawned or attached during a step exists at once, and first takes part in the next one.
    ///
    /// A clone that was taken during a step first runs the rest of that step. Game code may replace the whole world,
    /// as in `*world = checkpoint.clone()`: nothing more of the old world's step then happens.
    pub fn step(&mut self, tick: &Tick) {
        let scope = self.outbox.begin_step();
        self.run_step(tick);
        let news = &tick.details().news;
        if news.is_terminated || news.is_closing && !self.window.stays_open {
            self.quit();
        }
        if self.globals.has_quit && !self.timing.is_stepping() {
            self.announce_quit();
        }
        if let Some((_, keep_options)) = self.options {
            keep_options(self);
        }
        if let Some(scope) = scope {
            self.outbox.end_step(scope);
        }
    }

    /// Delivers [`Event::Quitting`], once. It cannot wait in the queue, since no step will follow.
    fn announce_quit(&mut self) {
        if std::mem::replace(&mut self.globals.has_announced_quit, true) {
            return;
        }
        self.events.delivered.push(Event::Quitting);
        self.behaviors.gather_audience(&Event::Quitting, |owner| self.objects.is_present(owner));
        while let Some(index) = self.behaviors.next_listener() {
            if self.call_behavior(index, |behavior, me, world| behavior.hear(me, world, &Event::Quitting)).is_err() {
                return;
            }
        }
    }

    fn run_step(&mut self, tick: &Tick) {
        if self.run_phases().is_err() {
            return;
        }
        self.begin_step(tick);
        let Err(replaced_in) = self.run_phases() else { return };
        // The new world may be replaced in its turn, so it is run at most once here.
        if self.timing.is_stepping() {
            _ = self.run_phases();
        } else if replaced_in == Phase::Behaviors {
            // Nothing has moved yet, so the tick's time is the new world's. Its presses have been used.
            let mut idle = self.input.idle_tick(tick.duration());
            idle.details.clone_from(&tick.details);
            idle.details_mut().test_buttons.clear();
            self.begin_step(&idle);
            _ = self.run_phases();
        } else if self.timing.ticks == 0 {
            // A fresh world is about to be drawn before its first step.
            self.aim_views(0.0);
        }
    }

    /// Runs what is left of the current step, if there is one. It fails with the phase in which the world was replaced.
    fn run_phases(&mut self) -> Result<(), Phase> {
        self.behaviors.collect_loans();
        if !self.timing.is_stepping() {
            return Ok(());
        }
        let tick = &self.timing.tick.clone();
        if self.timing.phase == Phase::Behaviors {
            self.run_behaviors(false, tick).map_err(|Replaced| Phase::Behaviors)?;
            let early_events = self.events.queue.len();
            self.move_everything();
            self.events.begin_delivery(early_events, self.timing.is_frozen);
            self.objects.take_was_changed();
            self.objects.watch_for_teleports(teleport_threshold(tick.seconds()));
            self.timing.begin_phase(Phase::Events);
        }
        if self.timing.phase == Phase::Events {
            self.deliver_events().map_err(|Replaced| Phase::Events)?;
            self.objects.stop_watching_for_teleports();
            if self.views().any(|view| view.follow.is_some()) && self.objects.take_was_changed() {
                // A listener may have moved the hero, and a view may follow a part of it.
                self.binder().settle();
            }
            self.aim_views(tick.seconds());
            self.objects.watch_for_teleports(teleport_threshold(tick.seconds()));
            self.timing.begin_phase(Phase::LateBehaviors);
        }
        self.run_behaviors(true, tick).map_err(|Replaced| Phase::LateBehaviors)?;
        self.objects.stop_watching_for_teleports();
        self.end_step();
        Ok(())
    }

    fn begin_step(&mut self, tick: &Tick) {
        if self.objects.take_was_changed() {
            // Parts and bound objects catch up with what was moved between steps, which is no motion of this step.
            self.binder().settle();
        }
        for view in std::iter::once(&mut self.view).chain(&mut self.more_views) {
            view.begin_step(&self.objects);
        }
        self.bindings.begin_step();
        self.behaviors.begin_step();

        let is_stopped = self.hit_stop.advance(tick);
        let is_frozen = is_stopped || self.frozen;
        self.events.keep_missed(self.timing.is_frozen, is_frozen);
        self.timing.begin_step(tick, is_frozen, self.objects.begin_step());
        self.read_input(tick, is_stopped);
    }

    fn read_input(&mut self, tick: &Tick, is_stopped: bool) {
        let resolved = self.input.resolve_test_buttons(tick);
        let tick = resolved.as_ref().unwrap_or(tick);
        let details = tick.details();
        let events = &mut self.events.queue;
        self.window.stays_open = false;
        // A request from since the last step has not reached the window yet.
        if let Some(is_fullscreen) = details.machine.is_fullscreen.filter(|_| !self.outbox.asks_for_fullscreen()) {
            self.window.is_fullscreen = is_fullscreen;
        }
        events.extend(details.news.save_problems.iter().cloned().map(Event::SaveProblem));
        self.input.update_devices(details, |change| events.push(Event::of_device(change)));

        self.captures.begin_step(&self.objects, &mut self.input);
        let delayed = self.hit_stop.delay_input(tick, is_stopped, &self.input);
        let rebound = self.input.update_actions(delayed.as_ref().unwrap_or(tick), |edge, action| {
            events.push(match edge {
                Edge::Press => Event::Pressed(action.clone()),
                Edge::Release => Event::Released(action.clone()),
            });
        });
        events.extend(rebound.map(Event::of_rebinding));
        events.extend(details.news.is_closing.then_some(Event::CloseRequested));
    }

    fn move_everything(&mut self) {
        if !self.timing.is_frozen {
            self.step_cloths(true);
            if WATER.may_be_used() {
                self.pools.step(&mut self.objects, &mut self.events.queue, self.gravity, &self.timing.tick);
            }
            let entry_count = self.timing.entry_count;
            self.run_physics(|physics, context| physics.move_rigid_bodies(context, entry_count));
        }
        self.bindings.flag_linked_objects(&mut self.objects);
        let Self { objects, physics, events, texts, timing, log, .. } = self;
        move_and_animate(objects, physics, &mut events.queue, &mut texts.in_step, timing, self.gravity, log);
        if self.timing.is_frozen {
            return;
        }
        self.run_physics(Physics::move_unstoppable_bodies);
        // This comes after solids have moved, so that a solid that is joined to another keeps up with it.
        self.binder().settle_solids();
        self.run_physics(Physics::move_other_bodies);
        self.physics.flag_riders(&mut self.objects, |id| self.bindings.bound_to(id).is_some());
        self.objects.update_bone_controls();
        self.binder().settle();
        self.physics.find_touches(&mut self.objects, &mut self.events.queue, &self.log);
    }

    /// Steps the cloths that bodies can stand or hang on, or else the others.
    fn step_cloths(&mut self, carries_bodies: bool) {
        if CLOTH.may_be_used() {
            let weather = Weather { timing: &self.timing, gravity: self.gravity, wind: self.wind, log: &self.log };
            self.cloths.step(&mut self.objects, weather, carries_bodies);
        }
    }

    fn run_physics(&mut self, stage: impl FnOnce(&mut Physics, StepContext<'_>)) {
        let Self { objects, physics, events, timing, log, .. } = self;
        stage(
            physics,
            StepContext {
                objects,
                events: &mut events.queue,
                log,
                gravity: self.gravity,
                seconds: timing.tick.seconds(),
            },
        );
    }

    /// Lets that many seconds pass for each view.
    pub(crate) fn aim_views(&mut self, seconds: f32) {
        for view in std::iter::once(&mut self.view).chain(&mut self.more_views) {
            view.aim(&self.objects, seconds, self.timing.is_frozen);
        }
    }

    fn end_step(&mut self) {
        for view in self.views_mut() {
            view.keep_in_limits();
        }
        if !self.texts.in_step.is_empty() {
            let context = self.kept_text_context();
            self.texts.end_step(&context, &mut self.objects, &self.timing);
        }
        // Events, views and late behaviours may have changed what the bindings read.
        self.binder().settle();
        self.step_cloths(false);
        if !self.timing.is_frozen {
            self.physics.record_late_moves(&mut self.objects);
        }
        self.remove_despawned();
        for view in std::iter::once(&mut self.view).chain(&mut self.more_views) {
            view.find_subject(&self.objects, |id| self.bindings.bound_to(id));
        }
        self.name_check().run_if_due(self.timing.ticks, self.behaviors.names());
        self.objects.end_step();
        self.timing.begin_phase(Phase::BetweenSteps);
    }

    /// Removes the despawned objects, with their parts and their behaviours.
    pub(super) fn remove_despawned(&mut self) {
        let mut next = 0;
        while let Some(&id) = self.objects.to_remove.get(next) {
            if let Some(&later) = self.objects.to_remove.get(next + GameObject2D::BODY_PREFETCH_DISTANCE) {
                self.objects.prefetch_extras(later);
            }
            self.objects.to_remove.extend(self.bindings.children_of(id));
            self.bindings.remove_joint(id);
            self.objects.remove(id);
            self.behaviors.detach_all_of(id);
            next += 1;
        }
        self.objects.to_remove.clear();
        self.objects.close_gaps();
    }

    fn run_behaviors(&mut self, are_late: bool, tick: &Tick) -> Result<(), Replaced> {
        for index in self.behaviors.indexes(are_late).skip(self.timing.behaviors_run) {
            self.timing.behaviors_run += 1;
            // Most behaviours begin by asking their owner's body what it stands on.
            let later = self.behaviors.owner_at(index + GameObject2D::BODY_PREFETCH_DISTANCE);
            if let Some(owner) = later.and_then(|id| self.objects.get_until_removed(id)) {
                owner.prefetch_body();
            }
            self.call_behavior(index, |behavior, me, world| world.takes_part(me) && behavior.run(me, world, tick))?;
        }
        Ok(())
    }

    /// Whether the behaviours of an object, or of [`Id::WORLD`], run in this step.
    fn takes_part(&self, owner: Id) -> bool {
        let is_despawned = self.objects.has_despawned() && !self.objects.is_present(owner);
        !is_despawned && (!self.timing.is_frozen || self.runs_while_frozen(owner))
    }

    pub(super) fn runs_while_frozen(&self, owner: Id) -> bool {
        self.objects.get_until_removed(owner).is_some_and(|object| object.fixed_to_screen)
    }

    fn deliver_events(&mut self) -> Result<(), Replaced> {
        if self.behaviors.count() == 0 && !self.soundtrack.has_cues() && !self.objects.has_despawned() {
            self.events.skip_all();
        }
        // In a clone that a listener took, the rest of that event's audience has yet to hear it.
        self.tell_audience()?;
        while let Some(index) = self.events.advance() {
            if self.events.drop_if_outdated(index, &self.objects) {
                if let Event::TouchBegan(touch) = self.events.latest() {
                    self.physics.touches.mark_unannounced(touch);
                }
                continue;
            }
            self.soundtrack.add_cued_sounds(&mut self.events.current, index, &self.objects);
            self.behaviors
                .gather_audience(self.events.latest(), |owner| self.events.may_hear(index, owner, &self.objects));
            self.tell_audience()?;
        }
        self.events.end_delivery();
        Ok(())
    }

    fn tell_audience(&mut self) -> Result<(), Replaced> {
        if !self.behaviors.has_listener() {
            return Ok(());
        }
        let event = self.events.latest().clone();
        while let Some(index) = self.behaviors.next_listener() {
            self.call_behavior(index, |behavior, me, world| behavior.hear(me, world, &event))?;
        }
        Ok(())
    }

    /// Lends a behaviour, its owner and the world to `call`, which returns whether the behaviour has finished.
    #[inline]
    fn call_behavior(
        &mut self,
        index: usize,
        call: impl FnOnce(&mut dyn DynBehavior, Id, &mut World) -> bool,
    ) -> Result<(), Replaced> {
        let Some(mut running) = self.behaviors.take_at(index) else { return Ok(()) };
        let Running { id, owner, .. } = running;
        let ticks = self.timing.ticks;
        let is_finished = call(&mut *running.behavior, owner, self);
        // What was asked of the behaviour while it ran is done now.
        match self.behaviors.put_back(running, is_finished) {
            Returned::WorldReplaced => return Err(Replaced),
            Returned::Detached(mut behavior) => behavior.detached(owner, self),
            Returned::Kept(_) if is_finished => _ = self.detach(id),
            Returned::Kept(slot) if slot.must_finish => self.finish(id),
            Returned::Kept(slot) if slot.is_suspended => self.tell_of_suspension(id, true),
            Returned::Kept(_) => {}
        }
        if self.timing.ticks == ticks { Ok(()) } else { Err(Replaced) }
    }
}
