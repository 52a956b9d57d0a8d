//! A game's dialogue as an asset. All the Yarn files of a folder are one script.

use std::path::Path;
use std::sync::Arc;

use crate::assets::asset::{Asset, Context};
use crate::base::error::{Diagnostic, Result};
use crate::import::{self, LoadedScript, folder_of};
use crate::model::dialogue::Script;

impl Asset for Arc<Script> {
    type Options = ();

    const NOUN: &str = "dialogue file";
    const FOLDER: &str = "assets/dialogue";
    const ENDINGS: &[&str] = &["yarn"];

    /// Reads the whole script that the file is a part of.
    fn from_file(path: &Path, _options: &(), context: &mut Context<'_>) -> Result<Self> {
        // A file that cannot be read is not found in its folder.
        import::Loader::new(context.source).read(path)?;
        Ok(Arc::new(script_in(project_of(path), context)?.script))
    }

    /// A game has one script, so the name is empty.
    fn from_name(_name: &str, _options: &(), context: &mut Context<'_>) -> Result<Self> {
        Ok(Arc::new(script_in(Path::new(Self::FOLDER), context)?.script))
    }
}

/// The folder whose files are one script with this file: the `dialogue` that it lies in, or else its own.
pub(crate) fn project_of(file: &Path) -> &Path {
    folder_of(file).ancestors().find(|folder| folder.ends_with("dialogue")).unwrap_or(folder_of(file))
}

pub(crate) fn script_in(folder: &Path, context: &mut Context<'_>) -> Result<LoadedScript> {
    let files = <Arc<Script>>::find(context.source, &[folder]);
    if files.is_empty() {
        let problem = Diagnostic::error("there is no dialogue").in_file(folder);
        return Err(problem.with_help("add a file that ends in `.yarn`").into());
    }
    let (loaded, warnings) = import::load_script(context.source, folder, &files)?;
    context.problems.extend(warnings);
    Ok(loaded)
}
