//! The table from state names to animations, which objects share until one of them adds to it.

use std::ops::Index;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::progress::Progress;
use super::{Clip, differ_only_in_side};
use crate::base::error::{Diagnostic, suggest};
use crate::base::name::Name;

/// Identifies a sheet across reloads, even if it comes to be loaded from another file, such as a new sidecar.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Lineage(u64);

impl Lineage {
    pub fn new() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

#[derive(Clone, Debug)]
pub(super) struct State {
    pub name: Name,
    pub clip: Arc<Clip>,
    /// The sheet that the clip came from.
    pub lineage: Lineage,
    /// Whether game code added it, rather than it being part of the table's own sheet.
    pub is_added: bool,
}

/// The states that a playhead can play. There is always at least one.
#[derive(Clone, Debug)]
pub(super) struct States {
    entries: Vec<State>,
    /// The sheet whose animations the table started as, unless it started empty.
    base: Option<Lineage>,
    /// The file to name in errors.
    pub origin: Arc<Path>,
    /// Where its playhead was in a state that a reload removed. It is kept here to keep `Playhead` small.
    pub lost_progress: Option<Progress>,
}

impl States {
    pub fn of_sheet(origin: &Arc<Path>, lineage: Lineage, clips: Vec<Clip>) -> Self {
        let state = |clip: Clip| State { name: clip.name.clone(), clip: Arc::new(clip), lineage, is_added: false };
        Self {
            entries: clips.into_iter().map(state).collect(),
            base: Some(lineage),
            origin: origin.clone(),
            lost_progress: None,
        }
    }

    pub fn with_only(name: Name, source: &State, origin: &Arc<Path>) -> Self {
        let mut states = Self { entries: Vec::new(), base: None, origin: origin.clone(), lost_progress: None };
        states.set(name, source);
        states
    }

    pub fn event_names(&self) -> impl Iterator<Item = &str> {
        let clips = self.entries.iter().map(|state| &state.clip).filter(|clip| clip.has_events);
        clips.flat_map(|clip| &clip.cycle).flat_map(|frame| frame.events()).map(Name::as_str)
    }

    pub fn box_names(&self) -> impl Iterator<Item = &str> {
        self.entries.iter().flat_map(|state| &state.clip.box_names).map(Name::as_str)
    }

    pub fn point_names(&self) -> impl Iterator<Item = &str> {
        self.entries.iter().flat_map(|state| &state.clip.point_names).map(Name::as_str)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.entries.iter().map(|state| state.name.as_str())
    }

    /// The first state of that name; letter case counts only where it tells two states apart.
    pub fn find(&self, name: &str) -> Option<u32> {
        let exact = self.names().position(|known| known == name);
        exact.or_else(|| self.names().position(|known| known.eq_ignore_ascii_case(name))).map(|index| index as u32)
    }

    /// The state that shows the same move as `state`, drawn facing the other way.
    pub fn other_side(&self, state: u32) -> Option<u32> {
        let own = &self[state];
        let is_other_side =
            |other: &State| other.clip.faces_left != own.clip.faces_left && differ_only_in_side(&other.name, &own.name);
        self.entries.iter().position(is_other_side).map(|index| index as u32)
    }

    /// Where to start when no state is asked for: `idle`, or else the first.
    pub fn initial(&self) -> u32 {
        self.find("idle").unwrap_or(0)
    }

    /// The state that follows `state` when it finishes.
    pub fn after(&self, state: u32) -> Option<u32> {
        let from = &self[state];
        let next = from.clip.next.as_ref()?;
        // An animation that was added from another sheet leads to that sheet's `next`, whatever name that has here.
        let sibling = |other: &State| other.lineage == from.lineage && other.clip.name == *next;
        self.entries.iter().position(sibling).map(|index| index as u32).or_else(|| self.find(next))
    }

    pub fn unknown(&self, name: &str) -> Diagnostic {
        Diagnostic::error(format!("{} has no animation `{name}`", self.origin.display()))
            .with_help(suggest(name, self.names()))
    }

    /// Adds a copy of `source` under that name, in place of any state that has it. Returns its index.
    pub fn set(&mut self, name: Name, source: &State) -> u32 {
        let existing = self.find(&name);
        let state = State { name, is_added: true, ..source.clone() };
        match existing {
            Some(index) => self.entries[index as usize] = state,
            None => self.entries.push(state),
        }
        existing.unwrap_or(self.entries.len() as u32 - 1)
    }

    /// This table with everything that came from an older version of a sheet replaced; `None` if nothing did.
    ///
    /// `newer` is the table of the sheet's new version, and `find` looks up an animation or a still in that sheet.
    pub fn reloaded(self: &Arc<Self>, newer: &Arc<Self>, find: impl Fn(&str) -> Option<State>) -> Option<Arc<Self>> {
        let lineage = newer[0].lineage;
        let is_base = self.base == Some(lineage);
        let is_borrowed = |state: &State| state.is_added && state.lineage == lineage;
        if Arc::ptr_eq(self, newer) || !is_base && !self.entries.iter().any(is_borrowed) {
            return None;
        }
        let mut states = if is_base { newer.clone() } else { self.clone() };
        for old in self.entries.iter().filter(|state| state.is_added) {
            let fresh = if is_borrowed(old) { find(&old.clip.name) } else { None };
            Arc::make_mut(&mut states).set(old.name.clone(), fresh.as_ref().unwrap_or(old));
        }
        Some(states)
    }
}

impl Index<u32> for States {
    type Output = State;

    #[inline]
    fn index(&self, index: u32) -> &State {
        &self.entries[index as usize]
    }
}
