//! What a tile's art suggests that it is.

use kineo::tools::{looks_like_slope, tile_picture};
use kineo::{Color, LevelTile, Picture};

/// A pixel that is at least this opaque hides what is behind it. Water and glass are less so.
const MIN_ALPHA: u8 = 200;
/// A larger tile is a picture of its own, such as a house.
const MAX_PIXELS: usize = 512 * 512;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    /// It fills its cell, or a rectangle in it.
    Block,
    /// A thin strip along the top of its cell.
    Ledge,
    Slope,
    /// Two rails with rungs between them.
    Ladder,
    /// Much of its cell shows through it, as with grass, a sign or spikes.
    Sparse,
    /// It hides nothing.
    Clear,
}

/// What is measured of a tile's picture.
#[derive(Clone, Copy)]
pub struct Art {
    pub look: Look,
    /// The share of its pixels that are opaque.
    pub coverage: f32,
    /// The same for its top row.
    pub top_coverage: f32,
    /// The average of its pixels, without the clear ones.
    pub color: Option<Color>,
    /// Whether it looks like a mark for the editor: it is see-through, or nearly all one colour.
    pub is_marker: bool,
}

impl Art {
    /// `None` for an IntGrid value, and for a very large tile.
    pub fn of(tile: &LevelTile) -> Option<Self> {
        let picture = tile_picture(tile).filter(|picture| picture.pixels().len() <= MAX_PIXELS)?;
        let rows = row_coverage(&picture);
        let middle = picture.pixel(picture.width() / 2, picture.height() / 2);
        let alike = picture.pixels().iter().filter(|&&color| color == middle).count();
        Some(Self {
            look: look_of(tile, &picture, &rows),
            coverage: mean(&rows),
            top_coverage: rows[0],
            color: mean_color(&picture),
            is_marker: (1..MIN_ALPHA).contains(&middle.a) || alike * 10 >= picture.pixels().len() * 9,
        })
    }

    /// Whether it is a block with a flat top.
    pub fn is_square(self) -> bool {
        self.look == Look::Block && self.top_coverage >= 0.7
    }
}

fn mean(values: &[f32]) -> f32 {
    values.iter().sum::<f32>() / values.len().max(1) as f32
}

/// `rows` has the share of each row's pixels that are opaque.
fn look_of(tile: &LevelTile, picture: &Picture, rows: &[f32]) -> Look {
    let (upper, lower) = rows.split_at(rows.len() / 2);
    let widest = |rows: &[f32]| rows.iter().copied().fold(0.0, f32::max);
    let filled = Vec::from_iter(rows.iter().copied().filter(|&share| share > 0.0));
    let is_rectangle = widest(rows) >= 0.5 && mean(&filled) >= 0.9 * widest(rows);
    match () {
        () if filled.is_empty() => Look::Clear,
        () if has_rails_and_rungs(picture) => Look::Ladder,
        // A rounded corner takes less than that from a block.
        () if rows[rows.len() - 1] > rows[0] && mean(rows) < 0.86 && looks_like_slope(tile) => Look::Slope,
        () if widest(&upper[..upper.len().div_ceil(2)]) >= 0.75 && mean(rows) <= 0.45 && mean(lower) <= 0.2 => {
            Look::Ledge
        }
        () if mean(rows) < 0.65 && rows[0] < 0.75 && !is_rectangle => Look::Sparse,
        () => Look::Block,
    }
}

/// The share of each row's pixels that are opaque.
fn row_coverage(picture: &Picture) -> Vec<f32> {
    let rows = picture.pixels().chunks(picture.width() as usize);
    rows.map(|row| row.iter().filter(|color| color.a >= MIN_ALPHA).count() as f32 / row.len() as f32).collect()
}

fn has_rails_and_rungs(picture: &Picture) -> bool {
    let is_opaque = |x, y| picture.pixel(x, y).a >= MIN_ALPHA;
    let full_columns = Vec::from_iter((0..picture.width()).filter(|&x| (0..picture.height()).all(|y| is_opaque(x, y))));
    let gaps = Vec::from_iter(full_columns.windows(2).filter(|pair| pair[1] > pair[0] + 1));
    let [&[left, right]] = gaps[..] else { return false };
    let rungs = (0..picture.height()).filter(|&y| (left..right).all(|x| is_opaque(x, y))).count();
    (right - left) * 4 >= picture.width() && (0.1..=0.8).contains(&(rungs as f32 / picture.height() as f32))
}

fn mean_color(picture: &Picture) -> Option<Color> {
    let drawn = Vec::from_iter(picture.pixels().iter().filter(|color| color.a > 0));
    let mean = |channel: fn(&Color) -> u8| {
        drawn.iter().map(|color| usize::from(channel(color))).sum::<usize>().checked_div(drawn.len()).map(|it| it as u8)
    };
    Some(Color::rgba(mean(|it| it.r)?, mean(|it| it.g)?, mean(|it| it.b)?, 255))
}

/// The sum of the differences in red, green and blue.
pub fn distance(a: Color, b: Color) -> u32 {
    [a.r.abs_diff(b.r), a.g.abs_diff(b.g), a.b.abs_diff(b.b)].into_iter().map(u32::from).sum()
}

/// Whether a colour is the blue of water, or the red of lava.
pub fn is_liquid(color: Color) -> bool {
    let [red, green, blue] = [color.r, color.g, color.b].map(i32::from);
    blue > red + 60 && blue + 10 >= green || red > 150 && red > green + 70 && red > blue + 90
}
