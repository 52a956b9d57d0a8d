//! The viewer's panels. They only read the model, and leave [`Command`]s that are carried out once all are drawn.

mod art;
mod bars;
mod camera;
mod cutting;
mod desk;
mod dialogs;
mod fields;
mod inspector;
mod keys;
mod lists;
mod marks;
mod source;
mod stage;
#[cfg(test)]
mod tests;
mod theme;
mod timeline;

use std::path::PathBuf;
use std::time::Duration;

use desk::{Command, Desk, Notice, Tab};
use egui::{CentralPanel, Context, Frame, SidePanel, TopBottomPanel};
use kineo::SpriteSheet;

use super::model::{Cursor, Shelf};

/// More time than this between two passes is a computer that slept.
const LONGEST_STEP: f32 = 5.0;

pub struct Viewer {
    shelf: Shelf,
    desk: Desk,
    /// The sheet, and its revision, that `desk` is in step with.
    seen: Option<(PathBuf, u64)>,
    life: Life,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Life {
    Open,
    AskedToClose,
    Confirming,
    Closed,
}

impl Viewer {
    pub fn new(shelf: Shelf) -> Self {
        Self { shelf, desk: Desk::new(), seen: None, life: Life::Open }
    }

    pub fn prepare(egui: &Context) {
        theme::install(egui);
    }

    /// Gives whether there is something new to show.
    pub fn follow_disk(&mut self) -> bool {
        self.shelf.follow_disk()
    }

    pub fn ask_to_close(&mut self) {
        self.life = Life::AskedToClose;
    }

    pub fn has_closed(&self) -> bool {
        self.life == Life::Closed
    }

    pub fn show(&mut self, egui: &Context) {
        let sheet = self.catch_up();
        if let Some(sheet) = &sheet {
            let (elapsed, early) = egui.input(|it| (it.unstable_dt.clamp(0.0, LONGEST_STEP), it.predicted_dt));
            if let Some(wait) = self.desk.player.advance(sheet, Duration::from_secs_f32(elapsed)) {
                // egui takes a frame's time off each wait.
                egui.request_repaint_after(wait + Duration::from_secs_f32(early));
            }
        }
        // These come after the panels' own commands, so that a name that is being typed is saved too.
        let mut last = if self.life == Life::Open { keys::of_files(egui) } else { Vec::new() };
        last.extend((self.life == Life::AskedToClose).then_some(Command::Close));
        if let Some(field) = egui.memory(|it| it.focused()).filter(|_| !last.is_empty()) {
            egui.memory_mut(|it| it.surrender_focus(field));
        }
        let was_playing = self.desk.player.is_playing;
        self.panels(egui, sheet.as_ref());
        self.desk.commands.append(&mut last);
        if !self.desk.commands.is_empty() || was_playing != self.desk.player.is_playing {
            egui.request_repaint();
        }
        for command in std::mem::take(&mut self.desk.commands) {
            match self.carry_out(command) {
                Ok(notice) => self.desk.notice = notice,
                // What follows may count on it, as saving does on the name just typed.
                Err(error) => return self.refuse(error),
            }
        }
    }

    fn refuse(&mut self, error: kineo::Error) {
        (self.desk.notice, self.desk.to_name, self.life) = (Some(Notice::Refusal(error)), None, Life::Open);
    }

    /// The sheet to show, with the desk made to suit it.
    fn catch_up(&mut self) -> Option<SpriteSheet> {
        let now = (self.shelf.shown_path().to_owned(), self.shelf.document().revision());
        let (is_new, is_changed) = match self.seen.replace(now.clone()) {
            Some((path, revision)) => (path != now.0 || revision == 0, (path, revision) != now),
            None => (true, true),
        };
        let document = self.shelf.document();
        let sheet = document.sheet()?;
        if is_new {
            self.desk.begin(sheet);
        }
        if is_changed {
            self.desk.adopt(sheet, document.descriptor().and_then(|it| it.grid(sheet)));
        }
        Some(sheet.clone())
    }

