//! `kineo check`: every problem of every sheet, in one run.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use kineo::{Assets, Diagnostic};

use crate::console::{self, count};
use crate::sheet_args::Cutting;

const DEFAULT_FOLDERS: [&str; 2] = ["sprites", "assets"];

#[derive(clap::Args)]
pub struct Args {
    /// Files and folders [default: sprites and assets]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    cutting: Cutting,
}

pub fn run(args: &Args) -> kineo::Result<ExitCode> {
    let paths = if args.paths.is_empty() { default_paths()? } else { args.paths.clone() };
    let sheets = Assets::default().find_sheets(&paths);
    let (mut told, mut errors, mut warnings) = (HashSet::new(), 0, 0);
    for path in &sheets {
        // New assets for each sheet, since they keep all that they load.
        let outcome = Assets::default().load(path, &args.cutting.options());
        let problems = outcome.as_ref().map_or_else(kineo::Error::diagnostics, kineo::SpriteSheet::warnings);
        for problem in problems {
            // Sheets that share a file share its problems, though each may spell its path differently.
            let file = problem.file().map(|file| fs::canonicalize(file).unwrap_or(file.into()));
            if told.insert((file, problem.line_and_column(), problem.message().to_string())) {
                console::tell(format_args!("{problem}\n"));
                *(if problem.is_error() { &mut errors } else { &mut warnings }) += 1;
            }
        }
    }
    let sheets = count(sheets.len(), "sheet");
    console::print(format_args!("checked {sheets}: {}, {}", count(errors, "error"), count(warnings, "warning")))?;
    Ok(if errors == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn default_paths() -> kineo::Result<Vec<PathBuf>> {
    let paths: Vec<_> = DEFAULT_FOLDERS.iter().map(Path::new).filter(|it| it.is_dir()).map(PathBuf::from).collect();
    if paths.is_empty() {
        let problem = Diagnostic::error("there is no `sprites` or `assets` folder here to check");
        return Err(problem.with_help("name the files or folders: `kineo check PATH...`").into());
    }
    Ok(paths)
}
