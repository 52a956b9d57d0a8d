//! Animations that an action starts, and waits for, in the middle of a step.

use std::panic::Location;
use std::time::Duration;

use super::context::Context;
use crate::model::sprite::{Crossing, Playhead};
use crate::time::Tick;
use crate::world::{Event, GameObject2D, Id};

/// A longer step is not a frame that a player sees, but a stall or a skip in time, in which timing stays exact.
const MAX_DRAWN_STEP: Duration = Duration::from_millis(50);

/// Runs an object's animation for the part of this step that has passed.
pub(super) fn catch_up(me: Id, context: &mut Context<'_>) {
    context.write_tweens_of(me);
    let nanos = context.nanos_into_step();
    let Some(playhead) = context.world.get_mut(me).and_then(GameObject2D::playhead_mut) else { return };
    let mut events = Vec::new();
    playhead.run(nanos, |crossing| match crossing {
        Crossing::Frame(frame) => {
            events.extend(frame.events().iter().map(|name| Event::Frame { object: me, name: name.clone() }));
        }
        Crossing::Finish(state) => events.push(Event::Finished { object: me, state: state.clone() }),
    });
    for event in events {
        context.world.emit(event);
    }
}

/// Starts a state at this point of the step, and returns the nanoseconds that it will take.
pub(super) fn start(me: Id, state: &str, caller: &Location<'_>, context: &mut Context<'_>) -> u64 {
    // A tween may be changing the animation's rate.
    context.write_tweens_of(me);
    // The old state gets its share of the step, and the world's own animation pass then skips that much. If that share
    // is zero, a state that is about to restart must not fire its first events twice.
    let into_step = context.nanos_into_step();
    if into_step > 0 || context.world.get(me).is_some_and(|object| !object.state().eq_ignore_ascii_case(state)) {
        catch_up(me, context);
    }
    let Some(object) = context.world.get_mut(me) else { return 0 };
    let problem = match (object.switch_state(state), object.playhead_mut()) {
        (Ok(()), playhead) => return playhead.map_or(0, |playhead| restart(playhead, into_step, context.tick)),
        (Err(problem), Some(playhead)) => {
            playhead.delay(into_step);
            problem
        }
        (Err(problem), None) => problem,
    };
    context.world.report(problem.in_code(caller));
    0
}

/// Restarts the current state, and returns the nanoseconds until it ends.
///
/// An action times it to the nanosecond, unless a first frame that begins with the step would be over before it is
/// drawn. It then begins at the end of the step, as one that a behaviour plays does.
fn restart(playhead: &mut Playhead, into_step: u64, tick: &Tick) -> u64 {
    playhead.restart();
    let length = playhead.nanos_left();
    let step = tick.duration().as_nanos() as u64;
    if into_step == 0 && tick.duration() <= MAX_DRAWN_STEP && playhead.leaves_frame_within(step) {
        return length.saturating_add(step);
    }
    playhead.delay(into_step);
    length
}

/// The nanoseconds that a state has left at the start of a step, or 0 if another state has taken over. Its rate may
/// have changed since it began. If the action is finishing, this finishes the state.
pub(super) fn nanos_left(me: Id, state: &str, context: &mut Context<'_>) -> u64 {
    let playhead = context.world.get_mut(me).and_then(GameObject2D::playhead_mut);
    let Some(playhead) = playhead.filter(|playhead| playhead.state().eq_ignore_ascii_case(state)) else { return 0 };
    if context.is_finishing {
        playhead.finish();
    }
    playhead.nanos_left()
}
