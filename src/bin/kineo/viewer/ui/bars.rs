//! The strips across the window: files at the top, tools above the art, and hints at the bottom.

use egui::{Align, Button, Label, Layout, RichText, Ui};

use super::camera::Camera;
use super::state::{Command, Notice, Tab, Tool, UiState};
use super::theme;
use crate::console::printable;
use crate::viewer::model::{Cursor, EditRange, SheetList};

pub fn top(ui: &mut Ui, state: &mut UiState, sheets: &mut SheetList) {
    let path = sheets.label(sheets.shown());
    let label = path.rsplit(std::path::MAIN_SEPARATOR).next().unwrap_or_default();
    let document = sheets.document();
    ui.horizontal(|ui| {
        let name = Label::new(RichText::new(printable(label)).strong().size(15.0)).truncate();
        ui.scope(|ui| {
            ui.set_max_width(ui.available_width() / 4.0);
            ui.add(name).on_hover_text(printable(&path));
        });

        ui.add_space(12.0);
        ui.selectable_value(&mut state.tab, Tab::Animation, "Animation").on_hover_text("S");
        ui.selectable_value(&mut state.tab, Tab::Source, "Source image").on_hover_text("S");
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.toggle_value(&mut state.shows_shortcuts, "Keys").on_hover_text("F1");
            let save = Button::new("Save").fill(if document.is_unsaved() { theme::PICKED } else { theme::RAISED });
            if ui.add_enabled(document.is_unsaved(), save).on_hover_text("Ctrl+S").clicked() {
                state.commands.push(Command::Save);
            }
            let steps =
                [("Redo", document.redo_label(), Command::Redo), ("Undo", document.undo_label(), Command::Undo)];
            for (verb, label, command) in steps {
                let button = ui.add_enabled(label.is_some(), Button::new(verb));
                if button.on_hover_text(format!("{verb}: {}", label.unwrap_or_default())).clicked() {
                    state.commands.push(command);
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
pub fn conflict(ui: &mut Ui, state: &mut UiState) {
    ui.horizontal_wrapped(|ui| {
        ui.strong("Another program has changed this file since your edits began.");
        if ui.button("Load theirs").on_hover_text("Undo brings yours back").clicked() {
            state.commands.push(Command::LoadFromDisk);
        }
        if ui.button("Overwrite with mine").clicked() {
            state.commands.push(Command::Overwrite);
        }
    });
}

pub fn status(ui: &mut Ui, state: &UiState, cursor: Option<Cursor<'_>>) {
    let hint = match (state.tab, state.tool) {
        _ if cursor.is_none() => "It loads as soon as it is mended.",
        _ if ui.ctx().wants_keyboard_input() => "Enter keeps what you type, and Escape drops it.",
        (Tab::Source, _) => "Click or drag over frames to pick them for a new animation. Double-click one to go to it.",
        (_, Tool::Select) => "Drag a box, its edges, a point or the pivot. Press B to draw a box. The wheel zooms.",
        (_, Tool::Box) => "Drag to draw a box.",
        (_, Tool::Point) => "Click to add an attachment point.",
        (_, Tool::Pivot) => "Click to put the pivot.",
    };
    ui.allocate_ui_with_layout(egui::vec2(ui.available_width(), 18.0), Layout::right_to_left(Align::Center), |ui| {
        if let Some([x, y]) = state.hovered {
            ui.monospace(format!("{x}, {y}"));
        }
        if let Some(Notice::Done(text)) = &state.notice {
            ui.colored_label(theme::ACCENT, printable(text));
        }
        let text = match &state.notice {
            Some(Notice::Failure(error)) => {
                let first = error.diagnostics().iter().find(|it| it.is_error());
                RichText::new(first.map(kineo::Diagnostic::summary).unwrap_or_default()).color(theme::ERROR)
            }
            _ => RichText::new(hint).weak(),
        };
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(Label::new(text).truncate()));
    });
}

pub fn tools(ui: &mut Ui, state: &mut UiState) {
    strip(ui, |ui| {
        let tools = [
            (Tool::Select, "Select", "V"),
            (Tool::Box, "Box", "B"),
            (Tool::Point, "Point", "A"),
            (Tool::Pivot, "Pivot", "P"),
        ];
        for (tool, name, key) in tools {
            if ui.selectable_label(state.tool == tool, name).on_hover_text(key).clicked() {
                state.select_tool(tool);
            }
        }
        ui.separator();
        ui.weak(" Edit ");
        ui.selectable_value(&mut state.range, EditRange::Frame, "This frame").on_hover_text("E");
        ui.selectable_value(&mut state.range, EditRange::Animation, "All frames")
            .on_hover_text("All of this animation's (E)");
        ui.separator();
        ui.toggle_value(&mut state.has_onion_skin, "Onion").on_hover_text("The frames before and after (O)");
        ui.toggle_value(&mut state.is_flipped, "Flip").on_hover_text("Mirror it about the pivot, as a game does (F)");
        ui.toggle_value(&mut state.shows_marks, "Marks").on_hover_text("Boxes, points and the pivot (H)");
        ui.toggle_value(&mut state.has_light_background, "Light").on_hover_text("A light ground, for dark art (L)");
        ui.separator();
        zoom(ui, &mut state.stage_camera);
    });
}

pub fn source_tools(ui: &mut Ui, state: &mut UiState, summary: &str) {
    strip(ui, |ui| {
        ui.weak(summary);
        ui.separator();
        ui.toggle_value(&mut state.shows_marks, "Outlines").on_hover_text("H");
        ui.toggle_value(&mut state.has_light_background, "Light").on_hover_text("A light ground, for dark art (L)");
        ui.separator();
        zoom(ui, &mut state.source_camera);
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
