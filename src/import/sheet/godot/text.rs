//! The syntax of Godot's text files: sections with a heading in brackets, each followed by `key = value` lines.
//!
//! A value is a slice of the text, which is split only when it is asked for, so a scene's tiles take no memory.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;
use std::path::Path;
use std::rc::Rc;

use glam::{Vec2, vec2};

use crate::base::error::Diagnostic;
use crate::base::geometry::Rect;
use crate::base::sorting;
use crate::import::document::{Document, Node, Place};
use crate::import::memory::check_memory;
use crate::import::{Outcome, limits};

/// A high estimate of the memory that a section, or one of its keys, takes.
const BYTES_PER_ENTRY: u64 = 256;

/// No number, name or reference is longer. One may be read for each frame, so a huge one would take too long.
const MAX_WORD_BYTES: usize = 4096;

/// Where each key and its value lie in the text.
type Fields = BTreeMap<String, (Range<usize>, Range<usize>)>;

/// A `.tres` or `.tscn` file. Clones share it.
#[derive(Clone)]
pub(super) struct File(Rc<Parsed>);

struct Parsed {
    document: Document,
    sections: Vec<ParsedSection>,
    /// The index of each resource's section, by its kind and its id.
    resources: HashMap<(String, String), usize>,
}

struct ParsedSection {
    kind: Range<usize>,
    attributes: Fields,
    properties: Fields,
}

#[derive(Clone)]
pub(super) struct Section {
    file: File,
    index: usize,
}

#[derive(Clone)]
pub(super) struct Value {
    file: File,
    key: Range<usize>,
    range: Range<usize>,
}

impl File {
    pub fn parse(document: Document) -> Outcome<Self> {
        let sections = Scanner { document: &document, at: 0, end: document.text().len(), entries: 0 }.sections()?;
        let text = document.text();
        let id = |(index, section): (usize, &ParsedSection)| {
            let (_, id) = section.attributes.get("id")?;
            Some(((text[section.kind.clone()].to_owned(), unquote(&text[id.clone()])), index))
        };
        let resources = sections.iter().enumerate().filter_map(id).collect();
        Ok(Self(Rc::new(Parsed { document, sections, resources })))
    }

    pub fn path(&self) -> &Path {
        self.0.document.path()
    }

    fn slice(&self, range: &Range<usize>) -> &str {
        &self.0.document.text()[range.clone()]
    }

    /// Its sections of one kind, such as `node`, in order.
    pub fn sections<'a>(&'a self, kind: &'a str) -> impl Iterator<Item = Section> + 'a {
        let indexes = (0..self.0.sections.len()).filter(move |&index| self.slice(&self.0.sections[index].kind) == kind);
        indexes.map(|index| Section { file: self.clone(), index })
    }
}

impl Section {
    fn parsed(&self) -> &ParsedSection {
        &self.file.0.sections[self.index]
    }

    fn value(&self, (key, range): &(Range<usize>, Range<usize>)) -> Value {
        Value { file: self.file.clone(), key: key.clone(), range: range.clone() }
    }

    pub fn place(&self) -> Place {
        self.file.0.document.place_of(self.file.slice(&self.parsed().kind))
    }

    pub fn is_external(&self) -> bool {
        self.file.slice(&self.parsed().kind) == "ext_resource"
    }

    /// A value in its heading.
    pub fn attribute(&self, key: &str) -> Option<Value> {
        self.parsed().attributes.get(key).map(|field| self.value(field))
    }

    /// The class of its node or resource, such as `AtlasTexture`. Empty if it states none.
    pub fn class(&self) -> String {
        // A file's own resource has its class in the file's first heading.
        let is_own = self.file.slice(&self.parsed().kind) == "resource";
        let heading = Section { file: self.file.clone(), index: if is_own { 0 } else { self.index } };
        heading.attribute("type").map(|class| class.text()).unwrap_or_default()
    }

    pub fn get(&self, key: &str) -> Option<Value> {
        self.parsed().properties.get(key).map(|field| self.value(field))
    }

    /// Reads an optional property with a function such as [`Value::number`].
    pub fn read<T>(&self, key: &str, reader: impl FnOnce(&Value) -> Outcome<T>) -> Outcome<Option<T>> {
        self.get(key).as_ref().map(reader).transpose()
    }

    /// The properties whose keys start with `prefix`, each with the rest of its key, in file order.
    pub fn under(&self, prefix: &str) -> Vec<(String, Value)> {
        let fields = self.parsed().properties.range(prefix.to_owned()..);
        let mut found: Vec<_> =
            fields.map_while(|(key, field)| Some((key.strip_prefix(prefix)?.to_owned(), self.value(field)))).collect();
        sorting::sort_by_key(&mut found, |(_, value)| value.range.start);
        found
    }
}

