//! A shelf packer: it places rectangles on a page side by side, in rows. The page may grow without moving any.

use std::cmp::Reverse;

use glam::{UVec2, uvec2};

#[derive(Default)]
pub(crate) struct Shelves {
    /// The fullest first, so that a binary search finds the row that a rectangle fills best.
    rows: Vec<Row>,
    /// The bottom of the lowest row.
    height: u32,
}

struct Row {
    y: u32,
    height: u32,
    /// The width that is taken, from the left.
    filled: u32,
}

impl Shelves {
    /// Returns the corner of a free rectangle of `size`, on a page whose size is `page`.
    ///
    /// Tall rows are kept for tall rectangles that may come later, unless there is no room for a new row.
    pub fn allocate(&mut self, size: UVec2, page: UVec2) -> Option<UVec2> {
        let can_add_row = size.x <= page.x && self.height + size.y <= page.y;
        let max_height = if can_add_row { size.y + size.y / 2 } else { u32::MAX };
        let with_room = self.first_with_room(size.x, page.x)..self.rows.len();
        let suitable = with_room.filter(|&index| (size.y..=max_height).contains(&self.rows[index].height));
        match suitable.min_by_key(|&index| self.rows[index].height) {
            Some(index) => Some(self.add_to_row(index, size.x)),
            None => can_add_row.then(|| self.add_row(self.height, size)),
        }
    }

    /// Places a rectangle in the row that it fills best, if one has room. No earlier rectangle may have been shorter.
    #[cfg(feature = "cli")]
    pub fn add_to_fullest_row(&mut self, width: u32, page_width: u32) -> Option<UVec2> {
        let index = self.first_with_room(width, page_width);
        (index < self.rows.len()).then(|| self.add_to_row(index, width))
    }

    /// Starts a row at `y` with a rectangle of `size`, and returns that rectangle's corner.
    pub fn add_row(&mut self, y: u32, size: UVec2) -> UVec2 {
        self.height = self.height.max(y + size.y);
        self.rows.push(Row { y, height: size.y, filled: 0 });
        self.add_to_row(self.rows.len() - 1, size.x)
    }

    fn first_with_room(&self, width: u32, page_width: u32) -> usize {
        self.rows.partition_point(|row| row.filled + width > page_width)
    }

    fn add_to_row(&mut self, index: usize, width: u32) -> UVec2 {
        let mut row = self.rows.remove(index);
        let corner = uvec2(row.filled, row.y);
        row.filled += width;
        let index = self.rows.partition_point(|other| (Reverse(other.filled), other.y) < (Reverse(row.filled), row.y));
        self.rows.insert(index, row);
        corner
    }
}
