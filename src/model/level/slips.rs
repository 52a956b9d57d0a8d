//! Reports a name that is looked up in a level and all but matches one that is there.
//!
//! A name that is simply absent is no mistake, since most properties are optional.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use crate::base::error::{Diagnostic, Log, is_typo_of};
use crate::base::name::Name;

/// A game that makes up names as it goes must not fill the memory with them.
const MAX_REMEMBERED: usize = 64;

/// Where the slips of one level are reported.
#[derive(Debug, Default)]
pub(super) struct Slips {
    path: PathBuf,
    reports: Mutex<Reports>,
}

#[derive(Debug, Default)]
struct Reports {
    /// That of the world that last used the level.
    log: Option<Log>,
    /// What was reported before any world used it.
    waiting: Vec<Diagnostic>,
    /// Each name that was asked for, with the one that is there. Many objects may share one slip.
    reported: BTreeSet<(Name, Name)>,
}

impl Slips {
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
    slips: Arc<Slips>,
    /// The start of the message, such as "the level has no property".
    lack: String,
    /// Those that are known to be like no other, since a game may ask for them in every step.
    absent: Mutex<Vec<Name>>,
}

impl NameCheck {
    pub fn new(slips: &Arc<Slips>, lack: String) -> Self {
        Self { slips: slips.clone(), lack, absent: Mutex::default() }
    }

    /// Call it with a name that is none of `known`.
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
        let problem = Diagnostic::warning(format!("{} `{}`", self.lack, name.escape_debug()))
            .with_help(format!("did you mean `{}`? Spell it alike in the game and in the level", near.escape_debug()))
            .in_file(&self.slips.path);
        let mut reports = self.slips.reports.lock().unwrap_or_else(PoisonError::into_inner);
        if reports.reported.len() < MAX_REMEMBERED && reports.reported.insert((name.into(), near.into())) {
            match &reports.log {
                Some(log) => log.add(problem),
                None => reports.waiting.push(problem),
            }
        }
    }
}

/// Whether one is likely a slip for the other. As everywhere in a level, letter case and underscores do not count.
pub(crate) fn is_near_miss(name: &str, known: &str) -> bool {
    let [name, known] = [name, known].map(|it| super::plain(it).collect::<String>());
    // `speed_x` and `speed_y` are meant to differ.
    let [stem, known_stem] = [&name, &known].map(|it| it.strip_suffix(['x', 'y', 'z']));
    is_typo_of(&name, &known) && (stem.is_none() || stem != known_stem)
}
