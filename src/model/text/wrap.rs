//! Measures a line of text, and breaks it where Unicode's rules allow.

use std::ops::Range;

use glam::Vec2;

use super::styled::{SPRITE, Styled};
use crate::base::geometry::Rect;
use crate::model::font::{Font, Glyph, SizedFace};
use crate::model::sprite::CSprite;

pub(super) const SOFT_HYPHEN: char = '\u{ad}';

/// One character at its place in a line.
pub(super) struct Letter<'a> {
    /// From the start of the line to the pen.
    pub x: f32,
    pub glyph: Glyph,
    pub face: &'a SizedFace,
    /// The animation that it stands for, whose canvas is the glyph's area.
    pub sprite: Option<&'a CSprite>,
    /// Whether the glyph is only the box that stands for a missing one.
    pub is_missing: bool,
}

/// Goes along one line.
pub(super) struct Pen<'a> {
    font: &'a Font,
    styled: &'a Styled,
    x: f32,
    /// The last character that moved the pen, with its face.
    last: Option<(char, &'a SizedFace)>,
}

impl<'a> Pen<'a> {
    pub fn new(font: &'a Font, styled: &'a Styled) -> Self {
        Self { font, styled, x: 0.0, last: None }
    }

    /// Moves past the character that is at that byte offset of the words.
    pub fn advance(&mut self, offset: usize, character: char) -> Letter<'a> {
        let main = self.font.main_face();
        let sprite = if character == SPRITE { self.styled.sprite_at(offset) } else { None };
        let found = sprite.map(|sprite| (room_for(sprite, main), main)).or_else(|| self.font.glyph(character));
        let is_missing = found.is_none();
        let (glyph, face) = found.unwrap_or_else(|| (main.missing_glyph(), main));
        if let Some((last, _)) = self.last.filter(|&(_, last_face)| std::ptr::eq(last_face, face)) {
            self.x += face.face.kerning(last, character, face.size);
        }
        let x = self.x;
        self.x += glyph.advance;
        if glyph.advance != 0.0 {
            self.last = Some((character, face));
        }
        Letter { x, glyph, face, sprite, is_missing }
    }

    /// The width of the line so far.
    pub fn width(&self) -> f32 {
        (self.x - self.last.map_or(0.0, |(_, face)| face.metrics.letter_gap)).max(0.0)
    }
}

/// A blank glyph of the size of a sprite's canvas. Its middle is level with that of a capital letter.
fn room_for(sprite: &CSprite, face: &SizedFace) -> Glyph {
    let size = sprite.frames().iter().fold(Vec2::ZERO, |size, frame| size.max(frame.look.canvas.as_vec2()));
    let top = (-0.375 * face.metrics.ascent - size.y / 2.0).round();
    Glyph { look: None, area: Rect::new(0.0, top, size.x, size.y), advance: size.x + face.metrics.letter_gap.max(1.0) }
}

/// Breaks a paragraph, which is a range of the words with no `\n`, into lines that are at most `max_width` wide.
///
/// It calls `line` with the range of each, without the spaces at which it broke. A word that is too long for any line is
/// broken between its letters.
pub(super) fn break_lines(
    font: &Font,
    styled: &Styled,
    paragraph: Range<usize>,
    max_width: f32,
    mut line: impl FnMut(Range<usize>),
) {
    let words = &styled.words[..paragraph.end];
    let breaks = unicode_linebreak::linebreaks(&words[paragraph.start..]).map(|(at, _)| paragraph.start + at);
    let breaks: Vec<_> = breaks.collect();
    let hyphen_width = font.glyph('-').map_or(0.0, |(glyph, _)| glyph.advance);
    let mut start = paragraph.start;
    'lines: loop {
        let mut pen = Pen::new(font, styled);
        let mut last_break = None;
        let mut has_letter = false;
        for (at, character) in words[start..].char_indices().map(|(at, it)| (start + at, it)) {
            let has_room = || !words[..at].ends_with(SOFT_HYPHEN) || pen.width() + hyphen_width <= max_width;
            if has_letter && breaks.binary_search(&at).is_ok() && has_room() {
                last_break = Some(at);
            }
            // Spaces may hang over the edge, and an accent stays with its letter.
            let letter = pen.advance(at, character);
            let takes_room = letter.glyph.advance != 0.0 && !is_breaking_space(character);
            if takes_room && letter.x > 0.0 && pen.width() > max_width {
                let next = last_break.unwrap_or(at);
                line(start..start + words[start..next].trim_end_matches(is_breaking_space).len());
                start = next;
                continue 'lines;
            }
            has_letter |= takes_room;
        }
        let rest = &words[start..];
        let kept = if pen.width() > max_width { rest.trim_end_matches(is_breaking_space) } else { rest };
        return line(start..start + kept.len());
    }
}

fn is_breaking_space(character: char) -> bool {
    character.is_whitespace() && !matches!(character, '\u{a0}' | '\u{2007}' | '\u{202f}')
}

/// Breaks one line of plain words, in the built-in font.
pub(crate) fn wrap_plain(words: &str, max_width: f32) -> Vec<&str> {
    let styled = Styled { words: words.into(), ..Styled::default() };
    let mut lines = Vec::new();
    break_lines(&Font::default(), &styled, 0..words.len(), max_width, |line| lines.push(&words[line]));
    lines.retain(|line| !line.is_empty());
    lines
}

#[cfg(test)]
mod tests {
    use super::wrap_plain;

    #[test]
    fn wrapping_breaks_at_spaces_and_inside_words_that_are_too_long() {
        // Digits are four pixels wide, with one between them.
        assert_eq!(wrap_plain("12 34 567890", 20.0), ["12", "34", "5678", "90"]);
    }

    #[test]
    fn a_word_that_just_fits_stays_on_its_line() {
        // Four digits, three gaps and a space.
        assert_eq!(wrap_plain("12 34 56", 22.0), ["12 34", "56"]);
    }
}
