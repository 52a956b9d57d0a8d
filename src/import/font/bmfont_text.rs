//! BMFont as text and as XML. Both have the same tags with the same attributes.

use glam::ivec2;

use super::bmfont::{Draft, GlyphDraft};
use crate::import::Outcome;
use crate::import::document::{Document, Node, Place};

/// The character sets that agree with Unicode, or nearly so. Tools other than BMFont itself leave the name empty.
const UNICODE_CHARSETS: [&str; 7] = ["", "ansi", "ascii", "default", "unic", "unicode", "utf-8"];

/// One line of the text, or one element of the XML.
struct Tag<'a> {
    name: &'a str,
    attributes: &'a [Node<'a>],
    place: Place,
}

impl Tag<'_> {
    fn get(&self, key: &str) -> Option<&Node<'_>> {
        self.attributes.iter().find(|attribute| attribute.is(key))
    }

    /// Some tools write fractions.
    fn optional(&self, key: &str) -> Outcome<Option<i32>> {
        self.get(key).map(|value| Ok(value.number()?.round() as i32)).transpose()
    }

    fn need(&self, key: &str) -> Outcome<i32> {
        self.optional(key)?.ok_or_else(|| self.place.error(format!("this `{}` has no `{key}`", self.name)))
    }

    fn or_zero(&self, key: &str) -> Outcome<i32> {
        Ok(self.optional(key)?.unwrap_or(0))
    }

    /// Tags and attributes that drawing does not need are not looked at.
    fn add_to(self, draft: &mut Draft) -> Outcome<()> {
        match self.name.to_ascii_lowercase().as_str() {
            "info" => {
                draft.size = self.optional("size").ok().flatten().unwrap_or(0);
                let charset = self.get("charset").and_then(|it| it.text().ok()).unwrap_or_default().to_lowercase();
                draft.has_other_charset = self.optional("unicode") == Ok(Some(0))
                    && !UNICODE_CHARSETS.contains(&charset.as_str())
                    && charset.chars().all(|it| it.is_ascii_alphabetic());
            }
            "common" => {
                draft.line_height = self.need("lineHeight")?;
                draft.base = self.optional("base")?;
                draft.is_packed = self.optional("packed") == Ok(Some(1));
                draft.place = self.place;
            }
            "page" => {
                let file = self.get("file").ok_or_else(|| self.place.error("this `page` has no `file`"))?;
                draft.add_page(self.or_zero("id")?, file.text()?.into(), file.place())?;
            }
            "char" => draft.add_glyph(GlyphDraft {
                id: self.need("id")?,
                corner: ivec2(self.need("x")?, self.need("y")?),
                size: ivec2(self.need("width")?, self.need("height")?),
                offset: ivec2(self.or_zero("xoffset")?, self.or_zero("yoffset")?),
                advance: self.need("xadvance")?,
                page: self.or_zero("page")?,
                channels: self.or_zero("chnl")?,
                place: self.place,
            })?,
            "kerning" => draft.add_kerning([self.need("first")?, self.need("second")?], self.need("amount")?)?,
            _ => {}
        }
        Ok(())
    }
}

pub(super) fn is_text(text: &str) -> bool {
    text.lines().any(|line| matches!(line.split_whitespace().next(), Some("info" | "common")) && line.contains('='))
}

pub(super) fn read_text(document: &Document) -> Outcome<Draft> {
    let mut draft = Draft::new(Place::file(document.path()));
    let mut attributes = Vec::new();
    for line in document.text().lines() {
        let Some((name, rest)) = line.trim().split_once(char::is_whitespace) else { continue };
        attributes.clear();
        attributes.extend(pairs(rest).map(|(key, value)| document.word(key, value)));
        Tag { name, attributes: &attributes, place: document.place_of(name) }.add_to(&mut draft)?;
    }
    Ok(draft)
}

/// Each `key=value` or `key="some words"`. Nothing is escaped, so a quote ends the value only before a space or the end.
fn pairs(mut rest: &str) -> impl Iterator<Item = (&str, &str)> {
    /// A line has a dozen attributes. Those past this many are not looked at.
    const MAX_PAIRS: usize = 64;

    let next = move || {
        let (before, after) = rest.split_once('=')?;
        let after = after.trim_start();
        let value;
        (value, rest) = match after.strip_prefix('"') {
            Some(quoted) => {
                let is_end = |&at: &usize| quoted[at + 1..].chars().next().is_none_or(char::is_whitespace);
                let end = quoted.match_indices('"').map(|(at, _)| at).find(is_end);
                quoted.split_at(end.unwrap_or(quoted.len()))
            }
            None => after.split_at(after.find(char::is_whitespace).unwrap_or(after.len())),
        };
        Some((before.split_whitespace().next_back().unwrap_or_default(), value))
    };
    std::iter::from_fn(next).take(MAX_PAIRS)
}

pub(super) fn read_xml(document: &Document) -> Outcome<Draft> {
    let mut draft = Draft::new(document.root().place());
    for child in document.root().stream() {
        // `pages`, `chars` and `kernings` hold the tags of those names.
        for element in [child].into_iter().chain(child.stream()) {
            let attributes = element.attributes();
            Tag { name: &element.key(), attributes: attributes.members(), place: element.key_place() }
                .add_to(&mut draft)?;
        }
    }
    Ok(draft)
}
