//! Finds the cells of a sheet on which the artist has drawn the grid's lines.

use glam::UVec2;

use super::ink::Ink;
use super::islands;
use super::layout::Layout;
use crate::base::geometry::PixelRect;

/// In pixels.
const MIN_CELL_SIZE: u32 = 8;
const MAX_LINE_WIDTH: u32 = 4;

/// The cells, if thin lines divide the background into rectangles of one size that have figures in them.
pub(crate) fn cells(ink: &Ink) -> Option<Layout> {
    let patches = islands::bounds(&ink.inverted())?;
    let size = patches.iter().max_by_key(|patch| patch.area())?.size();
    let (mut cells, others): (Vec<_>, Vec<_>) = patches.into_iter().partition(|patch| patch.size() == size);
    // The other patches are holes in figures, or the margin's leftovers.
    let is_hole = |patch: &PixelRect| cells.iter().any(|cell| cell.to_rect().overlaps(&patch.to_rect()));
    let are_all_cells = others.iter().all(|patch| patch.size().min_element() < MIN_CELL_SIZE || is_hole(patch));
    // The gaps between figures that reach from edge to edge are patches too, but those have the figures' outlines.
    let is_rectangle = |cell: &PixelRect| {
        let clear = |line: &[u8]| u32::from(line[0] == 0) + u32::from(line[line.len() - 1] == 0);
        ink.lines(*cell).map(clear).sum::<u32>() * 2 >= cell.height * 3
    };
    let has_neighbor = |cell: &PixelRect| {
        let is_next = |axis: usize, other: &PixelRect| {
            let gap = other.corner()[axis].abs_diff(cell.corner()[axis]).wrapping_sub(size[axis]);
            let is_beside = other.corner()[1 - axis] == cell.corner()[1 - axis] && (1..=MAX_LINE_WIDTH).contains(&gap);
            is_beside && is_line_after(ink, PixelRect::at(cell.corner().min(other.corner()), size), axis)
        };
        cells.iter().any(|other| is_next(0, other) || is_next(1, other))
    };
    let is_grid = size.min_element() >= MIN_CELL_SIZE && cells.iter().all(|it| is_rectangle(it) && has_neighbor(it));
    cells.retain(|cell| !ink.is_blank(*cell));
    (are_all_cells && is_grid && cells.len() > 1).then(|| Layout::Irregular(islands::rows(&cells)))
}

/// Whether the pixels just past a cell's far edge on that axis are all of one colour.
fn is_line_after(ink: &Ink, cell: PixelRect, axis: usize) -> bool {
    let outward = UVec2::AXES[axis];
    let line = PixelRect::at(cell.corner() + outward * cell.size(), outward + (UVec2::ONE - outward) * cell.size());
    let first = ink.row(line.y)[line.x as usize];
    first != 0 && ink.lines(line).flatten().all(|&pixel| pixel == first)
}
