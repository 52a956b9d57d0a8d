//! Finds what marks the hero's start in a level that was made for another engine.

use kineo::prelude::*;
use kineo::tools::{LayerItem, Words, layer_offset};
use kineo::{LayerKind, LevelLayer};

use super::grids::MAX_SAMPLED_TILES;
use crate::console::{self, printable};

/// What levels call their start, best first.
const WORDS: [&str; 12] = [
    "player",
    "hero",
    "jugador",
    "jogador",
    "joueur",
    "start",
    "spawn",
    "begin",
    "entrance",
    "entry",
    "character",
    "inicio",
];
/// The other words that such a name may have.
const FILLERS: [&str; 19] = [
    "position", "sprite", "location", "default", "initial", "marker", "entity", "object", "point", "level", "layer",
    "main", "area", "tile", "one", "pos", "ing", "er", "s",
];
/// A mark that is painted with tiles has no more of them than this.
const MAX_MARK_TILES: usize = 4;
/// No more levels of a project than this are loaded to look for the start.
const MAX_SEARCHED_LEVELS: usize = 32;

/// Something that may mark the start.
pub struct Mark<'a> {
    pub name: &'a str,
    pub feet: Vec2,
}

/// Whether a name means the start, and how well: 0 is best. `Player start 1` and `spawnPoint` do, but not `EnemySpawner`.
fn rank(name: &str) -> Option<usize> {
    let words = Words::of(name);
    let rank = WORDS.iter().position(|word| words.letters().contains(word))?;
    let rest = WORDS.iter().chain(&FILLERS).fold(words.letters().to_owned(), |rest, known| rest.replace(known, ""));
    rest.is_empty().then_some(rank)
}

/// The names that a tile or an object goes by: its own, and those of its true properties.
fn names_of(item: LayerItem<'_>) -> Vec<&str> {
    let mut names = item.names();
    match item {
        LayerItem::Object(object) if !object.kind.is_empty() => names.push(&object.name),
        _ => {
            let flags = item.properties().iter().filter(|(_, value)| **value == kineo::PropertyValue::Bool(true));
            names.extend(flags.map(|(name, _)| name.strip_prefix("is").unwrap_or(name)));
        }
    }
    names
}

/// Each object or tile of a layer that may be the start, with its feet.
fn candidates(layer: &LevelLayer) -> Vec<(LayerItem<'_>, Vec2)> {
    if layer.kind() == LayerKind::Objects {
        return layer.objects().iter().map(|object| (LayerItem::Object(object), object.feet())).collect();
    }
    let size = layer.tile_size().unwrap_or_default();
    let is_small = layer.tiles().nth(MAX_MARK_TILES).is_none();
    let tiles = layer.tiles().take(MAX_SAMPLED_TILES);
    let tiles =
        tiles.filter(|(.., tile)| is_small || !tile.kind().is_empty() || tile.properties().iter().next().is_some());
    tiles
        .map(|(x, y, tile)| (LayerItem::Tile(tile), vec2(x as f32 + 0.5, y as f32 + 1.0) * size + layer_offset(layer)))
        .collect()
}

/// All that is named as a start, best first. A mark with no name of its own goes by that of its layer.
pub fn marks(level: &Level) -> Vec<Mark<'_>> {
    let mut ranked = Vec::new();
    for layer in level.layers() {
        let candidates = candidates(layer);
        let is_of_marks = candidates.len() <= MAX_MARK_TILES && layer.tiles().nth(MAX_MARK_TILES).is_none();
        for &(item, feet) in &candidates {
            let mut names = names_of(item);
            if is_of_marks && (candidates.len() == 1 || names.is_empty()) {
                names.push(layer.name());
            }
            let best = names.into_iter().filter_map(|name| Some((rank(name)?, name))).min();
            ranked.extend(best.map(|(rank, name)| (rank, Mark { name, feet })));
        }
    }
    ranked.sort_by_key(|(rank, _)| *rank);
    ranked.into_iter().map(|(_, mark)| mark).collect()
}

/// The level of a world or a project to begin in, if that is not `first`: one with a start, where `first` has none.
pub fn level_with_start(assets: &Assets, first: &Level) -> Option<Level> {
    if first.level_names().nth(1).is_none() || !marks(first).is_empty() {
        return None;
    }
    let others = first.level_names().skip(1).take(MAX_SEARCHED_LEVELS);
    let mut levels = others.filter_map(|name| assets.level_in(first.path(), name).ok());
    let found = levels.find(|level| !marks(level).is_empty())?;
    let [first, name] = [first.name(), found.name()].map(printable);
    console::tell(format_args!(
        "note: `{first}` has no start, so the hero begins in `{name}` (to choose, use `--level`)"
    ));
    Some(found)
}
