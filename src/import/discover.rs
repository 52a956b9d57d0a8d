//! Finds the sheets among files and folders that also hold their images, their sources and other things.

use std::collections::{HashMap, HashSet};

use std::path::{Path, PathBuf};

use super::document::{Document, Place, Record, Syntax};
use super::file_name::{Kind, classify, fold, kind_of, stem_of};
use super::numbering::number_all;
use super::source::{Source, check_listable, folder_of, identity};
use super::walk::Walk;
use super::{LoadOptions, Loader, bare, detect, foreign, level, load_text, native, search};

const XML_ROOTS: [&str; 5] = ["sheet", "animation", "animations", "textureatlas", "img"];

/// What a walk found in one folder, or one path that was named.
struct Group {
    folder: Option<PathBuf>,
    sheets: Vec<PathBuf>,
    images: Vec<PathBuf>,
}

/// See [`Assets::find_sheets`](crate::Assets::find_sheets).
pub(crate) fn find_sheets<'p>(source: &dyn Source, paths: impl Iterator<Item = &'p Path>) -> Vec<PathBuf> {
    let paths = Vec::from_iter(paths);
    sheets_except(source, &paths, level::levels_and_their_parts(source, &paths))
}

/// The sheets at those paths, without the files that have one of the [identities](identity) in `taken`.
pub(super) fn sheets_except(source: &dyn Source, paths: &[&Path], mut taken: HashSet<PathBuf>) -> Vec<PathBuf> {
    let (mut groups, mut walk) = (Vec::new(), Walk::new(source));
    for &path in paths {
        if source.list(path).is_some() {
            for (folder, files) in walk.folders(path) {
                let (images, mut sheets): (Vec<_>, Vec<_>) = files.into_iter().partition(|file| is_image(file));
                sheets.retain(|file| may_be_sheet(source, file));
                // Loading it gives the error.
                sheets.extend(check_listable(source, &folder).is_err().then(|| folder.clone()));
                groups.push(Group { folder: Some(folder), sheets, images });
            }
        } else {
            let (images, sheets) = [path.to_path_buf()].into_iter().partition(|path| is_image(path));
            groups.push(Group { folder: None, sheets, images });
        }
    }

    let options = LoadOptions::new();
    let mut loader = Loader::new(source, &options);
    // A lone sheet shares nothing, and looking for its parts would read it twice.
    if let [only] = paths[..]
        && taken.is_empty()
        && groups.first().is_some_and(|group| group.folder.is_none() || bare_images(source, only, &groups).is_some())
    {
        return vec![search::through_sidecar(&mut loader, only)];
    }

    // The files that are no sheets of their own: first the parts of others, then also those listed already.
    for sheet in groups.iter().flat_map(|group| &group.sheets) {
        if !taken.contains(&identity(source, sheet)) {
            taken.extend(parts_of(source, sheet).iter().map(|part| identity(source, part)));
        }
    }
    let mut found = Vec::new();
    for (index, group) in groups.iter().enumerate() {
        let mut sheets = group.sheets.clone();
        let is_free = |image: &PathBuf| !taken.contains(&identity(source, image));
        // Bare art that loads as one sheet, and the images that it has.
        let wholes = match &group.folder {
            None => Vec::new(),
            Some(folder) => match bare_images(source, folder, &groups[index..]) {
                Some(images) if images.iter().all(is_free) => vec![(folder.clone(), images)],
                _ => numbered_runs(&mut loader, folder, &group.images),
            },
        };
        for (path, images) in wholes {
            let images: Vec<_> = images.iter().map(|image| identity(source, image)).collect();
            if !images.iter().any(|image| taken.contains(image)) {
                taken.extend(images);
                sheets.push(path);
            }
        }
        sheets.extend(group.images.iter().filter(|image| !taken.contains(&identity(source, image))).cloned());
        let sheets = sheets.iter().map(|sheet| search::through_sidecar(&mut loader, sheet));
        found.extend(sheets.filter(|sheet| taken.insert(identity(source, sheet))));
    }
    found
}

/// The images in `folder` at any depth, if it holds some and no other sheet. `groups` start with its own.
///
/// A game's `sprites/` is never one sheet, as each thing in it is asked for by name.
fn bare_images(source: &dyn Source, folder: &Path, groups: &[Group]) -> Option<Vec<PathBuf>> {
    let (library, mut images) = (identity(source, Path::new(search::FOLDER)), Vec::new());
    for group in groups {
        let Some(inner) = group.folder.as_ref().filter(|inner| inner.starts_with(folder)) else { break };
        if !group.sheets.is_empty() || identity(source, inner) == library {
            return None;
        }
        images.extend_from_slice(&group.images);
    }
    Some(images).filter(|images| !images.is_empty())
}

/// The path `run` with its files, for `run_1.png`, `run_2.png` and so on.
fn numbered_runs(loader: &mut Loader<'_>, folder: &Path, images: &[PathBuf]) -> Vec<(PathBuf, Vec<PathBuf>)> {
    let mut counts = HashMap::new();
    let is_second = |start: &&str| *counts.entry(fold(start)).and_modify(|count| *count += 1).or_insert(1) == 2;
    let numbered = number_all(images.iter().map(|image| stem_of(image)));
    let starts = numbered.iter().flatten().map(|(start, _)| start.as_ref()).filter(is_second);
    let paths = starts.filter(|start| !start.is_empty()).map(|start| folder.join(start));
    let runs = paths.map(|path| (path.clone(), bare::loose_frames(loader, &path)));
    runs.filter(|(_, files)| !files.is_empty()).collect()
}

