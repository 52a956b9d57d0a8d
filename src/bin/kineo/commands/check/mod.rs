//! `kineo check`: every problem of every asset, in one run.

pub mod shipping;

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use kineo::tools::{AssetKind, GAME_FOLDERS, Refusal, Shipment};
use kineo::{Assets, Diagnostic, LoadOptions};

pub use shipping::folders_in;

use crate::commands::sheet_args::Cutting;
use crate::console::{self, count};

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
    let mut report = Report { shows_warnings: true, ..Report::default() };
    let checked = check(&Assets::default(), &paths, &args.cutting.options(), &mut report);
    for home in shipping::homes_of(&paths) {
        match Shipment::of(&home) {
            Ok(shipment) => shipping::list(&shipment),
            Err(Refusal { path, cause, help }) => {
                let path = console::printable(&path.to_string_lossy());
                console::tell(format_args!("note: the game cannot be shipped with `{path}`: {cause}; {help}\n"));
            }
        }
    }
    let Report { errors, warnings, .. } = report;
    console::print(format_args!("checked {checked}: {}, {}", count(errors, "error"), count(warnings, "warning")))?;
    Ok(if errors == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Prints the errors that a game's players would meet in its shipped `files`, and returns their number.
pub fn errors_in_shipped_game(files: Vec<(String, Vec<u8>)>) -> usize {
    let mut report = Report::default();
    let has_files = |folder: &&str| files.iter().any(|(name, _)| Path::new(name).starts_with(folder));
    let folders: Vec<_> = GAME_FOLDERS.into_iter().filter(has_files).map(PathBuf::from).collect();
    let shipped = files.into_iter().fold(Assets::in_memory(), |assets, (name, bytes)| assets.with_file(name, bytes));
    check(&shipped, &folders, &LoadOptions::new(), &mut report);
    report.errors
}

/// Adds the problems of all the assets at those paths to `report`. Returns what was checked, in words.
fn check(assets: &Assets, paths: &[PathBuf], options: &LoadOptions, report: &mut Report) -> String {
    let mut counts = Vec::new();
    for (kind, files) in AssetKind::find_all(assets, paths) {
        let mut total = 0;
        for checked in kind.check_each(assets, &files, options) {
            report.add(&checked.problems);
            total += checked.count;
        }
        if total > 0 {
            counts.push(count(total, kind.noun()));
        }
    }
    match &counts[..] {
        [] => count(0, "sheet"),
        [only] => only.clone(),
        [others @ .., last] => format!("{} and {last}", others.join(", ")),
    }
}

/// Prints each problem once, and counts them.
#[derive(Default)]
struct Report {
    shows_warnings: bool,
    printed: HashSet<Identity>,
    errors: usize,
    warnings: usize,
}

/// A problem's file, place and message, and whether it is an error.
type Identity = (Option<PathBuf>, Option<(usize, usize)>, String, bool);

impl Report {
    fn add(&mut self, problems: &[Diagnostic]) {
        for problem in problems.iter().filter(|problem| self.shows_warnings || problem.is_error()) {
            // Assets that share a file all report its problems, and each may spell its path differently.
            let file = problem.file().map(|file| fs::canonicalize(file).unwrap_or(file.into()));
            if self.printed.insert((file, problem.line_and_column(), problem.message().into(), problem.is_error())) {
                console::tell(format_args!("{problem}\n"));
                *(if problem.is_error() { &mut self.errors } else { &mut self.warnings }) += 1;
            }
        }
    }
}

fn default_paths() -> kineo::Result<Vec<PathBuf>> {
    let paths = folders_in(Path::new(""));
    if paths.is_empty() {
        let problem = Diagnostic::error("there is no `sprites` or `assets` folder here to check");
        return Err(problem.with_help("name the files or folders: `kineo check PATH...`").into());
    }
    Ok(paths)
}
