//! The outline of one glyph of a TrueType or OpenType font.

use glam::{Vec2, vec2};
use ttf_parser::{GlyphId, OutlineBuilder, Tag, loca};

/// The most lines and curves in one glyph. The busiest Chinese characters have under a thousand.
const MAX_SEGMENTS: usize = 20_000;
/// The most glyphs that one may be put together from, at any depth.
const MAX_COMPONENTS: usize = 256;

/// A line, a quadratic curve or a cubic curve, by its points.
pub(super) enum Segment {
    Line([Vec2; 2]),
    Quadratic([Vec2; 3]),
    Cubic([Vec2; 4]),
}

impl Segment {
    pub fn points(&self) -> &[Vec2] {
        match self {
            Self::Line(points) => points,
            Self::Quadratic(points) => points,
            Self::Cubic(points) => points,
        }
    }
}

/// Closed contours in the font's units, with y up.
#[derive(Default)]
pub(super) struct Shape {
    pub segments: Vec<Segment>,
    contour_start: Vec2,
    pen: Vec2,
}

impl Shape {
    /// `None` if the glyph is blank, damaged or past the limits.
    pub fn of(face: &ttf_parser::Face<'_>, glyph: GlyphId) -> Option<Self> {
        if has_too_many_components(face, glyph) == Some(true) {
            return None;
        }
        let mut shape = Self::default();
        face.outline_glyph(glyph, &mut shape)?;
        shape.close();
        let is_sound = (1..MAX_SEGMENTS).contains(&shape.segments.len()) && shape.points().all(Vec2::is_finite);
        is_sound.then_some(shape)
    }

    pub fn points(&self) -> impl Iterator<Item = Vec2> {
        self.segments.iter().flat_map(|segment| segment.points().iter().copied())
    }

    /// The lowest x and y of its points.
    pub fn min(&self) -> Vec2 {
        self.points().fold(Vec2::MAX, Vec2::min)
    }

    fn add(&mut self, segment: Segment, end: Vec2) {
        if self.segments.len() < MAX_SEGMENTS {
            self.segments.push(segment);
        }
        self.pen = end;
    }
}

impl OutlineBuilder for Shape {
    fn move_to(&mut self, x: f32, y: f32) {
        self.close();
        self.contour_start = vec2(x, y);
        self.pen = self.contour_start;
    }

    fn line_to(&mut self, x: f32, y: f32) {
        if self.pen != vec2(x, y) {
            self.add(Segment::Line([self.pen, vec2(x, y)]), vec2(x, y));
        }
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.add(Segment::Quadratic([self.pen, vec2(x1, y1), vec2(x, y)]), vec2(x, y));
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.add(Segment::Cubic([self.pen, vec2(x1, y1), vec2(x2, y2), vec2(x, y)]), vec2(x, y));
    }

    fn close(&mut self) {
        self.line_to(self.contour_start.x, self.contour_start.y);
    }
}

/// ttf-parser limits only the depth of composite glyphs, so a few that each use the next many times would take years.
///
/// This returns `None` for a font that has no `glyf` table.
fn has_too_many_components(face: &ttf_parser::Face<'_>, glyph: GlyphId) -> Option<bool> {
    const HEADER_BYTES: usize = 10;
    const HAS_MORE: u16 = 0x20;
    /// The flags that make a component's record longer than 6 bytes, and by how many.
    const EXTRA_BYTES: [(u16, usize); 4] = [(0x01, 2), (0x08, 2), (0x40, 4), (0x80, 8)];

    let table = |name| face.raw_face().table(Tag::from_bytes(name));
    let glyphs = table(b"glyf")?;
    let tables = face.tables();
    let places =
        loca::Table::parse(tables.maxp.number_of_glyphs, tables.head.index_to_location_format, table(b"loca")?)?;
    let mut used = vec![glyph];
    let mut next = 0;
    while next < used.len() && used.len() <= MAX_COMPONENTS {
        let data = places.glyph_range(used[next]).and_then(|range| glyphs.get(range)).unwrap_or_default();
        // A composite glyph has a negative number of contours.
        let is_composite = data.first().is_some_and(|&byte| byte >= 0x80);
        let mut rest = data.get(HEADER_BYTES..).filter(|_| is_composite);
        while let Some(record @ &[a, b, c, d, ..]) = rest {
            let flags = u16::from_be_bytes([a, b]);
            used.push(GlyphId(u16::from_be_bytes([c, d])));
            // Of the three flags for a scale, only the largest counts.
            let extra = |(flag, bytes): (u16, usize)| if flags & flag != 0 { bytes } else { 0 };
            let [arguments, scales @ ..] = EXTRA_BYTES.map(extra);
            let length = 6 + arguments + scales.into_iter().max().unwrap_or(0);
            rest = record.get(length..).filter(|_| flags & HAS_MORE != 0);
        }
        next += 1;
    }
    Some(used.len() > MAX_COMPONENTS)
}
