//! Finds the levels among files and folders that also hold their parts, sheets and other things.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::format::{self, Format, LevelFile};
use super::named_files::NamedFiles;
use super::{sidecar, tiled};
use crate::import::document::{Document, decode};
use crate::import::find::file_name::{Kind, kind_of};
use crate::import::find::walk::Walk;
use crate::import::source::identity;
use crate::import::{Loader, Source, folder_of};

/// Every level has one of these near its start or its end, so most other files need not be parsed.
const LEVEL_WORDS: [&str; 8] =
    ["<map", "\"maps\"", "\"regexp\"", "tilewidth", "tilesets", "jsonversion", "\"defs\"", "layerinstances"];
/// How much of each end of a file is searched for them.
const SEARCHED_BYTES: usize = 1 << 16;

/// The Tiled maps and worlds and the LDtk projects among `paths` and in the folders among them, at any depth, each once.
///
/// A world stands for its maps, so they are not listed beside it.
pub(crate) fn find_levels(source: &dyn Source, paths: &[&Path]) -> Vec<PathBuf> {
    let mut files = level_files(source, paths);
    let maps = files.iter().flat_map(|file| maps_of_world(source, file));
    let in_worlds: HashSet<_> = maps.map(|map| identity(source, &map)).collect();
    if !in_worlds.is_empty() {
        files.retain(|file| is_named_as_world(file) || !in_worlds.contains(&identity(source, file)));
    }
    files
}

fn level_files(source: &dyn Source, paths: &[&Path]) -> Vec<PathBuf> {
    // LDtk keeps copies of a project in `backups`, where the paths in them are wrong.
    Walk::new(source)
        .skipping(&["backups"])
        .files(paths.iter().copied(), |file, is_named| is_level(source, file, is_named))
}

fn is_named_as_world(file: &Path) -> bool {
    file.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("world"))
}

/// The maps that exist of a `.world` file. Any other file has none.
fn maps_of_world(source: &dyn Source, file: &Path) -> Vec<PathBuf> {
    let mut loader = Loader::new(source);
    match is_named_as_world(file).then(|| format::open(&mut loader, file)) {
        Some(Ok(LevelFile::TiledWorld(maps))) => {
            (0..maps.siblings.len()).filter_map(|index| maps.locate(&mut loader, index).ok()).collect()
        }
        _ => Vec::new(),
    }
}

/// The [identities](identity) of the levels at those paths, and of the files that they name.
///
/// An Aseprite file is a sheet even if a level uses it, so it is not among them.
pub(in crate::import) fn levels_and_their_parts(source: &dyn Source, paths: &[&Path]) -> HashSet<PathBuf> {
    let mut files = Vec::new();
    let mut levels = level_files(source, paths);
    levels.extend(Vec::from_iter(levels.iter().flat_map(|file| maps_of_world(source, file))));
    let mut folders = HashSet::new();
    for level in levels {
        let mut loader = Loader::new(source);
        if let Ok(document) = loader.document(&level) {
            let named = NamedFiles::of(&loader, &document);
            let images = named.images.into_iter().filter(|image| kind_of(image) != Some(Kind::Aseprite));
            files.extend(images.chain(named.documents));
            if format::of(&document) == Some(Format::Tiled) && folders.insert(folder_of(&level).to_path_buf()) {
                files.extend(tiled::project_files(&loader, &level));
            }
        }
        files.extend(sidecar::find(&loader, &level));
        files.push(level);
    }
    files.iter().map(|file| identity(source, file)).collect()
}

/// A file with an editor's own ending counts whatever is in it, so that its error is reported.
fn is_level(source: &dyn Source, file: &Path, is_named: bool) -> bool {
    let ending = file.extension().unwrap_or_default().to_ascii_lowercase();
    match (ending.to_str(), kind_of(file)) {
        (Some("tmx" | "tmj" | "world" | "ldtk"), _) => true,
        (Some("ldtkl"), _) => is_named,
        (_, Some(Kind::Descriptor)) => format_of(source, file).is_some_and(|it| is_named || it != Format::LdtkLevel),
        (_, None) => is_named && format_of(source, file).is_some(),
        _ => false,
    }
}

fn format_of(source: &dyn Source, file: &Path) -> Option<Format> {
    let text = decode(file, Loader::new(source).read(file).ok()?).ok()?;
    let (start, rest) = text.as_bytes().split_at(text.len().min(SEARCHED_BYTES));
    let end = &rest[rest.len().saturating_sub(SEARCHED_BYTES)..];
    let ends = String::from_utf8_lossy(&[start, end].concat()).to_ascii_lowercase();
    LEVEL_WORDS.iter().find(|word| ends.contains(**word))?;
    format::of(&Document::from_text(file, text).ok()?)
}
