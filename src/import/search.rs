//! Chooses which file is the sheet that a name or a path stands for.

use std::path::{Component, Path, PathBuf};

use super::bare::{Label, loose_frames, numbered_images};
use super::document::{Document, Place};
use super::file_name::{Kind, classify, fold, kind_of, name_of, stem_of};
use super::locate::Listing;
use super::sorting;
use super::source::{Entry, check_listable, folder_of};
use super::{Loader, Outcome};
use crate::base::error::{Diagnostic, nearest, suggest};

pub(super) const FOLDER: &str = "sprites";

/// A path that a name could mean.
struct Claim {
    rank: Rank,
    path: PathBuf,
}

/// The least wins. Any file on disk beats all that are built in, so a new image is never cut by an old descriptor.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    is_built_in: bool,
    form: Form,
    is_respelled: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Form {
    Plain(Kind),
    /// `hero_strip8.png` or `hero (32x32).png`.
    Labelled,
    /// `hero_1.png` and so on.
    Frames,
}

/// The name that an entry goes by as a sheet, and how good a claim it has.
fn claim(entry: &Entry) -> Option<(&str, Kind)> {
    if entry.is_folder { Some((&entry.name, Kind::Folder)) } else { classify(&entry.name) }
}

/// `hero` is the best of `sprites/hero.*`, and `enemies/bat.xml` is that very file in `sprites/`.
pub(super) fn by_name(loader: &mut Loader<'_>, name: &str) -> Outcome<PathBuf> {
    let (inner, stem) = name.rsplit_once(['/', '\\']).unwrap_or(("", name));
    let wanted = format!("{FOLDER}/{inner}");
    for folder in Path::new(&wanted.replace('\\', "/")).ancestors().filter(|it| it.starts_with(FOLDER)) {
        check_listable(loader.source, folder)?;
    }
    let found = loader.follow(Path::new(""), &wanted).and_then(|(folder, _)| Some((loader.listing(&folder)?, folder)));
    let Some((listing, folder)) = found else {
        let message = format!("there is no sheet `{name}`, because there is no folder `{wanted}`");
        let near = nearest_path(loader, &Path::new(FOLDER).join(name.replace('\\', "/")));
        let help = match near.filter(|_| loader.listing(Path::new(FOLDER)).is_some()) {
            Some(near) => format!("did you mean `{near}`?"),
            None => "make that folder where the game is started from".into(),
        };
        return Err(Diagnostic::error(message).with_help(help));
    };

    let claims = claims(loader, &folder, &listing, stem);
    let Some(best) = claims.first() else {
        if let Some(entry) = listing.find(stem) {
            return Ok(through_sidecar(loader, &folder.join(&entry.name)));
        }
        let message = format!("there is no sheet `{stem}` in `{}`", folder.display());
        let mut known = sheet_names(&listing);
        if nearest(stem, known.iter().map(String::as_str)).is_none() {
            known.extend(in_sub_folder(loader, &folder, &listing, stem));
        }
        return Err(Diagnostic::error(message).with_help(suggest(stem, known.iter().map(String::as_str))));
    };
    if let Some(second) = claims.get(1).filter(|second| second.rank == best.rank) {
        warn_of_tie(loader, name, &best.path, &second.path);
    }
    // The sidecar of `hero_strip8.png` may be named for the whole stem.
    Ok(if best.rank.form == Form::Labelled { through_sidecar(loader, &best.path) } else { best.path.clone() })
}

/// The files in `folder` that the name `stem` could mean, best first.
fn claims(loader: &mut Loader<'_>, folder: &Path, listing: &Listing, stem: &str) -> Vec<Claim> {
    let (folded, source) = (fold(stem), loader.source);
    let of_entry = |entry: &Entry| {
        let (claimed, kind) = claim(entry)?;
        let form = match kind {
            _ if fold(claimed) == folded => Form::Plain(kind),
            Kind::Image if fold(&Label::parse(claimed).name) == folded => Form::Labelled,
            _ => return None,
        };
        let (path, is_respelled) = (folder.join(&entry.name), form != Form::Labelled && claimed != stem);
        Some(Claim { rank: Rank { is_built_in: source.is_built_in(&path), form, is_respelled }, path })
    };
    let mut claims: Vec<_> = listing.entries.iter().filter_map(of_entry).collect();
    let path = folder.join(stem);
    if let Some(first) = loose_frames(loader, &path).first() {
        let rank = Rank { is_built_in: source.is_built_in(first), form: Form::Frames, is_respelled: false };
        claims.push(Claim { rank, path });
    }
    sorting::sort_by_key(&mut claims, |claim| claim.rank);
    claims
}

/// What the name of `sidecar` would load without it.
pub(super) fn likely_source(loader: &mut Loader<'_>, sidecar: &Path) -> Option<PathBuf> {
    let listing = loader.listing(folder_of(sidecar))?;
    let claims = claims(loader, folder_of(sidecar), &listing, stem_of(sidecar));
    let is_other = |claim: &Claim| claim.rank.form != Form::Plain(Kind::Sidecar) && claim.path != sidecar;
    claims.into_iter().find(is_other).map(|claim| claim.path)
}

