//! Corrects a guessed grid where figures are larger than its cells.

use super::figure::Figure;
use super::ink::Ink;
use super::layout::Row;
use crate::base::geometry::PixelRect;

/// A frame may be up to this many cells wide.
const MAX_CELLS_IN_FRAME: usize = 3;

/// Joins the cells of each row whose frames are wider than the others, as those of an attack often are.
pub(crate) fn join_wide_frames(ink: &Ink, rows: &mut [Row]) {
    let cut_rows = rows.iter().filter(|row| row.areas.iter().any(|&cell| is_cut_through_body(ink, cell))).count();
    // If most rows touch, that is just how closely the sheet is packed.
    if cut_rows * 2 > rows.iter().filter(|row| row.drawn > 0).count() {
        return;
    }
    for row in rows {
        if let Some(cells) = (2..=MAX_CELLS_IN_FRAME).find(|&cells| has_frames_of(ink, row, cells)) {
            let join = |frame: &[PixelRect]| {
                let last = frame[frame.len() - 1];
                PixelRect { width: last.x + last.width - frame[0].x, ..frame[0] }
            };
            row.areas = row.areas.chunks(cells).map(join).collect();
            row.drawn = row.drawn.div_ceil(cells);
        }
    }
}

/// Whether the row is a run of frames of that many cells: they are apart, and most have a body that lies across a cut.
fn has_frames_of(ink: &Ink, row: &Row, cells: usize) -> bool {
    let count = row.drawn.div_ceil(cells);
    let frames = || row.areas.chunks_exact(cells).take(count);
    let is_apart = |frame: &[PixelRect]| ink_across_right_edge(ink, frame[cells - 1]) == 0;
    let is_cut = |frame: &&[PixelRect]| frame.iter().any(|&cell| is_cut_through_body(ink, cell));
    count > 1 && frames().count() == count && frames().all(is_apart) && frames().filter(is_cut).count() * 2 > count
}

/// Whether ink goes on over the cell's right edge along at least half of its height.
fn is_cut_through_body(ink: &Ink, cell: PixelRect) -> bool {
    let across = ink_across_right_edge(ink, cell);
    across > 0 && across * 2 >= ink.rows_in(cell).iter().filter(|&&count| count > 0).count()
}

/// On how many lines there is ink on both sides of the cell's right edge.
fn ink_across_right_edge(ink: &Ink, cell: PixelRect) -> usize {
    let edge = (cell.x + cell.width) as usize;
    let crosses = |&y: &u32| ink.row(y).get(edge - 1..=edge).is_some_and(|pair| !pair.contains(&0));
    (cell.y..cell.y + cell.height).filter(crosses).count()
}

/// Whether all of a cell's ink is the tip of the figure above it or to its left.
pub(crate) fn is_overflow(ink: &Ink, cell: PixelRect) -> bool {
    let Some(figure) = Figure::of(ink, cell, 1) else { return false };
    let is_thin = |axis: usize| cell.corner()[axis] > 0 && figure.max[axis] * 5.0 <= cell.size()[axis] as f32;
    let joins_left = || ink_across_right_edge(ink, PixelRect { x: cell.x - 1, width: 1, ..cell }) > 0;
    let joins_above = || {
        let is_inked = |x: u32, y: u32| ink.row(y)[x as usize] != 0;
        (cell.x..cell.x + cell.width).any(|x| is_inked(x, cell.y - 1) && is_inked(x, cell.y))
    };
    is_thin(0) && joins_left() || is_thin(1) && joins_above()
}
