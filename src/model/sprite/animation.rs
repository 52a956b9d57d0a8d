//! The public handle to one named animation.

use std::fmt;
use std::num::NonZeroU32;
use std::sync::Arc;
use std::time::Duration;

use super::clip::from_nanos;
use super::states::{State, States};
use super::{CSpriteFrame, Clip, Direction};

/// One named animation of a [`SpriteSheet`](crate::SpriteSheet). It never changes, and clones share it.
///
/// A [`Playhead`](crate::Playhead) or a [`GameObject2D`](crate::GameObject2D) that starts on it can go on to the
/// other animations of its sheet.
#[derive(Clone)]
pub struct CSprite {
    pub(super) states: Arc<States>,
    pub(super) state: u32,
}

impl CSprite {
    pub(super) fn entry(&self) -> &State {
        &self.states[self.state]
    }

    pub(crate) fn clip(&self) -> &Clip {
        &self.entry().clip
    }

    /// The frame that shows that many nanoseconds after its start, if it loops.
    pub(crate) fn looped_frame(&self, nanos: u64) -> &CSpriteFrame {
        let clip = self.clip();
        let time = nanos % clip.cycle_nanos().max(1);
        &clip.cycle[clip.ends.partition_point(|&end| end <= time).min(clip.cycle.len() - 1)]
    }

    /// Its name, as the file spells it.
    pub fn name(&self) -> &str {
        &self.clip().name
    }

    /// The frames of one cycle, in play order: ping-pong over three frames gives four.
    pub fn frames(&self) -> &[CSpriteFrame] {
        &self.clip().cycle
    }

    /// How [`frames`](Self::frames) follows from the order in the file.
    pub fn direction(&self) -> Direction {
        self.clip().direction
    }

    /// How many passes it makes before it finishes; `None` if it loops. Ping-pong counts each way as a pass.
    pub fn repeat(&self) -> Option<u32> {
        self.clip().repeat.map(NonZeroU32::get)
    }

    /// The state that starts when this one finishes.
    pub fn next(&self) -> Option<&str> {
        self.clip().next.as_deref()
    }

    /// Whether its art looks left, as its descriptor's `faces` or a name such as `walk_left` says.
    pub fn faces_left(&self) -> bool {
        self.clip().faces_left
    }

    /// The time from its start to its finish, or the length of one cycle if it loops.
    pub fn duration(&self) -> Duration {
        let clip = self.clip();
        from_nanos(clip.last.map_or(clip.cycle_nanos().into(), |(lap, index)| clip.end_of(lap, index)))
    }

    /// The descriptor's user data under `key`. Anything but text comes as its JSON.
    pub fn data(&self, key: &str) -> Option<&str> {
        self.clip().data.get(key)
    }
}

impl From<&CSprite> for CSprite {
    fn from(sprite: &CSprite) -> Self {
        sprite.clone()
    }
}

impl fmt::Debug for CSprite {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "CSprite({:?}, {} frames)", self.name(), self.frames().len())
    }
}
