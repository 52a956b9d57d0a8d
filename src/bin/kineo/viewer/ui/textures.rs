//! Textures of one version of a sheet, made as they come into view.

use std::collections::HashMap;
use std::rc::Rc;

use egui::{Color32, ColorImage, Context, Painter, Rect, TextureFilter, TextureHandle, TextureId, TextureOptions};
use egui::{pos2, vec2};
use kineo::tools::frame_source;
use kineo::{CSpriteFrame, Picture, SpriteSheet};

use super::camera::to_egui;
use super::pages::Pages;

const THUMBNAIL_SIDE: u32 = 128;
/// When the textures of whole frames hold more pixels than this, they are all freed.
const MAX_FRAME_PIXELS: usize = 1 << 27;
pub const WHOLE_TEXTURE: Rect = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));

/// A frame's texture is keyed by the frame's index, and an image's by the index of the first frame on it.
#[derive(Default)]
pub struct Textures {
    frames: HashMap<usize, TextureHandle>,
    frame_pixels: usize,
    /// Each with the part of the canvas that it shows. `None` for a blank frame.
    thumbnails: HashMap<usize, Option<(TextureHandle, Rect)>>,
    images: HashMap<usize, TextureHandle>,
    pages: Option<Rc<Pages>>,
    checkers: Option<TextureHandle>,
}

impl Textures {
    pub fn frame(&mut self, egui: &Context, frame: &CSpriteFrame) -> TextureId {
        if !self.frames.contains_key(&frame.sheet_index()) {
            if self.frame_pixels > MAX_FRAME_PIXELS {
                self.frames.clear();
                self.frame_pixels = 0;
            }
            self.frame_pixels += frame.width() as usize * frame.height() as usize;
        }
        self.frames.entry(frame.sheet_index()).or_insert_with(|| upload_whole(egui, &frame.picture())).id()
    }

    pub fn image(&mut self, egui: &Context, first: &CSpriteFrame) -> TextureId {
        self.images.entry(first.sheet_index()).or_insert_with(|| upload_whole(egui, frame_source(first).0)).id()
    }

    pub fn pages(&mut self, sheet: &SpriteSheet) -> Rc<Pages> {
        self.pages.get_or_insert_with(|| Rc::new(Pages::of(sheet))).clone()
    }

    fn thumbnail(&mut self, egui: &Context, frame: &CSpriteFrame) -> Option<(TextureId, Rect)> {
        let make =
            || frame.opaque_bounds().map(|part| (upload(egui, &frame.picture(), part, THUMBNAIL_SIDE), to_egui(part)));
        self.thumbnails.entry(frame.sheet_index()).or_insert_with(make).as_ref().map(|(it, part)| (it.id(), *part))
    }

    /// The part of the canvas in which those frames have visible pixels.
    pub fn extent<'a>(&mut self, egui: &Context, frames: impl IntoIterator<Item = &'a CSpriteFrame>) -> Option<Rect> {
        frames.into_iter().filter_map(|frame| self.thumbnail(egui, frame)).map(|(_, part)| part).reduce(Rect::union)
    }

    /// Paints a frame so that `extent` of its canvas, and all of its visible pixels, fit in `room`.
    pub fn paint_thumbnail(&mut self, painter: &Painter, frame: &CSpriteFrame, extent: Option<Rect>, room: Rect) {
        let Some((texture, part)) = self.thumbnail(painter.ctx(), frame) else { return };
        let extent = extent.map_or(part, |it| it.union(part));
        let density = painter.pixels_per_point();
        let fit = (room.size() / extent.size()).min_elem() * density;
        let scale = if fit >= 1.0 { fit.floor().min(4.0 * density) } else { fit } / density;
        let corner = ((room.center() + (part.min - extent.center()) * scale) * density).round() / density;
        painter.image(texture, Rect::from_min_size(corner, part.size() * scale), WHOLE_TEXTURE, Color32::WHITE);
    }

    /// Paints the checkerboard that shows where art is clear, in squares of `side` points.
    pub fn paint_checkers(&mut self, painter: &Painter, rect: Rect, side: f32, has_light_background: bool) {
        let make = || {
            let pixels = [255, 232, 232, 255].map(Color32::from_gray).into();
            painter.ctx().load_texture("checkers", ColorImage::new([2, 2], pixels), TextureOptions::NEAREST_REPEAT)
        };
        let squares = Rect::from_min_size(pos2(0.0, 0.0), rect.size() / vec2(side, side) / 2.0);
        let tint = if has_light_background { Color32::from_gray(226) } else { Color32::from_rgb(68, 71, 82) };
        painter.image(self.checkers.get_or_insert_with(make).id(), rect, squares, tint);
    }
}

fn upload_whole(egui: &Context, picture: &Picture) -> TextureHandle {
    let whole = kineo::Rect::new(0.0, 0.0, picture.width() as f32, picture.height() as f32);
    upload(egui, picture, whole, egui.input(|it| it.max_texture_side) as u32)
}

/// A part that is larger than `largest_side` is shown with fewer pixels.
fn upload(egui: &Context, picture: &Picture, part: kineo::Rect, largest_side: u32) -> TextureHandle {
    let [x, y, width, height] = [part.x, part.y, part.width.max(1.0), part.height.max(1.0)].map(|it| it as u32);
    let stride = width.max(height).div_ceil(largest_side) as usize;
    let size = [width, height].map(|side| (side as usize).div_ceil(stride));
    let mut bytes = Vec::with_capacity(size[0] * size[1] * 4);
    for y in (y..y + height).step_by(stride) {
        let start = y as usize * picture.width() as usize + x as usize;
        match picture.pixels().get(start..start + width as usize) {
            Some(row) if stride == 1 => bytes.extend_from_slice(bytemuck::cast_slice(row)),
            Some(row) => bytes.extend(row.iter().step_by(stride).flat_map(bytemuck::bytes_of)),
            None => bytes.resize(bytes.len() + size[0] * 4, 0),
        }
    }
    let options = TextureOptions { minification: TextureFilter::Linear, ..TextureOptions::NEAREST };
    egui.load_texture("art", ColorImage::from_rgba_unmultiplied(size, &bytes), options)
}
