//! Prints a running game's problems as they appear, each once.

use std::collections::HashSet;
#[cfg(not(web))]
use std::{fmt::Display, io, io::Write};

use crate::base::error::Diagnostic;
#[cfg(web)]
pub(super) use crate::base::page::{print, warn};
use crate::world::{Event, World};

/// Prints to standard output. Unlike `println!`, it does not panic if that is closed.
#[cfg(not(web))]
pub(super) fn print(text: impl Display) {
    let _ = writeln!(io::stdout().lock(), "{text}");
}

/// Prints to standard error.
#[cfg(not(web))]
pub(super) fn warn(text: impl Display) {
    let _ = writeln!(io::stderr().lock(), "{text}");
}

/// Prints a line for each event of the last step.
pub(super) fn print_events(world: &World) {
    let who = |id| world.label(id);
    for event in world.events() {
        let what = match event {
            Event::Pressed(action) => format!("`{action}` is pressed"),
            Event::Released(action) => format!("`{action}` is released"),
            Event::Rebound { action, button, .. } => format!("`{action}` is rebound to {button}"),
            Event::PadJoined(device) => format!("{device:?} joins"),
            Event::PadLeft(device) => format!("{device:?} leaves"),
            Event::FocusLost => "the focus is lost".into(),
            Event::FocusGained => "the focus is back".into(),
            Event::CloseRequested => "the window is asked to close".into(),
            Event::Quitting => "the game ends".into(),
            Event::SaveProblem(problem) => problem.message.to_string(),
            Event::LevelEntered(level) => format!("the level `{level}` is entered"),
            Event::LevelReloaded(level) => format!("the level `{level}` is reloaded"),
            Event::Frame { object, name } => format!("{} reaches the frame event `{name}`", who(*object)),
            Event::Finished { object, state } => format!("{} finishes `{state}`", who(*object)),
            Event::TouchBegan(it) | Event::TouchEnded(it) => {
                let verb = if matches!(event, Event::TouchBegan(_)) { "touches" } else { "leaves" };
                format!("{}'s `{}` {verb} {}'s `{}`", who(it.object), it.part, who(it.other), it.other_part)
            }
            Event::Bumped { object, other, speed, .. } => {
                format!("{} bumps {} at {speed:.0}", who(*object), who(*other))
            }
            Event::Crushed { object, by } => format!("{} is crushed by {}", who(*object), who(*by)),
            Event::TetherBroke { object, other } => format!("{}'s tether to {} breaks", who(*object), who(*other)),
            Event::Splashed { object, water, speed } => {
                format!("{} splashes in {} at {speed:.0}", who(*object), who(*water))
            }
            Event::Sound(sound) => format!("the sound `{}` plays", sound.name()),
            Event::Game { object, name, value, .. } => format!("{} emits `{name}` with {value}", who(*object)),
        };
        warn(format_args!("tick {}: {what}", world.ticks()));
    }
}

#[derive(Default)]
pub(super) struct Reporter {
    /// How far the world's log has been printed.
    pub log_cursor: usize,
    /// The revision of the assets that `file_problems` was collected from.
    revision: u64,
    /// The warnings of the sheets in use, and the errors of those that failed to reload.
    pub file_problems: Vec<Diagnostic>,
}

impl Reporter {
    /// Prints the problems that are new. Returns those from the world's log, which are mistakes in the game's code.
    pub fn print_new(&mut self, world: &World) -> Vec<Diagnostic> {
        let assets = world.assets();
        if self.revision != assets.revision() {
            self.revision = assets.revision();
            let mut problems = assets.warnings();
            for failure in assets.failures() {
                problems.extend_from_slice(failure.diagnostics());
            }
            let mut printed: HashSet<_> = self.file_problems.iter().collect();
            for problem in problems.iter().filter(|problem| printed.insert(problem)) {
                warn(format_args!("{problem}\n"));
            }
            self.file_problems = problems;
        }
        let mistakes = world.log().read_new(&mut self.log_cursor);
        for mistake in &mistakes {
            warn(format_args!("{mistake}\n"));
        }
        mistakes
    }
}