/// The names that load something in a folder.
fn sheet_names(listing: &Listing) -> Vec<String> {
    let numbered = numbered_images(listing);
    let named = listing.entries.iter().filter_map(claim).map(|(claimed, kind)| match kind {
        Kind::Image => Label::parse(claimed).name,
        _ => claimed.into(),
    });
    let mut names: Vec<_> = numbered.into_iter().map(|(_, run)| run).chain(named).filter(|it| !it.is_empty()).collect();
    names.sort();
    names.dedup();
    names
}

/// `enemies/bat`, for `bat`.
fn in_sub_folder(loader: &mut Loader<'_>, folder: &Path, listing: &Listing, stem: &str) -> Option<String> {
    listing.entries.iter().filter(|entry| entry.is_folder).find_map(|entry| {
        let names = sheet_names(&*loader.listing(&folder.join(&entry.name))?);
        Some(format!("{}/{}", entry.name, nearest(stem, names.iter().map(String::as_str))?))
    })
}

/// What a path with a mistyped folder was probably meant to be, from that folder on: `héro/run`, for `art/hero/run`.
pub(super) fn nearest_path(loader: &mut Loader<'_>, path: &Path) -> Option<String> {
    let (mut folder, mut mended) = (PathBuf::new(), Vec::new());
    for part in folder_of(path).components() {
        let Component::Normal(typed) = part else {
            folder.push(part);
            continue;
        };
        let (listing, typed) = (loader.listing(&folder)?, typed.to_str()?);
        let mut folders = listing.entries.iter().filter(|entry| entry.is_folder).map(|entry| entry.name.as_str());
        let name = folders.clone().find(|&name| name == typed).or_else(|| nearest(typed, &mut folders))?;
        mended.extend((name != typed || !mended.is_empty()).then(|| name.to_owned()));
        folder.push(name);
    }
    let listing = loader.listing(&folder)?;
    let names = match kind_of(path) {
        Some(_) => listing.entries.iter().map(|entry| entry.name.clone()).collect(),
        None => sheet_names(&listing),
    };
    mended.push(nearest(name_of(path), names.iter().map(String::as_str))?.into());
    Some(mended.join("/"))
}

fn warn_of_tie(loader: &mut Loader<'_>, name: &str, used: &Path, other: &Path) {
    let guess = Diagnostic::warning(format!("`{name}` could also mean `{}`; this file was used", name_of(other)));
    loader.warn(&Place::file(used), || guess.with_help("remove one, or ask for the name with its ending"));
}

/// The sidecar beside `path`, if there is one whose `source` or `image` is that file; otherwise `path` itself.
///
/// That of `run_strip8.png` is `run_strip8.kineo.json` or `run.kineo.json`.
pub(super) fn through_sidecar(loader: &mut Loader<'_>, path: &Path) -> PathBuf {
    let (kind, stem) = (kind_of(path), stem_of(path));
    if kind == Some(Kind::Sidecar) {
        return path.into();
    }
    let label = Some(Label::parse(stem).name).filter(|name| kind == Some(Kind::Image) && name != stem);
    let stems = [stem].into_iter().chain(label.as_deref());
    let mut unused = None;
    for name in stems.flat_map(|stem| ["json", "xml"].map(|ending| format!("{stem}.kineo.{ending}"))) {
        let Some((sidecar, _)) = loader.follow(folder_of(path), &name) else { continue };
        if loader.source.is_built_in(&sidecar) && is_on_disk(loader, path) {
            continue;
        }
        // Another loader looks, since a file that extends something else is not one of this sheet's.
        let document = Loader::new(loader.source, loader.options).document(&sidecar);
        match document.and_then(|document| subject(&document, path)) {
            // A sidecar too broken to say what it extends is loaded, so that its error shows.
            Ok(Subject::This) | Err(_) => return sidecar,
            // One of a sheet's several exports is expected to go without.
            Ok(Subject::OtherSource) if kind.is_some_and(|kind| kind != Kind::Image) => {}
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

/// What a file that is named as the sidecar of a path is about.
enum Subject {
    This,
    OtherSource,
    NoSource,
}

fn subject(sidecar: &Document, path: &Path) -> Outcome<Subject> {
    let root = sidecar.root().record()?;
    let is_this = |stated: &str| {
        let name = stated.trim().trim_end_matches(['/', '\\']).rsplit(['/', '\\']).next();
        name.map(fold) == Some(fold(name_of(path)))
    };
    if let Some(source) = root.read("source", |node| node.text())? {
        return Ok(if is_this(&source) { Subject::This } else { Subject::OtherSource });
    }
    // What `convert` writes for an image names it as `image`, which by default is the one with the same stem.
    let is_default = kind_of(path) == Some(Kind::Image) && fold(stem_of(path)) == fold(stem_of(sidecar.path()));
    let is_cut = root.read("image", |node| node.text())?.map_or(is_default, |image| is_this(&image));
    Ok(if is_cut { Subject::This } else { Subject::NoSource })
}

fn is_on_disk(loader: &mut Loader<'_>, path: &Path) -> bool {
    let frames = loose_frames(loader, path);
    !loader.source.is_built_in(frames.first().map_or(path, PathBuf::as_path))
}
