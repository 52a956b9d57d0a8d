//! The hash of a world's state, by which a replay notices that it has gone another way.

use super::World;
use crate::base::digest::{Digest, StateHasher};

impl World {
    /// A number that all but surely differs between two worlds that differ in anything that the engine's step can
    /// change: objects, bodies, tiles, views, input, events that wait, behaviours, time and random numbers.
    ///
    /// It cannot see into a game's own [`data`](Self::data) or closures; a behaviour adds its own state by
    /// [`hash_state`](crate::Behavior::hash_state).
    pub fn state_hash(&self) -> u64 {
        StateHasher::of(self)
    }
}

impl Digest for World {
    fn digest(&self, hasher: &mut StateHasher) {
        hasher.add(&(self.ticks, self.time, self.screen_time));
        hasher.add(&(self.random.get_seed(), self.gravity, &self.variables));
        hasher.add(&(self.frozen, &self.freeze, self.has_quit));
        hasher.add(&(&self.input, &self.queue));
        hasher.add(&(&self.audio, &self.soundtrack));
        hasher.add(&self.current_level().map(|level| level.name()));
        hasher.add_all(self.views());
        hasher.add_all(self.objects());
        hasher.add(&(&self.behaviors, &self.bindings, &self.physics));
    }
}
