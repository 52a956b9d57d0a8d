//! What `kineo play` and `kineo add` need to know of a level to guess what its author meant, beyond what a game can ask.

use std::sync::Arc;

use glam::Vec2;

pub use super::conventions::states_role;
use super::{LayerContent, LayerItem, LevelLayer, LevelObject, LevelTile, Properties, PropertyValue, Role};
use crate::Rect;
use crate::base::color::Color;
use crate::base::picture::Picture;

/// A tile's art, as it is flipped; `None` for an IntGrid value.
pub fn tile_picture(tile: &LevelTile) -> Option<Picture> {
    let (image, area) = tile.tileset.image(tile.id)?;
    let size = tile.size().as_uvec2();
    let pixel = |x, y| -> Color {
        let x = if tile.flips.x { size.x - 1 - x } else { x };
        let y = if tile.flips.y { size.y - 1 - y } else { y };
        let (x, y) = if tile.flips.diagonal { (y, x) } else { (x, y) };
        image.pixel(area.x + x, area.y + y)
    };
    Some(Picture::from_fn(size.x, size.y, pixel))
}

/// The whole image that a tile is cut from; `None` for an IntGrid value.
pub fn tile_source(tile: &LevelTile) -> Option<Arc<Picture>> {
    Some(tile.tileset.image(tile.id)?.0.clone())
}

/// Whether a tile's art is ground with a straight, sloping surface.
pub fn looks_like_slope(tile: &LevelTile) -> bool {
    tile.incline().is_some_and(|incline| {
        let [left, right] = incline.thickness;
        (0.2..=2.3).contains(&(right - left).abs()) && incline.roughness < 0.04
    })
}

/// Whether a layer is an IntGrid of LDtk, whose tiles with art are only painted over its values.
pub fn is_int_grid(layer: &LevelLayer) -> bool {
    layer.is_int_grid()
}

/// How far a layer's tiles are shifted from their cells. The bounds of objects include that already.
pub fn layer_offset(layer: &LevelLayer) -> Vec2 {
    layer.offset
}

/// The role that an item would have if its layer had that name, and that property too.
pub fn role_in_layer(item: LayerItem<'_>, layer: &LevelLayer, name: &str, flag: Option<(&str, bool)>) -> Role {
    let added = Properties::new(flag.map(|(name, value)| (name.into(), PropertyValue::Bool(value))));
    item.role_by(name, &added.over(&layer.properties))
}

/// Whether a tile has collision shapes that come to a point at the top, though nothing calls it a slope.
pub fn has_pointed_shape(tile: &LevelTile) -> bool {
    let points = || tile.details().shapes.iter().flat_map(|shape| &shape.points);
    let top = points().map(|point| point.y).fold(f32::MAX, f32::min);
    points().filter(|point| point.y < top + 1.0).count() == 1 && !LayerItem::Tile(tile).is_slope()
}

/// Whether a point is inside an object's shape.
pub fn encloses(object: &LevelObject, point: Vec2) -> bool {
    let is_crossed = |(a, b): &(&Vec2, &Vec2)| {
        (a.y > point.y) != (b.y > point.y) && point.x < a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y)
    };
    object.polygons().iter().any(|it| it.iter().zip(it.iter().cycle().skip(1)).filter(is_crossed).count() % 2 == 1)
}

/// The area that an image layer covers, unless it repeats.
pub fn image_area(layer: &LevelLayer) -> Option<Rect> {
    let LayerContent::Image(_, area) = &layer.content else { return None };
    (!layer.backdrop.repeat.any()).then(|| area.moved(layer.offset))
}
