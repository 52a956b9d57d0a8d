//! `kineo view`: the sheet viewer and box editor.
//!
//! `model` is all that is open and edited, and needs no window. `ui` shows it with egui, and `window` runs that.

#[cfg(feature = "viewer")]
mod model;
#[cfg(feature = "viewer")]
mod ui;
#[cfg(feature = "viewer")]
mod window;

use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// A sheet in any format, or a folder of sheets
    #[arg(value_name = "FILE", default_value = "sprites")]
    path: PathBuf,
}

#[cfg(feature = "viewer")]
pub fn run(args: &Args) -> kineo::Result {
    let shelf = model::Shelf::open(&args.path)?;
    window::run(&format!("{} - kineo view", args.path.display()), ui::Viewer::new(shelf))
}

#[cfg(not(feature = "viewer"))]
pub fn run(args: &Args) -> kineo::Result {
    let problem = kineo::Diagnostic::error("this kineo was built without the `viewer` feature, which `view` needs");
    Err(problem.in_file(&args.path).with_help("install it again with the default features").into())
}
