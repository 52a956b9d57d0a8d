//! `kineo inspect`: what a sheet, a level or a font holds, for people or as JSON.

mod font;
mod level;
mod numbers;
mod sheet;

use std::path::PathBuf;

use crate::commands::sheet_args::Cutting;
use crate::commands::{font_args, level_args};
use crate::console;

#[derive(clap::Args)]
pub struct Args {
    /// A sheet (a descriptor, an Aseprite file, an image or a folder), a Tiled map or world, an LDtk project or a font
    file: PathBuf,
    /// Which level of a Tiled world or an LDtk project [default: the first]
    #[arg(long, value_name = "NAME")]
    level: Option<String>,
    #[command(flatten)]
    cutting: Cutting,
    /// Print every frame, box and event, or every layer and object, as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> kineo::Result {
    if args.level.is_none() && font_args::is_font(&args.file) {
        return font::run(&args.file, args.json);
    }
    if args.level.is_some() || level_args::is_level(&args.file) {
        let loaded = level_args::load(&args.file, args.level.as_deref())?;
        let text = if args.json { level::json(&loaded).to_string() } else { level::summary(&loaded) };
        return console::print(text);
    }
    let loaded = args.cutting.load(&args.file)?;
    if args.json { console::print(sheet::json(&loaded)) } else { console::print(sheet::summary(&loaded)) }
}
