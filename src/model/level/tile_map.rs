//! The tiles of one layer.

use std::collections::HashMap;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use glam::{IVec2, UVec2, Vec2, ivec2};

use super::cells::{Cells, OffGridTile, SIDE};
use super::{Flips, LevelTile, TileSprite};
use crate::base::geometry::Rect;

/// The order in which cells are drawn, which decides how large tiles overlap. By default, right and then down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct RenderOrder {
    pub leftward: bool,
    pub upward: bool,
}

/// The different tiles that a map uses. A tile's *number* is its index in `sprites`.
#[derive(Clone, Default)]
struct Palette {
    sprites: Vec<TileSprite>,
    numbers: HashMap<(usize, u32, Flips), u32>,
}

/// A cell holds one tile, and off-grid tiles lie over the cells. Clones share what they have not changed.
#[derive(Clone)]
pub(crate) struct TileMap {
    pub order: RenderOrder,
    /// Its cells hold values with no art, and its off-grid tiles are only decoration.
    pub is_int_grid: bool,
    cell_size: Vec2,
    cells: Cells,
    palette: Arc<Palette>,
    /// The area around all that any tile covers, relative to the corner of its cell.
    reach: Rect,
    /// Whether any cell's own tile has art; those of an IntGrid have none.
    has_drawn_cells: bool,
    off_grid_count: u32,
}

impl TileMap {
    /// An empty map of `count` cells from the cell `first` on. The caller has checked those against the limits.
    pub fn new(first: IVec2, count: UVec2, cell_size: UVec2) -> Self {
        let cell_size = cell_size.max(UVec2::ONE).as_vec2();
        Self {
            order: RenderOrder::default(),
            is_int_grid: false,
            cell_size,
            cells: Cells::new(first, count),
            palette: Arc::default(),
            reach: Rect::between(Vec2::ZERO, cell_size),
            has_drawn_cells: false,
            off_grid_count: 0,
        }
    }

    pub fn cell_size(&self) -> Vec2 {
        self.cell_size
    }

    /// The first cell, and the number of columns and rows.
    pub fn extent(&self) -> (IVec2, UVec2) {
        (self.cells.first, self.cells.count.as_uvec2())
    }

    pub fn sprites(&self) -> &[TileSprite] {
        &self.palette.sprites
    }

    /// The tile's number in this map. A tile that is new to the map is added to its palette.
    pub fn number(&mut self, tile: &LevelTile) -> u32 {
        if let Some(&number) = self.palette.numbers.get(&tile.key()) {
            return number;
        }
        let sprite = TileSprite::new(tile.clone(), self.cell_size);
        let number = self.palette.sprites.len() as u32;
        self.reach = sprite.areas().fold(self.reach, Rect::union);
        let palette = Arc::make_mut(&mut self.palette);
        palette.numbers.insert(tile.key(), number);
        palette.sprites.push(sprite);
        number
    }

    /// Puts the tile of that [number](Self::number) in a cell. Outside the map this does nothing.
    pub fn put(&mut self, cell: IVec2, number: u32) {
        self.has_drawn_cells = self.has_drawn_cells || self.palette.sprites[number as usize].tile.has_art();
        if let Some((chunk, slot)) = self.cells.get_mut(cell) {
            chunk.sprites[slot] = number + 1;
        }
    }

    /// Fills cells of a row from `first` on, with one more than each tile's number; 0 is no tile.
    pub fn put_row(&mut self, first: IVec2, mut sprites: &[u32]) {
        let mut cell = first;
        while !sprites.is_empty() {
            let room = SIDE - (cell.x - self.cells.first.x).rem_euclid(SIDE);
            let (run, rest) = sprites.split_at(sprites.len().min(room as usize));
            if run.iter().any(|&sprite| sprite != 0) {
                let has_art = |&sprite: &u32| sprite != 0 && self.palette.sprites[sprite as usize - 1].tile.has_art();
                self.has_drawn_cells = self.has_drawn_cells || !self.is_int_grid && run.iter().any(has_art);
                if let Some((chunk, slot)) = self.cells.get_mut(cell) {
                    chunk.sprites[slot..slot + run.len()].copy_from_slice(run);
                }
            }
            cell.x += room;
            sprites = rest;
        }
    }

    /// Lays a tile over all the others, with its own top-left corner at that pixel of the layer.
    pub fn lay(&mut self, top_left: IVec2, number: u32, alpha: u8) {
        let area = self.palette.sprites[number as usize].areas().next().unwrap_or_default();
        let corner = top_left.saturating_sub(area.min().as_ivec2());
        let last = self.cells.first + (self.cells.count - 1).max(IVec2::ZERO);
        let cell = (top_left.as_vec2() / self.cell_size + 0.5).floor().as_ivec2().clamp(self.cells.first, last);
        let shift = corner.as_vec2() - cell.as_vec2() * self.cell_size;
        self.reach =
            self.palette.sprites[number as usize].areas().map(|it| it.moved(shift)).fold(self.reach, Rect::union);
        if let Some((chunk, slot)) = self.cells.get_mut(cell) {
            chunk.off_grid.push(OffGridTile {
                corner,
                sprite: number,
                order: self.off_grid_count,
                alpha,
                slot: slot as u8,
            });
            self.off_grid_count += 1;
        }
    }

