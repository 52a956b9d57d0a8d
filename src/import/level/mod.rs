//! Tiled maps and LDtk projects to levels.

use std::path::{Path, PathBuf};

use super::Source;
use crate::error::{Diagnostic, Result};
use crate::level::LevelParts;

/// The level of that name in a file, or else its first.
pub(crate) fn load_level(_source: &dyn Source, path: &Path, _name: Option<&str>) -> Result<LevelParts> {
    Err(Diagnostic::error("this is not a level in any format that kineo reads").in_file(path).into())
}

/// See [`Assets::find_levels`](crate::Assets::find_levels).
pub(crate) fn find_levels<'p>(_source: &dyn Source, _paths: impl Iterator<Item = &'p Path>) -> Vec<PathBuf> {
    Vec::new()
}
