//! Where on disk a sheet came from, which saving it needs to know.

use std::path::PathBuf;
use std::sync::Arc;

use crate::base::color::Color;
use crate::base::picture::Picture;

/// The files behind a sheet. The paths are absolute, and files that are built into the program are left out.
#[derive(Default)]
pub(crate) struct Provenance {
    /// Every file that was read.
    pub inputs: Vec<PathBuf>,
    /// Each image of the sheet that is an unchanged copy of a file, apart from the colour key, and that file.
    pub image_files: Vec<(Arc<Picture>, PathBuf)>,
    /// The colours that were made clear, whether stated or guessed.
    pub color_key: Vec<Color>,
    /// Whether it is a character with no descriptor, whose pivot was put at its feet.
    pub is_stood_on_feet: bool,
    /// Whether the images are atlas pages that kineo made, which are saved as they are.
    pub is_packed: bool,
}
