//! Telling a font from a sheet on the command line, and loading it.

use std::path::Path;

use kineo::tools::AssetKind;
use kineo::{Assets, Font};

use crate::console;

pub fn is_font(path: &Path) -> bool {
    !path.is_dir() && !AssetKind::FONT.find(&Assets::default(), &[path]).is_empty()
}

/// Loads a font, and prints its warnings.
pub fn load(path: &Path) -> kineo::Result<Font> {
    let assets = Assets::default();
    let font = assets.load_font(path)?;
    console::warn(&assets.warnings());
    Ok(font)
}
