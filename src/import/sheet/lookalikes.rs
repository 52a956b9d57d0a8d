//! Passes over the files of other engines that are named like sheets but hold no sprite, such as a Godot material or a
//! GameMaker font beside an image of the same name.

use std::path::{Path, PathBuf};

use super::project::{self, has_ending};
use super::{game_maker, godot};
use crate::import::Loader;
use crate::import::document::Syntax;

/// A file that cannot be parsed is not one, so that its error shows.
fn is_lookalike(loader: &Loader<'_>, path: &Path) -> bool {
    let document = || loader.fork().document(path);
    if has_ending(path, "yy") {
        return document().is_ok_and(|it| !it.root().record().is_ok_and(|root| game_maker::matches(&root)));
    }
    let is_godots = has_ending(path, "tres") || has_ending(path, "tscn");
    is_godots && document().is_ok_and(|it| !godot::holds_sprite(loader, &it))
}

/// What to load for a file that was picked for its stem alone. One of Unity's clips gives way too, since the image or
/// the folder of that name has all its clips.
pub(super) fn in_place_of(loader: &Loader<'_>, path: PathBuf) -> PathBuf {
    let is_clip =
        has_ending(&path, "anim") && loader.fork().document(&path).is_ok_and(|it| it.syntax() == Syntax::Plain);
    if !is_clip && !is_lookalike(loader, &path) {
        return path;
    }
    let folder = Some(path.with_extension("")).filter(|folder| loader.folders.listing(folder).is_some());
    folder.or_else(|| loader.folders.image_beside(&path)).unwrap_or(path)
}

/// Counts those in a folder as read. The search for a folder's descriptor skips the files that have been read.
pub(super) fn pass_over_in_folder(loader: &mut Loader<'_>, folder: &Path) {
    if cfg!(all(without = "godot", without = "gamemaker")) || loader.folders.listing(folder).is_none() {
        return;
    }
    let (mut files, _) = project::files_in(loader, folder);
    files.retain(|file| is_lookalike(loader, file));
    loader.files.extend(files);
}
