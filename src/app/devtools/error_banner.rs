//! Chooses which error to show along the bottom of the window.

use std::time::Duration;

use crate::base::error::Diagnostic;

/// A mistake in game code cannot be fixed while the game runs, so it is shown only for this long.
const MISTAKE_SHOWS_FOR: Duration = Duration::from_secs(6);

#[derive(Default)]
pub(super) struct ErrorBanner {
    /// The latest mistake's message, which is shown while `time_left` is not zero.
    mistake: String,
    time_left: Duration,
}

impl ErrorBanner {
    /// Returns the text to show in this frame. A file's error comes first, and stays until the file is fixed.
    pub fn update(
        &mut self,
        elapsed: Duration,
        file_problems: &[Diagnostic],
        new_mistakes: &[Diagnostic],
    ) -> Option<String> {
        self.time_left = self.time_left.saturating_sub(elapsed);
        if let Some(first) = new_mistakes.first() {
            self.mistake = describe_errors(new_mistakes).unwrap_or_else(|| first.summary());
            self.time_left = MISTAKE_SHOWS_FOR;
        }
        describe_errors(file_problems).or_else(|| (!self.time_left.is_zero()).then(|| self.mistake.clone()))
    }
}

/// The first error, and how many more there are.
pub(super) fn describe_errors(problems: &[Diagnostic]) -> Option<String> {
    let mut errors = problems.iter().filter(|problem| problem.is_error());
    let first = errors.next()?.summary();
    Some(match errors.count() {
        0 => first,
        more => format!("{first}\nand {more} more in the {}", if cfg!(web) { "console" } else { "terminal" }),
    })
}
