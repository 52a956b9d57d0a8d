//! The state of the devices, with each press kept until a tick takes it.

use std::collections::VecDeque;

use glam::Vec2;

use super::actions::NamedAction;
use super::{Button, Input};
use crate::base::name::Name;
use crate::time::{ActionSet, Tick};

/// While paused, presses pile up with no tick to take them; only the latest are kept.
const MAX_PENDING_CHANGES: usize = 256;

/// What the player is pressing. It turns buttons into a tick's actions, by a world's bindings.
///
/// A press waits here until the next tick, so it is seen exactly once whether a frame has no tick or several.
#[derive(Clone, Debug, Default)]
pub struct Controls {
    /// The buttons that were down at the last tick.
    down: Vec<Button>,
    /// The actions that each of those buttons was bound to when it went down. A later binding waits for a new press.
    holding: Vec<(Button, Name)>,
    /// Presses (true) and releases (false) since the last tick.
    changes: VecDeque<(Button, bool)>,
    pointer: Option<Vec2>,
    /// The actions that the last tick held, which the next tick shares if they are the same.
    held: ActionSet,
    /// The id of this value's subscription to macroquad's input events.
    #[cfg(feature = "window")]
    pub(crate) subscription: Option<usize>,
    #[cfg(all(feature = "window", not(web)))]
    pub(crate) pad_reports: Option<super::PadReports>,
    /// The buttons that are down on each gamepad, with the pad's number.
    #[cfg(feature = "window")]
    pads: Vec<(usize, super::PadButton)>,
}

impl Controls {
    /// With nothing pressed.
    pub fn new() -> Self {
        Self::default()
    }

    /// Notes that a button went down.
    pub fn press(&mut self, button: impl Into<Button>) {
        self.push_change(button.into(), true);
    }

    /// Notes that a button came up.
    pub fn release(&mut self, button: impl Into<Button>) {
        self.push_change(button.into(), false);
    }

    /// Releases every button, as is needed when the window loses the focus and will get no release events.
    pub fn release_all(&mut self) {
        self.release_matching(|_| true);
        // Otherwise a stick that stays pushed would never count as pressed again.
        #[cfg(feature = "window")]
        self.pads.clear();
    }

    pub(crate) fn release_matching(&mut self, matches: impl Fn(&Button) -> bool) {
        let pressed = self.changes.iter().filter(|(_, is_press)| *is_press).map(|&(button, _)| button);
        let buttons: Vec<_> = self.down.iter().copied().chain(pressed).filter(matches).collect();
        for button in buttons {
            self.release(button);
        }
    }

    /// Takes a new state of the gamepad with that number. A button is down while it is down on any pad.
    #[cfg(feature = "window")]
    pub(crate) fn update_pad(&mut self, pad: usize, state: super::PadState, dead_zone: f32) {
        let before = self.pads.clone();
        let down = state.buttons_down(|button| before.contains(&(pad, button)), dead_zone);
        self.pads.retain(|&(owner, _)| owner != pad);
        self.pads.extend(down.iter().map(|&button| (pad, button)));

        for &(_, button) in &before {
            if self.pads.iter().all(|&(_, still_down)| still_down != button) {
                self.release(button);
            }
        }
        for button in down {
            if before.iter().all(|&(_, was_down)| was_down != button) {
                self.press(button);
            }
        }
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
            for name in held() {
                names.insert(name);
            }
            self.held = names;
        }
        tick.held = self.held.clone();
        tick.pointer = self.pointer;
        tick
    }

    fn holds(&self, action: &NamedAction) -> bool {
        self.holding.iter().any(|(button, name)| *name == action.name && action.buttons.contains(button))
    }

    fn push_change(&mut self, button: Button, is_press: bool) {
        if self.changes.len() >= MAX_PENDING_CHANGES {
            // Drop the oldest change that a later one overrides. Each button's last change must stay: it is its state.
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
