//! Finds frames that follow no grid, by the gutters between their rows and then between the frames of each row.

use std::ops::Range;

use super::ink::Ink;
use super::profile::{mass, median, runs_of};
use crate::base::geometry::PixelRect;
use crate::base::sorting;

/// The frames, row by row. `None` if there are more than `most`.
///
/// Each frame reaches from its own top to its row's baseline, so that one drawn higher still plays higher.
pub(super) fn rows(ink: &Ink, most: usize) -> Option<Vec<Vec<PixelRect>>> {
    let mut rows = Vec::new();
    let mut count = 0;
    for band in figures(&ink.profiles[1].weight) {
        let frame = |span: Range<u32>| {
            let area = PixelRect::new(span.start, band.start, span.end - span.start, band.end - band.start);
            let above = ink.rows_in(area).iter().take_while(|&&count| count == 0).count() as u32;
            PixelRect { y: area.y + above, height: area.height - above, ..area }
        };
        let row: Vec<_> = figures(&ink.columns_in(band.clone())).into_iter().map(frame).collect();
        count += row.len();
        if count > most {
            return None;
        }
        rows.push(row);
    }
    Some(rows)
}

/// The median of `masses`, weighted by mass, so that many specks cannot drag it down.
fn weighted_median(mut masses: Vec<u64>) -> u64 {
    sorting::sort(&mut masses);
    let total = masses.iter().sum::<u64>();
    let mut lighter = 0;
    let reaches_half = |mass: &u64| {
        lighter += mass;
        lighter * 2 >= total
    };
    masses.into_iter().find(reaches_half).unwrap_or(0)
}

/// The ranges of the figures: the runs of ink, with each detached part (a spark, a sword) joined to the nearest body.
fn figures(weights: &[u32]) -> Vec<Range<u32>> {
    let runs = runs_of(weights);
    let masses: Vec<_> = runs.iter().map(|run| mass(weights, run)).collect();
    let usual = weighted_median(masses.clone());
    let bodies: Vec<_> = (0..runs.len()).filter(|&index| masses[index] * 3 >= usual).collect();
    let gap_after = |index: usize| runs[index + 1].start - runs[index].end;
    // Between two bodies, the widest gap is the gutter; the others lie between a body and its parts.
    let gutters: Vec<_> =
        bodies.windows(2).filter_map(|pair| (pair[0]..pair[1]).max_by_key(|&index| gap_after(index))).collect();
    let gutter = median(gutters.iter().map(|&index| gap_after(index))).unwrap_or(u32::MAX);
    let is_speck = |index: usize| masses[index] * 12 <= usual;
    // Sparks are small and swords are thin.
    let is_substantial = |index: usize| {
        let span = &weights[runs[index].start as usize..runs[index].end as usize];
        !is_speck(index) && span.len() >= 8 && span.iter().any(|&weight| weight >= 8)
    };

    let mut figures: Vec<Range<u32>> = Vec::new();
    for (index, run) in runs.iter().enumerate() {
        let is_part = index > 0 && gutters.binary_search(&(index - 1)).is_err() && {
            let next = bodies.partition_point(|&body| body < index);
            let belongs_ahead = next == 0 || gutters.get(next - 1).is_some_and(|&gutter| gutter < index);
            let part = if belongs_ahead { index - 1 } else { index };
            let gap = gap_after(index - 1);
            // A small thing that stands about as far away as frames do is a small frame.
            if is_substantial(part) {
                gap * 3 <= gutter && (runs.len() == 2 || !gutters.is_empty())
            } else {
                gap < gutter || is_speck(part)
            }
        };
        match figures.last_mut() {
            Some(figure) if is_part => figure.end = run.end,
            _ => figures.push(run.clone()),
        }
    }
    figures
}
