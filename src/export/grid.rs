//! Recognises frames that are the cells of a grid.

use std::sync::Arc;

use glam::{UVec2, uvec2};

use super::tree::Record;
use crate::geometry::PixelRect;
use crate::sprite::{CSpriteFrame, Turn};

pub(super) struct Grid {
    cell: UVec2,
    margin: u32,
    spacing: u32,
    /// How many of the sheet's first frames are its cells.
    pub count: usize,
    /// Whether those are all that fit on the image.
    is_full: bool,
}

impl Grid {
    /// The grid whose cells are all of the frames, or whose every cell is among the first of them.
    pub fn of(frames: &[CSpriteFrame]) -> Option<Self> {
        let [first, second, ..] = frames else { return None };
        let (image, area, next) = (&first.look.piece.image, first.look.piece.area, second.look.piece.area);
        let (cell, margin) = (area.size(), area.x);
        let spacing = match next.y == margin {
            _ if area.is_empty() => return None,
            true => next.x.checked_sub(margin + cell.x)?,
            false => next.y.checked_sub(margin + cell.y)?,
        };
        let pitch = cell + spacing;
        let size = (image.size() + spacing).saturating_sub(UVec2::splat(margin)) / pitch;
        let is_cell = |(index, frame): &(u32, &CSpriteFrame)| {
            let (piece, corner) = (&frame.look.piece, margin + uvec2(index % size.x, index / size.x) * pitch);
            let is_plain = piece.turn == Turn::None && frame.look.canvas == cell;
            is_plain && Arc::ptr_eq(&piece.image, image) && piece.area == PixelRect::at(corner, cell)
        };
        let count = (0..size.x * size.y).zip(frames).take_while(is_cell).count();
        let is_full = count == (size.x * size.y) as usize;
        (count > 1 && (is_full || count == frames.len())).then_some(Self { cell, margin, spacing, count, is_full })
    }

    pub fn record(&self) -> Record {
        let stated = |gap: u32| Some(gap).filter(|&gap| gap > 0);
        Record::default()
            .number("width", self.cell.x)
            .number("height", self.cell.y)
            .maybe(stated(self.margin), |grid, margin| grid.number("margin", margin))
            .maybe(stated(self.spacing), |grid, spacing| grid.number("spacing", spacing))
            .maybe((!self.is_full).then_some(self.count), |grid, count| grid.number("count", count))
    }
}
