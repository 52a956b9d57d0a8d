//! What replays and rewinding need of a world: its hash, its weight, its seeds, and going back to a copy.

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

/// Recordings hold its results, so it must never change.
struct Hasher(u64);

impl Hasher {
    fn word(&mut self, word: u64) {
        let product = u128::from(self.0 ^ word) * 0x9e37_79b9_7f4a_7c15;
        self.0 = (product as u64 ^ (product >> 64) as u64).wrapping_add(1);
    }

    fn pair(&mut self, [x, y]: [f32; 2]) {
        // Adding zero makes the two zeros one.
        self.word(u64::from((x + 0.0).to_bits()) << 32 | u64::from((y + 0.0).to_bits()));
    }

    fn text(&mut self, text: &str) {
        self.word(text.len() as u64);
        for part in text.as_bytes().chunks(8) {
            self.word(part.iter().fold(0, |word, &byte| word << 8 | u64::from(byte)));
        }
    }

    fn object(&mut self, it: &GameObject2D) {
        [it.position, it.velocity, it.scale].into_iter().for_each(|pair| self.pair(pair.into()));
        self.pair([it.rotation, it.z_index as f32]);
        let (tint, flags) = (it.tint, [it.flip_x, it.flip_y, it.visible, it.collidable].map(u8::from));
        self.word(u64::from_le_bytes([tint.r, tint.g, tint.b, tint.a, flags[0], flags[1], flags[2], flags[3]]));
        if let Some(playhead) = it.playhead() {
            self.text(playhead.state());
            self.word(playhead.index() as u64);
        }
        it.shown_text().into_iter().for_each(|text| self.text(text));
        it.extras.iter().flat_map(|extras| &extras.variables).for_each(|(_, value)| self.pair([*value, 0.0]));
    }
}

impl World {
    /// A number that all but surely differs between two worlds that differ in their time, their random numbers, their
    /// variables, or an object's place, motion, look, frame or text. A game's own [`data`](Self::data) is not in it.
    pub fn state_hash(&self) -> u64 {
        let mut hasher = Hasher(self.object_count() as u64);
        [self.time.as_nanos() as u64, self.random.get_seed()].into_iter().for_each(|word| hasher.word(word));
        self.variables.iter().for_each(|(_, value)| hasher.pair([*value, 0.0]));
        self.objects().for_each(|object| hasher.object(object));
        hasher.0
    }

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
