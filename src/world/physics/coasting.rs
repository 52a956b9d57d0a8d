//! Reporting bodies that no force acts on, such as bullets and triggers, which skip the rest of physics.
//!
//! The pass over all objects moves them and makes their sensors, from a summary that spares it reading the body. The
//! summary lies beside the body, and a copy in a list beside the objects spares following the pointer too.

use glam::Vec2;

use super::body::{Form, Response};
use super::movement::{is_near, is_sane_move};

use super::{Active, Workspace};

use crate::base::geometry::Rect;
use crate::world::advance::Stride;
use crate::world::{GameObject2D, Id};

/// All that a step needs of such a body.
#[derive(Clone, Copy)]
pub(in crate::world) struct Coasting {
    rect: Rect,
    is_round: bool,
    is_seeking: bool,
}

/// What the pass over all objects has done with an object's body.
#[derive(Clone, Copy)]
pub(in crate::world) enum Course {
    NoBody,
    Coasted(Coasting),
    /// It is left to the rest of physics.
    Listed,
}

impl GameObject2D {
    /// For a body that has just been through the whole of physics, which leaves it with no force, shift or support.
    #[inline]
    pub(super) fn coast_if_free(&mut self) {
        let Some(body) = self.body().filter(|body| body.response == Response::Report) else { return };
        let (Form::Box(rect) | Form::Circle(rect)) = body.form else { return };
        let is_free = [body.gravity_scale, body.linear_drag, body.quadratic_drag, body.spin] == [0.0; 4]
            && body.tethers.is_empty()
            && body.drive.is_none()
            && body.velocity_change == Vec2::ZERO;
        if is_free && !body.is_ladder() {
            let (is_round, is_seeking) = (matches!(body.form, Form::Circle(_)), body.mask.is_seeking());
            self.extras().coasting = Some(Coasting { rect, is_round, is_seeking });
        }
    }
}

/// Where a body is after a step, and how fast it goes.
struct Coasted {
    position: Vec2,
    remainder: Vec2,
    velocity: Vec2,
}

impl Coasted {
    #[inline(always)]
    fn apply_to(self, object: &mut GameObject2D) {
        object.position = self.position;
        object.remainder = self.remainder;
        object.velocity = self.velocity;
    }
}

/// `None` if the move makes no sense.
#[inline(always)]
fn coast(object: &GameObject2D, seconds: f32) -> Option<Coasted> {
    // Adding zero clears the sign of a zero, as a flight's lack of acceleration and of shift would.
    let velocity = object.velocity + 0.0;
    let (position, remainder) = object.moved_by(velocity * seconds + 0.0);
    is_sane_move(object.position, position, velocity).then_some(Coasted { position, remainder, velocity })
}

impl Workspace {
    /// Moves a body if it coasts, and else lists it for the rest of physics.
    ///
    /// `known` has each entry's summary, unless it has been lent out since.
    #[inline(always)]
    pub(in crate::world) fn coast_or_list(
        &mut self,
        active: Active,
        object: &mut GameObject2D,
        known: &mut Vec<Option<Coasting>>,
        seconds: f32,
    ) -> Course {
        let Some(extras) = &object.extras else { return Course::NoBody };
        let coasting = match known.get(active.index) {
            Some(&Some(coasting)) => coasting,
            _ => {
                let Some(coasting) = extras.coasting else { return self.list(active, object) };
                known.resize(known.len().max(active.index + 1), None);
                *known[active.index].insert(coasting)
            }
        };
        let Some(moved) = coast(object, seconds).filter(|_| self.may_coast) else {
            known[active.index] = None;
            return self.list(active, object);
        };
        moved.apply_to(object);
        Course::Coasted(coasting)
    }

    /// The whole pass for as long as they are upright coasting bodies that stay on a frame with no boxes. Gives how many
    /// were.
    #[inline(never)]
    pub(in crate::world) fn coast_run(
        &mut self,
        stride: Stride,
        objects: &mut [GameObject2D],
        ids: &[Id],
        known: &[Option<Coasting>],
    ) -> usize {
        let mut done = 0;
        if !self.may_coast {
            return 0;
        }
        for ((object, &id), coasting) in objects.iter_mut().zip(ids).zip(known) {
            object.prefetch_later();
            let (Some(coasting), Some(moved)) = (coasting, coast(object, stride.seconds)) else { break };
            let is_simple =
                (object.id == id) & object.collidable & !object.fixed_to_screen & (object.rotation.to_bits() == 0);
            if !is_simple || object.playhead.as_mut().is_some_and(|it| it.run_in_frame(stride.nanos) != Some(false)) {
                break;
            }
            let end = moved.position;
            let start = object.about_to_change(stride.parity).position - end;
            moved.apply_to(object);
            self.sensors.push_reporter(id, coasting.rect.moved(end), start, coasting.is_round, coasting.is_seeking);
            done += 1;
        }
        done
    }

    fn list(&mut self, active: Active, object: &GameObject2D) -> Course {
        let Some(body) = object.body() else { return Course::NoBody };
        self.bodies.push(active);
        // A tether looks at whether its far end has moved yet, and what no solid stops moves in spawn order.
        self.may_coast &= body.tethers.is_empty() || body.is_mover() && object.collidable && is_near(object.position);
        Course::Listed
    }

    /// Makes an object's sensor, or reserves it, if it has anything to touch with.
    #[inline(always)]
    pub(in crate::world) fn sense(&mut self, active: Active, object: &GameObject2D, course: Course, has_boxes: bool) {
        match course {
            Course::NoBody if !has_boxes => {}
            Course::Coasted(_) if !object.collidable => {}
            Course::Coasted(Coasting { rect, is_round, is_seeking })
                if !has_boxes && object.rotation == 0.0 && !object.fixed_to_screen =>
            {
                let (rect, start) = (rect.moved(object.position), active.start - object.position);
                self.sensors.push_reporter(object.id, rect, start, is_round, is_seeking);
            }
            _ => self.sensors.reserve(active.index, object.id, active.start),
        }
    }
}
