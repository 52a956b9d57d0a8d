//! Finds the boxes that an area meets, where queries far outnumber boxes. A box is listed in every cell that it covers.
//!
//! Cells are twice the size of a typical box. Their numbers wrap around one array, so a world may have any extent.
//! Boxes that span many cells go on to a further grid with larger cells, so they may have any size.

use glam::{IVec2, Vec2};

use crate::base::geometry::Rect;

/// A box spans at most this many cells each way in its grid.
const MAX_SPAN: i64 = 4;
const MIN_CELLS: usize = 64;
/// How many boxes are measured to choose the size of a cell.
const SAMPLES: usize = 31;

#[derive(Clone, Copy, Default)]
struct Item {
    min: Vec2,
    max: Vec2,
    index: u32,
}

impl Item {
    fn new(rect: Rect, index: u32) -> Self {
        Self { min: rect.min(), max: rect.max(), index }
    }

    /// Whether they overlap or share an edge.
    #[inline]
    fn meets(&self, other: &Item) -> bool {
        (self.min.x <= other.max.x)
            & (other.min.x <= self.max.x)
            & (self.min.y <= other.max.y)
            & (other.min.y <= self.max.y)
    }
}

#[derive(Default)]
struct Grid {
    items: Vec<Item>,
    /// The items again, once for each cell that they are in, ordered by cell.
    entries: Vec<Item>,
    /// Where each cell's entries start, and then the end.
    starts: Vec<u32>,
    cells_per_pixel: f32,
    /// From one row to the next, in slots. It is chosen so that no two cells of one box share a slot.
    stride: i32,
}

impl Grid {
    /// It rounds toward zero. Any rounding will do, as long as it is monotonic.
    #[inline]
    fn cell(&self, point: Vec2) -> IVec2 {
        (point * self.cells_per_pixel).as_ivec2()
    }

    #[inline]
    fn slot(&self, cell: IVec2) -> usize {
        cell.y.wrapping_mul(self.stride).wrapping_add(cell.x) as usize & (self.starts.len() - 2)
    }

    #[inline]
    fn cells(&self, item: &Item) -> impl Iterator<Item = IVec2> + use<> {
        let (min, max) = (self.cell(item.min), self.cell(item.max));
        (min.y..=max.y).flat_map(move |y| (min.x..=max.x).map(move |x| IVec2::new(x, y)))
    }

    fn span(&self, item: &Item) -> glam::I64Vec2 {
        self.cell(item.max).as_i64vec2() - self.cell(item.min).as_i64vec2() + 1
    }

    #[inline]
    fn bucket(&self, slot: usize) -> &[Item] {
        &self.entries[self.starts[slot] as usize..self.starts[slot + 1] as usize]
    }

    /// Takes from `waiting` the boxes that are small enough, and returns the size of its cells.
    fn fill(&mut self, waiting: &mut Vec<Item>, smallest_cell: f32) -> f32 {
        let mut sizes = [0.0; SAMPLES];
        for (sample, size) in sizes.iter_mut().enumerate() {
            let item = waiting[sample * waiting.len() / SAMPLES];
            *size = (item.max - item.min).max_element();
        }
        let cell_size = (*sizes.select_nth_unstable_by(SAMPLES / 2, f32::total_cmp).1 * 2.0).max(smallest_cell);
        self.cells_per_pixel = cell_size.recip();

        let mut items = std::mem::take(&mut self.items);
        let mut left = f32::MAX;
        let mut right = f32::MIN;
        items.clear();
        waiting.retain(|item| {
            let is_large = self.span(item).max_element() > MAX_SPAN;
            if !is_large {
                left = left.min(item.min.x);
                right = right.max(item.max.x);
                items.push(*item);
            }
            is_large
        });
        let count = (items.len() * 2).next_power_of_two().max(MIN_CELLS);
        let columns = ((right - left) * self.cells_per_pixel + 2.0) as i32;
        self.stride = columns.clamp(MAX_SPAN as i32, (count as i32 / MAX_SPAN as i32) - 1) | 1;

        self.starts.clear();
        self.starts.resize(count + 1, 0);
        for item in &items {
            for cell in self.cells(item) {
                let slot = self.slot(cell);
                self.starts[slot] += 1;
            }
        }
        // This turns each cell's count into its end. Filling the cell from the back then turns that into its start.
        let mut total = 0;
        for count in &mut self.starts {
            total += *count;
            *count = total;
        }
        self.entries.resize(total as usize, Item::default());
        for item in items.iter().rev() {
            for cell in self.cells(item) {
                let slot = self.slot(cell);
                self.starts[slot] -= 1;
                self.entries[self.starts[slot] as usize] = *item;
            }
        }
        self.items = items;
        cell_size
    }

    #[inline]
    fn query(&self, area: &Item, mut found: impl FnMut(u32)) {
        let (min, max) = (self.cell(area.min), self.cell(area.max));
        let span = max.as_i64vec2() - min.as_i64vec2() + 1;
        if span.x.saturating_mul(span.y) >= self.items.len() as i64 {
            return self.scan(area, found);
        }
        for y in min.y..=max.y {
            for x in min.x..=max.x {
                let cell = IVec2::new(x, y);
                for item in self.bucket(self.slot(cell)) {
                    // A box may share several cells with the area; only the one with their overlap's corner reports it.
                    if item.meets(area) && self.cell(item.min.max(area.min)) == cell {
                        found(item.index);
                    }
                }
            }
        }
    }

    #[inline]
    fn scan(&self, area: &Item, mut found: impl FnMut(u32)) {
        for item in &self.items {
            if item.meets(area) {
                found(item.index);
            }
        }
    }
}

/// The index of all the boxes. It keeps its allocations when it is filled again.
#[derive(Default)]
pub(crate) struct Grids {
    /// From small cells to large. Only the first `used` are current.
    grids: Vec<Grid>,
    used: usize,
    /// While filling: the boxes that no grid has taken yet.
    waiting: Vec<Item>,
}

impl Grids {
    /// Replaces the boxes. Queries report each by its index in `boxes`. One that is not finite meets nothing.
    pub fn fill(&mut self, boxes: impl Iterator<Item = Rect>) {
        let items = boxes.zip(0..).map(|(rect, index)| Item::new(rect, index));
        self.waiting.extend(items.filter(|item| (item.max - item.min).is_finite()));
        let mut smallest_cell = 1.0;
        self.used = 0;
        while !self.waiting.is_empty() {
            if self.used == self.grids.len() {
                self.grids.push(Grid::default());
            }
            smallest_cell = 2.0 * self.grids[self.used].fill(&mut self.waiting, smallest_cell);
            self.used += 1;
        }
    }

    /// Calls `found` once for each box that meets `area`. The order settles ties between solids, so replays depend
    /// on it.
    #[inline]
    pub fn query(&self, area: Rect, mut found: impl FnMut(u32)) {
        let area = Item::new(area, 0);
        for grid in &self.grids[..self.used] {
            // A level's tiles are usually alone in their grid.
            if grid.items.len() == 1 { grid.scan(&area, &mut found) } else { grid.query(&area, &mut found) }
        }
    }
}
