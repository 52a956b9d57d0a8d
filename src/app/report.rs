//! Prints a running game's problems as they appear, each once.

#[cfg(not(web))]
use std::{fmt::Display, io, io::Write};

use crate::base::error::Diagnostic;
#[cfg(web)]
pub(super) use crate::base::page::{print, warn as tell};
use crate::world::{Event, World};

/// To standard output. A closed one is no reason to stop a game.
#[cfg(not(web))]
pub(super) fn print(text: impl Display) {
    let _ = writeln!(io::stdout().lock(), "{text}");
}

/// To standard error.
#[cfg(not(web))]
pub(super) fn tell(text: impl Display) {
    let _ = writeln!(io::stderr().lock(), "{text}");
}

/// A line for each event of the last step.
pub(super) fn tell_events(world: &World) {
    let who = |id| world.label(id);
    for event in world.events() {
        let what = match event {
            Event::Pressed(action) => format!("`{action}` is pressed"),
            Event::Released(action) => format!("`{action}` is released"),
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
            Event::Sound(sound) => format!("the sound `{}` plays", sound.name()),
            Event::Game { object, name, value } => format!("{} emits `{name}` with {value}", who(*object)),
        };
        tell(format_args!("tick {}: {what}", world.ticks()));
    }
}

#[derive(Default)]
pub(super) struct Reporter {
    /// Of the world's log.
    pub printed: usize,
    revision: u64,
    /// The warnings of the sheets in use, and the errors of those that failed to reload.
    pub of_files: Vec<Diagnostic>,
}

impl Reporter {
    /// Prints what is new, and gives the part of that which is game code's mistakes.
    pub fn catch_up(&mut self, world: &World) -> Vec<Diagnostic> {
        let assets = world.assets();
        if std::mem::replace(&mut self.revision, assets.revision()) != self.revision {
            let mut all = assets.warnings();
            assets.failures().iter().for_each(|error| all.extend_from_slice(error.diagnostics()));
            all.iter().filter(|problem| !self.of_files.contains(problem)).for_each(|it| tell(format_args!("{it}\n")));
            self.of_files = all;
        }
        let mistakes = world.log().read_on(&mut self.printed);
        mistakes.iter().for_each(|mistake| tell(format_args!("{mistake}\n")));
        mistakes
    }
}
