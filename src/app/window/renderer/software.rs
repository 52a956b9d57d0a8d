//! The software renderer in the window: it makes every pixel, and OpenGL only shows them.

use macroquad::miniquad::{RenderingBackend, TextureId};

use super::gl::Copier;
use super::gpu::{Gpu, parameters};
use crate::color::Color;
use crate::draw::DrawList;
use crate::geometry::Rect;
use crate::raster::Rasterizer;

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
        let size = area.size().as_uvec2();
        let frame = self.rasterizer.draw(list, size, Color::CLEAR);
        if let Some(copier) = self.copier.as_mut().filter(|_| frame.is_opaque()) {
            return copier.show(gl, frame.finish_as_bgra(), area);
        }
        if let Some(old) = self.texture.take_if(|texture| gl.texture_size(*texture) != size.into()) {
            gl.delete_texture(old);
        }
        let texture = *self.texture.get_or_insert_with(|| gl.new_render_texture(parameters(size)));
        gl.texture_update(texture, frame.finish().bytes());
        gpu.show(gl, texture, area);
    }
}
