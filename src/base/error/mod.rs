//! What went wrong, where, and how to fix it.

mod diagnostic;
mod log;
mod suggest;
mod vocabulary;

use std::fmt;

pub use diagnostic::Diagnostic;
pub(crate) use diagnostic::Excerpt;
pub(crate) use log::Log;
pub(crate) use suggest::{is_typo_of, nearest, suggest};
pub(crate) use vocabulary::{NameKind, Vocabulary};

/// The result of anything that can fail. `fn main() -> kineo::Result` prints a failure in full.
pub type Result<T = ()> = std::result::Result<T, Error>;

/// A failure: at least one error, with the warnings that were found on the way to it.
#[derive(Clone)]
pub struct Error {
    diagnostics: Vec<Diagnostic>,
    is_no_display: bool,
}

impl Error {
    /// An error with that message, for a game's own failures.
    pub fn new(message: impl Into<String>) -> Self {
        Diagnostic::error(message).into()
    }

    pub(crate) fn from_all(diagnostics: Vec<Diagnostic>) -> Self {
        debug_assert!(diagnostics.iter().any(Diagnostic::is_error));
        Self { diagnostics, is_no_display: false }
    }

    pub(crate) fn no_display(cause: &str) -> Self {
        let problem = Diagnostic::error(format!("no window can be opened: {cause}"));
        Self { is_no_display: true, ..problem.with_help("`--headless` runs a game without one").into() }
    }

    /// Whether the failure is that no window can be opened here.
    pub fn is_no_display(&self) -> bool {
        self.is_no_display
    }

    /// Every problem, in the order found.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }
}

impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Self {
        Self { diagnostics: vec![diagnostic], is_no_display: false }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let all: Vec<_> = self.diagnostics.iter().map(Diagnostic::to_string).collect();
        f.write_str(&all.join("\n\n"))
    }
}

/// Reads like `Display`, because this is what `main` and `unwrap` print.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A browser discards what a failed `main` prints, so the page is told directly.
        #[cfg(web)]
        crate::base::page::note_error(self);
        write!(f, "\n{self}")
    }
}

impl std::error::Error for Error {}
