//! Where the game's picture goes in the window.

use glam::{UVec2, Vec2};

use crate::base::geometry::Rect;

/// The picture's area in window pixels: centred, at the largest whole scale that fits, or shrunk if none does.
pub(super) fn fit(game: UVec2, window: Vec2) -> Rect {
    let scale = (window / game.as_vec2()).min_element();
    let size = (game.as_vec2() * if scale >= 1.0 { scale.floor() } else { scale }).floor().max(Vec2::ONE);
    let corner = ((window - size) / 2.0).floor();
    Rect::between(corner, corner + size)
}

/// The picture's area in the current window. On a high-DPI display these are physical pixels, so the scale stays whole.
pub(super) fn current(game: UVec2) -> Rect {
    fit(game, macroquad::miniquad::window::screen_size().into())
}

#[cfg(test)]
mod tests {
    use glam::{uvec2, vec2};

    use super::*;

    #[test]
    fn an_odd_window_gets_a_whole_scale_on_whole_pixels() {
        assert_eq!(fit(uvec2(320, 180), vec2(1001.0, 701.0)), Rect::new(20.0, 80.0, 960.0, 540.0));
    }

    #[test]
    fn a_window_smaller_than_the_game_still_shows_all_of_it() {
        assert_eq!(fit(uvec2(320, 180), vec2(160.0, 200.0)), Rect::new(0.0, 55.0, 160.0, 90.0));
    }
}
