//! Chooses which error the window shows.

use std::time::Duration;

use crate::base::error::Diagnostic;

/// A mistake in game code cannot be mended while the game runs, so it does not stay.
const MISTAKE_SHOWS_FOR: Duration = Duration::from_secs(6);

#[derive(Default)]
pub(super) struct Alarm {
    mistake: Option<(String, Duration)>,
}

impl Alarm {
    /// What to show now. A file's error stays until the file is mended.
    pub fn update(
        &mut self,
        elapsed: Duration,
        of_files: &[Diagnostic],
        new_mistakes: &[Diagnostic],
    ) -> Option<String> {
        let older = self.mistake.take().and_then(|(message, left)| Some((message, left.checked_sub(elapsed)?)));
        let warning = || new_mistakes.first().map(Diagnostic::summary);
        self.mistake = describe(new_mistakes).or_else(warning).map(|message| (message, MISTAKE_SHOWS_FOR)).or(older);
        describe(of_files).or_else(|| self.mistake.as_ref().map(|(message, _)| message.clone()))
    }
}

/// The first error, and how many more there are.
pub(super) fn describe(problems: &[Diagnostic]) -> Option<String> {
    let mut errors = problems.iter().filter(|problem| problem.is_error());
    let first = errors.next()?.summary();
    Some(match errors.count() {
        0 => first,
        more => format!("{first}\nand {more} more in the {}", if cfg!(web) { "console" } else { "terminal" }),
    })
}
