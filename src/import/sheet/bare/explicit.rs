//! Cuts an image as `--grid` or the hint in its name says.

use glam::{UVec2, uvec2};

use super::cut::{Ink, Layout};
use crate::base::error::Diagnostic;
use crate::import::find::label::Hint;
use crate::import::image::Image;
use crate::import::{Outcome, limits};

/// A pair of numbers up to this may count columns and rows; a larger one is a size.
pub(super) const MAX_COLUMNS: u32 = 12;

/// Cuts by `--grid`, which needs only the image's size.
pub(super) fn by_option(image: &Image, cell: UVec2) -> Outcome<Layout> {
    let size = image.size();
    if cell.min_element() == 0 || cell.cmpgt(size).any() {
        let message = format!("no {}×{} cell fits on the image, which is {}×{}", cell.x, cell.y, size.x, size.y);
        return Err(Diagnostic::error(message).in_file(image.path()).with_help("give `--grid` the size of one frame"));
    }
    Ok(Layout::tiling(size, cell))
}

/// Cuts by the hint in the name. Returns `None` if the hint does not fit the image, or does not settle its cut, as
/// the image's own size does not.
pub(super) fn by_name(hint: Hint, ink: &Ink) -> Option<Layout> {
    let size = ink.size;
    let divides = |by: &UVec2| size % *by == UVec2::ZERO;
    let is_clean = |cell: UVec2| (0..2).all(|axis| ink.profiles[axis].splits_cleanly(cell[axis]));
    let split = |counts: UVec2| Some(counts).filter(divides).map(|counts| size / counts);
    // A hint can be read in two ways: a pair as a size or as columns and rows, and a count across or down. These are
    // the cells for the usual reading and for the other, and whether the usual ones have a shape that no artist would
    // draw.
    let (usual, other, is_odd) = match hint {
        Hint::Pair(pair) if pair == size => return None,
        Hint::LikelyCount(_) => return None,
        Hint::Pair(pair) => {
            let by_counts = split(pair).filter(|cell| pair.max_element() <= MAX_COLUMNS && cell.min_element() >= 8);
            let is_playable = |&cell: &UVec2| limits::check_frames(Layout::tiling(size, cell).count()).is_ok();
            (Some(pair).filter(divides).filter(is_playable), by_counts, pair.min_element() < 8)
        }
        Hint::Count(count) => (
            split(uvec2(count, 1)),
            split(uvec2(1, count)),
            u64::from(size.y) * u64::from(count) > u64::from(size.x) * 4,
        ),
    };
    let cell = match (usual, other) {
        (Some(usual), Some(other)) => {
            let prefers_other = if is_clean(usual) == is_clean(other) { is_odd } else { is_clean(other) };
            if prefers_other { other } else { usual }
        }
        (usual, other) => usual.or(other)?,
    };
    Some(Layout::tiling(size, cell))
}
