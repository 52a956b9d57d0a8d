//! TexturePacker's generic XML.

use glam::{ivec2, uvec2, vec2};

use super::draft::{Draft, FrameDraft};
use super::texture_packer_json::OUTLINES_IGNORED;
use crate::base::geometry::PixelRect;
use crate::import::document::{Node, Record};
use crate::import::image::Image;
use crate::import::loader::Fallback;
use crate::import::{Loader, Outcome};
use crate::model::sprite::Turn;

/// Sparrow's root element has the same name, so the children decide.
pub(super) fn matches(root: &Record<'_>) -> bool {
    root.has("sprite") && !root.has("SubTexture")
}

pub(super) fn read(loader: &mut Loader<'_>, root: &Record<'_>) -> Outcome<Draft> {
    let mut draft = Draft::new("texturepacker-xml");
    let image = loader.image_under(root, "imagePath", Fallback::OwnStem)?;
    for node in root.all("sprite") {
        let frame = frame(loader, &node, &image);
        if let Some(frame) = loader.recover(frame)? {
            draft.add_frame(frame)?;
        }
    }
    Ok(draft)
}

fn frame(loader: &mut Loader<'_>, node: &Node<'_>, image: &Image) -> Outcome<FrameDraft> {
    let record = node.record()?;
    let count = |key| record.need(key)?.count();
    let area = PixelRect::new(count("x")?, count("y")?, count("w")?, count("h")?);
    let turn = if record.read("r", Node::flag)? == Some(true) { Turn::Clockwise } else { Turn::None };
    let mut frame = FrameDraft::new(&*record.need("n")?.text()?, image, area, node.place()).turned(turn);

    if ["oX", "oY", "oW", "oH"].iter().any(|key| record.has(key)) {
        let offset = |key| record.read(key, Node::integer).map(Option::unwrap_or_default);
        frame = frame.trimmed(uvec2(count("oW")?, count("oH")?), ivec2(offset("oX")?, offset("oY")?));
    }
    if record.has("pX") || record.has("pY") {
        let fraction = vec2(record.need("pX")?.coordinate()?, record.need("pY")?.coordinate()?);
        frame.details.pivot = Some(fraction * frame.canvas.as_vec2());
    }
    if let Some(outline) = record.get("triangles") {
        loader.warn_once(&outline.key_place(), OUTLINES_IGNORED);
    }
    Ok(frame)
}
