//! How a clone of the world gets a behaviour that was running when the clone was taken.
//!
//! A behaviour is taken out of the world to run, and cannot be copied while it is borrowed. So the world holds a
//! [`Loan`] in its place, which clones share. If any clone has the loan when the call returns, a copy of the behaviour
//! is left in it.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError, Weak};

/// What has become of a behaviour that was taken out to run.
#[derive(Clone)]
pub(super) enum Outcome<T> {
    StillRunning,
    Returned(T),
    Finished,
}

pub(super) struct Shared<T> {
    outcome: Mutex<Outcome<T>>,
    is_being_filled: AtomicBool,
}

/// What a world holds in place of a behaviour that is running.
pub(super) enum Loan<T> {
    Strong(Arc<Shared<T>>),
    /// The loan of a snapshot that the behaviour itself keeps. That snapshot ends up inside the loan, so a strong
    /// reference from it would never be freed.
    Weak(Weak<Shared<T>>),
}

impl<T: Clone> Loan<T> {
    fn shared(&self) -> Option<Arc<Shared<T>>> {
        match self {
            Self::Strong(shared) => Some(shared.clone()),
            Self::Weak(shared) => shared.upgrade(),
        }
    }

    pub fn outcome(&self) -> Outcome<T> {
        let Some(shared) = self.shared() else { return Outcome::Finished };
        shared.outcome.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}

impl<T: Clone> Clone for Loan<T> {
    fn clone(&self) -> Self {
        match self.shared() {
            Some(shared) if shared.is_being_filled.load(Ordering::Relaxed) => Self::Weak(Arc::downgrade(&shared)),
            Some(shared) => Self::Strong(shared),
            None => Self::Weak(Weak::new()),
        }
    }
}

/// What the caller of a behaviour holds. It is used again until a clone takes its loan, so most calls allocate nothing.
pub(super) struct Borrower<T>(Arc<Shared<T>>);

impl<T: Clone> Borrower<T> {
    pub fn new() -> (Self, Loan<T>) {
        let outcome = Mutex::new(Outcome::StillRunning);
        let shared = Arc::new(Shared { outcome, is_being_filled: AtomicBool::new(false) });
        (Self(shared.clone()), Loan::Strong(shared))
    }

    #[inline]
    pub fn has(&self, loan: &Loan<T>) -> bool {
        matches!(loan, Loan::Strong(shared) if Arc::ptr_eq(shared, &self.0))
    }

    /// How many worlds hold the loan.
    #[inline]
    pub fn lender_count(&self) -> usize {
        Arc::strong_count(&self.0) - 1
    }

    /// Leaves a copy of the behaviour for the worlds that hold the loan. `None` says that it has finished.
    #[cold]
    pub fn leave_copy(self, behavior: Option<&T>) {
        self.0.is_being_filled.store(true, Ordering::Relaxed);
        let outcome = behavior.cloned().map_or(Outcome::Finished, Outcome::Returned);
        self.0.is_being_filled.store(false, Ordering::Relaxed);
        *self.0.outcome.lock().unwrap_or_else(PoisonError::into_inner) = outcome;
    }
}

/// A borrower and its loan, kept between calls. A clone of the world makes its own.
pub(super) struct SpareLoan<T>(pub Option<(Borrower<T>, Loan<T>)>);

impl<T> Default for SpareLoan<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T> Clone for SpareLoan<T> {
    fn clone(&self) -> Self {
        Self(None)
    }
}
