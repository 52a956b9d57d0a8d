//! A grid of solid, sloped, one-way and ladder tiles.

use std::collections::HashMap;
use std::fmt;
use std::hash::Hasher;
use std::ops::Range;
use std::sync::Arc;

use glam::{IVec2, UVec2, Vec2, ivec2, uvec2, vec2};

use super::Block;
use super::block::Face;
use crate::base::cache::prefetch;
use crate::base::digest::{Digest, StateHasher, digest_fields};
use crate::base::error::{Diagnostic, Result};
use crate::base::geometry::Rect;

/// The height of a full tile, in the unit of a slope's heights. It divides evenly by 2, 3, 4, 5 and 16.
const FULL: u8 = 240;
const MAX_CELLS: u64 = 64_000_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Kind {
    #[default]
    Empty,
    /// Solid ground, with its heights at the left and the right.
    Ground(u8, u8),
    OneWay,
    Ladder,
    /// An index into the grid's `shapes`. As two bytes it needs no alignment, so a tile takes only three.
    Shaped([u8; 2]),
}

/// What one cell of a [`TileGrid`] is to a body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tile(Kind);

impl Tile {
    /// Nothing.
    pub const EMPTY: Self = Self(Kind::Empty);
    /// Solid from every side.
    pub const SOLID: Self = Self(Kind::Ground(FULL, FULL));
    /// Solid only to what comes down onto its top.
    pub const ONE_WAY: Self = Self(Kind::OneWay);
    /// Something to climb. The top of a ladder is also one-way.
    pub const LADDER: Self = Self(Kind::Ladder);

    /// Ground whose height at each side is a fraction of the tile's, from 0 to 1. Equal heights make a low block.
    pub fn slope(left: f32, right: f32) -> Self {
        match [left, right].map(|height| (height.clamp(0.0, 1.0) * f32::from(FULL)).round() as u8) {
            [0, 0] => Self::EMPTY,
            [left, right] => Self(Kind::Ground(left, right)),
        }
    }

    /// The layer that it is in.
    pub(crate) fn layer(self) -> &'static str {
        match self.0 {
            Kind::Empty | Kind::Ground(..) | Kind::Shaped(_) => "solid",
            Kind::OneWay => "one_way",
            Kind::Ladder => "ladder",
        }
    }
}

impl Digest for Tile {
    fn digest(&self, hasher: &mut StateHasher) {
        let bytes = match self.0 {
            Kind::Empty => [0; 4],
            Kind::Ground(left, right) => [1, left, right, 0],
            Kind::OneWay => [2, 0, 0, 0],
            Kind::Ladder => [3, 0, 0, 0],
            Kind::Shaped([low, high]) => [4, low, high, 0],
        };
        hasher.add(&u32::from_le_bytes(bytes));
    }
}

/// The ground of a level, for [`GameObject2D::tiles`](crate::GameObject2D::tiles). Clones share the rows that they
/// have not changed.
#[derive(Clone, PartialEq)]
pub struct TileGrid {
    rows: Arc<Vec<Arc<Vec<Tile>>>>,
    /// All rows share this one until they are changed.
    empty_row: Arc<Vec<Tile>>,
    is_blank: bool,
    columns: u32,
    tile_size: Vec2,
    /// The column and row of its top-left cell.
    first: IVec2,
    /// Where the corner of cell 0, 0 is, from its object's position.
    offset: Vec2,
    /// The collision shapes of a level's tiles, each from the corner of its cell.
    shapes: Arc<Vec<Vec<Block>>>,
    /// The index in `shapes` for each hash of a shape's blocks.
    shape_numbers: Arc<HashMap<u64, u16>>,
    /// A rectangle around every kind of tile, from the corner of its cell. Shapes may stick out of their cells.
    reach: Rect,
    /// A hash of all the cells. It is updated as they change, so that the state hash need not read them.
    cells_hash: u64,
}

digest_fields!(
    TileGrid: columns, tile_size, first, offset, reach, cells_hash;
    except rows, empty_row, is_blank, shapes, shape_numbers
);

