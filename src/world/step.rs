//! One step of the simulation, from input to despawns.

use std::mem;
use std::time::Duration;

use super::bindings::Moment;
use super::{Event, World};
use crate::input::Edge;
use crate::time::Tick;

impl World {
    /// Runs the whole simulation for one tick. It needs no window, and the same ticks always give the same world.
    ///
    /// In order: input, behaviours, movement, animation, bindings, touches, events, views, late behaviours, despawns.
    /// What is spawned or attached during a step exists at once, and first takes part in the next one.
    pub fn step(&mut self, tick: &Tick) {
        let count = self.objects.begin_step();
        self.behaviors.begin_step();
        self.remember_views();
        self.is_stepping = true;
        let input = self.begin_freeze(tick);
        self.time = self.time.saturating_add(if self.freeze.is_on { Duration::ZERO } else { tick.duration() });
        self.ticks += 1;

        self.input.update(input.as_ref().unwrap_or(tick), |edge, action| {
            self.queue.push(match edge {
                Edge::Press => Event::Pressed(action.clone()),
                Edge::Release => Event::Released(action.clone()),
            });
        });
        self.run_behaviors(false, tick);
        self.move_and_animate(count, tick);
        if !self.freeze.is_on {
            self.move_bodies(tick.seconds());
            self.settle_bindings(Moment::AfterBodies);
            self.find_touches();
        }
        self.deliver_events();
        self.aim_views(tick.seconds());
        self.run_behaviors(true, tick);
        // Events, views and late behaviours may have changed what they read.
        self.settle_bindings(Moment::AfterBodies);
        self.note_late_moves();
        self.is_stepping = false;
        self.apply_despawns();
    }

    fn run_behaviors(&mut self, are_late: bool, tick: &Tick) {
        for index in self.behaviors.phase(are_late) {
            self.with_behavior(index, |behavior, me, world| world.is_awake(me) && behavior.run(me, world, tick));
        }
    }

    /// What is emitted meanwhile waits for the next step, so two listeners cannot keep each other going for ever.
    fn deliver_events(&mut self) {
        self.forget_missed_events();
        self.delivered.clear();
        let mut events = mem::replace(&mut self.queue, mem::take(&mut self.delivered));
        self.add_cued_sounds(&mut events);
        let mut audience = mem::take(&mut self.audience);
        let heard = if self.behaviors.count() > 0 { &events[..] } else { &[] };
        for event in heard {
            self.behaviors.audience(event.objects(), &mut audience);
            for &index in &audience {
                self.with_behavior(index, |behavior, me, world| behavior.hear(me, world, event));
            }
        }
        (self.delivered, self.audience) = (events, audience);
    }

    pub(super) fn apply_despawns(&mut self) {
        let mut next = 0;
        while let Some(&id) = self.doomed.get(next) {
            self.doomed.extend(self.objects.get(id).iter().flat_map(|it| &it.extras).flat_map(|it| &it.children));
            if self.objects.get(id).is_some_and(|object| object.joint().is_some()) {
                self.unjoin(id);
            }
            self.objects.remove(id);
            self.behaviors.detach_all_of(id);
            next += 1;
        }
        self.doomed.clear();
        self.objects.close_gaps();
    }
}
