//! Tiled maps and LDtk projects to levels.

mod art;
mod budget;
mod discover;
mod fill;
mod format;
mod ldtk;
mod named_files;
mod numbers;
mod tiled;
mod values;

use std::path::Path;

pub(crate) use discover::find_levels;
pub(super) use discover::levels_and_their_parts;

use super::{Loader, Outcome, Source};
use crate::base::error::{Diagnostic, Error, Result, suggest};
use crate::model::level::LevelParts;
use art::ArtCache;
use budget::Budget;
use format::Format;

/// What the importers keep while one level loads.
struct Import<'a> {
    loader: Loader<'a>,
    budget: Budget,
    art: ArtCache,
    classes: tiled::Classes,
}

impl Import<'_> {
    /// Notes an error in one layer or object of many, unless it is that a limit has been passed.
    fn recover<T>(&mut self, outcome: Outcome<T>) -> Outcome<Option<T>> {
        if self.budget.is_spent() { outcome.map(Some) } else { self.loader.recover(outcome) }
    }

    fn read(&mut self, path: &Path, name: Option<&str>) -> Outcome<LevelParts> {
        match format::open(&mut self.loader, path)? {
            (Format::Tiled, map) => {
                let own = tiled::name_of(path);
                match name.filter(|name| !name.eq_ignore_ascii_case(own)) {
                    Some(name) => Err(no_such_level(path, name, [own])),
                    None => tiled::read(self, &map),
                }
            }
            (Format::LdtkProject, project) => ldtk::read(self, &project, name),
            (Format::LdtkLevel, level) => {
                let (project, own) = ldtk::find_project(&mut self.loader, &level)?;
                let project = self.loader.document(&project)?;
                ldtk::read(self, &project, name.or(Some(&own)))
            }
        }
    }
}

fn no_such_level<'n>(path: &Path, name: &str, known: impl IntoIterator<Item = &'n str>) -> Diagnostic {
    Diagnostic::error(format!("there is no level `{name}` in this file")).in_file(path).with_help(suggest(name, known))
}

/// The level of that name in a file, or else its first.
pub(crate) fn load_level(source: &dyn Source, path: &Path, name: Option<&str>) -> Result<LevelParts> {
    let (budget, art, classes) = Default::default();
    let mut import = Import { loader: Loader::new(source), budget, art, classes };
    let parts = import.read(path, name);
    let mut loader = import.loader;
    let parts = parts.map_err(|problem| loader.report(problem)).ok().filter(|_| !loader.has_errors());
    let files = loader.files.iter().map(|file| source.location(file).unwrap_or_else(|| file.clone())).collect();
    let problems = loader.into_problems(path);
    match parts {
        Some(parts) => Ok(LevelParts { path: path.into(), files, warnings: problems, ..parts }),
        None => Err(Error::from_all(problems)),
    }
}

/// See [`Assets::level_names`](crate::Assets::level_names).
pub(crate) fn level_names(source: &dyn Source, path: &Path) -> Result<Vec<String>> {
    let mut loader = Loader::new(source);
    Ok(match format::open(&mut loader, path)? {
        (Format::Tiled, _) => vec![tiled::name_of(path).into()],
        (Format::LdtkProject, project) => ldtk::level_names(&project)?,
        (Format::LdtkLevel, level) => vec![ldtk::find_project(&mut loader, &level)?.1],
    })
}
