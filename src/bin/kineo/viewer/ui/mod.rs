//! The viewer's panels. They only read the model, and queue [`Command`]s, which run once all panels are drawn.

mod bars;
mod camera;
mod dialogs;
mod fields;
mod inspector;
mod keys;
mod lists;
mod marks;
mod pages;
mod source;
mod source_panel;
mod stage;
mod state;
#[cfg(test)]
mod tests;
mod textures;
mod theme;
mod timeline;

use std::path::PathBuf;
use std::time::Duration;

use egui::{CentralPanel, Context, Frame, SidePanel, TopBottomPanel};
use kineo::SpriteSheet;
use state::{Command, Notice, Tab, UiState};

use super::model::{Cursor, SheetList};

/// In seconds. A longer gap between two passes means that the computer was asleep.
const LONGEST_STEP: f32 = 5.0;

pub struct Viewer {
    sheets: SheetList,
    state: UiState,
    /// The path and the revision of the sheet that `state` was last updated for.
    synced: Option<(PathBuf, u64)>,
    close_state: CloseState,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum CloseState {
    Open,
    AskedToClose,
    Confirming,
    Closed,
}

impl Viewer {
    pub fn new(sheets: SheetList) -> Self {
        Self { sheets, state: UiState::new(), synced: None, close_state: CloseState::Open }
    }

    pub fn prepare(egui: &Context) {
        theme::install(egui);
    }

    /// Checks the disk for changes. Returns whether there is something new to show.
    pub fn follow_disk(&mut self) -> bool {
        self.sheets.follow_disk()
    }

    pub fn ask_to_close(&mut self) {
        self.close_state = CloseState::AskedToClose;
    }

    pub fn has_closed(&self) -> bool {
        self.close_state == CloseState::Closed
    }

    pub fn show(&mut self, egui: &Context) {
        let sheet = self.sync_with_sheet();
        if let Some(sheet) = &sheet {
            let (elapsed, early) = egui.input(|it| (it.unstable_dt.clamp(0.0, LONGEST_STEP), it.predicted_dt));
            if let Some(wait) = self.state.player.advance(sheet, Duration::from_secs_f32(elapsed)) {
                // egui takes a frame's time off each wait.
                egui.request_repaint_after(wait + Duration::from_secs_f32(early));
            }
        }
        // These come after the panels' own commands, so that a name that is being typed is saved too.
        let mut file_commands =
            if self.close_state == CloseState::Open { keys::file_commands(egui) } else { Vec::new() };
        file_commands.extend((self.close_state == CloseState::AskedToClose).then_some(Command::Close));
        if let Some(field) = egui.memory(|it| it.focused()).filter(|_| !file_commands.is_empty()) {
            egui.memory_mut(|it| it.surrender_focus(field));
        }
        let was_playing = self.state.player.is_playing;
        self.panels(egui, sheet.as_ref());
        self.state.commands.append(&mut file_commands);
        if !self.state.commands.is_empty() || was_playing != self.state.player.is_playing {
            egui.request_repaint();
        }
        for command in std::mem::take(&mut self.state.commands) {
            match self.execute(command) {
                Ok(notice) => self.state.notice = notice,
                // The later commands are dropped, as they may depend on this one: a save follows a rename.
                Err(error) => return self.fail(error),
            }
        }
    }

    fn fail(&mut self, error: kineo::Error) {
        self.state.notice = Some(Notice::Failure(error));
        self.state.mark_to_name = None;
        self.close_state = CloseState::Open;
    }

    /// Returns the sheet to show, after updating `state` if that is another sheet or a new version.
    fn sync_with_sheet(&mut self) -> Option<SpriteSheet> {
        let now = (self.sheets.shown_path().to_owned(), self.sheets.document().revision());
        let (is_new, is_changed) = match self.synced.replace(now.clone()) {
            Some((path, revision)) => (path != now.0 || revision == 0, (path, revision) != now),
            None => (true, true),
        };
        let document = self.sheets.document();
        let sheet = document.sheet()?;
        if is_new {
            self.state.show_new_sheet(sheet);
        }
        if is_changed {
            self.state.after_reload(sheet, document.descriptor().and_then(|it| it.grid(sheet)));
        }
        Some(sheet.clone())
    }

