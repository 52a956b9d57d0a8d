//! Art with no descriptor: an image, an animated image, or a folder of them.

mod animated;
mod assemble;
mod axis;
mod background;
mod described;
mod gif;
mod guess;
mod ink;
mod islands;
mod layout;
mod naming;
mod plan;
mod previews;
mod ripped;
mod squares;
mod stated;
mod states;
mod strips;
mod walk;

use std::path::{Path, PathBuf};

use glam::{UVec2, uvec2};

use super::draft::{Draft, ReadSheet};
use crate::import::document::Place;
use crate::import::find::file_name::{Kind, kind_of, stem_of};
use crate::import::find::label::{Hint, Label};
use crate::import::image::{Image, damaged, format_of};
use crate::import::{Loader, Outcome, limits};
use animated::Reel;

/// One image file, whose header has been checked against the limits.
struct Art {
    /// The sub-folders that lead to it from the sheet's folder, joined by `/`.
    folder: String,
    path: PathBuf,
    label: Label,
    /// Its run and its number there, once its neighbours are known.
    numbered: Option<(String, u64)>,
    content: Content,
}

enum Content {
    Still(Image),
    Animated(Reel),
}

impl Art {
    fn open(loader: &mut Loader<'_>, folder: String, path: PathBuf, bytes: Vec<u8>) -> Outcome<Self> {
        let content = match animated::scan(&path, &bytes)? {
            Some(header) => Content::Animated(Reel::open(loader, &path, header, bytes)?),
            None => Content::Still(loader.image_from(&path, bytes)?),
        };
        if matches!(&content, Content::Still(image) if image.size().min_element() == 0) {
            return Err(damaged(&path, "it has no pixels"));
        }
        Ok(Self { folder, label: Label::parse(stem_of(&path)), numbered: None, path, content })
    }

    /// A size in its name may be the image's own.
    fn is_one_frame(&self) -> bool {
        self.still().is_some_and(|image| self.label.hint.is_none_or(|hint| hint == Hint::Pair(image.size())))
    }

    /// The size of a frame, where `--grid` or its name gives one that could hold a sprite.
    fn stated_cell(&self, grid: Option<UVec2>) -> Option<UVec2> {
        let size = self.still()?.size();
        let named = self.label.hint.map(|hint| match hint {
            Hint::Pair(cell) => cell,
            Hint::Count(count) => size / uvec2(count, 1),
        });
        grid.or(named).filter(|&cell| cell.min_element() >= 8 && cell != size && size % cell == UVec2::ZERO)
    }

    fn still(&self) -> Option<&Image> {
        match &self.content {
            Content::Still(image) => Some(image),
            Content::Animated(_) => None,
        }
    }
}

/// Also true of a file that is named as an image but is empty or unreadable, so that its error speaks of images.
pub(super) fn is_image(path: &Path, bytes: &[u8]) -> bool {
    let is_descriptor = matches!(bytes.trim_ascii_start(), [b'{' | b'<', ..] | [_, _, _, _, 0xe0, 0xa5, ..]);
    format_of(path, bytes).is_some() || kind_of(path) == Some(Kind::Image) && !is_descriptor
}

/// Whether an image is one whole frame: it is not animated, and its name does not say how to cut it.
pub(super) fn is_one_frame(loader: &mut Loader<'_>, path: &Path) -> bool {
    let art = loader.read(path).and_then(|bytes| Art::open(loader, String::new(), path.into(), bytes));
    art.is_ok_and(|art| art.is_one_frame())
}

/// How many images a folder and its sub-folders hold.
pub(super) fn count_images(loader: &mut Loader<'_>, folder: &Path) -> usize {
    walk::files_in(loader, folder).map_or(0, |found| found.images.len())
}

/// An image file of any format.
pub(super) fn read_image(loader: &mut Loader<'_>, path: &Path, bytes: Vec<u8>) -> Outcome<Draft> {
    let art = Art::open(loader, String::new(), path.into(), bytes)?;
    let format = match &art.content {
        Content::Still(_) => "image",
        Content::Animated(reel) => reel.format_name(),
    };
    let mut arts = [art];
    states::number(&mut arts);
    plan::check_count(&arts, loader.options.grid)?;
    assemble::draft(loader, format, path, &arts)
}

/// A folder, or the loose numbered images that `path` is the common start of. `None` if it is neither.
pub(super) fn read_many(loader: &mut Loader<'_>, path: &Path, read_sheet: ReadSheet) -> Outcome<Option<Draft>> {
    let files = if loader.folders.listing(path).is_some() {
        let mut found = walk::files_in(loader, path)?;
        let previews = previews::take(&mut found.images);
        if let Some(draft) = described::read(loader, path, &found, read_sheet)? {
            return Ok(Some(draft));
        }
        if found.images.is_empty() {
            // With nothing else in the folder, they are what was asked for.
            previews
        } else {
            previews::warn(loader, path, &previews);
            found.images
        }
    } else {
        match loader.folders.image_sequence(path) {
            files if files.is_empty() => return Ok(None),
            files => files.into_iter().map(|file| (String::new(), file)).collect(),
        }
    };
    let place = Place::file(path);
    if files.is_empty() {
        let help = "put PNG, GIF, BMP, JPEG, WebP or TGA files in it";
        return Err(place.error("the folder has no images").with_help(help));
    }
    limits::check_frames(files.len() as u64).map_err(|error| place.mark(error))?;
    // Every header is read before any pixel, so that a folder past the limits is refused before it takes memory.
    let mut arts = Vec::new();
    for (folder, file) in files {
        let art = loader.read(&file).and_then(|bytes| Art::open(loader, folder, file, bytes));
        arts.extend(loader.recover(art)?);
    }
    states::number(&mut arts);
    plan::check_count(&arts, loader.options.grid)?;
    loader.decode_all(arts.iter().filter_map(Art::still))?;
    // With images missing, guesses about the others would be made from too little.
    if loader.has_errors() {
        return Ok(Some(Draft::new("folder")));
    }
    assemble::draft(loader, "folder", path, &arts).map(Some)
}
