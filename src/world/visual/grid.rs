//! Solid tiles that have no art. Each is drawn as a few rectangles, and a slope as a column for each pixel.

use glam::{Vec2, vec2};

use super::canvas::{Canvas, Drawable, Placement};
use crate::base::geometry::Rect;
use crate::collide::{Tile, TileGrid};

/// Only this many columns of a slope are drawn.
const MAX_SLOPE_WIDTH: f32 = 1024.0;

impl Drawable for TileGrid {
    fn bounds(&self) -> Rect {
        TileGrid::bounds(self)
    }

    fn draw(&self, canvas: &mut impl Canvas) {
        self.blocks(Vec2::ZERO, canvas.visible_area(), 0, |block, tile, _| {
            let Rect { x, y, width, height } = block.convex().bounds();
            if tile == Tile::LADDER {
                for rail in [x + 1.0, x + width - 2.0] {
                    canvas.fill(Rect::new(rail, y, 1.0, height));
                }
                for rung in [y, y + height / 2.0] {
                    canvas.fill(Rect::new(x + 1.0, rung, width - 2.0, 1.0));
                }
            } else if block.is_upright() {
                canvas.fill(Rect::new(x, y, width, if block.is_one_way { 2.0 } else { height }));
            } else {
                for column in (0..width.min(MAX_SLOPE_WIDTH) as u32).map(|column| x + column as f32) {
                    let top = vec2(column, block.top_at(column + 0.5).round());
                    let bottom = vec2(column + 1.0, block.bottom_at(column + 0.5).round());
                    canvas.fill(Rect::between(top, bottom));
                }
            }
        });
    }

    fn placement(&self) -> Placement {
        Placement::Upright
    }
}