    fn panels(&mut self, egui: &Context, sheet: Option<&SpriteSheet>) {
        let Self { sheets, state, close_state, .. } = self;
        let cursor = |state: &UiState| {
            sheet.map(|sheet| Cursor { sheet, position: state.player.position(sheet), range: state.range })
        };
        if let Some(cursor) = cursor(state).filter(|_| *close_state == CloseState::Open) {
            keys::handle_editing_key(egui, state, cursor);
        }
        TopBottomPanel::top("top").frame(theme::bar()).show(egui, |ui| bars::top(ui, state, sheets));
        if sheets.document().has_conflict() {
            TopBottomPanel::top("contest")
                .frame(theme::bar().fill(theme::ALERT))
                .show(egui, |ui| bars::conflict(ui, state));
        }
        TopBottomPanel::bottom("status").frame(theme::bar()).show(egui, |ui| bars::status(ui, state, cursor(state)));
        // The inspector is first, so that a field gives up its text before a click elsewhere changes what it is for.
        if let Some(cursor) = cursor(state) {
            let panel = SidePanel::right("inspector").frame(theme::panel()).exact_width(264.0).resizable(false);
            panel.show(egui, |ui| {
                egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| match state.tab {
                    Tab::Animation => inspector::show(ui, state, cursor),
                    Tab::Source => source_panel::show(ui, state, cursor),
                })
            });
        }
        let lists = SidePanel::left("lists").frame(theme::panel()).default_width(196.0).width_range(140.0..=420.0);
        lists.show(egui, |ui| lists::show(ui, state, sheets, cursor(state)));
        if let Some(cursor) = cursor(state) {
            if state.tab == Tab::Source {
                TopBottomPanel::bottom("controls")
                    .frame(theme::bar())
                    .show(egui, |ui| timeline::controls(ui, state, cursor));
            } else {
                let panel =
                    TopBottomPanel::bottom("timeline").frame(theme::panel()).resizable(true).default_height(208.0);
                panel.height_range(150.0..=420.0).show(egui, |ui| timeline::show(ui, state, cursor));
            }
        }
        let mut problems = sheets.document().problems();
        problems.sort_by_key(|problem| !problem.is_error());
        if sheet.is_some() && !problems.is_empty() {
            TopBottomPanel::bottom("problems").frame(theme::bar()).show(egui, |ui| dialogs::problems(ui, &problems));
        }
        CentralPanel::default().frame(Frame::NONE.fill(theme::BACKGROUND)).show(egui, |ui| {
            match (cursor(state), state.tab) {
                (Some(cursor), Tab::Animation) => stage::show(ui, state, cursor),
                (Some(cursor), Tab::Source) => source::show(ui, state, cursor),
                (None, _) => dialogs::failure(ui, &problems),
            }
        });
        if *close_state == CloseState::Confirming {
            dialogs::confirm_close(egui, state, sheets);
        }
        dialogs::shortcuts(egui, state);
    }

    /// Returns the notice for the status bar.
    fn execute(&mut self, command: Command) -> kineo::Result<Option<Notice>> {
        let document = self.sheets.document();
        match command {
            Command::Change(change, mark) => {
                document.change(change)?;
                self.state.picked = mark.or(self.state.picked.take());
            }
            Command::Rename(change, old, new) => {
                document.change(change)?;
                // The press that ended the typing may have begun to drag the mark.
                let held = self.state.drag.as_mut().and_then(|drag| drag.grab.as_mut()).map(|grab| &mut grab.mark);
                for mark in held.into_iter().chain(&mut self.state.picked).filter(|mark| **mark == old) {
                    *mark = new.clone();
                }
            }
            Command::Fail(error) => return Err(error),
            Command::AddAnimation(change, name) => {
                document.change(change)?;
                if let Some(sheet) = self.sync_with_sheet() {
                    self.state.play_new_animation(&sheet, &name);
                }
            }
            Command::Undo | Command::Redo => {
                let (verb, label, position) = match command {
                    Command::Undo => ("Undone", document.undo_label().map(String::from), document.undo()),
                    _ => ("Redone", document.redo_label().map(String::from), document.redo()),
                };
                if let Some((sheet, position)) = self.sync_with_sheet().zip(position) {
                    self.state.player.go_to(&sheet, position);
                }
                return Ok(label.map(|label| Notice::Done(format!("{verb}: {label}"))));
            }
            Command::Save if !document.is_unsaved() => return Ok(Some(Notice::Done("Nothing to save".into()))),
            Command::Save | Command::Overwrite => {
                if matches!(command, Command::Save) {
                    document.save()?
                } else {
                    document.overwrite()?
                }
                return Ok(document.descriptor().map(|it| Notice::Done(format!("Saved {}", it.path().display()))));
            }
            Command::LoadFromDisk => document.load_from_disk()?,
            Command::Show(index) => self.sheets.show(index),
            Command::Close if self.sheets.unsaved().next().is_some() => self.close_state = CloseState::Confirming,
            Command::Close | Command::Discard => self.close_state = CloseState::Closed,
            Command::SaveAndClose => {
                self.sheets.save_all()?;
                self.close_state = CloseState::Closed;
            }
            Command::StayOpen => self.close_state = CloseState::Open,
        }
        Ok(None)
    }
}
