//! A file of inputs that plays a game in place of a person.
//!
//! Each line is a length in sixtieths of a second and the actions held: `30 right`, `12 right+jump`, `5 -`. A `;`
//! ends a line too. The first line may be `version 1`.

use std::path::Path;
use std::time::Duration;

use crate::base::error::{Diagnostic, Error, Result};
use crate::import::{Document, check_version};
use crate::input::{Input, MENU_PREFIX};
use crate::time::{ActionSet, Tick, period};
use crate::world::World;

const VERSION: u32 = 1;
const VERSION_WORD: &str = "version";
const MAX_REPORTED_ERRORS: usize = 20;

pub(crate) struct Script {
    /// For each line, the time at which it ends and the actions that it holds.
    lines: Vec<(Duration, ActionSet)>,
    /// The first line whose presses have not yet been given to a tick.
    next_line: usize,
    now: Duration,
}

impl Script {
    /// `input` has the actions that the script may name.
    pub fn read(document: &Document, input: &Input) -> Result<Self> {
        let mut lines = Vec::new();
        let mut problems = Vec::new();
        let mut end = Duration::ZERO;
        let content = document.text().lines().map(|line| line.split('#').next().unwrap_or_default());
        let content = content.flat_map(|line| line.split(';')).map(str::trim);
        let mut content = content.filter(|line| !line.is_empty()).peekable();
        let version = content.next_if(|line| line.starts_with(VERSION_WORD));
        let version = version.map(|line| document.word(VERSION_WORD, line[VERSION_WORD.len()..].trim()));
        check_version("script", version, VERSION)?;
        for line in content {
            match read_line(document, line, input) {
                Ok((length, held)) => {
                    end = end.saturating_add(period(60) * length);
                    lines.push((end, held));
                }
                Err(problem) => problems.push(problem),
            }
            if problems.len() == MAX_REPORTED_ERRORS {
                break;
            }
        }
        if problems.is_empty() {
            Ok(Self { lines, next_line: 0, now: Duration::ZERO })
        } else {
            Err(Error::from_all(problems))
        }
    }

    /// Moves to another time in the script, after a rewind.
    pub fn seek(&mut self, time: Duration) {
        if std::mem::replace(&mut self.now, time) != time {
            self.next_line = self.lines.partition_point(|&(end, _)| end <= time) + 1;
        }
    }

    pub fn is_over(&self) -> bool {
        self.lines.last().is_none_or(|&(end, _)| self.now >= end)
    }

    /// Gives `tick` what is held at its start, and what went down in lines that fell between two ticks.
    pub fn fill(&mut self, mut tick: Tick) -> Tick {
        let current = self.lines.partition_point(|&(end, _)| end <= self.now);
        for index in self.next_line..self.lines.len().min(current + 1) {
            let was_held = |name| index > 0 && self.lines[index - 1].1.contains(name);
            for name in self.lines[index].1.as_slice() {
                if !was_held(name) {
                    tick.pressed.insert(name);
                }
            }
        }
        tick.held = self.lines.get(current).map(|(_, held)| held.clone()).unwrap_or_default();
        self.next_line = current + 1;
        self.now += tick.duration();
        tick
    }
}

impl World {
    /// For a test: runs a script of inputs at 60 ticks a second, and fails with any [mistake](Self::diagnostics) so far.
    ///
    /// ```
    /// # use kineo::prelude::*;
    /// let mut world = World::new(320, 180);
    /// world.play_inputs("30 right; 12 right+jump")?;
    /// assert!(world.ticks() == 42 && world.input.held("jump"));
    /// # kineo::Result::Ok(())
    /// ```
    pub fn play_inputs(&mut self, script: &str) -> Result {
        let document = Document::parse(Path::new("inputs"), script.into()).map_err(Error::from)?;
        let mut script = Script::read(&document, &self.input)?;
        while !script.is_over() {
            self.step(&script.fill(Tick::hz(60)));
        }
        self.failure().map_or(Ok(()), Err)
    }
}

fn read_line(document: &Document, line: &str, input: &Input) -> std::result::Result<(u32, ActionSet), Diagnostic> {
    let (length, actions) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let help = "a line is a length in sixtieths of a second and the actions held, such as `30 right+jump` or `5 -`";
    let length = document.word("length", length).count().map_err(|problem| problem.with_help(help))?;
    let mut held = ActionSet::default();
    for action in actions.split('+').map(str::trim).filter(|action| !["", "-"].contains(action)) {
        let names = || input.bindings().map(|(name, _)| name);
        let known =
            names().find(|name| *name == action).or_else(|| names().find(|name| name.eq_ignore_ascii_case(action)));
        let unknown = || match document.place_of(action).mark(input.unknown(action)) {
            problem if action.contains([' ', '\t', ',']) => {
                problem.with_help("join actions with `+`, as in `right+jump`")
            }
            problem => problem,
        };
        // A world gets the actions of menus only when the first one opens.
        let known = known.or(Some(action).filter(|action| action.starts_with(MENU_PREFIX)));
        held.insert(&known.ok_or_else(unknown)?.into());
    }
    Ok((length, held))
}
