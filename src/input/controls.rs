//! The state of the devices, with each press kept until a tick takes it.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use glam::Vec2;

use super::action::NamedAction;
use super::button::{Button, Key, MouseButton};
use super::details::{TickDetails, quantize};
use super::device::Device;
use super::pad_state::PadState;
use super::pads::{PadReport, Pads};
use super::state::{Input, Source};
use super::touch_controls::TouchControls;
use super::touch_screen::{Role, TouchEvent, TouchPhase, TouchScreen};
use crate::base::name::Name;
use crate::time::{ActionSet, Tick};

/// While paused, presses and text pile up with no tick to take them; only this many are kept.
const MAX_PENDING_CHANGES: usize = 256;

/// What the player is pressing. It turns buttons into a tick's actions, by a world's bindings.
///
/// A press waits here until the next tick, so it is seen exactly once whether a frame has no tick or several.
#[derive(Clone, Debug, Default)]
pub struct Controls {
    /// What was down at the last tick.
    down: Vec<Source>,
    /// The actions that each of those was bound to when it went down. A later binding waits for a new press.
    holding: Vec<(Source, Name)>,
    /// Presses (true) and releases (false) since the last tick.
    changes: VecDeque<(Source, bool)>,
    pointer: Option<Vec2>,
    pads: Pads,
    touch_screen: TouchScreen,
    /// The actions that have been reported as pressed on the touch controls.
    touched: Vec<Name>,
    is_unfocused: bool,
    /// Whether the focus has been lost since the last tick, even if it is back.
    has_lost_focus: bool,
    /// The actions and the details of the last tick, which the next tick shares if they are the same.
    held: ActionSet,
    shared_details: Option<Arc<TickDetails>>,
    /// The details for the next tick.
    details: TickDetails,
    /// The id of this value's subscription to macroquad's input events.
    #[cfg(feature = "window")]
    pub(crate) subscription: Option<usize>,
    /// Whether the system's input method has been turned on or off.
    #[cfg(feature = "window")]
    pub(crate) is_input_method_on: Option<bool>,
    #[cfg(all(feature = "window", not(web)))]
    pub(crate) pad_reports: Option<super::PadReports>,
}

impl Controls {
    /// With nothing pressed.
    pub fn new() -> Self {
        Self::default()
    }

    /// Notes that a button went down. A pad's button counts as the first pad's.
    pub fn press(&mut self, button: impl Into<Button>) {
        let button = button.into();
        self.push_change(Source::Button(Device::of(button), button), true);
    }

    /// Notes that a button came up.
    pub fn release(&mut self, button: impl Into<Button>) {
        let button = button.into();
        self.push_change(Source::Button(Device::of(button), button), false);
    }

    /// Releases every button, as is needed when the window loses the focus and will get no release events.
    pub fn release_all(&mut self) {
        self.release_matching(|_| true);
        // Otherwise a stick that stays pushed would never count as pressed again.
        for pad in &mut self.pads.0 {
            pad.down.clear();
        }
        self.touch_screen.lift_all();
        self.press_touch_controls();
    }

    pub(crate) fn release_matching(&mut self, matches: impl Fn(Button) -> bool) {
        let pressed = self.changes.iter().filter(|(_, is_press)| *is_press).map(|(source, _)| source);
        let is_match = |source: &&Source| matches!(source, Source::Button(_, button) if matches(*button));
        for source in Vec::from_iter(self.down.iter().chain(pressed).filter(is_match).cloned()) {
            self.push_change(source, false);
        }
    }

    /// Notes where the mouse is, in game pixels from the top-left of the view.
    pub fn point_at(&mut self, pointer: Vec2) {
        self.pointer = Some(pointer);
    }

    pub(crate) fn pointer(&self) -> Option<Vec2> {
        self.pointer
    }

    pub(crate) fn type_character(&mut self, character: char) {
        if self.details.news.typed.len() < MAX_PENDING_CHANGES {
            self.details.news.typed.push(character);
        }
    }

    pub(crate) fn set_key_labels(&mut self, labels: Vec<(Key, char)>) {
        self.details.machine.key_labels = Some(labels);
    }

