//! The problems that a running game has met.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::Diagnostic;

/// A mistake that is made each tick with a changing name must not fill the memory.
const CAPACITY: usize = 256;

/// A list of distinct diagnostics that clones share, and that `&self` methods can add to.
#[derive(Clone, Debug, Default)]
pub(crate) struct Log(Arc<Mutex<Vec<Diagnostic>>>);

impl Log {
    fn entries(&self) -> MutexGuard<'_, Vec<Diagnostic>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn add(&self, diagnostic: Diagnostic) {
        let mut entries = self.entries();
        if entries.len() < CAPACITY && !entries.contains(&diagnostic) {
            entries.push(diagnostic);
        }
    }

    pub fn to_vec(&self) -> Vec<Diagnostic> {
        self.after(0)
    }

    /// Those added after the first `count`.
    pub fn after(&self, count: usize) -> Vec<Diagnostic> {
        self.entries().get(count..).unwrap_or_default().to_vec()
    }

    pub fn clear(&self) {
        self.entries().clear();
    }

    pub fn is(&self, other: &Log) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}
