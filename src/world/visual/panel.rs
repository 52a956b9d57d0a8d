//! A nine-slice at some size.

use glam::{UVec2, Vec2, uvec2, vec2};

use super::canvas::{Canvas, Drawable};
use crate::base::digest::{Digest, StateHasher};
use crate::base::geometry::{PixelRect, Rect};
use crate::model::sprite::NineSlice;

/// A panel is drawn no larger than this many pixels a side, since a pattern is repeated over all of it.
const MAX_SIDE: f32 = 16_384.0;

#[derive(Clone)]
pub(crate) struct Panel {
    pub art: NineSlice,
    pub size: Vec2,
    /// The pivot, as a fraction of the size.
    pub anchor: Vec2,
}

impl Digest for Panel {
    fn digest(&self, hasher: &mut StateHasher) {
        hasher.add(&(self.size, self.anchor, self.art.size()));
    }
}

/// A stretch of one row or column of a panel, and the pixels of its patch that cover it.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub start: u32,
    pub length: u32,
    pub source_start: u32,
    pub source_length: u32,
}

/// Covers `length` pixels from `start` with a patch that is `side` pixels long. `is_last` is for the far border, which
/// loses its inner pixels if it has no room.
fn spans(start: u32, length: u32, side: u32, is_uniform: bool, is_last: bool) -> impl Iterator<Item = Span> + Clone {
    let step = if is_uniform { length.max(1) } else { side };
    (0..length).step_by(step as usize).map(move |offset| {
        let length = step.min(length - offset);
        let source_length = length.min(side);
        Span {
            start: start + offset,
            length,
            source_start: if is_last { side - source_length } else { 0 },
            source_length,
        }
    })
}

impl Drawable for Panel {
    fn bounds(&self) -> Rect {
        let size = self.size.round().max(Vec2::ZERO).min(Vec2::splat(MAX_SIDE));
        Rect::at(-(size * self.anchor).floor(), size)
    }

    fn draw(&self, canvas: &mut impl Canvas) {
        let bounds = self.bounds();
        let size = bounds.size().as_uvec2();
        let near_border = self.art.center().min().as_uvec2();
        let far_border = (self.art.size() - self.art.center().max()).as_uvec2();
        // Borders that do not fit share what there is.
        let near = near_border.min(size.saturating_sub(far_border).max(size / 2));
        let cuts = [UVec2::ZERO, near, size - far_border.min(size - near), size];
        for (column, row) in (0..3).flat_map(|row| (0..3).map(move |column| (column, row))) {
            let Some(patch) = self.art.patch(column, row) else { continue };
            let start = uvec2(cuts[column].x, cuts[row].y);
            let length = uvec2(cuts[column + 1].x, cuts[row + 1].y) - start;
            let across = spans(start.x, length.x, patch.look.canvas.x, patch.is_uniform.x, column == 2);
            for y in spans(start.y, length.y, patch.look.canvas.y, patch.is_uniform.y, row == 2) {
                for x in across.clone() {
                    let part = PixelRect::new(x.source_start, y.source_start, x.source_length, y.source_length);
                    let corner = bounds.min() + vec2(x.start as f32, y.start as f32);
                    canvas.draw_part(&patch.look, part, Rect::at(corner, vec2(x.length as f32, y.length as f32)));
                }
            }
        }
    }
}
