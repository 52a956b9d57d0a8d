//! Bodies that are replaced by others, or change their size.

use super::Body;
use super::body::Response;
use super::movement::Stepper;
use super::solids::Among;
use crate::base::geometry::Rect;
use crate::collide::{Mover, Nearby};
use crate::world::GameObject2D;

impl GameObject2D {
    /// Gives it another body, or none.
    ///
    /// Solids push a body that has grown out of their way in the next step, so it stays on what it stood on. Until there
    /// is room for its new width or height, they stop it as if it had the old one.
    #[track_caller]
    pub fn set_body(&mut self, mut body: Option<Body>) {
        let extras = self.extras();
        match (&mut body, &extras.body) {
            (Some(new), Some(old)) if new.is_mover() && old.is_mover() => new.take_over_from(old),
            (Some(new), old) => {
                new.track = old.as_ref().and_then(|old| old.track);
                extras.fitted_box.take_if(|_| old.as_ref().is_none_or(|old| old.response != new.response));
            }
            (None, _) => extras.fitted_box = None,
        }
        extras.body = body;
        extras.coasting = None;
        if let Some(log) = &self.log {
            self.ask_for_sought_layers(log.vocabulary());
        }
    }

    /// How far a one-way platform's top has come down since the last call, by a change of its size. Nothing is ever put
    /// out of such a platform, so that change has to count as a move.
    #[inline]
    pub(super) fn take_change_of_top(&mut self) -> f32 {
        let extras = self.extras();
        let Some(body) = extras.body.as_ref().filter(|body| body.response == Response::OneWay && body.grid().is_none())
        else {
            return 0.0;
        };
        extras.fitted_box.replace(body.rect()).map_or(0.0, |old| body.rect().y - old.y)
    }

    /// The box that solids stop, counted from its position.
    #[inline]
    fn fitted_box(&self) -> Option<(Rect, &Body)> {
        let extras = self.extras.as_ref()?;
        let body = extras.body.as_ref()?;
        Some((extras.fitted_box.filter(|_| body.is_mover()).unwrap_or_else(|| body.rect()), body))
    }

    /// A mover in its place, and its body.
    #[inline]
    pub(super) fn mover<'a>(&self, nearby: &'a mut Nearby) -> Option<(Mover<'a>, &Body)> {
        let (shape, body) = self.fitted_box()?;
        let mut mover = Mover::new(self.exact_position(), shape, nearby);
        mover.is_standing = body.on_ground() && !body.is_dropping;
        Some((mover, body))
    }
}

impl Body {
    /// Keeps what another body touched in the last step, and what was asked of it for the next.
    fn take_over_from(&mut self, old: &Body) {
        self.force = old.force;
        self.torque = old.torque;
        self.shift = old.shift;
        self.is_dropping = old.is_dropping;
        self.ignores_gravity = old.ignores_gravity;
        self.grip = old.grip;
        self.supports = old.supports;
        self.crushed_by = old.crushed_by;
        self.was_crushed = old.was_crushed;
        self.velocity_change = old.velocity_change;
        self.ride = old.ride;
    }
}

impl Stepper<'_> {
    /// Gives a body as much of its size as there is room for.
    #[inline]
    pub fn fit(&mut self, index: usize) {
        let extras = self.objects.entry_mut(index).extras();
        let Some(wanted) = extras.body.as_ref().map(Body::rect) else { return };
        if *extras.fitted_box.get_or_insert(wanted) == wanted {
            return;
        }
        if let Some((place, fitted)) =
            self.with_mover(index, Among::All, |mover, terrain, _| mover.resize(terrain, wanted))
        {
            let object = self.objects.entry_mut(index);
            object.set_exact_position(place);
            object.extras().fitted_box = Some(fitted);
        }
    }
}
