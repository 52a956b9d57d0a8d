//! A level's image layer, or a tile that is placed as an object.

use glam::BVec2;

use super::canvas::{Canvas, Drawable};
use crate::base::digest::{Digest, StateHasher};
use crate::base::geometry::Rect;
use crate::model::level::TileSprite;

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
        if let Some(frame) = self.frame(canvas.moment().nanos) {
            canvas.draw(&frame.look, frame.area, BVec2::new(self.flip_x, self.flip_y));
        }
    }
}
