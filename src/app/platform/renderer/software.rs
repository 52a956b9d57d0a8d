//! The software renderer in the window: it makes every pixel, and OpenGL only shows them.

use glam::UVec2;
use macroquad::miniquad::{RenderingBackend, TextureId};

use super::gl::Copier;
use super::gpu::{Gpu, parameters};
use crate::base::color::Color;
use crate::base::geometry::Rect;
use crate::render::Rasterizer;
use crate::render::list::DrawList;

pub(super) struct Software {
    rasterizer: Rasterizer,
    /// For opaque pictures, where the driver allows it.
    copier: Option<Copier>,
    /// For the others, which a shader lays on the window.
    texture: Option<TextureId>,
}

impl Software {
    pub fn new(gl: &mut dyn RenderingBackend) -> Self {
        Self { rasterizer: Rasterizer::new(), copier: Copier::new(gl), texture: None }
    }

    /// Draws the list over `area` of the window.
    pub fn draw(&mut self, gl: &mut dyn RenderingBackend, gpu: &mut Gpu, list: &DrawList, area: Rect) {
        // At the window's resolution, as an emulated OpenGL scales several times as slowly as it copies.
        let wanted = area.size().as_uvec2();
        // A window that is larger than any texture gets fewer pixels, stretched.
        let size = (wanted / wanted.max_element().div_ceil(gpu.largest_texture)).max(UVec2::ONE);
        let frame = self.rasterizer.draw(list, size, Color::CLEAR);
        if let Some(copier) = self.copier.as_mut().filter(|_| frame.is_opaque() && size == wanted) {
            return copier.show(gl, frame.finish_as_bgra(), area);
        }
        let old = self.texture.take_if(|texture| gl.texture_size(*texture) != size.into());
        let texture = *self.texture.get_or_insert_with(|| gl.new_render_texture(parameters(size)));
        // Only now, or the new one could get its name, which miniquad may think still bound.
        old.into_iter().for_each(|old| gl.delete_texture(old));
        gl.texture_update(texture, frame.finish().bytes());
        gpu.show(gl, texture, area);
    }
}