    /// Empties a cell, of its off-grid tiles too.
    pub fn clear(&mut self, cell: IVec2) {
        if self.number_at(cell).is_some()
            && let Some((chunk, slot)) = self.cells.get_mut(cell)
        {
            chunk.sprites[slot] = 0;
            chunk.off_grid.retain(|off_grid| usize::from(off_grid.slot) != slot);
        }
    }

    /// The cell's own tile, or else its top off-grid one.
    pub fn number_at(&self, cell: IVec2) -> Option<u32> {
        let (chunk, slot) = self.cells.get(cell)?;
        let off_grid = || {
            chunk.off_grid.iter().rfind(|off_grid| usize::from(off_grid.slot) == slot).map(|off_grid| off_grid.sprite)
        };
        chunk.sprites[slot].checked_sub(1).or_else(off_grid)
    }

    /// All the tiles in a cell: its own, and then its off-grid ones.
    pub fn stack_at(&self, cell: IVec2) -> impl Iterator<Item = &LevelTile> {
        let numbers = self.cells.get(cell).into_iter().flat_map(|(chunk, slot)| {
            let off_grid = chunk.off_grid.iter().filter(move |off_grid| usize::from(off_grid.slot) == slot);
            chunk.sprites[slot].checked_sub(1).into_iter().chain(off_grid.map(|off_grid| off_grid.sprite))
        });
        numbers.map(|number| &self.sprites()[number as usize].tile)
    }

    /// The cells in which it differs from `original`, which it is a clone of.
    pub fn changed_cells(&self, original: &Self) -> Vec<IVec2> {
        let differs =
            |&cell: &IVec2| self.stack_at(cell).map(LevelTile::key).ne(original.stack_at(cell).map(LevelTile::key));
        self.cells.unshared_cells(&original.cells).filter(differs).collect()
    }

    /// Every tile's cell and number, a chunk at a time. In one cell, off-grid tiles come first, from the bottom.
    pub fn stacked_numbers(&self) -> impl Iterator<Item = (IVec2, u32)> {
        let first = self.cells.first;
        let end = first + self.cells.count;
        self.cells.chunks([first.x..end.x, first.y..end.y]).flat_map(|(first, chunk)| {
            let off_grid = chunk.off_grid.iter().map(|off_grid| (i32::from(off_grid.slot), off_grid.sprite));
            let own = (0..).zip(&chunk.sprites).filter_map(|(slot, own)| Some((slot, own.checked_sub(1)?)));
            off_grid.chain(own).map(move |(slot, number)| (first + ivec2(slot % SIDE, slot / SIDE), number))
        })
    }

    pub fn iter(&self) -> impl Iterator<Item = (i32, i32, &LevelTile)> {
        self.stacked_numbers().map(|(cell, number)| (cell.x, cell.y, &self.sprites()[number as usize].tile))
    }

    /// The columns and rows whose tiles may reach into `area`.
    fn cells_in(&self, area: Rect) -> [Range<i32>; 2] {
        let inside = |cell: Vec2| cell.as_ivec2().clamp(self.cells.first, self.cells.first + self.cells.count);
        let first = inside(((area.min() - self.reach.max()) / self.cell_size).floor() + 1.0);
        let end = inside(((area.max() - self.reach.min()) / self.cell_size).ceil());
        [first.x..end.x.max(first.x), first.y..end.y.max(first.y)]
    }

    /// Calls `draw` with the corner, sprite and alpha of each tile that may show in `area`, in drawing order.
    ///
    /// `scratch` is a buffer for sorting off-grid tiles, which spares an allocation.
    #[inline]
    pub fn visit(&self, area: Rect, scratch: &mut Vec<OffGridTile>, mut draw: impl FnMut(Vec2, &TileSprite, u8)) {
        let [columns, rows] = self.cells_in(area);
        let sprites = self.sprites();
        let pick =
            |range: &Range<i32>, at: i32, backward| if backward { range.end - 1 - (at - range.start) } else { at };
        for row in rows.clone().filter(|_| self.has_drawn_cells) {
            for column in columns.clone() {
                let cell = ivec2(pick(&columns, column, self.order.leftward), pick(&rows, row, self.order.upward));
                if let Some(number) = self.cells.get(cell).and_then(|(chunk, slot)| chunk.sprites[slot].checked_sub(1))
                {
                    draw(cell.as_vec2() * self.cell_size, &sprites[number as usize], u8::MAX);
                }
            }
        }
        if self.off_grid_count == 0 {
            return;
        }
        scratch.clear();
        for (first, chunk) in self.cells.chunks([columns.clone(), rows.clone()]) {
            let cell = |off_grid: &OffGridTile| {
                first + ivec2(i32::from(off_grid.slot) % SIDE, i32::from(off_grid.slot) / SIDE)
            };
            scratch
                .extend(chunk.off_grid.iter().filter(|it| columns.contains(&cell(it).x) && rows.contains(&cell(it).y)));
        }
        scratch.sort_unstable_by_key(|off_grid| off_grid.order);
        for off_grid in scratch {
            draw(off_grid.corner.as_vec2(), &sprites[off_grid.sprite as usize], off_grid.alpha);
        }
    }
}

impl fmt::Debug for TileMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "TileMap({} cells of {})", self.cells.count, self.cell_size)
    }
}
