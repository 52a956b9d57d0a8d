//! Guesses how one image is cut, from its gutters: a grid if one explains them, or else frames row by row.

use std::ops::Range;

use glam::UVec2;

use super::axis::{Cells, Evidence, MIN_CELL_SIZE, figures, mass, median, runs_of};
use super::ink::Ink;
use super::layout::Layout;
use super::{islands, squares};
use crate::base::geometry::PixelRect;
use crate::base::picture::Picture;
use crate::import::limits;

/// More frames than this, each under [`TINY_FRAME_SIDE`] pixels a side, are taken for a pattern in one picture.
const MAX_TINY_FRAMES: u64 = 1_024;
const TINY_FRAME_SIDE: u32 = 8;

pub(super) fn layout(picture: &Picture, ink: &Ink) -> Layout {
    if ink.is_noise() {
        return Layout::Whole;
    }
    let by_gutters = grid(ink).map_or_else(|| without_grid(ink), Layout::Grid);
    let side = match &by_gutters {
        Layout::Whole => return squares::layout(picture, ink).unwrap_or(Layout::Whole),
        Layout::Grid([columns, rows]) => Some(columns.size.max(rows.size)),
        Layout::Irregular(rows) => median(rows.iter().flatten().map(|area| area.size().max_element())),
    };
    if by_gutters.count() > MAX_TINY_FRAMES && side < Some(TINY_FRAME_SIDE) { Layout::Whole } else { by_gutters }
}

/// Cuts an image that has no grid. Cutting row by row keeps baselines and detached parts, so islands are used only if
/// they give far more frames.
fn without_grid(ink: &Ink) -> Layout {
    let by_rows = irregular(ink).unwrap_or(Layout::Whole);
    let by_islands = islands::rows(ink).map(Layout::Irregular);
    by_islands.filter(|islands| islands.count() > by_rows.count() * 2).unwrap_or(by_rows)
}

/// The columns and rows of a grid that explains the gutters. Each axis is either tiled, with cells that touch, or
/// spaced.
fn grid(ink: &Ink) -> Option<[Cells; 2]> {
    let [across, down] = &ink.profiles;
    let size = ink.size;
    let height = down.tiling(size.y, size.x).map_or(size.y, |rows| rows.size);
    let columns = across.tiling(size.x, height);
    let rows = down.tiling(size.y, columns.map_or(size.x, |columns| columns.size));
    let spaced = [across.spaced(), down.spaced()];
    let is_exact = |axis: usize| spaced[axis].as_ref().is_some_and(|spaced| spaced.evidence == Evidence::Exact);
    // The halves of a padded sheet may split cleanly by chance.
    let tiled = [(0, columns), (1, rows)].map(|(axis, tiled)| {
        let is_finer = |padded: &Cells| tiled.is_none_or(|tiled| padded.size * 2 <= tiled.size);
        ink.profiles[axis].padded().filter(|padded| is_finer(padded) && !is_exact(axis)).or(tiled)
    });
    let whole = [Cells::tiling(size.x, size.x), Cells::tiling(size.y, size.y)];
    let plain = [0, 1].map(|axis| tiled[axis].unwrap_or(whole[axis]));
    let is_square = plain[0].size == plain[1].size;

    let mut has_evidence = false;
    let chosen = [0, 1].map(|axis| match (tiled[axis], &spaced[axis]) {
        // With margins, cells that merely divide the length can miss all the ink and still drift from frame to frame.
        (Some(tiled), spaced) => {
            has_evidence = true;
            let drifts = spaced.as_ref().filter(|spaced| {
                let Cells { start, count, pitch, .. } = spaced.cells;
                let is_centred = start + spaced.cells.span(count - 1).end == size[axis];
                let is_steadier = count == tiled.count && pitch != tiled.pitch && is_centred && tiled.size % 8 != 0;
                spaced.evidence == Evidence::Exact && count > 2 && (count > tiled.count || is_steadier)
            });
            drifts.map_or(tiled, |spaced| spaced.cells)
        }
        (None, Some(spaced)) if spaced.cells.count > 1 => {
            has_evidence |= spaced.evidence > Evidence::Chance;
            spaced.cells
        }
        (None, _) => whole[axis],
    });
    let has_margins = chosen.iter().any(|cells| cells.pitch != cells.size);
    // The margin that a strip has at its ends is above and below it too.
    let trimmed = [0, 1].map(|axis| match &spaced[axis] {
        Some(spaced) if has_margins && spaced.cells.count == chosen[axis].count => {
            if tiled[axis].is_none() || spaced.evidence == Evidence::Exact { spaced.cells } else { chosen[axis] }
        }
        _ => chosen[axis],
    });
    // Square cells that fill a strip are the commonest art of all, whatever gaps run through its frames.
    let is_square_strip = is_square && tiled.iter().flatten().count() == 1;
    let is_drifting = [0, 1].iter().any(|&axis| tiled[axis].is_some_and(|tiled| tiled != chosen[axis]));
    let best = if is_square_strip && !is_drifting { plain } else { trimmed };
    let is_large = best.iter().all(|cells| cells.count == 1 || cells.pitch >= MIN_CELL_SIZE);
    (has_evidence && is_large && has_one_figure_per_cell(ink, best)).then_some(best)
}

