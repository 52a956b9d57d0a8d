//! The limits on the size of one level. Each is checked before the memory for what it counts is allocated.

use glam::{I64Vec2, IVec2, UVec2};

use crate::import::document::Place;
use crate::import::memory::check_memory;
use crate::import::{Outcome, limits};

const MAX_LAYER_CELLS: u64 = 64_000_000;
const MAX_LEVEL_CELLS: u64 = 256_000_000;
const MAX_LAYERS: usize = 10_000;
/// The distance from the origin, in pixels. Past this an `f32` no longer holds every whole number.
const FARTHEST_EDGE: i64 = 16_000_000;
/// Cells are stored in square chunks of this side.
const CHUNK: u64 = 16;
/// A generous estimate of the memory that an object or a property takes.
const BYTES_PER_ENTRY: u64 = 512;
const ENTRIES_BETWEEN_CHECKS: usize = 1 << 14;

/// How much of each limit a level has used so far.
#[derive(Default)]
pub(super) struct Budget {
    cells: u64,
    layers: usize,
    entries: usize,
    is_out_of_memory: bool,
}

/// Checks one grid of `count` cells, from the cell `first` on.
pub(super) fn check_grid(first: I64Vec2, count: I64Vec2, cell_size: UVec2, place: &Place) -> Outcome<(IVec2, UVec2)> {
    if count.x.unsigned_abs().saturating_mul(count.y.unsigned_abs()) > MAX_LAYER_CELLS {
        let message = format!("{}×{} cells are over the limit of 64 million in a layer", count.x, count.y);
        return Err(place.error(message).with_help("split it into several levels"));
    }
    let farthest = first.abs().max((first + count).abs());
    if farthest.saturating_mul(cell_size.as_i64vec2()).max_element() > FARTHEST_EDGE {
        return Err(place.error("this reaches over the limit of 16 million pixels from the origin"));
    }
    Ok((first.as_ivec2(), count.as_uvec2()))
}

/// The number of cells in a grid, rounded up to whole chunks.
pub(super) fn stored_cells(count: UVec2) -> u64 {
    let stored = |side: u32| u64::from(side).max(1).next_multiple_of(CHUNK);
    stored(count.x) * stored(count.y)
}

impl Budget {
    pub fn add_cells(&mut self, count: u64, place: &Place) -> Outcome<()> {
        self.cells = self.cells.saturating_add(count);
        if self.cells <= MAX_LEVEL_CELLS {
            return Ok(());
        }
        let problem = place.error("the cells of all layers together are over the limit of 256 million");
        Err(problem.with_help("split it into several levels"))
    }

    pub fn add_layer(&mut self, place: &Place) -> Outcome<()> {
        self.layers += 1;
        if self.layers <= MAX_LAYERS { Ok(()) } else { Err(place.error("the layers are over the limit of 10,000")) }
    }

    /// Counts objects, properties and the like. A small file can make very many, as when objects share a large template.
    pub fn add_entries(&mut self, count: usize, place: &Place) -> Outcome<()> {
        let before = self.entries;
        self.entries = self.entries.saturating_add(count);
        let what = "level's objects, properties, points and different tiles";
        limits::check_entries(what, self.entries).map_err(|error| place.mark(error))?;
        // The lists that hold them double as they grow, so there must be room for as many again.
        let is_due = before / ENTRIES_BETWEEN_CHECKS != self.entries / ENTRIES_BETWEEN_CHECKS;
        let bytes = if is_due { self.entries as u64 * BYTES_PER_ENTRY } else { 0 };
        check_memory(bytes).inspect_err(|_| self.is_out_of_memory = true).map_err(|error| place.mark(error))
    }

    pub fn is_exceeded(&self) -> bool {
        self.is_out_of_memory
            || self.cells > MAX_LEVEL_CELLS
            || self.layers > MAX_LAYERS
            || self.entries > limits::ENTRIES
    }
}
