//! TexturePacker's generic XML, which free-tex-packer writes too.

use glam::{ivec2, uvec2, vec2};

use super::draft::{Draft, FrameDraft};
use super::polygon;
use super::texture_packer_json::{drop_fixed_pivot, names_free_tex_packer};
use crate::base::geometry::PixelRect;
use crate::import::document::{Document, Node, Record};
use crate::import::image::Image;
use crate::import::loader::Fallback;
use crate::import::{Loader, Outcome};
use crate::model::sprite::Turn;

/// Sparrow's root element has the same name, so the children decide.
pub(super) fn matches(root: &Record<'_>) -> bool {
    root.has("sprite") && !root.has("SubTexture")
}

pub(super) fn read(loader: &mut Loader<'_>, document: &Document, root: &Record<'_>) -> Outcome<Draft> {
    // Only a comment before the root says which tool wrote the file.
    let is_free_tex_packer = names_free_tex_packer(document.before_root());
    let mut draft = Draft::new("texturepacker-xml");
    let image = loader.image_under(root, "imagePath", Fallback::OwnStem)?;
    for node in root.all("sprite") {
        let frame = frame(loader, &node, &image, is_free_tex_packer);
        if let Some(frame) = loader.recover(frame)? {
            draft.add_frame(frame)?;
        }
    }
    Ok(draft)
}

fn frame(loader: &mut Loader<'_>, node: &Node<'_>, image: &Image, is_free_tex_packer: bool) -> Outcome<FrameDraft> {
    let record = node.record()?;
    let count = |key| record.need(key)?.count();
    let corner = uvec2(count("x")?, count("y")?);
    let size = uvec2(count("w")?, count("h")?);
    let turn = if record.read("r", Node::flag)? == Some(true) { Turn::Clockwise } else { Turn::None };
    // TexturePacker states the size as the piece lies on the image, and free-tex-packer as it is upright.
    let area = PixelRect::at(corner, if is_free_tex_packer { turn.swap(size) } else { size });
    let mut frame = FrameDraft::new(&*record.need("n")?.text()?, image, area, node.place()).turned(turn);

    if ["oX", "oY", "oW", "oH"].iter().any(|key| record.has(key)) {
        let offset = |key| record.read(key, Node::integer).map(Option::unwrap_or_default);
        frame = frame.trimmed(uvec2(count("oW")?, count("oH")?), ivec2(offset("oX")?, offset("oY")?));
    }
    if record.has("pX") || record.has("pY") {
        let fraction = vec2(record.need("pX")?.coordinate()?, record.need("pY")?.coordinate()?);
        frame.details.pivot = Some(fraction * frame.canvas.as_vec2());
    }
    if is_free_tex_packer {
        drop_fixed_pivot(&mut frame);
    }
    if let Some(triangles) = record.get("triangles") {
        polygon::cut_out(loader, &mut frame, &record.need("verticesUV")?, &triangles)?;
    }
    Ok(frame)
}
