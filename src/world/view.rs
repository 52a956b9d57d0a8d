//! The part of the world that is drawn.

use glam::{UVec2, Vec2, uvec2};

use crate::color::Color;
use crate::geometry::Rect;

/// The largest picture that can be drawn, in pixels a side.
const MAX_SIDE: u32 = 16_384;

/// A camera: which rectangle of the world is drawn, at one world pixel to a game pixel.
#[derive(Clone, Debug, PartialEq)]
pub struct View {
    /// The point of the world at its top-left corner.
    pub position: Vec2,
    /// What shows where nothing is drawn.
    pub background: Color,
    size: UVec2,
    /// Where it was before this step, unless it has jumped since.
    pub(super) previous: Option<Vec2>,
}

impl View {
    /// A view of that many game pixels (1 to 16,384 a side), at the world's origin.
    pub fn new(width: u32, height: u32) -> Self {
        let size = uvec2(width, height).clamp(UVec2::ONE, UVec2::splat(MAX_SIDE));
        Self { position: Vec2::ZERO, background: Color::hex(0x1b1b2b), size, previous: None }
    }

    /// In game pixels.
    pub fn width(&self) -> u32 {
        self.size.x
    }

    /// In game pixels.
    pub fn height(&self) -> u32 {
        self.size.y
    }

    /// The part of the world that it shows.
    pub fn bounds(&self) -> Rect {
        Rect::between(self.position, self.position + self.size.as_vec2())
    }

    /// Moves it so that `point` is in the middle.
    pub fn look_at(&mut self, point: Vec2) {
        self.position = point - (self.size / 2).as_vec2();
    }

    /// Makes this step's move a cut: nothing is drawn from the places in between.
    pub fn cut(&mut self) {
        self.previous = None;
    }

    /// The point of the world under a point of the picture, such as the mouse.
    pub fn to_world(&self, on_screen: Vec2) -> Vec2 {
        self.position + on_screen
    }

    pub(crate) fn size(&self) -> UVec2 {
        self.size
    }

    pub(crate) fn drawn_position(&self, blend: f32) -> Vec2 {
        self.previous.map_or(self.position, |previous| self.position.lerp(previous, 1.0 - blend))
    }
}
