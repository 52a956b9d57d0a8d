//! A loaded, validated sprite sheet.

use std::fmt;
use std::panic::Location;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::states::{Lineage, State, States};
use super::{CSprite, CSpriteFrame, Clip, Direction, Provenance, UserData};
use crate::base::error::{Diagnostic, Result};

/// What a loader makes a sheet from. It has at least one frame and one clip.
pub(crate) struct SheetParts {
    pub path: Arc<Path>,
    pub files: Vec<PathBuf>,
    pub provenance: Provenance,
    pub format: &'static str,
    pub frames: Vec<CSpriteFrame>,
    pub clips: Vec<Clip>,
    pub data: UserData,
    pub warnings: Vec<Diagnostic>,
}

/// Frames and the animations over them, whichever format they came in. It never changes, and clones share it.
///
/// ```
/// let sheet = kineo::SpriteSheet::load("sprites/hero.json")?;
/// let attack = sheet.animation("attack")?;
/// assert!(attack.frames().iter().any(|frame| frame.boxes().iter().any(|b| b.name == "sword")));
/// # kineo::Result::Ok(())
/// ```
#[derive(Clone)]
pub struct SpriteSheet(Arc<Shared>);

struct Shared {
    /// Its clips have been moved into `states`.
    parts: SheetParts,
    states: Arc<States>,
    animations: Vec<CSprite>,
}

impl SpriteSheet {
    pub(crate) fn new(mut parts: SheetParts, lineage: Lineage) -> Self {
        let count = parts.clips.len() as u32;
        let states = Arc::new(States::of_sheet(&parts.path, lineage, std::mem::take(&mut parts.clips)));
        let animations = (0..count).map(|state| CSprite { states: states.clone(), state }).collect();
        Self(Arc::new(Shared { parts, states, animations }))
    }

    /// The file or folder that it was loaded from.
    pub fn path(&self) -> &Path {
        &self.0.parts.path
    }

    /// Every file that was read to load it.
    pub fn files(&self) -> &[PathBuf] {
        &self.0.parts.files
    }

    /// The format that was detected from its content, such as `aseprite-json`.
    pub fn format(&self) -> &str {
        self.0.parts.format
    }

    /// Whether it is played by bones, so that its frames hold poses and not pixels.
    pub fn is_skeleton(&self) -> bool {
        self.frames().iter().any(|frame| frame.skeleton().is_some())
    }

    /// Every frame, in file order.
    pub fn frames(&self) -> &[CSpriteFrame] {
        &self.0.parts.frames
    }

    /// The animations that the file declares, in its order, then those inferred from frame names. Never empty.
    pub fn animations(&self) -> &[CSprite] {
        &self.0.animations
    }

    /// The animation of that name, in any letter case. A frame's name gives that frame as a still.
    #[track_caller]
    pub fn animation(&self, name: &str) -> Result<CSprite> {
        let caller = Location::caller();
        self.find(name).ok_or_else(|| self.0.states.unknown(name).in_code(caller).into())
    }

    /// The descriptor's user data under `key`. Anything but text comes as its JSON.
    pub fn data(&self, key: &str) -> Option<&str> {
        self.0.parts.data.get(key)
    }

    /// What was guessed or looked wrong while loading.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.0.parts.warnings
    }

    pub(crate) fn provenance(&self) -> &Provenance {
        &self.0.parts.provenance
    }

    pub(crate) fn user_data(&self) -> &UserData {
        &self.0.parts.data
    }

    /// Whether both are the very same version of a sheet.
    pub(crate) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// Whether both are versions of one sheet.
    pub(super) fn is_version_of(&self, other: &Self) -> bool {
        self.0.states[0].lineage == other.0.states[0].lineage
    }

    /// Brings a table that uses an older version of this sheet up to date; `None` if it uses none.
    pub(super) fn refresh(&self, states: &Arc<States>) -> Option<Arc<States>> {
        states.reloaded(&self.0.states, |name| Some(self.find(name)?.entry().clone()))
    }

    fn find(&self, name: &str) -> Option<CSprite> {
        if let Some(state) = self.0.states.find(name) {
            return Some(self.0.animations[state as usize].clone());
        }
        let frame = self.frames().iter().find(|frame| frame.name == name)?;
        let still = Clip::new(frame.name.clone(), vec![frame.clone()], Direction::Forward, None);
        let still = State { clip: Arc::new(still), ..self.0.states[0].clone() };
        let mut states = States::clone(&self.0.states);
        let state = states.set(frame.name.clone(), &still);
        Some(CSprite { states: Arc::new(states), state })
    }
}

/// The animation that a sheet starts on: `idle` if it has one, or else its first.
impl From<&SpriteSheet> for CSprite {
    fn from(sheet: &SpriteSheet) -> Self {
        sheet.animations()[sheet.0.states.initial() as usize].clone()
    }
}

impl From<SpriteSheet> for CSprite {
    fn from(sheet: SpriteSheet) -> Self {
        Self::from(&sheet)
    }
}

impl fmt::Debug for SpriteSheet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SpriteSheet").field("path", &self.path()).field("animations", &self.animations()).finish()
    }
}
