//! The picture that planes are laid on, each scaled and slid by its own amount.
//!
//! When it is enlarged, most rows repeat the one above. Those are left alone until the end, and then copied once.

use fearless_simd::{Level, Simd, dispatch};
use glam::UVec2;

use super::brush::Brush;
use super::quads::{RowBuffer, clip};
use crate::base::color::Color;
use crate::base::geometry::{PixelRect, Rect};
use crate::base::picture::Picture;
use crate::render::list::Placement;

pub(crate) struct Frame {
    level: Level,
    picture: Picture,
    /// For each row, whether it may differ from the one above.
    is_own: Vec<bool>,
}

/// The plane's column or row under the centre of one of the frame's.
fn plane_pixel(place: &Placement, axis: usize, pixel: u32) -> u32 {
    let along = (pixel as f32 + 0.5 - place.origin[axis]) / place.scale[axis] - place.area.min()[axis];
    ((along + 0.25 / place.area.size()[axis]) as u32).min(place.area.size()[axis] as u32 - 1)
}

impl Frame {
    pub(super) fn new(level: Level) -> Self {
        Self { level, picture: Picture::default(), is_own: Vec::new() }
    }

    /// Starts a picture. Next [note the rows](Self::note_rows) of its planes, [`fill`](Self::fill) it, and lay them.
    pub(super) fn begin(&mut self, size: UVec2) {
        self.picture.resize(size);
        self.is_own.clear();
        self.is_own.extend((0..size.y).map(|y| y == 0));
    }

    /// Notes the rows at which a plane starts, changes and ends.
    pub(super) fn note_rows(&mut self, place: Placement, reach: Rect) {
        let (area, mut above) = (clip(reach.min(), reach.max(), self.picture.size()), None);
        for y in area.y..area.y + area.height {
            let row = plane_pixel(&place, 1, y);
            self.is_own[y as usize] |= above.replace(row) != Some(row) || place.scale.y <= 1.0;
        }
        if let Some(below) = self.is_own.get_mut((area.y + area.height) as usize) {
            *below = true;
        }
    }

    pub(super) fn fill(&mut self, color: Color) {
        for (y, _) in (0..).zip(&self.is_own).filter(|(_, is_own)| **is_own) {
            self.picture.row_mut(y).fill(color);
        }
    }

    /// To draw a noted plane straight on, when it is neither scaled nor slid.
    pub(super) fn picture_mut(&mut self) -> &mut Picture {
        &mut self.picture
    }

    /// Paints a noted plane over the part `reach`.
    pub(super) fn lay(&mut self, plane: &Picture, place: Placement, reach: Rect, room: &mut RowBuffer) {
        let area = clip(reach.min(), reach.max(), self.picture.size());
        room.fit(self.picture.width());
        let columns = &mut room.columns[..area.width as usize];
        columns.iter_mut().zip(area.x..).for_each(|(column, x)| *column = plane_pixel(&place, 0, x));
        dispatch!(self.level, simd => self.lay_with(simd, plane, &place, area, room));
    }

    #[inline(always)]
    fn lay_with<S: Simd>(
        &mut self,
        simd: S,
        plane: &Picture,
        place: &Placement,
        area: PixelRect,
        room: &mut RowBuffer,
    ) {
        let (brush, mut gathered, mut inked) = (Brush::new(simd, Color::WHITE), None, 0..0);
        for y in area.y..area.y + area.height {
            if !self.is_own[y as usize] {
                continue;
            }
            let row = plane_pixel(place, 1, y);
            if gathered.replace(row) != Some(row) {
                let (colors, columns) = (plane.row(row), &room.columns[..area.width as usize]);
                let first = colors.iter().position(|color| color.a > 0).unwrap_or(colors.len());
                let end = first + colors[first..].iter().rposition(|color| color.a > 0).map_or(0, |last| last + 1);
                let [first, end] = [first, end].map(|edge| columns.partition_point(|&x| (x as usize) < edge));
                inked = first..end;
                room.gather(colors, first..end);
            }
            let start = y as usize * self.picture.width() as usize + area.x as usize + inked.start;
            brush.paint::<false>(&mut self.picture.pixels_mut()[start..], &room.colors[inked.start..], inked.len());
        }
    }

    /// The whole picture.
    pub fn finish(&mut self) -> &mut Picture {
        self.finish_with(|_| {});
        &mut self.picture
    }

    /// Changes each row that was drawn, and copies it to those that repeat it.
    fn finish_with(&mut self, mut change: impl FnMut(&mut [Color])) {
        let width = self.picture.width() as usize;
        for (y, &is_own) in self.is_own.iter().enumerate() {
            if is_own {
                change(self.picture.row_mut(y as u32));
            } else {
                self.picture.pixels_mut().copy_within((y - 1) * width..y * width, y * width);
            }
        }
    }
}

#[cfg(any(test, feature = "window"))]
impl Frame {
    /// Whether nothing that is behind it would show.
    pub fn is_opaque(&self) -> bool {
        let mut rows = (0..).zip(&self.is_own).filter(|(_, is_own)| **is_own);
        // A whole row at a time, with no early exit, so that it compiles to vector instructions.
        let common = |row: &[Color]| row.iter().fold(u32::MAX, |bits, &color| bits & bytemuck::cast::<_, u32>(color));
        rows.all(|(y, _)| bytemuck::cast::<_, Color>(common(self.picture.row(y))).a == 255)
    }

    /// In place of [`finish`](Self::finish): the whole picture as blue, green, red and alpha, as windows keep theirs.
    pub fn finish_as_bgra(&mut self) -> &[u8] {
        let level = self.level;
        self.finish_with(|row| dispatch!(level, simd => super::brush::swap_red_and_blue(simd, row)));
        self.picture.bytes()
    }
}
