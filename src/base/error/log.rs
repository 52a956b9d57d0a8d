//! The errors and warnings that a running game has reported.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::vocabulary::Vocabulary;
use super::{Diagnostic, Error, Result};

/// A mistake that is made in each tick with a changing name must not fill the memory. Warnings and errors are counted
/// apart, so that no number of warnings can hide an error.
const MAX_OF_EACH_SEVERITY: usize = 256;
/// Beyond that limit, an error is still kept if it differs from the others by more than its numbers, up to this many.
const MAX_ERRORS: usize = 4096;
/// The limit on problems of one severity that point at the same line of the game's code.
const MAX_PER_LINE_OF_CODE: usize = 16;

#[derive(Debug, Default)]
struct Shared {
    /// `None` where one has been withdrawn, so that the indexes of the later ones stay the same.
    entries: Mutex<Vec<Option<Diagnostic>>>,
    vocabulary: Vocabulary,
}

/// A list of distinct diagnostics that clones share, and that `&self` methods can add to.
#[derive(Clone, Debug, Default)]
pub(crate) struct Log(Arc<Shared>);

/// Whether two messages differ only in their numbers, such as the ids of objects.
fn differ_only_in_numbers(a: &str, b: &str) -> bool {
    let [a, b] = [a, b].map(|message| message.bytes().filter(|byte| !byte.is_ascii_digit()));
    a.eq(b)
}

impl Log {
    fn entries(&self) -> MutexGuard<'_, Vec<Option<Diagnostic>>> {
        self.0.entries.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Adds a problem, unless it repeats an earlier one.
    pub fn add(&self, new: Diagnostic) {
        let mut entries = self.entries();
        let mut count = 0;
        let mut count_for_line = 0;
        let mut has_similar = false;
        for old in entries.iter().flatten().filter(|old| old.is_error() == new.is_error()) {
            let is_same_place = old.file() == new.file() && old.line_and_column() == new.line_and_column();
            let is_same_line_of_code = is_same_place && new.is_in_code();
            let is_similar = is_same_place && differ_only_in_numbers(old.message(), new.message());
            if *old == new || is_same_line_of_code && is_similar {
                return;
            }
            count += 1;
            count_for_line += usize::from(is_same_line_of_code);
            has_similar |= is_similar;
        }
        let has_room = count < MAX_OF_EACH_SEVERITY || new.is_error() && !has_similar && count < MAX_ERRORS;
        if has_room && count_for_line < MAX_PER_LINE_OF_CODE {
            entries.push(Some(new));
        }
    }

    /// Warns of each name that looks mistyped, and withdraws the warning for any name that has matched since.
    pub fn report_typos(&self) {
        let typos = self.vocabulary().find_typos();
        if !typos.withdrawn.is_empty() {
            for entry in self.entries().iter_mut() {
                entry.take_if(|old| typos.withdrawn.contains(old));
            }
        }
        for warning in typos.new {
            self.add(warning);
        }
    }

    /// The value, or else `None` with the failure added to the log.
    pub fn ok_or_report<T>(&self, outcome: Result<T>) -> Option<T> {
        for problem in outcome.as_ref().err().map_or(&[][..], Error::diagnostics) {
            self.add(problem.clone());
        }
        outcome.ok()
    }

    pub fn to_vec(&self) -> Vec<Diagnostic> {
        self.read_new(&mut 0)
    }

    /// Returns the problems from index `cursor` on, and moves `cursor` to the end.
    pub fn read_new(&self, cursor: &mut usize) -> Vec<Diagnostic> {
        let entries = self.entries();
        let from = std::mem::replace(cursor, entries.len());
        entries.iter().skip(from).flatten().cloned().collect()
    }

    pub fn clear(&self) {
        self.entries().clear();
        self.vocabulary().forget_warnings();
    }

    /// The names that game code has used, for finding the mistyped ones.
    #[inline]
    pub fn vocabulary(&self) -> &Vocabulary {
        &self.0.vocabulary
    }

    /// Whether the two are clones of the same log.
    pub fn is(&self, other: &Log) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}
