//! The keyboard shortcuts.

use egui::{Context, Key, Modifiers};
use kineo::vec2;

use super::state::{Command, Tab, Tool, UiState};
use crate::viewer::model::{Cursor, EditRange};

pub const HELP: [(&str, &str); 17] = [
    ("Space", "Play or pause"),
    ("Left, Right", "Previous or next frame"),
    ("Up, Down", "Previous or next animation"),
    ("Page Up, Page Down", "Previous or next sheet"),
    ("V, B, A, P", "Select; draw a box; add a point; put the pivot"),
    ("E", "Edit this frame, or all of the animation's"),
    ("Shift+arrows", "Nudge what is picked by a pixel"),
    ("Delete", "Delete it"),
    ("Ctrl+C, Ctrl+V", "Copy it, to paste on any frame"),
    ("O, F, H, L", "Onion skin; flip; hide marks; light ground"),
    ("S", "The source image, or the animation"),
    ("Wheel, +, -, 0", "Zoom; fit"),
    ("Right or middle drag", "Pan"),
    ("Ctrl+Z, Ctrl+Shift+Z", "Undo; redo"),
    ("Ctrl+S", "Save"),
    ("Ctrl+Q", "Close"),
    ("F1", "This list"),
];

/// The commands for save, close, undo and redo. Their keys work even while a field is being typed in.
pub fn file_commands(egui: &Context) -> Vec<Command> {
    let undo = if egui.input(|it| it.modifiers.shift) { Command::Redo } else { Command::Undo };
    let mut commands = vec![(Key::S, Command::Save), (Key::Q, Command::Close), (Key::Z, undo), (Key::Y, Command::Redo)];
    commands.retain(|(key, _)| egui.input_mut(|it| it.consume_key(Modifiers::COMMAND, *key)));
    commands.into_iter().map(|(_, command)| command).collect()
}

pub fn handle_editing_key(egui: &Context, state: &mut UiState, cursor: Cursor<'_>) {
    let pressed = |event: &egui::Event| match *event {
        egui::Event::Key { key, pressed: true, modifiers, .. } => Some((key, modifiers)),
        _ => None,
    };
    let Some((key, modifiers)) = egui.input(|it| it.events.iter().find_map(pressed)) else { return };
    if egui.wants_keyboard_input() {
        return;
    }
    let sheet = cursor.sheet;
    let animation = cursor.position.animation;
    let picked = state.picked_on(cursor.frame());
    let camera = if state.tab == Tab::Source { &mut state.source_camera } else { &mut state.stage_camera };
    match (key, picked) {
        (Key::Escape, _) if state.drag.is_some() => state.drag = None,
        _ if state.drag.is_some() => {}
        (Key::C, Some(mark)) if modifiers.command => {
            state.copied = Some((mark.clone(), mark.detail_on(cursor.frame())))
        }
        (Key::V, _) if modifiers.command => {
            if let Some((mark, detail)) = state.copied.clone() {
                state.player.is_playing = false;
                state.commands.push(Command::Change(cursor.set(format!("paste {}", mark.name()), detail), Some(mark)));
            }
        }
        _ if modifiers.command || modifiers.alt => {}
        (Key::ArrowLeft | Key::ArrowRight | Key::ArrowUp | Key::ArrowDown, Some(mark)) if modifiers.shift => {
            let along = |less, more| f32::from(key == more) - f32::from(key == less);
            let right = along(Key::ArrowLeft, Key::ArrowRight) * if state.is_flipped { -1.0 } else { 1.0 };
            if let Some(place) = mark.place_on(cursor.frame()) {
                state.player.is_playing = false;
                state.change(cursor.place(&mark, place.moved(vec2(right, along(Key::ArrowUp, Key::ArrowDown)))));
            }
        }
        (Key::Delete | Key::Backspace, Some(mark)) => {
            if let Some(change) = cursor.delete(&mark) {
                state.change(change);
            }
        }
        (Key::Escape, _) => {
            state.picked = None;
            state.tool = Tool::Select;
            state.shows_shortcuts = false;
            state.cells.clear();
        }
        (Key::Space, _) => state.player.toggle(sheet),
        (Key::ArrowLeft | Key::Comma, _) => state.player.step(sheet, -1),
        (Key::ArrowRight | Key::Period, _) => state.player.step(sheet, 1),
        (Key::ArrowUp, _) => state.choose(sheet, animation.saturating_sub(1)),
        (Key::ArrowDown, _) => state.choose(sheet, animation + 1),
        (Key::V, _) => state.tool = Tool::Select,
        (Key::B, _) => state.select_tool(Tool::Box),
        (Key::A, _) => state.select_tool(Tool::Point),
        (Key::P, _) => state.select_tool(Tool::Pivot),
        (Key::E, _) => {
            state.range = if state.range == EditRange::Frame { EditRange::Animation } else { EditRange::Frame }
        }
        (Key::S, _) => state.tab = if state.tab == Tab::Source { Tab::Animation } else { Tab::Source },
        (Key::O, _) => state.has_onion_skin ^= true,
        (Key::F, _) => state.is_flipped ^= true,
        (Key::H, _) => state.shows_marks ^= true,
        (Key::L, _) => state.has_light_background ^= true,
        (Key::F1, _) => state.shows_shortcuts ^= true,
        (Key::Equals | Key::Plus, _) => camera.zoom_by(1),
        (Key::Minus, _) => camera.zoom_by(-1),
        (Key::Num0, _) => camera.fit(),
        _ => {}
    }
}
