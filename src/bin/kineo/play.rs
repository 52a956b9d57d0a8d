//! `kineo play`: the bundled game.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::{Arg, ArgAction, ArgMatches, Command, FromArgMatches, value_parser};
use kineo::{App, Diagnostic};

use crate::sheet_args::Cutting;
use crate::{console, game};

const TOUR: &str = "assets/tour.inputs";

#[derive(clap::Args, Default)]
pub struct Args {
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
        match game::app().with_flags_from(&flags) {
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
    game::app().with_flags_from(flags)?.run(move |world| {
        let hero = sprite.as_ref().map_or_else(|| world.sheet("hero"), |path| world.assets().load(path, &options))?;
        game::build(world, &hero)
    })
}

/// With no display, shows the game as a GIF of a scripted run.
fn tour(args: &Args, why: &kineo::Error) -> kineo::Result {
    why.diagnostics().iter().for_each(|problem| console::tell(format_args!("note: {}", problem.message())));
    let names = std::iter::once("kineo.gif".into()).chain((2..10_000).map(|number| format!("kineo-{number}.gif")));
    let gif: String = { names }.find(|name: &String| !Path::new(name).exists()).unwrap_or_default();
    start(args, &["--headless", "--inputs", TOUR, "--gif", &gif].map(OsString::from))?;
    console::print(format_args!("With no display, a short scripted run was played headless and saved as {gif}"))
}