/// Whether a descriptor other than `owner` cuts its own frames from `image`. Both paths are absolute.
///
/// It looks through the `sprites` folder that holds the image, or else through the image's own folder.
pub(crate) fn is_used_by_another(source: &dyn Source, image: &Path, owner: &Path) -> bool {
    let folder = folder_of(image);
    let files: Vec<_> = match folder.ancestors().find(|it| it.ends_with(search::FOLDER)) {
        Some(library) => Walk::new(source).files([library].into_iter(), |_, _| true),
        None => source.list(folder).unwrap_or_default().iter().map(|entry| folder.join(&entry.name)).collect(),
    };
    let stem = fold(stem_of(image));
    // Reading a whole sheet can be slow, and most descriptors plainly have nothing to do with the image.
    let may_name_it = |file: &Path| {
        fold(stem_of(file)) == stem || load_text(source, file).is_ok_and(|it| fold(it.text()).contains(&stem))
    };
    let (image, owner) = (identity(source, image), identity(source, owner));
    let uses_it = |file: &Path| {
        let used: HashSet<_> = survey(source, file).0.iter().map(|it| identity(source, it)).collect();
        // The owner's sidecars follow it to its new pages.
        used.contains(&image) && !used.contains(&owner)
    };
    let is_descriptor = |file: &Path| matches!(kind_of(file), Some(Kind::Descriptor | Kind::Sidecar));
    files.iter().any(|file| is_descriptor(file) && may_name_it(file) && uses_it(file))
}

/// The files that reading a descriptor opens, and its format if it can be read.
fn survey(source: &dyn Source, descriptor: &Path) -> (Vec<PathBuf>, Option<&'static str>) {
    let options = LoadOptions::new();
    let mut loader = Loader::new(source, &options);
    let format = loader.draft(descriptor, &Place::file(descriptor)).ok().map(|draft| draft.format);
    (loader.files.into_iter().collect(), format)
}

/// The other files that belong to a sheet. What a native descriptor extends remains a sheet, so it is not among them.
fn parts_of(source: &dyn Source, sheet: &Path) -> Vec<PathBuf> {
    if kind_of(sheet) == Some(Kind::Aseprite) {
        return Vec::new();
    }
    let (mut files, format) = survey(source, sheet);
    let owns_all = kind_of(sheet) == Some(Kind::Animations) || format.is_some_and(|it| !native::FORMATS.contains(&it));
    let own = identity(source, sheet);
    files.retain(|file| (owns_all || is_image(file)) && identity(source, file) != own);
    if format.is_none() {
        // It may have failed before it named its image.
        files.extend(namesake_images(source, sheet));
    }
    files
}

fn is_image(path: &Path) -> bool {
    kind_of(path) == Some(Kind::Image)
}

fn namesake_images(source: &dyn Source, file: &Path) -> Vec<PathBuf> {
    let (folder, stem) = (folder_of(file), fold(stem_of(file)));
    let is_namesake = |name: &str| classify(name).is_some_and(|(it, kind)| kind == Kind::Image && fold(it) == stem);
    let entries = source.list(folder).unwrap_or_default();
    entries.iter().filter(|entry| is_namesake(&entry.name)).map(|entry| folder.join(&entry.name)).collect()
}

/// A descriptor too broken to tell counts as a sheet, so that its error shows.
fn may_be_sheet(source: &dyn Source, file: &Path) -> bool {
    match kind_of(file) {
        Some(Kind::Descriptor | Kind::Animations) => {
            let document = Loader::new(source, &LoadOptions::new()).document(file);
            document.map_or(true, |document| describes_sheet(source, &document))
        }
        kind => kind.is_some(),
    }
}

fn describes_sheet(source: &dyn Source, document: &Document) -> bool {
    let root = document.root();
    match document.syntax() {
        // Unity's `.anim` is plain text, and darkFunction's is XML.
        Syntax::Plain => kind_of(document.path()) != Some(Kind::Animations),
        Syntax::Xml if root.is("plist") => document.text().to_ascii_lowercase().contains(">frames<"),
        Syntax::Xml => XML_ROOTS.iter().any(|name| root.is(name)),
        Syntax::Json => root.record().is_ok_and(|root| is_json_sheet(source, &root, document.path())),
    }
}

/// Nobody asked for this file, so one that merely could be a native descriptor must also have frames or an image.
fn is_json_sheet(source: &dyn Source, root: &Record<'_>, path: &Path) -> bool {
    let is_list = |key| root.get(key).is_some_and(|node| node.is_array());
    let names_file = |key| root.get(key).is_some_and(|node| node.text().is_ok_and(|name| classify(&name).is_some()));
    let has_art = || {
        ["frames", "animations"].into_iter().any(is_list)
            || ["image", "source"].into_iter().any(names_file)
            || !namesake_images(source, path).is_empty()
    };
    detect::exported_json(root).is_some() || foreign::may_be_native(root) && has_art()
}
