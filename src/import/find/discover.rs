//! Finds the sheets in folders that also hold the sheets' images, their source files and unrelated files.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::file_name::{IMAGE_ENDINGS, Kind, classify, fold, is_named_as_image, kind_of, stem_of};
use super::numbering::number_all;
use super::search::{SPRITES_FOLDER, through_sidecar};
use super::walk::Walk;
use crate::import::document::{Document, Place, Record, Syntax};
use crate::import::sheet::{detect, foreign, godot, native};
use crate::import::source::{check_listable, identity};
use crate::import::{Loader, Source, folder_of, font, level, normal_map, palette};

/// The root elements of the XML sheet formats, apart from `plist`.
const XML_ROOTS: [&str; 5] = ["sheet", "animation", "animations", "textureatlas", "img"];

/// The files of one folder, or one file that the caller named.
struct Group {
    folder: Option<PathBuf>,
    sheets: Vec<PathBuf>,
    images: Vec<PathBuf>,
}

/// The sheets among `paths` and in the folders among them, at any depth, each once.
pub(crate) fn find_sheets<'p>(source: &dyn Source, paths: impl Iterator<Item = &'p Path>) -> Vec<PathBuf> {
    let paths = Vec::from_iter(paths);
    let mut taken = level::levels_and_their_parts(source, &paths);
    taken.extend(font::fonts_and_their_parts(source, &paths));
    taken.extend(palette::find_palettes(source, &paths).iter().map(|file| identity(source, file)));
    sheets_except(source, &paths, taken)
}

/// The sheets at those paths, apart from the files whose [`identity`] is in `taken`.
pub(crate) fn sheets_except(source: &dyn Source, paths: &[&Path], mut taken: HashSet<PathBuf>) -> Vec<PathBuf> {
    let mut loader = Loader::new(source);
    let groups = group_files(&loader, paths);
    // A lone sheet shares no files with another, and looking for its parts would read it twice.
    if let [only] = paths[..]
        && taken.is_empty()
        && groups.first().is_some_and(|group| group.folder.is_none() || bare_images(source, only, &groups).is_some())
    {
        return vec![through_sidecar(&mut loader, only)];
    }

    // `taken` gathers the files that must not be listed: first the parts of sheets, then also what is listed already.
    for sheet in groups.iter().flat_map(|group| &group.sheets) {
        if !taken.contains(&identity(source, sheet)) {
            taken.extend(parts_of(&loader, sheet).iter().map(|part| identity(source, part)));
        }
    }
    let mut found = Vec::new();
    for (index, group) in groups.iter().enumerate() {
        let mut sheets = group.sheets.clone();
        let is_free = |image: &PathBuf| !taken.contains(&identity(source, image));
        // Sets of images that load as one sheet, each with the path that loads it.
        let image_sets = match &group.folder {
            None => Vec::new(),
            Some(folder) => match bare_images(source, folder, &groups[index..]) {
                Some(images) if images.iter().all(is_free) => vec![(folder.clone(), images)],
                _ => image_sequences(&loader, folder, &group.images),
            },
        };
        for (path, images) in image_sets {
            let images: Vec<_> = images.iter().map(|image| identity(source, image)).collect();
            if !images.iter().any(|image| taken.contains(image)) {
                taken.extend(images);
                sheets.push(path);
            }
        }
        sheets.extend(group.images.iter().filter(|image| !taken.contains(&identity(source, image))).cloned());
        let sheets = sheets.iter().map(|sheet| through_sidecar(&mut loader, sheet));
        found.extend(sheets.filter(|sheet| taken.insert(identity(source, sheet))));
    }
    found
}

