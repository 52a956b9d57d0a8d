//! The parts of an object that can be touched: its frame's boxes, its body, and its tiles.

use std::panic::Location;

use glam::Vec2;

use super::Body;
use crate::base::cache::prefetch;
use crate::base::error::{NameKind, Vocabulary};
use crate::base::geometry::Rect;
use crate::collide::{Convex, Impact, Mask, TileGrid};
use crate::world::GameObject2D;

/// The longest stretch of a sweep for which tiles are gathered at once, so that a long diagonal visits few.
const STRETCH: f32 = 32.0;

impl GameObject2D {
    /// Gives it a body.
    #[must_use]
    pub fn with_body(mut self, body: Body) -> Self {
        self.set_body(Some(body));
        self
    }

    /// Solid ground from a grid of tiles. With no sheet, it is drawn plainly, in its tint.
    pub fn tiles(grid: TileGrid) -> Self {
        Self::empty().with_body(Body::tiles(grid))
    }

    /// Gives the boxes of that name, on all its frames, a mask.
    #[must_use]
    #[track_caller]
    pub fn with_box_mask(mut self, name: &str, mask: Mask) -> Self {
        self.set_box_mask(name, mask);
        self
    }

    /// The masks of its body and its boxes.
    pub(in crate::world) fn masks(&self) -> impl Iterator<Item = &Mask> {
        let of_boxes = self.extras.iter().flat_map(|extras| &extras.box_masks).map(|(_, mask)| mask);
        self.body().map(|body| &body.mask).into_iter().chain(of_boxes)
    }

    /// Has the layers that its masks look for checked for slips.
    #[track_caller]
    pub(in crate::world) fn ask_for_sought_layers(&self, vocabulary: &Vocabulary) {
        for layer in self.masks().flat_map(Mask::sought_layers) {
            vocabulary.ask(NameKind::Layer, layer, Location::caller());
        }
    }

    /// Its body.
    #[inline]
    pub fn body(&self) -> Option<&Body> {
        self.extras.as_ref()?.body.as_ref()
    }

    /// How many objects ahead of a pass over bodies one is fetched.
    pub(in crate::world) const AHEAD: usize = 6;

    /// Bodies lie apart in memory, where nothing else would see them coming.
    #[inline(always)]
    pub(in crate::world) fn prefetch_body(&self) {
        if let Some(extras) = &self.extras {
            prefetch(&extras.body);
            prefetch(&extras.coasting);
            prefetch(&extras.box_masks);
        }
    }

    /// Its body, to change.
    #[inline]
    pub fn body_mut(&mut self) -> Option<&mut Body> {
        let extras = self.extras.as_mut()?;
        extras.coasting = None;
        extras.body.as_mut()
    }

    /// Changes the mask of the boxes of that name.
    #[track_caller]
    pub fn set_box_mask(&mut self, name: &str, mask: Mask) {
        self.unknown_box(name).into_iter().for_each(|problem| self.log.get_or_insert_default().add(problem));
        let masks = &mut self.extras().box_masks;
        masks.retain(|(known, _)| known != name);
        masks.push((name.into(), mask));
        if let Some(log) = &self.log {
            self.ask_for_sought_layers(log.vocabulary());
        }
    }

    pub(super) fn box_mask(&self, name: &str) -> &Mask {
        let mut masks = self.extras.iter().flat_map(|extras| &extras.box_masks);
        masks.find(|(known, _)| known == name).map_or(Mask::NONE, |(_, mask)| mask)
    }

    /// A box of a frame with that pivot, in the world.
    #[inline]
    pub(super) fn box_shape(&self, on_canvas: Rect, pivot: Vec2) -> Convex {
        let [from, to] =
            [on_canvas.min(), on_canvas.max()].map(|corner| self.position + (corner - pivot) * self.signed_scale());
        Convex::Upright(Rect::between(from, to)).turned(self.position, self.rotation)
    }
}

/// The first of a grid's tiles that a moving shape meets, among those whose layer is `wanted`.
pub(super) fn sweep_tiles(
    grid: &TileGrid,
    origin: Vec2,
    shape: &Convex,
    motion: Vec2,
    wanted: impl Fn(&'static str) -> bool,
) -> Option<(Impact, &'static str, Rect)> {
    // Only the part of the path that crosses the grid, however long the rest is.
    let (bounds, whole) = (shape.bounds(), grid.bounds().moved(origin).grown(1.0));
    let enter = Convex::Upright(bounds).sweep(motion, &Convex::Upright(whole))?.time;
    let pace = STRETCH / motion.length().max(STRETCH);
    let stretches = ((whole.size() + bounds.size()).length() / STRETCH + 2.0) as u32;
    let mut first: Option<(Impact, _, _)> = None;
    for from in (0..stretches.min(1 << 20)).map(|done| enter + done as f32 * pace).take_while(|&from| from < 1.0) {
        grid.blocks(origin, bounds.moved(motion * from).swept(motion * pace).grown(0.01), 0, |block, tile, _| {
            let Some(impact) = wanted(tile.layer()).then(|| shape.sweep(motion, &block.convex())).flatten() else {
                return;
            };
            if first.is_none_or(|(best, ..)| (impact.time, -impact.depth) < (best.time, -best.depth)) {
                first = Some((impact, tile.layer(), block.convex().bounds()));
            }
        });
        if first.is_some_and(|(impact, ..)| impact.time <= from + pace) {
            break;
        }
    }
    first
}
