//! What the parts of the Yarn parser share.

use crate::base::error::Diagnostic;
use crate::base::name::Name;
use crate::import::Loader;
use crate::import::document::{Document, Place};
use crate::model::dialogue::{Expression, Script, ScriptLine};

/// What has been read from all files so far.
#[derive(Default)]
pub(super) struct Findings {
    pub script: Script,
    /// Each line and option.
    pub lines: Vec<(ScriptLine, Place)>,
    /// The titles that jumps, detours and `visited` name.
    pub named_nodes: Vec<(Name, Place)>,
    pub variables_read: Vec<(Name, Place)>,
    pub variables_set: Vec<Name>,
    /// Each whole expression.
    pub expressions: Vec<(Expression, Place)>,
    /// The variable and the value of each `set`.
    pub assignments: Vec<(Name, Expression, Place)>,
}

/// Reads one file. Each `&'a str` is a slice of its text, so that an error can point at it.
pub(super) struct Parser<'a, 'l, 's> {
    pub document: &'a Document,
    pub loader: &'l mut Loader<'s>,
    pub findings: &'l mut Findings,
}

impl Parser<'_, '_, '_> {
    pub fn error(&self, part: &str, message: impl Into<String>) -> Diagnostic {
        self.document.place_of(part).error(message)
    }
}

/// The letters, digits and underscores that `text` starts with, and the rest.
pub(super) fn split_name(text: &str) -> (&str, &str) {
    let is_in_name = |it: char| it == '_' || it.is_ascii_alphanumeric() || !it.is_ascii() && !it.is_whitespace();
    text.split_at(text.find(|it| !is_in_name(it)).unwrap_or(text.len()))
}

/// What comes before and after the first `end` that is not inside double quotes.
pub(super) fn split_outside_quotes<'t>(text: &'t str, end: &str) -> Option<(&'t str, &'t str)> {
    let mut is_quoted = false;
    let mut characters = text.char_indices();
    while let Some((at, character)) = characters.next() {
        match character {
            '\\' if is_quoted => _ = characters.next(),
            '"' => is_quoted = !is_quoted,
            _ if !is_quoted && text[at..].starts_with(end) => return Some((&text[..at], &text[at + end.len()..])),
            _ => {}
        }
    }
    None
}
