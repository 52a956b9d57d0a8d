//! The pictures that a level draws from: image files, Aseprite files and images embedded in a map.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::UVec2;

use super::Import;
use crate::base::color::Color;
use crate::base::error::Diagnostic;
use crate::base::geometry::PixelRect;
use crate::base::picture::Picture;
use crate::import::document::{Node, Place};
use crate::import::image::{Image, is_aseprite};
use crate::import::sheet::aseprite;
use crate::import::{Outcome, limits, normalize};

#[derive(Default)]
pub(super) struct ArtCache {
    files: HashMap<PathBuf, Outcome<Image>>,
    keyed: HashMap<(PathBuf, Color), Arc<Picture>>,
}

/// The part of `area` that is on the picture, if any is.
pub(super) fn clipped(area: PixelRect, picture: &Picture) -> Option<PixelRect> {
    let size = area.size().min(picture.size().saturating_sub(area.corner()));
    Some(PixelRect::at(area.corner(), size)).filter(|area| !area.is_empty())
}

impl Import<'_> {
    /// Reads an image's header and counts its pixels, so that a level with too many is refused before any is decoded.
    pub(super) fn open_image(&mut self, path: &Path) -> Outcome<Image> {
        if let Some(known) = self.art.files.get(&normalize(path)) {
            return known.clone();
        }
        let image = self.loader.read(path).and_then(|bytes| {
            if is_aseprite(path, &bytes) { self.first_frame(path, &bytes) } else { self.open_bytes(path, bytes) }
        });
        self.art.files.insert(normalize(path), image.clone());
        image
    }

    /// The same, for an image that is part of the file at `path`.
    pub(super) fn open_bytes(&mut self, path: &Path, bytes: Vec<u8>) -> Outcome<Image> {
        let image = Image::open(path, bytes)?;
        self.reserve_pixels(image.size(), &Place::file(path))?;
        Ok(image)
    }

    /// Counts a picture toward the limit. With no size, it fails if the limit has been passed already.
    pub(super) fn reserve_pixels(&mut self, size: UVec2, place: &Place) -> Outcome<()> {
        self.loader.reserve(size, 1).map_err(|_| place.error("the level's decoded pixels are over the limit of 1 GiB"))
    }

    /// The image that `named` gives the path of.
    pub(super) fn find_image(&mut self, named: &Node<'_>) -> Outcome<Image> {
        let path = self.loader.locate(&named.text()?, &named.place()).map_err(|it| it.about("the image is missing"))?;
        self.open_image(&path)
    }

    /// Its pixels, with those of the key's colour made clear.
    pub(super) fn pixels(&mut self, image: &Image, key: Option<Color>) -> Outcome<Arc<Picture>> {
        let Some(key) = key else { return image.pixels() };
        // An embedded image has the path of its map, which it may share with others.
        let entry = Some((normalize(image.path()), key)).filter(|(path, _)| self.art.files.contains_key(path));
        if let Some(keyed) = entry.as_ref().and_then(|entry| self.art.keyed.get(entry)) {
            return Ok(keyed.clone());
        }
        self.reserve_pixels(image.size(), &Place::file(image.path()))?;
        let original = image.pixels()?;
        limits::check_memory_for(image.size(), 4).map_err(|error| error.in_file(image.path()))?;
        let mut picture = Picture::clone(&original);
        picture.pixels_mut().iter_mut().filter(|color| **color == key).for_each(|color| *color = Color::CLEAR);
        let picture = Arc::new(picture);
        self.art.keyed.extend(entry.map(|entry| (entry, picture.clone())));
        Ok(picture)
    }

    /// Warns if the image is no longer the size that it was when the level was saved.
    pub(super) fn compare_size(&mut self, stated: UVec2, real: UVec2, place: &Place) {
        if stated != real && stated.min_element() > 0 {
            self.loader.warn(place, || {
                let (real, stated) = (format!("{}×{}", real.x, real.y), format!("{}×{}", stated.x, stated.y));
                Diagnostic::warning(format!("the image is {real} pixels, but was {stated} when this file was saved"))
                    .with_help("open the level in its editor, check its tiles and save it")
            });
        }
    }

    fn first_frame(&mut self, path: &Path, bytes: &[u8]) -> Outcome<Image> {
        // A loader of its own, since remarks on the file's tags and slices say nothing about a level.
        let mut loader = self.loader.fork();
        let draft = aseprite::read(&mut loader, path, bytes);
        if let Some(error) = loader.into_problems(path).into_iter().find(Diagnostic::is_error) {
            return Err(error);
        }
        let (draft, place) = (draft?, Place::file(path));
        let frame = draft.frames.first().ok_or_else(|| place.error("the file has no frames"))?;
        self.reserve_pixels(frame.canvas, &place)?;
        limits::check_memory_for(frame.canvas, 4).map_err(|error| place.mark(error))?;
        let mut canvas = Picture::clear(frame.canvas);
        canvas.paste(&*frame.image.pixels()?, frame.offset.as_uvec2());
        Ok(Image::from_picture(path, canvas))
    }
}
