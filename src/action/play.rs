//! Animations that an action starts, and waits for, in the middle of a step.

use std::panic::Location;
use std::time::Duration;

use crate::base::name::Name;
use crate::model::sprite::{Crossing, Playhead};
use crate::time::Tick;
use crate::world::{Event, GameObject2D, Id, World};

/// A longer step is no frame of a game at play, but a stall or a leap in time, whose timing stays exact.
const LONGEST_FRAME: Duration = Duration::from_millis(50);

/// Restarts the current state, and gives the nanoseconds until it ends.
///
/// An action times it to the nanosecond, unless a first frame that begins with the step would be over before it is
/// drawn. It then begins at the end of the step, as one that a behaviour plays does.
fn begin(playhead: &mut Playhead, into_step: u64, tick: &Tick) -> u64 {
    playhead.restart();
    let (length, step) = (playhead.nanos_left(), tick.duration().as_nanos() as u64);
    if into_step == 0 && tick.duration() <= LONGEST_FRAME && playhead.leaves_frame_within(step) {
        return length.saturating_add(step);
    }
    playhead.delay(into_step);
    length
}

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
    pub(super) fn play_from(
        &mut self,
        me: Id,
        state: &Name,
        into_step: u64,
        tick: &Tick,
        at: &'static Location<'static>,
    ) -> u64 {
        // The state before gets its share of the step, and the step's own pass then skips that much. With no share, a
        // state that is about to begin again must not fire its first events twice.
        if into_step > 0 || self.get(me).is_some_and(|object| !object.state().eq_ignore_ascii_case(state)) {
            self.animate_for(me, into_step);
        }
        let Some(object) = self.get_mut(me) else { return 0 };
        let outcome = match object.playhead_mut() {
            None => Err(GameObject2D::no_animations(state)),
            Some(playhead) => match playhead.switch(state) {
                Ok(()) => Ok(begin(playhead, into_step, tick)),
                Err(problem) => {
                    playhead.delay(into_step);
                    Err(problem)
                }
            },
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
