//! `kineo unpack`: a sheet's frames as numbered PNG files.

use std::path::PathBuf;

use crate::console;
use crate::sheet_args::SheetArgs;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    sheet: SheetArgs,
    /// The folder for 0000.png, 0001.png and so on
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

pub fn run(args: &Args) -> kineo::Result {
    let sheet = args.sheet.load()?;
    let paths: Vec<_> = (0..sheet.frames().len()).map(|index| args.out.join(format!("{index:04}.png"))).collect();
    sheet.protect_files(&paths)?;
    for (frame, path) in sheet.frames().iter().zip(&paths) {
        frame.picture().save(path)?;
    }
    let leftover = args.out.join(format!("{:04}.png", paths.len()));
    if leftover.exists() {
        console::tell(
            kineo::Diagnostic::warning("this file and those numbered after it are not from this sheet")
                .in_file(leftover),
        );
    }
    console::print(format_args!("wrote {} to {}", console::count(paths.len(), "frame"), args.out.display()))
}