impl Value {
    fn raw(&self) -> &str {
        self.file.slice(&self.range)
    }

    fn word(&self) -> Node<'_> {
        self.file.0.document.word(self.file.slice(&self.key), self.raw())
    }

    fn short(&self) -> Outcome<&Self> {
        if self.range.len() > MAX_WORD_BYTES {
            return Err(self.place().error("this value is over the limit of 4,096 bytes"));
        }
        Ok(self)
    }

    /// How much reading it counts toward the limit on nodes, keys and frames, besides what it holds.
    pub fn weight(&self) -> usize {
        self.range.len() / 256
    }

    pub fn place(&self) -> Place {
        self.word().place()
    }

    pub fn must_be(&self, wanted: &str) -> Diagnostic {
        self.word().must_be(wanted)
    }

    pub fn is_null(&self) -> bool {
        self.raw() == "null"
    }

    pub fn number(&self) -> Outcome<f64> {
        self.short()?.word().number()
    }

    pub fn count(&self) -> Outcome<u32> {
        self.short()?.word().count()
    }

    pub fn flag(&self) -> Outcome<bool> {
        self.short()?.word().flag()
    }

    /// The text of a string, a `&"name"` or a `NodePath("path")`. Any other value comes as it is written, and
    /// a huge one as empty.
    pub fn text(&self) -> String {
        self.short().map(|value| unquote(value.raw())).unwrap_or_default()
    }

    pub fn vector(&self) -> Outcome<Vec2> {
        self.coordinates("two numbers, as in `Vector2(3, 4)`").map(|[x, y]| vec2(x, y))
    }

    pub fn rect(&self) -> Outcome<Rect> {
        self.coordinates("four numbers, as in `Rect2(0, 0, 3, 4)`").map(|[x, y, w, h]| Rect::new(x, y, w, h))
    }

    fn coordinates<const N: usize>(&self, wanted: &str) -> Outcome<[f32; N]> {
        let numbers =
            self.short()?.items()?.iter().map(|item| item.word().coordinate()).collect::<Outcome<Vec<_>>>()?;
        numbers.try_into().map_err(|_| self.must_be(wanted))
    }

    /// What lies between its brackets, such as the items of `[1, 2]` or `PackedFloat32Array(1, 2)`.
    pub fn items(&self) -> Outcome<Vec<Self>> {
        let raw = self.raw();
        // A typed list is written as `Array[Type]([1, 2])`.
        let is_typed = raw.starts_with("Array[") || raw.starts_with("Dictionary[");
        let opening = if is_typed { raw.find("](").map(|at| at + 2) } else { raw.find(['(', '[', '{']) };
        let opening = opening.filter(|&at| matches!(raw.as_bytes().get(at), Some(b'(' | b'[' | b'{')));
        let opening = opening.ok_or_else(|| self.must_be("a list"))?;
        let mut scanner = self.scanner(opening + 1);
        let mut items = Vec::new();
        loop {
            let range = scanner.value(|byte| byte == b',')?;
            if !range.is_empty() {
                scanner.count_entry()?;
                items.push(Self { range, ..self.clone() });
            }
            if !scanner.take(b',') {
                return Ok(items);
            }
        }
    }

    /// The keys and values of a dictionary.
    pub fn entries(&self) -> Outcome<Vec<(String, Self)>> {
        let entry = |item: &Self| {
            let mut scanner = item.scanner(0);
            let key = scanner.value(|byte| byte == b':')?;
            if !scanner.take(b':') {
                return Err(self.must_be("a dictionary"));
            }
            let range = scanner.value(|_| false)?;
            Ok((unquote(self.file.slice(&key)), Self { file: self.file.clone(), key, range }))
        };
        self.items()?.iter().map(entry).collect()
    }

    /// The values that a dictionary has under those keys.
    pub fn pick<const N: usize>(&self, keys: [&str; N]) -> Outcome<[Option<Self>; N]> {
        let entries = self.entries()?;
        Ok(keys.map(|key| entries.iter().find(|(name, _)| name == key).map(|(_, value)| value.clone())))
    }

    pub fn is_dictionary(&self) -> bool {
        self.raw().starts_with('{')
    }

    /// The section that a `SubResource(id)` or an `ExtResource(id)` stands for.
    pub fn resource(&self) -> Outcome<Section> {
        let kind = match self.short()?.raw().split('(').next().map(str::trim_end) {
            Some("SubResource") => "sub_resource",
            Some("ExtResource") => "ext_resource",
            _ => return Err(self.must_be("a `SubResource` or an `ExtResource`")),
        };
        let id = self.items()?.first().map(Self::text).unwrap_or_default();
        match self.file.0.resources.get(&(kind.to_owned(), id.clone())) {
            Some(&index) => Ok(Section { file: self.file.clone(), index }),
            None => Err(self.place().error(format!("this file has no `{kind}` with the id `{id}`"))),
        }
    }

    fn scanner(&self, skipped: usize) -> Scanner<'_> {
        Scanner { document: &self.file.0.document, at: self.range.start + skipped, end: self.range.end, entries: 0 }
    }
}

