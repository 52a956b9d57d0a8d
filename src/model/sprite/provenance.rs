//! Where on disk a sheet came from, which saving it needs to know.

use std::path::PathBuf;
use std::sync::Arc;

use crate::base::color::Color;
use crate::base::picture::Picture;

/// Its paths are absolute, and leave out files that are built into the program.
#[derive(Default)]
pub(crate) struct Provenance {
    /// Every file that was read.
    pub inputs: Vec<PathBuf>,
    /// Those images of the sheet's pieces that are a file's pixels, with no change but the colour key.
    pub image_files: Vec<(Arc<Picture>, PathBuf)>,
    /// The colours that were made clear, whether stated or guessed.
    pub color_key: Vec<Color>,
    /// Whether the images are atlas pages that kineo made, which are saved as they are.
    pub is_packed: bool,
}
