//! Recognises files that are not sprite sheets, so that they get one clear error and not one for each unknown key.

use super::native::keys::root_keys;
use crate::base::error::{Diagnostic, nearest};
use crate::import::document::{Document, Node, Record, Syntax};
use crate::import::find::file_name::{Kind, kind_of};

const NATIVE_JSON: &str = "a native descriptor has `image`, `grid`, `frames` or `animations`";
const NATIVE_XML: &str = "a native descriptor's root is `<sheet>`";
const LEVEL: &str = "use `kineo inspect`, `render` or `play` on it, or `Assets::level` in a game";
const TILESET: &str = "load a map that uses it, or its image";
const TEMPLATE: &str = "load a map that uses it";
const GAME_MAKER: &str = "load a `.yy` from the project's `sprites` folder";
const RIG: &str = "only DragonBones skeletons are played; import it there, or export whole frames";

/// For each other kind of JSON: the keys that identify it, what it is, and what to do instead of loading it as a sheet.
const JSON_KINDS: [(&[&str], &str, &str); 14] = [
    (&["layers", "tilesets"], "a Tiled map", LEVEL),
    (&["tilewidth", "tilecount"], "a Tiled tileset", TILESET),
    (&["defs", "levels"], "an LDtk project", LEVEL),
    (&["identifier", "layerInstances"], "an LDtk level", LEVEL),
    (&["type", "object"], "a Tiled template", TEMPLATE),
    (&["bones", "slots"], "a Spine skeleton", RIG),
    (&["skeleton", "bones"], "a Spine skeleton", RIG),
    (&["imagePath", "SubTexture"], "the atlas of a DragonBones skeleton", "load the `_ske.json` beside it"),
    (&["asset", "nodes"], "a glTF model", NATIVE_JSON),
    (&["name", "dependencies"], "a package manifest", NATIVE_JSON),
    (&["name", "devDependencies"], "a package manifest", NATIVE_JSON),
    (&["resourceType", "resourceVersion"], "a GameMaker resource", GAME_MAKER),
    (&["modelName", "mvc"], "a GameMaker resource", GAME_MAKER),
    (&["images", "frames"], "EaselJS data", "export it as TexturePacker's JSON or Starling's XML"),
];

/// The same for XML, which is identified by the name of its root element.
const XML_KINDS: [(&str, &str, &str); 4] = [
    ("map", "a Tiled map", LEVEL),
    ("tileset", "a Tiled tileset", TILESET),
    ("template", "a Tiled template", TEMPLATE),
    ("plist", "a property list with no `frames`", "a Cocos2d sheet has a dictionary of them"),
];

/// A file with more keys than this at its root is judged by its first ones.
const MAX_KEYS_CHECKED: usize = 64;

/// Whether a JSON object looks like a native descriptor, perhaps with misspelt keys that its importer can point out.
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
    let is_specific = |node: &&Node<'_>| !node.is("version") && !node.key().starts_with(['$', '_', '/']);
    let keys = root.members().iter().take(MAX_KEYS_CHECKED).filter(is_specific);
    let native_keys = keys.clone().filter(|node| nearest(node.key().trim(), root_keys()).is_some());
    native_keys.count() * 2 >= keys.count()
}

fn json_kind(root: &Record<'_>) -> Option<(&'static str, &'static str)> {
    let kind = JSON_KINDS.iter().find(|(keys, ..)| keys.iter().all(|key| root.has(key)));
    kind.map(|&(_, what, help)| (what, help))
}

fn kind_and_help(document: &Document) -> Option<(&'static str, &'static str)> {
    let root = document.root();
    match document.syntax() {
        Syntax::Json => json_kind(&root.record().ok()?),
        Syntax::Xml => XML_KINDS.iter().find(|(name, ..)| root.is(name)).map(|&(_, what, help)| (what, help)),
        Syntax::Plain => None,
    }
}

/// What a file is, such as "a Tiled map", if it is of a known kind that is not a sheet.
pub(crate) fn known_kind(document: &Document) -> Option<&'static str> {
    kind_and_help(document).map(|(what, _)| what)
}

/// The error for a text file that is not a sheet in any format.
pub(super) fn not_a_sheet(document: &Document) -> Diagnostic {
    let place = match document.syntax() {
        Syntax::Json | Syntax::Xml => document.root().key_place(),
        Syntax::Plain => document.place_of(document.text().trim_start().lines().next().unwrap_or_default()),
    };
    if let Some((what, help)) = kind_and_help(document) {
        return place.error(format!("this is {what}, not a sprite sheet that kineo reads")).with_help(help);
    }
    let problem = place.error("this is not a sprite sheet in any format that kineo reads");
    match document.syntax() {
        Syntax::Json => problem.with_help(NATIVE_JSON),
        Syntax::Xml => problem.with_help(NATIVE_XML),
        Syntax::Plain => problem,
    }
}