/// One group for each file in `paths`, and one for each folder in or under them. A folder comes before its sub-folders.
fn group_files(loader: &Loader<'_>, paths: &[&Path]) -> Vec<Group> {
    let mut walk = Walk::new(loader.source);
    let mut groups = Vec::new();
    for &path in paths {
        if loader.source.list(path).is_none() {
            let (images, sheets) = [path.to_path_buf()].into_iter().partition(|path| is_named_as_image(path));
            groups.push(Group { folder: None, sheets, images });
            continue;
        }
        for (folder, files) in walk.folders(path) {
            let (mut images, mut sheets): (Vec<_>, Vec<_>) =
                files.into_iter().partition(|file| is_named_as_image(file));
            images.retain(|image| !normal_map::is_normal_map(loader, image));
            sheets.retain(|file| may_be_sheet(loader, file));
            // A folder that cannot be read is listed as a sheet, so that loading it shows the error.
            if check_listable(loader.source, &folder).is_err() {
                sheets.push(folder.clone());
            }
            groups.push(Group { folder: Some(folder), sheets, images });
        }
    }
    groups
}

/// The images in `folder` at any depth, if it holds images and no other sheet. `groups` starts with the folder's own.
///
/// A game's `sprites/` is never one sheet, because the game asks for each thing in it by name.
fn bare_images(source: &dyn Source, folder: &Path, groups: &[Group]) -> Option<Vec<PathBuf>> {
    let sprites = identity(source, Path::new(SPRITES_FOLDER));
    let mut images = Vec::new();
    for group in groups {
        let Some(inner) = group.folder.as_ref().filter(|inner| inner.starts_with(folder)) else { break };
        if !group.sheets.is_empty() || identity(source, inner) == sprites {
            return None;
        }
        images.extend_from_slice(&group.images);
    }
    Some(images).filter(|images| !images.is_empty())
}

/// Each sequence of two or more images, such as `run_1.png` and `run_2.png`, as the path `run` with its files.
fn image_sequences(loader: &Loader<'_>, folder: &Path, images: &[PathBuf]) -> Vec<(PathBuf, Vec<PathBuf>)> {
    let mut counts = HashMap::new();
    let mut sequences = Vec::new();
    for (name, _) in number_all(images.iter().map(|image| stem_of(image))).into_iter().flatten() {
        let count = counts.entry(fold(&name)).or_insert(0);
        *count += 1;
        if *count == 2 && !name.is_empty() {
            let path = folder.join(&*name);
            let files = loader.folders.image_sequence(&path);
            if !files.is_empty() {
                sequences.push((path, files));
            }
        }
    }
    sequences
}

/// Whether a descriptor other than `owner` cuts its own frames from `image`. Both paths are absolute.
///
/// It searches the `sprites` folder that holds the image, or else the image's own folder.
pub(crate) fn is_used_by_another(source: &dyn Source, image: &Path, owner: &Path) -> bool {
    let loader = Loader::new(source);
    let folder = folder_of(image);
    let files: Vec<_> = match folder.ancestors().find(|it| it.ends_with(SPRITES_FOLDER)) {
        Some(sprites) => Walk::new(source).files([sprites].into_iter(), |_, _| true),
        None => source.list(folder).unwrap_or_default().iter().map(|entry| folder.join(&entry.name)).collect(),
    };
    let stem = fold(stem_of(image));
    // Reading a whole sheet can be slow, so descriptors that do not mention the image are skipped.
    let may_name_it = |file: &Path| {
        fold(stem_of(file)) == stem || loader.fork().document(file).is_ok_and(|it| fold(it.text()).contains(&stem))
    };
    let image = identity(source, image);
    let owner = identity(source, owner);
    let uses_it = |file: &Path| {
        let used: HashSet<_> = files_and_format(&loader, file).0.iter().map(|it| identity(source, it)).collect();
        // A sidecar of the owner does not count, since it uses whatever pages the owner has.
        used.contains(&image) && !used.contains(&owner)
    };
    let is_descriptor = |file: &Path| matches!(kind_of(file), Some(Kind::Descriptor | Kind::Sidecar));
    files.iter().any(|file| is_descriptor(file) && may_name_it(file) && uses_it(file))
}

