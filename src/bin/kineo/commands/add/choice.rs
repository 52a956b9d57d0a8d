//! Chooses which of a download's things are added, by the flags and by the names that the game has already.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use kineo::Diagnostic;

use super::names::{self, listed};
use super::thing::{Kind, Thing};
use crate::commands::errors::failure;
use crate::console::printable;

#[derive(clap::Args)]
pub struct Choice {
    /// Add only its main character, or what `--pick` names, under this name
    #[arg(long = "as", value_name = "NAME", value_parser = names::chosen)]
    pub name: Option<String>,
    /// Add only the thing that would get this name
    #[arg(long, value_name = "NAME")]
    pick: Option<String>,
}

/// Keeps the things that are to be added, under their final names. Returns a sentence about each set that is not.
pub fn keep_chosen(things: &mut Vec<Thing>, args: &Choice, download: &Path) -> kineo::Result<Vec<String>> {
    if things.is_empty() {
        let help = "kineo reads sheets, images, Tiled and LDtk levels, sounds and fonts";
        return Err(failure(download, "there is nothing here that can be added", help));
    }
    let names_of = |things: &[Thing]| listed(things.iter().map(|thing| thing.name.clone()));
    let mut notes = Vec::new();
    if let Some(picked) = &args.pick {
        let help = format!("it holds {}", names_of(things));
        things.retain(|thing| thing.name.eq_ignore_ascii_case(picked));
        if things.is_empty() {
            return Err(failure(download, format!("nothing here would be named `{}`", printable(picked)), help));
        }
    }
    if let Some(name) = &args.name {
        let rank = |thing: &Thing| (thing.name.eq_ignore_ascii_case(name), thing.rank);
        let main = (0..things.len()).rev().max_by_key(|&index| rank(&things[index])).unwrap_or(0);
        let main = things.remove(main);
        if !things.is_empty() && !main.is_character() {
            notes.push(format!("Nothing in it was seen to be a character, so `{}` was taken.", main.name));
        }
        let main = Thing { name: name.clone(), ..main };
        notes.extend(
            (!things.is_empty()).then(|| format!("It also holds {}. Add one with `--pick NAME`.", names_of(things))),
        );
        *things = vec![main];
    }

    let [sheets, sounds] = ["sprites", "assets/sounds"].map(files_by_name);
    let in_the_way = |thing: &Thing| match thing.kind {
        Kind::Sheet(..) => sheets.get(&thing.name.to_lowercase()),
        Kind::Sound => sounds.get(&thing.name.to_lowercase()),
        _ => None,
    };
    let taken = Vec::from_iter(things.extract_if(.., |thing| in_the_way(thing).is_some()));
    let files = listed(Vec::from_iter(taken.iter().filter_map(in_the_way).flatten().cloned()).into_iter());
    let other_name = if args.name.is_some() { "`--as` another name" } else { "`--pick NAME --as OTHER`" };
    let help = format!("to use that name, first delete or rename {files}; or give {other_name}");
    if things.is_empty() {
        let message = format!("the game has {} already, and nothing is replaced", names_of(&taken));
        return Err(Diagnostic::error(message).in_file(download).with_help(help).into());
    }
    notes.extend(
        (!taken.is_empty()).then(|| format!("Left out, as the game has those names: {}; {help}.", names_of(&taken))),
    );
    Ok(notes)
}

/// The paths of a folder's entries, by the name in lower case that would load them.
fn files_by_name(folder: &str) -> BTreeMap<String, BTreeSet<String>> {
    let mut files = BTreeMap::<_, BTreeSet<_>>::new();
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let file = entry.file_name().to_string_lossy().into_owned();
        let name = file.split('.').next().unwrap_or_default().to_lowercase();
        files.entry(name).or_default().insert(format!("{folder}/{file}"));
    }
    files
}
