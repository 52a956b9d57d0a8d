//! The parts of an object that can be touched: its body, and the boxes and points of its current frame.

use std::panic::Location;

use glam::Vec2;

use super::{Flag, GameObject2D};
use crate::base::cache::prefetch;
use crate::base::error::{Diagnostic, NameKind, Vocabulary, suggest};
use crate::base::geometry::Rect;
use crate::base::math;
use crate::collide::{Convex, Mask, TileGrid};
use crate::model::sprite::{BoundingBox, CSpriteFrame};
use crate::world::body::{Body, LastSweep};

impl GameObject2D {
    /// A loop over bodies prefetches the one that is this many ahead.
    pub(crate) const BODY_PREFETCH_DISTANCE: usize = 6;

    /// Solid ground from a grid of tiles. With no sheet, it is drawn plainly, in its tint.
    pub fn tiles(grid: TileGrid) -> Self {
        Self::empty().with_body(Body::tiles(grid))
    }

    /// Gives it a body.
    #[must_use]
    pub fn with_body(mut self, body: Body) -> Self {
        self.set_body(Some(body));
        self
    }

    /// Its body.
    #[inline]
    pub fn body(&self) -> Option<&Body> {
        self.extras.as_ref()?.body.as_ref()
    }

    /// Its body, to change.
    #[inline]
    pub fn body_mut(&mut self) -> Option<&mut Body> {
        self.extras.as_mut()?.body.as_mut()
    }

    /// Gives it another body, or none.
    ///
    /// Solids push a body that has grown out of their way in the next step, so it stays on what it stood on. Until there
    /// is room for its new width or height, they stop it as if it had the old one.
    #[track_caller]
    pub fn set_body(&mut self, mut body: Option<Body>) {
        self.set_flag(Flag::HasBody, body.is_some());
        let extras = self.extras();
        match (&mut body, &extras.body) {
            (Some(new), Some(old)) if new.is_mover() && old.is_mover() => new.take_over_from(old),
            (Some(new), old) => {
                new.last_sweep = old.as_ref().and_then(|old| old.last_sweep);
                extras.fitted_box.take_if(|_| old.as_ref().is_none_or(|old| old.response != new.response));
            }
            (None, _) => extras.fitted_box = None,
        }
        extras.body = body;
        if let Some(log) = &self.log {
            self.check_sought_layers(log.vocabulary());
        }
    }

    /// Changes its velocity at once, by `impulse` divided by its body's mass.
    pub fn apply_impulse(&mut self, impulse: Vec2) {
        self.velocity += impulse / self.body().map_or(1.0, Body::mass);
    }

    /// The same, at a point of the world. An impulse that misses its body's centre spins it too.
    pub fn apply_impulse_at(&mut self, impulse: Vec2, point: Vec2) {
        self.apply_impulse(impulse);
        let from_position = point - self.position;
        if let Some(body) = self.body_mut() {
            body.spin += (from_position - body.shape.center_and_inertia().0).perp_dot(impulse) / body.inertia();
        }
    }

    /// Gives the boxes of that name, on all its frames, a mask.
    #[must_use]
    #[track_caller]
    pub fn with_box_mask(mut self, name: &str, mask: Mask) -> Self {
        self.set_box_mask(name, mask);
        self
    }

    /// Changes the mask of the boxes of that name.
    #[track_caller]
    pub fn set_box_mask(&mut self, name: &str, mask: Mask) {
        if let Some(problem) = self.unknown_box(name) {
            self.log.get_or_insert_default().add(problem);
        }
        let masks = &mut self.extras().box_masks;
        masks.retain(|(known, _)| known != name);
        masks.push((name.into(), mask));
        if let Some(log) = &self.log {
            self.check_sought_layers(log.vocabulary());
        }
    }

    /// The current frame's boxes as the sheet gives them, in canvas pixels.
    pub fn original_boxes(&self) -> &[BoundingBox] {
        self.frame().map_or(&[], CSpriteFrame::boxes)
    }

    /// The current frame's boxes in the world. A rotated box is given as the upright rectangle around it.
    pub fn boxes(&self) -> impl Iterator<Item = BoundingBox> {
        self.original_boxes().iter().map(|it| it.transformed(|corner| self.to_world(corner)))
    }

    /// The first of [`boxes`](Self::boxes) with that name, if the current frame has one.
    ///
    /// A name that is on no frame of any state gives a [diagnostic](crate::World::diagnostics).
    #[track_caller]
    pub fn find_box(&self, name: &str) -> Option<Rect> {
        let found = self.original_boxes().iter().find(|it| it.name == name);
        if found.is_none()
            && let Some(log) = &self.log
            && let Some(problem) = self.unknown_box(name)
        {
            log.add(problem);
        }
        found.map(|it| it.transformed(|corner| self.to_world(corner)).rect)
    }

