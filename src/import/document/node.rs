//! The values of a document: a [`Node`] reads as text, a number or a list, and a [`Record`] looks nodes up by key.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use glam::{Vec2, vec2};

use super::place::{Place, TextFile};
use super::{json, xml};
use crate::base::error::{Diagnostic, nearest, suggest};
use crate::collide::Polygon;
use crate::import::memory::check_memory;
use crate::import::{Outcome, limits};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Shape {
    Json,
    Element,
    Attribute,
    /// Part of a plain-text file, which has no escapes.
    Word,
}

/// A JSON value, an XML element or attribute, or a word of plain text. Scalars convert freely: `"12"` is a number.
#[derive(Clone, Copy)]
pub(crate) struct Node<'a> {
    file: &'a Arc<TextFile>,
    /// The key as written, so a JSON key has its quotes. An array's item has an empty key.
    key: &'a str,
    raw: &'a str,
    shape: Shape,
}

/// A [`Node`] that shares its file's text instead of borrowing it, so that it can be kept for later loads.
pub(crate) struct OwnedNode {
    file: Arc<TextFile>,
    key: Range<usize>,
    raw: Range<usize>,
    shape: Shape,
}

impl OwnedNode {
    pub fn new(&Node { file, key, raw, shape }: &Node<'_>) -> Self {
        Self { file: file.clone(), key: file.range_of(key), raw: file.range_of(raw), shape }
    }

    pub fn get(&self) -> Node<'_> {
        let Self { file, key, raw, shape } = self;
        Node { file, key: &file.text[key.clone()], raw: &file.text[raw.clone()], shape: *shape }
    }
}

impl<'a> Node<'a> {
    pub(super) fn json(file: &'a Arc<TextFile>, key: &'a str, raw: &'a str) -> Self {
        Self { file, key, raw, shape: Shape::Json }
    }

    pub(super) fn word(file: &'a Arc<TextFile>, key: &'a str, raw: &'a str) -> Self {
        Self { file, key, raw, shape: Shape::Word }
    }

    pub(super) fn element(file: &'a Arc<TextFile>, raw: &'a str) -> Self {
        Self { file, key: xml::tag_name(raw), raw, shape: Shape::Element }
    }

