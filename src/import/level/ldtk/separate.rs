//! Levels that are saved in files of their own: finding such a file from its project, and the project from the file.

use std::path::{Path, PathBuf};

use super::project::Project;
use crate::import::document::{Document, Record};
use crate::import::find::file_name::name_of;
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
                // This uses another loader, since a project that does not list the level is not one of its files.
                let mut other = loader.fork();
                if let Some(name) =
                    Project::open(&mut other, &project).ok().and_then(|it| name_in(&other, &it, level.path()))
                {
                    return Ok((project, name));
                }
            }
        }
    }
    let problem =
        level.root().error("this is one level of an LDtk project, and no project in the folder above lists it");
    Err(problem.with_help("keep it with its `.ldtk` file, which defines its layers and tilesets"))
}

/// The name of the project's level that is in the file `level`, if it has one.
fn name_in(loader: &Loader<'_>, project: &Project, level: &Path) -> Option<String> {
    let wanted = identity(loader.source, level);
    let files = project.siblings.iter().zip(&project.entries);
    let files = files.filter_map(|(sibling, entry)| Some((&sibling.name, entry.external_path.as_ref()?)));
    // Following a path is slow, so those with the same file name are tried first.
    let likely = files.clone().filter(|(_, stated)| stated.ends_with(name_of(level)));
    likely.chain(files).find_map(|(name, stated)| {
        let (file, _) = loader.folders.follow(folder_of(project.document.path()), stated)?;
        (identity(loader.source, &file) == wanted).then(|| name.to_string())
    })
}
