//! How a clone of the world gets a behaviour that was running when the clone was taken.
//!
//! A behaviour is taken out of the world to run, and cannot be copied while it is borrowed. So the world holds a
//! [`Loan`] in its place, which clones share. If any clone has the loan when the call returns, a copy of the behaviour
//! is left in it.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError, Weak};

use super::behavior::Boxed;

/// What has become of a behaviour that was taken out to run.
#[derive(Clone, Default)]
pub(super) enum Outcome {
    #[default]
    StillRunning,
    Returned(Box<dyn Boxed>),
    Finished,
}

#[derive(Default)]
pub(super) struct Shared {
    outcome: Mutex<Outcome>,
    is_being_filled: AtomicBool,
}

/// The world's side of a call.
pub(super) enum Loan {
    Strong(Arc<Shared>),
    /// In a snapshot that the behaviour itself keeps, and that is therefore inside the loan. A strong reference from
    /// there would never be freed.
    Weak(Weak<Shared>),
}

impl Loan {
    fn shared(&self) -> Option<Arc<Shared>> {
        match self {
            Self::Strong(shared) => Some(shared.clone()),
            Self::Weak(shared) => shared.upgrade(),
        }
    }

    pub fn outcome(&self) -> Outcome {
        let Some(shared) = self.shared() else { return Outcome::Finished };
        shared.outcome.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}

impl Clone for Loan {
    fn clone(&self) -> Self {
        match self.shared() {
            Some(shared) if shared.is_being_filled.load(Ordering::Relaxed) => Self::Weak(Arc::downgrade(&shared)),
            Some(shared) => Self::Strong(shared),
            None => Self::Weak(Weak::new()),
        }
    }
}

/// The caller's side of a call. It is used again until a clone takes its loan, so most calls allocate nothing.
pub(super) struct Borrower(Arc<Shared>);

impl Borrower {
    pub fn new() -> (Self, Loan) {
        let shared = Arc::<Shared>::default();
        (Self(shared.clone()), Loan::Strong(shared))
    }

    #[inline]
    pub fn has(&self, loan: &Loan) -> bool {
        matches!(loan, Loan::Strong(shared) if Arc::ptr_eq(shared, &self.0))
    }

    /// How many worlds hold the loan.
    #[inline]
    pub fn lenders(&self) -> usize {
        Arc::strong_count(&self.0) - 1
    }

    /// Leaves a copy of the behaviour for the worlds that hold the loan; `None` if it has finished.
    #[cold]
    pub fn leave_copy(self, behavior: Option<&(dyn Boxed + 'static)>) {
        self.0.is_being_filled.store(true, Ordering::Relaxed);
        let outcome = behavior.map_or(Outcome::Finished, |behavior| Outcome::Returned(dyn_clone::clone_box(behavior)));
        self.0.is_being_filled.store(false, Ordering::Relaxed);
        *self.0.outcome.lock().unwrap_or_else(PoisonError::into_inner) = outcome;
    }
}

/// A borrower and its loan, kept between calls. A clone of the world makes its own.
#[derive(Default)]
pub(super) struct SpareLoan(pub Option<(Borrower, Loan)>);

impl Clone for SpareLoan {
    fn clone(&self) -> Self {
        Self(None)
    }
}
