//! Tells the level formats apart by their content.

use std::path::Path;
use std::sync::Arc;

use super::ldtk::{self, Project};
use super::tiled::MapList;
use crate::base::error::Diagnostic;
use crate::import::document::{Document, Record, Syntax};
use crate::import::image::{format_of, is_aseprite};
use crate::import::sheet::foreign;
use crate::import::{Loader, Outcome, left_out};

const HELP: &str = "a level is a Tiled map (.tmx, .tmj or .json), a Tiled world (.world) or an LDtk project (.ldtk)";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Format {
    Tiled,
    TiledWorld,
    LdtkProject,
    /// One level of a project that is saved in separate files.
    LdtkLevel,
}

/// A file of levels, opened.
pub(super) enum LevelFile {
    Tiled(Document),
    TiledWorld(MapList),
    Ldtk {
        project: Arc<Project>,
        /// The level's name, if the file holds only one of the project's levels.
        only_level: Option<String>,
    },
}

/// `None` if the document is not a level.
pub(super) fn of(document: &Document) -> Option<Format> {
    match document.syntax() {
        Syntax::Xml => document.root().is("map").then_some(Format::Tiled),
        Syntax::Json => {
            let root = document.root().record().ok()?;
            let has_any = |keys: &[&str]| keys.iter().any(|key| root.has(key));
            if has_any(&["levels", "worlds"]) && has_any(&["defs", "jsonVersion"]) {
                Some(Format::LdtkProject)
            } else if root.has("layerInstances") {
                Some(Format::LdtkLevel)
            } else if is_tiled_world(&root) {
                Some(Format::TiledWorld)
            } else {
                (root.has("layers") && has_any(&["tilesets", "tilewidth", "orientation"])).then_some(Format::Tiled)
            }
        }
        Syntax::Plain => None,
    }
}

/// A game's own data may have `maps` too, so one more sign is needed.
fn is_tiled_world(root: &Record<'_>) -> bool {
    let first_has = |list, key| {
        let first = root.get(list).and_then(|list| list.stream().next());
        first.is_some_and(|first| first.record().is_ok_and(|first| first.has(key)))
    };
    let has_type = root.get("type").is_some_and(|kind| kind.raw() == "\"world\"");
    let is_called_world = root.place().path().extension().is_some_and(|ending| ending.eq_ignore_ascii_case("world"));
    let has_maps = first_has("maps", "fileName") && first_has("maps", "x") || first_has("patterns", "regexp");
    (root.has("maps") || root.has("patterns")) && (is_called_world || has_type) || has_maps
}

/// Reads a file that must be a level.
pub(super) fn open(loader: &mut Loader<'_>, path: &Path) -> Outcome<LevelFile> {
    if let Some(project) = Project::cached(loader, path) {
        return Ok(LevelFile::Ldtk { project, only_level: None });
    }
    let bytes = loader.read(path)?;
    if format_of(path, &bytes).is_some() || is_aseprite(path, &bytes) {
        return Err(Diagnostic::error("this is an image, not a level").in_file(path).with_help(HELP));
    }
    let document = Document::parse(path, bytes)?;
    match (of(&document), foreign::known_kind(&document)) {
        (Some(Format::Tiled), _) => Ok(LevelFile::Tiled(document)),
        (Some(Format::TiledWorld), _) => MapList::read(loader, &document).map(LevelFile::TiledWorld),
        (Some(_), _) if cfg!(without = "ldtk") => Err(left_out::refusal("LDtk").in_file(path)),
        (Some(Format::LdtkProject), _) => {
            Ok(LevelFile::Ldtk { project: Project::new(loader, document)?, only_level: None })
        }
        (Some(Format::LdtkLevel), _) => {
            let (project, name) = ldtk::find_project(loader, &document)?;
            Ok(LevelFile::Ldtk { project: Project::open(loader, &project)?, only_level: Some(name) })
        }
        (None, Some(what)) => Err(document.root().error(format!("this is {what}, not a level")).with_help(HELP)),
        (None, None) => {
            Err(document.root().error("this is not a level in any format that kineo reads").with_help(HELP))
        }
    }
}
