//! Running a step again as it first ran, for a replay, a rewind or a repeat.
//!
//! A game may take a seed from the clock, so the seeds of a first run are recorded and given to each re-run.
//!
//! This is kept with the thread for as long as the call lasts, and not in the world. A behaviour may replace the whole
//! world, with a snapshot or a new one, and that must not change whether the step is a re-run.

use std::cell::RefCell;
use std::collections::VecDeque;

#[derive(Default)]
struct Context {
    is_rerun: bool,
    /// The seeds of the first run that have yet to be asked for.
    planned: VecDeque<u64>,
    used: Vec<u64>,
}

thread_local! {
    static CONTEXT: RefCell<Option<Context>> = const { RefCell::new(None) };
}

/// Puts the outer context back when it is dropped, also in a panic.
struct Scope(Option<Context>);

impl Scope {
    fn enter(context: Context) -> Self {
        Self(CONTEXT.replace(Some(context)))
    }
}

impl Drop for Scope {
    fn drop(&mut self) {
        CONTEXT.set(self.0.take());
    }
}

/// Does the work, and returns the seeds that worlds took meanwhile.
pub(crate) fn noting_seeds<T>(work: impl FnOnce() -> T) -> (T, Vec<u64>) {
    let earlier = CONTEXT.with_borrow(|context| context.as_ref().map(|it| it.used.len()));
    let _scope = earlier.is_none().then(|| Scope::enter(Context::default()));
    let outcome = work();
    let seeds = CONTEXT.with_borrow(|context| context.as_ref().map(|it| it.used[earlier.unwrap_or(0)..].to_vec()));
    (outcome, seeds.unwrap_or_default())
}

/// Does the work as a re-run, in which worlds take `seeds`, in order, in place of those that the game gives.
pub(crate) fn as_rerun<T>(seeds: &[u64], work: impl FnOnce() -> T) -> T {
    let _scope = Scope::enter(Context { is_rerun: true, planned: seeds.iter().copied().collect(), used: Vec::new() });
    work()
}

pub(super) fn is_rerun() -> bool {
    CONTEXT.with_borrow(|context| context.as_ref().is_some_and(|it| it.is_rerun))
}

/// The seed that a world is to take when the game gives it that one.
pub(super) fn choose_seed(given: u64) -> u64 {
    CONTEXT.with_borrow_mut(|context| {
        let Some(context) = context else { return given };
        let seed = context.planned.pop_front().unwrap_or(given);
        context.used.push(seed);
        seed
    })
}
