//! Draws a list in the window, by whichever renderer is faster there.

mod gl;
mod gpu;
mod software;

use glam::UVec2;
use macroquad::miniquad::window;

use self::gl::with_context;
use self::gpu::Gpu;
use self::software::Software;
use super::letterbox;
use crate::app::renderer_kind::RendererKind;
use crate::base::error::{Error, Result};
use crate::base::geometry::Rect;
use crate::base::picture::Picture;
use crate::render::list::DrawList;

/// Draws a [`DrawList`] in macroquad's window. [`App`](crate::App) has one; this is for a loop of your own.
///
/// Make one inside the window and keep it: what it holds on the GPU is freed only when the window closes.
pub struct Renderer {
    kind: RendererKind,
    /// Also used to put the software renderer's pictures on the window.
    gpu: Gpu,
    /// Also used for whatever is too large for the GPU's textures.
    software: Software,
    /// The size of the last picture drawn.
    size: Option<UVec2>,
}

impl Renderer {
    /// Creates a renderer of the kind [`RendererKind::Auto`]. Fails if the window has no OpenGL that can run its shader.
    pub fn new() -> Result<Self> {
        Self::of_kind(RendererKind::Auto)
    }

    /// Creates a renderer of that kind. [`RendererKind::Gpu`] also fails on OpenGL 2, which cannot draw instances.
    pub fn of_kind(kind: RendererKind) -> Result<Self> {
        with_context(|gl| {
            let gpu = Gpu::new(gl)?;
            let kind = match kind {
                RendererKind::Gpu if !gpu.has_instancing => {
                    return Err(Error::new("the GPU renderer needs OpenGL 3; the software renderer runs on this one"));
                }
                RendererKind::Auto if !gpu.has_instancing => RendererKind::Software,
                // Unoptimised, the software renderer is far slower than any emulator.
                RendererKind::Auto if !cfg!(unoptimised) && is_emulated(&gl::driver_name(gl)) => RendererKind::Software,
                RendererKind::Auto => RendererKind::Gpu,
                chosen => chosen,
            };
            Ok(Self { kind, gpu, software: Software::new(gl), size: None })
        })
    }

    /// The kind in use, which is never [`RendererKind::Auto`].
    ///
    /// While the art or a view is larger than the GPU's textures can be, the software renderer stands in for it.
    pub fn kind(&self) -> RendererKind {
        self.kind
    }

    /// Draws the list over what macroquad has drawn so far, centred and at the largest whole scale that fits.
    ///
    /// With a clear [`View::background`](crate::View::background), that earlier drawing shows through.
    pub fn draw(&mut self, list: &DrawList) {
        self.size = Some(list.size);
        let area = letterbox::current(list.size);
        if self.gpu_draws(list) {
            with_context(|gl| self.gpu.draw(gl, list, area));
        } else {
            with_context(|gl| self.software.draw(gl, &mut self.gpu, list, area));
        }
    }

    /// Where the last picture was drawn, in the units of macroquad's own drawing functions.
    pub fn viewport(&self) -> Rect {
        let area = self.size.map(letterbox::current).unwrap_or_default();
        Rect::between(area.min() / window::dpi_scale(), area.max() / window::dpi_scale())
    }

    /// Draws the list at the game's own resolution. Reading that back from a GPU is slow: use it in tests.
    pub fn to_picture(&mut self, list: &DrawList) -> Picture {
        if self.gpu_draws(list) { with_context(|gl| self.gpu.read_back(gl, list)) } else { list.to_picture() }
    }

    fn gpu_draws(&self, list: &DrawList) -> bool {
        self.kind == RendererKind::Gpu && self.gpu.can_hold(list)
    }
}

/// Whether the OpenGL driver of that name runs on the processor.
fn is_emulated(driver: &str) -> bool {
    const EMULATORS: [&str; 6] =
        ["llvmpipe", "softpipe", "swiftshader", "software rasterizer", "software renderer", "basic render driver"];
    let driver = driver.to_ascii_lowercase();
    EMULATORS.iter().any(|name| driver.contains(name))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn emulators_are_told_from_real_drivers_that_also_mention_llvm() {
        for name in ["llvmpipe (LLVM 15.0.6, 256 bits)", "D3D12 (Microsoft Basic Render Driver)", "Google SwiftShader"]
        {
            assert!(is_emulated(name), "{name}");
        }
        for name in ["AMD Radeon RX 6600 (navi23, LLVM 15.0.6, DRM 3.49)", "D3D12 (NVIDIA GeForce RTX 3060)", ""] {
            assert!(!is_emulated(name), "{name}");
        }
    }
}
