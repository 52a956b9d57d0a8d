//! Ladders: they carry the bodies that hold on to them, and only the top of their highest piece can be stood on.

use glam::{Vec2, vec2};

use super::{Solver, carry_start};
use crate::base::geometry::Rect;
use crate::world::body::{Body, Grip};
use crate::world::indexes::BodyKind;
use crate::world::physics::solids::{Solid, Which};

impl Solver<'_> {
    /// Marks each piece of a ladder that another continues upward, whether they are bodies or tiles.
    pub(super) fn join_ladders(&mut self) {
        for &Solid { index, .. } in &self.work.solids.active {
            let entries = self.objects.entries();
            let object = &entries[index];
            let mut has_ladder_above = false;
            if let Some(piece) = object.body().filter(|body| body.is_piece_of_ladder()).map(Body::rect) {
                let above = object.position + vec2(piece.center().x, piece.y - 0.75);
                self.work.solids.visit(self.objects, Rect::between(above, above).grown(0.25), |other, _| {
                    let other = &entries[other];
                    has_ladder_above |= other.fixed_to_screen == object.fixed_to_screen
                        && other.body().is_some_and(|body| body.has_ladder_at(above - other.position));
                });
            }
            if let Some(body) = self.objects.entry_mut(index).body_mut() {
                body.has_ladder_above = has_ladder_above;
            }
        }
    }

    /// Carries each body that holds on to something that is not among the solids, such as a vine that is a frame's box.
    /// That may itself be a body, so this comes after all have travelled.
    pub(super) fn carry_climbers(&mut self) {
        for place in 0..self.climbers.len() {
            let Some(index) = self.objects.index_of(self.climbers[place]) else { continue };
            let Some(grip) = self.objects.entries()[index].body().and_then(|body| body.grip) else { continue };
            let grip = match (self.velocity_of_solid(grip), self.objects.get(grip.id)) {
                (Some(velocity), _) => Some(Grip { velocity, last_sweep: None, ..grip }),
                (None, Some(held)) if held.collidable => {
                    let motion = (held.exact_position() - carry_start(held, grip.last_sweep)).as_vec2();
                    let grip = Grip { velocity: self.velocity_of(motion), last_sweep: Some(held.swept_here()), ..grip };
                    if motion.is_finite() {
                        self.slide(index, motion, Which::All);
                    }
                    Some(grip)
                }
                _ => None,
            };
            if let Some(body) = self.objects.entry_mut(index).body_mut() {
                body.grip = grip;
            }
        }
    }

    /// The velocity of the held object, if that is a solid or a ladder.
    fn velocity_of_solid(&self, grip: Grip) -> Option<Vec2> {
        let index = self.objects.index_of(grip.id)?;
        match self.objects.indexes.body_kind(index) {
            BodyKind::RestingSolid => Some(Vec2::ZERO),
            _ => self.work.solids.find(index).map(|solid| solid.velocity),
        }
    }
}
