//! Recognises a ripped sheet, which has two backgrounds: one round its cells, and one that fills them.

use super::background::{MAGENTA, SCREENS, border, by_frequency, is_figure};
use super::guess;
use super::ink::Ink;
use super::layout::Layout;
use crate::base::color::Color;
use crate::base::geometry::PixelRect;
use crate::base::picture::Picture;
use crate::import::sheet::color_key::Background;

/// How many of the border's colours may be the outer one. With no margin, feet can outnumber the lines' ends there.
const TRIED: usize = 4;

/// The outer colour and the inner. Of art that `is_tiles`, only a screen colour can be the inner.
pub(super) fn backgrounds(picture: &Picture, is_tiles: bool) -> Option<[Color; 2]> {
    with_screen(picture).or_else(|| if is_tiles { None } else { with_figures(picture) })
}

/// The cells that `outer` parts.
pub(super) fn cells(picture: &Picture, outer: Color) -> Layout {
    guess::layout(picture, &ink(picture, &[outer]))
}

fn ink(picture: &Picture, key: &[Color]) -> Ink {
    Ink::of(picture, Background { key, is_lossy: false })
}

/// Cells of any sizes, in a colour that art seldom has.
fn with_screen(picture: &Picture) -> Option<[Color; 2]> {
    let count = |color| picture.pixels().iter().filter(|&&pixel| pixel == color).count();
    let screens = [SCREENS[0], SCREENS[1], MAGENTA].map(|color| (count(color), color));
    let (filled, inner) = screens.into_iter().max_by_key(|&(filled, _)| filled).filter(|&(filled, _)| filled > 0)?;
    let is_outer = |&outer: &Color| {
        let in_cells = picture.pixels().len() - count(outer);
        filled * 5 >= in_cells && filled < in_cells && forms_rectangles(picture, outer, inner)
    };
    let outer = by_frequency(border(picture).filter(|&color| color != inner)).take(TRIED).find(is_outer)?;
    Some([outer, inner])
}

/// The corners of rectangles all point outward, which those of a figure do not.
fn forms_rectangles(picture: &Picture, outer: Color, inner: Color) -> bool {
    let (mut outward, mut inward) = (0_u64, 0_u64);
    for (x, y) in (1..picture.height()).flat_map(|y| (1..picture.width()).map(move |x| (x, y))) {
        let square = [(x - 1, y - 1), (x, y - 1), (x - 1, y), (x, y)].map(|(x, y)| picture.pixel(x, y));
        match [outer, inner].map(|color| square.iter().filter(|&&pixel| pixel == color).count()) {
            [3, 1] => outward += 1,
            [1, 3] => inward += 1,
            _ => {}
        }
    }
    outward >= 4 && inward * 4 <= outward
}

/// Cells in any colour, which takes more proof: a grid of them, where nearly all hold a figure.
fn with_figures(picture: &Picture) -> Option<[Color; 2]> {
    let outer = picture.pixel(0, 0);
    if border(picture).any(|color| color != outer) {
        return None;
    }
    let outside = ink(picture, &[outer]);
    let layout = Some(guess::layout(picture, &outside)).filter(|layout| matches!(layout, Layout::Grid(_)))?;
    let areas = layout.rows(&outside).into_iter().flat_map(|row| row.areas);
    let areas: Vec<_> = areas.filter(|&area| !outside.is_blank(area)).collect();
    let corners = |area: &PixelRect| [area.x, area.x + area.width - 1].map(|x| picture.pixel(x, area.y));
    let inner = by_frequency(areas.iter().flat_map(corners)).next().filter(|&inner| inner != outer)?;
    let (drawn, mut figures) = (ink(picture, &[outer, inner]), 0);
    for area in &areas {
        let (total, largest) = drawn.total_and_largest(*area);
        if !corners(area).contains(&inner) || total * 4 > area.area() * 3 {
            return None;
        }
        figures += usize::from(is_figure(*area, total, largest));
    }
    (figures > 1 && figures * 4 >= areas.len() * 3).then_some([outer, inner])
}
