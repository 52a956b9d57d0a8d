//! `kineo view`: opens the sheet viewer and box editor.

use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// A sheet in any format, or a folder of sheets
    #[arg(value_name = "FILE", default_value = "sprites")]
    path: PathBuf,
}

#[cfg(feature = "viewer")]
pub fn run(args: &Args) -> kineo::Result {
    crate::viewer::run(&args.path)
}

#[cfg(not(feature = "viewer"))]
pub fn run(args: &Args) -> kineo::Result {
    let problem = kineo::Diagnostic::error("this kineo was built without the `viewer` feature, which `view` needs");
    Err(problem.in_file(&args.path).with_help("install it again with the default features").into())
}
