//! Tells the user what is solid in a level.

use std::collections::{BTreeMap, BTreeSet};

use kineo::LevelLayer;
use kineo::prelude::*;

use super::grids::{MAX_SAMPLED_TILES, grids};
use crate::console::{self, count, printable};

const LISTED_IDS: usize = 12;

/// Prints those guesses, and then what there is to stand on.
pub fn tell(world: &World, level: &Level, guesses: Vec<String>) {
    let name = printable(level.name());
    if !guesses.is_empty() {
        let heading = format!(
            "these are guesses about {name}. A game makes none, so say each in the level's editor, or let `kineo add` write them down"
        );
        console::tell(format_args!("note: {heading}:\n  {}", guesses.join("\n  ")));
    }
    let lines = ground(world);
    if !lines.is_empty() {
        console::tell(format_args!(
            "note: {name} has this to stand on, with the ids of the tiles:\n  {}",
            lines.join("\n  ")
        ));
    }
}

/// A line for each kind of thing that there is to stand on in the current level.
pub fn ground(world: &World) -> Vec<String> {
    let mut lines = Vec::new();
    let (layers, shapes): (Vec<_>, Vec<_>) = grids(world).partition(|(object, _)| object.has_tag("layer"));
    lines.extend(layers.into_iter().flat_map(|(layer, grid)| describe_layer(layer, grid)));
    lines.extend(
        world.current_level().iter().flat_map(|it| it.layers()).filter_map(|it| describe_open_values(world, it)),
    );
    lines.extend((!shapes.is_empty()).then(|| format!("{} to stand on or climb", count(shapes.len(), "object"))));
    lines
}

fn role(tile: Tile) -> &'static str {
    match tile {
        Tile::SOLID => "solid",
        Tile::ONE_WAY => "one-way",
        Tile::LADDER => "ladder",
        _ => "shaped",
    }
}

/// A line for each kind of tile in a layer: solid, one-way, ladder or shaped.
fn describe_layer(layer: &GameObject2D, grid: &TileGrid) -> Vec<String> {
    let mut roles: BTreeMap<_, (usize, BTreeSet<_>)> = BTreeMap::new();
    for (column, row, collision) in grid.tiles() {
        let (cells, ids) = roles.entry(role(collision)).or_default();
        *cells += 1;
        let tile = layer.tile(column, row).filter(|_| *cells <= MAX_SAMPLED_TILES);
        ids.extend(tile.map(|tile| (tile.id(), if tile.has_art() { "" } else { tile.kind() })));
    }
    let lines = roles.into_iter().map(|(role, (cells, ids))| {
        let named = |&(id, kind): &(u32, &str)| if kind.is_empty() { id.to_string() } else { printable(kind) };
        let listed = ids.iter().take(LISTED_IDS).map(named).collect::<Vec<_>>().join(", ");
        let more = if ids.len() > LISTED_IDS { format!(" and {} more", ids.len() - LISTED_IDS) } else { "".into() };
        format!("layer `{}`: {} ({listed}{more})", printable(layer.name()), count(cells, &format!("{role} tile")))
    });
    lines.collect()
}

/// A line for the values of an LDtk IntGrid that nothing has made solid.
fn describe_open_values(world: &World, layer: &LevelLayer) -> Option<String> {
    let grid = world[world.layer(layer.name()).ok()?].body()?.grid()?;
    let open =
        layer.tiles().take(MAX_SAMPLED_TILES).filter(|&(x, y, tile)| !tile.has_art() && grid.get(x, y) == Tile::EMPTY);
    let values: BTreeSet<_> = open.map(|(.., tile)| format!("{} {}", tile.id(), printable(tile.kind()))).collect();
    let listed = values.iter().map(|value| value.trim()).collect::<Vec<_>>().join(", ");
    (!values.is_empty()).then(|| format!("layer `{}`: these values are not solid: {listed}", printable(layer.name())))
}
