//! The built-in bitmap font, and how text is laid out in it.
//!
//! `font.txt` is blocks of glyphs side by side: a line of characters, then ten rows of `#` and `.` for each.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use glam::{UVec2, Vec2, vec2};

use crate::base::color::Color;
use crate::base::picture::Picture;
use crate::model::sprite::{Look, Piece};

const GLYPH_HEIGHT: u32 = 10;
pub(crate) const LINE_HEIGHT: f32 = 11.0;
const SPACE: f32 = 3.0;
const TAB: f32 = 4.0 * SPACE;
const GAP: f32 = 1.0;

fn look_of(picture: Picture) -> Look {
    let size = picture.size();
    Look::new(Arc::new(Piece::whole(picture)), size, UVec2::ZERO, Vec2::ZERO)
}

/// One white pixel, which is stretched into lines and rectangles.
pub(crate) static WHITE_PIXEL: LazyLock<Look> = LazyLock::new(|| look_of(Picture::filled(1, 1, Color::WHITE)));

static GLYPHS: LazyLock<BTreeMap<char, Look>> = LazyLock::new(|| {
    let lines: Vec<_> = include_str!("font.txt").lines().filter(|line| !line.is_empty()).collect();
    let mut glyphs = BTreeMap::new();
    for block in lines.chunks(GLYPH_HEIGHT as usize + 1) {
        let rows: Vec<Vec<_>> = block[1..].iter().map(|row| row.split(' ').map(str::as_bytes).collect()).collect();
        for (index, character) in block[0].chars().enumerate() {
            let ink =
                |x: u32, y: u32| if rows[y as usize][index][x as usize] == b'#' { Color::WHITE } else { Color::CLEAR };
            glyphs.insert(character, look_of(Picture::from_fn(rows[0][index].len() as u32, GLYPH_HEIGHT, ink)));
        }
    }
    glyphs
});

/// A character's glyph, if it shows one, and how far it moves the pen.
fn glyph(character: char) -> (Option<&'static Look>, f32) {
    let character = match character {
        '\t' => return (None, TAB),
        _ if character.is_whitespace() => return (None, SPACE),
        '‘' | '’' => '\'',
        '“' | '”' => '"',
        '–' | '—' | '−' => '-',
        other => other,
    };
    let look = GLYPHS.get(&character).or_else(|| GLYPHS.get(&char::REPLACEMENT_CHARACTER));
    (look, look.map_or(0.0, |look| look.canvas.x as f32 + GAP))
}

pub(crate) fn width(line: &str) -> f32 {
    (line.chars().map(|character| glyph(character).1).sum::<f32>() - GAP).max(0.0)
}

fn height(text: &str) -> f32 {
    (text.lines().count() as f32 * LINE_HEIGHT - GAP).max(0.0)
}

pub(crate) fn size(text: &str) -> Vec2 {
    vec2(text.lines().map(width).fold(0.0, f32::max), height(text))
}

/// Calls `put` with each glyph and its top-left corner, counted from the point that is `anchor` of the way across and down the text.
pub(crate) fn lay_out(text: &str, anchor: Vec2, mut put: impl FnMut(&'static Look, Vec2)) {
    let height = height(text);
    for (row, line) in text.lines().enumerate() {
        let mut pen = vec2(0.0, row as f32 * LINE_HEIGHT) - (vec2(width(line), height) * anchor).floor();
        for (look, advance) in line.chars().map(glyph) {
            if let Some(look) = look {
                put(look, pen);
            }
            pen.x += advance;
        }
    }
}

/// Breaks one line into some that are at most `max_width` wide, at spaces where it can.
pub(crate) fn wrap(mut line: &str, max_width: f32) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let mut pen = -GAP;
        let overflow = line.char_indices().find(|&(at, character)| {
            pen += glyph(character).1;
            pen > max_width && at > 0
        });
        let end = match overflow {
            None => line.len(),
            Some((at, ' ')) => at,
            Some((at, _)) => line[..at].rfind(' ').filter(|&space| space > 0).unwrap_or(at),
        };
        let (first, rest) = line.split_at(end);
        line = rest.trim_start();
        (!first.is_empty()).then_some(first)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_printable_ascii_character_has_its_own_ink() {
        let pictures: std::collections::HashSet<_> = ('!'..='~').map(|it| GLYPHS[&it].piece.to_picture()).collect();
        assert_eq!(pictures.len(), 94);
    }

    #[test]
    fn wrapping_breaks_at_spaces_and_inside_words_that_are_too_long() {
        // Digits are four pixels wide, with one between them.
        assert_eq!(wrap("12 34 567890", 20.0).collect::<Vec<_>>(), ["12", "34", "5678", "90"]);
    }

    #[test]
    fn a_word_that_just_fits_stays_on_its_line() {
        // Four digits, three gaps and a space.
        assert_eq!(wrap("12 34 56", 22.0).collect::<Vec<_>>(), ["12 34", "56"]);
    }
}
