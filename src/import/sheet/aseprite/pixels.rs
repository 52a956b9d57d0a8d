//! Decompresses cels, and turns their data into colours by way of the colour depth, the palette and a tileset.

use std::borrow::Cow;
use std::collections::{BTreeSet, HashMap};
use std::io::{ErrorKind, Read};

use flate2::bufread::ZlibDecoder;
use glam::{I64Vec2, UVec2, uvec2};

use super::cursor::Site;
use super::palette::Palette;
use super::sprite::{Cel, Depth, Sprite, Tileset, Tiling};
use crate::base::color::Color;
use crate::base::error::Diagnostic;
use crate::base::geometry::PixelRect;
use crate::import::memory::{check_memory, out_of_memory};
use crate::import::{Loader, Outcome, limits};

/// The part of the canvas that a cel covers.
pub(super) fn area_of(sprite: &Sprite<'_>, cel: &Cel) -> PixelRect {
    let art = &sprite.art[cel.art];
    let scale = art.tiling.map_or(UVec2::ONE, |tiling| sprite.tilesets[&tiling.tileset].tile_size);
    let corner = cel.corner.as_i64vec2();
    let size = art.size.as_i64vec2() * scale.as_i64vec2();
    let clip = |point: I64Vec2| point.clamp(I64Vec2::ZERO, sprite.canvas.as_i64vec2()).as_uvec2();
    PixelRect::at(clip(corner), clip(corner + size) - clip(corner))
}

/// The inflated data of the art that is needed, and of its tilesets.
pub(super) struct Pixels<'a> {
    sprite: &'a Sprite<'a>,
    art: HashMap<usize, Cow<'a, [u8]>>,
    tilesets: HashMap<u32, Vec<u8>>,
}

impl<'a> Pixels<'a> {
    /// Counts all the art toward the limits before inflating any. Returns `None` if errors were reported to the loader.
    pub fn decode(loader: &mut Loader<'_>, sprite: &'a Sprite<'a>, needed: &BTreeSet<usize>) -> Outcome<Option<Self>> {
        let all_art = || needed.iter().map(|&index| (index, &sprite.art[index]));
        let tilesets: BTreeSet<_> = all_art().filter_map(|(_, art)| Some(art.tiling?.tileset)).collect();
        let all_tilesets = || tilesets.iter().map(|id| (*id, &sprite.tilesets[id]));
        let cels = all_art().map(|(_, art)| ("the cel", art.size, 1, art.site));
        let tiles = all_tilesets().map(|(_, tileset)| ("a tile", tileset.tile_size, tileset.count, tileset.site));
        for (what, size, count, site) in cels.chain(tiles) {
            limits::check_size(what, size).and(loader.reserve(size, count.into())).map_err(|error| site.mark(error))?;
        }

        let mut pixels = Self { sprite, art: HashMap::new(), tilesets: HashMap::new() };
        for (id, tileset) in all_tilesets() {
            pixels.tilesets.extend(loader.recover(tiles_of(tileset, sprite.depth))?.map(|data| (id, data)));
        }
        for (index, art) in all_art() {
            let unit = art.tiling.map_or(sprite.depth.bytes_per_pixel(), |tiling| tiling.cell_bytes.into());
            let length = art.size.x as usize * art.size.y as usize * unit;
            let data = if art.is_compressed {
                inflate(art.data, length, &art.site).map(Cow::Owned)
            } else {
                art.data.get(..length).map(Cow::Borrowed).ok_or_else(|| too_few(art.data.len(), length, &art.site))
            };
            pixels.art.extend(loader.recover(data)?.map(|data| (index, data)));
        }
        Ok((!loader.has_errors()).then_some(pixels))
    }

