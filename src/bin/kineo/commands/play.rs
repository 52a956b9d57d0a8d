//! `kineo play`: the bundled game, or any level.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::{Arg, ArgAction, ArgMatches, Command, FromArgMatches, value_parser};
use kineo::{App, Assets, Diagnostic, Level, LoadOptions};

use crate::commands::explore::Measure;
use crate::commands::sheet_args::Cutting;
use crate::commands::{explore, level_args, trace};
use crate::{console, game};

/// The first quarter of a minute of the winning run.
const TOUR: [&str; 5] = ["--headless", "--inputs", "assets/playthrough.inputs", "--ticks", "900"];

#[derive(clap::Args, Default)]
pub struct Args {
    /// A Tiled map or an LDtk project to run around in
    #[arg(value_name = "LEVEL")]
    file: Option<PathBuf>,
    /// That level of an LDtk project, not the first
    #[arg(long, value_name = "NAME", requires = "file")]
    level: Option<String>,
    /// Write where the hero is, as a line of JSON for each tick
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// Play as this sheet, in any format
    #[arg(long, value_name = "SHEET")]
    sprite: Option<PathBuf>,
    #[command(flatten)]
    cutting: Cutting,
    #[command(flatten)]
    flags: GameFlags,
}

/// The flags of every game. clap lists and collects them, and the library reads them.
#[derive(Default)]
struct GameFlags(Vec<OsString>);

impl clap::Args for GameFlags {
    fn augment_args(command: Command) -> Command {
        command.args(App::FLAGS.iter().map(|&(name, value, help)| match value {
            Some(value) => Arg::new(name).long(name).help(help).value_name(value).value_parser(value_parser!(OsString)),
            None => Arg::new(name).long(name).help(help).action(ArgAction::SetTrue),
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for GameFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = App::FLAGS.iter().flat_map(|&(name, value, _)| {
            let flag = OsString::from(format!("--{name}"));
            match value {
                Some(_) => matches.get_one::<OsString>(name).map(|value| vec![flag, value.clone()]),
                None => matches.get_flag(name).then(|| vec![flag]),
            }
        });
        let flags: Vec<_> = given.flatten().collect();
        match App::new("", 1, 1).with_flags_from(&flags) {
            Ok(_) => Ok(Self(flags)),
            Err(error) => {
                let causes: Vec<_> = error.diagnostics().iter().map(Diagnostic::summary).collect();
                Err(clap::Error::raw(clap::error::ErrorKind::ValueValidation, causes.join("\n")))
            }
        }
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|flags| *self = flags)
    }
}

pub fn run(args: &Args) -> kineo::Result {
    // A file that is there may yet be mended while the window waits; a mistyped path will not be.
    if let Some(path) = args.sprite.as_ref().filter(|path| !path.exists()) {
        args.cutting.load(path)?;
    }
    match start(args, &args.flags.0) {
        Err(error) if error.is_no_display() && args.flags.0.is_empty() => tour(args, &error),
        outcome => outcome,
    }
}

fn start(args: &Args, flags: &[OsString]) -> kineo::Result {
    let (sprite, options) = (args.sprite.clone(), args.cutting.options());
    let (file, name) = (args.file.clone(), args.level.clone());
    let assets = game::assets();
    let level = file.as_ref().map(|path| load_level(&assets, path, name.as_deref())).transpose()?.flatten();
    let title = level.as_ref().map_or(game::TITLE.into(), |level| format!("kineo: {}", level.name()));
    let mut app =
        game::app(&title, Measure::of(level.as_ref()).resolution()).with_assets(assets).with_development_aids(true);
    if let Some(path) = &args.trace {
        app = app.with_trace(path, trace::line, trace::is_at);
    }
    app.with_flags_from(flags)?.run(move |world| {
        let hero =
            sprite.as_ref().map_or_else(|| world.sheet("hero"), |path| world.assets().load_sheet(path, &options))?;
        match &file {
            Some(path) => explore::build(world, &level_args::pick(world.assets(), path, name.as_deref())?, &hero),
            None => game::build(world, &hero),
        }
    })
}

/// `None` for a level that is broken, which may yet be mended while the window waits.
fn load_level(assets: &Assets, path: &Path, name: Option<&str>) -> kineo::Result<Option<Level>> {
    match level_args::pick(assets, path, name) {
        Err(_) if name.is_none() && level_args::is_level(path) => Ok(None),
        Err(_) if path.exists() && assets.load_sheet(path, &LoadOptions::new()).is_ok() => {
            let problem = Diagnostic::error("this is a sheet, not a level").in_file(path);
            Err(problem.with_help("to play as it, put `--sprite` before it").into())
        }
        outcome => outcome.map(Some),
    }
}

/// With no display, shows the game as a GIF of a scripted run.
fn tour(args: &Args, why: &kineo::Error) -> kineo::Result {
    why.diagnostics().iter().for_each(|problem| console::tell(format_args!("note: {}", problem.message())));
    let names = std::iter::once("kineo.gif".into()).chain((2..10_000).map(|number| format!("kineo-{number}.gif")));
    let gif: String = { names }.find(|name: &String| Path::new(name).symlink_metadata().is_err()).unwrap_or_default();
    start(args, &Vec::from_iter(TOUR.into_iter().chain(["--gif", &gif]).map(OsString::from)))?;
    console::print(format_args!("With no display, a short scripted run was played headless and saved as {gif}"))
}
