//! `kineo convert`: any sheet as a native descriptor.

use std::path::PathBuf;

use clap::builder::{PathBufValueParser, TypedValueParser};
use kineo::SpriteSheet;
use kineo::tools::{Destination, assets_ignoring};

use crate::commands::sheet_args::SheetArgs;
use crate::console::{self, count};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    sheet: SheetArgs,
    #[command(flatten)]
    output: Output,
}

/// Where a descriptor goes.
#[derive(clap::Args)]
pub struct Output {
    /// The descriptor to write: FILE.json or FILE.xml
    #[arg(long, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(descriptor_path))]
    out: PathBuf,
    /// Replace that file even if somebody wrote or edited it
    #[arg(long)]
    force: bool,
}

fn descriptor_path(path: PathBuf) -> Result<PathBuf, &'static str> {
    let is_known = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("json") || it.eq_ignore_ascii_case("xml"));
    if is_known { Ok(path) } else { Err("expected a name that ends in .json or .xml") }
}

impl Output {
    pub fn destination(&self, inputs: &[PathBuf]) -> Destination {
        Destination::new(&self.out, inputs, self.force)
    }
}

/// Saves a sheet, and returns the line that says what was written.
pub fn save(sheet: &SpriteSheet, destination: &Destination) -> kineo::Result<String> {
    let files: Vec<_> = destination.save(sheet)?.iter().map(|file| file.display().to_string()).collect();
    let frames = count(sheet.frames().len(), "frame");
    let animations = count(sheet.animations().len(), "animation");
    Ok(format!("wrote {frames} and {animations} to {}", files.join(", ")))
}

pub fn run(args: &Args) -> kineo::Result {
    let destination = args.output.destination(std::slice::from_ref(&args.sheet.sheet));
    let sheet = args.sheet.load_from(&assets_ignoring(&destination.earlier_files()))?;
    console::print(save(&sheet, &destination)?)
}
