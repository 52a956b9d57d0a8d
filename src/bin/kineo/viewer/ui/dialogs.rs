//! The list of a sheet's problems, the question before closing, and the list of keys.

use egui::{Align2, Button, CollapsingHeader, Context, Frame, Id, Label, Modal, RichText, ScrollArea, Ui, Window};
use kineo::Diagnostic;

use super::state::{Command, UiState};
use super::{keys, theme};
use crate::console::{count, printable};
use crate::viewer::model::SheetList;

fn color_of(problem: &Diagnostic) -> egui::Color32 {
    if problem.is_error() { theme::ERROR } else { theme::WARNING }
}

/// Lists the problems of a sheet that has loaded at least once.
pub fn problems(ui: &mut Ui, problems: &[&Diagnostic]) {
    let errors = problems.iter().filter(|it| it.is_error()).count();
    let title = match errors {
        0 => RichText::new(count(problems.len(), "warning")).color(theme::WARNING),
        _ => RichText::new(format!("{}: this is the last version that loaded", count(errors, "error")))
            .color(theme::ERROR),
    };
    ui.spacing_mut().item_spacing.y = 2.0;
    CollapsingHeader::new(title).id_salt(errors > 0).default_open(true).show(ui, |ui| {
        ScrollArea::vertical().max_height(72.0).min_scrolled_height(72.0).auto_shrink([false, true]).show(ui, |ui| {
            for problem in problems {
                // The whole path would push the cause out of sight, so that is left for the tooltip.
                let file = problem.file().and_then(|it| it.file_name()).unwrap_or_default().to_string_lossy();
                let line = problem.line_and_column().map(|(line, _)| format!(":{line}")).unwrap_or_default();
                let text = RichText::new(printable(&format!("{file}{line}: {}", problem.message())));
                ui.add(Label::new(text).wrap()).on_hover_ui(|ui| drop(ui.monospace(problem.to_string())));
            }
        });
    });
}

/// Lists the problems in place of a sheet that has never loaded.
pub fn failure(ui: &mut Ui, problems: &[&Diagnostic]) {
    Frame::NONE.inner_margin(24).show(ui, |ui| {
        ui.heading("This sheet does not load");
        ScrollArea::both().auto_shrink(false).show(ui, |ui| {
            for problem in problems {
                ui.add_space(8.0);
                ui.add(
                    Label::new(RichText::new(problem.to_string()).monospace().color(color_of(problem)))
                        .selectable(true),
                );
            }
        });
    });
}

pub fn confirm_close(egui: &Context, state: &mut UiState, sheets: &SheetList) {
    let modal = Modal::new(Id::new("close")).frame(Frame::popup(&egui.style()).inner_margin(18)).show(egui, |ui| {
        ui.set_width(340.0);
        ui.heading("Save before closing?");
        ui.weak("These sheets have unsaved edits:");
        ScrollArea::vertical().max_height(160.0).show(ui, |ui| {
            for index in sheets.unsaved() {
                ui.label(printable(&sheets.label(index)));
            }
        });
        ui.add_space(8.0);
        ui.horizontal(|ui| {
            let is_entered = ui.memory(|it| it.focused().is_none()) && ui.input(|it| it.key_pressed(egui::Key::Enter));
            if ui.add(Button::new("Save and close").fill(theme::PICKED)).clicked() || is_entered {
                state.commands.push(Command::SaveAndClose);
            }
            if ui.button("Discard edits").clicked() {
                state.commands.push(Command::Discard);
            }
            if ui.button("Cancel").clicked() {
                state.commands.push(Command::StayOpen);
            }
        });
    });
    if modal.should_close() {
        state.commands.push(Command::StayOpen);
    }
}

pub fn shortcuts(egui: &Context, state: &mut UiState) {
    let window = Window::new("Keys").collapsible(false).resizable(false).anchor(Align2::CENTER_CENTER, [0.0, 0.0]);
    window.open(&mut state.shows_shortcuts).show(egui, |ui| {
        egui::Grid::new("keys").spacing([20.0, 0.0]).show(ui, |ui| {
            for (keys, effect) in keys::HELP {
                ui.colored_label(theme::ACCENT, keys);
                ui.label(effect);
                ui.end_row();
            }
        });
    });
}