    /// An element's attributes, without the cost of reading its children.
    pub fn attributes(&self) -> Record<'a> {
        let attribute = |(key, raw)| Self { key, raw, shape: Shape::Attribute, ..*self };
        Record { node: *self, members: xml::attributes(self.raw).into_iter().map(attribute).collect() }
    }

    /// The value as it is written, with its quotes, brackets or tags.
    pub fn raw(&self) -> &'a str {
        self.raw
    }

    /// The place of `part` if it is a slice of [`raw`](Self::raw), or else the place of this node.
    pub fn place_of(&self, part: &str) -> Place {
        let is_inside = self.raw.as_bytes().as_ptr_range().contains(&part.as_ptr());
        self.file.place_of(if is_inside { part } else { self.raw })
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

    /// Whether it is a JSON array.
    pub fn is_array(&self) -> bool {
        self.shape == Shape::Json && self.raw.starts_with('[')
    }

    /// Whether it is a JSON object, or an element with attributes or children.
    pub fn is_record(&self) -> bool {
        match self.shape {
            Shape::Json => self.raw.starts_with('{'),
            Shape::Element => !xml::attributes(self.raw).is_empty() || xml::children(self.raw).next().is_some(),
            Shape::Attribute | Shape::Word => false,
        }
    }

    fn is_null(&self) -> bool {
        self.shape == Shape::Json && self.raw == "null"
    }

    pub fn place(&self) -> Place {
        self.file.place_of(self.raw)
    }

    /// The place of its key, or of its value if it has no key.
    pub fn key_place(&self) -> Place {
        self.file.place_of(if self.key.is_empty() { self.raw } else { self.key })
    }

    pub fn error(&self, message: impl Into<String>) -> Diagnostic {
        self.place().error(message)
    }

    /// An error such as "`width` must be a number, not `wide`", where `wanted` is "a number".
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
        // A member takes at least two bytes of text.
        let max_count = (self.raw.len() / 2).min(limits::ENTRIES + 1);
        check_memory((max_count * size_of::<Self>()) as u64).map_err(|error| self.place().mark(error))?;
        let members: Vec<_> = match self.shape {
            Shape::Json if self.raw.starts_with(['{', '[']) => {
                json::members(self.raw).into_iter().map(|(key, raw)| Self::json(self.file, key, raw)).collect()
            }
            Shape::Element => {
                let attributes = self.attributes().members.into_iter();
                let children = xml::children(self.raw).take(limits::ENTRIES + 1);
                attributes.chain(children.map(|raw| Self::element(self.file, raw))).collect()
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

    /// An array's items or an element's children, one at a time and with no limit, for long lists such as a map's
    /// cells.
    /// Any other node has none.
    pub fn stream(self) -> Box<dyn Iterator<Item = Node<'a>> + 'a> {
        if self.is_element() {
            Box::new(xml::children(self.raw).map(move |raw| Self::element(self.file, raw)))
        } else {
            let array = if self.is_array() { self.raw } else { "" };
            Box::new(json::items(array).map(move |raw| Self::json(self.file, "", raw)))
        }
    }

    /// The text between an array's brackets, or else the node's text. It is copied only if it has escapes or comments.
    pub fn bulk_text(&self) -> Outcome<Cow<'a, str>> {
        if self.is_array() {
            Ok(self.raw[1..self.raw.len() - 1].into())
        } else if self.is_element()
            && let Some(content) = xml::plain_content(self.raw)
        {
            Ok(content.into())
        } else {
            self.text()
        }
    }

    /// The members of an object or an element, to be looked up by key.
    pub fn record(&self) -> Outcome<Record<'a>> {
        if self.is_element() || self.shape == Shape::Json && self.is_record() {
            return Ok(Record { node: *self, members: self.members()? });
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

    fn finite_number(&self) -> Option<f64> {
        self.text_or_none()?.trim().parse().ok().filter(|number: &f64| number.is_finite())
    }

    /// A finite number.
    pub fn number(&self) -> Outcome<f64> {
        self.finite_number().ok_or_else(|| self.must_be("a number"))
    }

    /// A position or a length, which may have a fraction.
    pub fn coordinate(&self) -> Outcome<f32> {
        let number = self.number()?;
        if number.abs() <= limits::FARTHEST.into() {
            Ok(number as f32)
        } else {
            Err(self.must_be("within a million of zero"))
        }
    }

    /// A list of numbers that are an x and a y in turn.
    pub fn points(&self) -> Outcome<Vec<Vec2>> {
        let items = self.items()?;
        if items.len() % 2 == 1 {
            return Err(self.error(format!(
                "`{}` needs an x and a y for each point, but has {} numbers",
                self.key(),
                items.len()
            )));
        }
        items.chunks(2).map(|pair| Ok(vec2(pair[0].coordinate()?, pair[1].coordinate()?))).collect()
    }

    /// Such [points](Self::points) as the corners of a polygon.
    pub fn polygon(&self) -> Outcome<Polygon> {
        Polygon::new(self.points()?).map_err(|error| self.place().mark(error))
    }

    /// A whole number.
    pub fn integer(&self) -> Outcome<i32> {
        let whole = self.finite_number().filter(|&number| f64::from(number as i32) == number);
        whole.map(|number| number as i32).ok_or_else(|| self.must_be("a whole number"))
    }

    /// A whole number, 0 or more.
    pub fn count(&self) -> Outcome<u32> {
        let whole = self.finite_number().filter(|&number| f64::from(number as u32) == number);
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

/// The members of a JSON object or an XML element, looked up by key in any letter case.
pub(crate) struct Record<'a> {
    node: Node<'a>,
    members: Vec<Node<'a>>,
}

impl<'a> Record<'a> {
    pub fn node(&self) -> Node<'a> {
        self.node
    }

    pub fn place(&self) -> Place {
        self.node.place()
    }

    /// The members, in file order.
    pub fn members(&self) -> &[Node<'a>] {
        &self.members
    }

    /// Every member with that key. `null` counts as absent.
    pub fn all<'s>(&'s self, key: &'s str) -> impl Iterator<Item = Node<'a>> + 's {
        self.members.iter().copied().filter(move |member| member.is(key) && !member.is_null())
    }

    pub fn get(&self, key: &str) -> Option<Node<'a>> {
        self.all(key).next()
    }

    pub fn has(&self, key: &str) -> bool {
        self.get(key).is_some()
    }

    /// A required member. The error for a missing one suggests a key that may be a misspelling of it.
    pub fn need(&self, key: &str) -> Outcome<Node<'a>> {
        self.get(key).ok_or_else(|| {
            if let Some(null) = self.members.iter().find(|member| member.is(key)) {
                return null.error(format!("`{key}` needs a value, but is `null`"));
            }
            let missing = self.node.error(format!("`{key}` is missing"));
            let keys: Vec<_> = self.members.iter().take(64).map(Node::key).collect();
            match nearest(key, keys.iter().map(AsRef::as_ref)).filter(|_| key.len() > 2) {
                Some(typo) => missing.with_help(format!("is `{typo}` meant to be `{key}`?")),
                None => missing,
            }
        })
    }

    /// Reads an optional member with a function such as [`Node::count`].
    pub fn read<T>(&self, key: &str, reader: impl FnOnce(&Node<'a>) -> Outcome<T>) -> Outcome<Option<T>> {
        self.get(key).as_ref().map(reader).transpose()
    }

    /// The items under `plural`. In XML they may also be direct children, named `singular`.
    pub fn list(&self, plural: &str, singular: &str) -> Outcome<Vec<Node<'a>>> {
        let mut items = Vec::new();
        for member in self.members.iter().filter(|member| !member.is_null()) {
            if member.is(plural) {
                items.extend(member.items()?);
            } else if member.is_element() && member.is(singular) {
                items.push(*member);
            }
        }
        Ok(items)
    }

    /// Checks a record of one of kineo's own formats: an unknown key is a warning, and a repeated one is an error.
    ///
    /// `lists` has plural and singular keys, as [`list`](Self::list) takes them. It stops when `report` returns false.
    pub fn check_keys(&self, keys: &[&str], lists: &[(&str, &str)], report: &mut dyn FnMut(Diagnostic) -> bool) {
        let mut seen = vec![false; keys.len() + lists.len()];
        let known = || keys.iter().copied().chain(lists.iter().map(|&(plural, _)| plural));
        for member in &self.members {
            let key = member.key();
            if member.is_element() && lists.iter().any(|&(_, singular)| member.is(singular)) || is_for_other_tools(&key)
            {
                continue;
            }
            let problem = match known().position(|name| member.is(name)) {
                Some(index) if std::mem::replace(&mut seen[index], true) => {
                    Diagnostic::error(format!("`{key}` is given twice")).with_help("keep one")
                }
                Some(_) => continue,
                None => {
                    let singulars = lists.iter().map(|&(_, singular)| singular).filter(|_| member.is_element());
                    let help = suggest(&key, singulars.chain(known()));
                    Diagnostic::warning(format!("the key `{key}` is unknown here, and was ignored")).with_help(help)
                }
            };
            if !report(member.key_place().mark(problem)) {
                return;
            }
        }
    }
}

/// `$schema`, `_comment`, `//` and XML's namespace attributes are not meant for kineo.
fn is_for_other_tools(key: &str) -> bool {
    key.starts_with(['$', '_', '/']) || key.starts_with("xmlns") || key.starts_with("xsi:")
}
