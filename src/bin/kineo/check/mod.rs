//! `kineo check`: every problem of every sheet, level, sound and settings file, in one run.

mod settings;

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use kineo::{Assets, Diagnostic, Error, Level, LoadOptions, SpriteSheet};

use crate::console::{self, count};
use crate::sheet_args::Cutting;

/// Where a game keeps its files.
pub const GAME_FOLDERS: [&str; 2] = ["sprites", "assets"];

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
    let mut report = Report { tells_warnings: true, ..Report::default() };
    let checked = check(paths, &args.cutting.options(), &mut report);
    let Report { errors, warnings, .. } = report;
    console::print(format_args!("checked {checked}: {}, {}", count(errors, "error"), count(warnings, "warning")))?;
    Ok(if errors == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Prints the errors in the files of the game in `home`, and gives their number.
pub fn errors_in_game(home: &Path) -> usize {
    let mut report = Report::default();
    check(folders_in(home), &LoadOptions::new(), &mut report);
    report.errors
}

/// Gives what was checked, in words.
fn check(paths: Vec<PathBuf>, options: &LoadOptions, report: &mut Report) -> String {
    let sounds = Assets::default().find_sounds(&paths);
    let paths: Vec<_> =
        paths.into_iter().filter(|path| Assets::default().find_sounds(&[path]) != [path.clone()]).collect();
    let settings = settings::find(&paths);
    for (path, check) in &settings {
        report.add(&check(path));
    }
    let paths: Vec<_> = paths.into_iter().filter(|path| settings.iter().all(|(known, _)| known != path)).collect();
    let sheets = Assets::default().find_sheets(&paths);
    // New assets for each load, since they keep all that they load.
    for path in &sheets {
        let outcome = Assets::default().load_sheet(path, options);
        report.add(outcome.as_ref().map_or_else(Error::diagnostics, SpriteSheet::warnings));
    }
    let mut levels = 0;
    for path in Assets::default().find_levels(&paths) {
        let names = Assets::default().level_names(&path).inspect_err(|failure| report.add(failure.diagnostics()));
        levels += names.as_ref().map_or(1, Vec::len);
        for name in names.iter().flatten() {
            let outcome = Assets::default().level_in(&path, name);
            report.add(outcome.as_ref().map_or_else(Error::diagnostics, Level::warnings));
        }
    }
    for failure in sounds.iter().filter_map(|path| Assets::default().check_sound(path).err()) {
        report.add(failure.diagnostics());
    }
    let kinds =
        [(sheets.len(), "sheet"), (levels, "level"), (sounds.len(), "sound"), (settings.len(), "settings file")];
    let counts: Vec<_> = kinds.iter().filter(|kind| kind.0 > 0).map(|&(number, kind)| count(number, kind)).collect();
    match &counts[..] {
        [] => count(0, "sheet"),
        [only] => only.clone(),
        [others @ .., last] => format!("{} and {last}", others.join(", ")),
    }
}

/// Prints each problem once, and counts them.
#[derive(Default)]
struct Report {
    tells_warnings: bool,
    told: HashSet<Identity>,
    errors: usize,
    warnings: usize,
}

/// A problem's file, place and message, and whether it is an error.
type Identity = (Option<PathBuf>, Option<(usize, usize)>, String, bool);

impl Report {
    fn add(&mut self, problems: &[Diagnostic]) {
        for problem in problems.iter().filter(|problem| self.tells_warnings || problem.is_error()) {
            // Those that share a file share its problems, though each may spell its path differently.
            let file = problem.file().map(|file| fs::canonicalize(file).unwrap_or(file.into()));
            if self.told.insert((file, problem.line_and_column(), problem.message().into(), problem.is_error())) {
                console::tell(format_args!("{problem}\n"));
                *(if problem.is_error() { &mut self.errors } else { &mut self.warnings }) += 1;
            }
        }
    }
}

/// Those of a game's folders that it has.
pub fn folders_in(home: &Path) -> Vec<PathBuf> {
    GAME_FOLDERS.iter().map(|name| home.join(name)).filter(|folder| folder.is_dir()).collect()
}

fn default_paths() -> kineo::Result<Vec<PathBuf>> {
    let paths = folders_in(Path::new(""));
    if paths.is_empty() {
        let problem = Diagnostic::error("there is no `sprites` or `assets` folder here to check");
        return Err(problem.with_help("name the files or folders: `kineo check PATH...`").into());
    }
    Ok(paths)
}
