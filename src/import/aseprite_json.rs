//! The JSON that Aseprite exports with a sheet: TexturePacker's frames, with durations and tags.

use std::num::NonZeroU32;

use super::document::{Node, Record};
use super::image::Image;
use super::{AnimationDraft, Draft, FrameDraft, Loader, Outcome, limits, native, texture_packer_json};
use crate::geometry::PixelRect;

/// Whether a file of TexturePacker's family is Aseprite's. `meta.app` is not reliable.
pub(super) fn matches(root: &Record<'_>) -> bool {
    let has_tags = || Some(root.get("meta")?.record().ok()?.has("frameTags"));
    let is_timed = || Some(root.get("frames")?.members().ok()?.first()?.record().ok()?.has("duration"));
    has_tags() == Some(true) || is_timed() == Some(true)
}

pub(super) fn read(loader: &mut Loader<'_>, root: &Record<'_>) -> Outcome<Draft> {
    let mut draft = Draft::new("aseprite-json");
    let image = texture_packer_json::meta_image(loader, root)?;
    for node in root.need("frames")?.members()? {
        if let Some(frame) = loader.recover(frame(&node, &image))? {
            draft.add_frame(frame)?;
        }
    }
    // With frames missing, the tags' numbers would only give errors that are not there.
    let Some(meta) = root.read("meta", Node::record)?.filter(|_| !loader.has_errors()) else { return Ok(draft) };
    for node in meta.list("frameTags", "")? {
        if let Some(animation) = loader.recover(tag(&node, draft.frames.len()))? {
            draft.add_animation(animation)?;
        }
    }
    Ok(draft)
}

fn frame(node: &Node<'_>, image: &Image) -> Outcome<FrameDraft> {
    let record = node.record()?;
    let mut frame = texture_packer_json::frame(&record, image)?;
    if let Some(millis) = record.get("duration") {
        frame.details.duration = Some(limits::frame_duration(millis.number()?).map_err(|e| millis.place().mark(e))?);
    }
    // Inner padding shows only as a piece that is larger than what was cut from the sprite.
    if let Some(cut) = record.read("spriteSourceSize", Node::record)? {
        let size = texture_packer_json::size(&cut)?;
        let padding = frame.area.size().saturating_sub(size);
        if padding.x == padding.y && padding.x > 0 && padding.x % 2 == 0 {
            frame.area = PixelRect::at(frame.area.corner().saturating_add(padding / 2), size);
        }
    }
    Ok(frame)
}

fn tag(node: &Node<'_>, frame_count: usize) -> Outcome<AnimationDraft> {
    let record = node.record()?;
    let name = record.need("name")?.text()?;
    let (from, to) = (record.need("from")?.count()? as usize, record.need("to")?.count()? as usize);
    if from > to || to >= frame_count {
        let message = format!("tag `{name}` runs from frame {from} to {to}, but the sheet has {frame_count} frames");
        return Err(node.error(message).with_help("frames count from 0, and `from` is not after `to`"));
    }
    let mut animation = AnimationDraft::new(&*name, from..=to, node.place());
    animation.direction = record.read("direction", native::direction)?.unwrap_or_default();
    animation.repeat = record.read("repeat", Node::count)?.and_then(NonZeroU32::new);
    Ok(animation)
}
