//! Loads a font of any kind.

use std::path::Path;
use std::sync::{Arc, Mutex};

use super::descriptor;
use super::file::{self, Content, LoadedFace};
use crate::base::error::{Diagnostic, Result};
use crate::import::{Loader, Outcome, Source, left_out};
use crate::model::font::{Font, FontFile, SizedFace};
use crate::model::sprite::Lineage;

/// The font, and the warnings that reading it gave.
pub(crate) fn load_font(source: &dyn Source, path: &Path, lineage: Lineage) -> Result<(Font, Vec<Diagnostic>)> {
    if cfg!(without = "fonts") {
        return Err(left_out::refusal("fonts").in_file(path).into());
    }
    let mut loader = Loader::new(source);
    let outcome = read(&mut loader, path).map(|faces| {
        let format = faces[0].format;
        let sized = |loaded: LoadedFace| Arc::new(SizedFace::new(loaded.face, loaded.size));
        Font::of_file(FontFile {
            path: path.into(),
            files: loader.files.iter().cloned().collect(),
            format,
            lineage,
            faces: faces.into_iter().map(sized).collect(),
            other_sizes: Mutex::default(),
        })
    });
    loader.finish(path, outcome)
}

/// A font's own face, and then its fallbacks.
pub(super) fn read(loader: &mut Loader<'_>, path: &Path) -> Outcome<Vec<LoadedFace>> {
    match file::read(loader, path, None)? {
        Content::Face(face) => Ok(vec![face]),
        Content::Descriptor(document) => descriptor::read(loader, &document),
    }
}
