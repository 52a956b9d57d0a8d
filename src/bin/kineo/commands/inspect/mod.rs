//! `kineo inspect`: what a sheet, a level or a font holds, for people or as JSON.

mod font;
mod level;
mod numbers;
mod pose;
mod sheet;

use std::path::PathBuf;
use std::time::Duration;

use kineo::{CSprite, Diagnostic};

use crate::commands::sheet_args::{Cutting, animation, milliseconds};
use crate::commands::{font_args, level_args};
use crate::console;

#[derive(clap::Args)]
pub struct Args {
    /// A sheet (a descriptor, an Aseprite file, an image or a folder), a skeleton, a Tiled map or world, an LDtk project or a font
    file: PathBuf,
    /// Which level of a Tiled world or an LDtk project [default: the first]
    #[arg(long, value_name = "NAME")]
    level: Option<String>,
    /// The animation of a skeleton whose pose is printed [default: `idle`, or else the first]
    #[arg(long, value_name = "NAME")]
    animation: Option<String>,
    /// The moment of that pose [default: 0]
    #[arg(long, value_name = "MS", value_parser = milliseconds, allow_negative_numbers = true)]
    at: Option<Duration>,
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
    let sprite = args.animation.as_ref().map_or_else(|| Ok(CSprite::from(&loaded)), |name| animation(&loaded, name))?;
    let pose = pose::at(&sprite, args.at.unwrap_or_default());
    let asks_for_pose = args.animation.is_some() || args.at.is_some();
    if asks_for_pose && pose.is_none() {
        let problem =
            Diagnostic::error("`--animation` and `--at` ask for a pose, but this is no skeleton").in_file(&args.file);
        return Err(problem.with_help("`kineo render` shows a sheet at a moment").into());
    }
    if !args.json {
        let of_pose = pose.map(|pose| format!("\n{}", pose::summary(&pose, asks_for_pose)));
        return console::print(sheet::summary(&loaded) + &of_pose.unwrap_or_default());
    }
    let mut json = sheet::json(&loaded);
    if let Some(pose) = pose {
        json["pose"] = pose::json(&pose);
    }
    console::print(json)
}
