//! Reporting bodies that no force acts on, such as bullets and triggers, which skip the rest of physics.
//!
//! The pass over all objects moves them and makes their sensors, from a summary that spares it reading the body. The
//! summary lies beside the body, and a copy in a list beside the objects spares following the pointer too.

use glam::Vec2;

use super::body::{Form, Response};
use super::movement::{is_near, is_sane_move};
use super::sensors::{Outline, Sensor};
use super::{Active, Workspace};
use crate::collide::Bounds;
use crate::geometry::Rect;
use crate::world::GameObject2D;

/// All that a step needs of such a body.
#[derive(Clone, Copy)]
pub(in crate::world) struct Coasting {
    rect: Rect,
    is_round: bool,
    is_seeking: bool,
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

impl Workspace {
    /// Moves a body if it coasts, and else lists it for the rest of physics. Gives false if there is no body.
    ///
    /// `known` has each entry's summary, unless it has been lent out since.
    #[inline]
    pub(in crate::world) fn coast_or_list(
        &mut self,
        active: Active,
        object: &mut GameObject2D,
        known: &mut Vec<Option<Coasting>>,
        seconds: f32,
    ) -> bool {
        let Some(extras) = &object.extras else { return false };
        let coasting = match known.get(active.index) {
            Some(&Some(coasting)) => coasting,
            _ => {
                let Some(coasting) = extras.coasting else { return self.list(active, object) };
                known.resize(known.len().max(active.index + 1), None);
                *known[active.index].insert(coasting)
            }
        };
        if !self.coast(active, object, coasting, seconds) {
            known[active.index] = None;
            self.list(active, object);
        }
        true
    }

    /// Gives false if it cannot.
    #[inline]
    fn coast(&mut self, active: Active, object: &mut GameObject2D, coasting: Coasting, seconds: f32) -> bool {
        // Adding zero clears the sign of a zero, as a flight's lack of acceleration and of shift would.
        let velocity = object.velocity + 0.0;
        let end = active.start + (velocity * seconds + 0.0);
        if !(self.may_coast && is_sane_move(active.start, end, velocity)) {
            return false;
        }
        (object.position, object.velocity) = (end, velocity);
        if object.collidable && object.rotation == 0.0 {
            let Coasting { rect, is_round, is_seeking } = coasting;
            let (rect, start) = (rect.moved(end), active.start - end);
            let outline = if is_round { Outline::Round } else { Outline::Upright };
            let sensor = Sensor { rect, start, outline, is_seeking, ..Sensor::reporter(active.index, object.id) };
            let bounds = if is_round { self.sensors.shape(&sensor).0.bounds() } else { rect };
            self.sensors.push(sensor, Bounds::swept(bounds, start));
        } else if let Some(body) = object.body().filter(|_| object.collidable) {
            self.sensors.add_body(active, object, body, &[]);
        }
        true
    }

    /// Gives false if there is no body.
    fn list(&mut self, active: Active, object: &GameObject2D) -> bool {
        let Some(body) = object.body() else { return false };
        self.bodies.push(active);
        // A tether looks at whether its far end has moved yet, and what no solid stops moves in spawn order.
        self.may_coast &= body.tethers.is_empty() || body.is_mover() && object.collidable && is_near(object.position);
        true
    }
}
