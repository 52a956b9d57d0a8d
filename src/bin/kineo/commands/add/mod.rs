//! `kineo add`: copies what a game needs from a download, and writes down what it worked out.

mod archive;
mod character;
mod contents;
mod names;
mod sheet;
mod staging;

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use kineo::Diagnostic;

use self::contents::{Contents, Kind, Reader, Thing};
use self::sheet::Adder;
use self::staging::{absolute, copy, copy_tree, shared_folder};
use crate::commands::errors::{failure, unreadable};
use crate::commands::sheet_args::Cutting;
use crate::console::{self, count, printable};

/// How many files or names a message lists.
const LISTED: usize = 12;

#[derive(clap::Args)]
pub struct Args {
    /// A file, a folder or a zip archive
    path: PathBuf,
    /// Add only its main character, or what `--pick` names, under this name
    #[arg(long = "as", value_name = "NAME", value_parser = names::chosen)]
    name: Option<String>,
    /// Add only the thing that would get this name
    #[arg(long, value_name = "NAME")]
    pick: Option<String>,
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

    let mut left_out = choose(args, &mut contents)?;
    let staged = scratch.join("game");
    let adder = Adder { staged: &staged, options: &options, faces_left: args.faces_left };
    let mut report = Vec::new();
    // Levels keep their places among each other, since they share tilesets and may name each other.
    let levels = contents.things.iter().filter(|thing| matches!(thing.kind, Kind::Level(_)));
    let level_folder = format!("assets/levels/{}", args.name.as_ref().unwrap_or(&name));
    let level_root = copy_tree(&Vec::from_iter(levels.flat_map(Thing::files).cloned()), &staged.join(&level_folder))?;
    for thing in &contents.things {
        let name = &thing.name;
        let (added, lines) = match &thing.kind {
            Kind::Sheet(sheet) => (format!("sprites/{name}.json"), adder.add(sheet, name)?),
            Kind::Level(_) => {
                let file = absolute(&thing.origin)?;
                let inner = file.strip_prefix(&level_root).unwrap_or(&file).to_string_lossy().replace('\\', "/");
                let added = format!("{level_folder}/{inner}");
                let lines = vec![
                    format!("Try it: kineo play {added:?} says what to set in the editor, if anything."),
                    format!("Use it: let level = world.level({added:?})?;"),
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

    let licence_folder = staging::copy_beside_others(&contents.licences, &staged, &format!("assets/licenses/{name}"))?;
    staging::commit(&staged)?;

    let file_names = |files: &[PathBuf]| {
        let root = if path.is_dir() { path.clone() } else { shared_folder(files.iter().map(PathBuf::as_path)) };
        listed(files.iter().map(|file| file.strip_prefix(&root).unwrap_or(file).to_string_lossy().into_owned()))
    };
    for (files, what) in [(&contents.previews, "as previews"), (&contents.copies, "as other copies of the same things")]
    {
        left_out.extend((!files.is_empty()).then(|| format!("Left out {what}: {}.", file_names(files))));
    }
    left_out.push(match &contents.licences[..] {
        [] => "No licence came with it. Check where you got it that your game may use it.".into(),
        files => format!("Its licence is in {licence_folder}/: {}. Read it before you ship.", file_names(files)),
    });
    if let Some(sheet) =
        contents.things.iter().filter(|it| matches!(it.kind, Kind::Sheet(_))).rev().max_by_key(|it| it.rank())
    {
        let file = format!("sprites/{}.json", sheet.name);
        left_out
            .push(format!("Correct any guess with `kineo view {file}`, and try it with `kineo play --sprite {file}`."));
    }
    report.push(left_out.join("\n"));
    console::print(shown(report.join("\n\n")))
}

/// Keeps the things that are to be added, under their final names. Returns a sentence about each set that is not.
fn choose(args: &Args, contents: &mut Contents) -> kineo::Result<Vec<String>> {
    let things = &mut contents.things;
    if things.is_empty() {
        let help = "kineo reads sheets, images, Tiled and LDtk levels, sounds and fonts";
        return Err(failure(&args.path, "there is nothing here that can be added", help));
    }
    let names_of = |things: &[Thing]| listed(things.iter().map(|thing| thing.name.clone()));
    let mut notes = Vec::new();
    if let Some(picked) = &args.pick {
        let help = format!("it holds {}", names_of(things));
        things.retain(|thing| thing.name.eq_ignore_ascii_case(picked));
        if things.is_empty() {
            return Err(failure(&args.path, format!("nothing here would be named `{}`", printable(picked)), help));
        }
    }
    if let Some(name) = &args.name {
        let rank = |thing: &Thing| (thing.name.eq_ignore_ascii_case(name), thing.rank());
        let main = (0..things.len()).rev().max_by_key(|&index| rank(&things[index])).unwrap_or(0);
        let main = Thing { name: name.clone(), ..things.remove(main) };
        notes.extend(
            (!things.is_empty()).then(|| format!("It also holds {}. Add one with `--pick NAME`.", names_of(things))),
        );
        *things = vec![main];
    }

    let [sheets, sounds] = ["sprites", "assets/sounds"].map(stems_in);
    let taken = Vec::from_iter(things.extract_if(.., |thing| match thing.kind {
        Kind::Sheet(_) => sheets.contains(&thing.name.to_lowercase()),
        Kind::Sound => sounds.contains(&thing.name.to_lowercase()),
        _ => false,
    }));
    let help = if args.name.is_some() {
        "give `--as` another name"
    } else {
        "add one under another name with `--pick NAME --as OTHER`"
    };
    if things.is_empty() {
        let message = format!("the game has {} already, and nothing is replaced", names_of(&taken));
        return Err(Diagnostic::error(message).in_file(&args.path).with_help(help).into());
    }
    notes.extend(
        (!taken.is_empty()).then(|| format!("Left out, as the game has those names: {}; {help}.", names_of(&taken))),
    );
    Ok(notes)
}

/// The names, in lower case, by which a game would load the entries of a folder.
fn stems_in(folder: &str) -> HashSet<String> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let names = entries.map(|entry| entry.file_name().to_string_lossy().to_lowercase());
    names.map(|name| name.split('.').next().unwrap_or_default().into()).collect()
}

fn listed(names: impl ExactSizeIterator<Item = String>) -> String {
    let more = names.len().saturating_sub(LISTED);
    let shown = Vec::from_iter(names.take(LISTED).map(|name| format!("`{}`", printable(&name)))).join(", ");
    if more == 0 { shown } else { format!("{shown} and {}", count(more, "other")) }
}
