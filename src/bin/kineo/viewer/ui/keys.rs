//! The keyboard.

use egui::{Context, Key, Modifiers};
use kineo::vec2;

use super::desk::{Command, Desk, Tab, Tool};
use crate::viewer::model::{Cursor, Reach};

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

/// Those that work while a field is being typed in, too.
pub fn of_files(egui: &Context) -> Vec<Command> {
    let undo = if egui.input(|it| it.modifiers.shift) { Command::Redo } else { Command::Undo };
    let mut commands = vec![(Key::S, Command::Save), (Key::Q, Command::Close), (Key::Z, undo), (Key::Y, Command::Redo)];
    commands.retain(|(key, _)| egui.input_mut(|it| it.consume_key(Modifiers::COMMAND, *key)));
    commands.into_iter().map(|(_, command)| command).collect()
}

pub fn of_editing(egui: &Context, desk: &mut Desk, cursor: Cursor<'_>) {
    let pressed = |event: &egui::Event| match *event {
        egui::Event::Key { key, pressed: true, modifiers, .. } => Some((key, modifiers)),
        _ => None,
    };
    let Some((key, modifiers)) = egui.input(|it| it.events.iter().find_map(pressed)) else { return };
    if egui.wants_keyboard_input() {
        return;
    }
    let (sheet, animation) = (cursor.sheet, cursor.spot.animation);
    let picked = desk.picked_on(cursor.frame());
    let camera = if desk.tab == Tab::Source { &mut desk.source_camera } else { &mut desk.stage_camera };
    match (key, picked) {
        (Key::Escape, _) if desk.drag.is_some() => desk.drag = None,
        _ if desk.drag.is_some() => {}
        (Key::C, Some(mark)) if modifiers.command => desk.copied = Some((mark.clone(), mark.detail_on(cursor.frame()))),
        (Key::V, _) if modifiers.command => {
            if let Some((mark, detail)) = desk.copied.clone() {
                desk.player.is_playing = false;
                desk.commands.push(Command::Change(cursor.set(format!("paste {}", mark.name()), detail), Some(mark)));
            }
        }
        _ if modifiers.command || modifiers.alt => {}
        (Key::ArrowLeft | Key::ArrowRight | Key::ArrowUp | Key::ArrowDown, Some(mark)) if modifiers.shift => {
            let along = |less, more| f32::from(key == more) - f32::from(key == less);
            let right = along(Key::ArrowLeft, Key::ArrowRight) * if desk.is_flipped { -1.0 } else { 1.0 };
            if let Some(place) = mark.place_on(cursor.frame()) {
                desk.player.is_playing = false;
                desk.change(cursor.place(&mark, place.moved(vec2(right, along(Key::ArrowUp, Key::ArrowDown)))));
            }
        }
        (Key::Delete | Key::Backspace, Some(mark)) => cursor.delete(&mark).into_iter().for_each(|it| desk.change(it)),
        (Key::Escape, _) => {
            (desk.picked, desk.tool, desk.shows_shortcuts, desk.cells) = (None, Tool::Select, false, vec![])
        }
        (Key::Space, _) => desk.player.toggle(sheet),
        (Key::ArrowLeft | Key::Comma, _) => desk.player.step(sheet, -1),
        (Key::ArrowRight | Key::Period, _) => desk.player.step(sheet, 1),
        (Key::ArrowUp, _) => desk.choose(sheet, animation.saturating_sub(1)),
        (Key::ArrowDown, _) => desk.choose(sheet, animation + 1),
        (Key::V, _) => desk.tool = Tool::Select,
        (Key::B, _) => desk.take_up(Tool::Box),
        (Key::A, _) => desk.take_up(Tool::Point),
        (Key::P, _) => desk.take_up(Tool::Pivot),
        (Key::E, _) => desk.reach = if desk.reach == Reach::Frame { Reach::Animation } else { Reach::Frame },
        (Key::S, _) => desk.tab = if desk.tab == Tab::Source { Tab::Animation } else { Tab::Source },
        (Key::O, _) => desk.has_onion_skin ^= true,
        (Key::F, _) => desk.is_flipped ^= true,
        (Key::H, _) => desk.shows_marks ^= true,
        (Key::L, _) => desk.is_light ^= true,
        (Key::F1, _) => desk.shows_shortcuts ^= true,
        (Key::Equals | Key::Plus, _) => camera.zoom_by(1),
        (Key::Minus, _) => camera.zoom_by(-1),
        (Key::Num0, _) => camera.fit(),
        _ => {}
    }
}
