//! `kineo add`: copies what a game needs from a download, and writes down what it worked out.

mod archive;
mod character;
mod choice;
mod contents;
mod download;
mod joining;
mod level;
mod level_sidecar;
mod names;
mod scratch;
mod sheet;
mod skeleton;
mod staging;
mod thing;

use std::fs;
use std::path::{Path, PathBuf};

use self::choice::Choice;
use self::contents::Contents;
use self::download::Download;
use self::scratch::Scratch;
use self::staging::{Stage, absolute, shared_folder};
use self::thing::{Kind, Thing};
use crate::commands::errors::{failure, main_problem, unreadable};
use crate::commands::sheet_args::Cutting;
use crate::console::{self, printable};

#[derive(clap::Args)]
pub struct Args {
    /// A file, a folder or a zip archive
    path: PathBuf,
    #[command(flatten)]
    choice: Choice,
    /// The art looks left
    #[arg(long)]
    faces_left: bool,
    #[command(flatten)]
    cutting: Cutting,
}

pub fn run(args: &Args) -> kineo::Result {
    let given = fs::canonicalize(&args.path).map_err(|error| unreadable(&args.path, error))?;
    if fs::canonicalize(".").is_ok_and(|game| game.starts_with(&given)) {
        return Err(failure(
            &args.path,
            "this folder holds the game itself",
            "run `kineo add` in the game's folder, on a download",
        ));
    }
    check_is_not_below_a_game()?;
    let scratch = Scratch::new().map_err(|error| {
        failure(Path::new("."), format!("nothing can be written here: {error}"), "run `kineo add` in the game's folder")
    })?;
    let download = Download::open(&args.path, &scratch)?;
    let mut contents = Contents::of(&download, &args.cutting.options(), &scratch);
    for error in &contents.failures {
        // While anything else can be added, a file that does not load is only passed over.
        match contents.things.is_empty() {
            true => console::tell(format_args!("{error}\n")),
            false => console::tell(format_args!("warning: passed over {}", main_problem(error).summary())),
        }
    }

    let mut notes = choice::keep_chosen(&mut contents.things, &args.choice, &args.path)?;
    // The main character is printed last, where it stays in view.
    contents.things.sort_by_key(|thing| thing.is_character().then_some(thing.rank));
    let mut stage = Stage::new(scratch.join("game"));
    let mut report = stage_things(&mut stage, &contents.things, &download, args)?;
    let licences = contents.licences.iter().map(|file| download.on_disk(file)).collect();
    let licence_folder = stage.copy_beside_others(licences, &format!("assets/licenses/{}", download.name))?;
    stage.commit()?;

    notes.extend(closing_notes(&contents, &download, &licence_folder));
    report.push(notes.join("\n"));
    console::print(report.join("\n\n"))
}

/// In a game's `sprites` folder, the files would go into `sprites/sprites`.
fn check_is_not_below_a_game() -> kineo::Result {
    let here = fs::canonicalize(".").unwrap_or_default();
    let is_game_folder = |folder: &&Path| ["sprites", "assets", "src"].iter().any(|name| folder.ends_with(name));
    let game =
        here.ancestors().filter(is_game_folder).filter_map(Path::parent).find(|it| it.join("Cargo.toml").exists());
    match game.filter(|_| !Path::new("Cargo.toml").exists()) {
        Some(game) => {
            Err(failure(&here, "this is a folder inside a game", format!("run `kineo add` in `{}`", game.display())))
        }
        None => Ok(()),
    }
}

/// Puts each thing's files where they will be in the game, and returns a paragraph about each.
fn stage_things(stage: &mut Stage, things: &[Thing], download: &Download, args: &Args) -> kineo::Result<Vec<String>> {
    let mut report = Vec::new();
    let on_disk = |file: &PathBuf| download.on_disk(file);
    // Levels keep their places among each other, since they share tilesets and may name each other.
    let levels = things.iter().map(|thing| &thing.kind).filter(|kind| matches!(kind, Kind::Level(_)));
    let level_folder = format!("assets/levels/{}", args.choice.name.as_ref().unwrap_or(&download.name));
    let level_root = stage.copy_tree(levels.flat_map(Kind::files).map(on_disk), Path::new(&level_folder))?;
    // The path of a thing's file, from the folder that it was copied from.
    let inner = |thing: &Thing, root: &Path| {
        let file = absolute(&on_disk(&thing.origin))?;
        kineo::Result::Ok(file.strip_prefix(root).unwrap_or(&file).to_string_lossy().replace('\\', "/"))
    };
    for thing in things {
        let name = &thing.name;
        let (added, lines) = match &thing.kind {
            Kind::Sheet(sheet, _) if sheet.is_skeleton() => {
                (format!("sprites/{name}.json"), skeleton::add(stage, name, sheet, download, args.faces_left)?)
            }
            Kind::Sheet(sheet, character) => {
                (format!("sprites/{name}.json"), sheet::add(stage, name, sheet, character.as_ref(), args.faces_left)?)
            }
            Kind::Level(_) => {
                let added = format!("{level_folder}/{}", inner(thing, &level_root)?);
                let lines = level::add(stage, &added)?;
                (added, lines)
            }
            Kind::Sound => {
                let ending = thing.origin.extension().unwrap_or_default().to_ascii_lowercase();
                let added = format!("assets/sounds/{name}.{}", ending.display());
                stage.copy(&on_disk(&thing.origin), Path::new(&added))?;
                (added, vec![format!("Use it: world.play_sound({name:?}); or world.play_music({name:?});")])
            }
            Kind::Font(files) => {
                let root = stage.copy_tree(files.iter().map(on_disk), Path::new("assets/fonts"))?;
                let added = format!("assets/fonts/{}", inner(thing, &root)?);
                (added.clone(), vec![format!("Use it: let font = world.assets().load_font({added:?})?;")])
            }
        };
        let origin = printable(&thing.origin.to_string_lossy());
        report.push(format!("{}, from {origin}\n  {}", printable(&added), lines.join("\n  ")));
    }

    Ok(report)
}

/// What was left out, where the licence is, and what to do next.
fn closing_notes(contents: &Contents, download: &Download, licence_folder: &str) -> Vec<String> {
    let mut notes = Vec::new();
    let file_names = |files: &[PathBuf], folder: &Path| {
        names::listed(files.iter().map(|file| file.strip_prefix(folder).unwrap_or(file).to_string_lossy().into_owned()))
    };
    for (files, what) in [(&contents.previews, "as previews"), (&contents.copies, "as other copies of the same things")]
    {
        notes.extend((!files.is_empty()).then(|| format!("Left out {what}: {}.", file_names(files, &download.path))));
    }
    notes.push(match &contents.licences[..] {
        [] => "No licence came with it. Check where you got it that your game may use it.".into(),
        files => {
            let copies = file_names(files, &shared_folder(files.iter().map(PathBuf::as_path)));
            format!("Its licence is in {licence_folder}/: {copies}. Read it before you ship.")
        }
    });
    if let Some(sheet) = contents.things.iter().rfind(|thing| matches!(thing.kind, Kind::Sheet(..))) {
        notes.push(format!("Correct any guess in the viewer, as with `kineo view sprites/{}.json`.", sheet.name));
        notes.extend(
            sheet.is_character().then(|| format!("Try it with `kineo play --sprite sprites/{}.json`.", sheet.name)),
        );
    }
    if !Path::new("Cargo.toml").exists() {
        notes.push("This folder has no `Cargo.toml`, so it may not be your game's. `kineo new` makes one.".into());
    }
    notes
}
