//! The built-in font.
//!
//! `font.txt` is blocks of glyphs side by side: a line of characters, then ten rows of `#` and `.` for each.

use std::sync::Arc;

use glam::Vec2;

use super::bitmap::{BitmapFace, BitmapGlyph};
use super::face::Metrics;
use crate::base::color::Color;
use crate::base::picture::Picture;
use crate::model::sprite::Piece;

const GLYPH_HEIGHT: u32 = 10;
const METRICS: Metrics = Metrics { ascent: 8.0, descent: 2.0, line_gap: 1.0, letter_gap: 1.0 };
pub(crate) const LINE_HEIGHT: f32 = METRICS.ascent + METRICS.descent + METRICS.line_gap;
const SPACE: f32 = 3.0;

pub(super) fn face() -> BitmapFace {
    let mut face = BitmapFace { size: GLYPH_HEIGHT as f32, metrics: METRICS, ..BitmapFace::default() };
    face.glyphs.insert(' ', BitmapGlyph { piece: None, offset: Vec2::ZERO, advance: SPACE });
    let lines: Vec<_> = include_str!("font.txt").lines().filter(|line| !line.is_empty()).collect();
    for block in lines.chunks(GLYPH_HEIGHT as usize + 1) {
        let rows: Vec<Vec<_>> = block[1..].iter().map(|row| row.split(' ').map(str::as_bytes).collect()).collect();
        for (index, character) in block[0].chars().enumerate() {
            let ink =
                |x: u32, y: u32| if rows[y as usize][index][x as usize] == b'#' { Color::WHITE } else { Color::CLEAR };
            let picture = Picture::from_fn(rows[0][index].len() as u32, GLYPH_HEIGHT, ink);
            let advance = picture.width() as f32 + METRICS.letter_gap;
            let piece = Some(Arc::new(Piece::whole(picture)));
            face.glyphs.insert(character, BitmapGlyph { piece, offset: Vec2::ZERO, advance });
        }
    }
    face
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    #[test]
    fn every_printable_ascii_character_has_its_own_ink() {
        let glyphs = super::face().glyphs;
        let pictures: HashSet<_> = ('!'..='~').map(|it| glyphs[&it].piece.as_ref().unwrap().to_picture()).collect();
        assert_eq!(pictures.len(), 94);
    }
}
