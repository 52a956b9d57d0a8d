//! Where objects are to bodies: more exactly than an `f32` can say, and before moves that have yet to be swept.

use glam::{DVec2, Vec2};

use super::movement::is_near;
use crate::world::{GameObject2D, World};

/// More than an `f32` can be wrong by, in pixels, in a sum or two at that distance from the origin.
#[inline]
pub(super) fn rounding_at(position: Vec2) -> f32 {
    3e-7 * position.abs().max_element()
}

impl GameObject2D {
    /// Where the move began that carries and pushes bodies in this step. After a jump, that is where it is now.
    #[inline]
    pub(super) fn carry_start(&self, track: Option<Track>) -> DVec2 {
        match track {
            _ if !self.glides || !is_near(self.previous) || !is_near(self.position) => self.exact_position(),
            Some(track) if track.last_position == self.previous => track.swept_to,
            _ => self.previous.as_dvec2(),
        }
    }
}

/// How far bodies have followed an object that carries or pushes them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Track {
    /// Where it was when bodies last moved.
    pub swept_to: DVec2,
    /// Its position at the end of that step. If the next step finds it elsewhere, it has jumped.
    pub last_position: Vec2,
}

impl Track {
    #[inline]
    pub fn of(object: &GameObject2D) -> Self {
        Self { swept_to: object.exact_position(), last_position: object.position }
    }

    /// The same track at the end of the step, unless the object has jumped off it.
    #[inline]
    pub fn extended(self, object: &GameObject2D) -> Option<Self> {
        let is_unbroken = object.glides || object.position == self.last_position;
        is_unbroken.then_some(Self { last_position: object.position, ..self })
    }
}

impl World {
    /// Lets the next step sweep the moves that events and late behaviours have made since bodies moved.
    pub(in crate::world) fn note_late_moves(&mut self) {
        if self.freeze.is_on {
            return;
        }
        for &id in &self.physics.solids {
            let Some((object, track)) = self.objects.get(id).and_then(|it| Some((it, it.body()?.track?))) else {
                continue;
            };
            let extended = track.extended(object);
            if extended != Some(track)
                && let Some(body) = self.objects.get_mut(id).and_then(GameObject2D::body_mut)
            {
                body.track = extended;
            }
        }
        self.note_late_moves_of_held_objects();
    }

    /// Where bodies find an object. A move that it has made in this step does not count until it has carried them.
    pub(super) fn place_for_bodies(&self, object: &GameObject2D, track: Option<Track>) -> DVec2 {
        let is_on_track =
            |it: &Track| it.last_position == object.position || object.glides && it.last_position == object.previous;
        track.filter(|track| self.is_stepping() && is_on_track(track)).map_or(object.exact_position(), |it| it.swept_to)
    }
}
