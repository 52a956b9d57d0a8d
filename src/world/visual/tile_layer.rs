//! A level's layer of tiles.

use std::cell::RefCell;

use glam::BVec2;

use super::canvas::{Canvas, Drawable, Placement};
use crate::base::geometry::Rect;
use crate::model::level::{LiveTiles, OffGridTile};

thread_local! {
    /// A buffer for sorting the tiles that lie off the grid. It is kept so that drawing allocates nothing.
    static OFF_GRID_TILES: RefCell<Vec<OffGridTile>> = const { RefCell::new(Vec::new()) };
}

impl Drawable for LiveTiles {
    fn bounds(&self) -> Rect {
        let (first_cell, cell_count) = self.map.extent();
        Rect::at(first_cell.as_vec2() * self.map.cell_size(), cell_count.as_vec2() * self.map.cell_size())
    }

    fn draw(&self, canvas: &mut impl Canvas) {
        let nanos = canvas.moment().nanos;
        OFF_GRID_TILES.with_borrow_mut(|buffer| {
            self.map.visit(canvas.visible_area(), buffer, |corner, tile, alpha| {
                if let Some(frame) = tile.frame(nanos) {
                    let flips = BVec2::new(tile.flip_x, tile.flip_y);
                    canvas.draw_tile(&frame.look, frame.area.moved(corner), flips, alpha);
                }
            });
        });
    }

    fn placement(&self) -> Placement {
        Placement::Upright
    }
}
