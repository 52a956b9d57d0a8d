//! A palette swap for a whole view, as two tables that both renderers look colours up in.

use std::sync::Arc;

use glam::{UVec3, uvec3};

use crate::base::color::Color;
use crate::base::digest::StateHasher;
use crate::base::picture::Picture;
use crate::model::palette::{Palette, PaletteSwap, distance, nearest};

/// Each channel is cut into this many cells, of 4 levels each.
const CELLS: u32 = 64;
/// The slices of the cube of cells, one for each cell of blue, lie in rows of this many.
const SLICES_IN_A_ROW: u32 = 8;
/// The cube is searched in blocks of this many cells a side, each among only the colours that can be nearest in it.
const BLOCK: u32 = 8;
/// How many tables are kept, for games that go back and forth between a few palettes.
const KEPT_TABLES: usize = 8;

/// What a view's colours become in one picture.
pub(crate) struct Grade {
    pub table: Arc<Table>,
    /// The colours that are looked for in its first row, and those that replace them in its second.
    pub colors: Picture,
    /// Whether a colour must equal one of the first row to be replaced.
    pub is_exact: bool,
    /// How far each colour moves toward its replacement, of 255.
    pub mix: u8,
}

/// For each cell of the cube of colours, the index of the nearest colour of a palette, in the red and the green of a texel.
pub(crate) struct Table {
    /// The hash of the palette's colours.
    pub id: u64,
    pub picture: Picture,
}

/// The tables that were used lately, the latest last.
#[derive(Default)]
pub(super) struct Tables(Vec<Arc<Table>>);

fn levels(color: Color) -> UVec3 {
    uvec3(color.r.into(), color.g.into(), color.b.into())
}

fn cell_of(color: Color) -> UVec3 {
    levels(color) / (256 / CELLS)
}

/// The index of a cell's texel.
fn texel_of(cell: UVec3) -> usize {
    let [x, y] = [cell.x + cell.z % SLICES_IN_A_ROW * CELLS, cell.y + cell.z / SLICES_IN_A_ROW * CELLS];
    (y * SLICES_IN_A_ROW * CELLS + x) as usize
}

fn cube(side: u32) -> impl Iterator<Item = UVec3> {
    (0..side.pow(3)).map(move |index| uvec3(index % side, index / side % side, index / side / side))
}

impl Table {
    fn new(id: u64, colors: &[Color]) -> Self {
        let to_color = |levels: UVec3| Color::rgb(levels.x as u8, levels.y as u8, levels.z as u8);
        let as_texel = |index: usize| Color::rgb(index as u8, (index >> 8) as u8, 0);
        let mut picture = Picture::filled(SLICES_IN_A_ROW * CELLS, CELLS / SLICES_IN_A_ROW * CELLS, Color::BLACK);
        let mut candidates = Vec::new();
        for block in cube(CELLS / BLOCK).map(|block| block * BLOCK) {
            let [low, high] = [block * 4, (block + BLOCK) * 4 - 1];
            let to_nearest_corner = |color: Color| distance(color, to_color(levels(color).clamp(low, high)));
            let to_farthest_corner = |color: Color| {
                distance(color, to_color(UVec3::select((levels(color) * 2).cmplt(low + high), high, low)))
            };
            let bound = colors.iter().map(|&color| to_farthest_corner(color)).min().unwrap_or(0);
            candidates.clear();
            candidates.extend(colors.iter().copied().zip(0..).filter(|&(color, _)| to_nearest_corner(color) <= bound));
            for cell in cube(BLOCK).map(|cell| block + cell) {
                let index = nearest(to_color(cell * 4 + 2), candidates.iter().copied());
                picture.pixels_mut()[texel_of(cell)] = as_texel(index.unwrap_or(0));
            }
        }
        // A colour of the palette finds itself, although another may be nearer to the middle of its cell.
        for (index, &color) in colors.iter().enumerate().rev() {
            picture.pixels_mut()[texel_of(cell_of(color))] = as_texel(index);
        }
        Self { id, picture }
    }
}

impl Tables {
    fn of(&mut self, colors: &[Color]) -> Arc<Table> {
        let id = StateHasher::of(&colors);
        let known = self.0.iter().position(|table| table.id == id).map(|index| self.0.remove(index));
        let table = known.unwrap_or_else(|| Arc::new(Table::new(id, colors)));
        if self.0.len() == KEPT_TABLES {
            self.0.remove(0);
        }
        self.0.push(table.clone());
        table
    }
}

impl Grade {
    /// `None` if it would change nothing. `mix` and `fade` are the view's.
    pub(super) fn new(swap: &PaletteSwap, nanos: u64, mix: f32, fade: f32, tables: &mut Tables) -> Option<Self> {
        let to_byte = |share: f32| (share * 255.0).round() as u8;
        let (from, to): (Vec<_>, Vec<_>) = swap.pairs(nanos).into_iter().take(Palette::MAX_COLORS).unzip();
        if from.is_empty() || to_byte(mix) == 0 {
            return None;
        }
        let faded = |color: Color| {
            let wanted = color.mixed(if fade > 0.0 { Color::BLACK } else { Color::WHITE }, to_byte(fade.abs()));
            if wanted == color { color } else { nearest(wanted, to.iter().map(|&it| (it, it))).unwrap_or(color) }
        };
        let color_at = |x: u32, row| if row == 0 { from[x as usize] } else { faded(to[x as usize]) };
        let colors = Picture::from_fn(from.len() as u32, 2, color_at);
        Some(Self { table: tables.of(&from), colors, is_exact: swap.is_exact(), mix: to_byte(mix) })
    }

    /// Replaces each colour of a row, and leaves its opacity.
    pub(super) fn apply(&self, row: &mut [Color]) {
        let mut last = (Color::CLEAR, Color::CLEAR);
        for pixel in row.iter_mut().filter(|pixel| pixel.a > 0) {
            if *pixel != last.0 {
                let found = self.table.picture.pixels()[texel_of(cell_of(*pixel))];
                let [from, to] =
                    [0, 1].map(|row| self.colors.pixel(u32::from(found.r) + 256 * u32::from(found.g), row));
                let is_replaced = !self.is_exact || from == pixel.with_alpha(255);
                last = (*pixel, if is_replaced { pixel.mixed(to, self.mix) } else { *pixel });
            }
            *pixel = last.1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn searching_by_blocks_finds_the_colour_that_a_full_search_does() {
        let mut random = fastrand::Rng::with_seed(1);
        let colors = Vec::from_iter((0..40).map(|_| Color::hex(random.u32(..))));
        let table = Table::new(0, &colors);
        for color in (0..5000).map(|_| Color::hex(random.u32(..) & 0xfcfcfc | 0x020202)) {
            let found = table.picture.pixels()[texel_of(cell_of(color))].r;
            assert_eq!(Some(found), nearest(color, colors.iter().copied().zip(0..)), "{color}");
        }
    }
}
