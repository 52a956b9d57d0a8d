//! Files that are no sprite sheet: telling them from a native descriptor with mistakes in it, and saying so once.

use super::native;
use crate::base::error::{Diagnostic, nearest};
use crate::import::document::{Document, Node, Record, Syntax};
use crate::import::find::file_name::{Kind, kind_of};

const NATIVE_JSON: &str = "a native descriptor has `image`, `grid`, `frames` or `animations`";
const NATIVE_XML: &str = "a native descriptor's root is `<sheet>`";
const LEVEL: &str = "use `kineo inspect`, `render` or `play` on it, or `Assets::level` in a game";
const TILESET: &str = "load a map that uses it, or its image";
const TEMPLATE: &str = "load a map that uses it";
const RIG: &str = "bones are not played; load its atlas for the parts, or export whole frames";

/// Keys that only other kinds of JSON have together, what such a file is, and what to do instead.
const JSON_KINDS: [(&[&str], &str, &str); 11] = [
    (&["layers", "tilesets"], "a Tiled map", LEVEL),
    (&["tilewidth", "tilecount"], "a Tiled tileset", TILESET),
    (&["defs", "levels"], "an LDtk project", LEVEL),
    (&["identifier", "layerInstances"], "an LDtk level", LEVEL),
    (&["type", "object"], "a Tiled template", TEMPLATE),
    (&["bones", "slots"], "a Spine skeleton", RIG),
    (&["skeleton", "bones"], "a Spine skeleton", RIG),
    (&["asset", "nodes"], "a glTF model", NATIVE_JSON),
    (&["name", "dependencies"], "a package manifest", NATIVE_JSON),
    (&["name", "devDependencies"], "a package manifest", NATIVE_JSON),
    (&["images", "frames"], "EaselJS data", "export it as TexturePacker's JSON or Starling's XML"),
];

/// The same for XML, by the root's name.
const XML_KINDS: [(&str, &str, &str); 4] = [
    ("map", "a Tiled map", LEVEL),
    ("tileset", "a Tiled tileset", TILESET),
    ("template", "a Tiled template", TEMPLATE),
    ("plist", "a property list with no `frames`", "a Cocos2d sheet has a dictionary of them"),
];

/// A file with more keys than this at its root is judged by its first ones.
const JUDGED_KEYS: usize = 64;

/// Whether a JSON object is better served by the native importer's remarks on its keys than by [`not_a_sheet`].
pub(crate) fn may_be_native(root: &Record<'_>) -> bool {
    if kind_of(root.place().path()) == Some(Kind::Sidecar) {
        return true;
    }
    if json_kind(root).is_some() {
        return false;
    }
    if ["frames", "animations"].iter().any(|key| root.get(key).is_some_and(|list| list.is_array())) {
        return true;
    }
    // Files of every kind have a version, a schema and comments.
    let is_telling = |node: &&Node<'_>| !node.is("version") && !node.key().starts_with(['$', '_', '/']);
    let keys = root.members().iter().take(JUDGED_KEYS).filter(is_telling);
    let ours = keys.clone().filter(|node| nearest(node.key().trim(), native::root_keys()).is_some());
    ours.count() * 2 >= keys.count()
}

fn json_kind(root: &Record<'_>) -> Option<(&'static str, &'static str)> {
    let kind = JSON_KINDS.iter().find(|(keys, ..)| keys.iter().all(|key| root.has(key)));
    kind.map(|&(_, what, help)| (what, help))
}

/// What a file is, if it is of a kind that we know to be no sheet.
pub(crate) fn known_kind(document: &Document) -> Option<&'static str> {
    let root = document.root();
    match document.syntax() {
        Syntax::Json => json_kind(&root.record().ok()?).map(|(what, _)| what),
        Syntax::Xml => XML_KINDS.iter().find(|(name, ..)| root.is(name)).map(|&(_, what, _)| what),
        Syntax::Plain => None,
    }
}

/// The error for a text file that is a sheet in no format.
pub(crate) fn not_a_sheet(document: &Document) -> Diagnostic {
    let root = document.root();
    let (place, kind, help) = match document.syntax() {
        Syntax::Json => (root.place(), root.record().ok().and_then(|root| json_kind(&root)), Some(NATIVE_JSON)),
        Syntax::Xml => {
            let kind = XML_KINDS.iter().find(|(name, ..)| root.is(name)).map(|&(_, what, help)| (what, help));
            (root.key_place(), kind, Some(NATIVE_XML))
        }
        Syntax::Plain => {
            (document.place_of(document.text().trim_start().lines().next().unwrap_or_default()), None, None)
        }
    };
    match kind {
        Some((what, help)) => {
            place.error(format!("this is {what}, not a sprite sheet that kineo reads")).with_help(help)
        }
        None => {
            let problem = place.error("this is not a sprite sheet in any format that kineo reads");
            help.into_iter().fold(problem, Diagnostic::with_help)
        }
    }
}
