//! Draws the on-screen controls for touch.

use glam::{Vec2, vec2};

use crate::base::color::Color;
use crate::base::picture::Picture;
use crate::input::{Circle, DIRECTIONS, TouchControls};
use crate::model::text::{Layout, PlacedGlyph};

const FILL: Color = Color::rgba(16, 12, 28, 90);
const HELD_FILL: Color = Color::rgba(255, 255, 255, 110);
const INK: Color = Color::rgba(255, 255, 255, 170);
/// The way that each of [`DIRECTIONS`] points.
const ARROWS: [Vec2; 4] = [Vec2::NEG_X, Vec2::X, Vec2::NEG_Y, Vec2::Y];
const ARROW_LENGTH: f32 = 8.0;

/// A picture of the whole window, in the controls' own pixels. It is clear but for the controls.
pub(crate) fn draw_touch_controls(controls: &TouchControls) -> Picture {
    let mut picture = Picture::clear(controls.size);
    let is_held = |action: &str| controls.held.iter().any(|held| *held == action);
    let dpad = controls.dpad;
    paint_disc(&mut picture, dpad, |offset| {
        let (action, arrow) =
            DIRECTIONS.into_iter().zip(ARROWS).max_by(|a, b| offset.dot(a.1).total_cmp(&offset.dot(b.1)))?;
        let from_tip = dpad.radius - 6.0 - offset.dot(arrow);
        let is_on_arrow = from_tip < ARROW_LENGTH && offset.perp_dot(arrow).abs() < from_tip;
        if is_on_arrow { Some(INK) } else { is_held(action).then_some(HELD_FILL) }
    });
    for (action, circle) in &controls.buttons {
        paint_disc(&mut picture, *circle, |_| is_held(action).then_some(HELD_FILL));
        for PlacedGlyph { look, area, .. } in Layout::plain(action, Vec2::splat(0.5)).glyphs {
            let glyph = look.piece.to_picture();
            for (x, y) in (0..glyph.height()).flat_map(|y| (0..glyph.width()).map(move |x| (x, y))) {
                if glyph.pixel(x, y).a > 0 {
                    put(&mut picture, circle.center + area.min() + vec2(x as f32, y as f32), Color::WHITE);
                }
            }
        }
    }
    picture
}

/// Paints a disc with a rim. `inside` may give another colour than the usual for a point, counted from the centre.
fn paint_disc(picture: &mut Picture, circle: Circle, inside: impl Fn(Vec2) -> Option<Color>) {
    let reach = circle.radius as i32;
    for (x, y) in (-reach..reach).flat_map(|y| (-reach..reach).map(move |x| (x, y))) {
        let offset = vec2(x as f32, y as f32) + 0.5;
        let depth = circle.radius - offset.length();
        if depth > 0.0 {
            put(picture, circle.center + offset, if depth < 1.0 { INK } else { inside(offset).unwrap_or(FILL) });
        }
    }
}

fn put(picture: &mut Picture, point: Vec2, color: Color) {
    if point.min_element() >= 0.0 && point.cmplt(picture.size().as_vec2()).all() {
        picture.row_mut(point.y as u32)[point.x as usize] = color;
    }
}
