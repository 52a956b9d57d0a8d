//! Finding what a view moves with, so that drawing can keep that steady on the screen.
//!
//! A [`Follow`](super::Follow) names its target, but that may be a marker that is bound to the hero. A view that a
//! binding or game code moves names nothing, so its subject is the object that moves exactly as it does.

use glam::Vec2;

use super::View;
use crate::world::{GameObject2D, Id, World};

/// While a moving view has no subject, the objects are searched for one once in this many steps.
const STEPS_BETWEEN_SEARCHES: u64 = 32;
/// A marker may be bound to another marker, but bindings of `x` and of `y` may also lead round in a ring.
const LONGEST_CHAIN: usize = 8;

impl View {
    /// The objects that are to stay steady on the screen while it moves.
    pub(crate) fn subjects(&self) -> [Option<Id>; 2] {
        [self.follow.as_ref().map(|follow| follow.target), self.subject]
    }

    /// How far it went in the last step, without the shake.
    fn travel(&self) -> Vec2 {
        self.previous.map_or(Vec2::ZERO, |_| self.position - self.previous_position)
    }

    fn moves_with(&self, object: &GameObject2D) -> bool {
        let rounding = (self.position.abs() + self.viewport().size()) * 4.0 * f32::EPSILON;
        let is_alike = (object.motion() - self.travel()).abs().cmple(rounding) & self.travel().cmpne(Vec2::ZERO);
        is_alike.any() && !object.fixed_to_screen
    }
}

impl World {
    pub(in crate::world) fn find_subjects_of_views(&mut self) {
        for number in 0..=self.more_views.len() {
            let subject = self.views().nth(number).and_then(|view| self.subject_of(view));
            if let Some(view) = self.views_mut().nth(number) {
                view.subject = subject;
                view.moving_steps = if view.travel() == Vec2::ZERO { 0 } else { view.moving_steps + 1 };
            }
        }
    }

    fn subject_of(&self, view: &View) -> Option<Id> {
        if let Some(follow) = &view.follow {
            return std::iter::successors(self.bound_to(follow.target), |&id| self.bound_to(id))
                .take(LONGEST_CHAIN)
                .last();
        }
        let known = view.subject.and_then(|id| self.objects.get(id));
        let is_settled = view.travel() == Vec2::ZERO || known.is_some_and(|object| view.moves_with(object));
        // The first step of a move may be a jump to the subject, so the second is tried too.
        if is_settled || view.moving_steps != 1 && !view.moving_steps.is_multiple_of(STEPS_BETWEEN_SEARCHES) {
            return view.subject;
        }
        self.objects().find(|object| view.moves_with(object)).map(GameObject2D::id).or(view.subject)
    }
}
