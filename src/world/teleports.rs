//! Notices when an event listener or a late behaviour writes a position far from the last one.
//!
//! A small change of `position` is a move, and is drawn on the way. A large one counts as a teleport. The movement pass
//! finds those that were made before it, by comparing with where each object began the step. After that pass, each
//! object that game code borrows is looked at again once the borrow has ended.

use glam::Vec2;

use super::object::GameObject2D;

#[derive(Clone, Default)]
pub(super) struct TeleportWatch {
    /// A longer change is a teleport. This is `None` while nothing is being watched.
    threshold: Option<f32>,
    /// The index of the object that was borrowed last, and where it was then.
    borrowed: Option<(usize, Vec2)>,
    /// Where each object was, if all have been borrowed.
    all_borrowed: Vec<Vec2>,
}

impl TeleportWatch {
    pub fn begin(&mut self, threshold: f32) {
        self.threshold = Some(threshold);
    }

    /// Call this before game code borrows an object.
    #[inline]
    pub fn watch(&mut self, index: usize, objects: &mut [GameObject2D]) {
        let Some(threshold) = self.threshold else { return };
        if let Some((last, before)) = self.borrowed.take() {
            objects[last].detect_teleport(before, threshold);
        }
        self.borrowed = Some((index, objects[index].position));
    }

    /// Call this before game code borrows all objects.
    pub fn watch_all(&mut self, objects: &[GameObject2D]) {
        if self.threshold.is_some() && self.all_borrowed.is_empty() {
            self.all_borrowed.extend(objects.iter().map(|object| object.position));
        }
    }

    pub fn end(&mut self, objects: &mut [GameObject2D]) {
        let Some(threshold) = self.threshold.take() else { return };
        for (index, before) in self.all_borrowed.drain(..).enumerate().chain(self.borrowed.take()) {
            objects[index].detect_teleport(before, threshold);
        }
    }
}