impl TileGrid {
    /// An empty grid of up to 64 million tiles, each at least one pixel a side.
    pub fn new(columns: u32, rows: u32, tile_width: u32, tile_height: u32) -> Result<Self> {
        if u64::from(columns.max(1)) * u64::from(rows.max(1)) > MAX_CELLS {
            return Err(Diagnostic::error(format!("{columns} × {rows} tiles are over the limit of 64 million")).into());
        }
        Ok(Self::of_cells(IVec2::ZERO, uvec2(columns, rows), uvec2(tile_width, tile_height).as_vec2()))
    }

    /// An empty grid from the cell `first` on. The caller has checked `count` against the limit.
    pub(crate) fn of_cells(first: IVec2, count: UVec2, tile_size: Vec2) -> Self {
        let empty_row = Arc::new(vec![Tile::EMPTY; count.x as usize]);
        let rows = Arc::new(vec![empty_row.clone(); count.y as usize]);
        let tile_size = tile_size.max(Vec2::ONE);
        let reach = Rect::between(Vec2::ZERO, tile_size);
        Self {
            rows,
            empty_row,
            is_blank: true,
            columns: count.x,
            tile_size,
            first,
            offset: Vec2::ZERO,
            shapes: Arc::default(),
            shape_numbers: Arc::default(),
            reach,
            cells_hash: 0,
        }
    }

    /// A grid whose only cell is `area`, counted from its object's position.
    pub(crate) fn of_one_cell(area: Rect) -> Self {
        Self { offset: area.min(), ..Self::of_cells(IVec2::ZERO, UVec2::ONE, area.size()) }
    }

    /// A tile of this grid that is made of those blocks. Past 65,536 shapes, it is a full one.
    pub(crate) fn shaped(&mut self, blocks: Vec<Block>) -> Tile {
        let is_whole =
            |block: &Block| *block == Block::new(Rect::between(Vec2::ZERO, self.tile_size), block.is_one_way, 0);
        match blocks.as_slice() {
            [] => return Tile::EMPTY,
            [block] if is_whole(block) => return if block.is_one_way { Tile::ONE_WAY } else { Tile::SOLID },
            _ => {}
        }
        let hash = hash_of(&blocks);
        if let Some(&known) = self.shape_numbers.get(&hash)
            && self.shapes[usize::from(known)] == blocks
        {
            return Tile(Kind::Shaped(known.to_le_bytes()));
        }
        let Ok(number) = u16::try_from(self.shapes.len()) else { return Tile::SOLID };
        self.reach = blocks.iter().map(|block| block.convex().bounds()).fold(self.reach, Rect::union);
        Arc::make_mut(&mut self.shapes).push(blocks);
        Arc::make_mut(&mut self.shape_numbers).insert(hash, number);
        Tile(Kind::Shaped(number.to_le_bytes()))
    }

    /// A grid of square tiles drawn in text, with a line for each row. Space around the lines is ignored.
    ///
    /// `.` is empty, `#` solid, `-` one-way and `H` a ladder. `/` and `\` are slopes, and a run of them rises by
    /// one tile together, so `//` is half as steep as `/`.
    pub fn from_text(tile_size: u32, text: &str) -> Result<Self> {
        let lines: Vec<Vec<char>> = text.trim().lines().map(|line| line.trim().chars().collect()).collect();
        let count = |length: usize| u32::try_from(length).unwrap_or(u32::MAX);
        let columns = lines.iter().map(Vec::len).max().unwrap_or(0);
        let mut grid = Self::new(count(columns), count(lines.len()), tile_size, tile_size)?;
        for (row, line) in (0..).zip(&lines) {
            let cells =
                line.chunk_by(|a, b| a == b).flat_map(|run| (0..run.len()).map(move |at| (run[0], at, run.len())));
            for (column, (letter, at, length)) in (0..).zip(cells) {
                let [low, high] = [at, at + 1].map(|at| at as f32 / length as f32);
                let tile = match letter {
                    '.' | ' ' => Tile::EMPTY,
                    '#' => Tile::SOLID,
                    '-' => Tile::ONE_WAY,
                    'H' => Tile::LADDER,
                    '/' => Tile::slope(low, high),
                    '\\' => Tile::slope(1.0 - low, 1.0 - high),
                    _ => {
                        let message = format!(
                            "`{letter}`, in row {} and column {} of the tiles, is no tile",
                            row + 1,
                            column + 1
                        );
                        return Err(Diagnostic::error(message).with_help("the tiles are . # - H / and \\").into());
                    }
                };
                grid.set(column, row, tile);
            }
        }
        Ok(grid)
    }

