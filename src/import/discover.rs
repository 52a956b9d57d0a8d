//! Finds the sheets among files and folders that also hold their images, their sources and other things.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use super::document::{Document, Place, Record, Syntax};
use super::file_name::{Kind, classify, fold, kind_of, stem_of};
use super::infer::split_number;
use super::source::{Source, folder_of, normalize};
use super::{LoadOptions, Loader, native, search};

const XML_ROOTS: [&str; 5] = ["sheet", "animation", "animations", "textureatlas", "img"];

/// What a walk found in one folder, or one path that was named.
struct Group {
    folder: Option<PathBuf>,
    sheets: Vec<PathBuf>,
    images: Vec<PathBuf>,
}

/// See [`Assets::find_sheets`](crate::Assets::find_sheets).
pub(crate) fn find_sheets<'p>(source: &dyn Source, paths: impl Iterator<Item = &'p Path>) -> Vec<PathBuf> {
    let (mut groups, mut walked) = (Vec::new(), HashSet::new());
    for path in paths {
        if source.list(path).is_some() {
            walk(source, path, &mut walked, &mut groups);
        } else {
            let (images, sheets) = [path.to_path_buf()].into_iter().partition(|path| is_image(path));
            groups.push(Group { folder: None, sheets, images });
        }
    }

    // The files that are no sheets of their own: first the parts of others, then also those listed already.
    let mut taken = HashSet::new();
    for sheet in groups.iter().flat_map(|group| &group.sheets) {
        if !taken.contains(&identity(source, sheet)) {
            taken.extend(parts_of(source, sheet).iter().map(|part| identity(source, part)));
        }
    }
    let options = LoadOptions::new();
    let (mut loader, mut found) = (Loader::new(source, &options), Vec::new());
    for Group { folder, mut sheets, images } in groups {
        let is_free = |image: &PathBuf| !taken.contains(&identity(source, image));
        match folder {
            Some(folder) if sheets.is_empty() && has_numbered_run(&images) && images.iter().all(is_free) => {
                taken.extend(images.iter().map(|image| identity(source, image)));
                sheets.push(folder);
            }
            _ => sheets.extend(images.into_iter().filter(is_free)),
        }
        let sheets = sheets.iter().map(|sheet| search::through_sidecar(&mut loader, sheet));
        found.extend(sheets.filter(|sheet| taken.insert(identity(source, sheet))));
    }
    found
}

/// The files that a descriptor names, as far as it can be read, and itself. Its sidecar is left out.
pub(crate) fn files_named_by(source: &dyn Source, descriptor: &Path) -> Vec<PathBuf> {
    survey(source, descriptor).0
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

/// The same for every spelling of a path, and for links to it.
pub(super) fn identity(source: &dyn Source, path: &Path) -> PathBuf {
    source.location(path).and_then(|path| fs::canonicalize(path).ok()).unwrap_or_else(|| normalize(path))
}

fn is_image(path: &Path) -> bool {
    kind_of(path) == Some(Kind::Image)
}

/// A folder's files and its folders, in natural order and without hidden ones.
pub(super) fn contents(source: &dyn Source, folder: &Path) -> (Vec<PathBuf>, Vec<PathBuf>) {
    let mut entries = source.list(folder).unwrap_or_default();
    entries.retain(|entry| !entry.name.starts_with('.'));
    entries.sort_by(|a, b| natord::compare(&a.name, &b.name));
    let paths = |is_folder| entries.iter().filter(move |it| it.is_folder == is_folder).map(|it| folder.join(&it.name));
    (paths(false).collect(), paths(true).collect())
}

fn walk(source: &dyn Source, start: &Path, walked: &mut HashSet<PathBuf>, groups: &mut Vec<Group>) {
    let mut waiting = vec![start.to_path_buf()];
    while let Some(folder) = waiting.pop() {
        // A link may lead back to a folder above.
        if !walked.insert(identity(source, &folder)) {
            continue;
        }
        let (files, folders) = contents(source, &folder);
        let (images, mut sheets): (Vec<_>, Vec<_>) = files.into_iter().partition(|file| is_image(file));
        sheets.retain(|file| may_be_sheet(source, file));
        groups.push(Group { folder: Some(folder), sheets, images });
        waiting.extend(folders.into_iter().rev());
    }
}

/// Whether two of the images are frames of one animation, as `run_1.png` and `run_2.png` are.
fn has_numbered_run(images: &[PathBuf]) -> bool {
    let mut runs = HashSet::new();
    images.iter().filter_map(|image| split_number(stem_of(image))).any(|(run, _)| !runs.insert(run))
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
        Syntax::Xml if root.is("plist") => document.text().contains(">frames<"),
        Syntax::Xml => XML_ROOTS.iter().any(|name| root.is(name)),
        Syntax::Json => root.record().is_ok_and(|root| is_json_sheet(source, &root, document.path())),
    }
}

fn is_json_sheet(source: &dyn Source, root: &Record<'_>, path: &Path) -> bool {
    let is_group = |key| root.get(key).is_some_and(|node| node.is_array() || node.is_record());
    let names_file = |key| root.get(key).is_some_and(|node| node.text().is_ok_and(|name| classify(&name).is_some()));
    let is_tiled = root.has("tilewidth");
    let needs_only_an_image = root.members().is_empty() || ["grid", "pivot", "color_key"].iter().any(|it| root.has(it));
    !is_tiled
        && (["frames", "animations", "textures", "atlas"].into_iter().any(is_group)
            || ["image", "source"].into_iter().any(names_file)
            || needs_only_an_image && !namesake_images(source, path).is_empty())
}
