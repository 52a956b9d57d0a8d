//! Text files, read so that every value knows its line.
//!
//! JSON and XML share one interface, [`Node`] and [`Record`]. A node is a slice of the text, which is parsed one level
//! at a time on request, so the parts that an importer never looks at take no memory.

mod json;
mod node;
mod place;
mod text;
mod xml;

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

pub(crate) use node::{Node, OwnedNode, Record};
pub(crate) use place::Place;
use place::TextFile;
pub use text::to_utf8;
pub(crate) use text::{declared_encoding, decode};

use super::Outcome;
use super::memory::check_memory;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Syntax {
    Json,
    Xml,
    Plain,
}

/// A decoded text file. If it is JSON or XML, it is well formed. Clones share the text.
#[derive(Clone)]
pub(crate) struct Document {
    file: Arc<TextFile>,
    syntax: Syntax,
    root: Range<usize>,
}

impl Document {
    /// Decodes a file and checks its syntax.
    pub fn parse(path: &Path, bytes: Vec<u8>) -> Outcome<Self> {
        Self::from_text(path, decode(path, bytes)?)
    }

    /// Decodes a file that is neither JSON nor XML, whatever it starts with.
    pub fn plain(path: &Path, bytes: Vec<u8>) -> Outcome<Self> {
        let file = TextFile::new(path, decode(path, bytes)?);
        Ok(Self { root: 0..file.text.len(), file, syntax: Syntax::Plain })
    }

    /// Checks the syntax of decoded text. The first character decides whether it is JSON, XML or plain text.
    pub fn from_text(path: &Path, text: String) -> Outcome<Self> {
        // Room for a copy of the longest value, and for an index of the lines.
        let lines = text.bytes().filter(|&byte| byte == b'\n').count();
        check_memory(text.len() as u64 + 8 * lines as u64).map_err(|error| error.in_file(path))?;
        let syntax = match text.trim_start().as_bytes() {
            [b'<', ..] => Syntax::Xml,
            // The heading of one of Godot's files.
            [b'[', b'g', b'd', b'_', ..] => Syntax::Plain,
            [b'{' | b'[', ..] | [b'/', b'/' | b'*', ..] => Syntax::Json,
            _ => Syntax::Plain,
        };
        let text = if syntax == Syntax::Json { json::blank_comments_and_trailing_commas(text) } else { text };
        let file = TextFile::new(path, text);
        Self::checked(file.clone(), syntax).or_else(|problem| {
            if syntax != Syntax::Json || cfg!(without = "aseprite-json") {
                return Err(problem);
            }
            let mended = json::escape_user_text(&file.text);
            mended.and_then(|text| Self::checked(TextFile::new(path, text), syntax).ok()).ok_or(problem)
        })
    }

    fn checked(file: Arc<TextFile>, syntax: Syntax) -> Outcome<Self> {
        let root = file.range_of(match syntax {
            Syntax::Json => json::check(&file)?,
            Syntax::Xml => xml::check(&file)?,
            Syntax::Plain => &file.text,
        });
        Ok(Self { file, syntax, root })
    }

    pub fn path(&self) -> &Path {
        &self.file.path
    }

    pub fn syntax(&self) -> Syntax {
        self.syntax
    }

    /// The whole text. Its lines end in `\n` or `\r\n`.
    pub fn text(&self) -> &str {
        &self.file.text
    }

    /// The text before the [`root`](Self::root), such as XML's opening comments.
    pub fn before_root(&self) -> &str {
        &self.text()[..self.root.start]
    }

    /// The outermost value or element.
    pub fn root(&self) -> Node<'_> {
        let raw = &self.text()[self.root.clone()];
        match self.syntax {
            Syntax::Json => Node::json(&self.file, "", raw),
            Syntax::Xml => Node::element(&self.file, raw),
            Syntax::Plain => Node::word(&self.file, "", raw),
        }
    }

    /// Makes a node of `part`, a slice of [`text`](Self::text), so that a plain-text format can read it as a number.
    /// Errors call it `label`.
    pub fn word<'a>(&'a self, label: &'a str, part: &'a str) -> Node<'a> {
        Node::word(&self.file, label, part)
    }

    /// The place of `part`, which is a slice of [`text`](Self::text).
    pub fn place_of(&self, part: &str) -> Place {
        self.file.place_of(part)
    }
}
