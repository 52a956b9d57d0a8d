//! Animations that an action starts, and waits for, in the middle of a step.

use std::panic::Location;

use crate::name::Name;
use crate::sprite::Crossing;
use crate::world::{Event, GameObject2D, Id, World};

impl World {
    /// Runs an object's animation for the first that many nanoseconds of this step.
    pub(super) fn animate_for(&mut self, me: Id, nanos: u64) {
        let Some(playhead) = self.get_mut(me).and_then(GameObject2D::playhead_mut) else { return };
        let mut events = Vec::new();
        playhead.run(nanos, |crossing| match crossing {
            Crossing::Frame(frame) => {
                events.extend(frame.events().iter().map(|name| Event::Frame { object: me, name: name.clone() }));
            }
            Crossing::Finish(state) => events.push(Event::Finished { object: me, state: state.clone() }),
        });
        for event in events {
            self.emit(event);
        }
    }

    /// Starts a state `into_step` nanoseconds into this step, and gives the nanoseconds that it will take.
    pub(super) fn play_from(&mut self, me: Id, state: &Name, into_step: u64, at: &'static Location<'static>) -> u64 {
        // The state before gets its share of the step, and the step's own pass then skips that much.
        self.animate_for(me, into_step);
        let Some(object) = self.get_mut(me) else { return 0 };
        let outcome = match object.playhead_mut() {
            None => Err(GameObject2D::no_animations(state)),
            Some(playhead) => {
                let outcome = playhead.switch(state).map(|()| {
                    playhead.restart();
                    playhead.nanos_left()
                });
                playhead.delay(into_step);
                outcome
            }
        };
        outcome.map_err(|problem| self.report(problem.in_code(at))).unwrap_or(0)
    }

    /// At the start of a step, what is left of a state that had `expected` left: its speed may have changed since, or
    /// something else may be playing.
    pub(super) fn time_left_in(&mut self, me: Id, state: &Name, expected: u64, must_finish: bool) -> u64 {
        let playhead = self.get_mut(me).and_then(GameObject2D::playhead_mut);
        let Some(playhead) = playhead.filter(|it| it.state().eq_ignore_ascii_case(state) && expected > 0) else {
            return 0;
        };
        if must_finish {
            playhead.finish();
        }
        playhead.nanos_left()
    }
}
