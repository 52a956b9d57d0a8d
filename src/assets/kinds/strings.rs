//! The strings of one language as an asset.

use std::path::Path;

use crate::assets::asset::{Asset, Context};
use crate::base::error::Result;
use crate::import;
use crate::model::strings::Strings;

impl Asset for Strings {
    type Options = ();

    const NOUN: &str = "language";
    const FOLDER: &str = "assets/strings";
    const ENDINGS: &[&str] = &["ftl"];
    /// Each translated text asks for it.
    const RETRIES_AT_ONCE: bool = false;

    fn from_file(path: &Path, _options: &(), context: &mut Context<'_>) -> Result<Self> {
        let (loaded, warnings) = import::load_strings(context.source, path)?;
        context.problems.extend(warnings);
        Ok(loaded.strings)
    }
}
