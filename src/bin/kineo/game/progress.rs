//! What lasts from one life and one level to the next.

use std::collections::BTreeSet;

use kineo::prelude::*;
use kineo::{Name, Story};
use serde::{Deserialize, Serialize};

pub const HEARTS: u32 = 3;
/// Each second by which a run beats this time earns points.
const PAR: Duration = Duration::from_secs(240);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Phase {
    #[default]
    Title,
    Playing,
    /// The hero has died or gone through a gate, and the screen is changing.
    Leaving,
    Won,
}

/// The player's progress, which is kept as the world's data, and saved.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Progress {
    #[serde(skip)]
    pub phase: Phase,
    /// The name of the current level.
    pub level: String,
    /// Where the hero comes back to in this level, if not its start.
    pub checkpoint: Option<Vec2>,
    #[serde(skip)]
    pub hearts: u32,
    pub coins: u32,
    pub gems: u32,
    pub foes: u32,
    pub falls: u32,
    pub time: Duration,
    /// What the dialogue remembered when this was last saved.
    pub story: Story,
    claimed: BTreeSet<Claim>,
}

/// Identifies one object of one level, so that it counts only once however often the level is entered.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Claim(String, Name);

impl Claim {
    pub fn of(world: &World, placed: &LevelObject) -> Self {
        Self(world.current_level().map(Level::name).unwrap_or_default().into(), placed.id.clone())
    }
}

impl Progress {
    pub fn is_claimed(&self, claim: &Claim) -> bool {
        self.claimed.contains(claim)
    }

    /// Records that the object has been taken or beaten. Returns whether this is the first time.
    pub fn claim(&mut self, claim: &Claim) -> bool {
        self.claimed.insert(claim.clone())
    }

    pub fn score(&self) -> u32 {
        let spare = PAR.saturating_sub(self.time).as_secs() as u32;
        (self.coins * 20 + self.gems * 500 + self.foes * 100 + spare * 10).saturating_sub(self.falls * 50)
    }

    /// The time so far.
    pub fn clock(&self) -> String {
        format_time(self.time)
    }
}

/// A time such as `1:07.25`.
pub fn format_time(time: Duration) -> String {
    let seconds = time.as_secs();
    format!("{}:{:02}.{:02}", seconds / 60, seconds % 60, time.subsec_millis() / 10)
}

pub fn progress(world: &World) -> &Progress {
    world.data().expect("the game sets its progress before its first level")
}

pub fn progress_mut(world: &mut World) -> &mut Progress {
    world.data_mut().expect("the game sets its progress before its first level")
}

/// Counts the time of play. The world's own behaviours stop while it is frozen, so a pause costs no time.
pub fn start_clock(world: &mut World) {
    world.each_step(Id::WORLD, |_, world, tick| {
        let progress = progress_mut(world);
        if matches!(progress.phase, Phase::Playing | Phase::Leaving) {
            progress.time += tick.duration();
        }
    });
}
