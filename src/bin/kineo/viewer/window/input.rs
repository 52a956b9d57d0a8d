//! Turns miniquad's input events into egui's.

use std::collections::VecDeque;
use std::time::Instant;

use egui::{Context, CursorIcon, Event, Key, Modifiers, MouseWheelUnit, PointerButton, Pos2, RawInput, Rect};
use macroquad::miniquad::{self, KeyCode, KeyMods, MouseButton, window};

pub struct Input {
    /// The events that egui has not seen yet, each with the modifiers that were held at the time.
    waiting: VecDeque<(Event, Modifiers)>,
    modifiers: Modifiers,
    pointer: Pos2,
    buttons_down: Vec<PointerButton>,
    /// Whether the last pass had a press or a release.
    needs_empty_pass: bool,
    /// What miniquad reports for one notch of a wheel.
    notch: f32,
    largest_texture: usize,
    start: Instant,
}

impl Input {
    pub fn new(is_wayland: bool, largest_texture: usize) -> Self {
        let notch = match () {
            () if cfg!(windows) => 120.0,
            () if cfg!(target_os = "macos") || is_wayland => 10.0,
            () => 1.0,
        };
        Self {
            waiting: VecDeque::new(),
            modifiers: Modifiers::NONE,
            pointer: Pos2::ZERO,
            buttons_down: Vec::new(),
            needs_empty_pass: false,
            notch,
            largest_texture,
            start: Instant::now(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }

    /// The input for one pass. A press or release gets a pass to itself, or a slow frame would lose a quick drag.
    ///
    /// An empty pass follows, in which a new mark's name field opens before what is typed next arrives.
    pub fn take(&mut self, egui: &Context) -> RawInput {
        let is_discrete = |(event, _): &(Event, _)| matches!(event, Event::PointerButton { .. } | Event::Key { .. });
        let count = self.waiting.iter().position(is_discrete).map_or(self.waiting.len(), |index| index.max(1));
        let count = if self.needs_empty_pass { 0 } else { count };
        self.needs_empty_pass = count > 0 && is_discrete(&self.waiting[0]);
        let (events, modifiers): (Vec<_>, Vec<_>) = self.waiting.drain(..count).unzip();
        let held = modifiers.last().or(self.waiting.front().map(|(_, held)| held));
        let (width, height) = window::screen_size();
        let mut input = RawInput {
            screen_rect: Some(Rect::from_min_max(Pos2::ZERO, point(egui, width, height))),
            max_texture_side: Some(self.largest_texture),
            time: Some(self.start.elapsed().as_secs_f64()),
            modifiers: held.copied().unwrap_or(self.modifiers),
            events,
            ..RawInput::default()
        };
        input.viewports.entry(input.viewport_id).or_default().native_pixels_per_point = Some(window::dpi_scale());
        input
    }

    fn push(&mut self, event: Event) {
        self.waiting.push_back((event, self.modifiers));
    }

    pub fn moved(&mut self, egui: &Context, x: f32, y: f32) {
        self.pointer = point(egui, x, y);
        self.push(Event::PointerMoved(self.pointer));
    }

    pub fn wheel(&mut self, x: f32, y: f32) {
        let delta = egui::vec2(x, y) / self.notch;
        self.push(Event::MouseWheel { unit: MouseWheelUnit::Line, delta, modifiers: self.modifiers });
    }

    pub fn button(&mut self, egui: &Context, button: MouseButton, (x, y): (f32, f32), pressed: bool) {
        let button = match button {
            MouseButton::Left => PointerButton::Primary,
            MouseButton::Right => PointerButton::Secondary,
            MouseButton::Middle => PointerButton::Middle,
            MouseButton::Unknown => return,
        };
        self.pointer = point(egui, x, y);
        self.set_button(button, pressed);
    }

    fn set_button(&mut self, button: PointerButton, pressed: bool) {
        self.buttons_down.retain(|down| *down != button);
        self.buttons_down.extend(pressed.then_some(button));
        self.push(Event::PointerButton { pos: self.pointer, button, pressed, modifiers: self.modifiers });
    }

    pub fn typed(&mut self, character: char, held: KeyMods) {
        // Windows reports AltGr as Ctrl and Alt, and macOS its arrow keys as private characters.
        let is_shortcut = held.logo || held.ctrl && !held.alt;
        if !is_shortcut && !character.is_control() && !('\u{e000}'..='\u{f8ff}').contains(&character) {
            self.push(Event::Text(character.into()));
        }
    }

    pub fn key(&mut self, code: KeyCode, mut held: KeyMods, pressed: bool) {
        // X11 gives the modifiers as they were before the key.
        match code {
            KeyCode::LeftShift | KeyCode::RightShift => held.shift = pressed,
            KeyCode::LeftControl | KeyCode::RightControl => held.ctrl = pressed,
            KeyCode::LeftAlt | KeyCode::RightAlt => held.alt = pressed,
            KeyCode::LeftSuper | KeyCode::RightSuper => held.logo = pressed,
            _ => {}
        }
        let mac_cmd = cfg!(target_os = "macos") && held.logo;
        let command = if cfg!(target_os = "macos") { held.logo } else { held.ctrl };
        self.modifiers = Modifiers { alt: held.alt, ctrl: held.ctrl, shift: held.shift, mac_cmd, command };
        let Some(key) = key(code) else { return };
        match key {
            _ if !(pressed && command) => {}
            Key::C => self.push(Event::Copy),
            Key::X => self.push(Event::Cut),
            Key::V => {
                if let Some(text) = window::clipboard_get() {
                    self.push(Event::Paste(text));
                }
            }
            _ => {}
        }
        self.push(Event::Key { key, physical_key: None, pressed, repeat: false, modifiers: self.modifiers });
    }

    pub fn release_all(&mut self) {
        self.modifiers = Modifiers::NONE;
        for button in std::mem::take(&mut self.buttons_down) {
            self.set_button(button, false);
        }
    }
}

fn point(egui: &Context, x: f32, y: f32) -> Pos2 {
    egui::pos2(x, y) / (window::dpi_scale() * egui.zoom_factor())
}

fn key(code: KeyCode) -> Option<Key> {
    match code {
        KeyCode::KpEnter => Some(Key::Enter),
        KeyCode::Equal | KeyCode::KpAdd => Some(Key::Equals),
        KeyCode::KpSubtract => Some(Key::Minus),
        // The two agree on the names of all other keys that are used, but for a prefix on digits.
        _ => Key::from_name(format!("{code:?}").trim_start_matches("Key")),
    }
}

pub fn cursor(icon: CursorIcon) -> miniquad::CursorIcon {
    use miniquad::CursorIcon as To;
    match icon {
        CursorIcon::PointingHand => To::Pointer,
        CursorIcon::Crosshair => To::Crosshair,
        CursorIcon::Text => To::Text,
        CursorIcon::Move | CursorIcon::Grabbing => To::Move,
        CursorIcon::ResizeHorizontal | CursorIcon::ResizeEast | CursorIcon::ResizeWest => To::EWResize,
        CursorIcon::ResizeVertical | CursorIcon::ResizeNorth | CursorIcon::ResizeSouth => To::NSResize,
        CursorIcon::ResizeNeSw => To::NESWResize,
        CursorIcon::ResizeNwSe => To::NWSEResize,
        _ => To::Default,
    }
}
