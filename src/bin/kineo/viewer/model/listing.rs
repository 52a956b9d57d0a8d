//! An animation's frames as its descriptor lists them, which is not the order in which they play.

use kineo::{CSprite, CSpriteFrame, Direction};

/// The address of a frame in a sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FramePosition {
    /// The animation's index in the sheet.
    pub animation: usize,
    /// The frame's index in that animation's list.
    pub at: usize,
}

/// How many frames a descriptor lists for an animation: a ping-pong plays most of them twice.
pub fn listed_count(sprite: &CSprite) -> usize {
    match sprite.direction() {
        Direction::PingPong | Direction::PingPongReverse => sprite.frames().len() / 2 + 1,
        _ => sprite.frames().len(),
    }
}

/// Turns an index in playing order into an index in the descriptor's list.
pub fn listed_index(sprite: &CSprite, index: usize) -> usize {
    let last = listed_count(sprite) - 1;
    let outward = if index <= last { index } else { 2 * last - index };
    if matches!(sprite.direction(), Direction::Reverse | Direction::PingPongReverse) { last - outward } else { outward }
}

/// An animation's frames as a descriptor lists them.
pub fn listed(sprite: &CSprite) -> Vec<&CSpriteFrame> {
    // Over the first pass, the mapping is its own inverse.
    (0..listed_count(sprite)).map(|at| &sprite.frames()[listed_index(sprite, at)]).collect()
}
