//! Finding mistyped tags, layers, events and other names that no file lists.
//!
//! A game may ask for a tag before anything has it, so a name that matches nothing is not yet a mistake. It counts as
//! one only if it has never matched, and is one typo away from a name that the game does have.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::Hasher;
use std::panic::Location;
use std::sync::atomic::{AtomicBool, AtomicU8, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::{Diagnostic, is_typo_of};
use crate::base::digest::StateHasher;

/// A game that makes up names as it runs must not fill the memory. Names past these limits are not checked.
const MAX_UNMATCHED: usize = 256;
const MAX_KNOWN: usize = 16_384;
const RECENT_NAMES: usize = 64;

/// What kind of thing a name refers to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum NameKind {
    Object,
    Tag,
    /// A collision layer. Each box is in the layer of its own name.
    Layer,
    /// A frame's event, a game's event, or the press of an action.
    Event,
    Behavior,
    /// An action that the game reads.
    Action,
}

impl NameKind {
    fn bit(self) -> u8 {
        1 << self as u8
    }

    fn describe_unmatched(self, name: &str) -> String {
        match self {
            Self::Object => format!("no object is named `{name}`"),
            Self::Tag => format!("no object has the tag `{name}`"),
            Self::Layer => format!("no box or collision layer is named `{name}`"),
            Self::Event => format!("no event is named `{name}`"),
            Self::Behavior => format!("no behaviour is named `{name}`"),
            Self::Action => format!("buttons are bound to the new action `{name}`, which nothing reads"),
        }
    }
}

#[derive(Debug)]
struct Unmatched {
    kind: NameKind,
    name: Box<str>,
    used_at: &'static Location<'static>,
    /// How many names of its kind were known when it was last compared with them.
    compared_with: usize,
    /// The warning that has been given for it.
    warning: Option<Diagnostic>,
}

#[derive(Debug, Default)]
struct Names {
    known: BTreeMap<NameKind, BTreeSet<Box<str>>>,
    unmatched: Vec<Unmatched>,
}

impl Names {
    fn is_known(&self, kind: NameKind, name: &str) -> bool {
        self.known.get(&kind).is_some_and(|known| known.contains(name))
    }
}

/// The changes that [`Vocabulary::find_typos`] wants made to the log.
#[derive(Default)]
pub(super) struct TypoWarnings {
    pub new: Vec<Diagnostic>,
    /// Earlier warnings whose names have matched since.
    pub withdrawn: Vec<Diagnostic>,
}

/// The names that a game has, and those that it has looked up without a match. It is not part of the simulation.
#[derive(Debug)]
pub(crate) struct Vocabulary {
    names: Mutex<Names>,
    /// Hashes of the latest calls' arguments, so that a call that is repeated in a loop takes no lock.
    recent: [AtomicU64; RECENT_NAMES],
    /// A bit for each `NameKind` that has an unmatched name.
    unmatched_kinds: AtomicU8,
    has_new_unmatched: AtomicBool,
}

impl Default for Vocabulary {
    fn default() -> Self {
        Self {
            names: Mutex::default(),
            recent: std::array::from_fn(|_| AtomicU64::new(0)),
            unmatched_kinds: AtomicU8::new(0),
            has_new_unmatched: AtomicBool::new(false),
        }
    }
}

impl Vocabulary {
    fn names(&self) -> MutexGuard<'_, Names> {
        self.names.lock().unwrap_or_else(PoisonError::into_inner)
    }

    #[inline]
    fn is_repeat(&self, kind: NameKind, name: &str, exists: bool) -> bool {
        let mut hasher = StateHasher::default();
        hasher.add(&(kind as u8 * 2 + u8::from(exists), name));
        let hash = hasher.finish();
        let slot = &self.recent[hash as usize % RECENT_NAMES];
        slot.load(Relaxed) == hash || slot.swap(hash, Relaxed) == hash
    }

    /// Notes a name that the game has.
    pub fn learn(&self, kind: NameKind, name: &str) {
        if self.is_repeat(kind, name, true) {
            return;
        }
        let mut names = self.names();
        let is_unmatched = names.unmatched.iter().any(|it| it.kind == kind && *it.name == *name);
        let known = names.known.entry(kind).or_default();
        if (known.len() < MAX_KNOWN || is_unmatched) && !known.contains(name) {
            known.insert(name.into());
        }
    }

    /// Notes a name that game code has asked for, and that may match nothing.
    pub fn ask(&self, kind: NameKind, name: &str, used_at: &'static Location<'static>) {
        if self.is_repeat(kind, name, false) {
            return;
        }
        let mut names = self.names();
        let is_listed = names.unmatched.iter().any(|it| it.kind == kind && *it.name == *name);
        if !is_listed && !names.is_known(kind, name) && names.unmatched.len() < MAX_UNMATCHED {
            names.unmatched.push(Unmatched { kind, name: name.into(), used_at, compared_with: 0, warning: None });
            self.unmatched_kinds.fetch_or(kind.bit(), Relaxed);
            self.has_new_unmatched.store(true, Relaxed);
        }
    }

    /// Notes a name that game code has looked up, with whether that found anything.
    #[inline]
    #[track_caller]
    pub fn note_lookup(&self, kind: NameKind, name: &str, is_found: bool) {
        if is_found { self.learn(kind, name) } else { self.ask(kind, name, Location::caller()) }
    }

    /// Whether some name has yet to match.
    pub fn has_unmatched(&self) -> bool {
        self.unmatched_kinds.load(Relaxed) != 0
    }

    /// Whether some name of that kind has yet to match.
    pub fn has_unmatched_of(&self, kind: NameKind) -> bool {
        self.unmatched_kinds.load(Relaxed) & kind.bit() != 0
    }

    /// Whether an unmatched name has been added since typos were last looked for.
    pub fn has_new_unmatched(&self) -> bool {
        self.has_new_unmatched.load(Relaxed)
    }

    /// Compares the unmatched names with the known ones, and forgets those that have matched by now.
    pub(super) fn find_typos(&self) -> TypoWarnings {
        let mut warnings = TypoWarnings::default();
        let Names { known, unmatched } = &mut *self.names();
        unmatched.retain_mut(|it| {
            let Some(known) = known.get(&it.kind) else { return true };
            if known.contains(&it.name) {
                warnings.withdrawn.extend(it.warning.take());
                return false;
            }
            if it.warning.is_none() && it.compared_with != known.len() {
                it.compared_with = known.len();
                if let Some(meant) = known.iter().find(|known| is_typo_of(&it.name, known)) {
                    let warning = Diagnostic::warning(it.kind.describe_unmatched(&it.name));
                    let warning = warning.with_help(format!("did you mean `{meant}`?")).in_code(it.used_at);
                    warnings.new.push(warning.clone());
                    it.warning = Some(warning);
                }
            }
            true
        });
        self.unmatched_kinds.store(unmatched.iter().fold(0, |bits, it| bits | it.kind.bit()), Relaxed);
        self.has_new_unmatched.store(false, Relaxed);
        warnings
    }

    /// Called when the log is cleared, so that the warnings that still apply are reported again.
    pub(super) fn forget_warnings(&self) {
        for unmatched in &mut self.names().unmatched {
            unmatched.warning = None;
            unmatched.compared_with = 0;
        }
        self.has_new_unmatched.store(self.has_unmatched(), Relaxed);
    }
}
