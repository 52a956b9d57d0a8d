//! Named actions: what they are bound to, and their state in this step.

use std::panic::Location;
use std::time::Duration;

use glam::Vec2;

use super::{Button, Key, PadButton};
use crate::base::digest::{Digest, StateHasher, digest_fields};
use crate::base::error::{Diagnostic, Log, NameKind, is_typo_of, suggest};
use crate::base::name::Name;
use crate::time::Tick;

const DEFAULT_BINDINGS: [(&str, &[Key], &[PadButton]); 7] = [
    ("left", &[Key::Left, Key::A], &[PadButton::Left, PadButton::LeftStickLeft]),
    ("right", &[Key::Right, Key::D], &[PadButton::Right, PadButton::LeftStickRight]),
    ("up", &[Key::Up, Key::W], &[PadButton::Up, PadButton::LeftStickUp]),
    ("down", &[Key::Down, Key::S], &[PadButton::Down, PadButton::LeftStickDown]),
    ("jump", &[Key::Space, Key::Z], &[PadButton::South]),
    ("attack", &[Key::X, Key::J], &[PadButton::West]),
    ("dash", &[Key::C, Key::LeftShift], &[PadButton::East, PadButton::RightShoulder, PadButton::RightTrigger]),
];
const DEFAULT_DEAD_ZONE: f32 = 0.3;

#[derive(Clone, Debug, Default)]
pub(super) struct NamedAction {
    pub name: Name,
    pub buttons: Vec<Button>,
    is_held: bool,
    was_pressed: bool,
    was_released: bool,
    /// Whether its name is one typo away from an earlier action's. If so, it is reported unless the game reads it.
    may_be_mistyped: bool,
}

digest_fields!(NamedAction: name, buttons, is_held, was_pressed, was_released; except may_be_mistyped);

impl Digest for Button {
    fn digest(&self, hasher: &mut StateHasher) {
        hasher.add(&match *self {
            Self::Key(key) => (0, key as u32),
            Self::Mouse(button) => (1, button as u32),
            Self::Pad(button) => (2, button as u32),
        });
    }
}

/// A change in an action's state.
#[derive(Clone, Copy)]
pub(crate) enum Edge {
    Press,
    Release,
}

/// A world's named actions. Poll them here, or listen for [`Event::Pressed`](crate::Event::Pressed).
///
/// Every world starts with these, which a game can rebind or add to:
///
/// | Action | Keys | Gamepad |
/// | --- | --- | --- |
/// | `left`, `right`, `up`, `down` | The arrows, and A, D, W, S | The d-pad and the left stick |
/// | `jump` | Space, Z | South |
/// | `attack` | X, J | West |
/// | `dash` | C, left Shift | East, right shoulder, right trigger |
///
/// Asking about an action that does not exist gives `false` and a [diagnostic](crate::World::diagnostics).
#[derive(Clone, Debug)]
pub struct Input {
    pub(super) actions: Vec<NamedAction>,
    pointer: Vec2,
    button: Option<Button>,
    dead_zone: f32,
    log: Log,
}

digest_fields!(Input: actions, pointer, button, dead_zone; except log);

impl Input {
    pub(crate) fn new(log: Log) -> Self {
        let mut input =
            Self { actions: Vec::new(), pointer: Vec2::ZERO, button: None, dead_zone: DEFAULT_DEAD_ZONE, log };
        for (action, keys, pad) in DEFAULT_BINDINGS {
            input.rebind(action, keys.iter().copied());
            for &button in pad {
                input.bind(action, button);
            }
        }
        input
    }

    /// Adds a button to an action, making the action if it is new.
    #[track_caller]
    pub fn bind(&mut self, action: &str, button: impl Into<Button>) {
        let button = button.into();
        let buttons = self.buttons_mut(action);
        if !buttons.contains(&button) {
            buttons.push(button);
        }
    }

    /// Replaces all of an action's buttons, making the action if it is new.
    ///
    /// A button that is down already, such as the one just chosen in a menu, works from its next press.
    #[track_caller]
    pub fn rebind(&mut self, action: &str, buttons: impl IntoIterator<Item = impl Into<Button>>) {
        *self.buttons_mut(action) = buttons.into_iter().map(Into::into).collect();
    }

    /// Takes a button away from every action.
    pub fn unbind(&mut self, button: impl Into<Button>) {
        let button = button.into();
        for action in &mut self.actions {
            action.buttons.retain(|bound| *bound != button);
        }
    }

    /// Each action's name and buttons, in the order that they were made.
    pub fn bindings(&self) -> impl Iterator<Item = (&str, &[Button])> {
        self.actions.iter().map(|action| (action.name.as_str(), action.buttons.as_slice()))
    }

