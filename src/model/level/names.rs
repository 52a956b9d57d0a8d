//! Compares the names in a level, and reports a lookup that fails but nearly matches a name that is there.
//!
//! A name that is simply absent is not a mistake, since most properties are optional.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use crate::base::error::{Diagnostic, Log, is_typo_of};
use crate::base::name::Name;

/// A game that makes up names as it goes must not fill the memory with them.
const MAX_REMEMBERED: usize = 64;

/// Where the mistyped lookups in one level are reported.
#[derive(Debug, Default)]
pub(super) struct TypoReports {
    path: PathBuf,
    reports: Mutex<Reports>,
}

#[derive(Debug, Default)]
struct Reports {
    /// The log of the world that last used the level.
    log: Option<Log>,
    /// What was reported before any world used it.
    waiting: Vec<Diagnostic>,
    /// Each name that was asked for, with the similar one that is there. Many objects may share one typo.
    reported: BTreeSet<(Name, Name)>,
}

impl TypoReports {
    pub fn new(path: &Path) -> Self {
        Self { path: path.into(), reports: Mutex::default() }
    }

    /// Sends reports to that log from now on.
    pub fn report_to(&self, log: &Log) {
        let mut reports = self.reports.lock().unwrap_or_else(PoisonError::into_inner);
        for problem in reports.waiting.drain(..) {
            log.add(problem);
        }
        reports.log = Some(log.clone());
    }
}

/// Checks the names that are not found in one list, such as an object's properties.
#[derive(Debug)]
pub(super) struct NameCheck {
    typos: Arc<TypoReports>,
    /// The start of the message, such as "the level has no property".
    message_start: String,
    /// The names that are known to be absent and not typos. A game may ask for them in every step.
    absent: Mutex<Vec<Name>>,
}

impl NameCheck {
    pub fn new(typos: &Arc<TypoReports>, message_start: String) -> Self {
        Self { typos: typos.clone(), message_start, absent: Mutex::default() }
    }

    /// Reports `name`, which is not among `known`, if it is probably a typo of one of them.
    pub fn missed<'a>(&self, name: &str, mut known: impl Iterator<Item = &'a str>) {
        let mut absent = self.absent.lock().unwrap_or_else(PoisonError::into_inner);
        if absent.iter().any(|it| it == name) {
            return;
        }
        let Some(near) = known.find(|known| is_near_miss(name, known)) else {
            if absent.len() < MAX_REMEMBERED {
                absent.push(name.into());
            }
            return;
        };
        let problem = Diagnostic::warning(format!("{} `{}`", self.message_start, name.escape_debug()))
            .with_help(format!("did you mean `{}`? Spell it alike in the game and in the level", near.escape_debug()))
            .in_file(&self.typos.path);
        let mut reports = self.typos.reports.lock().unwrap_or_else(PoisonError::into_inner);
        if reports.reported.len() < MAX_REMEMBERED && reports.reported.insert((name.into(), near.into())) {
            match &reports.log {
                Some(log) => log.add(problem),
                None => reports.waiting.push(problem),
            }
        }
    }
}

/// Whether one is probably a typo of the other. As everywhere in a level, letter case and underscores do not count.
pub(crate) fn is_near_miss(name: &str, known: &str) -> bool {
    let [name, known] = [name, known].map(|it| loose_form(it).collect::<String>());
    // `speed_x` and `speed_y` are meant to differ.
    let [stem, known_stem] = [&name, &known].map(|it| it.strip_suffix(['x', 'y', 'z']));
    is_typo_of(&name, &known) && (stem.is_none() || stem != known_stem)
}

/// A name in lower case with only its letters and digits, so that `One way`, `one_way` and `OneWay` are the same.
pub(crate) fn loose_form(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase)
}

/// Whether two names are the same, apart from letter case, spaces and punctuation.
pub(crate) fn is_named(name: &str, wanted: &str) -> bool {
    name == wanted || loose_form(name).next().is_some() && loose_form(name).eq(loose_form(wanted))
}
