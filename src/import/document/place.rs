//! Places in files, which give an error its path, line, column and excerpt.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use crate::base::error::{Diagnostic, Excerpt};

/// How many bytes of a long line an excerpt shows on each side of the place.
const CONTEXT_BYTES: usize = 100;

/// A file's path and decoded text.
pub(super) struct TextFile {
    pub path: PathBuf,
    pub text: String,
    /// The byte offset of each line, worked out when the first problem is reported.
    line_starts: OnceLock<Vec<u32>>,
    /// The last offset that [`column`](Self::column) was asked for, and its answer.
    last_column: Mutex<(usize, usize)>,
}

impl TextFile {
    pub fn new(path: &Path, text: String) -> Arc<Self> {
        Arc::new(Self { path: path.into(), text, line_starts: OnceLock::new(), last_column: Mutex::new((0, 1)) })
    }

    /// The place of `part`, which is a slice of the text.
    pub fn place_of(self: &Arc<Self>, part: &str) -> Place {
        Place(Span::Text(self.clone(), self.range_of(part)))
    }

    pub fn place_at(self: &Arc<Self>, offset: usize) -> Place {
        let start = floor_char_boundary(&self.text, offset);
        Place(Span::Text(self.clone(), start..start))
    }

    /// The byte range of `part`, which is a slice of the text.
    pub fn range_of(&self, part: &str) -> Range<usize> {
        let start = (part.as_ptr() as usize).wrapping_sub(self.text.as_ptr() as usize);
        if start <= self.text.len() { start..start + part.len() } else { 0..0 }
    }

    /// The column of `offset`, from 1. Counting goes on from the last call where it can: a minified file is one long
    /// line, and importers make an error for each value that they try to read in more than one way.
    fn column(&self, line_start: usize, offset: usize) -> usize {
        let mut last_column = self.last_column.lock().unwrap_or_else(PoisonError::into_inner);
        let last = Some(*last_column).filter(|(from, _)| (line_start..=offset).contains(from));
        let (from, column) = last.unwrap_or((line_start, 1));
        let column = column + self.text[from..offset].chars().count();
        *last_column = (offset, column);
        column
    }
}

/// The last character boundary at or before `offset`.
pub(super) fn floor_char_boundary(text: &str, offset: usize) -> usize {
    (0..=offset.min(text.len())).rfind(|&at| text.is_char_boundary(at)).unwrap_or(0)
}

/// What an error points to: a range of a text file, or a whole file.
#[derive(Clone)]
pub(crate) struct Place(Span);

#[derive(Clone)]
enum Span {
    Text(Arc<TextFile>, Range<usize>),
    File(Arc<Path>),
}

impl Place {
    pub fn file(path: &Path) -> Self {
        Self(Span::File(path.into()))
    }

    pub fn path(&self) -> &Path {
        match &self.0 {
            Span::Text(file, _) => &file.path,
            Span::File(path) => path,
        }
    }

    pub fn error(&self, message: impl Into<String>) -> Diagnostic {
        self.mark(Diagnostic::error(message))
    }

    /// Makes a diagnostic point to this place.
    pub fn mark(&self, diagnostic: Diagnostic) -> Diagnostic {
        let diagnostic = diagnostic.in_file(self.path());
        let Span::Text(file, range) = &self.0 else { return diagnostic };
        let text = file.text.as_str();
        let after_breaks = || text.match_indices('\n').map(|(at, _)| at as u32 + 1);
        let starts = file.line_starts.get_or_init(|| [0].into_iter().chain(after_breaks()).collect());
        let line = starts.partition_point(|&start| start as usize <= range.start);
        let line_start = starts[line - 1] as usize;
        let line_end = starts.get(line).map_or(text.len(), |&next| next as usize);
        let line_end = (line_start + text[line_start..line_end].trim_end_matches(['\r', '\n']).len()).max(range.start);

        let from = floor_char_boundary(text, range.start.saturating_sub(CONTEXT_BYTES).max(line_start));
        let to = floor_char_boundary(text, (range.start + CONTEXT_BYTES).min(line_end));
        let excerpt = Excerpt { text: text[from..to].into(), marked: range.start - from..range.end.min(to) - from };
        diagnostic.at(line, file.column(line_start, range.start), excerpt)
    }
}
