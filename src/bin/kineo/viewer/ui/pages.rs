//! Lays a sheet's images out side by side, so that they can be shown as one picture.

use std::collections::{HashMap, HashSet};

use kineo::tools::frame_source;
use kineo::{Rect, SpriteSheet, Vec2, vec2};

pub struct Pages {
    /// For each image, the index of the first frame that is cut from it, and where the image lies.
    pub images: Vec<(usize, Rect)>,
    /// Where each frame lies.
    pub frames: Vec<Rect>,
    /// The indexes of the frames that are not blank, without those that repeat an earlier frame's area.
    pub cells: Vec<usize>,
    pub size: Vec2,
}

impl Pages {
    pub fn of(sheet: &SpriteSheet) -> Self {
        let mut images = Vec::new();
        let mut index_of_image = HashMap::new();
        let mut page_of_frame = Vec::new();
        for (index, frame) in sheet.frames().iter().enumerate() {
            let (image, _) = frame_source(frame);
            page_of_frame.push(*index_of_image.entry(std::ptr::from_ref(image)).or_insert_with(|| {
                images.push((index, Rect::new(0.0, 0.0, image.width() as f32, image.height() as f32)));
                images.len() - 1
            }));
        }
        let gap = (images.iter().map(|(_, it)| it.width.min(it.height)).fold(f32::MAX, f32::min) / 8.0).ceil();
        let area: f32 = images.iter().map(|(_, it)| (it.width + gap) * (it.height + gap)).sum();
        let row_width = (area * 2.0).sqrt();
        let mut at = Vec2::ZERO;
        let mut size = Vec2::ONE;
        for (_, rect) in &mut images {
            if at.x > 0.0 && at.x + rect.width > row_width {
                at = vec2(0.0, size.y + gap);
            }
            *rect = rect.moved(at);
            size = size.max(rect.max());
            at.x = rect.max().x + gap;
        }
        let on_pages = sheet.frames().iter().zip(page_of_frame);
        let frames: Vec<_> = on_pages.map(|(frame, page)| frame_source(frame).1.moved(images[page].1.min())).collect();
        let mut seen = HashSet::new();
        let mut is_first =
            |it: &Rect| it.width > 0.0 && seen.insert([it.x, it.y, it.width, it.height].map(f32::to_bits));
        let cells = (0..frames.len()).filter(|&index| is_first(&frames[index])).collect();
        Self { images, frames, cells, size }
    }
}
