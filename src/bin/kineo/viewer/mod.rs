//! The sheet viewer and box editor behind `kineo view`.
//!
//! `model` holds the open sheets and their edits, and needs no window. `ui` shows them with egui, and `window` runs
//! egui in a miniquad window.

mod model;
mod ui;
mod window;

use std::path::Path;

/// Shows the sheet or the folder of sheets at `path`, until the window is closed.
pub fn run(path: &Path) -> kineo::Result {
    let sheets = model::SheetList::open(path)?;
    window::run(&format!("{} - kineo view", path.display()), ui::Viewer::new(sheets))
}
