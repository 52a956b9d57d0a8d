//! The software renderer in the window: it makes every pixel, and OpenGL only shows them.

use glam::UVec2;
use macroquad::miniquad::{RenderingBackend, TextureId};

use super::gl::Blitter;
use super::gpu::{Gpu, texture_params};
use crate::base::color::Color;
use crate::base::geometry::Rect;
use crate::render::Rasterizer;
use crate::render::list::DrawList;

pub(super) struct Software {
    rasterizer: Rasterizer,
    /// For opaque pictures, where the driver allows it.
    blitter: Option<Blitter>,
    /// For all other pictures, which a shader draws onto the window.
    texture: Option<TextureId>,
}

impl Software {
    pub fn new(gl: &mut dyn RenderingBackend) -> Self {
        Self { rasterizer: Rasterizer::new(), blitter: Blitter::new(gl), texture: None }
    }

    /// Draws the list over `area` of the window.
    pub fn draw(&mut self, gl: &mut dyn RenderingBackend, gpu: &mut Gpu, list: &DrawList, area: Rect) {
        // Draw at the window's resolution, since an emulated OpenGL scales several times more slowly than it copies.
        let wanted = area.size().as_uvec2();
        // A window that is larger than any texture gets fewer pixels, stretched.
        let size = (wanted / wanted.max_element().div_ceil(gpu.largest_texture)).max(UVec2::ONE);
        let frame = self.rasterizer.draw(list, size, Color::CLEAR);
        if let Some(blitter) = self.blitter.as_mut().filter(|_| frame.is_opaque() && size == wanted) {
            return blitter.show(gl, frame.finish_as_bgra(), area);
        }
        let old = self.texture.take_if(|texture| gl.texture_size(*texture) != size.into());
        let texture = *self.texture.get_or_insert_with(|| gl.new_render_texture(texture_params(size)));
        // Delete the old texture last. The new one could otherwise reuse its id, which miniquad may think is still bound.
        if let Some(old) = old {
            gl.delete_texture(old);
        }
        gl.texture_update(texture, frame.finish().bytes());
        gpu.show(gl, texture, area);
    }
}
