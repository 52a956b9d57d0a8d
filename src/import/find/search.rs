//! Chooses the file to open for a sheet's name or path.

use std::path::{Path, PathBuf};

use super::file_name::{Kind, SKELETON_SUFFIX, fold, kind_of, name_of, stem_and_kind, stem_of};
use super::label::Label;
use super::suggest::{in_sub_folder, nearest_path, sheet_names};
use crate::base::error::{Diagnostic, nearest, suggest};
use crate::base::sorting;
use crate::import::document::{Document, Place};
use crate::import::source::check_listable;
use crate::import::{Entry, Loader, Outcome, folder_of};

/// Where a game keeps the sheets that it loads by name.
pub(super) const SPRITES_FOLDER: &str = "sprites";

/// A path that a name could mean.
struct Candidate {
    rank: Rank,
    path: PathBuf,
}

/// The lowest rank wins. Any file on disk beats all built-in ones, so an old descriptor never cuts a new image.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    is_built_in: bool,
    matched_by: Match,
    differs_in_case: bool,
}

/// How a candidate matches the name `hero`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Match {
    /// `hero.json`, or a folder `hero`.
    Stem(Kind),
    /// `hero_ske.json`, or its sidecar.
    Skeleton(Kind),
    /// `hero_strip8.png` or `hero (32x32).png`.
    Label,
    /// `hero_1.png`, `hero_2.png` and so on.
    Sequence,
}

/// Finds a sheet in `sprites/`. `hero` is the best of `sprites/hero.*`, and `enemies/bat.xml` is exactly that file.
pub(crate) fn by_name(loader: &mut Loader<'_>, name: &str) -> Outcome<PathBuf> {
    let (sub_folder, stem) = name.rsplit_once(['/', '\\']).unwrap_or(("", name));
    let wanted = format!("{SPRITES_FOLDER}/{sub_folder}");
    for folder in Path::new(&wanted.replace('\\', "/")).ancestors().filter(|it| it.starts_with(SPRITES_FOLDER)) {
        check_listable(loader.source, folder)?;
    }
    let folders = &loader.folders;
    let found =
        folders.follow(Path::new(""), &wanted).and_then(|(folder, _)| Some((folders.listing(&folder)?, folder)));
    let Some((listing, folder)) = found else {
        let message = format!("there is no sheet `{name}`, because there is no folder `{wanted}`");
        let near = nearest_path(folders, &Path::new(SPRITES_FOLDER).join(name.replace('\\', "/")));
        let help = match near.filter(|_| folders.listing(Path::new(SPRITES_FOLDER)).is_some()) {
            Some(near) => format!("did you mean `{near}`?"),
            None => "make that folder where the game is started from".into(),
        };
        return Err(Diagnostic::error(message).with_help(help));
    };

    let candidates = candidates(loader, &folder, stem);
    let Some(best) = candidates.first() else {
        if let Some(entry) = listing.find(stem) {
            return Ok(through_sidecar(loader, &folder.join(&entry.name)));
        }
        let message = format!("there is no sheet `{stem}` in `{}`", folder.display());
        let mut known = sheet_names(&listing);
        if nearest(stem, known.iter().map(String::as_str)).is_none() {
            known.extend(in_sub_folder(folders, &folder, stem));
        }
        return Err(Diagnostic::error(message).with_help(suggest(stem, known.iter().map(String::as_str))));
    };
    if let Some(second) = candidates.get(1).filter(|second| second.rank == best.rank) {
        let message = format!("`{name}` could also mean `{}`; this file was used", name_of(&second.path));
        let help = "remove one, or ask for the name with its ending";
        loader.warn(&Place::file(&best.path), || Diagnostic::warning(message).with_help(help));
    }
    // The sidecar of `hero_strip8.png` may be `hero_strip8.kineo.json`, which is no candidate for `hero`.
    Ok(if best.rank.matched_by == Match::Label { through_sidecar(loader, &best.path) } else { best.path.clone() })
}

