//! Finds the fonts among files and folders that also hold their images and other things.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::{bmfont_text, load};
use crate::import::document::Syntax;
use crate::import::find::by_ending::without_ending;
use crate::import::find::file_name::name_of;
use crate::import::find::walk::Walk;
use crate::import::source::identity;
use crate::import::{Loader, Source};

/// In order of preference. Other things are named `.xml` too, so such a file counts only by its content.
pub(crate) const FONT_ENDINGS: &[&str] = &["font.json", "fnt", "ttf", "otf", "ttc", "xml"];

/// The fonts among `paths` and in the folders among them, at any depth, each once.
pub(crate) fn find_fonts(source: &dyn Source, paths: &[&Path]) -> Vec<PathBuf> {
    Walk::new(source).files(paths.iter().copied(), |file, is_named| is_font(source, file, is_named))
}

/// The [identities](identity) of the fonts at those paths, and of the files that they name.
pub(in crate::import) fn fonts_and_their_parts(source: &dyn Source, paths: &[&Path]) -> HashSet<PathBuf> {
    let mut loader = Loader::new(source);
    for font in find_fonts(source, paths) {
        if load::read(&mut loader, &font).is_err() {
            // Reading may have failed before the font named its image.
            let stem = without_ending(name_of(&font), FONT_ENDINGS).unwrap_or_default();
            loader.files.insert(font.with_file_name(format!("{stem}.png")));
        }
    }
    loader.files.iter().map(|file| identity(source, file)).collect()
}

/// `is_named` says that the user gave this very file. BMFont as `.txt` is then found too.
fn is_font(source: &dyn Source, file: &Path, is_named: bool) -> bool {
    let has_ending = |endings| without_ending(name_of(file), endings).is_some();
    if has_ending(&["xml"]) || is_named && has_ending(&["txt"]) {
        return Loader::new(source).document(file).is_ok_and(|document| match document.syntax() {
            Syntax::Xml => document.root().is("font"),
            _ => bmfont_text::is_text(document.text()),
        });
    }
    has_ending(FONT_ENDINGS) || is_named && has_ending(&["woff", "woff2"])
}
