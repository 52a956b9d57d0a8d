//! The strips across the window: files at the top, tools above the art, and hints at the bottom.

use egui::{Align, Button, Label, Layout, RichText, Ui};

use super::camera::Camera;
use super::desk::{Command, Desk, Notice, Tab, Tool};
use super::theme;
use crate::console::printable;
use crate::viewer::model::{Cursor, Reach, Shelf};

pub fn top(ui: &mut Ui, desk: &mut Desk, shelf: &mut Shelf) {
    let path = shelf.label(shelf.shown());
    let label = path.rsplit(std::path::MAIN_SEPARATOR).next().unwrap_or_default();
    let document = shelf.document();
    ui.horizontal(|ui| {
        let name = Label::new(RichText::new(printable(label)).strong().size(15.0)).truncate();
        ui.scope(|ui| {
            ui.set_max_width(ui.available_width() / 4.0);
            ui.add(name).on_hover_text(printable(&path));
        });

        ui.add_space(12.0);
        ui.selectable_value(&mut desk.tab, Tab::Animation, "Animation").on_hover_text("S");
        ui.selectable_value(&mut desk.tab, Tab::Source, "Source image").on_hover_text("S");
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.toggle_value(&mut desk.shows_shortcuts, "Keys").on_hover_text("F1");
            let save = Button::new("Save").fill(if document.is_unsaved() { theme::PICKED } else { theme::RAISED });
            if ui.add_enabled(document.is_unsaved(), save).on_hover_text("Ctrl+S").clicked() {
                desk.commands.push(Command::Save);
            }
            let steps =
                [("Redo", document.redo_label(), Command::Redo), ("Undo", document.undo_label(), Command::Undo)];
            for (verb, label, command) in steps {
                let button = ui.add_enabled(label.is_some(), Button::new(verb));
                if button.on_hover_text(format!("{verb}: {}", label.unwrap_or_default())).clicked() {
                    desk.commands.push(command);
                }
            }
            let target = document.descriptor().and_then(|it| it.path().file_name()).map(|it| it.to_string_lossy());
            let note = match target {
                Some(name) if document.is_unsaved() => {
                    RichText::new(format!("Unsaved edits for {name}")).color(theme::WARNING)
                }
                Some(name) => RichText::new(format!("Edits go to {name}")).weak(),
                None => RichText::new("Cannot be edited").weak(),
            };
            ui.add(Label::new(note).truncate());
        });
    });
}

/// The choice between unsaved edits and somebody else's.
pub fn contest(ui: &mut Ui, desk: &mut Desk) {
    ui.horizontal_wrapped(|ui| {
        ui.strong("Another program has changed this file since your edits began.");
        if ui.button("Load theirs").on_hover_text("Undo brings yours back").clicked() {
            desk.commands.push(Command::TakeFromDisk);
        }
        if ui.button("Overwrite with mine").clicked() {
            desk.commands.push(Command::Overwrite);
        }
    });
}

pub fn status(ui: &mut Ui, desk: &Desk, cursor: Option<Cursor<'_>>) {
    let hint = match (desk.tab, desk.tool) {
        _ if cursor.is_none() => "It loads as soon as it is mended.",
        _ if ui.ctx().wants_keyboard_input() => "Enter keeps what you type, and Escape drops it.",
        (Tab::Source, _) => "Click or drag over frames to pick them for a new animation. Double-click one to go to it.",
        (_, Tool::Select) => "Drag a box, its edges, a point or the pivot. Press B to draw a box. The wheel zooms.",
        (_, Tool::Box) => "Drag to draw a box.",
        (_, Tool::Point) => "Click to add an attachment point.",
        (_, Tool::Pivot) => "Click to put the pivot.",
    };
    ui.allocate_ui_with_layout(egui::vec2(ui.available_width(), 18.0), Layout::right_to_left(Align::Center), |ui| {
        if let Some([x, y]) = desk.hovered {
            ui.monospace(format!("{x}, {y}"));
        }
        if let Some(Notice::Done(text)) = &desk.notice {
            ui.colored_label(theme::ACCENT, printable(text));
        }
        let text = match &desk.notice {
            Some(Notice::Refusal(error)) => {
                let first = error.diagnostics().iter().find(|it| it.is_error());
                RichText::new(first.map(kineo::Diagnostic::summary).unwrap_or_default()).color(theme::ERROR)
            }
            _ => RichText::new(hint).weak(),
        };
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(Label::new(text).truncate()));
    });
}

pub fn tools(ui: &mut Ui, desk: &mut Desk) {
    strip(ui, |ui| {
        let tools = [
            (Tool::Select, "Select", "V"),
            (Tool::Box, "Box", "B"),
            (Tool::Point, "Point", "A"),
            (Tool::Pivot, "Pivot", "P"),
        ];
        for (tool, name, key) in tools {
            if ui.selectable_label(desk.tool == tool, name).on_hover_text(key).clicked() {
                desk.take_up(tool);
            }
        }
        ui.separator();
        ui.weak(" Edit ");
        ui.selectable_value(&mut desk.reach, Reach::Frame, "This frame").on_hover_text("E");
        ui.selectable_value(&mut desk.reach, Reach::Animation, "All frames")
            .on_hover_text("All of this animation's (E)");
        ui.separator();
        ui.toggle_value(&mut desk.has_onion_skin, "Onion").on_hover_text("The frames before and after (O)");
        ui.toggle_value(&mut desk.is_flipped, "Flip").on_hover_text("Mirror it about the pivot, as a game does (F)");
        ui.toggle_value(&mut desk.shows_marks, "Marks").on_hover_text("Boxes, points and the pivot (H)");
        ui.toggle_value(&mut desk.is_light, "Light").on_hover_text("A light ground, for dark art (L)");
        ui.separator();
        zoom(ui, &mut desk.stage_camera);
    });
}

pub fn source_tools(ui: &mut Ui, desk: &mut Desk, summary: &str) {
    strip(ui, |ui| {
        ui.weak(summary);
        ui.separator();
        ui.toggle_value(&mut desk.shows_marks, "Outlines").on_hover_text("H");
        ui.toggle_value(&mut desk.is_light, "Light").on_hover_text("A light ground, for dark art (L)");
        ui.separator();
        zoom(ui, &mut desk.source_camera);
    });
}

fn strip(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    theme::bar().show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.spacing_mut().item_spacing.x = 3.0;
        ui.horizontal_wrapped(contents);
    });
}

fn zoom(ui: &mut Ui, camera: &mut Camera) {
    if ui.selectable_label(false, "Fit").on_hover_text("0").clicked() {
        camera.fit();
    }
    ui.weak(format!("{:.0}%", camera.percent()));
}
