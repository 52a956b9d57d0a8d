//! TexturePacker's JSON, as a hash or an array. Many other tools write the same frame record.

use glam::{IVec2, UVec2, ivec2, uvec2, vec2};

use super::document::{Node, Record};
use super::image::Image;
use super::locate::Fallback;
use super::{Draft, FrameDraft, Loader, Outcome};
use crate::geometry::PixelRect;
use crate::sprite::Turn;

/// Whether a JSON file is of this family. A native descriptor's `frames` is a list with no `frame` rectangles.
pub(super) fn matches(root: &Record<'_>) -> bool {
    let Some(frames) = root.get("frames") else { return false };
    let first = || frames.members().ok()?.first()?.record().ok()?.get("frame");
    root.has("meta") || frames.is_record() || first().is_some_and(|frame| frame.is_record())
}

pub(super) fn read(loader: &mut Loader<'_>, root: &Record<'_>) -> Outcome<Draft> {
    let mut draft = Draft::new("texturepacker-json");
    let image = meta_image(loader, root)?;
    for node in root.need("frames")?.members()? {
        let frame = node.record().and_then(|record| frame(&record, &image));
        if let Some(frame) = loader.recover(frame)? {
            draft.add_frame(frame)?;
        }
    }
    Ok(draft)
}

/// The image that `meta.image` names, or the descriptor's namesake.
pub(super) fn meta_image(loader: &mut Loader<'_>, root: &Record<'_>) -> Outcome<Image> {
    let stated = root.read("meta", Node::record)?.and_then(|meta| meta.get("image"));
    let name = stated.as_ref().map(Node::text).transpose()?;
    loader.find_image(name.as_deref(), &stated.unwrap_or(root.node()).place(), Fallback::OwnStem)
}

/// `w` and `h`. One exporter makes them negative for a blank image.
pub(super) fn size(record: &Record<'_>) -> Outcome<UVec2> {
    Ok(ivec2(record.need("w")?.integer()?, record.need("h")?.integer()?).max(IVec2::ZERO).as_uvec2())
}

/// One frame record: a hash's member, named by its key, or an array's item, named by `filename`.
pub(super) fn frame(record: &Record<'_>, image: &Image) -> Outcome<FrameDraft> {
    let name = record.read("filename", Node::text)?.unwrap_or_else(|| record.node().key());
    let stated = record.need("frame")?.record()?;
    let turn = if record.read("rotated", Node::flag)? == Some(true) { Turn::Clockwise } else { Turn::None };
    let area = match size(&stated)? {
        upright if upright.min_element() == 0 => PixelRect::default(),
        upright => PixelRect::at(uvec2(stated.need("x")?.count()?, stated.need("y")?.count()?), turn.swap(upright)),
    };
    let mut frame = FrameDraft::new(&*name, image, area, stated.place()).turned(turn);

    if let Some(canvas) = record.read("sourceSize", Node::record)? {
        let offset = match record.read("spriteSourceSize", Node::record)? {
            Some(piece) => ivec2(piece.need("x")?.integer()?, piece.need("y")?.integer()?),
            None => IVec2::ZERO,
        };
        frame = frame.trimmed(size(&canvas)?, offset);
    }
    if let Some(pivot) = record.get("pivot").or(record.get("anchor")) {
        let pivot = pivot.record()?;
        let fraction = vec2(pivot.need("x")?.coordinate()?, pivot.need("y")?.coordinate()?);
        frame.details.pivot = Some(fraction * frame.canvas.as_vec2());
    }
    Ok(frame)
}
