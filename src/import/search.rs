//! Chooses which file is the sheet that a name or a path stands for.

use std::path::{Path, PathBuf};

use super::bare::{Label, loose_frames};
use super::document::Place;
use super::file_name::{Kind, classify, fold, kind_of, name_of, stem_of};
use super::locate::Listing;
use super::source::{Entry, folder_of};
use super::{Loader, Outcome};
use crate::error::{Diagnostic, suggest};

pub(super) const FOLDER: &str = "sprites";

/// The name that an entry goes by as a sheet, and how good a claim it has.
fn claim(entry: &Entry) -> Option<(&str, Kind)> {
    if entry.is_folder { Some((&entry.name, Kind::Folder)) } else { classify(&entry.name) }
}

/// `hero` is the best of `sprites/hero.*`, and `enemies/bat.xml` is that very file in `sprites/`.
pub(super) fn by_name(loader: &mut Loader<'_>, name: &str) -> Outcome<PathBuf> {
    let (inner, stem) = name.rsplit_once(['/', '\\']).unwrap_or(("", name));
    let wanted = format!("{FOLDER}/{inner}");
    let found = loader.follow(Path::new(""), &wanted).and_then(|(folder, _)| Some((loader.listing(&folder)?, folder)));
    let Some((listing, folder)) = found else {
        let message = format!("there is no sheet `{name}`, because there is no folder `{wanted}`");
        return Err(Diagnostic::error(message).with_help("make that folder where the game is started from"));
    };

    let folded = fold(stem);
    let claims = listing.entries.iter().filter_map(|entry| Some((claim(entry)?, entry)));
    let mut rivals: Vec<_> = claims.clone().filter(|((claimed, _), _)| fold(claimed) == folded).collect();
    // A file on disk replaces a built-in one of any ending, but a lone image is only the built-in sheet's new art.
    let is_built_in = |entry: &Entry| loader.source.is_built_in(&folder.join(&entry.name));
    let rank = |&((claimed, kind), entry): &((&str, Kind), &Entry)| {
        (kind == Kind::Image, is_built_in(entry), kind, claimed != stem)
    };
    rivals.sort_by_key(rank);
    let is_tie = matches!(&rivals[..], [first, second, ..] if rank(first) == rank(second));

    let Some(&(_, best)) = rivals.first() else {
        if let Some(entry) = listing.find(stem) {
            return Ok(through_sidecar(loader, &folder.join(&entry.name)));
        }
        if let Some(path) = bare_art(loader, &folder, &listing, stem) {
            return Ok(path);
        }
        let mut known: Vec<_> = claims.map(|((claimed, _), _)| claimed).collect();
        known.dedup();
        let message = format!("there is no sheet `{stem}` in `{}`", folder.display());
        return Err(Diagnostic::error(message).with_help(suggest(stem, known)));
    };
    let path = folder.join(&best.name);
    if is_tie {
        warn_of_tie(loader, name, &path, rivals[1].1);
    }
    // A folder never counts as built in, so it outranks the built-in sidecar that extends it.
    Ok(if best.is_folder { through_sidecar(loader, &path) } else { path })
}

/// For `hero`: the image `hero_strip8.png` or `hero (32x32).png`, or the path that stands for `hero_1.png` and so on.
fn bare_art(loader: &mut Loader<'_>, folder: &Path, listing: &Listing, stem: &str) -> Option<PathBuf> {
    let folded = fold(stem);
    let is_labelled = |entry: &&Entry| match claim(entry) {
        Some((claimed, Kind::Image)) => fold(&Label::parse(claimed).name) == folded,
        _ => false,
    };
    let mut labelled = listing.entries.iter().filter(is_labelled);
    let Some(best) = labelled.next() else {
        return Some(folder.join(stem)).filter(|path| !loose_frames(loader, path).is_empty());
    };
    let path = folder.join(&best.name);
    if let Some(other) = labelled.next() {
        warn_of_tie(loader, stem, &path, other);
    }
    Some(through_sidecar(loader, &path))
}

fn warn_of_tie(loader: &mut Loader<'_>, name: &str, used: &Path, other: &Entry) {
    let guess = Diagnostic::warning(format!("`{name}` could also mean `{}`; this file was used", other.name));
    loader.warn(&Place::file(used), || guess.with_help("remove one, or ask for the name with its ending"));
}

/// The sidecar beside `path`, if there is one whose `source` is that file; otherwise `path` itself.
pub(super) fn through_sidecar(loader: &mut Loader<'_>, path: &Path) -> PathBuf {
    if kind_of(path) == Some(Kind::Sidecar) {
        return path.into();
    }
    let mut beside = ["json", "xml"].into_iter().map(|ending| format!("{}.kineo.{ending}", stem_of(path)));
    let Some((sidecar, _)) = beside.find_map(|name| loader.follow(folder_of(path), &name)) else { return path.into() };
    // Another loader looks, since a file that extends something else is not one of this sheet's.
    let extends = Loader::new(loader.source, loader.options).document(&sidecar).and_then(|document| {
        let source = document.root().record()?.read("source", |node| node.text())?.unwrap_or_default();
        Ok(source.trim_end_matches(['/', '\\']).rsplit(['/', '\\']).next().map(fold) == Some(fold(name_of(path))))
    });
    // A sidecar too broken to say what it extends is loaded, so that its error shows.
    if extends.unwrap_or(true) { sidecar } else { path.into() }
}
