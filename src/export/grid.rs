//! Recognises frames that are the cells of a grid.

use std::sync::Arc;

use glam::{UVec2, uvec2};

use super::tree::Record;
use crate::base::geometry::PixelRect;
use crate::model::sprite::{CSpriteFrame, Turn};

pub(super) struct DetectedGrid {
    cell: UVec2,
    margin: u32,
    spacing: u32,
    /// How many of the sheet's first frames are its cells.
    pub count: usize,
    /// The number of cells in each row. `None` if the cells fill the image.
    row_lengths: Option<Vec<u32>>,
}

impl DetectedGrid {
    /// Finds a grid if all the frames are its cells, with rows that may end early, or if the first frames fill it.
    pub fn of(frames: &[CSpriteFrame]) -> Option<Self> {
        let [first, second, ..] = frames else { return None };
        let image = &first.look.piece.image;
        let (area, next) = (first.look.piece.area, second.look.piece.area);
        let cell = area.size();
        let margin = area.x;
        let spacing = match next.y == margin {
            _ if area.is_empty() => return None,
            true => next.x.checked_sub(margin + cell.x)?,
            false => next.y.checked_sub(margin + cell.y)?,
        };
        let pitch = cell + spacing;
        let size = (image.size() + spacing).saturating_sub(UVec2::splat(margin)) / pitch;
        let mut lengths: Vec<u32> = Vec::new();
        for look in frames.iter().map(|frame| &frame.look) {
            let piece = &look.piece;
            let row = piece.area.y.saturating_sub(margin) / pitch.y;
            let column = lengths.get(row as usize).copied().unwrap_or(0);
            let is_plain = piece.turn == Turn::None && look.canvas == cell && Arc::ptr_eq(&piece.image, image);
            let is_next = piece.area == PixelRect::at(margin + uvec2(column, row) * pitch, cell);
            if !is_plain || !is_next || row as usize + 1 < lengths.len() {
                break;
            }
            lengths.resize(row as usize + 1, 0);
            lengths[row as usize] += 1;
        }
        let count = lengths.iter().sum::<u32>() as usize;
        let is_full = count == (size.x * size.y) as usize;
        let grid = Self { cell, margin, spacing, count, row_lengths: (!is_full).then_some(lengths) };
        (count > 1 && (is_full || count == frames.len())).then_some(grid)
    }

    pub fn record(&self) -> Record {
        let stated = |gap: u32| Some(gap).filter(|&gap| gap > 0);
        Record::default()
            .number("width", self.cell.x)
            .number("height", self.cell.y)
            .if_some(stated(self.margin), |grid, margin| grid.number("margin", margin))
            .if_some(stated(self.spacing), |grid, spacing| grid.number("spacing", spacing))
            .if_some(self.row_lengths.as_ref(), |grid, lengths| grid.numbers("row_lengths", lengths))
    }
}