    /// The tile in a cell; empty outside the grid.
    #[inline]
    pub fn get(&self, column: i32, row: i32) -> Tile {
        let at = ivec2(column, row).wrapping_sub(self.first);
        self.rows.get(at.y as usize).and_then(|row| row.get(at.x as usize)).copied().unwrap_or_default()
    }

    /// Changes a cell. Outside the grid this does nothing.
    pub fn set(&mut self, column: i32, row: i32, tile: Tile) {
        let at = ivec2(column, row).wrapping_sub(self.first);
        if (at.x as u32) < self.columns && (at.y as usize) < self.rows.len() && self.get(column, row) != tile {
            self.cells_hash ^= StateHasher::of(&(at, self.get(column, row))) ^ StateHasher::of(&(at, tile));
            Arc::make_mut(&mut Arc::make_mut(&mut self.rows)[at.y as usize])[at.x as usize] = tile;
            self.is_blank = false;
        }
    }

    /// The column and row of a point, which is relative to the position of the grid's object.
    pub fn cell_at(&self, point: Vec2) -> (i32, i32) {
        ((point - self.offset) / self.tile_size).floor().as_ivec2().into()
    }

    /// The column, row and tile of each cell that is not empty, in reading order.
    pub fn tiles(&self) -> impl Iterator<Item = (i32, i32, Tile)> {
        let rows = (self.first.y..).zip(self.rows.iter()).filter(|(_, row)| !Arc::ptr_eq(row, &self.empty_row));
        let cells = rows.flat_map(|(y, row)| (self.first.x..).zip(row.iter()).map(move |(x, &tile)| (x, y, tile)));
        cells.filter(|&(.., tile)| tile != Tile::EMPTY)
    }

    /// Where a cell is, relative to the position of the grid's object.
    pub fn cell(&self, column: i32, row: i32) -> Rect {
        let corner = self.offset + ivec2(column, row).as_vec2() * self.tile_size;
        Rect::between(corner, corner + self.tile_size)
    }

    /// The size of the whole grid, in pixels.
    pub fn size(&self) -> Vec2 {
        vec2(self.columns as f32, self.rows.len() as f32) * self.tile_size
    }

    /// A rectangle around all that its tiles may cover, relative to its object's position.
    #[inline]
    pub(crate) fn bounds(&self) -> Rect {
        let corner = self.offset + self.first.as_vec2() * self.tile_size;
        Rect::between(corner + self.reach.min(), corner + self.size() - self.tile_size + self.reach.max())
    }

    /// The columns and rows, as indexes into `rows`, of the tiles that may meet `area`. That is relative to the corner
    /// of the first cell.
    #[inline]
    fn cells_in(&self, area: Rect) -> [Range<i32>; 2] {
        let count = IVec2::new(self.columns as i32, self.rows.len() as i32);
        let (min, max) = (area.min() - (self.reach.max() - self.tile_size), area.max() - self.reach.min());
        // Truncating is flooring once it is clamped at 0.
        let first = (min / self.tile_size).as_ivec2().clamp(IVec2::ZERO, count);
        let end = (max / self.tile_size + 1.0).as_ivec2().clamp(IVec2::ZERO, count);
        [first.x..end.x, first.y..end.y]
    }

