//! A world's input: its named actions, whose they are, and the devices behind them.

use std::hash::Hasher;
use std::panic::Location;
use std::time::Duration;

use glam::Vec2;

use super::action::{Edge, NamedAction};
use super::bindings::Bindings;
use super::button::{Button, Key, PadButton};
use super::details::{BACKSPACE, TickDetails};
use super::device::{Device, PadKind};
use super::devices::{DeviceChange, Devices, Finger};
use super::labels;
use super::touch_controls::DIRECTIONS;
use crate::base::digest::{StateHasher, digest_fields};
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
/// The standard actions that have no key on the right half of the keyboard, and the keys that a player there gets.
const RIGHT_HALF_KEYS: [(&str, Key); 2] = [("jump", Key::K), ("dash", Key::L)];

/// What can press an action.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Source {
    Button(Device, Button),
    /// The touch control for the action of that name, without a player's prefix.
    OnScreen(Name),
}

/// Who is reading the input. See [`World::capture_input`](crate::World::capture_input).
#[derive(Clone, Copy, Debug, PartialEq)]
enum Access {
    Game,
    /// The game, while an object has captured the input.
    Hidden,
    /// That object.
    Captor,
}

/// An action has been given the button that the player chose.
pub(crate) struct Rebound {
    pub action: Name,
    pub button: Button,
    pub clashes: Vec<Name>,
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
    /// Each player's prefix and device.
    players: Vec<(Name, Device)>,
    devices: Devices,
    pointer: Vec2,
    button: Option<Button>,
    dead_zone: f32,
    /// The index of the action that waits for a new button.
    rebinding: Option<usize>,
    is_typing: bool,
    access: Access,
    pub(super) touch_controls: Option<Vec<Name>>,
    /// The buttons that the last tick of a test held.
    test_buttons: Vec<Button>,
    log: Log,
}

digest_fields!(Input: actions, players, devices, pointer, button, dead_zone, rebinding, is_typing, touch_controls;
    except access, test_buttons, log);

