//! What `kineo play` needs to know of a level to guess what its author meant, beyond what a game can ask.

pub use super::role::states_role;
use super::{LevelLayer, LevelTile};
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