    /// Calls `found` with each block that `area` meets, its tile, and whether it stops a body. The grid's object is at
    /// `origin`.
    #[inline]
    pub(crate) fn blocks(&self, origin: Vec2, area: Rect, owner: u32, mut found: impl FnMut(Block, Tile, bool)) {
        let origin = origin + self.offset + self.first.as_vec2() * self.tile_size;
        let [columns, rows] = self.cells_in(area.moved(-origin));
        // Each row is an allocation of its own. Prefetching them lets their cache misses overlap.
        for tile in rows.clone().filter_map(|row| self.rows[row as usize].get(columns.start as usize)).take(8) {
            prefetch(tile);
        }
        for row in rows {
            let cells = self.rows[row as usize].get(columns.start as usize..columns.end as usize).unwrap_or_default();
            for (column, &tile) in (columns.start..).zip(cells).filter(|(_, tile)| **tile != Tile::EMPTY) {
                let edge = |x: i32, y: i32| origin + IVec2::new(x, y).as_vec2() * self.tile_size;
                let (min, max) = (edge(column, row), edge(column + 1, row + 1));
                let (heights, is_one_way) = match tile.0 {
                    Kind::Ground(left, right) => ([left, right], false),
                    Kind::Shaped(number) => {
                        for block in self.shape(number, min, area, owner) {
                            // A one-way block has no walls, and a steep top counts as a wall.
                            let stops_bodies = !block.is_one_way || !block.is_steep(Face::Top);
                            found(block, if block.is_one_way { Tile::ONE_WAY } else { tile }, stops_bodies);
                        }
                        continue;
                    }
                    _ => ([FULL; 2], true),
                };
                let tops = heights.map(|height| min.y + self.tile_size.y * f32::from(FULL - height) / f32::from(FULL));
                let stops_bodies =
                    tile != Tile::LADDER || self.get(self.first.x + column, self.first.y + row - 1) != tile;
                found(
                    Block { sides: [min.x, max.x], tops, bottoms: [max.y; 2], is_one_way, owner },
                    tile,
                    stops_bodies,
                );
            }
        }
    }

    /// Whether no tile has ever been set.
    pub(crate) fn is_blank(&self) -> bool {
        self.is_blank
    }

    /// Moves a point, such as a particle, against the tiles. If it hits one, returns its last free position and the
    /// normal of the surface.
    #[inline]
    pub(crate) fn stops_point(&self, from: Vec2, to: Vec2) -> Option<(Vec2, Vec2)> {
        const MAX_STRIDES: f32 = 32.0;
        let strides = ((to - from).abs() * 2.0 / self.tile_size).max_element().min(MAX_STRIDES) as u8 + 1;
        let mut before = from;
        for done in 1..=strides {
            let at = if done == strides { to } else { from.lerp(to, f32::from(done) / f32::from(strides)) };
            if let Some(block) = self.block_at(at, before) {
                let is_from_above = before.y < block.top_at(before.x);
                let is_from_below = before.y > block.bottom_at(before.x);
                let normal = match self.block_at(vec2(at.x, before.y), before) {
                    // A point that starts inside the ground is free to leave it.
                    _ if self.block_at(before, before).is_some() => return None,
                    Some(wall) if wall.is_upright() || !(is_from_above || is_from_below) => {
                        vec2((before.x - at.x).signum(), 0.0)
                    }
                    _ if is_from_above => block.normal(Face::Top),
                    _ => block.normal(Face::Bottom),
                };
                return Some((before, normal));
            }
            before = at;
        }
        None
    }

    /// The block that a point is in. A one-way block counts only if the point was above it `before`.
    #[inline]
    fn block_at(&self, at: Vec2, before: Vec2) -> Option<Block> {
        let mut found = None;
        self.blocks(Vec2::ZERO, Rect::between(at, at), 0, |block, tile, _| {
            let is_inside = (block.sides[0]..=block.sides[1]).contains(&at.x)
                && (block.top_at(at.x)..=block.bottom_at(at.x)).contains(&at.y);
            if is_inside && tile != Tile::LADDER && (!block.is_one_way || before.y < block.top_at(before.x)) {
                found = Some(block);
            }
        });
        found
    }

    /// The blocks of a shape, in the cell at `corner`, that `area` meets.
    fn shape(&self, number: [u8; 2], corner: Vec2, area: Rect, owner: u32) -> impl Iterator<Item = Block> {
        let blocks = self.shapes.get(usize::from(u16::from_le_bytes(number))).into_iter().flatten();
        let placed = blocks.map(move |block| Block { owner, ..block.moved(corner) });
        placed.filter(move |block| block.convex().bounds().overlaps(&area.grown(1.0)))
    }
}

fn hash_of(blocks: &[Block]) -> u64 {
    let mut hasher = StateHasher::default();
    for block in blocks {
        // Adding zero turns -0 into 0, which it equals.
        for number in [block.sides, block.tops, block.bottoms].as_flattened() {
            hasher.add(&(number + 0.0));
        }
        hasher.add(&block.is_one_way);
    }
    hasher.finish()
}

impl fmt::Debug for TileGrid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "TileGrid({} × {} tiles of {})", self.columns, self.rows.len(), self.tile_size)
    }
}
