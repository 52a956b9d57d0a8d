//! The state of the devices, with each press kept until a tick takes it.

use std::collections::VecDeque;

use glam::Vec2;

use super::actions::NamedAction;
use super::{Button, Input};
use crate::base::name::Name;
use crate::time::{ActionSet, Tick};

/// While paused, presses pile up with no tick to take them; only the latest are kept.
const REMEMBERED_CHANGES: usize = 256;

/// What the player is pressing. It turns buttons into a tick's actions, by a world's bindings.
///
/// A press waits here until the next tick, so it is seen exactly once whether a frame has no tick or several.
#[derive(Clone, Debug, Default)]
pub struct Controls {
    /// As of the last tick.
    down: Vec<Button>,
    /// The actions that each of those was bound to when it went down. It holds no others.
    holding: Vec<(Button, Name)>,
    /// Since the last tick; true for a press.
    changes: VecDeque<(Button, bool)>,
    pointer: Option<Vec2>,
    held: ActionSet,
    /// The window's queue of events for these controls.
    #[cfg(feature = "window")]
    pub(crate) subscription: Option<usize>,
    #[cfg(all(feature = "window", not(web)))]
    pub(crate) pad_reports: Option<super::PadReports>,
    /// What each gamepad holds, by its number.
    #[cfg(feature = "window")]
    pub(super) pads: Vec<(usize, super::PadButton)>,
}

impl Controls {
    /// With nothing pressed.
    pub fn new() -> Self {
        Self::default()
    }

    /// Notes that a button went down.
    pub fn press(&mut self, button: impl Into<Button>) {
        self.note(button.into(), true);
    }

    /// Notes that a button came up.
    pub fn release(&mut self, button: impl Into<Button>) {
        self.note(button.into(), false);
    }

    /// Lets go of everything, as when the window loses the focus and will not hear of the releases.
    pub fn release_all(&mut self) {
        self.release_those(|_| true);
        // Or a stick that stays pushed would never press again.
        #[cfg(feature = "window")]
        self.pads.clear();
    }

    pub(crate) fn release_those(&mut self, is_meant: impl Fn(&Button) -> bool) {
        let pressed = self.changes.iter().filter(|(_, is_press)| *is_press).map(|&(button, _)| button);
        let buttons: Vec<_> = self.down.iter().copied().chain(pressed).filter(is_meant).collect();
        buttons.into_iter().for_each(|button| self.release(button));
    }

    /// Notes where the mouse is, in game pixels from the top-left of the view.
    pub fn point_at(&mut self, pointer: Vec2) {
        self.pointer = Some(pointer);
    }

    #[cfg(feature = "window")]
    pub(crate) fn pointer(&self) -> Option<Vec2> {
        self.pointer
    }

    /// Gives `tick` the actions that are held, and those pressed since the last call.
    pub fn fill(&mut self, mut tick: Tick, input: &Input) -> Tick {
        while let Some((button, is_press)) = self.changes.pop_front() {
            if is_press && !self.down.contains(&button) {
                for action in input.actions.iter().filter(|action| action.buttons.contains(&button)) {
                    if !self.holds(action) {
                        tick.pressed.insert(&action.name);
                    }
                    self.holding.push((button, action.name.clone()));
                }
                tick.button = tick.button.or(Some(button));
            }
            self.apply(button, is_press);
        }
        let held = || input.actions.iter().filter(|action| self.holds(action)).map(|action| &action.name);
        if !held().eq(self.held.as_slice()) {
            let mut names = ActionSet::default();
            held().for_each(|name| names.insert(name));
            self.held = names;
        }
        (tick.held, tick.pointer) = (self.held.clone(), self.pointer);
        tick
    }

    fn holds(&self, action: &NamedAction) -> bool {
        self.holding.iter().any(|(button, name)| *name == action.name && action.buttons.contains(button))
    }

    fn note(&mut self, button: Button, is_press: bool) {
        if self.changes.len() >= REMEMBERED_CHANGES {
            // The oldest change that a later one undoes. The last of each button says whether it is down.
            let is_undone =
                |place: &usize| self.changes.range(place + 1..).any(|later| later.0 == self.changes[*place].0);
            if let Some(place) = (0..self.changes.len()).find(is_undone) {
                self.changes.remove(place);
            }
        }
        self.changes.push_back((button, is_press));
    }

    fn apply(&mut self, button: Button, is_down: bool) {
        self.down.retain(|down| *down != button);
        if is_down {
            self.down.push(button);
        } else {
            self.holding.retain(|(held_by, _)| *held_by != button);
        }
    }
}
