//! A face whose glyphs are rectangles of images. It is drawn at whole multiples of its own size.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use glam::{UVec2, Vec2};

use super::face::{Face, Glyph, Metrics};
use crate::base::geometry::Rect;
use crate::model::sprite::{Look, Piece};

#[derive(Clone)]
pub(crate) struct BitmapGlyph {
    /// `None` for a space.
    pub piece: Option<Arc<Piece>>,
    /// From the pen, at the top of the line, to the piece's corner.
    pub offset: Vec2,
    pub advance: f32,
}

#[derive(Default)]
pub(crate) struct BitmapFace {
    /// At least 1.
    pub size: f32,
    pub metrics: Metrics,
    pub glyphs: BTreeMap<char, BitmapGlyph>,
    pub kerning: HashMap<(char, char), f32>,
}

impl Face for BitmapFace {
    fn own_size(&self) -> Option<f32> {
        Some(self.size)
    }

    fn nearest_size(&self, wanted: f32) -> f32 {
        (wanted / self.size).round().max(1.0) * self.size
    }

    fn metrics(&self, size: f32) -> Metrics {
        self.metrics.scaled(size / self.size)
    }

    fn glyph(&self, character: char, size: f32) -> Option<Glyph> {
        let BitmapGlyph { piece, offset, advance } = self.glyphs.get(&character)?;
        let scale = size / self.size;
        let Some(piece) = piece else { return Some(Glyph::blank(advance * scale)) };
        let corner = *offset - Vec2::Y * self.metrics.ascent;
        Some(Glyph {
            look: Some(Arc::new(Look::new(piece.clone(), piece.size(), UVec2::ZERO, Vec2::ZERO))),
            area: Rect::at(corner * scale, piece.size().as_vec2() * scale),
            advance: advance * scale,
        })
    }

    fn kerning(&self, left: char, right: char, size: f32) -> f32 {
        self.kerning.get(&(left, right)).map_or(0.0, |amount| amount * (size / self.size))
    }

    fn characters(&self) -> Vec<char> {
        self.glyphs.keys().copied().collect()
    }
}
