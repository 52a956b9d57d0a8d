//! Cels and tilesets as the file states them.

use aseprite_loader::binary::chunks::cel::{CelContent, parse_cel_chunk};
use aseprite_loader::binary::chunks::layer::LayerType;
use aseprite_loader::binary::chunks::tileset::{TilesetFlags, parse_tileset_chunk};
use glam::{IVec2, UVec2, ivec2, uvec2};

use super::cursor::{Cursor, Site};
use super::file::Sprite;
use crate::base::name::Name;
use crate::import::Outcome;

/// What one layer shows on one frame.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Cel {
    pub layer: u16,
    /// On the canvas, which it may stick out of.
    pub corner: IVec2,
    pub opacity: u8,
    pub z_index: i16,
    /// An index into [`Sprite::art`].
    pub art: usize,
}

/// What linked cels share.
pub(super) struct Art<'a> {
    /// In pixels, or in tiles if it has `tiling`.
    pub size: UVec2,
    pub data: &'a [u8],
    pub is_compressed: bool,
    pub tiling: Option<Tiling>,
    pub events: Vec<Name>,
    pub site: Site<'a>,
}

/// How to read a tilemap's cells.
#[derive(Clone, Copy)]
pub(super) struct Tiling {
    pub tileset: u32,
    pub cell_bytes: u8,
    pub id_mask: u32,
    pub x_flip: u32,
    pub y_flip: u32,
    pub diagonal_flip: u32,
}

pub(super) struct Tileset<'a> {
    pub name: &'a str,
    pub tile_size: UVec2,
    pub count: u32,
    /// False in the first betas, where an empty cell has all bits set.
    pub is_zero_empty: bool,
    /// The tiles one below another, compressed. `None` if they are in another file.
    pub data: Option<&'a [u8]>,
    pub site: Site<'a>,
}

impl<'a> Tileset<'a> {
    /// With its id.
    pub fn read(mut chunk: Cursor<'a>) -> Outcome<(u32, Self)> {
        let stated = chunk.parse(parse_tileset_chunk)?;
        let tile_size = uvec2(stated.width.into(), stated.height.into());
        if tile_size.min_element() == 0 {
            return Err(chunk.site.damaged(format!("its tiles are {}×{} pixels", tile_size.x, tile_size.y)));
        }
        let is_zero_empty = stated.flags.contains(TilesetFlags::TILE_0_EMPTY);
        let (name, count, data) = (stated.name, stated.number_of_tiles, stated.tiles.map(|tiles| tiles.data));
        Ok((stated.id, Self { name, tile_size, count, is_zero_empty, data, site: chunk.site }))
    }
}

/// Adds the cel's art to the sprite, unless it is a link. `None` for a cel that is left out.
///
/// `is_incomplete` says that an earlier chunk was lost, so that what this one refers to may be missing for that reason.
pub(super) fn read<'a>(mut chunk: Cursor<'a>, sprite: &mut Sprite<'a>, is_incomplete: bool) -> Outcome<Option<Cel>> {
    let (stated, site) = (chunk.parse(parse_cel_chunk)?, chunk.site);
    let dangling = |cause: String| if is_incomplete { Ok(None) } else { Err(site.damaged(cause)) };
    let (index, corner) = (stated.layer_index, ivec2(stated.x.into(), stated.y.into()));
    let cel = |art| Some(Cel { layer: index, corner, opacity: stated.opacity, z_index: stated.z_index, art });
    let Some(layer) = sprite.layers.get(index) else {
        return dangling(format!("it is on layer {index}, which does not exist"));
    };
    match layer.kind {
        LayerType::Normal | LayerType::Tilemap => {}
        LayerType::Group => return dangling(format!("it is on `{}`, which is a group", layer.name)),
        LayerType::Unknown(_) => return Ok(None),
    }

    let (width, height, data, is_compressed, tiling) = match stated.content {
        CelContent::Image(image) => (image.width, image.height, image.data, image.compressed, None),
        CelContent::LinkedCel { frame_position } => {
            return match sprite.frames.get(usize::from(frame_position)).and_then(|frame| frame.cel(index)) {
                Some(original) => Ok(cel(original.art)),
                None => dangling(format!("it links to frame {frame_position}, which has no earlier cel on its layer")),
            };
        }
        CelContent::CompressedTilemap {
            width,
            height,
            bits_per_tile,
            bitmask_tile_id: id_mask,
            // `aseprite-loader` reads these two in the wrong order.
            bitmask_x_flip: y_flip,
            bitmask_y_flip: x_flip,
            bitmask_diagonal_flip: diagonal_flip,
            data,
        } => {
            let Some(tileset) = layer.tileset.filter(|id| sprite.tilesets.contains_key(id)) else {
                return dangling(format!("it is a tilemap, but layer `{}` has no tileset", layer.name));
            };
            if ![8, 16, 32].contains(&bits_per_tile) {
                return Err(site.damaged(format!("its tiles take {bits_per_tile} bits each, not 8, 16 or 32")));
            }
            let cell_bytes = (bits_per_tile / 8) as u8;
            (width, height, data, true, Some(Tiling { tileset, cell_bytes, id_mask, x_flip, y_flip, diagonal_flip }))
        }
        CelContent::Unknown { cel_type, .. } => {
            let problem = site.error(format!("it is of the unknown type {cel_type}"));
            return Err(problem.with_help("the file is damaged, or from a later Aseprite: export a sheet with JSON"));
        }
    };
    let size = uvec2(width.into(), height.into());
    sprite.art.push(Art { size, data, is_compressed, tiling, events: Vec::new(), site });
    Ok(cel(sprite.art.len() - 1))
}
