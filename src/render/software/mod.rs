//! The software renderer. It picks the same texel for each pixel as the GPU's shader does.
//!
//! Whatever takes a `Simd` must be inlined into the `dispatch!` above it, and so stay out of closures: only there is
//! it compiled for the instructions that were chosen.

mod brush;
mod frame;
mod hidden;
mod quads;
#[cfg(test)]
mod tests;

use fearless_simd::Level;
use glam::{UVec2, Vec2};

use self::frame::Frame;
use self::hidden::Coverage;
use self::quads::{Canvas, RowBuffer};
use crate::base::color::Color;
use crate::base::picture::Picture;
use crate::render::list::{DrawList, Page, Pass, Quad};
use crate::world::World;

/// The most that a picture is enlarged to, in pixels a side.
const MAX_SIDE: u32 = 16_384;
/// With fewer quads than this over the average pixel, drawing the hidden ones costs less than finding them.
const HEAVY_OVERDRAW: u64 = 8;

impl DrawList {
    /// Draws the quads with no window, at the game's own resolution.
    pub fn to_picture(&self) -> Picture {
        self.to_enlarged_picture(1)
    }

    /// Draws the quads as a window of `scale` times the game's size does. There a view can move by less than a
    /// game pixel.
    ///
    /// The scale is lowered until the picture is at most 16,384 pixels a side.
    pub fn to_enlarged_picture(&self, scale: u32) -> Picture {
        let scale = scale.min(MAX_SIDE / self.size.max_element()).max(1);
        let mut rasterizer = Rasterizer::new();
        std::mem::take(rasterizer.draw(self, self.size * scale, self.gaps).finish())
    }
}

impl World {
    /// What its views show now, drawn with no window. For many frames, keeping a [`DrawList`] is faster.
    pub fn screenshot(&self) -> Picture {
        let mut list = DrawList::new();
        list.build(self, 1.0);
        list.to_picture()
    }
}

/// Draws a [`DrawList`] on the CPU. It reuses its buffers, so a steady frame allocates nothing.
pub(crate) struct Rasterizer {
    frame: Frame,
    /// Where each plane is drawn, at the game's own resolution.
    plane: Picture,
    painter: Painter,
}

/// Draws the quads of one plane.
struct Painter {
    level: Level,
    coverage: Coverage,
    row_buffer: RowBuffer,
}

impl Rasterizer {
    /// Uses the widest vector instructions that this processor has.
    pub fn new() -> Self {
        Self::at_level(Level::new())
    }

    fn at_level(level: Level) -> Self {
        let painter = Painter { level, coverage: Coverage::default(), row_buffer: RowBuffer::default() };
        Self { frame: Frame::new(level), plane: Picture::default(), painter }
    }

    /// Draws the list at that size, over `backdrop`.
    pub fn draw(&mut self, list: &DrawList, size: UVec2, backdrop: Color) -> &mut Frame {
        let Self { frame, plane, painter } = self;
        let passes = || list.passes(size.as_vec2() / list.size.as_vec2()).enumerate();
        // A pass that is neither scaled nor shifted is drawn straight onto the frame.
        let needs_no_plane =
            |index: usize, pass: &Pass| pass.placement.is_all_of(size) && (pass.background.a == 0 || index == 0);

        frame.begin(size);
        for (index, pass) in passes() {
            let reach = if needs_no_plane(index, &pass) { pass.placement.clip } else { list.reach(&pass) };
            frame.note_rows(pass.placement, reach);
        }
        let first = passes().next().filter(|(index, pass)| needs_no_plane(*index, pass) && pass.background.a > 0);
        frame.fill(first.map_or(backdrop, |(_, pass)| pass.background));

        for (index, pass) in passes() {
            let quads = &list.instances()[pass.quads.clone()];
            let area = pass.placement.area;
            if needs_no_plane(index, &pass) {
                painter.draw(Canvas { picture: frame.picture_mut(), corner: Vec2::ZERO }, list.pages(), quads);
            } else {
                plane.resize(area.size().as_uvec2());
                plane.pixels_mut().fill(pass.background);
                painter.draw(Canvas { picture: plane, corner: area.min() }, list.pages(), quads);
                frame.composite(plane, pass.placement, list.reach(&pass), &mut painter.row_buffer);
            }
        }
        frame
    }
}

impl Painter {
    fn draw(&mut self, mut canvas: Canvas, pages: &[Page], quads: &[Quad]) {
        let pixels = canvas.picture.pixels().len() as u64;
        let painted: u64 =
            quads.iter().map(|quad| (u64::from(quad.size[0]) * u64::from(quad.size[1])).min(pixels)).sum();
        let visible =
            (painted > HEAVY_OVERDRAW * pixels).then(|| self.coverage.visible(self.level, &canvas, pages, quads));
        canvas.draw(self.level, pages, quads, visible, &mut self.row_buffer);
    }
}
