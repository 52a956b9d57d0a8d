//! What asks for attention: a sheet's problems, the question on closing, and the list of keys.

use egui::{Align2, Button, CollapsingHeader, Context, Frame, Id, Label, Modal, RichText, ScrollArea, Ui, Window};
use kineo::Diagnostic;

use super::desk::{Command, Desk};
use super::{keys, theme};
use crate::console::{count, printable};
use crate::viewer::model::Shelf;

fn color_of(problem: &Diagnostic) -> egui::Color32 {
    if problem.is_error() { theme::ERROR } else { theme::WARNING }
}

/// Those of a sheet that has a version to show.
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

/// In place of a sheet that has never loaded.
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

pub fn confirm_close(egui: &Context, desk: &mut Desk, shelf: &Shelf) {
    let modal = Modal::new(Id::new("close")).frame(Frame::popup(&egui.style()).inner_margin(18)).show(egui, |ui| {
        ui.set_width(340.0);
        ui.heading("Save before closing?");
        ui.weak("These sheets have unsaved edits:");
        ScrollArea::vertical().max_height(160.0).show(ui, |ui| {
            shelf.unsaved().for_each(|index| drop(ui.label(printable(&shelf.label(index)))));
        });
        ui.add_space(8.0);
        ui.horizontal(|ui| {
            let is_entered = ui.memory(|it| it.focused().is_none()) && ui.input(|it| it.key_pressed(egui::Key::Enter));
            let answers = [
                (
                    ui.add(Button::new("Save and close").fill(theme::PICKED)).clicked() || is_entered,
                    Command::SaveAndClose,
                ),
                (ui.button("Discard edits").clicked(), Command::Discard),
                (ui.button("Cancel").clicked(), Command::StayOpen),
            ];
            desk.commands.extend(answers.into_iter().filter_map(|(is_given, command)| is_given.then_some(command)));
        });
    });
    if modal.should_close() {
        desk.commands.push(Command::StayOpen);
    }
}

pub fn shortcuts(egui: &Context, desk: &mut Desk) {
    let window = Window::new("Keys").collapsible(false).resizable(false).anchor(Align2::CENTER_CENTER, [0.0, 0.0]);
    window.open(&mut desk.shows_shortcuts).show(egui, |ui| {
        egui::Grid::new("keys").spacing([20.0, 0.0]).show(ui, |ui| {
            for (keys, effect) in keys::HELP {
                ui.colored_label(theme::ACCENT, keys);
                ui.label(effect);
                ui.end_row();
            }
        });
    });
}
