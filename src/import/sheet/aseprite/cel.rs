//! Parses cel and tileset chunks.

use glam::ivec2;

use super::cursor::Cursor;
use super::layer::LayerType;
use super::sprite::{Art, Cel, Sprite, Tileset, Tiling};
use crate::import::Outcome;

// A tileset's flags.
const IN_EXTERNAL_FILE: u32 = 1;
const HAS_TILES: u32 = 2;
const ZERO_IS_EMPTY: u32 = 4;

// The types of cel.
const RAW_IMAGE: u16 = 0;
const LINK: u16 = 1;
const COMPRESSED_IMAGE: u16 = 2;
const TILEMAP: u16 = 3;

/// Reads a tileset and its id.
pub(super) fn read_tileset(mut chunk: Cursor<'_>) -> Outcome<(u32, Tileset<'_>)> {
    let id = chunk.dword()?;
    let flags = chunk.dword()?;
    let count = chunk.dword()?;
    let tile_size = chunk.size()?;
    chunk.take(16)?;
    let name = chunk.string()?;
    if flags & IN_EXTERNAL_FILE != 0 {
        chunk.take(8)?;
    }
    let mut data = None;
    if flags & HAS_TILES != 0 {
        let length = chunk.dword()?;
        data = Some(chunk.take(length as usize)?);
    }
    if tile_size.min_element() == 0 {
        return Err(chunk.site.damaged(format!("its tiles are {}×{} pixels", tile_size.x, tile_size.y)));
    }
    let is_zero_empty = flags & ZERO_IS_EMPTY != 0;
    Ok((id, Tileset { name, tile_size, count, is_zero_empty, data, site: chunk.site }))
}

/// Reads a cel, and adds its art to the sprite unless it is a link. Returns `None` for a cel that is left out.
///
/// `is_incomplete` says that an earlier chunk had an error. A reference to something missing is then not reported.
pub(super) fn read<'a>(mut chunk: Cursor<'a>, sprite: &mut Sprite<'a>, is_incomplete: bool) -> Outcome<Option<Cel>> {
    let site = chunk.site;
    let index = chunk.word()?;
    let corner = ivec2(chunk.short()?.into(), chunk.short()?.into());
    let opacity = chunk.byte()?;
    let cel_type = chunk.word()?;
    let z_index = chunk.short()?;
    chunk.take(5)?;

    let dangling = |cause: String| if is_incomplete { Ok(None) } else { Err(site.damaged(cause)) };
    let cel = |art| Some(Cel { layer: index, corner, opacity, z_index, art });
    let Some(layer) = sprite.layers.get(index) else {
        return dangling(format!("it is on layer {index}, which does not exist"));
    };
    match layer.kind {
        LayerType::Normal | LayerType::Tilemap => {}
        LayerType::Group => return dangling(format!("it is on `{}`, which is a group", layer.name)),
        LayerType::Unknown(_) => return Ok(None),
    }

    let (size, tiling) = match cel_type {
        RAW_IMAGE | COMPRESSED_IMAGE => (chunk.size()?, None),
        LINK => {
            let linked = chunk.word()?;
            return match sprite.frames.get(usize::from(linked)).and_then(|frame| frame.cel(index)) {
                Some(original) => Ok(cel(original.art)),
                None => dangling(format!("it links to frame {linked}, which has no earlier cel on its layer")),
            };
        }
        TILEMAP => {
            let size = chunk.size()?;
            let bits_per_tile = chunk.word()?;
            let id_mask = chunk.dword()?;
            let x_flip = chunk.dword()?;
            let y_flip = chunk.dword()?;
            let diagonal_flip = chunk.dword()?;
            chunk.take(10)?;
            let Some(tileset) = layer.tileset.filter(|id| sprite.tilesets.contains_key(id)) else {
                return dangling(format!("it is a tilemap, but layer `{}` has no tileset", layer.name));
            };
            if ![8, 16, 32].contains(&bits_per_tile) {
                return Err(site.damaged(format!("its tiles take {bits_per_tile} bits each, not 8, 16 or 32")));
            }
            let cell_bytes = (bits_per_tile / 8) as u8;
            (size, Some(Tiling { tileset, cell_bytes, id_mask, x_flip, y_flip, diagonal_flip }))
        }
        _ => {
            let problem = site.error(format!("it is of the unknown type {cel_type}"));
            return Err(problem.with_help("the file is damaged, or from a later Aseprite: export a sheet with JSON"));
        }
    };
    let is_compressed = cel_type != RAW_IMAGE;
    sprite.art.push(Art { size, data: chunk.rest(), is_compressed, tiling, events: Vec::new(), site });
    Ok(cel(sprite.art.len() - 1))
}
