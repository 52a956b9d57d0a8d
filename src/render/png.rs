//! Pictures as PNG files.

use std::path::Path;

use image::codecs::png::PngEncoder;
use image::{ColorType, ImageEncoder};

use crate::base::error::Result;
use crate::base::output::{AtomicFile, Outputs, unwritable};
use crate::base::picture::Picture;
use crate::import::memory::check_memory;

impl Picture {
    /// Writes a PNG file, and its folder if need be. An old file stays until the new one is complete.
    pub fn save(&self, path: impl AsRef<Path>) -> Result {
        self.write_png(path.as_ref())?.close(false)?.commit()
    }

    /// Writes a PNG file that `outputs` has claimed, and leaves it to their commit.
    pub(crate) fn stage(&self, outputs: &mut Outputs, path: &Path) -> Result {
        outputs.stage_file(self.write_png(path)?).map(drop)
    }

    pub(crate) fn write_png(&self, path: &Path) -> Result<AtomicFile> {
        // The encoder keeps all that it has compressed, in a buffer that doubles.
        check_memory(2 * self.bytes().len() as u64).map_err(|error| error.in_file(path))?;
        let mut file = AtomicFile::create(path)?;
        let written =
            PngEncoder::new(&mut file).write_image(self.bytes(), self.width(), self.height(), ColorType::Rgba8);
        written.map(|()| file).map_err(|error| unwritable(path, error))
    }
}
