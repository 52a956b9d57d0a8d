//! `kineo render`: a sheet or a level as a picture, drawn by the engine's own renderer.

mod args;
mod level;
mod sheet;

pub use args::Args;

use crate::commands::level_args;
use crate::console;

pub fn run(args: &Args) -> kineo::Result {
    let path = &args.sheet.sheet;
    if args.level.is_some() || args.tiles_only || level_args::is_level(path) {
        level::run(args, path)?;
    } else {
        sheet::run(args)?;
    }
    console::print(format_args!("wrote {}", args.out.display()))
}
