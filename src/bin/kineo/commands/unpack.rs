//! `kineo unpack`: a sheet's frames as numbered PNG files.

use std::path::PathBuf;

use kineo::Diagnostic;
use kineo::tools::{OutputKind, Outputs, check_memory, stage_png};

use crate::commands::sheet_args::SheetArgs;
use crate::console;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    sheet: SheetArgs,
    /// The folder for 0000.png, 0001.png and so on
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Replace files of those names even if somebody drew or edited them
    #[arg(long)]
    force: bool,
}

pub fn run(args: &Args) -> kineo::Result {
    let sheet = args.sheet.load()?;
    let path_of = |index: usize| args.out.join(format!("{index:04}.png"));
    let paths: Vec<_> = (0..sheet.frames().len()).map(path_of).collect();
    let mut outputs = Outputs::new(args.force);
    outputs.protect("sheet", sheet.files());
    outputs.protect_folder_of_frames(&args.sheet.sheet);
    for path in &paths {
        outputs.claim(path, OutputKind::Picture)?;
    }
    for (frame, path) in sheet.frames().iter().zip(&paths) {
        // Four bytes a pixel for the canvas, and four for the frame's upright pixels.
        check_memory(8 * u64::from(frame.width()) * u64::from(frame.height()))
            .map_err(|it| it.in_file(sheet.path()))?;
        stage_png(&mut outputs, path, &frame.picture())?;
    }
    // Files left by an earlier, longer sheet would be mistaken for frames of this one.
    let mut leftovers: Vec<_> = (paths.len()..).map(path_of).take_while(|path| path.exists()).collect();
    leftovers.retain(|path| !outputs.remove_obsolete(path, OutputKind::Picture));
    outputs.commit()?;
    for path in leftovers {
        console::tell(Diagnostic::warning("this is no frame of the sheet, and was left as it is").in_file(path));
    }
    console::print(format_args!("wrote {} to {}", console::count(paths.len(), "frame"), args.out.display()))
}
