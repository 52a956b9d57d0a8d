//! `kineo add`: copies what a game needs from a download, and writes down what it worked out.

mod archive;
mod character;
mod choice;
mod contents;
mod names;
mod sheet;
mod staging;

use std::fs;
use std::path::{Path, PathBuf};

use self::choice::Choice;
use self::contents::{Contents, Kind, Reader, Thing};
use self::sheet::Adder;
use self::staging::{absolute, copy, copy_tree};
use crate::commands::errors::{failure, unreadable};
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
    let download = fs::canonicalize(&args.path).map_err(|error| unreadable(&args.path, error))?;
    if download.is_dir() && fs::canonicalize(".").is_ok_and(|game| game.starts_with(&download)) {
        return Err(failure(
            &args.path,
            "this folder holds the game itself",
            "run `kineo add` in the game's folder, on a download",
        ));
    }
    check_is_not_below_a_game()?;
    let scratch = tempfile::Builder::new().prefix(".kineo-add-").tempdir_in(".");
    let scratch = scratch.map_err(|error| {
        failure(Path::new("."), format!("nothing can be written here: {error}"), "run `kineo add` in the game's folder")
    })?;
    let scratch = Path::new(scratch.path().file_name().unwrap_or_default());

    let is_archive = download.is_file() && archive::is_zip(&args.path)?;
    let unpacked = scratch.join("unpacked").join(download.file_name().unwrap_or_default());
    if is_archive {
        archive::unpack(&args.path, &unpacked)?;
    }
    let path = if is_archive { &unpacked } else { &args.path };
    let name = names::of_download(&download);
    let options = args.cutting.options();
    let mut contents = Reader { path, name: &name, options: &options, scratch: &scratch.join("sheets") }.read();
    if is_archive {
        contents.confine_to(scratch);
    }
    // Files that were unpacked are named by their place in the archive.
    let shown = |text: String| text.replace(&*unpacked.to_string_lossy(), &args.path.to_string_lossy());
    for problem in &contents.problems {
        // While anything else can be added, a file that does not load is only passed over.
        let text = if contents.things.is_empty() {
            problem.to_string()
        } else {
            format!("warning: passed over {}", problem.summary())
        };
        console::tell(shown(text + "\n"));
    }

    let mut left_out = choice::keep_chosen(&mut contents.things, &args.choice, &args.path)?;
    // The main character is printed last, where it stays in view.
    contents.things.sort_by_cached_key(|thing| thing.is_character().then(|| thing.rank()));
    let staged = scratch.join("game");
    let adder = Adder { staged: &staged, options: &options, faces_left: args.faces_left };
    let mut report = stage(&contents.things, &adder, args.choice.name.as_ref().unwrap_or(&name))?;
    let licence_folder = staging::copy_beside_others(&contents.licences, &staged, &format!("assets/licenses/{name}"))?;
    staging::commit(&staged)?;

    left_out.extend(closing_notes(&contents, path, &licence_folder));
    report.push(left_out.join("\n"));
    console::print(shown(report.join("\n\n")))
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
fn stage(things: &[Thing], adder: &Adder<'_>, download: &str) -> kineo::Result<Vec<String>> {
    let staged = adder.staged;
    let mut report = Vec::new();
    // Levels keep their places among each other, since they share tilesets and may name each other.
    let levels = things.iter().filter(|thing| matches!(thing.kind, Kind::Level(_)));
    let level_folder = format!("assets/levels/{download}");
    let level_root = copy_tree(&Vec::from_iter(levels.flat_map(Thing::files).cloned()), &staged.join(&level_folder))?;
    for thing in things {
        let name = &thing.name;
        let (added, lines) = match &thing.kind {
            Kind::Sheet(sheet) => (format!("sprites/{name}.json"), adder.add(sheet, name)?),
            Kind::Level(_) => {
                let file = absolute(&thing.origin)?;
                let inner = file.strip_prefix(&level_root).unwrap_or(&file).to_string_lossy().replace('\\', "/");
                let added = format!("{level_folder}/{inner}");
                let lines = vec![
                    format!("Try it: kineo play {added:?} says what to set in the editor, if anything."),
                    format!("Use it: let level = world.level({added:?})?; // in `src/lib.rs` of a new game"),
                ];
                (added, lines)
            }
            Kind::Sound => {
                let ending = thing.origin.extension().unwrap_or_default().to_ascii_lowercase();
                let added = format!("assets/sounds/{name}.{}", ending.display());
                copy(&thing.origin, &staged.join(&added))?;
                (added, vec![format!("Use it: world.play_sound({name:?}); or world.play_music({name:?});")])
            }
            Kind::Font(files) => {
                let root = copy_tree(files, &staged.join("assets/fonts"))?;
                let file = absolute(&thing.origin)?;
                let added = format!("assets/fonts/{}", file.strip_prefix(root).unwrap_or(&file).display());
                (added.clone(), vec![format!("Use it: let font = world.assets().load_font({added:?})?;")])
            }
        };
        report.push(format!("{added}, from {}\n  {}", printable(&thing.origin.to_string_lossy()), lines.join("\n  ")));
    }

    Ok(report)
}

/// What was left out, where the licence is, and what to do next. `root` is the download's folder.
fn closing_notes(contents: &Contents, root: &Path, licence_folder: &str) -> Vec<String> {
    let mut notes = Vec::new();
    let file_names = |files: &[PathBuf]| {
        names::listed(files.iter().map(|file| file.strip_prefix(root).unwrap_or(file).to_string_lossy().into_owned()))
    };
    for (files, what) in [(&contents.previews, "as previews"), (&contents.copies, "as other copies of the same things")]
    {
        notes.extend((!files.is_empty()).then(|| format!("Left out {what}: {}.", file_names(files))));
    }
    notes.push(match &contents.licences[..] {
        [] => "No licence came with it. Check where you got it that your game may use it.".into(),
        files => format!("Its licence is in {licence_folder}/: {}. Read it before you ship.", file_names(files)),
    });
    if let Some(sheet) = contents.things.iter().rfind(|thing| matches!(thing.kind, Kind::Sheet(_))) {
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
