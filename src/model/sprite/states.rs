//! The table from state names to animations, which objects share until one of them adds to it.

use std::ops::Index;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::playhead::Progress;
use super::{CSprite, Clip, SpriteSheet};
use crate::base::error::{Diagnostic, suggest};
use crate::base::name::Name;

/// The same for all versions of one sheet, even when another file, such as a new sidecar, comes to stand for it.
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
    /// Put here by game code, rather than being part of the table's own sheet.
    pub is_added: bool,
}

/// Never empty.
#[derive(Clone, Debug)]
pub(super) struct States {
    entries: Vec<State>,
    /// The sheet whose animations the table started as, unless it started empty.
    base: Option<Lineage>,
    /// The file to name in errors.
    pub origin: Arc<Path>,
    /// Where its playhead was in a state that a reload took away. It is kept here since a playhead must stay small.
    pub displaced: Option<Progress>,
}

impl States {
    pub fn of_sheet(origin: &Arc<Path>, lineage: Lineage, clips: Vec<Clip>) -> Self {
        let state = |clip: Clip| State { name: clip.name.clone(), clip: Arc::new(clip), lineage, is_added: false };
        Self {
            entries: clips.into_iter().map(state).collect(),
            base: Some(lineage),
            origin: origin.clone(),
            displaced: None,
        }
    }

    pub fn with_only(name: Name, sprite: &CSprite) -> Self {
        let mut states =
            Self { entries: Vec::new(), base: None, origin: sprite.states.origin.clone(), displaced: None };
        states.set(name, sprite);
        states
    }

    pub fn box_names(&self) -> impl Iterator<Item = &str> {
        self.entries.iter().flat_map(|state| &state.clip.box_names).map(Name::as_str)
    }

    pub fn point_names(&self) -> impl Iterator<Item = &str> {
        self.entries.iter().flat_map(|state| &state.clip.point_names).map(Name::as_str)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.entries.iter().map(|state| state.name.as_str())
    }

    /// The first state of that name; letter case counts only where it tells two states apart.
    pub fn find(&self, name: &str) -> Option<u32> {
        let exact = self.names().position(|known| known == name);
        exact.or_else(|| self.names().position(|known| known.eq_ignore_ascii_case(name))).map(|index| index as u32)
    }

    /// Where to start when no state is asked for: `idle`, or else the first.
    pub fn initial(&self) -> u32 {
        self.find("idle").unwrap_or(0)
    }

    /// The state that follows `state` when it finishes.
    pub fn after(&self, state: u32) -> Option<u32> {
        let (from, next) = (&self[state], self[state].clip.next.as_ref()?);
        // A borrowed animation leads to its own sheet's follow-on, under whatever name that was borrowed.
        let sibling = |other: &State| other.lineage == from.lineage && other.clip.name == *next;
        self.entries.iter().position(sibling).map(|index| index as u32).or_else(|| self.find(next))
    }

    pub fn unknown(&self, name: &str) -> Diagnostic {
        Diagnostic::error(format!("{} has no animation `{name}`", self.origin.display()))
            .with_help(suggest(name, self.names()))
    }

    /// Adds a state, or replaces the one of that name. Gives its index.
    pub fn set(&mut self, name: Name, sprite: &CSprite) -> u32 {
        let existing = self.find(&name);
        let state = State { name, is_added: true, ..sprite.states[sprite.state].clone() };
        match existing {
            Some(index) => self.entries[index as usize] = state,
            None => self.entries.push(state),
        }
        existing.unwrap_or(self.entries.len() as u32 - 1)
    }

    /// The same table with whatever came from an older version of `sheet` replaced; `None` if nothing did.
    pub fn reloaded(self: &Arc<Self>, sheet: &SpriteSheet) -> Option<Arc<Self>> {
        let is_base = self.base == Some(sheet.lineage());
        let borrows = |state: &State| state.is_added && state.lineage == sheet.lineage();
        if Arc::ptr_eq(self, sheet.states()) || !is_base && !self.entries.iter().any(borrows) {
            return None;
        }
        let mut states = if is_base { sheet.states().clone() } else { self.clone() };
        for (index, old) in self.entries.iter().enumerate().filter(|(_, state)| state.is_added) {
            let fresh = borrows(old).then(|| sheet.find(&old.clip.name)).flatten();
            let sprite = fresh.unwrap_or_else(|| CSprite { states: self.clone(), state: index as u32 });
            Arc::make_mut(&mut states).set(old.name.clone(), &sprite);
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
