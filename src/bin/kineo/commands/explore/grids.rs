//! Finds the tile grids of the current level.

use kineo::prelude::*;

/// Guesses and notes about a layer look at no more than this many of its tiles.
pub const MAX_SAMPLED_TILES: usize = 200_000;

/// The level's layers and objects that have tiles to stand on or climb.
pub fn grids(world: &World) -> impl Iterator<Item = (&GameObject2D, &TileGrid)> {
    world
        .objects()
        .filter(|object| object.has_tag("level") && object.collidable)
        .filter_map(|object| Some((object, object.body()?.grid()?)))
}
