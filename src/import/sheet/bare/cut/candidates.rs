//! Lists the cuts of a picture that are worth scoring.

use glam::UVec2;

use super::axis::{Cells, proposals};
use super::ink::Ink;
use super::layout::Layout;
use super::profile::runs_of;
use super::{gutters, islands};
use crate::base::sorting;

/// No cut into more frames than this is guessed.
const MAX_FRAMES: usize = 4_096;
/// How many grids of several rows and columns are scored.
const MAX_GRIDS: usize = 24;

/// Strips, grids and frames that follow no grid. `suggested` has the sizes of frames in the files beside the picture.
pub(super) fn all(ink: &Ink, suggested: &[UVec2]) -> Vec<Layout> {
    let [across, down] = [0, 1].map(|axis| {
        let suggested: Vec<_> = suggested.iter().map(|size| size[axis]).collect();
        proposals(&ink.profiles[axis], ink.size[1 - axis], &suggested)
    });
    let mut layouts = Vec::new();
    layouts.extend(across.iter().map(|&(columns, _)| Layout::Grid([columns, breadth_of_strip(ink, 1, columns)])));
    layouts.extend(down.iter().map(|&(rows, _)| Layout::Grid([breadth_of_strip(ink, 0, rows), rows])));

    let mut grids = Vec::new();
    for &(columns, first) in &across {
        let square = |rows: Cells| if rows.size == columns.size { 0.8 } else { 0.0 };
        grids.extend(down.iter().map(|&(rows, second)| ([columns, rows], first + second + square(rows))));
    }
    sorting::sort_by(&mut grids, |a, b| b.1.total_cmp(&a.1));
    layouts.extend(grids.into_iter().take(MAX_GRIDS).map(|(cells, _)| Layout::Grid(cells)));

    let by_gutters = gutters::rows(ink, MAX_FRAMES).map(Layout::Irregular);
    // Gutters keep baselines and detached parts, so islands are offered only where they find many more frames.
    let fewest = by_gutters.as_ref().map_or(0, |layout| layout.count() * 3 / 2).max(5);
    let by_islands = islands::bounds(ink).map(|bounds| Layout::Irregular(islands::rows(&bounds)));
    layouts.extend(by_gutters.into_iter().chain(by_islands.filter(|layout| layout.count() > fewest)));
    layouts.retain(|layout| (2..=MAX_FRAMES as u64).contains(&layout.count()));
    layouts
}

/// The one cell on `axis` of a strip that has `cells` on the other axis. The margin at a strip's ends is on its sides too.
fn breadth_of_strip(ink: &Ink, axis: usize, cells: Cells) -> Cells {
    let length = ink.size[axis];
    let margin = cells.start;
    let is_inside =
        runs_of(&ink.profiles[axis].ink).iter().all(|run| run.start >= margin && run.end + margin <= length);
    let is_even = cells.end() + margin == ink.size[1 - axis];
    let start = if is_inside && is_even { margin } else { 0 };
    Cells { start, size: length - 2 * start, pitch: length, count: 1, remainder: 0 }
}
