//! Finds the levels among files and folders that also hold their parts, sheets and other things.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::format::{self, Format};
use super::named_files::NamedFiles;
use crate::import::document::{Document, decode};
use crate::import::find::file_name::{Kind, kind_of};
use crate::import::find::walk::Walk;
use crate::import::source::identity;
use crate::import::{Loader, Source};

/// Every level has one of these near its start or its end, so most other files need not be parsed.
const TELLING_WORDS: [&str; 6] = ["<map", "tilewidth", "tilesets", "jsonversion", "\"defs\"", "layerinstances"];
/// How near, in bytes.
const NEAR: usize = 1 << 16;

/// See [`Assets::find_levels`](crate::Assets::find_levels).
pub(crate) fn find_levels<'p>(source: &dyn Source, paths: impl Iterator<Item = &'p Path>) -> Vec<PathBuf> {
    // LDtk's copies of a project are in `backups`, from where their paths lead nowhere.
    Walk::new(source).skipping(&["backups"]).files(paths, |file, is_named| is_level(source, file, is_named))
}

/// The [identities](identity) of the levels at those paths, and of the files that they name.
///
/// An Aseprite file is a sheet whoever else uses it, so it is not among them.
pub(in crate::import) fn levels_and_their_parts(source: &dyn Source, paths: &[&Path]) -> HashSet<PathBuf> {
    let mut files = Vec::new();
    for level in find_levels(source, paths.iter().copied()) {
        let mut loader = Loader::new(source);
        if let Ok(document) = loader.document(&level) {
            let named = NamedFiles::of(&loader, &document);
            let images = named.images.into_iter().filter(|image| kind_of(image) != Some(Kind::Aseprite));
            files.extend(images.chain(named.documents));
        }
        files.push(level);
    }
    files.iter().map(|file| identity(source, file)).collect()
}

/// A file with an editor's own ending counts whatever is in it, so that its error shows.
fn is_level(source: &dyn Source, file: &Path, is_named: bool) -> bool {
    let ending = file.extension().unwrap_or_default().to_ascii_lowercase();
    match (ending.to_str(), kind_of(file)) {
        (Some("tmx" | "tmj" | "ldtk"), _) => true,
        (Some("ldtkl"), _) => is_named,
        (_, Some(Kind::Descriptor)) => format_of(source, file).is_some_and(|it| is_named || it != Format::LdtkLevel),
        (_, None) => is_named && format_of(source, file).is_some(),
        _ => false,
    }
}

fn format_of(source: &dyn Source, file: &Path) -> Option<Format> {
    let text = decode(file, Loader::new(source).read(file).ok()?).ok()?;
    let bytes = text.as_bytes();
    let ends = bytes.iter().take(NEAR).chain(&bytes[bytes.len().saturating_sub(NEAR).max(NEAR.min(bytes.len()))..]);
    let ends: String = ends.map(|byte| char::from(byte.to_ascii_lowercase())).collect();
    TELLING_WORDS.iter().find(|word| ends.contains(**word))?;
    format::of(&Document::from_text(file, text).ok()?)
}
