//! Telling a level from a sheet on the command line, and loading it.

use std::path::Path;

use kineo::tools::AssetKind;
use kineo::{Assets, Level};

use crate::console;

pub fn is_level(path: &Path) -> bool {
    path.is_file() && !AssetKind::LEVEL.find(&Assets::default(), &[path]).is_empty()
}

/// The level of that name in a file, or else its first.
pub fn pick(assets: &Assets, path: &Path, name: Option<&str>) -> kineo::Result<Level> {
    name.map_or_else(|| assets.level(path), |name| assets.level_in(path, name))
}

/// Loads a level, and prints its warnings.
pub fn load(path: &Path, name: Option<&str>) -> kineo::Result<Level> {
    let level = pick(&Assets::default(), path, name)?;
    console::warn(level.warnings());
    Ok(level)
}
