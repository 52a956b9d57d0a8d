//! One typeface in any format, and the glyphs that have been made of it at one size.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use glam::vec2;

use crate::base::color::Color;
use crate::base::geometry::Rect;
use crate::base::picture::Picture;
use crate::model::sprite::Look;

/// The largest size of a font, in pixels.
pub(crate) const MAX_SIZE: f32 = 512.0;

/// A face's measures at one size, in whole pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Metrics {
    /// From the top of a line to its baseline.
    pub ascent: f32,
    /// From the baseline to the bottom of the line.
    pub descent: f32,
    /// The space between two lines.
    pub line_gap: f32,
    /// The part of each advance that is only the space before the next letter. A line's width leaves the last one out.
    pub letter_gap: f32,
}

impl Metrics {
    pub fn scaled(self, scale: f32) -> Self {
        Self {
            ascent: self.ascent * scale,
            descent: self.descent * scale,
            line_gap: self.line_gap * scale,
            letter_gap: self.letter_gap * scale,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Glyph {
    /// `None` for a space.
    pub look: Option<Arc<Look>>,
    /// Where the picture goes, in whole pixels from the pen, which is on the baseline.
    pub area: Rect,
    pub advance: f32,
}

impl Glyph {
    pub fn blank(advance: f32) -> Self {
        Self { advance, ..Self::default() }
    }
}

/// The glyphs of one font file. Sizes are in pixels.
pub(crate) trait Face: Send + Sync {
    /// The size that it was drawn for. An ordinary outline font has none.
    fn own_size(&self) -> Option<f32>;

    /// The nearest size at which it can be drawn.
    fn nearest_size(&self, wanted: f32) -> f32;

    fn metrics(&self, size: f32) -> Metrics;

    /// Makes a character's glyph, if it has one.
    fn glyph(&self, character: char, size: f32) -> Option<Glyph>;

    /// What is added to the advance of `left` when `right` follows it.
    fn kerning(&self, left: char, right: char, size: f32) -> f32;

    /// The characters that it has, sorted.
    fn characters(&self) -> Vec<char>;
}

/// A face at one size. It makes each glyph when that is first needed.
pub(crate) struct SizedFace {
    pub face: Arc<dyn Face>,
    pub size: f32,
    pub metrics: Metrics,
    glyphs: Mutex<HashMap<char, Option<Glyph>>>,
    missing_glyph: OnceLock<Glyph>,
}

impl SizedFace {
    pub fn new(face: Arc<dyn Face>, wanted_size: f32) -> Self {
        let size = face.nearest_size(wanted_size.clamp(1.0, MAX_SIZE));
        Self { metrics: face.metrics(size), face, size, glyphs: Mutex::default(), missing_glyph: OnceLock::new() }
    }

    pub fn glyph(&self, character: char) -> Option<Glyph> {
        let mut glyphs = self.glyphs.lock().unwrap_or_else(PoisonError::into_inner);
        glyphs.entry(character).or_insert_with(|| self.face.glyph(character, self.size)).clone()
    }

    /// A hollow box, to show in place of a character that no face has.
    pub fn missing_glyph(&self) -> Glyph {
        let draw = || {
            let height = (self.metrics.ascent * 0.75).round().clamp(3.0, MAX_SIZE) as u32;
            let width = (height * 5 / 6).max(3);
            let is_edge = |x, y| x == 0 || y == 0 || x == width - 1 || y == height - 1;
            let picture =
                Picture::from_fn(width, height, |x, y| if is_edge(x, y) { Color::WHITE } else { Color::CLEAR });
            let area = Rect::at(vec2(0.0, -(height as f32)), picture.size().as_vec2());
            Glyph { look: Some(Arc::new(Look::of_picture(picture))), area, advance: area.width + 1.0 }
        };
        self.missing_glyph.get_or_init(draw).clone()
    }
}
