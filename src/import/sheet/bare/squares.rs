//! Tells a strip of square frames that has no gutters from a picture that is merely wide or tall.

use glam::UVec2;

use super::axis::MIN_CELL_SIZE;
use super::ink::Ink;
use super::layout::Layout;
use crate::base::color::Color;
use crate::base::geometry::PixelRect;
use crate::base::picture::Picture;

/// A square with a longer side than this, in pixels, is part of a backdrop, and backdrops often repeat.
const MAX_SIDE: u32 = 128;

/// Cuts the picture into squares, if it changes sharply at their edges or repeats with their length.
pub(super) fn layout(picture: &Picture, ink: &Ink) -> Option<Layout> {
    let side = ink.size.min_element();
    let length = ink.size.max_element();
    if !(MIN_CELL_SIZE..=MAX_SIDE).contains(&side) || length == side || !length.is_multiple_of(side) {
        return None;
    }
    let along = if ink.size.x == length { UVec2::X } else { UVec2::Y };
    if (0..2).any(|index| ink.is_blank(PixelRect::at(along * side * index, UVec2::splat(side)))) {
        return None;
    }
    let pixel = |at: u32, across: u32| {
        let place = along * at + (UVec2::ONE - along) * across;
        picture.pixel(place.x, place.y)
    };
    let change = |at: u32, back: u32| (0..side).map(|i| difference(pixel(at, i), pixel(at - back, i))).sum::<u64>();
    let mean = |back: u32| (back..length).map(|at| change(at, back)).sum::<u64>() / u64::from(length - back);

    let usual = mean(1);
    let edges = length / side - 1;
    let sharp = (1..=edges).filter(|index| change(index * side, 1) > usual * 2).count() as u32;
    // One sharp edge is as likely to be the middle of one picture, unless nothing else is nearly as sharp.
    let stands_out = || (1..length).all(|at| at == side || change(at, 1) * 2 < change(side, 1));
    let has_seams = sharp * 3 >= edges * 2 && (edges > 1 || stands_out());
    let repeats = edges > 1 && mean(side) * 3 < mean(side / 2) * 2;
    (has_seams || repeats).then(|| Layout::tiling(ink.size, UVec2::splat(side)))
}

fn difference(a: Color, b: Color) -> u64 {
    let channels = |color: Color| if color.a == 0 { [0; 4] } else { [color.r, color.g, color.b, color.a] };
    channels(a).into_iter().zip(channels(b)).map(|(a, b)| u64::from(a.abs_diff(b))).sum()
}