    /// How far a stick must move from its centre to press a direction, as a fraction of its travel. It starts at 0.3.
    pub fn dead_zone(&self) -> f32 {
        self.dead_zone
    }

    /// Sets the [dead zone](Self::dead_zone), from 0.05 to 0.9. A direction is released at three quarters of it.
    pub fn set_dead_zone(&mut self, share: f32) {
        self.dead_zone = if share.is_nan() { DEFAULT_DEAD_ZONE } else { share.clamp(0.05, 0.9) };
    }

    /// Whether it is down in this step. A tap shorter than a step is [pressed](Self::pressed) but never held.
    #[track_caller]
    pub fn held(&self, action: &str) -> bool {
        self.find(action).is_some_and(|action| action.is_held)
    }

    /// Whether it went down since the step before. Each press is true for exactly one step.
    #[track_caller]
    pub fn pressed(&self, action: &str) -> bool {
        self.find(action).is_some_and(|action| action.was_pressed)
    }

    /// Whether it came up since the step before.
    #[track_caller]
    pub fn released(&self, action: &str) -> bool {
        self.find(action).is_some_and(|action| action.was_released)
    }

    /// −1, 0 or 1, from a pair such as `left` and `right`. A tap counts for one step.
    #[track_caller]
    pub fn axis(&self, negative: &str, positive: &str) -> f32 {
        let push = |action: Option<&NamedAction>| f32::from(action.is_some_and(|it| it.is_held || it.was_pressed));
        push(self.find(positive)) - push(self.find(negative))
    }

    /// The mouse, in game pixels from the top-left of the view. [`View::to_world`](crate::View::to_world) converts it.
    pub fn pointer(&self) -> Vec2 {
        self.pointer
    }

    /// The button that went down since the step before, bound or not: what a "press a key" menu waits for.
    pub fn pressed_button(&self) -> Option<Button> {
        self.button
    }

    /// A tick in which nothing is pressed or released.
    pub(crate) fn idle_tick(&self, duration: Duration) -> Tick {
        let mut tick = Tick::new(duration);
        for action in self.actions.iter().filter(|action| action.is_held) {
            tick.held.insert(&action.name);
        }
        tick
    }

    /// The error for an action that does not exist.
    pub(crate) fn unknown(&self, action: &str) -> Diagnostic {
        let help = suggest(action, self.bindings().map(|(name, _)| name));
        Diagnostic::error(format!("there is no action `{action}`")).with_help(help)
    }

    /// Takes the state from a tick, and calls `changed` for each press and release, in the order that they happened.
    pub(crate) fn update(&mut self, tick: &Tick, mut changed: impl FnMut(Edge, &Name)) {
        self.pointer = tick.pointer.unwrap_or(self.pointer);
        self.button = tick.button;
        for action in &mut self.actions {
            let is_held = tick.held.contains(&action.name);
            let is_pressed = tick.pressed.contains(&action.name) || is_held && !action.is_held;
            let ends_old_press = action.is_held && (is_pressed || !is_held);
            let is_tap = is_pressed && !is_held;
            if ends_old_press {
                changed(Edge::Release, &action.name);
            }
            if is_pressed {
                changed(Edge::Press, &action.name);
            }
            if is_tap {
                changed(Edge::Release, &action.name);
            }
            action.is_held = is_held;
            action.was_pressed = is_pressed;
            action.was_released = ends_old_press || is_tap;
        }
        for name in tick.held.as_slice().iter().chain(tick.pressed.as_slice()) {
            if !self.actions.iter().any(|action| action.name == *name) {
                self.log.add(self.unknown(name).about("in a tick"));
            }
        }
    }

    #[track_caller]
    fn find(&self, name: &str) -> Option<&NamedAction> {
        let found = self.actions.iter().find(|action| action.name == name);
        match found {
            None => self.log.add(self.unknown(name).in_code(Location::caller())),
            Some(action) if action.may_be_mistyped => self.log.vocabulary().learn(NameKind::Action, name),
            Some(_) => {}
        }
        found
    }

    #[track_caller]
    fn buttons_mut(&mut self, name: &str) -> &mut Vec<Button> {
        if let Some(index) = self.actions.iter().position(|action| action.name == name) {
            return &mut self.actions[index].buttons;
        }
        let meant = self.actions.iter().find(|action| is_typo_of(name, &action.name));
        if let Some(meant) = meant {
            self.log.vocabulary().learn(NameKind::Action, &meant.name);
            self.log.vocabulary().ask(NameKind::Action, name, Location::caller());
        }
        let index = self.actions.len();
        self.actions.push(NamedAction {
            name: name.into(),
            may_be_mistyped: meant.is_some(),
            ..NamedAction::default()
        });
        &mut self.actions[index].buttons
    }
}
