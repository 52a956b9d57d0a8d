//! Sets of cells on one grid for all layers, and measures of them.

use kineo::prelude::*;

/// A column and a row of the common grid.
pub type Cell = (i32, i32);

/// Cells that are spread more thinly than this get no bitmap.
const MAX_BITMAP_SIZE_PER_CELL: i64 = 64;

/// A set of cells. A level may have a million, so a hash set would be slow.
#[derive(Default)]
pub struct Cells {
    /// Each one once. They are sorted if there is no bitmap.
    list: Vec<Cell>,
    /// The corners of the rectangle round them, which are both inside it.
    first: Cell,
    last: Cell,
    /// Which cells of that rectangle are in the set, row by row.
    bitmap: Box<[bool]>,
}

impl Cells {
    pub fn of(mut list: Vec<Cell>) -> Self {
        let Some(&(mut first)) = list.first() else { return Self::default() };
        let mut last = first;
        for &(x, y) in &list {
            first = (first.0.min(x), first.1.min(y));
            last = (last.0.max(x), last.1.max(y));
        }
        let mut cells = Self { first, last, ..Self::default() };
        if cells.area() <= list.len() as i64 * MAX_BITMAP_SIZE_PER_CELL {
            cells.bitmap = vec![false; cells.area() as usize].into();
            list.retain(|&cell| !std::mem::replace(&mut cells.bitmap[index(cell, first, last)], true));
        } else {
            list.sort_unstable();
            list.dedup();
        }
        Self { list, ..cells }
    }

    /// These and those.
    pub fn with(&self, other: &Self) -> Self {
        Self::of([&self.list[..], &other.list[..]].concat())
    }

    fn area(&self) -> i64 {
        let span = |first: i32, last: i32| i64::from(last) - i64::from(first) + 1;
        span(self.first.0, self.last.0).saturating_mul(span(self.first.1, self.last.1))
    }

    pub fn contains(&self, &(x, y): &Cell) -> bool {
        if x < self.first.0 || y < self.first.1 || x > self.last.0 || y > self.last.1 {
            return false;
        }
        match *self.bitmap {
            [] => self.list.binary_search(&(x, y)).is_ok(),
            _ => self.bitmap[index((x, y), self.first, self.last)],
        }
    }

    /// Whether they are one block that is nearly as large as the level, as a sky is, or ground that is seen from above.
    pub fn fill(&self, level_size: Vec2) -> bool {
        let size = vec2(self.last.0 as f32 - self.first.0 as f32, self.last.1 as f32 - self.first.1 as f32) + 1.0;
        size.cmpge(level_size * 0.75).all() && self.list.len() as f32 >= self.area() as f32 * 0.99
    }

    /// Those with none above them.
    pub fn surface(&self) -> impl Iterator<Item = Cell> {
        self.list.iter().filter(|&&(x, y)| !self.contains(&(x, y - 1))).copied()
    }
}

fn index((x, y): Cell, first: Cell, last: Cell) -> usize {
    ((y - first.1) * (last.0 - first.0 + 1) + (x - first.0)) as usize
}

impl std::ops::Deref for Cells {
    type Target = [Cell];

    fn deref(&self) -> &[Cell] {
        &self.list
    }
}

/// The share of those values that pass a test; 0 if there are none.
pub fn share<T>(values: impl IntoIterator<Item = T>, passes: impl Fn(T) -> bool) -> f32 {
    let (mut passed, mut count) = (0u32, 0u32);
    for value in values {
        passed += passes(value) as u32;
        count += 1;
    }
    passed as f32 / count.max(1) as f32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_set_holds_each_cell_once_however_far_apart_they_are() {
        for far in [5, 1 << 30] {
            let cells = Cells::of(vec![(far, far), (-far, 1), (-far, 2), (far, far)]);
            assert!(cells.len() == 3 && cells.contains(&(-far, 2)) && !cells.contains(&(0, 2)));
            assert_eq!(cells.surface().count(), 2);
        }
    }
}
