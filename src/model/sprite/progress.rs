//! How far a playhead is through its state.

use std::time::Duration;

use crate::base::name::Name;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Phase {
    Playing,
    /// At the very start of a frame whose events have yet to fire.
    Entering,
    /// Moved to the end, which has yet to be reported.
    Ending,
    Finished,
}

/// A playhead's position, in terms that still hold after its sheet is reloaded.
#[derive(Clone, Debug)]
pub(super) struct Progress {
    pub state: Name,
    pub elapsed: Duration,
    /// How far it is past `elapsed`, in the playhead's fractions of a nanosecond.
    pub fraction: u64,
    pub phase: Phase,
    /// Whether the animation had an end, rather than looping.
    pub had_end: bool,
    /// Whether another state was to start when it finished.
    pub had_next: bool,
    /// How many frames of one cycle had events.
    pub event_frames: usize,
    /// How many frames with events have fired since the state began.
    pub fired_frames: u64,
}
