//! Text files, read so that every value knows its line.
//!
//! JSON and XML share one interface, [`Node`] and [`Record`]. A node is a slice of the checked text that is parsed one
//! level at a time when asked, so memory does not grow with what an importer never looks at.

mod json;
mod node;
mod record;
mod stream;
mod text;
mod xml;

use std::cell::OnceCell;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::rc::Rc;

pub(crate) use node::Node;
pub(crate) use record::Record;
pub(crate) use text::decode;

use super::Outcome;
use crate::base::error::{Diagnostic, Excerpt};
use crate::import::memory::check_memory;

/// How many bytes of a long line are shown on each side of a fault.
const CONTEXT: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Syntax {
    Json,
    Xml,
    Plain,
}

/// A decoded text file. If it is JSON or XML, it is well formed. Clones share it.
#[derive(Clone)]
pub(crate) struct Document {
    file: Rc<TextFile>,
    syntax: Syntax,
    root: Range<usize>,
}

struct TextFile {
    path: PathBuf,
    text: String,
    line_starts: OnceCell<Vec<u32>>,
}

impl Document {
    /// Decodes the text and checks its syntax, which its first character decides.
    pub fn parse(path: &Path, bytes: Vec<u8>, warn: &mut dyn FnMut(Diagnostic)) -> Outcome<Self> {
        // Room for a copy of its longest value and an index of its lines. Other encodings grow as they become UTF-8.
        let copies = if bytes.is_ascii() && !bytes.contains(&0) { 1 } else { 4 };
        let lines = bytes.iter().filter(|&&byte| byte == b'\n' || byte == b'\r').count();
        check_memory(copies * bytes.len() as u64 + 8 * lines as u64).map_err(|error| error.in_file(path))?;
        let text = text::decode(bytes, &mut |guess| warn(guess.in_file(path))).map_err(|e| e.in_file(path))?;
        let start = text.trim_start();
        let syntax = match start.as_bytes() {
            [b'<', ..] => Syntax::Xml,
            [b'{' | b'[', ..] | [b'/', b'/' | b'*', ..] => Syntax::Json,
            _ => Syntax::Plain,
        };
        let text = if syntax == Syntax::Json { json::blank_comments_and_trailing_commas(text) } else { text };
        let file = Rc::new(TextFile { path: path.into(), text, line_starts: OnceCell::new() });
        let mut document = Self { syntax, root: 0..file.text.len(), file };
        let root = match syntax {
            Syntax::Json => json::check(&document)?,
            Syntax::Xml => xml::check(&document)?,
            Syntax::Plain => document.text(),
        };
        document.root = document.range_of(root);
        Ok(document)
    }

    pub fn path(&self) -> &Path {
        &self.file.path
    }

    pub fn syntax(&self) -> Syntax {
        self.syntax
    }

    /// All of it, with line ends as `\n` or `\r\n`.
    pub fn text(&self) -> &str {
        &self.file.text
    }

    /// The outermost value or element.
    pub fn root(&self) -> Node<'_> {
        Node::root(self, &self.text()[self.root.clone()])
    }

    /// `part`, a slice of [`text`](Self::text), as a value called `label`: how a plain-text format reads numbers.
    pub fn word<'a>(&'a self, label: &'a str, part: &'a str) -> Node<'a> {
        Node::word(self, label, part)
    }

    /// Where `part`, a slice of [`text`](Self::text), stands.
    pub fn place_of(&self, part: &str) -> Place {
        Place(Spot::Text(self.file.clone(), self.range_of(part)))
    }

    fn place_at(&self, offset: usize) -> Place {
        let start = boundary(self.text(), offset);
        Place(Spot::Text(self.file.clone(), start..start))
    }

    fn range_of(&self, part: &str) -> Range<usize> {
        let start = (part.as_ptr() as usize).wrapping_sub(self.text().as_ptr() as usize);
        if start <= self.text().len() { start..start + part.len() } else { 0..0 }
    }

    /// The same slice with the document's lifetime, for one that a parser has lent out for a shorter one.
    fn own(&self, part: &str) -> &str {
        &self.text()[self.range_of(part)]
    }
}

/// The last character boundary at or before `offset`.
fn boundary(text: &str, offset: usize) -> usize {
    (0..=offset.min(text.len())).rfind(|&at| text.is_char_boundary(at)).unwrap_or(0)
}

/// Where something was said: a stretch of a text file, or a whole file.
#[derive(Clone)]
pub(crate) struct Place(Spot);

#[derive(Clone)]
enum Spot {
    Text(Rc<TextFile>, Range<usize>),
    File(Rc<Path>),
}

impl Place {
    pub fn file(path: &Path) -> Self {
        Self(Spot::File(path.into()))
    }

    pub fn path(&self) -> &Path {
        match &self.0 {
            Spot::Text(file, _) => &file.path,
            Spot::File(path) => path,
        }
    }

    pub fn error(&self, message: impl Into<String>) -> Diagnostic {
        self.mark(Diagnostic::error(message))
    }

    /// Makes a diagnostic point here.
    pub fn mark(&self, diagnostic: Diagnostic) -> Diagnostic {
        let diagnostic = diagnostic.in_file(self.path());
        let Spot::Text(file, range) = &self.0 else { return diagnostic };
        let text = file.text.as_str();
        let after_breaks = || text.match_indices('\n').map(|(at, _)| at as u32 + 1);
        let starts = file.line_starts.get_or_init(|| [0].into_iter().chain(after_breaks()).collect());
        let line = starts.partition_point(|&start| start as usize <= range.start);
        let line_start = starts[line - 1] as usize;
        let line_end = starts.get(line).map_or(text.len(), |&next| next as usize);
        let line_end = (line_start + text[line_start..line_end].trim_end_matches(['\r', '\n']).len()).max(range.start);

        let from = boundary(text, range.start.saturating_sub(CONTEXT).max(line_start));
        let to = boundary(text, (range.start + CONTEXT).min(line_end));
        let excerpt = Excerpt { text: text[from..to].into(), marked: range.start - from..range.end.min(to) - from };
        diagnostic.at(line, text[line_start..range.start].chars().count() + 1, excerpt)
    }
}
