//! What replays and rewinding need of a world: its weight, its seeds, and going back to a copy.

use std::collections::VecDeque;

use super::{GameObject2D, Touch, World};

/// What happens to the seeds that a game gives. A game may take one from the clock, and must still replay.
#[derive(Clone, Default)]
pub(super) enum Seeds {
    #[default]
    Taken,
    Noted(Vec<u64>),
    Replaced(VecDeque<u64>),
}

impl World {
    /// Whether this step has been run before, for a rewind or a repeat. Leave out what reaches outside the world then,
    /// such as saving a game.
    pub fn is_rerun(&self) -> bool {
        self.is_rerun
    }

    /// Restarts the random numbers. A new world's seed is 0. In a replay, the recorded seed is taken instead.
    pub fn set_seed(&mut self, mut seed: u64) {
        match &mut self.seeds {
            Seeds::Taken => {}
            Seeds::Noted(seeds) => seeds.push(seed),
            Seeds::Replaced(seeds) => seed = seeds.pop_front().unwrap_or(seed),
        }
        self.random.seed(seed);
    }

    pub(crate) fn give_seeds(&mut self, seeds: VecDeque<u64>) {
        self.seeds = Seeds::Replaced(seeds);
    }

    /// The seeds that it has been given since the last call. The first call begins the noting.
    pub(crate) fn take_noted_seeds(&mut self) -> Vec<u64> {
        match std::mem::replace(&mut self.seeds, Seeds::Noted(Vec::new())) {
            Seeds::Noted(seeds) => seeds,
            _ => Vec::new(),
        }
    }

    /// Becomes a copy of a snapshot, with the latest sheets and level.
    pub(crate) fn restore(&mut self, snapshot: &World) {
        self.clone_from(snapshot);
        self.take_up(self.assets.reloaded());
    }

    /// About how many bytes a clone takes. Of the game's own values and closures, it can only guess.
    pub(crate) fn weight(&self) -> usize {
        const BEHAVIOR: usize = 512;
        let extras = |it: &GameObject2D| match &it.extras {
            Some(extras) => {
                2 * size_of_val(&**extras) + it.emitter_ref().map_or(0, |it| size_of_val(&it.particles[..]))
            }
            None => 0,
        };
        let entries = self.objects.entries();
        let objects = entries.len() * (size_of::<GameObject2D>() + 16) + entries.iter().map(extras).sum::<usize>();
        size_of::<Self>() + objects + self.behaviors.count() * BEHAVIOR + self.touches().len() * size_of::<Touch>()
    }
}
