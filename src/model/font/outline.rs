//! A TrueType or OpenType face, whose glyphs are drawn from their outlines as they are needed.

use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;

use ab_glyph_rasterizer::{Rasterizer, point};
use glam::{Vec2, vec2};
use ttf_parser::{FaceParsingError, GlyphId, PlatformId};

use super::face::{Face, Glyph, Metrics};
use super::kerning::Kerning;
use super::pixel_grid;
use super::shape::{Segment, Shape};
use crate::base::color::Color;
use crate::base::geometry::Rect;
use crate::base::picture::Picture;
use crate::model::sprite::Look;

/// The characters whose shapes tell whether it is a pixel font. Most would be round or slanted in any other font.
const SAMPLE: &str = "ABGKORSWaegkosy02358あの永漢한";
/// No glyph is drawn that is wider or higher than this many pixels.
const MAX_GLYPH_SIDE: f32 = 2048.0;
/// A symbol font has its characters this far above their codes.
const SYMBOL_OFFSET: u32 = 0xf000;

struct Tables<'a> {
    face: ttf_parser::Face<'a>,
    kerning: Kerning<'a>,
}

self_cell::self_cell!(
    /// A file's bytes, and the tables that point into them.
    struct Parsed {
        owner: Vec<u8>,
        #[not_covariant]
        dependent: Tables,
    }
);

pub(crate) struct OutlineFace {
    parsed: Parsed,
    /// The size that it was drawn for, if it is a pixel font.
    own_size: Option<f32>,
    /// Whether edges may be partly clear. At first, that goes for all but pixel fonts.
    pub is_smooth: bool,
}

/// `None` if the parser has panicked. In a debug build, a damaged font can make its arithmetic overflow.
fn catching_panics<T>(read: impl FnOnce() -> T) -> Option<T> {
    panic::catch_unwind(AssertUnwindSafe(read)).ok()
}

impl OutlineFace {
    /// Reads a font, or the first font of a collection. The error is its cause, in words.
    pub fn parse(bytes: Vec<u8>) -> Result<Self, String> {
        catching_panics(|| Self::parse_unguarded(bytes)).unwrap_or_else(|| Err("the font is damaged".into()))
    }

    fn parse_unguarded(bytes: Vec<u8>) -> Result<Self, String> {
        let parsed = Parsed::try_new(bytes, |bytes| {
            let face = ttf_parser::Face::parse(bytes, 0)?;
            Ok(Tables { kerning: Kerning::of(&face), face })
        });
        let parsed = parsed.map_err(|cause: FaceParsingError| format!("the font is damaged or cut short: {cause}"))?;
        let own_size = parsed.with_dependent(|_, Tables { face, .. }| {
            let tables = face.tables();
            if tables.cmap.is_none() || tables.hmtx.is_none() {
                return Err("the font is damaged or cut short: it has no table of characters, or none of their widths");
            }
            let shape = |glyph| Shape::of(face, glyph);
            let mut shapes: Vec<_> = SAMPLE.chars().filter_map(|it| shape(glyph_id(face, it)?)).collect();
            if shapes.is_empty() {
                shapes.extend((1..face.number_of_glyphs().min(512)).map(GlyphId).filter_map(shape).take(20));
            }
            if shapes.is_empty() {
                return Err("the font has no outlines, so it is damaged, or holds only bitmaps or colour emoji");
            }
            Ok(pixel_grid::own_size(&shapes, face.units_per_em().into()))
        })?;
        Ok(Self { parsed, own_size, is_smooth: own_size.is_none() })
    }

