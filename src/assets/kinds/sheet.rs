//! Sprite sheets as assets.

use std::path::{Path, PathBuf};

use crate::assets::asset::{Asset, Context};
use crate::base::error::Result;
use crate::import::{self, LoadOptions, Source, Wanted};
use crate::model::sprite::SpriteSheet;

impl Asset for SpriteSheet {
    type Options = LoadOptions;

    const NOUN: &str = "sheet";
    const FOLDER: &str = "sprites";
    const ENDINGS: &[&str] = &[];

    fn from_file(path: &Path, options: &LoadOptions, context: &mut Context<'_>) -> Result<Self> {
        load(&Wanted::Path(path.into()), options, context)
    }

    fn from_name(name: &str, options: &LoadOptions, context: &mut Context<'_>) -> Result<Self> {
        load(&Wanted::Named(name.into()), options, context)
    }

    /// A source with a sidecar is listed as that sidecar, and a folder of bare images as one sheet. Levels, their parts
    /// and the images that descriptors use are left out. Any other file in `paths` itself is taken for a sheet.
    fn find(source: &dyn Source, paths: &[&Path]) -> Vec<PathBuf> {
        import::find_sheets(source, paths.iter().copied())
    }

    fn check(path: &Path, flags: &LoadOptions, context: &mut Context<'_>) -> usize {
        let outcome = Self::from_file(path, flags, context);
        context.report(outcome);
        1
    }
}

fn load(wanted: &Wanted, options: &LoadOptions, context: &mut Context<'_>) -> Result<SpriteSheet> {
    let sheet = import::load(context.source, wanted, options, context.lineage)?;
    context.problems.extend_from_slice(sheet.warnings());
    Ok(sheet)
}