/// False for a grid that only falls between the frames by luck, and has several in a cell, or mostly nothing.
fn has_one_figure_per_cell(ink: &Ink, [columns, rows]: [Cells; 2]) -> bool {
    let has_several_figures = |counts: &[u32]| {
        let masses: Vec<_> = runs_of(counts).iter().map(|run| mass(counts, run)).collect();
        let heaviest = masses.iter().max().copied().unwrap_or(0);
        masses.iter().filter(|&&mass| mass * 2 > heaviest).count() > 1
    };
    let mut filled = 0_u64;
    let mut crowded = [0_u64; 2];
    for row in (0..rows.count).map(|index| rows.span(index)) {
        let counts = ink.columns_in(row.clone());
        for column in (0..columns.count).map(|index| columns.span(index)) {
            if mass(&counts, &column) > 0 {
                let cell = PixelRect::new(column.start, row.start, columns.size, rows.size);
                filled += 1;
                crowded[0] += u64::from(has_several_figures(&counts[column.start as usize..column.end as usize]));
                crowded[1] += u64::from(has_several_figures(&ink.rows_in(cell)));
            }
        }
    }
    // Many cuts in a row do not all miss the ink by chance, so such cells may each hold several figures.
    let is_sure = |cells: Cells| cells.count >= 5 || columns.size == rows.size && columns.count.max(rows.count) >= 3;
    let is_uncrowded = |cells, crowded: u64| is_sure(cells) || crowded * 2 < filled;
    filled * 4 >= u64::from(columns.count) * u64::from(rows.count)
        && is_uncrowded(columns, crowded[0])
        && is_uncrowded(rows, crowded[1])
}

/// Cuts along the gutters, row by row.
///
/// Each frame reaches from its own top to its row's baseline, so that one drawn higher still plays higher.
fn irregular(ink: &Ink) -> Option<Layout> {
    let mut rows = Vec::new();
    let mut count = 0;
    let mut covered = 0;
    for band in figures(&ink.profiles[1].weight) {
        let frame = |span: Range<u32>| {
            let area = PixelRect::new(span.start, band.start, span.end - span.start, band.end - band.start);
            let above = ink.rows_in(area).iter().take_while(|&&count| count == 0).count() as u32;
            PixelRect { y: area.y + above, height: area.height - above, ..area }
        };
        let row: Vec<_> = figures(&ink.columns_in(band.clone())).into_iter().map(frame).collect();
        count += row.len();
        covered += row.iter().map(PixelRect::area).sum::<u64>();
        if count > limits::FRAMES {
            return None;
        }
        rows.push(row);
    }
    let side = median(rows.iter().flatten().map(|area| area.size().max_element()))?;
    let is_scenery = covered * 25 < PixelRect::at(UVec2::ZERO, ink.size).area();
    (count > 1 && side >= 3 && !is_scenery).then_some(Layout::Irregular(rows))
}
