//! Tells the pictures that advertise an art pack from its art.

use std::path::{Path, PathBuf};

use crate::base::error::Diagnostic;
use crate::import::Loader;
use crate::import::document::Place;
use crate::import::find::file_name::{fold, name_of, stem_of};
use crate::import::find::label::words;

/// A preview has one of these words, or its plural, in its name or in that of its sub-folder.
const WORDS: [&str; 5] = ["preview", "thumbnail", "screenshot", "mockup", "promo"];
/// A JPEG with one of these as its whole name is a preview too. In other formats these may be states or props.
const JPEG_NAMES: [&str; 5] = ["cover", "banner", "sample", "thumb", "folder"];

/// Takes the previews out of a folder's images.
pub(super) fn take(images: &mut Vec<(String, PathBuf)>) -> Vec<(String, PathBuf)> {
    images.extract_if(.., |(folder, path)| is_preview(folder, path)).collect()
}

/// `folder` is the sub-folders that lead to the image.
pub(super) fn is_preview(folder: &str, path: &Path) -> bool {
    let is_jpeg = [".jpg", ".jpeg"].iter().any(|ending| fold(name_of(path)).ends_with(ending));
    words(folder).chain(words(stem_of(path))).any(|word| WORDS.contains(&word.trim_end_matches('s')))
        || is_jpeg && JPEG_NAMES.contains(&fold(stem_of(path)).as_str())
}

pub(super) fn warn(loader: &mut Loader<'_>, folder: &Path, previews: &[(String, PathBuf)]) {
    let Some((_, first)) = previews.first() else { return };
    let others = if previews.len() > 1 { format!("; likewise {} more", previews.len() - 1) } else { String::new() };
    let name = first.strip_prefix(folder).unwrap_or(first).display();
    let warning = Diagnostic::warning(format!("`{name}` is named like a preview, and was left out{others}"));
    loader.warn(&Place::file(folder), || warning.with_help("remove it, or rename it if it is art"));
}
