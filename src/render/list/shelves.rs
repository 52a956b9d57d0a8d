//! Finds room for rectangles on a page, in rows, one at a time. The page may grow without moving any.

use glam::{UVec2, uvec2};

#[derive(Default)]
pub(crate) struct Shelves {
    rows: Vec<Row>,
    /// Of all rows together.
    height: u32,
}

struct Row {
    y: u32,
    height: u32,
    filled: u32,
}

impl Shelves {
    /// The corner of a free rectangle of `size` on a page that is now `page` large.
    pub fn allocate(&mut self, size: UVec2, page: UVec2) -> Option<UVec2> {
        let can_open = size.x <= page.x && self.height + size.y <= page.y;
        // A much taller row is only used when no new one fits.
        let tallest = if can_open { size.y + size.y / 2 } else { u32::MAX };
        let fits = |row: &&mut Row| (size.y..=tallest).contains(&row.height) && row.filled + size.x <= page.x;
        if let Some(row) = self.rows.iter_mut().filter(fits).min_by_key(|row| row.height) {
            row.filled += size.x;
            return Some(uvec2(row.filled - size.x, row.y));
        }
        can_open.then(|| {
            self.rows.push(Row { y: self.height, height: size.y, filled: size.x });
            self.height += size.y;
            uvec2(0, self.height - size.y)
        })
    }
}
