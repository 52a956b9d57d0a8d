//! Collects replacements of ranges of a descriptor's text, and answers questions about its layout.

use std::ops::Range;

use crate::import::{Document, Node, Syntax};

/// A list's key, and what XML calls one of its items.
pub(super) type List = (&'static str, &'static str);

/// Replacements of ranges of a text, which are all made at once.
pub(super) struct Splices<'a> {
    /// The text as it was typed. In the document's copy, comments and trailing commas are blanked out.
    pub written: &'a str,
    document: &'a Document,
    uses_tabs: bool,
    list: Vec<(Range<usize>, String)>,
}

impl<'a> Splices<'a> {
    pub fn new(written: &'a str, document: &'a Document) -> Self {
        Self { written, document, uses_tabs: written.contains("\n\t"), list: Vec::new() }
    }

    pub fn is_xml(&self) -> bool {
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

    /// Whether a range of JSON is free of comments and trailing commas.
    pub fn is_plain(&self, range: Range<usize>) -> bool {
        self.written.as_bytes()[range.clone()] == self.parsed().as_bytes()[range]
    }

    /// The text from the start of the line up to `at`.
    pub fn line_before(&self, at: usize) -> &'a str {
        self.written[..at].rsplit('\n').next().unwrap_or_default()
    }

    pub fn starts_line(&self, at: usize) -> bool {
        self.line_before(at).trim_start().is_empty()
    }

    /// The indentation of the line that holds `at`.
    pub fn indent(&self, at: usize) -> &'a str {
        let line = self.line_before(at);
        &line[..line.len() - line.trim_start().len()]
    }

    /// One level more indentation than that of the line that holds `at`.
    pub fn deeper_indent(&self, at: usize) -> String {
        self.indent(at).to_owned() + if self.uses_tabs { "\t" } else { "  " }
    }

    pub fn replace(&mut self, range: Range<usize>, text: impl Into<String>) {
        self.list.push((range, text.into()));
    }

    pub fn insert(&mut self, at: usize, text: impl Into<String>) {
        self.replace(at..at, text);
    }

    /// Deletes a range, and its line too if nothing else is on it.
    pub fn delete(&mut self, range: Range<usize>) {
        let rest = self.written[range.end..].split_inclusive('\n').next().unwrap_or_default();
        if self.starts_line(range.start) && rest.trim().is_empty() {
            self.replace(range.start - self.line_before(range.start).len()..range.end + rest.len(), "");
        } else {
            self.replace(range, "");
        }
    }

    /// Returns the text with all the replacements made.
    pub fn apply(mut self) -> String {
        self.list.sort_by_key(|(range, _)| range.start);
        let line_end = if self.written.contains("\r\n") { "\r\n" } else { "\n" };
        let mut text = String::with_capacity(self.written.len());
        let mut done = 0;
        for (range, new) in self.list {
            text += &self.written[done..range.start.max(done)];
            text += &new.replace('\n', line_end);
            done = done.max(range.end);
        }
        text + &self.written[done..]
    }
}
