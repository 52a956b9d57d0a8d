//! One error or warning, and how it is printed.

use std::fmt;
use std::ops::Range;
use std::panic::Location;
use std::path::{Path, PathBuf};

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

/// One error or warning: its cause, its file and position, and a suggested fix where there is one.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Diagnostic(Box<Parts>);

#[derive(Clone, PartialEq, Eq, Hash)]
struct Parts {
    is_error: bool,
    message: String,
    file: Option<PathBuf>,
    line_and_column: Option<(usize, usize)>,
    /// Whether the position is a call in the game's source.
    is_in_code: bool,
    excerpt: Option<Excerpt>,
    help: Option<String>,
}

/// The line that a diagnostic is about, or the part of a long line around the problem.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Excerpt {
    pub text: String,
    /// The bytes of `text` to underline.
    pub marked: Range<usize>,
}

impl Diagnostic {
    /// A problem that stops the work.
    pub fn error(message: impl Into<String>) -> Self {
        let message = message.into();
        Self(Box::new(Parts {
            is_error: true,
            message,
            file: None,
            line_and_column: None,
            is_in_code: false,
            excerpt: None,
            help: None,
        }))
    }

    /// A guess or a likely mistake that does not stop the work.
    pub fn warning(message: impl Into<String>) -> Self {
        Self::error(message).into_warning()
    }

    /// Names the file that this is about.
    #[must_use]
    pub fn in_file(mut self, path: impl Into<PathBuf>) -> Self {
        self.0.file = Some(path.into());
        self
    }

    /// Adds a suggestion for how to fix it.
    #[must_use]
    pub fn with_help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    pub(crate) fn into_warning(mut self) -> Self {
        self.0.is_error = false;
        self
    }

    /// Puts the thing that was being read in front of the message.
    pub(crate) fn about(mut self, thing: impl fmt::Display) -> Self {
        self.0.message = format!("{thing}: {}", self.0.message);
        self
    }

    pub(crate) fn at(mut self, line: usize, column: usize, excerpt: Excerpt) -> Self {
        self.0.line_and_column = Some((line, column));
        self.0.excerpt = Some(excerpt);
        self
    }

    /// Points at a line of game code, such as the `Location::caller()` of a `#[track_caller]` function.
    #[must_use]
    pub fn in_code(mut self, caller: &Location<'_>) -> Self {
        self.0.line_and_column = Some((caller.line() as usize, caller.column() as usize));
        self.0.is_in_code = true;
        self.in_file(caller.file())
    }

    pub(super) fn is_in_code(&self) -> bool {
        self.0.is_in_code
    }

    /// [`in_code`](Self::in_code) as an argument for `map_err`.
    ///
    /// Inside a closure, `Location::caller` would be that closure's own line.
    #[track_caller]
    pub(crate) fn at_caller() -> impl FnOnce(Self) -> Self {
        let caller = Location::caller();
        move |problem| problem.in_code(caller)
    }

    /// Whether this is an error rather than a warning.
    pub fn is_error(&self) -> bool {
        self.0.is_error
    }

    /// What went wrong.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The file that this is about.
    pub fn file(&self) -> Option<&Path> {
        self.0.file.as_deref()
    }

    /// The position in that file. Both count from 1.
    pub fn line_and_column(&self) -> Option<(usize, usize)> {
        self.0.line_and_column
    }

    /// The suggested fix.
    pub fn help(&self) -> Option<&str> {
        self.0.help.as_deref()
    }

    /// Everything but the excerpt, on one line: `hero.json:3:9: the cause (the fix)`.
    pub fn summary(&self) -> String {
        let place = match (self.file(), self.line_and_column()) {
            (Some(file), Some((line, column))) => format!("{}:{line}:{column}: ", file.display()),
            (Some(file), None) => format!("{}: ", file.display()),
            (None, _) => String::new(),
        };
        let help = self.help().map(|help| format!(" ({help})")).unwrap_or_default();
        printable(&format!("{place}{}{help}", self.message()))
    }
}

/// Escapes control characters, so that a name in a file cannot send escape sequences to the terminal.
fn printable(text: &str) -> String {
    text.chars().map(|c| if c.is_control() { c.escape_default().to_string() } else { c.to_string() }).collect()
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // The renderer of excerpts is a large part of a page's download, for errors that players seldom see.
        if cfg!(web) {
            return write!(f, "{}: {}", if self.is_error() { "error" } else { "warning" }, self.summary());
        }
        let level = if self.is_error() { Level::ERROR } else { Level::WARNING };
        let mut group = Group::with_title(level.primary_title(printable(self.message())));
        // The renderer would count the column within the excerpt, which may start in the middle of a long line.
        let mut columns = None;
        let file = self.file().map(|file| printable(&file.to_string_lossy()));
        match (file, self.line_and_column(), &self.0.excerpt) {
            (Some(file), Some((line, column)), Some(Excerpt { text, marked })) => {
                let place = |column| format!("--> {file}:{line}:{column}\n");
                columns = Some((place(text[..marked.start].chars().count() + 1), place(column)));
                let mark = AnnotationKind::Primary.span(marked.clone());
                group = group.element(Snippet::source(text).path(file).line_start(line).annotation(mark));
            }
            (Some(file), Some((line, column)), None) => {
                group = group.element(Origin::path(file).line(line).char_column(column));
            }
            (Some(file), None, _) => group = group.element(Origin::path(file)),
            (None, ..) => {}
        }
        if let Some(help) = self.help() {
            group = group.element(Level::HELP.message(printable(help)));
        }
        let mut text = Renderer::plain().render(&[group]);
        if let Some((counted, real)) = columns {
            text = text.replacen(&counted, &real, 1);
        }
        f.write_str(&text)
    }
}

impl fmt::Debug for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.summary())
    }
}
