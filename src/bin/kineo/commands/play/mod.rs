//! `kineo play`: the bundled game, or any level.

mod game_flags;
mod trace;

use std::path::{Path, PathBuf};

use kineo::tools::{self, Flags, TraceRequest};
use kineo::{Assets, Diagnostic, Level, LoadOptions};

use self::game_flags::GameFlags;
use crate::commands::explore::LevelScale;
use crate::commands::sheet_args::Cutting;
use crate::commands::{explore, level_args};
use crate::{console, game};

/// With no display, this much of the winning run is saved as a GIF: its first 15 seconds.
const DEMO_TICKS: u64 = 900;
const WORDS: [&str; 3] = ["assets/strings", "assets/dialogue", "assets/theme.settings.json"];

#[derive(clap::Args, Default)]
pub struct Args {
    /// A Tiled map or world, or an LDtk project to run around in
    #[arg(value_name = "LEVEL")]
    file: Option<PathBuf>,
    /// That level of a world or a project, not the first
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

pub fn run(args: &Args) -> kineo::Result {
    // A broken file can be mended while the window waits, but a mistyped path cannot, so that fails at once.
    if let Some(path) = args.sprite.as_ref().filter(|path| !path.exists()) {
        args.cutting.load(path)?;
    }
    match start(args, args.flags.0.clone().unwrap_or_default()) {
        Err(error) if error.is_no_display() && args.flags.0.is_none() => save_demo(args, &error),
        outcome => outcome,
    }
}

fn start(args: &Args, mut flags: Flags) -> kineo::Result {
    flags.sprite = args.sprite.clone();
    flags.trace = args.trace.clone().map(|path| TraceRequest { path, describe: trace::line, is_trace: trace::is_at });

    let sprite = args.sprite.clone();
    let options = args.cutting.options();
    let file = args.file.clone();
    let assets = assets();
    let level = file.as_ref().map(|path| load_level(&assets, path, args.level.as_deref())).transpose()?.flatten();
    let other =
        level.as_ref().filter(|_| args.level.is_none()).and_then(|first| explore::level_with_start(&assets, first));
    if let (Some(first), Some(other)) = (&level, &other) {
        let [first, name] = [first.name(), other.name()].map(console::printable);
        console::tell(format_args!(
            "note: `{first}` has no start, so the hero begins in `{name}` (to choose, use `--level`)"
        ));
    }
    let name = other.as_ref().map(|level| level.name().to_owned()).or(args.level.clone());
    let level = other.or(level);
    let title = level.as_ref().map_or(game::TITLE.into(), |level| format!("kineo: {}", level.name()));
    let app =
        game::app(&title, LevelScale::of(level.as_ref()).resolution()).with_assets(assets).with_development_aids(true);
    tools::with_flags(app, flags).run(move |world| {
        let hero = match &sprite {
            Some(path) => world.assets().load_sheet(path, &options)?,
            None => world.sheet("hero")?,
        };
        match &file {
            Some(path) => explore::build(world, &level_args::pick(world.assets(), path, name.as_deref())?, &hero),
            None => game::build(world, &hero),
        }
    })
}

/// In another game's folder, that game's strings and dialogue must not take the place of the bundled game's.
fn assets() -> Assets {
    let is_own_folder =
        ["assets/dialogue/owl.yarn", "assets/levels/meadow.tmx"].iter().all(|it| Path::new(it).exists());
    if is_own_folder { game::assets() } else { tools::with_only_built_in(game::assets(), &WORDS) }
}

/// `None` for a broken level, which can be mended while the window waits.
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
fn save_demo(args: &Args, no_display: &kineo::Error) -> kineo::Result {
    for problem in no_display.diagnostics() {
        console::tell(format_args!("note: {}", problem.message()));
    }
    let mut names = std::iter::once("kineo.gif".into()).chain((2..10_000).map(|number| format!("kineo-{number}.gif")));
    let gif: String = names.find(|name: &String| Path::new(name).symlink_metadata().is_err()).unwrap_or_default();
    let flags = Flags {
        is_headless: true,
        inputs: Some("assets/playthrough.inputs".into()),
        ticks: Some(DEMO_TICKS),
        gif: Some(PathBuf::from(&gif)),
        ..Flags::default()
    };
    start(args, flags)?;
    console::print(format_args!("With no display, a short scripted run was played headless and saved as {gif}"))
}
