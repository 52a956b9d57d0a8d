//! Reads bare art, which has no descriptor: an image, an animated image, or a folder of them.
//!
//! Where nothing says how to cut an image, the cut is guessed from its *ink*: the pixels that are not background. A
//! *figure* is the ink of one frame, and a *gutter* is the empty gap between two figures.

mod animated;
mod assemble;
mod background;
mod character;
mod colors;
mod cut;
mod descriptor;
mod explicit;
#[cfg(feature = "cli")]
pub(crate) mod grouping;
mod image_file;
mod naming;
mod plan;
mod previews;
mod ripped;
mod states;
mod walk;
mod warnings;

use std::path::Path;

use super::draft::{Draft, ReadSheet};
use crate::import::document::Place;
use crate::import::find::file_name::{Kind, kind_of};
use crate::import::image::format_of;
use crate::import::{Loader, Outcome, limits};
use image_file::ImageFile;

/// Whether a file is an image. A damaged or empty file with an image's name counts, so that its error is about images.
pub(super) fn is_image(path: &Path, bytes: &[u8]) -> bool {
    let is_descriptor = matches!(bytes.trim_ascii_start(), [b'{' | b'<', ..] | [_, _, _, _, 0xe0, 0xa5, ..]);
    format_of(path, bytes).is_some() || kind_of(path) == Some(Kind::Image) && !is_descriptor
}

/// Whether an image is one whole frame: it is not animated, and its name does not say how to cut it.
pub(super) fn is_one_frame(loader: &mut Loader<'_>, path: &Path) -> bool {
    let file = loader.read(path).and_then(|bytes| ImageFile::open(loader, String::new(), path.into(), bytes));
    file.is_ok_and(|file| file.is_one_frame())
}

/// How many images a folder and its sub-folders hold.
pub(super) fn count_images(loader: &mut Loader<'_>, folder: &Path) -> usize {
    walk::files_in(loader, folder).map_or(0, |found| found.images.len())
}

/// Reads one image file of any format.
pub(super) fn read_image(loader: &mut Loader<'_>, path: &Path, bytes: Vec<u8>) -> Outcome<Draft> {
    let file = ImageFile::open(loader, String::new(), path.into(), bytes)?;
    let format = file.format_name();
    let mut files = [file];
    states::number(&mut files);
    plan::check_count(&files, loader.options.grid)?;
    assemble::draft(loader, format, path, &files)
}

/// Reads an image as it is, with nothing guessed. A still one is one frame.
pub(super) fn read_whole(loader: &mut Loader<'_>, path: &Path) -> Outcome<Draft> {
    let bytes = loader.read(path)?;
    let file = ImageFile::open(loader, String::new(), path.into(), bytes)?;
    assemble::whole(&file)
}

/// Reads a folder, or the sequence `path_1.png`, `path_2.png` and so on. Returns `None` if `path` is neither.
pub(super) fn read_many(loader: &mut Loader<'_>, path: &Path, read_sheet: ReadSheet) -> Outcome<Option<Draft>> {
    let paths = if loader.folders.listing(path).is_some() {
        let mut found = walk::files_in(loader, path)?;
        let previews = previews::take(&mut found.images);
        if let Some(draft) = descriptor::read(loader, path, &found, read_sheet)? {
            return Ok(Some(draft));
        }
        if found.images.is_empty() {
            // With nothing else in the folder, the previews must be what was asked for.
            previews
        } else {
            previews::warn(loader, path, &previews);
            found.images
        }
    } else {
        match loader.folders.image_sequence(path) {
            paths if paths.is_empty() => return Ok(None),
            paths => paths.into_iter().map(|path| (String::new(), path)).collect(),
        }
    };
    let place = Place::file(path);
    if paths.is_empty() {
        let help = "put PNG, GIF, BMP, JPEG, WebP or TGA files in it";
        return Err(place.error("the folder has no images").with_help(help));
    }
    limits::check_frames(paths.len() as u64).map_err(|error| place.mark(error))?;
    // Every header is read before any pixel, so that a folder past the limits is refused before it takes memory.
    let mut files = Vec::new();
    for (folder, path) in paths {
        let file = loader.read(&path).and_then(|bytes| ImageFile::open(loader, folder, path, bytes));
        files.extend(loader.recover(file)?);
    }
    states::number(&mut files);
    plan::check_count(&files, loader.options.grid)?;
    loader.decode_all(files.iter().filter_map(ImageFile::still))?;
    // If images failed to load, guesses about the others would be unreliable.
    if loader.has_errors() {
        return Ok(Some(Draft::new("folder")));
    }
    assemble::draft(loader, "folder", path, &files).map(Some)
}
