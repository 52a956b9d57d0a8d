//! Pictures as PNG files.

use std::path::Path;

use image::codecs::png::PngEncoder;
use image::{ExtendedColorType, ImageEncoder};

use crate::error::Result;
use crate::output::{AtomicFile, unwritable};
use crate::picture::Picture;

impl Picture {
    /// Writes a PNG file, and its folder if need be. An old file stays until the new one is complete.
    pub fn save(&self, path: impl AsRef<Path>) -> Result {
        self.stage(path.as_ref())?.commit_quickly()
    }

    /// Writes it, but leaves giving it its name to the caller.
    pub(crate) fn stage(&self, path: &Path) -> Result<AtomicFile> {
        let mut file = AtomicFile::create(path)?;
        let written =
            PngEncoder::new(&mut file).write_image(self.bytes(), self.width(), self.height(), ExtendedColorType::Rgba8);
        written.map(|()| file).map_err(|error| unwritable(path, error))
    }
}
