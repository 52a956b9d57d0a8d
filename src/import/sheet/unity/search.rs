//! Finds the clips that use a texture, and the textures that a clip uses. Only their guids connect them.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::clip::is_clip;
use crate::base::error::Diagnostic;
use crate::import::Loader;
use crate::import::document::Place;
use crate::import::find::file_name::{Kind, kind_of};
use crate::import::sheet::project::{self, has_ending};

/// The files among which to search.
pub(super) struct Project(Vec<PathBuf>);

impl Project {
    /// The `Assets` of the Unity project that holds `folder`, or else the game's own folder that does, or else
    /// `folder`.
    pub fn around(loader: &mut Loader<'_>, folder: &Path) -> Self {
        let ancestors = project::ancestors(loader, folder);
        let named = |wanted: &str| ancestors.iter().find(|(_, name)| name == wanted).map(|(path, _)| path.as_path());
        let root = named("Assets").or_else(|| named("sprites")).or_else(|| named("assets")).unwrap_or(folder);
        let (files, is_complete) = project::files_in(loader, root);
        if !is_complete {
            let message = "only the first 100,000 files here were searched for Unity's clips and textures";
            loader.warn(&Place::file(root), || Diagnostic::warning(message));
        }
        Self(files)
    }

    /// The clips that mention one of those guids.
    pub fn clips_using(&self, loader: &Loader<'_>, guids: &HashSet<&str>) -> Vec<PathBuf> {
        let texts = project::texts(loader, self.0.iter().filter(|path| has_ending(path, "anim")));
        let uses_one = |text: &str| is_clip(text) && guids_in(text).any(|guid| guids.contains(guid));
        texts.filter(|(_, text)| uses_one(text)).map(|(path, _)| path.clone()).collect()
    }

    /// The images that have those guids.
    pub fn images_with(&self, loader: &Loader<'_>, mut guids: HashSet<&str>) -> Vec<PathBuf> {
        let is_of_image =
            |path: &&PathBuf| has_ending(path, "meta") && kind_of(&path.with_extension("")) == Some(Kind::Image);
        let mut texts = project::texts(loader, self.0.iter().filter(is_of_image));
        let mut images = Vec::new();
        while !guids.is_empty()
            && let Some((path, text)) = texts.next()
        {
            if guids_in(&text).next().is_some_and(|guid| guids.remove(guid)) {
                images.push(path.with_extension(""));
            }
        }
        images
    }
}

fn guids_in(text: &str) -> impl Iterator<Item = &str> {
    text.split("guid:")
        .skip(1)
        .filter_map(|rest| rest.split(|c: char| !c.is_ascii_alphanumeric()).find(|it| !it.is_empty()))
}