/// What lies between the first and the last quote, without its escapes. Text with no quotes stays as it is.
fn unquote(raw: &str) -> String {
    let Some((inner, _)) = raw.split_once('"').and_then(|(_, rest)| rest.rsplit_once('"')) else { return raw.into() };
    let mut text = String::new();
    let mut rest = inner.chars();
    while let Some(letter) = rest.next() {
        text.extend(if letter == '\\' { rest.next() } else { Some(letter) });
    }
    text
}

/// Moves through a part of the text.
struct Scanner<'a> {
    document: &'a Document,
    at: usize,
    end: usize,
    entries: usize,
}

impl Scanner<'_> {
    fn peek(&self) -> Option<u8> {
        self.document.text().as_bytes()[..self.end].get(self.at).copied()
    }

    fn take(&mut self, byte: u8) -> bool {
        let is_next = self.peek() == Some(byte);
        self.at += usize::from(is_next);
        is_next
    }

    fn place_at(&self, at: usize) -> Place {
        self.document.place_of(self.document.text().get(at..at).unwrap_or_default())
    }

    fn count_entry(&mut self) -> Outcome<()> {
        self.entries += 1;
        let checked = limits::check_entries("entries here", self.entries).and_then(|()| check_memory(BYTES_PER_ENTRY));
        checked.map_err(|error| self.place_at(self.at).mark(error))
    }

    /// Skips spaces, and comments from `;` to the end of their line.
    fn skip_blanks(&mut self) {
        let mut is_in_comment = false;
        while let Some(byte) = self.peek().filter(|&byte| is_in_comment || byte == b';' || byte.is_ascii_whitespace()) {
            is_in_comment = byte == b';' || is_in_comment && byte != b'\n';
            self.at += 1;
        }
    }

    /// Takes text up to a closing bracket that it did not open, or to a byte outside quotes and brackets that
    /// `ends` it.
    fn value(&mut self, ends: impl Fn(u8) -> bool) -> Outcome<Range<usize>> {
        self.skip_blanks();
        let start = self.at;
        let mut end = start;
        let mut depth = 0;
        let mut is_in_string = false;
        while let Some(byte) = self.peek() {
            match byte {
                b'\\' if is_in_string => self.at += 1,
                b'"' => is_in_string = !is_in_string,
                _ if is_in_string => {}
                b')' | b']' | b'}' | b';' if depth == 0 => break,
                _ if depth == 0 && ends(byte) => break,
                b'(' | b'[' | b'{' if depth == limits::DEPTH => {
                    return Err(self.place_at(self.at).error("the nesting is over the limit of 128 deep"));
                }
                b'(' | b'[' | b'{' => depth += 1,
                b')' | b']' | b'}' => depth -= 1,
                _ => {}
            }
            self.at += 1;
            if !byte.is_ascii_whitespace() {
                end = self.at;
            }
        }
        if is_in_string || depth > 0 {
            let help = "close each bracket and quote, or wait until the file is fully written";
            return Err(self.place_at(start).error("this value does not end").with_help(help));
        }
        Ok(start..end)
    }

    /// Takes `key = value`.
    fn field(&mut self, fields: &mut Fields, ends: impl Fn(u8) -> bool) -> Outcome<()> {
        self.count_entry()?;
        let key = self.value(|byte| byte == b'=' || byte == b'\n')?;
        if key.is_empty() || !self.take(b'=') {
            return Err(self.place_at(key.start).error("this must be a key, `=` and a value"));
        }
        let value = self.value(ends)?;
        fields.insert(unquote(&self.document.text()[key.clone()]), (key, value));
        Ok(())
    }

    fn sections(mut self) -> Outcome<Vec<ParsedSection>> {
        let mut sections = Vec::new();
        self.skip_blanks();
        while self.take(b'[') {
            self.count_entry()?;
            let kind = self.value(|byte| byte.is_ascii_whitespace())?;
            let mut section = ParsedSection { kind, attributes: Fields::new(), properties: Fields::new() };
            self.skip_blanks();
            while !self.take(b']') {
                self.field(&mut section.attributes, |byte| byte.is_ascii_whitespace())?;
                self.skip_blanks();
            }
            self.skip_blanks();
            while self.peek().is_some_and(|byte| byte != b'[') {
                self.field(&mut section.properties, |byte| byte == b'\n')?;
                self.skip_blanks();
            }
            sections.push(section);
        }
        Ok(sections)
    }
}
