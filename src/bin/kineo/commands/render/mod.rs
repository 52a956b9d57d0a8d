//! `kineo render`: a sheet, a level or some words in a font as a picture, drawn by the engine's own renderer.

mod args;
mod font;
mod level;
mod sheet;

pub use args::Args;

use crate::commands::{font_args, level_args};
use crate::console;

pub fn run(args: &Args) -> kineo::Result {
    let path = &args.sheet.sheet;
    if args.text.is_some() || args.size.is_some() || args.width.is_some() || font_args::is_font(path) {
        font::run(args, path)?;
    } else if args.level.is_some() || args.tiles_only || level_args::is_level(path) {
        level::run(args, path)?;
    } else {
        sheet::run(args)?;
    }
    console::print(format_args!("wrote {}", args.out.display()))
}
