//! Loads one sheet: finds its file, reads a draft from it and builds the draft.

use std::path::{Path, PathBuf};

use super::draft::Draft;
use super::{bare, build, detect, lookalikes};
use crate::base::error::{Error, Result};
use crate::import::document::Place;
use crate::import::find::file_name::kind_of;
use crate::import::find::search;
use crate::import::{LoadOptions, Loader, Outcome, Source};
use crate::model::sprite::{Lineage, SheetParts, SpriteSheet};

/// Which sheet to load.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Wanted {
    /// This file or folder, through its sidecar if it has one.
    Path(PathBuf),
    /// Whichever file in `sprites/` has this name.
    Named(String),
}

pub(crate) fn load(
    source: &dyn Source,
    wanted: &Wanted,
    options: &LoadOptions,
    lineage: Lineage,
) -> Result<SpriteSheet> {
    let mut loader = Loader::new(source).with_options(options);
    let path = match wanted {
        Wanted::Path(path) if options.is_whole => {
            let draft = bare::read_whole(&mut loader, path);
            return finish(loader, draft, path, lineage);
        }
        Wanted::Path(path) => search::through_sidecar(&mut loader, path),
        Wanted::Named(name) if kind_of(Path::new(name)).is_some() => search::by_name(&mut loader, name)?,
        Wanted::Named(name) => {
            let found = search::by_name(&mut loader, name)?;
            lookalikes::in_place_of(&loader, found)
        }
    };
    let draft = detect::read(&mut loader, &path, &Place::file(&path));
    finish(loader, draft, &path, lineage)
}

/// Builds the sheet, with the loader's warnings. If there was an error, returns every problem that the loader has.
pub(super) fn finish(
    mut loader: Loader<'_>,
    draft: Outcome<Draft>,
    path: &Path,
    lineage: Lineage,
) -> Result<SpriteSheet> {
    let parts = draft.and_then(|mut draft| {
        draft.color_key = loader.options.color_key.clone().unwrap_or(draft.color_key);
        build::build(&mut loader, draft, path)
    });
    let parts = parts.map_err(|problem| loader.report(problem)).ok().flatten();
    let problems = loader.into_problems(path);
    match parts {
        Some(parts) => Ok(SpriteSheet::new(SheetParts { warnings: problems, ..parts }, lineage)),
        None => Err(Error::from_all(problems)),
    }
}
