//! Finds what a sidecar extends, and says why when it cannot.

use std::path::PathBuf;

use super::frames::RECTANGLE;
use super::{frame_owners, misspelling};
use crate::base::error::Diagnostic;
use crate::import::document::{Node, Record};
use crate::import::find::file_name::{Kind, fold, kind_of, name_of};
use crate::import::find::search;
use crate::import::source::{folder_of, identity};
use crate::import::{Loader, Outcome};

/// The file, folder or run of loose frames that `source` names.
pub(super) fn locate(loader: &mut Loader<'_>, source: &Node<'_>) -> Outcome<PathBuf> {
    let (place, text) = (source.place(), source.text()?);
    let (folder, stated) = (folder_of(place.path()), text.trim().replace('\\', "/"));
    if stated.is_empty() {
        return Err(source.must_be("the path of a sheet"));
    }
    let plain = folder.join(&stated);
    if !loader.folders.image_sequence(&plain).is_empty() {
        return Ok(plain);
    }
    let (own, named) = (identity(loader.source, folder), identity(loader.source, &plain));
    let is_own_name = fold(name_of(&plain)) == fold(name_of(&own)) && loader.folders.follow(folder, &stated).is_none();
    if is_own_name || own.starts_with(&named) {
        let name = name_of(if is_own_name { &own } else { &named });
        let help = format!("move it beside that folder, as `{name}.kineo.{}`, {}", ending(source), with(name));
        return Err(source.error("this sidecar is inside the folder that it extends").with_help(help));
    }
    loader.locate(&stated, &place)
}

fn ending(node: &Node<'_>) -> &'static str {
    if node.place().path().extension().is_some_and(|it| it.eq_ignore_ascii_case("xml")) { "xml" } else { "json" }
}

fn with(source: &str) -> String {
    format!("with `{source}` as its `source`")
}

/// Refuses a `grid` on a source that is not one image.
pub(super) fn check_grid(loader: &mut Loader<'_>, source: &Node<'_>, grid: &Node<'_>) -> Outcome<()> {
    let path = locate(loader, source)?;
    let (what, help) = if loader.folders.listing(&path).is_some() || !loader.folders.image_sequence(&path).is_empty() {
        ("a folder or a run of images", "remove `grid`, and put the size in each name, as in `run (32x32).png`")
    } else if kind_of(&path).is_some_and(|kind| kind != Kind::Image) {
        ("a sheet with frames of its own", "remove `grid`, or name the image instead")
    } else {
        return Ok(());
    };
    Err(grid.key_place().error(format!("`grid` cuts one image, but `{}` is {what}", name_of(&path))).with_help(help))
}

/// Refuses a descriptor with no `source` that was plainly meant to have one, as it has no pictures of its own.
pub(super) fn check_stands_alone(loader: &mut Loader<'_>, root: &Record<'_>) -> Outcome<()> {
    let (place, typo) = (root.place(), misspelling(root, "source"));
    if typo.is_none() && kind_of(place.path()) != Some(Kind::Sidecar) {
        return Ok(());
    }
    let (mut names_image, mut cuts) = (false, root.has("grid") || misspelling(root, "grid").is_some());
    frame_owners(root, &mut |record| {
        names_image |= record.has("image");
        cuts |= RECTANGLE.iter().any(|key| record.has(key));
    })?;
    if names_image || cuts && loader.folders.image_beside(place.path()).is_some() {
        return Ok(());
    }
    let help = match (typo, search::likely_source(loader, place.path())) {
        (Some(typo), _) => format!("is `{}` meant to be `source`?", typo.key()),
        (_, Some(path)) if root.node().is_element() => format!("add `source=\"{}\"`", name_of(&path)),
        (_, Some(path)) => format!("add `\"source\": \"{}\"`", name_of(&path)),
        (_, None) => "name a file or folder as `source`; a folder's sidecar goes beside it, not inside".into(),
    };
    Err(place.mark(Diagnostic::error("this sidecar has no `source`, so there is no sheet to extend").with_help(help)))
}
