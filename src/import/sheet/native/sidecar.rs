//! Finds what a sidecar extends, and says why when it cannot.

use std::path::PathBuf;

use super::frames::RECTANGLE;
use super::keys::misspelling;
use crate::base::error::Diagnostic;
use crate::import::document::{Node, Record};
use crate::import::find::file_name::{Kind, fold, kind_of, name_of};
use crate::import::find::search;
use crate::import::source::{folder_of, identity};
use crate::import::{Loader, Outcome};

/// The file, folder or image sequence that `source` names.
pub(super) fn locate(loader: &mut Loader<'_>, source: &Node<'_>) -> Outcome<PathBuf> {
    let place = source.place();
    let text = source.text()?;
    let folder = folder_of(place.path());
    let stated = text.trim().replace('\\', "/");
    if stated.is_empty() {
        return Err(source.must_be("the path of a sheet"));
    }
    let path = folder.join(&stated);
    if !loader.folders.image_sequence(&path).is_empty() {
        return Ok(path);
    }
    let own = identity(loader.source, folder);
    let named = identity(loader.source, &path);
    let is_own_name = fold(name_of(&path)) == fold(name_of(&own)) && loader.folders.follow(folder, &stated).is_none();
    if is_own_name || own.starts_with(&named) {
        let name = name_of(if is_own_name { &own } else { &named });
        let is_xml = place.path().extension().is_some_and(|it| it.eq_ignore_ascii_case("xml"));
        let ending = if is_xml { "xml" } else { "json" };
        let help = format!("move it beside that folder, as `{name}.kineo.{ending}`, with `{name}` as its `source`");
        return Err(source.error("this sidecar is inside the folder that it extends").with_help(help));
    }
    loader.locate(&stated, &place)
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

/// Refuses a descriptor with no `source` that was clearly meant to have one, because it has no image of its own.
pub(super) fn check_stands_alone(loader: &mut Loader<'_>, root: &Record<'_>) -> Outcome<()> {
    let place = root.place();
    let typo = misspelling(root, "source");
    if typo.is_none() && kind_of(place.path()) != Some(Kind::Sidecar) {
        return Ok(());
    }
    let mut names_image = false;
    let mut cuts_frames = root.has("grid") || misspelling(root, "grid").is_some();
    visit_image_owners(root, &mut |record| {
        names_image |= record.has("image");
        cuts_frames |= RECTANGLE.iter().any(|key| record.has(key));
    })?;
    if names_image || cuts_frames && loader.folders.image_beside(place.path()).is_some() {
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

/// Visits every record that may name an image: the sheet, its animations and the frames of both.
pub(super) fn visit_image_owners(root: &Record<'_>, visit: &mut dyn FnMut(&Record<'_>)) -> Outcome<()> {
    let animations = root.list("animations", "animation")?;
    for owner in animations.iter().chain([&root.node()]).filter_map(|node| node.record().ok()) {
        visit(&owner);
        let frames = owner.list("frames", "frame").unwrap_or_default();
        for frame in frames.iter().filter(|node| node.is_record()).filter_map(|node| node.record().ok()) {
            visit(&frame);
        }
    }
    Ok(())
}
