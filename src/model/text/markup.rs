//! Reads markup, which is written as in Yarn: `[wave]so[/wave]`, `[pause=500/]`, `\[`.
//!
//! What cannot be read as a tag is shown as it is written, and is reported.

use std::time::Duration;

use super::styled::{Motion, Style, Styled};
use crate::base::color::Color;
use crate::base::error::{Diagnostic, suggest};

/// Whatever lies between these two is a value, and is not read as markup. Unicode keeps them for a program's own use.
const VALUE_START: char = '\u{fdd0}';
const VALUE_END: char = '\u{fdd1}';
/// A tag or the name of a value is at most this many bytes long, so that stray brackets cost little.
const MAX_TAG_BYTES: usize = 256;
const MAX_OPEN_TAGS: usize = 64;
const MAX_PAUSE: Duration = Duration::from_secs(60);

const TAGS: [&str; 7] = ["color", "wave", "shake", "pause", "sprite", "button", "nomarkup"];
const COLORS: [(&str, u32); 13] = [
    ("black", 0x000000),
    ("blue", 0x5aa9ff),
    ("cyan", 0x5ce8e0),
    ("gold", 0xffd95a),
    ("gray", 0x9a9fb0),
    ("green", 0x7ddc5c),
    ("grey", 0x9a9fb0),
    ("orange", 0xff9a3c),
    ("pink", 0xff8fc7),
    ("purple", 0xbb86ff),
    ("red", 0xff5a5a),
    ("white", 0xffffff),
    ("yellow", 0xfff266),
];

/// A part of a text that only a world can fill in.
pub(crate) enum Insert<'a> {
    /// `{$name}`
    Value(&'a str),
    /// `[button=action/]`
    Button(&'a str),
    /// `[sprite=sheet:animation/]`
    Sprite { sheet: &'a str, animation: Option<&'a str> },
}

/// A mistake in markup, with the part of the source that it is about.
pub(crate) type Mistake<'a> = (&'a str, Diagnostic);

/// Marks words as a value, so that they can be put into markup and stay as they are.
pub(crate) fn as_value(words: &str) -> String {
    let inside = words.chars().filter(|&it| it != VALUE_START && it != VALUE_END);
    [VALUE_START].into_iter().chain(inside).chain([VALUE_END]).collect()
}

/// The mistakes in some markup, apart from the names of values, actions and sprites.
pub(crate) fn check(source: &str) -> Vec<Mistake<'_>> {
    read(source, &mut Styled::default(), &mut |_, _| Ok(()))
}

/// Adds markup to `styled`. It calls `insert` to add each part that it cannot fill in itself.
pub(crate) fn read<'a>(
    source: &'a str,
    styled: &mut Styled,
    insert: &mut dyn FnMut(Insert<'_>, &mut Styled) -> Result<(), Diagnostic>,
) -> Vec<Mistake<'a>> {
    let mut reader = Reader { styled, insert, open: Vec::new(), is_literal: false };
    let mut mistakes = Vec::new();
    let mut rest = source;
    while let Some(at) = rest.find(['[', '{', '\\', VALUE_START]) {
        reader.styled.push(&rest[..at]);
        rest = &rest[at..];
        let (length, outcome) = reader.read_special(rest);
        if let Err(mistake) = outcome {
            reader.styled.push(&rest[..length]);
            mistakes.push((&rest[..length], mistake.into_warning()));
        }
        rest = &rest[length..];
    }
    reader.styled.push(rest);
    mistakes
}

struct Reader<'a, 'r> {
    styled: &'r mut Styled,
    insert: &'r mut dyn FnMut(Insert<'_>, &mut Styled) -> Result<(), Diagnostic>,
    /// The name of each tag that is open, and what it sets.
    open: Vec<(&'a str, Style)>,
    /// Whether it is inside `[nomarkup]`.
    is_literal: bool,
}

/// The start of `text`, up to and with `end`, unless something that no tag may hold comes first.
fn up_to(text: &str, end: char) -> Option<&str> {
    let stops = |&(_, it): &(usize, char)| it == end || ['[', '{', '\n', VALUE_START].contains(&it);
    let (at, found) = text.char_indices().skip(1).take_while(|&(at, _)| at < MAX_TAG_BYTES).find(stops)?;
    (found == end).then(|| &text[..=at])
}

