//! One image of a bare sheet, with what its name and header say.

use std::path::PathBuf;

use glam::{UVec2, uvec2};

use super::animated::{self, AnimatedFile};
use crate::import::find::file_name::stem_of;
use crate::import::find::label::{Hint, Label};
use crate::import::image::{Image, damaged};
use crate::import::{Loader, Outcome};

/// One image file, whose header has been checked against the limits.
pub(super) struct ImageFile {
    /// The sub-folders that lead to it from the sheet's folder, joined by `/`.
    pub folder: String,
    pub path: PathBuf,
    pub label: Label,
    /// The name of its sequence and its number there, if it is one frame of one. `states::number` sets this.
    pub numbered: Option<(String, u64)>,
    pub content: Content,
}

pub(super) enum Content {
    Still(Image),
    Animated(AnimatedFile),
}

impl ImageFile {
    pub fn open(loader: &mut Loader<'_>, folder: String, path: PathBuf, bytes: Vec<u8>) -> Outcome<Self> {
        let content = match animated::scan(&path, &bytes)? {
            Some(header) => Content::Animated(AnimatedFile::open(loader, &path, header, bytes)?),
            None => Content::Still(loader.image_from(&path, bytes)?),
        };
        if matches!(&content, Content::Still(image) if image.size().min_element() == 0) {
            return Err(damaged(&path, "it has no pixels"));
        }
        Ok(Self { folder, label: Label::parse(stem_of(&path)), numbered: None, path, content })
    }

    /// Whether it is a still image whose name has no hint, or has only the image's own size.
    pub fn is_one_frame(&self) -> bool {
        self.still().is_some_and(|image| self.label.hint.is_none_or(|hint| hint == Hint::Pair(image.size())))
    }

    /// The size of a frame, where `--grid` or its name gives one that could hold a sprite.
    pub fn stated_cell(&self, grid: Option<UVec2>) -> Option<UVec2> {
        let size = self.still()?.size();
        let named = self.label.hint.map(|hint| match hint {
            Hint::Pair(cell) => cell,
            Hint::Count(count) | Hint::LikelyCount(count) => size / uvec2(count, 1),
        });
        grid.or(named).filter(|&cell| cell.min_element() >= 8 && cell != size && size % cell == UVec2::ZERO)
    }

    /// The name of its format as a sheet by itself.
    pub fn format_name(&self) -> &'static str {
        match &self.content {
            Content::Still(_) => "image",
            Content::Animated(animated_file) => animated_file.format_name(),
        }
    }

    pub fn still(&self) -> Option<&Image> {
        match &self.content {
            Content::Still(image) => Some(image),
            Content::Animated(_) => None,
        }
    }
}