    /// Calls `read` with its tables, and the pixels in one of its units at that size. What is damaged gives the default.
    fn at_size<T: Default>(&self, size: f32, read: impl FnOnce(&Tables<'_>, f32) -> T) -> T {
        let guarded =
            |_: &_, tables: &Tables<'_>| catching_panics(|| read(tables, size / f32::from(tables.face.units_per_em())));
        self.parsed.with_dependent(guarded).unwrap_or_default()
    }

    /// The picture of a shape, and where it goes from the pen.
    fn draw(&self, shape: &Shape, scale: f32) -> Option<(Picture, Rect)> {
        let scale = vec2(scale, -scale);
        // A pixel font's glyph may lie between the pixels as a whole.
        let corner = shape.min() * scale;
        let shift = if self.own_size.is_some() && !self.is_smooth { corner.round() - corner } else { Vec2::ZERO };
        let pixels = || shape.points().map(|it| it * scale + shift);
        // The margin keeps every point inside the rasteriser's buffer, whatever rounding does.
        let min = pixels().fold(Vec2::MAX, Vec2::min).floor() - 1.0;
        let size = pixels().fold(Vec2::MIN, Vec2::max).ceil() + 1.0 - min;
        if !size.cmple(Vec2::splat(MAX_GLYPH_SIDE)).all() {
            return None;
        }
        let mut rasterizer = Rasterizer::new(size.x as usize, size.y as usize);
        let place = |it: Vec2| {
            let pixel = it * scale + shift - min;
            point(pixel.x, pixel.y)
        };
        for segment in &shape.segments {
            match *segment {
                Segment::Line([a, b]) => rasterizer.draw_line(place(a), place(b)),
                Segment::Quadratic([a, b, c]) => rasterizer.draw_quad(place(a), place(b), place(c)),
                Segment::Cubic([a, b, c, d]) => rasterizer.draw_cubic(place(a), place(b), place(c), place(d)),
            }
        }
        let mut picture = Picture::clear(size.as_uvec2());
        rasterizer.for_each_pixel(|index, coverage| {
            let coverage = if self.is_smooth { coverage } else { coverage.round() };
            let alpha = (coverage * 255.0).round() as u8;
            picture.pixels_mut()[index] = if alpha == 0 { Color::CLEAR } else { Color::WHITE.with_alpha(alpha) };
        });
        let ink = picture.opaque_bounds()?;
        Some((picture.cropped(ink), ink.to_rect().moved(min)))
    }
}

/// Old pixel fonts often have only a table of symbols, or one for the Macintosh, which agrees with ASCII.
fn glyph_id(face: &ttf_parser::Face<'_>, character: char) -> Option<GlyphId> {
    let in_old_tables = || {
        let code = u32::from(character);
        face.tables().cmap?.subtables.into_iter().find_map(|table| match (table.platform_id, table.encoding_id) {
            (PlatformId::Windows, 0) if code < 0x100 => table.glyph_index(SYMBOL_OFFSET + code),
            (PlatformId::Macintosh, 0) if character.is_ascii() => table.glyph_index(code),
            _ => None,
        })
    };
    face.glyph_index(character).or_else(in_old_tables).filter(|glyph| glyph.0 != 0)
}

impl Face for OutlineFace {
    fn own_size(&self) -> Option<f32> {
        self.own_size
    }

    fn nearest_size(&self, wanted: f32) -> f32 {
        // A game gives whole sizes, but the size that a pixel font was drawn for may have a fraction.
        let multiple = self.own_size.map(|own| (wanted / own).round() * own);
        multiple.filter(|multiple| (multiple - wanted).abs() < 0.51).unwrap_or(wanted)
    }

    fn metrics(&self, size: f32) -> Metrics {
        self.at_size(size, |Tables { face, .. }, scale| {
            let pixels = |units: i16| f32::from(units) * scale;
            let round = |pixels: f32| if self.own_size.is_some() { pixels.round() } else { pixels.ceil() };
            let ascent = round(pixels(face.ascender())).max(1.0);
            let descent = round(pixels(face.descender()).abs());
            Metrics { ascent, descent, line_gap: pixels(face.line_gap()).round().max(0.0), letter_gap: 0.0 }
        })
    }

    fn glyph(&self, character: char, size: f32) -> Option<Glyph> {
        self.at_size(size, |Tables { face, .. }, scale| {
            let glyph = glyph_id(face, character)?;
            let advance = (f32::from(face.glyph_hor_advance(glyph).unwrap_or(0)) * scale).round();
            if character.is_whitespace() {
                return Some(Glyph::blank(advance));
            }
            // Many fonts list characters that were never drawn. Those count as missing.
            let shape = Shape::of(face, glyph)?;
            Some(self.draw(&shape, scale).map_or(Glyph::blank(advance), |(picture, area)| Glyph {
                look: Some(Arc::new(Look::of_picture(picture))),
                area,
                advance,
            }))
        })
    }

    fn kerning(&self, left: char, right: char, size: f32) -> f32 {
        self.at_size(size, |Tables { face, kerning }, scale| {
            let pair = glyph_id(face, left).zip(glyph_id(face, right));
            pair.map_or(0.0, |(left, right)| (kerning.between(face, left, right) as f32 * scale).round())
        })
    }

    fn characters(&self) -> Vec<char> {
        // Going through the table's own ranges could take billions of steps in a damaged font.
        self.at_size(1.0, |Tables { face, .. }, _| {
            (' '..='\u{3ffff}')
                .filter(|&it| {
                    glyph_id(face, it).is_some_and(|glyph| it.is_whitespace() || Shape::of(face, glyph).is_some())
                })
                .collect()
        })
    }
}
