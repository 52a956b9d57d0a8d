//! `kineo view`: the sheet viewer and box editor.
//!
//! `model` is all that is open and edited, and needs no window. `ui` shows it with egui, and `window` runs that.

#[cfg(feature = "window")]
mod model;
#[cfg(feature = "window")]
mod ui;
#[cfg(feature = "window")]
mod window;

use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// A sheet in any format, or a folder of sheets
    #[arg(value_name = "FILE", default_value = "sprites")]
    path: PathBuf,
}

#[cfg(feature = "window")]
pub fn run(args: &Args) -> kineo::Result {
    let shelf = model::Shelf::open(&args.path)?;
    window::run(&format!("{} - kineo view", args.path.display()), ui::Viewer::new(shelf))
}

#[cfg(not(feature = "window"))]
pub fn run(args: &Args) -> kineo::Result {
    let problem = kineo::Diagnostic::error("this kineo was built without the `window` feature, which `view` needs");
    Err(problem.in_file(&args.path).with_help("install it again with the default features").into())
}
