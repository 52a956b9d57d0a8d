//! A descriptor's text, and the three changes that all edits are made of: set keys, add items and remove them.

use std::ops::Range;
use std::path::{Path, PathBuf};

use super::{json, xml};
use crate::export::tree::{self, Item};
use crate::import::{self, Document, Node, Outcome, Record, Syntax};

const BYTE_ORDER_MARK: &str = "\u{feff}";

/// A list's key, and what XML calls one of its items.
pub(super) type List = (&'static str, &'static str);

pub(super) struct Text {
    path: PathBuf,
    written: String,
    has_mark: bool,
}

impl Text {
    pub fn decode(path: &Path, bytes: &[u8]) -> Outcome<Self> {
        let written = import::decode(bytes.into(), &mut drop).map_err(|error| error.in_file(path))?;
        Ok(Self { path: path.into(), written, has_mark: bytes.starts_with(BYTE_ORDER_MARK.as_bytes()) })
    }

    /// As UTF-8, which holds any name, whatever the file was in.
    pub fn encode(&self) -> Vec<u8> {
        [if self.has_mark { BYTE_ORDER_MARK } else { "" }, &xml::declare_utf8(&self.written)].concat().into()
    }

    pub fn read<T>(&self, reader: impl FnOnce(&Record<'_>) -> Outcome<T>) -> Outcome<T> {
        reader(&self.parse()?.root().record()?)
    }

    /// Makes the changes that `plan` asks for, given the root. It may add to or remove from each record only once.
    pub fn change<T>(&mut self, plan: impl FnOnce(&Record<'_>, &mut Splices<'_>) -> Outcome<T>) -> Outcome<T> {
        let document = self.parse()?;
        let mut splices = Splices { written: &self.written, document: &document, list: Vec::new() };
        let outcome = plan(&document.root().record()?, &mut splices)?;
        self.written = splices.apply();
        Ok(outcome)
    }

    fn parse(&self) -> Outcome<Document> {
        Document::parse(&self.path, self.written.clone().into(), &mut drop)
    }
}

/// Replacements of stretches of a text.
pub(super) struct Splices<'a> {
    /// With its comments, which the document has as spaces.
    pub written: &'a str,
    document: &'a Document,
    list: Vec<(Range<usize>, String)>,
}

impl<'a> Splices<'a> {
    /// Gives each of `fields` its value, where the key stands or else at the end.
    pub fn set(&mut self, record: &Record<'_>, fields: tree::Record) -> Outcome<()> {
        if self.is_xml() {
            return xml::set(self, record, fields);
        }
        json::set(self, record, fields)
    }

    /// Adds to the end of a list, which is begun if need be.
    pub fn push(&mut self, record: &Record<'_>, list: List, items: Vec<Item>) -> Outcome<()> {
        match items.is_empty() {
            true => Ok(()),
            false if self.is_xml() => xml::push(self, record, list, items),
            false => json::push(self, record, list, items),
        }
    }

    pub fn remove_keys(&mut self, record: &Record<'_>, keys: &[&str]) -> Outcome<()> {
        let is_doomed = |member: &Node<'_>| keys.iter().any(|key| member.is(key));
        if self.is_xml() {
            record.members().iter().filter(|it| is_doomed(it)).for_each(|it| xml::remove_member(self, it));
            return Ok(());
        }
        json::remove(self, &record.node(), &is_doomed)
    }

    /// Removes some of a list's items, and in JSON the list too if it has no others.
    pub fn remove_items(&mut self, record: &Record<'_>, (plural, singular): List, doomed: &[Node<'_>]) -> Outcome<()> {
        if self.is_xml() {
            doomed.iter().for_each(|item| xml::remove_item(self, item));
            return Ok(());
        }
        let Some(list) = record.get(plural).filter(|_| !doomed.is_empty()) else { return Ok(()) };
        if doomed.len() == record.list(plural, singular)?.len() && self.is_plain(self.span(&list)) {
            return self.remove_keys(record, &[plural]);
        }
        json::remove(self, &list, &|item| doomed.iter().any(|it| std::ptr::eq(it.raw(), item.raw())))
    }

    /// Whether a record says nothing but `key`, not even in a comment.
    pub fn has_only(&self, record: &Record<'_>, key: &str) -> bool {
        let node = record.node();
        matches!(record.members(), [only] if only.is(key))
            && self.is_plain(self.span(&node))
            && !(self.is_xml() && node.raw().contains("<!--"))
    }

    fn is_xml(&self) -> bool {
        self.document.syntax() == Syntax::Xml
    }

    /// The text that the nodes are slices of. It is as long as the written one.
    pub fn parsed(&self) -> &'a str {
        self.document.text()
    }

    pub fn span(&self, node: &Node<'_>) -> Range<usize> {
        let start = node.raw().as_ptr().addr() - self.parsed().as_ptr().addr();
        start..start + node.raw().len()
    }

    /// Whether a stretch of JSON is free of comments and trailing commas.
    pub fn is_plain(&self, range: Range<usize>) -> bool {
        self.written.as_bytes()[range.clone()] == self.parsed().as_bytes()[range]
    }

    /// The line that holds `at`, as far as there.
    pub fn line_before(&self, at: usize) -> &'a str {
        self.written[..at].rsplit('\n').next().unwrap_or_default()
    }

    pub fn starts_line(&self, at: usize) -> bool {
        self.line_before(at).trim_start().is_empty()
    }

    /// Of the line that holds `at`.
    pub fn indent(&self, at: usize) -> &'a str {
        let line = self.line_before(at);
        &line[..line.len() - line.trim_start().len()]
    }

    /// One level more than that of the line that holds `at`.
    pub fn deeper_indent(&self, at: usize) -> String {
        self.indent(at).to_owned() + if self.written.contains("\n\t") { "\t" } else { "  " }
    }

    pub fn replace(&mut self, range: Range<usize>, text: impl Into<String>) {
        self.list.push((range, text.into()));
    }

    pub fn insert(&mut self, at: usize, text: impl Into<String>) {
        self.replace(at..at, text);
    }

    /// Takes the line too, if nothing else is on it.
    pub fn delete(&mut self, range: Range<usize>) {
        let rest = self.written[range.end..].split_inclusive('\n').next().unwrap_or_default();
        if self.starts_line(range.start) && rest.trim().is_empty() {
            self.replace(range.start - self.line_before(range.start).len()..range.end + rest.len(), "");
        } else {
            self.replace(range, "");
        }
    }

    fn apply(mut self) -> String {
        self.list.sort_by_key(|(range, _)| range.start);
        let line_end = if self.written.contains("\r\n") { "\r\n" } else { "\n" };
        let (mut text, mut done) = (String::with_capacity(self.written.len()), 0);
        for (range, new) in self.list {
            text += &self.written[done..range.start.max(done)];
            text += &new.replace('\n', line_end);
            done = done.max(range.end);
        }
        text + &self.written[done..]
    }
}
