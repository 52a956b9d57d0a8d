//! Where the frames are on one image.

use glam::UVec2;

use super::axis::Cells;
use super::ink::Ink;
use crate::base::geometry::PixelRect;

#[derive(Clone, PartialEq)]
pub(crate) enum Layout {
    /// One frame.
    Whole,
    /// Columns and rows.
    Grid([Cells; 2]),
    /// Frames of differing sizes, row by row.
    Irregular(Vec<Vec<PixelRect>>),
}

/// Frames that play one after another.
pub(crate) struct Row {
    pub areas: Vec<PixelRect>,
    /// How many frames there are up to the last that is not blank.
    pub drawn: usize,
}

impl Layout {
    /// As many cells as fit, from the top-left corner. `cell` must not be empty.
    pub fn tiling(image: UVec2, cell: UVec2) -> Self {
        Self::Grid([Cells::tiling(image.x, cell.x), Cells::tiling(image.y, cell.y)])
    }

    /// The number of frames, including blank cells.
    pub fn count(&self) -> u64 {
        match self {
            Self::Whole => 1,
            Self::Grid([columns, rows]) => u64::from(columns.count) * u64::from(rows.count),
            Self::Irregular(rows) => rows.iter().map(|row| row.len() as u64).sum(),
        }
    }

    /// The size of all of its frames on an image of that size, if they have one.
    pub fn cell(&self, image: UVec2) -> Option<UVec2> {
        match self {
            Self::Whole => Some(image),
            Self::Grid([columns, rows]) => Some(UVec2::new(columns.size, rows.size)),
            Self::Irregular(_) => None,
        }
    }

    /// The frames on an image of that size, row by row.
    pub fn areas(&self, image: UVec2) -> Vec<Vec<PixelRect>> {
        match self {
            Self::Whole => vec![vec![PixelRect::at(UVec2::ZERO, image)]],
            Self::Grid([columns, rows]) => {
                let cell = |x, y| {
                    let (across, down) = (columns.span(x), rows.span(y));
                    PixelRect::new(across.start, down.start, across.end - across.start, down.end - down.start)
                };
                (0..rows.count).map(|y| (0..columns.count).map(|x| cell(x, y)).collect()).collect()
            }
            Self::Irregular(rows) => rows.clone(),
        }
    }

    /// The frames in reading order. A single column, which is a vertical strip, is one row.
    pub fn rows(&self, ink: &Ink) -> Vec<Row> {
        let mut rows = self.areas(ink.size);
        if rows.iter().all(|row| row.len() == 1) {
            rows = vec![rows.concat()];
        }
        let drawn = |areas: &[PixelRect]| areas.iter().rposition(|&area| !ink.is_blank(area)).map_or(0, |at| at + 1);
        rows.into_iter().map(|areas| Row { drawn: drawn(&areas), areas }).collect()
    }
}
