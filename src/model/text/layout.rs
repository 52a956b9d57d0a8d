//! Sets a text in lines, and gives each glyph its place.

use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use glam::{Vec2, vec2};

use super::styled::{Motion, Style, Styled};
use super::wrap::{Letter, Pen, SOFT_HYPHEN, break_lines};
use crate::base::geometry::Rect;
use crate::model::font::Font;
use crate::model::sprite::{CSprite, Look};

/// At most this many missing characters of one text are named.
const MAX_MISSING: usize = 32;

/// How a text is to be set.
#[derive(Clone, Default)]
pub(crate) struct Setting {
    pub font: Font,
    /// The width at which lines are broken.
    pub max_width: Option<f32>,
    /// The pivot, as a fraction of the size. Lines are aligned likewise.
    pub anchor: Vec2,
    /// The lines that are set, if not all.
    pub shown_lines: Option<Range<usize>>,
}

#[derive(Clone)]
pub(crate) struct PlacedGlyph {
    pub look: Arc<Look>,
    /// In whole pixels from the pivot.
    pub area: Rect,
    pub style: Style,
    /// The number of its character in the text, from 0.
    pub letter: u32,
}

#[derive(Clone)]
pub(crate) struct PlacedSprite {
    pub sprite: CSprite,
    /// The top-left corner of its canvas.
    pub corner: Vec2,
    pub style: Style,
    pub letter: u32,
}

/// A text that is ready to be drawn.
#[derive(Clone, Default)]
pub(crate) struct Layout {
    pub styled: Styled,
    pub glyphs: Vec<PlacedGlyph>,
    pub sprites: Vec<PlacedSprite>,
    /// Its lines together, counted from the pivot. Ink may reach outside this.
    pub bounds: Rect,
    /// How many lines the words take, shown or not.
    pub line_count: usize,
    /// How many characters its shown lines have, spaces included.
    pub letter_count: u32,
    /// Each pause, with the number of letters before it.
    pub pauses: Vec<(u32, Duration)>,
    /// The characters that the font lacks, each once.
    pub missing: Vec<char>,
    /// Whether it has no sprite, and no letter that moves.
    pub is_still: bool,
}

impl Layout {
    /// Plain words in the built-in font, for the engine's own displays.
    pub fn plain(words: &str, anchor: Vec2) -> Self {
        let mut layout = Self::default();
        layout.styled.push(words);
        layout.arrange(&Setting { anchor, ..Setting::default() });
        layout
    }

    /// Works all else out from [`styled`](Self::styled), in the memory that it has.
    pub fn arrange(&mut self, setting: &Setting) {
        let styled = std::mem::take(&mut self.styled);
        self.glyphs.clear();
        self.sprites.clear();
        self.missing.clear();
        self.line_count = 0;
        let shown = 0..styled.words.len();
        let mut lines = Lines { layout: self, styled: &styled, setting, size: Vec2::ZERO, shown, counted: (0, 0) };
        let mut start = 0;
        for paragraph in styled.words.split_inclusive('\n') {
            let content = paragraph.strip_suffix('\n').map_or(paragraph, |it| it.strip_suffix('\r').unwrap_or(it));
            let range = start..start + content.len();
            match setting.max_width {
                Some(width) => {
                    let end = range.end;
                    break_lines(&setting.font, &styled, range, width, |line| lines.add(line.end < end, line));
                }
                None => lines.add(false, range),
            }
            start += paragraph.len();
        }
        let Lines { size, shown, .. } = lines;
        self.bounds = Rect::at(-(size * setting.anchor).floor(), size);
        self.shift((0, 0), vec2(0.0, self.bounds.y));

        self.is_still = self.sprites.is_empty() && self.glyphs.iter().all(|glyph| glyph.style.motion == Motion::None);
        self.letter_count = styled.words[shown.clone()].chars().count() as u32;
        self.pauses.clear();
        let mut counted = (shown.start, 0);
        let pauses = styled.pauses.iter().filter(|(at, _)| (shown.start..=shown.end).contains(at));
        self.pauses.extend(pauses.map(|&(at, pause)| (count_letters(&styled, &mut counted, at), pause)));
        self.styled = styled;
    }

    /// Moves the glyphs and the sprites from those indexes on.
    fn shift(&mut self, (first_glyph, first_sprite): (usize, usize), by: Vec2) {
        for glyph in &mut self.glyphs[first_glyph..] {
            glyph.area = glyph.area.moved(by);
        }
        for sprite in &mut self.sprites[first_sprite..] {
            sprite.corner += by;
        }
    }
}

/// The number of characters before a byte offset. `counted` holds the last offset and its answer, to go on from there.
fn count_letters(styled: &Styled, counted: &mut (usize, u32), offset: usize) -> u32 {
    *counted = (offset, counted.1 + styled.words[counted.0..offset].chars().count() as u32);
    counted.1
}

/// Adds lines to a layout, from the top.
struct Lines<'a> {
    layout: &'a mut Layout,
    styled: &'a Styled,
    setting: &'a Setting,
    size: Vec2,
    /// The bytes of the words that are in the shown lines.
    shown: Range<usize>,
    /// For [`count_letters`].
    counted: (usize, u32),
}

impl Lines<'_> {
    /// `is_broken` says that the paragraph goes on in the next line, so that a soft hyphen at the end is shown.
    fn add(&mut self, is_broken: bool, line: Range<usize>) {
        let index = self.layout.line_count;
        self.layout.line_count += 1;
        let wanted = self.setting.shown_lines.clone().unwrap_or(0..usize::MAX);
        if index <= wanted.start {
            self.shown.start = if index == wanted.start { line.start } else { self.shown.end };
            self.counted = (self.shown.start, 0);
        }
        if index == wanted.end.max(wanted.start) {
            self.shown.end = line.start;
        }
        if !wanted.contains(&index) {
            return;
        }
        let main = self.setting.font.main_face().metrics;
        let mut ascent = main.ascent;
        let mut descent = main.descent;
        let firsts = (self.layout.glyphs.len(), self.layout.sprites.len());
        let mut pen = Pen::new(&self.setting.font, self.styled);
        for (at, character) in self.styled.words[line.clone()].char_indices() {
            let at = line.start + at;
            let is_hyphen = is_broken && character == SOFT_HYPHEN && at + character.len_utf8() == line.end;
            let Letter { x, glyph, face, sprite, is_missing } =
                pen.advance(at, if is_hyphen { '-' } else { character });
            let area = glyph.area.moved(vec2(x, 0.0));
            let style = self.styled.style_at(at);
            let letter = count_letters(self.styled, &mut self.counted, at);
            if let Some(look) = glyph.look {
                self.layout.glyphs.push(PlacedGlyph { look, area, style, letter });
            }
            if let Some(sprite) = sprite.cloned() {
                self.layout.sprites.push(PlacedSprite { sprite, corner: area.min(), style, letter });
            }
            // A line grows to hold a sprite, or the ink of a larger fallback.
            if sprite.is_some() || !std::ptr::eq(face, self.setting.font.main_face()) {
                ascent = ascent.max(-area.y);
                descent = descent.max(area.max().y);
            }
            let missing = &mut self.layout.missing;
            if is_missing && missing.len() < MAX_MISSING && !missing.contains(&character) {
                missing.push(character);
            }
        }
        let top = self.size.y + if index > wanted.start { main.line_gap } else { 0.0 };
        self.layout.shift(firsts, vec2(-(pen.width() * self.setting.anchor.x).floor(), top + ascent));
        self.size = vec2(self.size.x.max(pen.width()), top + ascent + descent);
    }
}
