//! One value of a document, and its reading as text, a number or a list.

use std::borrow::Cow;

use super::{Document, Place, Record, Syntax, json, xml};
use crate::base::error::Diagnostic;
use crate::import::memory::check_memory;
use crate::import::{Outcome, limits};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Shape {
    Json,
    Element,
    Attribute,
    /// Text with no escapes.
    Word,
}

/// A JSON value, an XML element or attribute, or a word of plain text. Scalars convert freely: `"12"` is a number.
#[derive(Clone, Copy)]
pub(crate) struct Node<'a> {
    document: &'a Document,
    /// As written: a JSON key has its quotes. Empty for an array's item.
    key: &'a str,
    raw: &'a str,
    shape: Shape,
}

impl<'a> Node<'a> {
    pub(super) fn root(document: &'a Document, raw: &'a str) -> Self {
        match document.syntax() {
            Syntax::Json => Self { document, key: "", raw, shape: Shape::Json },
            Syntax::Xml => Self::element(document, raw),
            Syntax::Plain => Self::word(document, "", raw),
        }
    }

    pub(super) fn word(document: &'a Document, key: &'a str, raw: &'a str) -> Self {
        Self { document, key, raw, shape: Shape::Word }
    }

    fn element(document: &'a Document, raw: &'a str) -> Self {
        Self { document, key: xml::tag_name(raw), raw, shape: Shape::Element }
    }

    /// An array's item or an element's child, from its slice of the text.
    pub(super) fn item(&self, raw: &'a str) -> Self {
        if self.is_element() { Self::element(self.document, raw) } else { Self { key: "", raw, ..*self } }
    }

