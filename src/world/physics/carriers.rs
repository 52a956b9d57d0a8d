//! Marks the bodies that must be drawn from the place of what carries them.

use glam::{DVec2, Vec2};

use crate::world::{GameObject2D, Id, Quirk, World};

/// Whether it stands still with its edges on whole pixels. A rider is then drawn the same with it or without it.
fn is_still_on_grid(carrier: &GameObject2D) -> bool {
    let corner = carrier.position + carrier.body().map_or(Vec2::ZERO, |body| body.rect().min());
    corner == corner.as_ivec2().as_vec2() && carrier.motion() == Vec2::ZERO && carrier.remainder() == Vec2::ZERO
}

impl GameObject2D {
    /// Where its riders have followed it to. That is not where it is, if it has been moved since bodies last were.
    pub(crate) fn carrying_position(&self) -> DVec2 {
        let track = self.body().and_then(|body| body.track).filter(|track| track.last_position == self.position);
        track.map_or(self.exact_position(), |track| track.swept_to)
    }
}

impl World {
    /// Gives [`Quirk::Riding`] to the bodies whose carrier moves or is off the pixel grid, and takes it from the others.
    pub(in crate::world) fn mark_riders(&mut self) {
        // Most bodies stand on the same ground.
        let mut last_carrier = (Id::WORLD, false);
        for mover in &self.physics.work.movers {
            let Some(body) = self.objects.entries()[mover.index].body() else { continue };
            let (carrier, is_carried) = (body.carrier(), body.ground_velocity() != Vec2::ZERO);
            if let Some(id) = carrier.filter(|&id| id != last_carrier.0) {
                // A binding may yet move it in this step.
                let may_move = self.bound_to(id).is_some();
                last_carrier = (id, self.objects.get(id).is_some_and(|carrier| may_move || !is_still_on_grid(carrier)));
            }
            self.objects
                .entry_mut(mover.index)
                .set_quirk(Quirk::Riding, carrier.is_some() && (is_carried || last_carrier.1));
        }
    }
}
