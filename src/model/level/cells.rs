//! A large, mostly empty grid whose clones share every part that they have not changed.

use std::ops::Range;
use std::ptr;
use std::sync::Arc;

use glam::{IVec2, UVec2, ivec2};

/// A chunk is this many cells wide and high.
pub(super) const SIDE: i32 = 16;

/// A tile that is not simply the content of a cell: LDtk stacks them, and shifts them off the grid.
#[derive(Clone, Copy, Debug)]
pub(crate) struct OffGridTile {
    /// Where its cell's corner would be, in the layer's pixels.
    pub corner: IVec2,
    pub sprite: u32,
    /// Its place in the layer's drawing order.
    pub order: u32,
    pub alpha: u8,
    /// The index in its chunk of the cell that it belongs to.
    pub(super) slot: u8,
}

#[derive(Clone)]
pub(super) struct Chunk {
    /// One more than the number of each cell's sprite; 0 is empty.
    pub sprites: [u32; (SIDE * SIDE) as usize],
    pub off_grid: Vec<OffGridTile>,
}

type Row = Vec<Option<Arc<Chunk>>>;

/// Changing a cell of a clone copies one chunk, one row of pointers and the list of rows.
#[derive(Clone)]
pub(super) struct Cells {
    rows: Arc<Vec<Arc<Row>>>,
    pub first: IVec2,
    pub count: IVec2,
}

impl Cells {
    pub fn new(first: IVec2, count: UVec2) -> Self {
        let rows = Arc::new(std::iter::repeat_n(Arc::default(), count.y.div_ceil(SIDE as u32) as usize).collect());
        Self { rows, first, count: count.as_ivec2() }
    }

    /// The chunk of a cell and its slot there; `None` outside the grid.
    #[inline]
    fn locate(&self, cell: IVec2) -> Option<(IVec2, usize)> {
        let at = cell.wrapping_sub(self.first);
        let is_inside = at.as_uvec2().cmplt(self.count.as_uvec2()).all();
        is_inside.then(|| (at / SIDE, (at.y % SIDE * SIDE + at.x % SIDE) as usize))
    }

    #[inline]
    fn chunk(&self, at: IVec2) -> Option<&Chunk> {
        self.rows.get(at.y as usize)?.get(at.x as usize)?.as_deref()
    }

    #[inline]
    pub fn get(&self, cell: IVec2) -> Option<(&Chunk, usize)> {
        self.locate(cell).and_then(|(chunk, slot)| Some((self.chunk(chunk)?, slot)))
    }

    pub fn get_mut(&mut self, cell: IVec2) -> Option<(&mut Chunk, usize)> {
        let (at, slot) = self.locate(cell)?;
        let row = Arc::make_mut(&mut Arc::make_mut(&mut self.rows)[at.y as usize]);
        if row.len() <= at.x as usize {
            row.resize(at.x as usize + 1, None);
        }
        let empty = || Arc::new(Chunk { sprites: [0; (SIDE * SIDE) as usize], off_grid: Vec::new() });
        Some((Arc::make_mut(row[at.x as usize].get_or_insert_with(empty)), slot))
    }

    /// The cells of the chunks that it no longer shares with `original`, which it is a clone of.
    pub fn unshared_cells(&self, original: &Self) -> impl Iterator<Item = IVec2> {
        let end = self.first + self.count;
        let chunks = self.chunks([self.first.x..end.x, self.first.y..end.y]);
        let unshared = chunks.filter(|&(first, chunk)| !original.get(first).is_some_and(|(it, _)| ptr::eq(it, chunk)));
        unshared.flat_map(|(first, _)| (0..SIDE * SIDE).map(move |slot| first + ivec2(slot % SIDE, slot / SIDE)))
    }

    /// The chunks that hold any of those columns and rows, which are inside the grid, each with its first cell.
    pub fn chunks(&self, [columns, rows]: [Range<i32>; 2]) -> impl Iterator<Item = (IVec2, &Chunk)> {
        let span = |cells: Range<i32>, first: i32| (cells.start - first) / SIDE..(cells.end - first + SIDE - 1) / SIDE;
        let across = span(columns, self.first.x);
        let down = span(rows, self.first.y);
        let places = down.flat_map(move |y| across.clone().map(move |x| ivec2(x, y)));
        places.filter_map(|at| Some((self.first + at * SIDE, self.chunk(at)?)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clone_shares_all_but_the_chunk_that_changed() {
        let mut cells = Cells::new(ivec2(-32, -32), UVec2::splat(64));
        for cell in (-32..32).flat_map(|y| (-32..32).map(move |x| ivec2(x, y))) {
            let (chunk, slot) = cells.get_mut(cell).unwrap();
            chunk.sprites[slot] = 1;
        }
        let snapshot = cells.clone();
        let (chunk, slot) = cells.get_mut(ivec2(5, -5)).unwrap();
        chunk.sprites[slot] = 2;
        let pairs = cells.chunks([-32..32, -32..32]).zip(snapshot.chunks([-32..32, -32..32]));
        let copied: Vec<_> = pairs.filter(|((_, a), (_, b))| !ptr::eq(*a, *b)).map(|((first, _), _)| first).collect();
        assert_eq!(copied, [ivec2(0, -16)]);
        assert_eq!(snapshot.get(ivec2(5, -5)).map(|(chunk, slot)| chunk.sprites[slot]), Some(1));
    }
}
