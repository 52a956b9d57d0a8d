//! Lists the files that a level names, without loading it, so that this works for a broken level too.

use std::collections::HashSet;
use std::path::PathBuf;

use crate::import::document::{Document, Node, Syntax};
use crate::import::find::file_name::{Kind, kind_of};
use crate::import::{Loader, folder_of, normalize};

/// The keys under which the editors put a path.
const PATH_KEYS: [&str; 6] = ["source", "image", "template", "relPath", "bgRelPath", "externalRelPath"];
/// The keys and elements that lead to those.
const CONTAINER_KEYS: [&str; 14] = [
    "tilesets",
    "tileset",
    "tiles",
    "tile",
    "image",
    "layers",
    "group",
    "imagelayer",
    "objectgroup",
    "objects",
    "object",
    "defs",
    "worlds",
    "levels",
];

#[derive(Default)]
pub(super) struct NamedFiles {
    pub images: Vec<PathBuf>,
    /// Tilesets, templates and separate level files.
    pub documents: Vec<PathBuf>,
    seen: HashSet<PathBuf>,
}

impl NamedFiles {
    /// The files that `level` names and that exist, and those that they name in turn.
    pub fn of(loader: &Loader<'_>, level: &Document) -> Self {
        // Problems are ignored here. They are reported when the level loads.
        let mut loader = loader.fork();
        let mut files = Self::default();
        let mut next = 0;
        files.search(&mut loader, level.root());
        while let Some(path) = files.documents.get(next).cloned() {
            next += 1;
            let is_ldtk_level = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("ldtkl"));
            if !is_ldtk_level
                && let Ok(document) = loader.document(&path)
                && document.syntax() != Syntax::Plain
            {
                files.search(&mut loader, document.root());
            }
        }
        files
    }

    fn search(&mut self, loader: &mut Loader<'_>, node: Node<'_>) {
        for member in node.members().unwrap_or_default() {
            let is_one_of = |keys: &[&str]| keys.iter().any(|key| member.is(key));
            if !member.is_element() && is_one_of(&PATH_KEYS) {
                self.add(loader, member, member.is("image") || node.is("image"));
            } else if node.is_array() || is_one_of(&CONTAINER_KEYS) || node.is("tiles") {
                self.search(loader, member);
            }
        }
    }

    fn add(&mut self, loader: &mut Loader<'_>, named: Node<'_>, is_image: bool) {
        let Ok(stated) = named.text() else { return };
        let place = named.place();
        let folder = folder_of(place.path());
        let stated = stated.trim();
        let last = stated.rsplit(['/', '\\']).next().unwrap_or(stated);
        let Some((path, _)) = loader.folders.follow(folder, stated).or_else(|| loader.folders.follow(folder, last))
        else {
            return;
        };
        if self.seen.insert(normalize(&path)) {
            let is_image = is_image || matches!(kind_of(&path), Some(Kind::Image | Kind::Aseprite));
            if is_image { self.images.push(path) } else { self.documents.push(path) }
        }
    }
}
