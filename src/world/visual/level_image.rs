//! A level's image layer, or a tile that is placed as an object.

use glam::BVec2;

use super::canvas::{Canvas, Drawable};
use super::panel::Span;
use crate::base::digest::{Digest, StateHasher};
use crate::base::geometry::{PixelRect, Rect};
use crate::model::level::{Borders, TileSprite};
use crate::model::sprite::Look;

/// An image that would be repeated more often than this along one axis is stretched as well.
const MAX_COPIES: u32 = 1024;

impl Digest for TileSprite {
    fn digest(&self, hasher: &mut StateHasher) {
        hasher.add(&self.tile);
    }
}

impl Drawable for TileSprite {
    fn bounds(&self) -> Rect {
        self.frame(0).map(|frame| frame.area).unwrap_or_default()
    }

    fn draw(&self, canvas: &mut impl Canvas) {
        let Some(frame) = self.frame(canvas.moment().nanos) else { return };
        match self.borders.filter(|_| !cfg!(without = "ldtk")) {
            Some(borders) => repeat(canvas, &frame.look, frame.area, borders),
            None => canvas.draw(&frame.look, frame.area, BVec2::new(self.flip_x, self.flip_y)),
        }
    }
}

/// Covers `area` with the corners of an image, and with copies of its edges and its middle between them.
fn repeat(canvas: &mut impl Canvas, image: &Look, area: Rect, Borders { near, far }: Borders) {
    let size = area.size().round().as_uvec2();
    let along = |axis: usize| spans(size[axis], image.canvas[axis], near[axis], far[axis]);
    for y in along(1) {
        for x in along(0) {
            let part = PixelRect::new(x.source_start, y.source_start, x.source_length, y.source_length);
            let target = Rect::new(x.start as f32, y.start as f32, x.length as f32, y.length as f32);
            canvas.draw_part(image, part, target.moved(area.min()));
        }
    }
}

/// Covers `length` pixels with an image that is `side` pixels long, and has those borders.
fn spans(length: u32, side: u32, near: u32, far: u32) -> impl Iterator<Item = Span> {
    let near = near.min(side - 1);
    let far = far.min(side - 1 - near);
    let middle = side - near - far;
    // Borders that do not fit share what there is.
    let shown_near = near.min(length.saturating_sub(far).max(length / 2));
    let shown_far = far.min(length - shown_near);
    let end = length - shown_far;
    let step = middle.max((end - shown_near).div_ceil(MAX_COPIES));
    let copies = (shown_near..end).step_by(step as usize).map(move |start| {
        let length = step.min(end - start);
        Span { start, length, source_start: near, source_length: length.min(middle) }
    });
    let border = |start, source_start, length| Span { start, length, source_start, source_length: length };
    let borders = [border(0, 0, shown_near), border(end, side - shown_far, shown_far)];
    borders.into_iter().filter(|span| span.length > 0).chain(copies)
}
