//! What the closure of a button or a transition may return.

use std::sync::Arc;

use crate::{Id, Result, World};

/// Nothing, an [`Id`], or a [`Result`](crate::Result), so that a button's closure can use `?` but need not.
///
/// An error becomes one of the world's [diagnostics](World::diagnostics).
pub trait Outcome {
    /// Drops all but an error.
    fn into_result(self) -> Result;
}

impl Outcome for () {
    fn into_result(self) -> Result {
        Ok(())
    }
}

impl Outcome for Id {
    fn into_result(self) -> Result {
        Ok(())
    }
}

impl<T> Outcome for Result<T> {
    fn into_result(self) -> Result {
        self.map(drop)
    }
}

pub(super) type Callback = Arc<dyn Fn(&mut World) + Send + Sync>;

pub(super) fn callback<R: Outcome>(call: impl Fn(&mut World) -> R + Send + Sync + 'static) -> Callback {
    Arc::new(move |world| _ = world.attempt(|world| call(world).into_result()))
}