    pub(crate) fn set_fullscreen(&mut self, is_fullscreen: bool) {
        self.details.machine.is_fullscreen = Some(is_fullscreen);
    }

    /// Whether the window fills the screen, or is about to.
    pub(crate) fn is_fullscreen(&self) -> bool {
        self.details.machine.is_fullscreen == Some(true)
    }

    /// Losing the focus releases everything. Until it is back, gamepads press nothing.
    pub(crate) fn set_focus(&mut self, has_focus: bool, dead_zone: f32) {
        if std::mem::replace(&mut self.is_unfocused, !has_focus) != has_focus {
            return;
        }
        if has_focus {
            for number in 0..self.pads.0.len() {
                self.press_pad_buttons(number, dead_zone);
            }
        } else {
            self.has_lost_focus = true;
            self.release_all();
        }
    }

    pub(crate) fn has_focus(&self) -> bool {
        !self.is_unfocused
    }

    /// Whether the focus has been lost, and no tick has had that yet.
    pub(crate) fn has_lost_focus(&self) -> bool {
        self.has_lost_focus
    }

    pub(crate) fn update_pad(&mut self, report: PadReport, dead_zone: f32) {
        let changes_list = !matches!(report, PadReport::State(..));
        if let Some(number) = self.pads.apply(report)
            && !self.is_unfocused
        {
            self.press_pad_buttons(number, dead_zone);
        }
        if changes_list {
            self.details.machine.pads = Some(self.pads.connected().collect());
        }
    }

    #[cfg(web)]
    pub(crate) fn has_pad(&self, connection: usize) -> bool {
        self.pads.number_of(connection).is_some()
    }

    /// Turns a pad's state into presses and releases.
    fn press_pad_buttons(&mut self, number: usize, dead_zone: f32) {
        let pad = &mut self.pads.0[number];
        if pad.down.is_empty() && pad.state == PadState::default() {
            return;
        }
        let down = pad.state.buttons_down(|button| pad.down.contains(&button), dead_zone);
        let before = std::mem::replace(&mut pad.down, down.clone());
        let source = |button| Source::Button(Device::Pad(number as u8), Button::Pad(button));
        for &button in before.iter().filter(|button| !down.contains(button)) {
            self.push_change(source(button), false);
        }
        for &button in down.iter().filter(|button| !before.contains(button)) {
            self.push_change(source(button), true);
        }
    }

    /// Makes a gamepad rumble, unless the window is out of focus.
    pub(crate) fn rumble_pad(&self, device: Device, strength: f32, duration: Duration) {
        if !self.is_unfocused {
            self.pads.rumble(device, strength, duration);
        }
    }

    /// Lays out the touch controls that `input` asks for, in a window of that size.
    pub(crate) fn fit_touch_controls(&mut self, window: Vec2, input: &Input) {
        self.touch_screen.fit(window, input.touch_controls.as_deref().filter(|_| !input.is_captured()));
        if !self.touched.is_empty() {
            self.press_touch_controls();
        }
    }

    pub(crate) fn touch(&mut self, event: TouchEvent) {
        let Some(role) = self.touch_screen.apply(event) else { return };
        if event.phase == TouchPhase::Began {
            self.details.machine.device = Some(Device::Touch);
        }
        if role == Role::Mouse {
            self.point_at(event.in_game);
            if event.phase != TouchPhase::Moved {
                let source = Source::Button(Device::Touch, MouseButton::Left.into());
                self.push_change(source, event.phase == TouchPhase::Began);
            }
        }
        self.press_touch_controls();
    }

    fn press_touch_controls(&mut self) {
        let held = self.touch_screen.held_actions();
        let before = std::mem::replace(&mut self.touched, held.clone());
        for action in before.iter().filter(|action| !held.contains(action)) {
            self.push_change(Source::OnScreen(action.clone()), false);
        }
        for action in held.into_iter().filter(|action| !before.contains(action)) {
            self.push_change(Source::OnScreen(action), true);
        }
    }

    pub(crate) fn visible_touch_controls(&self) -> Option<&TouchControls> {
        self.touch_screen.controls.as_ref().filter(|_| self.details.machine.device == Some(Device::Touch))
    }

