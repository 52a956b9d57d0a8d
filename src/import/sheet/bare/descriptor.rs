//! Looks for a descriptor in a folder of images. If there is one, it is loaded and nothing is guessed.

use std::collections::{BTreeMap, HashSet};
use std::io::ErrorKind;
use std::path::Path;

use super::walk::Found;
use crate::base::error::Diagnostic;
use crate::import::document::{Place, to_utf8};
use crate::import::find::file_name::{IMAGE_ENDINGS, Kind, fold, name_of, stem_of};
use crate::import::sheet::draft::{Draft, ReadSheet};
use crate::import::source::folder_of;
use crate::import::{Loader, Outcome, limits, normalize};

/// A file is taken for a descriptor if it has one of these words and an image's name. Art packs hold other JSON and
/// XML.
const DESCRIPTOR_WORDS: [&str; 9] = [
    "\"frames\"",
    "<frame",
    "textureatlas",
    "<key>frames",
    "grid",
    "filter:",
    "<definitions",
    "hframes",
    "atlastexture",
];

/// Reads the one sheet that is described in `folder`. Returns `None` if its images must be read as bare art.
pub(super) fn read(
    loader: &mut Loader<'_>,
    folder: &Path,
    found: &Found,
    read_sheet: ReadSheet,
) -> Outcome<Option<Draft>> {
    let key = |path: &Path| folder_of(path).join(fold(stem_of(path)));
    let images: HashSet<_> = found.images.iter().map(|(_, path)| key(path)).collect();
    let mut best: BTreeMap<_, (Kind, &Path)> = BTreeMap::new();
    for (kind, path) in &found.sheets {
        let is_sheet = match kind {
            // It has been read already if it is the sidecar that asked for this folder.
            _ if loader.files.contains(path) || loader.files.contains(&normalize(path)) => false,
            // Beside images, it is the source that they were exported from.
            Kind::Aseprite => images.is_empty(),
            Kind::Descriptor => images.contains(&key(path)) || describes_an_image(loader, path),
            _ => true,
        };
        if is_sheet {
            let so_far = best.entry(key(path)).or_insert((*kind, path));
            *so_far = (*so_far).min((*kind, path));
        }
    }
    let sheets: Vec<_> = best.into_values().map(|(_, path)| path).collect();
    let place = Place::file(folder);
    let Some(&first) = sheets.first() else { return Ok(None) };
    let described: HashSet<_> = sheets.iter().map(|path| folder_of(path)).collect();
    let help = format!("load a sheet by its own path, such as `{}`", first.display());
    if !described.contains(folder) && found.images.iter().any(|(_, path)| !described.contains(folder_of(path))) {
        let message = format!("the images were read as bare art, and `{}` was not used", name_of(first));
        loader.warn(&place, || Diagnostic::warning(message).with_help(help));
        return Ok(None);
    }
    if sheets.len() > 1 {
        return Err(place.error(format!("the folder holds {} sheets, not one", sheets.len())).with_help(help));
    }
    let draft = read_sheet(loader, first, &place)?;
    if let Some((_, unused)) = found.images.iter().find(|(_, path)| !loader.files.contains(path)) {
        let message = format!("`{}` was loaded as the sheet, and does not use `{}`", name_of(first), name_of(unused));
        loader.warn(&place, || Diagnostic::warning(message).with_help("move the other images to their own folder"));
    }
    Ok(Some(draft))
}

/// Reads straight from the source, so that an unrelated file is not recorded as one of the sheet's files.
fn describes_an_image(loader: &Loader<'_>, path: &Path) -> bool {
    let bytes = match loader.source.read(path, limits::TEXT_BYTES) {
        Ok(bytes) => bytes,
        // One that cannot be read may be the sheet, and loading it gives the error.
        Err(error) => return error.kind() != ErrorKind::FileTooLarge,
    };
    // Badly encoded text is searched too, so that a descriptor in the wrong encoding gets its error.
    let text = to_utf8(&bytes).unwrap_or_else(|(_, text)| text.into()).to_ascii_lowercase();
    let has_any = |words: &[&str]| words.iter().any(|word| text.contains(word));
    has_any(&IMAGE_ENDINGS) && has_any(&DESCRIPTOR_WORDS)
}
