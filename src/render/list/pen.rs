//! The rectangles, lines and text that the overlay and the inspector are drawn with, over all sorted quads.

use glam::{Vec2, vec2};

use super::draw_list::DrawList;
use crate::base::color::Color;
use crate::base::geometry::{Rect, snap};
use crate::base::math;
use crate::model::font;
use crate::model::sprite::{Look, WHITE_PIXEL};
use crate::model::text::Layout;
use crate::render::quad::{Pose, Quad};

/// The background of text.
pub(super) const SHADE: Color = Color::rgba(0, 0, 0, 176);
/// The space beside text, in pixels.
pub(super) const MARGIN: f32 = 2.0;

pub(super) fn width_of(line: &str) -> f32 {
    Layout::plain(line, Vec2::ZERO).bounds.width
}

impl DrawList {
    /// Draws a line of one pixel, on the right-hand side of the way from `from` to `to`.
    pub(super) fn line(&mut self, from: Vec2, to: Vec2, color: Color) {
        let pose = Pose { rotation: math::to_angle(to - from), ..Pose::plain(snap(from), color) };
        self.fill(Rect::new(0.0, 0.0, from.distance(to), 1.0), pose);
    }

    /// Draws a line of one pixel just inside a rectangle.
    pub(super) fn stroke(&mut self, Rect { x, y, width, height }: Rect, pose: Pose) {
        for side in [0.0, 1.0] {
            self.fill(Rect::new(x, y + side * (height - 1.0), width, 1.0), pose);
            self.fill(Rect::new(x + side * (width - 1.0), y, 1.0, height), pose);
        }
    }

    /// Draws one line of text on a background.
    pub(super) fn panel(&mut self, line: &str, corner: Vec2, background: Color) {
        let area = Rect::new(0.0, 0.0, width_of(line) + 2.0 * MARGIN, font::LINE_HEIGHT);
        self.fill(area, Pose::plain(corner, background));
        self.write(line, corner + vec2(MARGIN, 0.0));
    }

    pub(super) fn fill(&mut self, area: Rect, pose: Pose) {
        self.stretch(&WHITE_PIXEL, area, pose);
    }

    pub(super) fn write(&mut self, text: &str, corner: Vec2) {
        for glyph in Layout::plain(text, Vec2::ZERO).glyphs {
            self.stretch(&glyph.look, glyph.area, Pose::plain(corner, Color::WHITE));
        }
    }

    /// Stretches an image over `area`, if any of that shows on the current plane.
    fn stretch(&mut self, image: &Look, area: Rect, pose: Pose) {
        let quad = Quad::posed(self.atlas.art(image), area, pose);
        if let Some(quad) = quad.filter(|quad| quad.shows_in(self.plane.area.min(), self.plane.area.max())) {
            self.push(quad);
        }
    }
}