    /// Calls `visit` with each row of the cel's [area](area_of) and its y on the canvas. The area must not be empty.
    pub fn for_each_row(&self, cel: &Cel, palette: &Palette, mut visit: impl FnMut(u32, &[Color])) {
        let sprite = self.sprite;
        let data = &*self.art[&cel.art];
        let art = &sprite.art[cel.art];
        let area = area_of(sprite, cel);
        let is_background = sprite.layers[cel.layer].is_background;
        let color = |data: &[u8], index: usize| match sprite.depth {
            Depth::Rgba => Color::rgba(data[index * 4], data[index * 4 + 1], data[index * 4 + 2], data[index * 4 + 3]),
            Depth::Grey => Color::rgba(data[index * 2], data[index * 2], data[index * 2], data[index * 2 + 1]),
            Depth::Indexed { clear } if data[index] == clear && !is_background => Color::CLEAR,
            Depth::Indexed { .. } => palette[usize::from(data[index])],
        };
        let tiled = art.tiling.map(|it| (it, &sprite.tilesets[&it.tileset], &self.tilesets[&it.tileset]));
        let start = (area.corner().as_ivec2() - cel.corner).as_uvec2();
        let mut row = Vec::with_capacity(area.width as usize);
        for y in 0..area.height {
            let columns = start.x..start.x + area.width;
            let line = start.y + y;
            row.clear();
            match tiled {
                None => row.extend(columns.map(|x| color(data, (line * art.size.x + x) as usize))),
                Some((tiling, tileset, tiles)) => row.extend(columns.map(|x| {
                    let (cell, within) = (uvec2(x, line) / tileset.tile_size, uvec2(x, line) % tileset.tile_size);
                    let bytes = usize::from(tiling.cell_bytes);
                    let cell = &data[(cell.y * art.size.x + cell.x) as usize * bytes..][..bytes];
                    let cell = cell.iter().rfold(0, |value, &byte| value << 8 | u32::from(byte));
                    locate_in_tileset(cell, within, &tiling, tileset).map_or(Color::CLEAR, |index| color(tiles, index))
                })),
            }
            visit(area.y + y, &row);
        }
    }
}

/// Which of the tileset's pixels a cell shows at `at`. Like Aseprite, it shows none for a tile that is not in the set.
fn locate_in_tileset(cell: u32, mut at: UVec2, tiling: &Tiling, tileset: &Tileset<'_>) -> Option<usize> {
    let id = (cell & tiling.id_mask).checked_shr(tiling.id_mask.trailing_zeros())?;
    let size = tileset.tile_size;
    if id >= tileset.count || id == 0 && tileset.is_zero_empty {
        return None;
    }
    if cell & tiling.x_flip != 0 {
        at.x = size.x - 1 - at.x;
    }
    if cell & tiling.y_flip != 0 {
        at.y = size.y - 1 - at.y;
    }
    if cell & tiling.diagonal_flip != 0 {
        at = uvec2(at.y, at.x);
    }
    // A diagonal flip leaves part of a tile empty if it is not square.
    at.cmplt(size).all().then(|| ((id * size.y + at.y) * size.x + at.x) as usize)
}

fn tiles_of(tileset: &Tileset<'_>, depth: Depth) -> Outcome<Vec<u8>> {
    let Some(data) = tileset.data else {
        let problem = tileset.site.error(format!("the tiles of `{}` are in another file", tileset.name));
        return Err(problem.with_help("convert its tilemap to a plain layer, or export a sheet with JSON"));
    };
    let size = tileset.tile_size;
    inflate(data, tileset.count as usize * size.x as usize * size.y as usize * depth.bytes_per_pixel(), &tileset.site)
}

/// Inflates exactly `length` bytes. Memory grows only with the real output, so a false size cannot exhaust it.
fn inflate(data: &[u8], length: usize, site: &Site<'_>) -> Outcome<Vec<u8>> {
    let mut bytes = Vec::new();
    // Asking for one more byte makes the decoder reach the checksum.
    match ZlibDecoder::new(data).take(length as u64 + 1).read_to_end(&mut bytes) {
        Err(error) if error.kind() == ErrorKind::OutOfMemory => Err(site.mark(out_of_memory(length as u64))),
        Err(error) if error.kind() != ErrorKind::UnexpectedEof => {
            Err(site.damaged(format!("its pixels cannot be decompressed: {error}")))
        }
        _ if bytes.len() < length => Err(too_few(bytes.len(), length, site)),
        _ if bytes.len() > length => Err(site.damaged(format!("it has over the {length} bytes that its size needs"))),
        _ => {
            bytes.shrink_to_fit();
            // Reading fails cleanly when memory runs out, but it may have left none for what follows.
            check_memory(length.min(1 << 24) as u64).map_err(|error| site.mark(error))?;
            Ok(bytes)
        }
    }
}

fn too_few(found: usize, length: usize, site: &Site<'_>) -> Diagnostic {
    site.damaged(format!("it has {found} bytes of pixels, but its size needs {length}"))
}