/// The files that reading a descriptor opens, and its format if it can be read.
fn files_and_format(loader: &Loader<'_>, descriptor: &Path) -> (Vec<PathBuf>, Option<&'static str>) {
    let mut loader = loader.fork();
    let format = detect::read(&mut loader, descriptor, &Place::file(descriptor)).ok().map(|draft| draft.format);
    (loader.files.into_iter().collect(), format)
}

/// The other files that belong to a sheet. A sheet that a native descriptor extends is still a sheet, so it is left
/// out.
fn parts_of(loader: &Loader<'_>, sheet: &Path) -> Vec<PathBuf> {
    if kind_of(sheet) == Some(Kind::Aseprite) {
        return Vec::new();
    }
    let (mut files, format) = files_and_format(loader, sheet);
    let owns_all = kind_of(sheet) == Some(Kind::Animations) || format.is_some_and(|it| !native::FORMATS.contains(&it));
    let own = identity(loader.source, sheet);
    files.retain(|file| (owns_all || is_named_as_image(file)) && identity(loader.source, file) != own);
    if sheet.extension().is_some_and(|ending| ending == "yy") {
        // GameMaker keeps the layers that each frame was flattened from.
        files.extend(Walk::new(loader.source).files([&*sheet.with_file_name("layers")].into_iter(), |_, _| true));
    }
    if format.is_none() {
        // Reading may have failed before the descriptor named its image.
        files.extend(images_with_same_stem(loader, sheet));
    }
    files
}

fn images_with_same_stem(loader: &Loader<'_>, file: &Path) -> Vec<PathBuf> {
    let Some(listing) = loader.folders.listing(folder_of(file)) else { return Vec::new() };
    let names = IMAGE_ENDINGS.map(|ending| format!("{}{ending}", stem_of(file)));
    names.iter().flat_map(|name| listing.in_any_case(name)).map(|entry| file.with_file_name(&entry.name)).collect()
}

/// A descriptor that cannot be parsed counts as a sheet, so that its error shows.
fn may_be_sheet(loader: &Loader<'_>, file: &Path) -> bool {
    match kind_of(file) {
        Some(Kind::Descriptor | Kind::Animations) => {
            loader.fork().document(file).map_or(true, |document| describes_sheet(loader, &document))
        }
        kind => kind.is_some(),
    }
}

fn describes_sheet(loader: &Loader<'_>, document: &Document) -> bool {
    let root = document.root();
    match document.syntax() {
        Syntax::Plain if godot::matches(document) => godot::holds_sprite(loader, document),
        // GameMaker Studio 2.2 saves some options in a syntax of its own.
        Syntax::Plain if document.path().extension().is_some_and(|ending| ending == "yy") => false,
        // Unity's `.anim` is plain text, and belongs to the sheet of its images. darkFunction's is XML.
        Syntax::Plain => kind_of(document.path()) != Some(Kind::Animations),
        Syntax::Xml if root.is("plist") => document.text().to_ascii_lowercase().contains(">frames<"),
        Syntax::Xml => XML_ROOTS.iter().any(|name| root.is(name)),
        Syntax::Json => root.record().is_ok_and(|root| is_json_sheet(loader, &root, document.path())),
    }
}

/// Nobody asked for this file by name, so to count as a native descriptor it must also have frames or an image.
fn is_json_sheet(loader: &Loader<'_>, root: &Record<'_>, path: &Path) -> bool {
    let is_list = |key| root.get(key).is_some_and(|node| node.is_array());
    let names_file = |key| root.get(key).is_some_and(|node| node.text().is_ok_and(|name| classify(&name).is_some()));
    let has_art = || {
        ["frames", "animations"].into_iter().any(is_list)
            || ["image", "source"].into_iter().any(names_file)
            || !images_with_same_stem(loader, path).is_empty()
    };
    detect::json_importer(root).is_some() || foreign::may_be_native(root) && has_art()
}
