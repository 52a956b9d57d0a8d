//! Levels as assets.

use std::path::{Path, PathBuf};

use crate::assets::asset::{Asset, Context};
use crate::base::error::Result;
use crate::import::{self, Source};
use crate::model::level::Level;

impl Asset for Level {
    /// The name of a level in a Tiled world or an LDtk project, or `None` for the file's first level.
    type Options = Option<String>;

    const NOUN: &str = "level";
    const FOLDER: &str = "assets";
    const ENDINGS: &[&str] = &[];

    fn from_file(path: &Path, name: &Option<String>, context: &mut Context<'_>) -> Result<Self> {
        let level = Level::new(import::load_level(context.source, path, name.as_deref())?, context.lineage);
        context.problems.extend_from_slice(level.warnings());
        Ok(level)
    }

    fn can_be_freed(&self) -> bool {
        self.is_only_handle()
    }

    /// A file that ends in `.tmx`, `.tmj`, `.world` or `.ldtk` counts even if it is broken, and so does an `.ldtkl` in `paths`.
    fn find(source: &dyn Source, paths: &[&Path]) -> Vec<PathBuf> {
        import::find_levels(source, paths)
    }
}