    /// Gives `tick` the actions that are held, those pressed since the last call, and the state of the devices.
    pub fn fill(&mut self, mut tick: Tick, input: &Input) -> Tick {
        while let Some((source, is_press)) = self.changes.pop_front() {
            if !is_press {
                self.down.retain(|down| *down != source);
                self.holding.retain(|(held_by, _)| *held_by != source);
            } else if !self.down.contains(&source) {
                self.apply_press(source, &mut tick, input);
            }
        }
        let held = || input.actions.iter().filter(|action| self.holds(action, input)).map(|action| &action.name);
        if !held().eq(self.held.as_slice()) {
            let mut names = ActionSet::default();
            for name in held() {
                names.insert(name);
            }
            self.held = names;
        }
        tick.held = self.held.clone();
        tick.pointer = self.pointer;
        tick.details = self.take_details(input);
        tick
    }

    fn apply_press(&mut self, source: Source, tick: &mut Tick, input: &Input) {
        for action in input.actions.iter().filter(|action| input.is_bound(action, &source)) {
            if !self.holds(action, input) {
                tick.pressed.insert(&action.name);
            }
            self.holding.push((source.clone(), action.name.clone()));
        }
        if let Source::Button(device, button) = source
            && tick.button.is_none()
        {
            tick.button = Some(button);
            self.details.machine.device = Some(device);
        }
        self.down.push(source);
    }

    fn holds(&self, action: &NamedAction, input: &Input) -> bool {
        self.holding.iter().any(|(source, name)| *name == action.name && input.is_bound(action, source))
    }

    fn take_details(&mut self, input: &Input) -> Option<Arc<TickDetails>> {
        self.details.strengths.clear();
        if !self.is_unfocused && self.pads.0.iter().any(|pad| pad.state != PadState::default()) {
            for action in &input.actions {
                let strength =
                    self.strength_of(action, input).map(|strength| (action.name.clone(), quantize(strength)));
                self.details.strengths.extend(strength);
            }
        }
        self.details.fingers.clear();
        self.details.fingers.extend(self.touch_screen.take_fingers());
        self.details.machine.has_focus = Some(!std::mem::take(&mut self.has_lost_focus) && !self.is_unfocused);
        // What is typed at other times is nothing to the game, and must not end up in a recording.
        if !input.is_typing() {
            self.details.news.typed.clear();
        }
        if self.shared_details.as_deref() != Some(&self.details) {
            self.shared_details = Some(Arc::new(self.details.clone()));
        }
        self.details.news.typed.clear();
        self.shared_details.clone()
    }

    /// How far sticks and triggers push an action. It is `None` if they do not, or if a plain button holds it.
    fn strength_of(&self, action: &NamedAction, input: &Input) -> Option<f32> {
        let is_analog = |source: &Source| match *source {
            Source::Button(Device::Pad(number), Button::Pad(button)) => {
                self.pads.0.get(usize::from(number)).is_some_and(|pad| pad.state.is_analog(button))
            }
            _ => false,
        };
        let holders = || self.holding.iter().filter(|(_, name)| *name == action.name).map(|(source, _)| source);
        if !holders().all(is_analog) {
            return None;
        }
        let pushes = self.pads.0.iter().zip(0..).flat_map(|(pad, number)| {
            let source = move |button| Source::Button(Device::Pad(number), Button::Pad(button));
            pad.state.strengths(input.dead_zone()).map(move |(button, strength)| (source(button), strength))
        });
        let strongest = pushes.filter(|(source, _)| input.is_bound(action, source)).map(|it| it.1).reduce(f32::max);
        // A direction stays held a little way back into the dead zone, where it has no strength.
        strongest.or(holders().next().map(|_| 0.0))
    }

    fn push_change(&mut self, source: Source, is_press: bool) {
        if self.changes.len() >= MAX_PENDING_CHANGES {
            // Drop the oldest change that a later one overrides. Each button's last change must stay: it is its state.
            let is_undone =
                |place: &usize| self.changes.range(place + 1..).any(|later| later.0 == self.changes[*place].0);
            if let Some(place) = (0..self.changes.len()).find(is_undone) {
                self.changes.remove(place);
            }
        }
        self.changes.push_back((source, is_press));
    }
}
