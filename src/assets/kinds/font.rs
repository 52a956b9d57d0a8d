//! Fonts as assets.

use std::path::{Path, PathBuf};

use crate::assets::asset::{Asset, Context};
use crate::base::error::Result;
use crate::import::{self, Source};
use crate::model::font::Font;

impl Asset for Font {
    type Options = ();

    const NOUN: &str = "font";
    const FOLDER: &str = "assets/fonts";
    const ENDINGS: &[&str] = import::FONT_ENDINGS;

    fn from_file(path: &Path, _options: &(), context: &mut Context<'_>) -> Result<Self> {
        let (font, warnings) = import::load_font(context.source, path, context.lineage)?;
        context.problems.extend(warnings);
        Ok(font)
    }

    fn find(source: &dyn Source, paths: &[&Path]) -> Vec<PathBuf> {
        import::find_fonts(source, paths)
    }
}