    fn panels(&mut self, egui: &Context, sheet: Option<&SpriteSheet>) {
        let Self { shelf, desk, life, .. } = self;
        let cursor =
            |desk: &Desk| sheet.map(|sheet| Cursor { sheet, spot: desk.player.spot(sheet), reach: desk.reach });
        if let Some(cursor) = cursor(desk).filter(|_| *life == Life::Open) {
            keys::of_editing(egui, desk, cursor);
        }
        TopBottomPanel::top("top").frame(theme::bar()).show(egui, |ui| bars::top(ui, desk, shelf));
        if shelf.document().is_contested() {
            TopBottomPanel::top("contest")
                .frame(theme::bar().fill(theme::ALERT))
                .show(egui, |ui| bars::contest(ui, desk));
        }
        TopBottomPanel::bottom("status").frame(theme::bar()).show(egui, |ui| bars::status(ui, desk, cursor(desk)));
        // The inspector is first, so that a field gives up its text before a click elsewhere changes what it is for.
        if let Some(cursor) = cursor(desk) {
            let panel = SidePanel::right("inspector").frame(theme::panel()).exact_width(264.0).resizable(false);
            panel.show(egui, |ui| {
                egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| match desk.tab {
                    Tab::Animation => inspector::show(ui, desk, cursor),
                    Tab::Source => cutting::show(ui, desk, cursor),
                })
            });
        }
        let lists = SidePanel::left("lists").frame(theme::panel()).default_width(196.0).width_range(140.0..=420.0);
        lists.show(egui, |ui| lists::show(ui, desk, shelf, cursor(desk)));
        if let Some(cursor) = cursor(desk) {
            if desk.tab == Tab::Source {
                TopBottomPanel::bottom("controls")
                    .frame(theme::bar())
                    .show(egui, |ui| timeline::controls(ui, desk, cursor));
            } else {
                let panel =
                    TopBottomPanel::bottom("timeline").frame(theme::panel()).resizable(true).default_height(208.0);
                panel.height_range(150.0..=420.0).show(egui, |ui| timeline::show(ui, desk, cursor));
            }
        }
        let mut problems = shelf.document().problems();
        problems.sort_by_key(|problem| !problem.is_error());
        if sheet.is_some() && !problems.is_empty() {
            TopBottomPanel::bottom("problems").frame(theme::bar()).show(egui, |ui| dialogs::problems(ui, &problems));
        }
        CentralPanel::default().frame(Frame::NONE.fill(theme::WELL)).show(egui, |ui| match (cursor(desk), desk.tab) {
            (Some(cursor), Tab::Animation) => stage::show(ui, desk, cursor),
            (Some(cursor), Tab::Source) => source::show(ui, desk, cursor),
            (None, _) => dialogs::failure(ui, &problems),
        });
        if *life == Life::Confirming {
            dialogs::confirm_close(egui, desk, shelf);
        }
        dialogs::shortcuts(egui, desk);
    }

    /// Gives what to tell of it.
    fn carry_out(&mut self, command: Command) -> kineo::Result<Option<Notice>> {
        let document = self.shelf.document();
        match command {
            Command::Change(change, mark) => {
                document.change(change)?;
                self.desk.picked = mark.or(self.desk.picked.take());
            }
            Command::Rename(change, old, new) => {
                document.change(change)?;
                // The press that ended the typing may have taken hold of it.
                let held = self.desk.drag.as_mut().and_then(|drag| drag.grip.as_mut()).map(|grip| &mut grip.mark);
                for mark in held.into_iter().chain(&mut self.desk.picked).filter(|mark| **mark == old) {
                    *mark = new.clone();
                }
            }
            Command::Refuse(error) => return Err(error),
            Command::AddAnimation(change, name) => {
                document.change(change)?;
                if let Some(sheet) = self.catch_up() {
                    self.desk.welcome(&sheet, &name);
                }
            }
            Command::Undo | Command::Redo => {
                let (verb, label, spot) = match command {
                    Command::Undo => ("Undone", document.undo_label().map(String::from), document.undo()),
                    _ => ("Redone", document.redo_label().map(String::from), document.redo()),
                };
                if let Some((sheet, spot)) = self.catch_up().zip(spot) {
                    self.desk.player.go_to(&sheet, spot);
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
            Command::TakeFromDisk => document.take_from_disk()?,
            Command::Show(index) => self.shelf.show(index),
            Command::Close if self.shelf.unsaved().next().is_some() => self.life = Life::Confirming,
            Command::Close | Command::Discard => self.life = Life::Closed,
            Command::SaveAndClose => {
                self.shelf.save_all()?;
                self.life = Life::Closed;
            }
            Command::StayOpen => self.life = Life::Open,
        }
        Ok(None)
    }
}