    /// An error, if no frame of any state has a box of that name.
    #[track_caller]
    pub(crate) fn unknown_box(&self, name: &str) -> Option<Diagnostic> {
        self.unknown_name("box", name, || self.playhead.iter().flat_map(|playhead| playhead.box_names()))
    }

    /// The same for a point.
    #[track_caller]
    pub(crate) fn unknown_point(&self, name: &str) -> Option<Diagnostic> {
        self.unknown_name("point", name, || self.playhead.iter().flat_map(|playhead| playhead.point_names()))
    }

    #[track_caller]
    fn unknown_name<'a, I: Iterator<Item = &'a str>>(
        &self,
        kind: &str,
        name: &str,
        known: impl Fn() -> I,
    ) -> Option<Diagnostic> {
        if known().any(|known| known == name) {
            return None;
        }
        let owner = self.playhead.as_ref().map_or("this object".into(), |it| it.origin().display().to_string());
        let help = suggest(name, known().collect::<std::collections::BTreeSet<_>>());
        Some(Diagnostic::error(format!("{owner} has no {kind} `{name}`")).with_help(help).in_code(Location::caller()))
    }

    /// An attachment point of the current frame, in the world.
    ///
    /// A name that is on no frame of any state gives a [diagnostic](crate::World::diagnostics).
    #[track_caller]
    pub fn point(&self, name: &str) -> Option<Vec2> {
        let found = self.frame().and_then(|frame| frame.point(name));
        if found.is_none()
            && let Some(log) = &self.log
            && let Some(problem) = self.unknown_point(name)
        {
            log.add(problem);
        }
        found.map(|at| self.to_world(at))
    }

    /// Calls `found` with each convex piece, in the world, of a box or a polygon on a frame with that pivot.
    #[inline]
    pub(crate) fn box_pieces(&self, shape: &BoundingBox, pivot: Vec2, mut found: impl FnMut(Convex)) {
        let Some(polygon) = &shape.polygon else { return found(self.box_shape(shape.rect, pivot)) };
        let axis = math::from_angle(self.rotation);
        for piece in polygon.pieces() {
            let from_pivot = piece.transformed(|corner| axis.rotate((corner - pivot) * self.signed_scale()));
            found(Convex::Polygon(from_pivot).moved(self.position));
        }
    }

    /// The shape in the world of a box on a frame with that pivot.
    #[inline]
    pub(crate) fn box_shape(&self, on_canvas: Rect, pivot: Vec2) -> Convex {
        let [from, to] =
            [on_canvas.min(), on_canvas.max()].map(|corner| self.position + (corner - pivot) * self.signed_scale());
        Convex::Upright(Rect::between(from, to)).turned(self.position, self.rotation)
    }

    pub(crate) fn box_mask(&self, name: &str) -> &Mask {
        let mut masks = self.extras.iter().flat_map(|extras| &extras.box_masks);
        masks.find(|(known, _)| known == name).map_or(Mask::NONE, |(_, mask)| mask)
    }

    /// The masks of its body and its boxes.
    pub(crate) fn masks(&self) -> impl Iterator<Item = &Mask> {
        let of_boxes = self.extras.iter().flat_map(|extras| &extras.box_masks).map(|(_, mask)| mask);
        self.body().map(|body| &body.mask).into_iter().chain(of_boxes)
    }

    /// Checks for typing mistakes in the layers that its masks look for.
    #[track_caller]
    pub(crate) fn check_sought_layers(&self, vocabulary: &Vocabulary) {
        for layer in self.masks().flat_map(Mask::sought_layers) {
            vocabulary.ask(NameKind::Layer, layer, Location::caller());
        }
    }

    /// Whether its body and boxes can meet those of an object that is, or is not, fixed to the screen.
    #[inline]
    pub(crate) fn can_collide_in(&self, is_on_screen: bool) -> bool {
        self.collidable && self.fixed_to_screen == is_on_screen && !self.is_despawned()
    }

    /// The record that says that bodies have followed it to where it is now.
    #[inline]
    pub(crate) fn swept_here(&self) -> LastSweep {
        LastSweep { swept_to: self.exact_position(), last_position: self.position }
    }

    /// Where its riders have followed it to. That is not where it is, if it has been moved since physics last ran.
    pub(crate) fn carrying_position(&self) -> glam::DVec2 {
        let last_sweep = self.body().and_then(|body| body.last_sweep);
        last_sweep.filter(|it| it.last_position == self.position).map_or(self.exact_position(), |it| it.swept_to)
    }

    /// Bodies are scattered in memory, so the processor cannot predict which will be read next.
    #[inline(always)]
    pub(crate) fn prefetch_body(&self) {
        if let Some(extras) = &self.extras {
            prefetch(&extras.body);
            prefetch(&extras.fitted_box);
            prefetch(&extras.box_masks);
        }
    }
}
