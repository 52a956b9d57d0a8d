//! Reads Tiled's maps and worlds, and LDtk's projects into levels.

mod budget;
mod discover;
mod fill;
mod format;
mod importer;
mod ldtk;
mod named_files;
mod numbers;
mod sidecar;
mod tiled;
mod values;

use std::path::Path;

pub(crate) use discover::find_levels;
pub(super) use discover::levels_and_their_parts;
pub use sidecar::LEVEL_SIDECAR_ENDING;
pub(crate) use tiled::may_be_map;

use super::{Loader, Outcome, Source};
use crate::base::error::{Error, Result};
use crate::model::level::LevelParts;
use format::{Format, LevelFile};
use importer::Importer;

/// Reads the level of that name in a file, or else the file's first level.
pub(crate) fn load_level(source: &dyn Source, path: &Path, name: Option<&str>) -> Result<LevelParts> {
    let mut import = Importer::new(source);
    let parts = read(&mut import, path, name);
    let mut loader = import.loader;
    let parts = parts.map_err(|problem| loader.report(problem)).ok().filter(|_| !loader.has_errors());
    let files = loader.files.iter().map(|file| source.location(file).unwrap_or_else(|| file.clone())).collect();
    let problems = loader.into_problems(path);
    match parts {
        Some(parts) => Ok(LevelParts { path: path.into(), files, warnings: problems, ..parts }),
        None => Err(Error::from_all(problems)),
    }
}

fn read(import: &mut Importer<'_>, path: &Path, name: Option<&str>) -> Outcome<LevelParts> {
    match format::open(&mut import.loader, path)? {
        LevelFile::Tiled(map) => {
            let own = tiled::name_of(path);
            match name.filter(|name| !name.eq_ignore_ascii_case(own)) {
                Some(name) => Err(values::no_such_level(path, name, [own])),
                None => tiled::read(import, &map).and_then(|level| sidecar::apply(&mut import.loader, path, level)),
            }
        }
        LevelFile::TiledWorld(maps) => {
            let index = name.map_or(Ok(0), |name| maps.find(name))?;
            let path = maps.locate(&mut import.loader, index)?;
            let map = import.loader.document(&path)?;
            if format::of(&map) != Some(Format::Tiled) {
                return Err(map.root().error("this is in a world, but is not a Tiled map"));
            }
            let level = tiled::read(import, &map)?;
            Ok(LevelParts { siblings: maps.siblings, index, ..sidecar::apply(&mut import.loader, &path, level)? })
        }
        LevelFile::Ldtk { project, only_level } => {
            let level = ldtk::read(import, &project, name.or(only_level.as_deref()))?;
            sidecar::apply(&mut import.loader, project.document.path(), level)
        }
    }
}

/// See [`Assets::level_names`](crate::Assets::level_names).
pub(crate) fn level_names(source: &dyn Source, path: &Path) -> Result<Vec<String>> {
    Ok(match format::open(&mut Loader::new(source), path)? {
        LevelFile::Tiled(_) => vec![tiled::name_of(path).into()],
        LevelFile::TiledWorld(maps) => maps.siblings.iter().map(|level| level.name.to_string()).collect(),
        LevelFile::Ldtk { only_level: Some(name), .. } => vec![name],
        LevelFile::Ldtk { project, .. } => project.siblings.iter().map(|level| level.name.to_string()).collect(),
    })
}
