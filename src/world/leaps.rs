//! Noticing that game code has written a position far from the last one, as when a cloud wraps round the screen.
//!
//! A small change of `position` is a move, and is drawn on the way. A leap is a jump, as if it had been a teleport.
//! The pass that moves all objects finds the leaps that were made before it, from where each began the step. After
//! that pass, each object that game code borrows is looked at again once the borrow has ended.

use glam::Vec2;

use super::{Body, GameObject2D};

/// A change is a leap if it is longer than this, in pixels along either axis, and also faster than [`FASTEST_MOVE`].
const LONGEST_MOVE: f32 = 64.0;
/// In pixels a second.
const FASTEST_MOVE: f32 = 3840.0;

/// The longest change of position that is still a move, in a step of that length.
pub(super) fn longest_move(seconds: f32) -> f32 {
    LONGEST_MOVE.max(FASTEST_MOVE * seconds)
}

impl GameObject2D {
    /// A solid makes no leaps: it carries and pushes at any speed, unless it is teleported.
    #[inline]
    pub(super) fn note_if_leapt_from(&mut self, before: Vec2, limit: f32) {
        if (self.position - before).abs().cmpgt(Vec2::splat(limit)).any() && !self.body().is_some_and(Body::bears) {
            self.note_jump();
        }
    }
}

/// Watches the objects that are lent out after the pass.
#[derive(Clone, Default)]
pub(super) struct Leaps {
    /// `None` while it is not watching.
    limit: Option<f32>,
    /// The entry that was lent last, and where it was then.
    lent: Option<(usize, Vec2)>,
    /// Where each entry was, if all have been lent.
    all_lent: Vec<Vec2>,
}

impl Leaps {
    pub fn begin(&mut self, limit: f32) {
        self.limit = Some(limit);
    }

    #[inline]
    pub fn watch(&mut self, index: usize, entries: &mut [GameObject2D]) {
        let Some(limit) = self.limit else { return };
        if let Some((last, before)) = self.lent.take() {
            entries[last].note_if_leapt_from(before, limit);
        }
        self.lent = Some((index, entries[index].position));
    }

    pub fn watch_all(&mut self, entries: &mut [GameObject2D]) {
        if self.limit.is_some() && self.all_lent.is_empty() {
            self.all_lent.extend(entries.iter().map(|object| object.position));
        }
    }

    pub fn end(&mut self, entries: &mut [GameObject2D]) {
        let Some(limit) = self.limit.take() else { return };
        for (index, before) in self.all_lent.drain(..).enumerate().chain(self.lent.take()) {
            entries[index].note_if_leapt_from(before, limit);
        }
    }
}
