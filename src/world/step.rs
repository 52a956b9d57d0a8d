//! One step of the simulation, from input to despawns.

use std::mem;
use std::time::Duration;

use glam::Vec2;

use super::bindings::Moment;
use super::objects::{Drift, ENORMOUS};
use super::physics::{Active, senseless};
use super::{Event, GameObject2D, World};
use crate::error::Log;
use crate::input::Edge;
use crate::sprite::Crossing;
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
            self.settle_bindings(Moment::BeforeBodies);
            self.move_bodies(tick.seconds());
            self.settle_bindings(Moment::AfterBodies);
            self.find_touches();
        }
        self.deliver_events();
        self.aim_views(tick.seconds());
        self.run_behaviors(true, tick);
        // Events, views and late behaviours may have changed what they read.
        self.settle_bindings(Moment::AfterBodies);
        self.is_stepping = false;
        self.apply_despawns();
    }

    fn run_behaviors(&mut self, are_late: bool, tick: &Tick) {
        for index in self.behaviors.phase(are_late) {
            self.with_behavior(index, |behavior, me, world| world.is_awake(me) && behavior.run(me, world, tick));
        }
    }

    /// Moves what has no body or coasts, animates everything, and lists what has a body or boxes. It is all one pass, since
    /// with many objects a pass costs more than what is done in it.
    #[inline(never)]
    fn move_and_animate(&mut self, count: usize, tick: &Tick) {
        let (seconds, nanos) = (tick.seconds(), u64::try_from(tick.duration().as_nanos()).unwrap_or(u64::MAX));
        let (queue, work, log) = (&mut self.queue, &mut self.physics.work, &self.log);
        let is_frozen = self.freeze.is_on;
        // A binding may change a body between this pass and the finding of touches.
        work.begin(!is_frozen && self.bindings.is_empty() && self.gravity.is_finite());
        let mut coasting = mem::take(&mut self.objects.coasting);
        let known = &mut coasting;
        let drift = u32::try_from(nanos).ok().filter(|_| !is_frozen).map(|nanos| Drift { seconds, nanos });
        self.objects.update(
            count,
            drift,
            #[inline(always)]
            move |index, object, moved_from| {
                if is_frozen && !object.on_screen {
                    return;
                }
                let active = Active { index, start: moved_from.unwrap_or(object.position) };
                let moved = object.position + object.velocity * seconds;
                if moved_from.is_none() && !work.coast_or_list(active, object, known, seconds) {
                    if (moved.x + moved.y).abs() < ENORMOUS {
                        object.position = moved;
                    } else {
                        stop(object, log);
                    }
                }

                let (id, is_collidable, Some(playhead)) = (object.id, object.collidable, &mut object.playhead) else {
                    return;
                };
                let mut crossed_boxes = false;
                playhead.run(nanos, |crossing| match crossing {
                    Crossing::Frame(frame) => {
                        frame
                            .events()
                            .iter()
                            .for_each(|name| queue.push(Event::Frame { object: id, name: name.clone() }));
                        if is_collidable && !frame.boxes().is_empty() {
                            work.crossed.push((work.boxed.len(), frame.clone()));
                            crossed_boxes = true;
                        }
                    }
                    Crossing::Finish(state) => queue.push(Event::Finished { object: id, state: state.clone() }),
                });
                if crossed_boxes || playhead.has_boxes() && is_collidable {
                    work.boxed.push(active);
                }
            },
        );
        self.objects.coasting = coasting;
    }

    /// What is emitted meanwhile waits for the next step, so two listeners cannot keep each other going for ever.
    fn deliver_events(&mut self) {
        self.delivered.clear();
        let mut events = mem::replace(&mut self.queue, mem::take(&mut self.delivered));
        self.add_cued_sounds(&mut events);
        let mut audience = mem::take(&mut self.audience);
        for event in &events {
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

#[cold]
fn stop(object: &mut GameObject2D, log: &Log) {
    log.add(senseless(object));
    object.velocity = Vec2::ZERO;
}