    /// An element's attributes alone, however many children it has.
    pub fn attributes(&self) -> Record<'a> {
        let attribute = |(key, raw)| Self { key, raw, shape: Shape::Attribute, ..*self };
        Record::new(*self, xml::attributes(self.document, self.raw).into_iter().map(attribute).collect())
    }

    /// As it is written, with its quotes, brackets or tags.
    pub fn raw(&self) -> &'a str {
        self.raw
    }

    /// Where `part` stands if it is a slice of [`raw`](Self::raw), or else where this does.
    pub fn place_of(&self, part: &str) -> Place {
        let is_inside = self.raw.as_bytes().as_ptr_range().contains(&part.as_ptr());
        self.document.place_of(if is_inside { part } else { self.raw })
    }

    /// Its JSON key, attribute name or tag name.
    pub fn key(&self) -> Cow<'a, str> {
        json::unquote(self.key).unwrap_or(self.key.into())
    }

    /// Whether [`key`](Self::key) is `name`, in any letter case and with any space around it.
    pub fn is(&self, name: &str) -> bool {
        self.key.len() >= name.len() && self.key().trim().eq_ignore_ascii_case(name)
    }

    pub fn is_element(&self) -> bool {
        self.shape == Shape::Element
    }

    /// A JSON array.
    pub fn is_array(&self) -> bool {
        self.shape == Shape::Json && self.raw.starts_with('[')
    }

    /// A JSON object, or an element with attributes or children.
    pub fn is_record(&self) -> bool {
        match self.shape {
            Shape::Json => self.raw.starts_with('{'),
            Shape::Element => {
                !xml::attributes(self.document, self.raw).is_empty() || xml::children(self.raw).next().is_some()
            }
            Shape::Attribute | Shape::Word => false,
        }
    }

    pub(super) fn is_null(&self) -> bool {
        self.shape == Shape::Json && self.raw == "null"
    }

    pub fn place(&self) -> Place {
        self.document.place_of(self.raw)
    }

    /// Where its key stands.
    pub fn key_place(&self) -> Place {
        self.document.place_of(if self.key.is_empty() { self.raw } else { self.key })
    }

    pub fn error(&self, message: impl Into<String>) -> Diagnostic {
        self.place().error(message)
    }

    /// "`width` must be `wanted`, not `wide`".
    pub fn must_be(&self, wanted: &str) -> Diagnostic {
        let subject = if self.key.is_empty() { "this".into() } else { format!("`{}`", self.key()) };
        let found = match self.text_or_none() {
            _ if self.is_array() => "a list".into(),
            _ if self.is_record() => "a group of values".into(),
            Some(text) if text.trim().is_empty() => "empty".into(),
            Some(text) => format!("`{}`", text.chars().take(40).collect::<String>()),
            None => "that".into(),
        };
        self.error(format!("{subject} must be {wanted}, not {found}"))
    }

    /// An object's members, an array's items, or an element's attributes and then its children, in file order.
    pub fn members(&self) -> Outcome<Vec<Node<'a>>> {
        let document = self.document;
        let pair = |(key, raw), shape| Self { document, key, raw, shape };
        // A member takes at least two bytes of text.
        let most = (self.raw.len() / 2).min(limits::ENTRIES + 1);
        check_memory((most * size_of::<Self>()) as u64).map_err(|error| self.place().mark(error))?;
        let members: Vec<_> = match self.shape {
            Shape::Json if self.raw.starts_with(['{', '[']) => {
                json::members(self.raw).into_iter().map(|member| pair(member, Shape::Json)).collect()
            }
            Shape::Element => {
                let attributes = xml::attributes(document, self.raw).into_iter().map(|it| pair(it, Shape::Attribute));
                let children = xml::children(self.raw).take(limits::ENTRIES + 1);
                attributes.chain(children.map(|raw| Self::element(document, raw))).collect()
            }
            _ => return Err(self.must_be("a list or a group of values")),
        };
        let help = "a sheet holds at most 100,000 frames";
        limits::check_entries("entries here", members.len()).map_err(|e| self.place().mark(e.with_help(help)))?;
        Ok(members)
    }

    /// An array's items or an element's children. In XML, text such as `0, 1, 2` is a list too.
    pub fn items(&self) -> Outcome<Vec<Node<'a>>> {
        let words = match self.shape {
            Shape::Json if self.is_array() => return self.members(),
            Shape::Json => return Err(self.must_be("a list in `[` and `]`")),
            Shape::Element if self.is_record() => {
                return Ok(self.members()?.into_iter().filter(Self::is_element).collect());
            }
            Shape::Element => self.raw.split(['>', '<']).nth(2).unwrap_or_default(),
            Shape::Attribute | Shape::Word => self.raw,
        };
        let words = words.split(|c: char| c == ',' || c.is_whitespace()).filter(|word| !word.is_empty());
        let item = |raw| Self { raw, shape: Shape::Attribute, ..*self };
        let items: Vec<_> = words.take(limits::ENTRIES + 1).map(item).collect();
        limits::check_entries("entries here", items.len()).map_err(|e| self.place().mark(e))?;
        Ok(items)
    }

    /// Its members, to be looked up by key.
    pub fn record(&self) -> Outcome<Record<'a>> {
        if self.is_element() || self.shape == Shape::Json && self.is_record() {
            return Ok(Record::new(*self, self.members()?));
        }
        Err(self.must_be(if self.shape == Shape::Json { "an object in `{` and `}`" } else { "an element" }))
    }

    fn text_or_none(&self) -> Option<Cow<'a, str>> {
        match self.shape {
            Shape::Json => json::unquote(self.raw),
            Shape::Element => xml::content(self.raw).map(Cow::Owned),
            Shape::Attribute => xml::expand(self.raw),
            Shape::Word => Some(self.raw.into()),
        }
    }

    /// A scalar's text, or any other JSON as written.
    pub fn text_or_json(&self) -> Outcome<Cow<'a, str>> {
        self.text_or_none().ok_or_else(|| match self.shape {
            Shape::Json => self.error("this text has a broken `\\u` escape"),
            _ => self
                .error("this text has an unknown entity")
                .with_help("only `&amp;`, `&lt;`, `&gt;`, `&quot;`, `&apos;` and numbered characters are expanded"),
        })
    }

    pub fn text(&self) -> Outcome<Cow<'a, str>> {
        if self.shape == Shape::Json && self.raw.starts_with(['{', '[']) {
            return Err(self.must_be("text"));
        }
        self.text_or_json()
    }

    fn parsed(&self) -> Option<f64> {
        self.text_or_none()?.trim().parse().ok().filter(|number: &f64| number.is_finite())
    }

    /// A finite number.
    pub fn number(&self) -> Outcome<f64> {
        self.parsed().ok_or_else(|| self.must_be("a number"))
    }

    /// A place or a length, which may have a fraction.
    pub fn coordinate(&self) -> Outcome<f32> {
        let number = self.number()?;
        if number.abs() <= limits::FARTHEST.into() {
            Ok(number as f32)
        } else {
            Err(self.must_be("within a million of zero"))
        }
    }

    /// A whole number.
    pub fn integer(&self) -> Outcome<i32> {
        let whole = self.parsed().filter(|&number| f64::from(number as i32) == number);
        whole.map(|number| number as i32).ok_or_else(|| self.must_be("a whole number"))
    }

    /// A whole number, 0 or more.
    pub fn count(&self) -> Outcome<u32> {
        let whole = self.parsed().filter(|&number| f64::from(number as u32) == number);
        whole.map(|number| number as u32).ok_or_else(|| self.must_be("a whole number from 0 to 4,294,967,295"))
    }

    pub fn flag(&self) -> Outcome<bool> {
        match self.text()?.trim().to_ascii_lowercase().as_str() {
            "true" | "yes" | "y" | "1" => Ok(true),
            "false" | "no" | "n" | "0" => Ok(false),
            _ => Err(self.must_be("`true` or `false`")),
        }
    }
}
