//! The `spritemap.json` of an Adobe Animate texture atlas: the separate parts that its `Animation.json` animates.

use super::draft::Draft;
use super::{sparrow, texture_packer_json};
use crate::base::error::Diagnostic;
use crate::import::document::Record;
use crate::import::{Loader, Outcome};

pub(super) fn matches(root: &Record<'_>) -> bool {
    root.get("ATLAS").is_some_and(|atlas| atlas.record().is_ok_and(|atlas| atlas.has("SPRITES"))) && !root.has("frames")
}

pub(super) fn read(loader: &mut Loader<'_>, root: &Record<'_>) -> Outcome<Draft> {
    let mut draft = Draft::new("animate-spritemap");
    let image = texture_packer_json::meta_image(loader, root)?;
    let atlas = root.need("ATLAS")?;
    for node in atlas.record()?.need("SPRITES")?.items()? {
        let frame = node.record().and_then(|item| sparrow::frame(&item.need("SPRITE")?, &image));
        if let Some(frame) = loader.recover(frame)? {
            draft.add_frame(frame)?;
        }
    }
    loader.warn(&atlas.key_place(), || {
        Diagnostic::warning("these are the parts of a texture atlas; its `Animation.json` is not played")
            .with_help("for whole frames, use Animate's Generate Sprite Sheet")
    });
    Ok(draft)
}
