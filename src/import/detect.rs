//! Tells formats apart by their content, and hands each file to its importer.

use std::path::Path;

use super::document::{Document, Place, Record, Syntax};
use super::{Draft, Loader, Outcome, aseprite_json, bare, infer, native, sparrow, texture_packer_json};

pub(super) fn read(loader: &mut Loader<'_>, path: &Path) -> Outcome<Draft> {
    if let Some(draft) = bare::read_many(loader, path)? {
        return Ok(draft);
    }
    let bytes = loader.read(path)?;
    if bare::is_image(path, &bytes) {
        return bare::read_image(loader, path, bytes);
    }
    let document = loader.parse(path, bytes)?;
    let mut draft = match document.syntax() {
        Syntax::Json => read_json(loader, &document.root().record()?)?,
        Syntax::Xml => read_xml(loader, &document.root().record()?)?,
        Syntax::Plain => return Err(unknown(&document)),
    };
    if draft.animations.is_empty() || !native::FORMATS.contains(&draft.format) {
        infer::add_animations(&mut draft, &Place::file(path))?;
    }
    Ok(draft)
}

fn read_json(loader: &mut Loader<'_>, root: &Record<'_>) -> Outcome<Draft> {
    if !texture_packer_json::matches(root) {
        native::read(loader, root)
    } else if aseprite_json::matches(root) {
        aseprite_json::read(loader, root)
    } else {
        texture_packer_json::read(loader, root)
    }
}

fn read_xml(loader: &mut Loader<'_>, root: &Record<'_>) -> Outcome<Draft> {
    match root.node().key().to_ascii_lowercase().as_str() {
        "sheet" | "animation" => native::read(loader, root),
        "textureatlas" => sparrow::read(loader, root),
        other => {
            let problem = root.node().key_place().error(format!("XML with the root `<{other}>` is not a sprite sheet"));
            Err(problem.with_help("a native descriptor's root is `<sheet>`"))
        }
    }
}

fn unknown(document: &Document) -> crate::error::Diagnostic {
    let first_line = document.text().trim_start().lines().next().unwrap_or_default();
    document.place_of(first_line).error("this is not a sprite sheet in any format that kineo reads")
}
