//! Levels that are saved in files of their own: from the project to such a file, and back.

use std::path::PathBuf;

use super::worlds;
use crate::import::document::{Document, Record};
use crate::import::source::identity;
use crate::import::{Loader, Outcome, folder_of, normalize};

/// The file that holds a level's layers, unless the project does.
pub(super) fn file_of(loader: &mut Loader<'_>, level: &Record<'_>) -> Outcome<Option<Document>> {
    let Some(named) = level.get("externalRelPath").filter(|_| !level.has("layerInstances")) else { return Ok(None) };
    let path = loader.locate(&named.text()?, &named.place()).map_err(|it| it.about("the level's file is missing"))?;
    loader.document(&path).map(Some)
}

/// The project that lists a level's file, and the level's name in it. LDtk keeps it in the folder above.
pub(in crate::import::level) fn find_project(loader: &mut Loader<'_>, level: &Document) -> Outcome<(PathBuf, String)> {
    let folder = folder_of(level.path());
    for folder in [normalize(&folder.join("..")), folder.into()] {
        let Some(listing) = loader.folders.listing(&folder) else { continue };
        for ending in [".ldtk", ".json"] {
            let files = listing.entries.iter().filter(|entry| entry.name.to_ascii_lowercase().ends_with(ending));
            for project in files.map(|entry| folder.join(&entry.name)) {
                // Another loader looks, since a project that does not list it is not one of this level's files.
                let mut other = loader.fork();
                if let Some(name) = other.document(&project).ok().and_then(|it| name_in(&mut other, &it, level)) {
                    return Ok((project, name));
                }
            }
        }
    }
    let problem =
        level.root().error("this is one level of an LDtk project, and no project in the folder above lists it");
    Err(problem.with_help("keep it with its `.ldtk` file, which defines its layers and tilesets"))
}

fn name_in(loader: &mut Loader<'_>, project: &Document, level: &Document) -> Option<String> {
    let wanted = identity(loader.source, level.path());
    worlds::list(&project.root().record().ok()?).ok()?.into_iter().find_map(|entry| {
        let (file, _) =
            loader.folders.follow(folder_of(project.path()), &entry.record.get("externalRelPath")?.text().ok()?)?;
        (identity(loader.source, &file) == wanted).then(|| entry.name.to_string())
    })
}