impl Input {
    pub(crate) fn new(log: Log) -> Self {
        let mut input = Self {
            actions: Vec::new(),
            players: Vec::new(),
            devices: Devices::new(),
            pointer: Vec2::ZERO,
            button: None,
            dead_zone: DEFAULT_DEAD_ZONE,
            rebinding: None,
            is_typing: false,
            access: Access::Game,
            touch_controls: None,
            test_buttons: Vec::new(),
            log,
        };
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

    /// [Rebinds](Self::rebind) each action that is in `bindings`, and leaves the others as they are.
    #[track_caller]
    pub fn set_bindings(&mut self, bindings: &Bindings) {
        for (action, buttons) in &bindings.0 {
            self.rebind(action, buttons.iter().copied());
        }
    }

    /// Waits for the player to press a button, gives it to the action, and sends [`Event::Rebound`](crate::Event::Rebound).
    ///
    /// A key or a mouse button replaces the action's keys and mouse buttons, and a pad's button replaces its pad
    /// buttons. Meanwhile no action is pressed. Escape, or a touch of the screen, ends the wait with no change.
    #[track_caller]
    pub fn start_rebinding(&mut self, action: &str) {
        self.find(action);
        self.rebinding = self.actions.iter().position(|known| known.name == action);
    }

    /// Ends the wait of [`start_rebinding`](Self::start_rebinding) with no change.
    pub fn cancel_rebinding(&mut self) {
        self.rebinding = None;
    }

    /// The action that waits for a new button, if one does.
    pub fn rebinding(&self) -> Option<&str> {
        self.rebinding.map(|index| self.actions[index].name.as_str())
    }

    /// Makes a player, or gives one another device. The actions whose names start with `prefix` are then that player's,
    /// and only that device works them.
    ///
    /// The player gets a copy of each action that is nobody's, with the game's own buttons for it: with the prefix `p2_`, those are `p2_left`, `p2_jump` and so
    /// on. The originals still answer to every device, which suits menus. On the right half of the keyboard, K jumps and
    /// L dashes.
    ///
    /// ```
    /// # use kineo::prelude::*;
    /// use kineo::Device;
    ///
    /// let mut world = World::new(320, 180);
    /// world.input.set_player("p1_", Device::Keyboard);
    /// world.input.set_player("p2_", Device::Pad(0));
    /// world.step(&Tick::hz(60).tapping_button(PadButton::South));
    /// assert!(world.input.pressed("p2_jump") && !world.input.pressed("p1_jump"));
    /// ```
    pub fn set_player(&mut self, prefix: &str, device: Device) {
        match self.players.iter_mut().find(|(known, _)| *known == prefix) {
            Some(player) => player.1 = device,
            None => self.players.push((prefix.into(), device)),
        }
        for index in 0..self.actions.len() {
            let player = self.player_of(&self.actions[index].name);
            self.actions[index].player = player;
            let name = format!("{prefix}{}", self.actions[index].name);
            let is_original = player.is_none_or(|player| self.players[player].0.is_empty());
            if is_original && self.actions.iter().all(|action| action.name != *name) {
                let mut copy = NamedAction::new(&name, false);
                // What one player has chosen for themselves may lie on the wrong half of the keyboard.
                let original = &self.actions[index];
                copy.buttons.clone_from(original.default_buttons.as_ref().unwrap_or(&original.buttons));
                copy.player = self.player_of(&name);
                self.actions.push(copy);
            }
        }
        for (action, key) in RIGHT_HALF_KEYS.into_iter().filter(|_| device == Device::KeyboardRight) {
            let buttons = self.buttons_mut(&format!("{prefix}{action}"));
            if !buttons.iter().any(|&button| device.has(button)) {
                buttons.push(key.into());
            }
        }
    }

    /// Each player's prefix and device, in the order that they were made.
    pub fn players(&self) -> impl Iterator<Item = (&str, Device)> {
        self.players.iter().map(|(prefix, device)| (prefix.as_str(), *device))
    }

    /// The gamepads that are plugged in, each with its family.
    pub fn pads(&self) -> impl Iterator<Item = (Device, PadKind)> {
        self.devices.pads.iter().map(|&(number, kind)| (Device::Pad(number), kind))
    }

    /// The device on which something was last pressed. It is never half of the keyboard.
    pub fn last_device(&self) -> Device {
        self.devices.last_used
    }

    /// What the player calls a button: what is printed on that key in their layout, or on the pad that they used last.
    pub fn label(&self, button: impl Into<Button>) -> String {
        labels::label(button.into(), &self.devices.key_labels, self.devices.last_pad_kind)
    }

    /// What to write in "Press … to jump": the [label](Self::label) of the action's first button on its player's device, or
    /// else on the [last device](Self::last_device). It is `None` if the action has no button there.
    #[track_caller]
    pub fn prompt(&self, action: &str) -> Option<String> {
        let action = self.find(action)?;
        let device = self.device_of(action).unwrap_or(self.devices.last_used);
        if device == Device::Touch {
            let name = self.name_without_prefix(action);
            let buttons = self.touch_controls.as_ref()?.iter().map(Name::as_str);
            return buttons.chain(DIRECTIONS).find(|it| *it == name).map(String::from);
        }
        let button = *action.buttons.iter().find(|&&button| device.has(button))?;
        let kind = self.devices.pad_kind(device).unwrap_or(self.devices.last_pad_kind);
        Some(labels::label(button, &self.devices.key_labels, kind))
    }

    /// Whether the game's window has the focus. Without it, neither keys nor gamepads are read.
    pub fn has_focus(&self) -> bool {
        self.devices.has_focus
    }

    /// Gives a touch screen a d-pad for `left`, `right`, `up` and `down`, and a button for each of those actions. They
    /// appear at the first touch, and go when a key or a gamepad is pressed.
    ///
    /// The first four buttons lie under the right thumb, with the first nearest. The others, and `pause`, are along the top.
    #[track_caller]
    pub fn set_touch_controls(&mut self, actions: &[&str]) {
        for action in actions {
            self.find(action);
        }
        self.touch_controls = Some(actions.iter().map(|&action| action.into()).collect());
    }

    /// Takes the touch controls away, as for a screen that the player taps directly.
    pub fn remove_touch_controls(&mut self) {
        self.touch_controls = None;
    }

    /// The fingers on the screen, oldest first, but for those on the touch controls. However short a tap is, one step
    /// sees it. The first finger also moves the [pointer](Self::pointer), and holds the left mouse button.
    pub fn fingers(&self) -> &[Finger] {
        if self.access == Access::Hidden { &[] } else { &self.devices.fingers }
    }

    /// Starts or ends the typing of text, for [`type_into`](Self::type_into).
    ///
    /// Meanwhile the only keys that press actions are Enter, Escape, Tab, the arrows and F1 to F12. The system's input
    /// method is on, and a phone shows its keyboard.
    pub fn set_typing(&mut self, is_typing: bool) {
        self.is_typing = is_typing;
    }

    /// Whether [typing](Self::set_typing) is on.
    pub fn is_typing(&self) -> bool {
        self.is_typing
    }

    /// Adds what the player has [typed](Self::set_typing) since the step before to `text`, up to a length in characters.
    /// Backspace takes the last character away, and a key that is held repeats.
    pub fn type_into(&self, text: &mut String, max_length: usize) {
        for character in self.devices.typed.chars().filter(|_| self.is_typing && self.access != Access::Hidden) {
            if character == BACKSPACE {
                text.pop();
            } else if !character.is_control() && text.chars().count() < max_length {
                text.push(character);
            }
        }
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
        self.state_of(action).is_some_and(|action| action.is_held)
    }

    /// Whether it went down since the step before. Each press is true for exactly one step.
    #[track_caller]
    pub fn pressed(&self, action: &str) -> bool {
        self.state_of(action).is_some_and(|action| action.was_pressed)
    }

    /// Whether it came up since the step before.
    #[track_caller]
    pub fn released(&self, action: &str) -> bool {
        self.state_of(action).is_some_and(|action| action.was_released)
    }

    /// Whether it was pressed, or has been held for long enough to count again: after 0.4 s, and then every 0.08 s.
    /// This is for moving through a menu.
    #[track_caller]
    pub fn repeated(&self, action: &str) -> bool {
        self.state_of(action).is_some_and(|action| action.was_repeated)
    }

    /// How far it is pushed, from 0 to 1 in 255 steps. A stick counts from the edge of its dead zone, and a key gives 0 or 1.
    #[track_caller]
    pub fn strength(&self, action: &str) -> f32 {
        self.state_of(action).map_or(0.0, |action| match action.strength {
            Some(strength) => f32::from(strength) / 255.0,
            None => f32::from(action.is_held || action.was_pressed),
        })
    }

    /// The [strengths](Self::strength) of four actions as one direction, with y down and a length of at most 1.
    #[track_caller]
    pub fn stick(&self, left: &str, right: &str, up: &str, down: &str) -> Vec2 {
        Vec2::new(self.strength(right) - self.strength(left), self.strength(down) - self.strength(up))
            .clamp_length_max(1.0)
    }

    /// −1, 0 or 1, from a pair such as `left` and `right`. A tap counts for one step.
    #[track_caller]
    pub fn axis(&self, negative: &str, positive: &str) -> f32 {
        let push = |action: Option<&NamedAction>| f32::from(action.is_some_and(|it| it.is_held || it.was_pressed));
        push(self.state_of(positive)) - push(self.state_of(negative))
    }

    /// The mouse, in game pixels from the top-left of the view. [`View::to_world`](crate::View::to_world) converts it.
    pub fn pointer(&self) -> Vec2 {
        self.pointer
    }

    /// The button that went down since the step before, bound or not: what "press any key" waits for.
    pub fn pressed_button(&self) -> Option<Button> {
        self.button.filter(|_| self.access != Access::Hidden)
    }

    pub(crate) fn set_captured(&mut self, is_captured: bool) {
        self.access = if is_captured { Access::Hidden } else { Access::Game };
    }

    pub(super) fn is_captured(&self) -> bool {
        self.access != Access::Game
    }

    /// Calls `read` with the input as the object that has captured it sees it.
    pub(crate) fn uncovered<T>(&mut self, read: impl FnOnce(&Self) -> T) -> T {
        let before = std::mem::replace(&mut self.access, Access::Captor);
        let result = read(self);
        self.access = before;
        result
    }

    /// A number that changes whenever a [prompt](Self::prompt) may have.
    pub(crate) fn prompts_hash(&self) -> u64 {
        let mut hasher = StateHasher::default();
        hasher.add_all(self.actions.iter().map(|action| (&action.name, &action.buttons)));
        hasher.add(&(&self.players, &self.touch_controls));
        hasher.add(&(self.devices.last_used, self.devices.last_pad_kind, &self.devices.pads));
        hasher.add_all(self.devices.key_labels.iter().map(|&(key, label)| (Button::Key(key), u32::from(label))));
        hasher.finish()
    }

    /// From now on, a change to any present action's buttons is the player's, and not the game's.
    pub(crate) fn fix_defaults(&mut self) {
        for action in &mut self.actions {
            action.default_buttons.get_or_insert_with(|| action.buttons.clone());
        }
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

    /// Whether `source` presses that action.
    pub(super) fn is_bound(&self, action: &NamedAction, source: &Source) -> bool {
        let device = self.device_of(action);
        match source {
            &Source::Button(source, button) => {
                action.buttons.contains(&button)
                    && device.is_none_or(|device| device.takes(source, button))
                    && !(self.is_typing && is_for_typing(button))
            }
            Source::OnScreen(name) => {
                device.is_none_or(|device| device == Device::Touch) && *name == self.name_without_prefix(action)
            }
        }
    }

    /// The tick with the actions of the buttons that a test presses in it, if there are any such buttons.
    pub(crate) fn resolve_test_buttons(&mut self, tick: &Tick) -> Option<Tick> {
        let details = tick.details();
        let held_before = std::mem::take(&mut self.test_buttons);
        let mut resolved = None;
        for &(button, is_held) in &details.test_buttons {
            let tick = resolved.get_or_insert_with(|| tick.clone());
            let pad = details.machine.device.filter(|device| button.is_on_pad() && device.has(button));
            let device = pad.unwrap_or(Device::of(button));
            for action in self.actions.iter().filter(|action| self.is_bound(action, &Source::Button(device, button))) {
                if is_held { &mut tick.held } else { &mut tick.pressed }.insert(&action.name);
            }
            if tick.button.is_none() && !(is_held && held_before.contains(&button)) {
                tick.button = Some(button);
                tick.details_mut().machine.device = Some(device);
            }
            self.test_buttons.extend(is_held.then_some(button));
        }
        resolved
    }

    /// Takes the state of the devices from a tick. Call it before [`update_actions`](Self::update_actions).
    pub(crate) fn update_devices(&mut self, details: &TickDetails, changed: impl FnMut(DeviceChange)) {
        self.devices.update(details, changed);
        for action in &mut self.actions {
            let strength = details.strengths.iter().find(|(name, _)| *name == action.name);
            action.strength = strength.filter(|_| self.rebinding.is_none()).map(|&(_, strength)| strength);
        }
    }

    /// Takes the actions from a tick, and calls `changed` for each press and release, in the order that they happened.
    pub(crate) fn update_actions(&mut self, tick: &Tick, mut changed: impl FnMut(Edge, &Name)) -> Option<Rebound> {
        self.pointer = tick.pointer.unwrap_or(self.pointer);
        self.button = tick.button;
        let is_rebinding = self.rebinding.is_some();
        let is_captured = self.is_captured();
        for action in &mut self.actions {
            let is_held = tick.held.contains(&action.name);
            let was_tapped = tick.pressed.contains(&action.name);
            action.is_ignored = is_rebinding || action.is_ignored && is_held && !was_tapped;
            let counts = !action.is_ignored;
            action.update(is_held && counts, was_tapped && counts, is_captured, tick.duration(), &mut changed);
        }
        let pushed = tick.details().strengths.iter().map(|(name, _)| name);
        for name in tick.held.as_slice().iter().chain(tick.pressed.as_slice()).chain(pushed) {
            if !self.actions.iter().any(|action| action.name == *name) {
                self.log.add(self.unknown(name).about("in a tick"));
            }
        }
        self.finish_rebinding(tick.button.is_some() || !tick.pressed.as_slice().is_empty())
    }

    /// Gives this step's button to the action that waits for one.
    fn finish_rebinding(&mut self, has_press: bool) -> Option<Rebound> {
        let index = self.rebinding?;
        let source = self.devices.last_used;
        let is_touched = source == Device::Touch && has_press;
        if is_touched || self.button == Some(Key::Escape.into()) {
            self.rebinding = None;
            return None;
        }
        // F11 switches full screen, whatever it is bound to.
        let button = self.button.filter(|&button| button != Key::F11.into())?;
        let device = self.device_of(&self.actions[index]).unwrap_or(source);
        if !device.takes(source, button) {
            return None;
        }
        self.rebinding = None;
        let action = &mut self.actions[index];
        action.default_buttons.get_or_insert_with(|| action.buttons.clone());
        action.buttons.retain(|&old| !device.has(old));
        action.buttons.push(button);

        let action = &self.actions[index];
        let clashes = self.actions.iter().filter(|other| {
            other.name != action.name && other.player == action.player && other.buttons.contains(&button)
        });
        Some(Rebound {
            action: action.name.clone(),
            button,
            clashes: clashes.map(|other| other.name.clone()).collect(),
        })
    }

    /// The index of the player with the longest prefix that an action's name starts with.
    fn player_of(&self, action: &str) -> Option<usize> {
        let prefix = |index: &usize| self.players[*index].0.as_str();
        (0..self.players.len())
            .filter(|index| action.starts_with(prefix(index)))
            .max_by_key(|index| prefix(index).len())
    }

    fn device_of(&self, action: &NamedAction) -> Option<Device> {
        action.player.map(|player| self.players[player].1)
    }

    fn name_without_prefix<'a>(&self, action: &'a NamedAction) -> &'a str {
        &action.name[action.player.map_or(0, |player| self.players[player].0.len())..]
    }

    /// The action, if whoever is reading may see its state.
    #[track_caller]
    fn state_of(&self, name: &str) -> Option<&NamedAction> {
        self.find(name).filter(|action| match self.access {
            Access::Game => action.is_for_game(),
            Access::Hidden => false,
            Access::Captor => true,
        })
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
        // The names of two players' actions may well differ in one letter.
        let player = self.player_of(name);
        let meant = self.actions.iter().find(|action| action.player == player && is_typo_of(name, &action.name));
        if let Some(meant) = meant {
            self.log.vocabulary().learn(NameKind::Action, &meant.name);
            self.log.vocabulary().ask(NameKind::Action, name, Location::caller());
        }
        let mut action = NamedAction::new(name, meant.is_some());
        action.player = player;
        let index = self.actions.len();
        self.actions.push(action);
        &mut self.actions[index].buttons
    }
}

/// Whether a button belongs to the text while the player types, and so presses no action.
fn is_for_typing(button: Button) -> bool {
    use Key::*;
    let Button::Key(key) = button else { return false };
    let is_function_key = (F1 as u8..=F12 as u8).contains(&(key as u8));
    !is_function_key && !matches!(key, Enter | KpEnter | Escape | Tab | Left | Right | Up | Down)
}
