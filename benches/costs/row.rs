//! One measured cost and its limit.

use std::time::Duration;

use cpu_time::ProcessTime;

/// Each side of a ratio is timed this often, in turn with the other, and its best time counts.
const ROUNDS: usize = 11;

pub struct Row {
    pub name: &'static str,
    pub unit: &'static str,
    pub limit: f64,
    /// Called only if the row is chosen, so all set-up belongs inside it.
    pub measure: Box<dyn FnOnce() -> f64>,
}

impl Row {
    /// Any number with a limit, such as a size in `"MiB"`.
    pub fn new(name: &'static str, limit: f64, unit: &'static str, measure: impl FnOnce() -> f64 + 'static) -> Self {
        Self { name, unit, limit, measure: Box::new(measure) }
    }

    /// How many times as long `case` takes as `baseline`. Each sets itself up, and gives the [`time`] of its work.
    pub fn ratio(
        name: &'static str,
        limit: f64,
        baseline: impl Fn() -> Duration + 'static,
        case: impl Fn() -> Duration + 'static,
    ) -> Self {
        Self::new(name, limit, "times", move || {
            let mut best_baseline = Duration::MAX;
            let mut best_case = Duration::MAX;
            for _ in 0..ROUNDS {
                best_baseline = best_baseline.min(baseline());
                best_case = best_case.min(case());
            }
            best_case.div_duration_f64(best_baseline)
        })
    }

    /// `run(10 * count)` may take at most 15 times as long as `run(count)`.
    pub fn tenfold(name: &'static str, count: usize, run: impl Fn(usize) -> Duration + Copy + 'static) -> Self {
        Self::ratio(name, 15.0, move || run(count), move || run(10 * count))
    }
}

/// The processor time that `work` takes, on all threads.
pub fn time<T>(work: impl FnOnce() -> T) -> Duration {
    let start = ProcessTime::now();
    std::hint::black_box(work());
    start.elapsed()
}
