//! A frame of an animation.

use glam::BVec2;

use super::canvas::{Canvas, Drawable};
use crate::base::geometry::Rect;
use crate::model::sprite::CSpriteFrame;

impl Drawable for CSpriteFrame {
    fn bounds(&self) -> Rect {
        Rect::at(-self.look.pivot, self.look.canvas.as_vec2())
    }

    fn draw(&self, canvas: &mut impl Canvas) {
        if let Some(skeleton) = self.skeleton() {
            return canvas.draw_meshes(skeleton.pose().meshes(), skeleton.origin - self.look.pivot);
        }
        let trimmed = Rect::at(self.look.offset.as_vec2() - self.look.pivot, self.look.piece.size().as_vec2());
        canvas.draw(&self.look, trimmed, BVec2::FALSE);
    }
}
