//! Marks the bodies that must be drawn from the place of what carries them.

use glam::Vec2;

use super::Body;
use crate::world::{GameObject2D, Id, Quirk, World};

/// Whether it stands still with its edges on whole pixels. A rider is then drawn the same with it or without it.
fn is_still_on_grid(carrier: &GameObject2D) -> bool {
    let corner = carrier.position + carrier.body().map_or(Vec2::ZERO, |body| body.rect().min());
    corner == corner.as_ivec2().as_vec2()
        && carrier.motion() == Vec2::ZERO
        && carrier.remainder() == Vec2::ZERO
        && !carrier.has_quirk(Quirk::Joined)
}

impl World {
    /// Gives [`Quirk::Riding`] to the bodies whose carrier moves or is off the pixel grid, and takes it from the others.
    pub(in crate::world) fn mark_riders(&mut self) {
        // Most bodies stand on the same ground.
        let mut last_carrier = (Id::WORLD, false);
        for mover in &self.physics.work.movers {
            let carrier = self.objects.entries()[mover.index].body().and_then(Body::carrier);
            if let Some(id) = carrier.filter(|&id| id != last_carrier.0) {
                last_carrier = (id, self.objects.get(id).is_some_and(|carrier| !is_still_on_grid(carrier)));
            }
            self.objects.entry_mut(mover.index).set_quirk(Quirk::Riding, carrier.is_some() && last_carrier.1);
        }
    }
}
