//! kineo's own descriptor, in JSON or XML, which may be a sidecar that extends another file's sheet.

mod animation;
mod details;
mod frames;
pub(super) mod keys;
mod pages;
#[cfg(test)]
mod schema_tests;
mod sidecar;

pub(super) use animation::direction;
use frames::Frames;
use keys::{KEYS, LISTS};
pub(crate) use pages::{PAGES, pages_of};

use super::draft::{Details, Draft, ReadSheet, replace_by_name};
use crate::base::color::Color;
use crate::import::document::{Node, Record};
use crate::import::{Loader, Outcome, check_version};

/// The names of the JSON and XML forms, in that order.
pub(crate) const FORMATS: [&str; 2] = ["kineo-json", "kineo-xml"];
pub(crate) const VERSION: u32 = 1;

/// The colours of a key are limited, since each is compared with every pixel.
const MAX_KEY_COLORS: usize = 8;

pub(super) fn read(loader: &mut Loader<'_>, root: &Record<'_>, read_sheet: ReadSheet) -> Outcome<Draft> {
    let is_lone_animation = root.node().is("animation");
    check_version("descriptor", root.get("version"), VERSION)?;
    if is_lone_animation {
        details::check_keys(loader, root, &[&KEYS, &animation::KEYS], &animation::LISTS);
    } else {
        details::check_keys(loader, root, &[&KEYS], &LISTS);
    }

    let mut shared = if is_lone_animation { Details::default() } else { details::read(loader, root)? };
    let data = std::mem::take(&mut shared.data);
    let mut draft = read_source(loader, root, &shared, read_sheet)?;
    draft.format = FORMATS[usize::from(root.node().is_element())];
    draft.color_key = root.read("color_key", color_key)?.unwrap_or(draft.color_key);
    if let Some(faces_left) = root.read("faces", details::faces_left)? {
        draft.faces_left = faces_left;
        for animation in &mut draft.animations {
            animation.faces_left = None;
        }
    }
    replace_by_name(&mut draft.data.0, &data.0, |(name, _)| name);

    let mut frames = Frames::new(loader, root, draft, shared)?;
    if is_lone_animation {
        animation::read_all(loader, &mut frames, &[root.node()], false)?;
    } else {
        frames.read_list(loader, &root.list("frames", "frame")?)?;
        animation::read_all(loader, &mut frames, &root.list("animations", "animation")?, true)?;
    }
    let draft = frames.finish(loader)?;
    pages::check(loader, root)?;
    Ok(draft)
}

/// The sheet that a sidecar extends, with the sidecar's sheet-wide details applied. Other descriptors start empty.
fn read_source(loader: &mut Loader<'_>, root: &Record<'_>, shared: &Details, read_sheet: ReadSheet) -> Outcome<Draft> {
    let Some(source) = root.get("source") else {
        return sidecar::check_stands_alone(loader, root).map(|()| Draft::new(FORMATS[0]));
    };
    if let Some(image) = root.get("image") {
        let problem = image.key_place().error("a descriptor has `image` or `source`, not both");
        return Err(problem.with_help("`image` is a picture to cut up; `source` is a whole sheet to extend"));
    }
    if let Some(grid) = root.get("grid") {
        // The source is a bare image, and the grid says how to cut it.
        return sidecar::check_grid(loader, &source, &grid).map(|()| Draft::new(FORMATS[0]));
    }
    let path = sidecar::locate(loader, &source)?;
    if let Some(key) = root.read("color_key", color_key)? {
        loader.options.color_key.get_or_insert(key);
    }
    // The sidecar's own images count toward the limit on pixels first, since reading the source may decode its images.
    // Any error in them is reported later, when the frame is read.
    sidecar::visit_image_owners(root, &mut |record| _ = record.read("image", |node| frames::own_image(loader, node)))?;
    let mut draft = read_sheet(loader, &path, &source.place())?;
    let steps = draft.animations.iter().flat_map(|animation| &animation.steps).filter(|step| step.details.is_some());
    details::check_copies(shared, draft.frames.len() + draft.animations.len() + steps.count(), &root.place())?;
    for frame in &mut draft.frames {
        frame.details.overlay(shared);
    }
    for animation in &mut draft.animations {
        animation::overlay(animation, shared);
    }
    Ok(draft)
}

/// Reads colours with spaces or commas between them. `"none"` turns off a key that the source has or that was guessed.
fn color_key(node: &Node<'_>) -> Outcome<Vec<Color>> {
    let text = node.text()?;
    if text.trim().eq_ignore_ascii_case("none") {
        return Ok(Vec::new());
    }
    let words = text.split([' ', ',']).filter(|word| !word.is_empty()).take(MAX_KEY_COLORS + 1);
    let colors = words.map(|text| Color::parse(text).filter(|color| color.a == 255)).collect::<Option<Vec<_>>>();
    colors
        .filter(|colors| (1..=MAX_KEY_COLORS).contains(&colors.len()))
        .ok_or_else(|| node.must_be("a colour such as `#ff00ff`, up to 8 with spaces between, or `none`"))
}
