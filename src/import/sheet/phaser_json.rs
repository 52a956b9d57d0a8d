//! Phaser 3's multi-atlas: a list of pages, each with an image and TexturePacker's frames.

use super::draft::Draft;
use super::texture_packer_json;
use crate::import::document::{Node, Record};
use crate::import::loader::Fallback;
use crate::import::{Loader, Outcome};

/// Models and materials have `textures` too, but none with `frames`.
pub(super) fn matches(root: &Record<'_>) -> bool {
    let is_page = |node: &Node<'_>| node.record().is_ok_and(|page| page.has("frames"));
    root.get("textures").is_some_and(|list| list.items().is_ok_and(|pages| pages.iter().any(is_page)))
}

pub(super) fn read(loader: &mut Loader<'_>, root: &Record<'_>) -> Outcome<Draft> {
    let mut draft = Draft::new(texture_packer_json::FORMAT);
    let pages = root.need("textures")?.items()?;
    for node in &pages {
        let opened = node.record().and_then(|page| {
            let image = if pages.len() == 1 {
                loader.image_under(&page, "image", Fallback::OwnStem)?
            } else {
                page.need("image")?;
                loader.image_under(&page, "image", Fallback::None)?
            };
            Ok((page, image))
        });
        if let Some((page, image)) = loader.recover(opened)? {
            texture_packer_json::add_frames(loader, &mut draft, &page, &image)?;
        }
    }
    Ok(draft)
}