/// The files in `folder` that `name` could mean, best first.
fn candidates(loader: &Loader<'_>, folder: &Path, name: &str) -> Vec<Candidate> {
    let Some(listing) = loader.folders.listing(folder) else { return Vec::new() };
    let folded = fold(name);
    let candidate = |entry: &Entry| {
        let (stem, kind) = stem_and_kind(entry)?;
        let matched_by = if fold(stem) == folded { Match::Stem(kind) } else { Match::Label };
        let path = folder.join(&entry.name);
        let differs_in_case = matched_by != Match::Label && stem != name;
        Some(Candidate {
            rank: Rank { is_built_in: loader.source.is_built_in(&path), matched_by, differs_in_case },
            path,
        })
    };
    let mut candidates: Vec<_> = listing.with_stem(name).into_iter().filter_map(candidate).collect();
    let of_skeleton = listing.with_stem(&format!("{name}{SKELETON_SUFFIX}")).into_iter().filter_map(|entry| {
        let (_, kind @ (Kind::Sidecar | Kind::Descriptor)) = stem_and_kind(entry)? else { return None };
        let Candidate { rank, path } = candidate(entry)?;
        Some(Candidate { rank: Rank { matched_by: Match::Skeleton(kind), ..rank }, path })
    });
    candidates.extend(of_skeleton);
    let path = folder.join(name);
    if let Some(first) = loader.folders.image_sequence(&path).first() {
        let is_built_in = loader.source.is_built_in(first);
        let rank = Rank { is_built_in, matched_by: Match::Sequence, differs_in_case: false };
        candidates.push(Candidate { rank, path });
    }
    sorting::sort_by_key(&mut candidates, |candidate| candidate.rank);
    candidates
}

/// The path that the name of `sidecar` would load if the sidecar were not there.
pub(crate) fn likely_source(loader: &Loader<'_>, sidecar: &Path) -> Option<PathBuf> {
    let candidates = candidates(loader, folder_of(sidecar), stem_of(sidecar));
    let is_other = |it: &Candidate| it.rank.matched_by != Match::Stem(Kind::Sidecar) && it.path != sidecar;
    candidates.into_iter().find(is_other).map(|candidate| candidate.path)
}

/// The sidecar beside `path`, if there is one whose `source` or `image` is that file. Otherwise `path` itself.
///
/// The sidecar of `run_strip8.png` is `run_strip8.kineo.json` or `run.kineo.json`.
pub(crate) fn through_sidecar(loader: &mut Loader<'_>, path: &Path) -> PathBuf {
    let kind = kind_of(path);
    if kind == Some(Kind::Sidecar) {
        return path.into();
    }
    let stem = stem_of(path);
    let label = Some(Label::parse(stem).name).filter(|name| kind == Some(Kind::Image) && name != stem);
    let stems = [stem].into_iter().chain(label.as_deref());
    let mut unused = None;
    for name in stems.flat_map(|stem| ["json", "xml"].map(|ending| format!("{stem}.kineo.{ending}"))) {
        let Some((sidecar, _)) = loader.folders.follow(folder_of(path), &name) else { continue };
        if loader.source.is_built_in(&sidecar) && is_on_disk(loader, path) {
            continue;
        }
        // The sidecar may belong to another sheet, so it must not yet count as one of this sheet's files.
        let document = loader.fork().document(&sidecar);
        match document.and_then(|document| what_it_extends(&document, path)) {
            // A sidecar that is too broken to say what it extends is loaded, so that its error shows.
            Ok(Extends::ThisFile) | Err(_) => return sidecar,
            // A sheet may be exported in several formats, and its sidecar can name only one of them.
            Ok(Extends::AnotherFile) if kind.is_some_and(|kind| kind != Kind::Image) => {}
            Ok(_) => unused = unused.or(Some(sidecar)),
        }
    }
    if let Some(sidecar) = unused {
        let message = format!("`{}` was not used, because it does not name this as its `source`", name_of(&sidecar));
        let help = format!("to use it, load `{}`", sidecar.display());
        loader.warn(&Place::file(path), || Diagnostic::warning(message).with_help(help));
    }
    path.into()
}

enum Extends {
    ThisFile,
    AnotherFile,
    Nothing,
}

/// Whether `sidecar`, whose name matches that of `path`, really extends that file.
fn what_it_extends(sidecar: &Document, path: &Path) -> Outcome<Extends> {
    let root = sidecar.root().record()?;
    let is_this_file = |stated: &str| {
        let name = stated.trim().trim_end_matches(['/', '\\']).rsplit(['/', '\\']).next();
        name.map(fold) == Some(fold(name_of(path)))
    };
    if let Some(source) = root.read("source", |node| node.text())? {
        return Ok(if is_this_file(&source) { Extends::ThisFile } else { Extends::AnotherFile });
    }
    // The sidecar that `kineo convert` writes for an image has `image`, which defaults to the image with its stem.
    let is_default_image = kind_of(path) == Some(Kind::Image) && fold(stem_of(path)) == fold(stem_of(sidecar.path()));
    let is_its_image = root.read("image", |node| node.text())?.map_or(is_default_image, |image| is_this_file(&image));
    Ok(if is_its_image { Extends::ThisFile } else { Extends::Nothing })
}

fn is_on_disk(loader: &Loader<'_>, path: &Path) -> bool {
    let frames = loader.folders.image_sequence(path);
    !loader.source.is_built_in(frames.first().map_or(path, PathBuf::as_path))
}