impl<'a> Reader<'a, '_> {
    /// Reads what begins with a bracket, a brace, a backslash or the start of a value. Returns its length in bytes.
    fn read_special(&mut self, text: &'a str) -> (usize, Result<(), Diagnostic>) {
        if let Some(after) = text.strip_prefix(VALUE_START) {
            let (value, rest) = after.split_once(VALUE_END).unwrap_or((after, ""));
            self.styled.push(value);
            return (text.len() - rest.len(), Ok(()));
        }
        if let Some(name) = up_to(text, '}').and_then(|it| it[1..it.len() - 1].trim().strip_prefix('$')) {
            let length = text.find('}').map_or(1, |end| end + 1);
            return (length, (self.insert)(Insert::Value(name), self.styled));
        }
        match text.as_bytes() {
            _ if self.is_literal && text.starts_with("[/nomarkup]") => {
                self.is_literal = false;
                ("[/nomarkup]".len(), Ok(()))
            }
            [b'\\', b'[' | b']' | b'{' | b'}' | b'\\', ..] if !self.is_literal => {
                self.styled.push(&text[1..2]);
                (2, Ok(()))
            }
            [b'[', ..] if !self.is_literal => match up_to(text, ']') {
                Some(tag) => {
                    let outcome = self.read_tag(tag[1..tag.len() - 1].trim());
                    // As in Yarn, `so [pause=300/] slow` has one space.
                    let is_pause = self.styled.pauses.last().is_some_and(|&(at, _)| at == self.styled.words.len());
                    let has_two_spaces = self.styled.words.ends_with(' ') && text[tag.len()..].starts_with(' ');
                    (tag.len() + usize::from(is_pause && has_two_spaces), outcome)
                }
                None => {
                    let help = "a tag cannot hold a value; for the bracket itself, write `\\[`";
                    (1, Err(Diagnostic::error("this `[` begins no tag").with_help(help)))
                }
            },
            _ => {
                self.styled.push(&text[..1]);
                (1, Ok(()))
            }
        }
    }

    /// `tag` is what lies between the brackets.
    fn read_tag(&mut self, tag: &'a str) -> Result<(), Diagnostic> {
        if let Some(name) = tag.strip_prefix('/') {
            return self.close(name.trim());
        }
        let body = tag.strip_suffix('/').unwrap_or(tag);
        let (name, value) = body.split_once('=').unwrap_or((body, ""));
        let name = name.trim();
        let value = value.trim().trim_matches('"');
        let needs = |example: &str| Diagnostic::error(format!("`[{tag}]` must be written like `[{example}]`"));
        match name {
            "color" => {
                let color = color_of(value).ok_or_else(|| needs("color=#ff8800]` or `[color=gold"))?;
                self.open(name, Style { color: Some(color), ..Style::default() })
            }
            "wave" => self.open(name, Style { motion: Motion::Wave, ..Style::default() }),
            "shake" => self.open(name, Style { motion: Motion::Shake, ..Style::default() }),
            "pause" => {
                let millis = value.parse().map_err(|_| needs("pause=500/").with_help("give whole milliseconds"))?;
                self.styled.pauses.push((self.styled.words.len(), Duration::from_millis(millis).min(MAX_PAUSE)));
                Ok(())
            }
            "button" if value.is_empty() => Err(needs("button=jump/")),
            "button" => (self.insert)(Insert::Button(value), self.styled),
            "sprite" if value.is_empty() => Err(needs("sprite=sheet:animation/")),
            "sprite" => {
                let (sheet, animation) = value.split_once(':').map_or((value, None), |(sheet, it)| (sheet, Some(it)));
                (self.insert)(Insert::Sprite { sheet, animation }, self.styled)
            }
            "nomarkup" => {
                self.is_literal = true;
                Ok(())
            }
            _ => {
                let name = name.split(' ').next().unwrap_or(name);
                let help =
                    format!("{}; for the bracket itself, write `\\[`", suggest(name, TAGS).trim_end_matches('?'));
                Err(Diagnostic::error(format!("there is no tag `[{name}]`")).with_help(help))
            }
        }
    }

    fn open(&mut self, name: &'a str, style: Style) -> Result<(), Diagnostic> {
        if self.open.len() == MAX_OPEN_TAGS {
            return Err(Diagnostic::error("over 64 tags are open at once"));
        }
        self.open.push((name, style));
        self.restyle();
        Ok(())
    }

    /// With no name, this closes all tags.
    fn close(&mut self, name: &str) -> Result<(), Diagnostic> {
        match self.open.iter().rposition(|&(open, _)| open == name) {
            Some(index) => _ = self.open.remove(index),
            None if name.is_empty() => self.open.clear(),
            None => return Err(Diagnostic::error(format!("`[/{name}]` closes a tag that is not open"))),
        }
        self.restyle();
        Ok(())
    }

    /// The innermost colour and the innermost motion hold from here on.
    fn restyle(&mut self) {
        let styles = || self.open.iter().rev().map(|(_, style)| style);
        let color = styles().find_map(|style| style.color);
        let motion = styles().map(|style| style.motion).find(|&motion| motion != Motion::None).unwrap_or_default();
        self.styled.styles.push((self.styled.words.len(), Style { color, motion }));
    }
}

fn color_of(value: &str) -> Option<Color> {
    let named = COLORS.iter().find(|(name, _)| name.eq_ignore_ascii_case(value));
    named.map(|&(_, rgb)| Color::hex(rgb)).or_else(|| Color::parse(value))
}
