//! The panels under random input, with no window.

use egui::{Context, Event, Key, Modifiers, MouseWheelUnit, PointerButton, Pos2, RawInput, Rect, pos2, vec2};
use fastrand::Rng;
use kineo::{Color, Picture, SpriteSheet};

use super::Viewer;
use crate::viewer::model::SheetList;

const KEYS: &str =
    "B B B A P V E S O F H Z Y C Space Enter Enter Escape Delete Left Right Up Down PageUp PageDown Minus 0";

/// A key, some typing, a turn of the wheel, a click or a drag.
fn gesture(rng: &mut Rng, size: egui::Vec2) -> Vec<Event> {
    let modifiers = [Modifiers::COMMAND, Modifiers::SHIFT].get(rng.usize(..8)).copied().unwrap_or_default();
    let key = rng.choice(KEYS.split(' ').collect::<Vec<_>>()).and_then(Key::from_name).unwrap();
    let from = pos2(rng.f32() * size.x, rng.f32() * size.y);
    let to = if rng.bool() { from } else { from + vec2(rng.f32() - 0.5, rng.f32() - 0.5) * 200.0 };
    let button = |pos, pressed| Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers };
    match rng.u8(..10) {
        0..4 => [true, false]
            .map(|pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers })
            .into(),
        4 => vec![Event::Text(rng.choice(["0", "-1", "1e30", "NaN", "é<\""]).unwrap().into())],
        5 => vec![Event::MouseWheel { unit: MouseWheelUnit::Line, delta: vec2(0.0, rng.i8(-9..9).into()), modifiers }],
        _ => vec![Event::PointerMoved(from), button(from, true), Event::PointerMoved(to), button(to, false)],
    }
}

#[test]
fn random_input_makes_only_edits_that_save_and_load() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    for name in ["native.json", "aseprite-export.json", "page.png", "bare-grid.png"] {
        std::fs::copy(format!("{}/tests/samples/{name}", env!("CARGO_MANIFEST_DIR")), path(name)).unwrap();
    }
    // Wider than the largest texture.
    Picture::filled(2100, 2, Color::WHITE).save(path("wide.png")).unwrap();
    let (egui, mut rng) = (Context::default(), Rng::with_seed(1));
    let mut viewer = Viewer::new(SheetList::open(folder.path()).unwrap());
    Viewer::prepare(&egui);
    let sheet_count = viewer.sheets.entries().len();
    for step in 0..800 {
        let size = if step % 50 == 49 { vec2(1.0, 1.0) } else { vec2(1280.0, 720.0) };
        if step % 100 == 0 {
            viewer.sheets.show(step / 100 % sheet_count);
        }
        for event in gesture(&mut rng, size) {
            let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, size));
            let _ = egui
                .run(RawInput { screen_rect, events: vec![event], ..RawInput::default() }, |egui| viewer.show(egui));
        }
    }
    let edited: Vec<_> = viewer.sheets.unsaved().collect();
    assert!(edited.len() >= 2, "the input hardly edited anything");
    viewer.sheets.save_all().unwrap();
    for index in edited {
        SpriteSheet::load(path(&viewer.sheets.label(index))).unwrap();
    }
}
