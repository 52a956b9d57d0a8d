//! What a world needs to know of a playhead as a whole: its part of the state hash, and the names in its animations.

use std::sync::Arc;

use super::Playhead;
use crate::base::digest::{Digest, StateHasher};

impl Digest for Playhead {
    fn digest(&self, hasher: &mut StateHasher) {
        hasher.add(&(self.state(), self.index(), self.elapsed()));
        hasher.add(&(self.rate(), self.is_finished(), self.has_pending_cue()));
    }
}

impl Playhead {
    /// The same for two playheads only if they share one table of animations.
    pub(crate) fn table_address(&self) -> usize {
        Arc::as_ptr(&self.sprite().states).addr()
    }

    /// Gives the events on all frames of all states, with repeats.
    pub(crate) fn for_each_event(&self, mut found: impl FnMut(&str)) {
        let states = self.sprite().states;
        let clips = (0..states.names().count() as u32).map(|state| &states[state].clip);
        for frame in clips.filter(|clip| clip.has_events).flat_map(|clip| &clip.cycle) {
            for name in frame.events() {
                found(name);
            }
        }
    }
}
