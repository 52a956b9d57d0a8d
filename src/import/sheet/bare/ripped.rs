//! Recognises a sheet ripped from a game. It has two background colours: an outer one between its cells, and an inner
//! one that fills them.

use super::colors::{MAGENTA, SCREENS, border, by_frequency};
use super::cut::{Ink, Layout, NameSays, Ranking, is_figure, ruled};
use crate::base::color::Color;
use crate::base::geometry::PixelRect;
use crate::base::picture::Picture;
use crate::import::sheet::color_key::Background;

/// How many of the border's commonest colours are tried as the outer one. On a sheet with no margin, the border can
/// have more pixels of the sprites than of the lines between cells.
const MAX_COLORS_TRIED: usize = 4;

/// The outer colour and the inner one. For tiles, the inner one can only be pure green, cyan or magenta.
pub(super) fn backgrounds(picture: &Picture, is_tiles: bool) -> Option<[Color; 2]> {
    with_screen(picture).or_else(|| if is_tiles { None } else { with_figures(picture) })
}

/// The cells that the colour `outer` separates.
pub(super) fn cells(picture: &Picture, outer: Color) -> Layout {
    layout(&ink(picture, &[outer]))
}

fn layout(cells: &Ink) -> Layout {
    Ranking::of(cells, NameSays::Animation, &[]).best().clone()
}

fn ink(picture: &Picture, key: &[Color]) -> Ink {
    Ink::of(picture, Background { key, is_lossy: false })
}

/// Finds cells of any size that are filled with pure green, cyan or magenta.
fn with_screen(picture: &Picture) -> Option<[Color; 2]> {
    let count = |color| picture.pixels().iter().filter(|&&pixel| pixel == color).count();
    let screens = [SCREENS[0], SCREENS[1], MAGENTA].map(|color| (count(color), color));
    let (filled, inner) = screens.into_iter().max_by_key(|&(filled, _)| filled).filter(|&(filled, _)| filled > 0)?;
    let is_outer = |&outer: &Color| {
        let in_cells = picture.pixels().len() - count(outer);
        filled * 5 >= in_cells && filled < in_cells && forms_rectangles(picture, outer, inner)
    };
    let outer = by_frequency(border(picture).filter(|&color| color != inner)).take(MAX_COLORS_TRIED).find(is_outer)?;
    // Lines that are drawn in a colour of the figures, as black ones often are, are no background.
    let cells = ruled::cells(&ink(picture, &[inner])).map(|cells| cells.areas(picture.size()).concat());
    let has_outer = |cell: &PixelRect| picture.cropped(*cell).pixels().contains(&outer);
    (!cells.is_some_and(|cells| cells.iter().any(has_outer))).then_some([outer, inner])
}

/// Whether the areas of `inner` are rectangles. Their corners all point outward, while a figure also has inward ones.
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

/// Finds cells of any colour. That takes more evidence: they must form a grid, and nearly all must hold a figure.
fn with_figures(picture: &Picture) -> Option<[Color; 2]> {
    let outer = picture.pixel(0, 0);
    if border(picture).any(|color| color != outer) {
        return None;
    }
    let outside = ink(picture, &[outer]);
    let layout = Some(layout(&outside)).filter(|layout| matches!(layout, Layout::Grid(_)))?;
    let areas = layout.rows(&outside).into_iter().flat_map(|row| row.areas);
    let areas: Vec<_> = areas.filter(|&area| !outside.is_blank(area)).collect();
    let corners = |area: &PixelRect| [area.x, area.x + area.width - 1].map(|x| picture.pixel(x, area.y));
    let inner = by_frequency(areas.iter().flat_map(corners)).next().filter(|&inner| inner != outer)?;
    let drawn = ink(picture, &[outer, inner]);
    let mut figures = 0;
    for area in &areas {
        let (total, largest) = drawn.total_and_largest(*area);
        if !corners(area).contains(&inner) || total * 4 > area.area() * 3 {
            return None;
        }
        figures += usize::from(is_figure(*area, total, largest));
    }
    (figures > 1 && figures * 4 >= areas.len() * 3).then_some([outer, inner])
}
