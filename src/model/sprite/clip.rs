//! The frames and timing of one animation.

use std::collections::BTreeSet;
use std::num::NonZeroU32;
use std::time::Duration;

use super::{CSpriteFrame, UserData};
use crate::base::name::Name;

/// The order in which an animation goes over its frames.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Direction {
    /// 0 1 2 3
    #[default]
    Forward,
    /// 3 2 1 0
    Reverse,
    /// 0 1 2 3 2 1
    PingPong,
    /// 3 2 1 0 1 2
    PingPongReverse,
}

impl Direction {
    pub(crate) const ALL: [Self; 4] = [Self::Forward, Self::Reverse, Self::PingPong, Self::PingPongReverse];

    /// Its name, as descriptors spell it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Forward => "forward",
            Self::Reverse => "reverse",
            Self::PingPong => "pingpong",
            Self::PingPongReverse => "pingpong_reverse",
        }
    }

    pub(crate) fn starts_at_the_end(self) -> bool {
        matches!(self, Self::Reverse | Self::PingPongReverse)
    }

    pub(crate) fn turns_back(self) -> bool {
        matches!(self, Self::PingPong | Self::PingPongReverse)
    }
}

/// An animation's frames and timing. A [`CSprite`](crate::CSprite) is a clip together with the rest of its sheet.
#[derive(Debug)]
pub(crate) struct Clip {
    pub name: Name,
    pub direction: Direction,
    pub repeat: Option<NonZeroU32>,
    pub next: Option<Name>,
    pub data: UserData,
    /// Whether the art looks left when it is not flipped.
    pub faces_left: bool,
    /// One cycle, in play order. Never empty.
    pub cycle: Vec<CSpriteFrame>,
    /// When each frame of the cycle ends, in nanoseconds from its start.
    pub ends: Vec<u64>,
    /// The lap and the index of the frame on which it finishes; `None` if it loops.
    pub last: Option<(u32, u32)>,
    pub has_events: bool,
    pub box_names: BTreeSet<Name>,
    pub point_names: BTreeSet<Name>,
    /// The number of frames in one pass from end to end.
    pass_length: usize,
}

impl Clip {
    /// `frames` are in the descriptor's order, and there is at least one.
    pub fn new(name: Name, frames: Vec<CSpriteFrame>, direction: Direction, repeat: Option<NonZeroU32>) -> Self {
        let pass_length = frames.len();
        let mut cycle = frames;
        if direction.starts_at_the_end() {
            cycle.reverse();
        }
        let bounces = direction.turns_back() && pass_length > 1;
        if bounces {
            cycle.extend_from_within(1..pass_length - 1);
            cycle[pass_length..].reverse();
        }
        let last = repeat.map(|passes| {
            // Ping-pong passes share their end frames.
            let passes = u64::from(passes.get());
            let length = pass_length as u64;
            let index = if bounces { passes * (length - 1) } else { passes * length - 1 };
            ((index / cycle.len() as u64) as u32, (index % cycle.len() as u64) as u32)
        });
        let ends = cycle.iter().scan(0, |end, frame| {
            *end += frame.duration().as_nanos() as u64;
            Some(*end)
        });
        let bone_names = cycle[0].skeleton().into_iter().flat_map(|it| &it.armature().bones).map(|bone| &bone.name);
        Self {
            name,
            ends: ends.collect(),
            has_events: cycle.iter().any(|frame| !frame.events().is_empty()),
            box_names: cycle.iter().flat_map(CSpriteFrame::boxes).map(|it| it.name.clone()).collect(),
            point_names: cycle.iter().flat_map(CSpriteFrame::point_names).chain(bone_names).cloned().collect(),
            direction,
            repeat,
            next: None,
            faces_left: false,
            data: UserData::default(),
            cycle,
            last,
            pass_length,
        }
    }

    /// The frames as a descriptor lists them.
    pub fn written(&self) -> Vec<&CSpriteFrame> {
        let mut frames: Vec<_> = self.cycle[..self.pass_length].iter().collect();
        if self.direction.starts_at_the_end() {
            frames.reverse();
        }
        frames
    }

    /// Whether the frame with that index in the cycle is reached going against the descriptor's order.
    pub fn is_backward_at(&self, index: usize) -> bool {
        self.direction.starts_at_the_end() != (index >= self.pass_length)
    }

    pub fn cycle_nanos(&self) -> u64 {
        self.ends[self.ends.len() - 1]
    }

    /// Nanoseconds from the start of the animation to the end of a frame.
    pub fn end_of(&self, lap: u32, index: u32) -> u128 {
        u128::from(lap) * u128::from(self.cycle_nanos()) + u128::from(self.ends[index as usize])
    }
}

/// A duration from nanoseconds that may not fit in 64 bits.
pub(super) fn from_nanos(nanos: u128) -> Duration {
    Duration::new(u64::try_from(nanos / 1_000_000_000).unwrap_or(u64::MAX), (nanos % 1_000_000_000) as u32)
}
