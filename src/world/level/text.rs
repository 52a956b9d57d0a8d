//! Makes an object of one of Tiled's text objects.

use std::path::Path;

use glam::vec2;

use crate::assets::{Asset, Assets};
use crate::base::error::Result;
use crate::base::math;
use crate::model::font::Font;
use crate::model::level::{LevelObject, LevelShape, is_named};
use crate::world::object::GameObject2D;

/// The words in their colour and at their place in the object's bounds. `None` unless its shape is text.
///
/// They are in the built-in font, at the largest whole multiple of its size that is no larger than the editor's.
pub(super) fn text_object(placed: &LevelObject) -> Option<GameObject2D> {
    let (LevelShape::Text(words), Some(style)) = (&placed.shape, &placed.text_style) else { return None };
    let font = Font::default();
    let size = (style.size / font.size() as u32).max(1) * font.size() as u32;
    let mut object = GameObject2D::text(words).with_font(&font.with_size(size)).tinted(style.color);
    if style.wraps {
        object.set_wrap_width(placed.bounds.width);
    }
    let from_feet = placed.bounds.size() * (style.alignment - vec2(0.5, 1.0));
    object.position = placed.feet() + math::from_angle(placed.rotation).rotate(from_feet);
    object.rotation = placed.rotation;
    object.visible = placed.visible;
    Some(object.anchored(style.alignment.x, style.alignment.y).named(&placed.name))
}

/// The game's font that a text object names, at its size. Only the letters and digits of the two names count.
pub(super) fn font_of(placed: &LevelObject, assets: &Assets) -> Option<Result<Font>> {
    let style = placed.text_style.as_ref().filter(|style| !style.family.is_empty())?;
    let files = assets.source().list(Path::new(Font::FOLDER))?;
    let mut stems = files.iter().filter_map(|file| crate::import::without_ending(&file.name, Font::ENDINGS));
    let is_meant = |stem: &&str| is_named(stem, &style.family) || is_named(stem, &format!("{} regular", style.family));
    Some(assets.font(stems.find(is_meant)?).map(|font| font.with_size(style.size)))
}
