//! `kineo check`: every problem of every sheet, level, sound and settings file, in one run.

mod file_properties;
mod settings;
pub mod shipping;

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use kineo::tools::{GAME_FOLDERS, Refusal, Shipment};
use kineo::{Assets, Diagnostic, Error, Level, LoadOptions, SpriteSheet};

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
    let mut report = Report { tells_warnings: true, ..Report::default() };
    let checked = check(&Assets::default(), Path::new(""), paths.clone(), &args.cutting.options(), &mut report);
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

/// Prints the errors that the players of the game in `home` would meet in its shipped `files`, and gives their number.
pub fn errors_in_shipped_game(home: &Path, files: Vec<(String, Vec<u8>)>) -> usize {
    let mut report = Report::default();
    let has_files = |folder: &&str| files.iter().any(|(name, _)| Path::new(name).starts_with(folder));
    let folders = GAME_FOLDERS.into_iter().filter(has_files).map(PathBuf::from).collect();
    let shipped = files.into_iter().fold(Assets::in_memory(), |assets, (name, bytes)| assets.with_file(name, bytes));
    check(&shipped, home, folders, &LoadOptions::new(), &mut report);
    report.errors
}

/// Gives what was checked, in words. Settings files are read from the disk, where `paths` start from `home`.
fn check(assets: &Assets, home: &Path, paths: Vec<PathBuf>, options: &LoadOptions, report: &mut Report) -> String {
    let sounds = assets.find_sounds(&paths);
    let paths: Vec<_> = paths.into_iter().filter(|path| assets.find_sounds(&[path]) != [path.clone()]).collect();
    let settings = settings::find(assets, &paths, home);
    for (path, check) in &settings {
        report.add(&check(path));
    }
    let paths: Vec<_> = paths.into_iter().filter(|path| settings.iter().all(|(known, _)| known != path)).collect();
    let sheets = assets.find_sheets(&paths);
    // New assets for each load, since they keep all that they load.
    for path in &sheets {
        let outcome = assets.unloaded().load_sheet(path, options);
        report.add(outcome.as_ref().map_or_else(Error::diagnostics, SpriteSheet::warnings));
    }
    let mut levels = 0;
    for path in assets.find_levels(&paths) {
        let names = assets.unloaded().level_names(&path).inspect_err(|failure| report.add(failure.diagnostics()));
        levels += names.as_ref().map_or(1, Vec::len);
        for name in names.iter().flatten() {
            let outcome = assets.unloaded().level_in(&path, name);
            report.add(outcome.as_ref().map_or_else(Error::diagnostics, Level::warnings));
            // Only errors are told of a shipped game, whose files are not on the disk.
            if let Some(level) = outcome.ok().filter(|_| report.tells_warnings) {
                report.add(&file_properties::missing(&level));
            }
        }
    }
    for failure in sounds.iter().filter_map(|path| assets.unloaded().check_sound(path).err()) {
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
