//! Finds what marks the hero's start in a level that was made for another engine.

use std::collections::HashMap;

use kineo::prelude::*;
use kineo::tools::{LayerItem, Words, layer_offset};
use kineo::{LayerKind, LevelLayer, LevelTile, PropertyValue};

use super::grids::MAX_SAMPLED_TILES;

/// What levels call their start, and the score that each word gives a mark.
const WORDS: [(&str, i32); 21] = [
    ("player", 100),
    ("hero", 95),
    ("jugador", 95),
    ("jogador", 95),
    ("joueur", 95),
    ("spieler", 95),
    ("giocatore", 95),
    ("protagonist", 95),
    ("start", 85),
    ("respawn", 55),
    ("spawn", 70),
    ("begin", 68),
    ("entrance", 66),
    ("entrada", 66),
    ("entry", 64),
    ("enter", 64),
    ("character", 62),
    ("personaje", 62),
    ("inicio", 62),
    ("depart", 62),
    ("birth", 55),
];
/// The other words that such a name may have.
const FILLERS: [&str; 26] = [
    "position", "sprite", "location", "default", "initial", "marker", "entity", "object", "point", "level", "layer",
    "first", "place", "main", "area", "zone", "spot", "door", "tile", "init", "one", "pos", "loc", "ing", "er", "s",
];
/// Words for what else a level spawns.
const OTHERS: &str =
    "enemy enemies enemigo inimigo mob monster boss npc item coin pickup collectible collectable powerup";
/// Words for places other than the start, and for what is done to a player there.
const ELSEWHERE: &str = "end exit goal finish win checkpoint camera trigger sensor kill killer death damage wall block \
    blocker bound boundary limit collision collider platform only text sign bullet";
/// The score of a name such as `player_idle`, and of a door such as `main`.
const HINT: i32 = 55;
/// What has a lower score is no mark.
const MIN_SCORE: i32 = 40;
/// A mark that is painted with tiles has no more of them than this.
pub const MAX_MARK_TILES: usize = 4;
/// No more levels of a project than this are loaded to look for the start.
const MAX_SEARCHED_LEVELS: usize = 32;

/// Something that may mark the start.
pub struct Mark<'a> {
    pub name: &'a str,
    pub feet: Vec2,
    /// Higher for a likelier one. A lone `player` has about 100.
    pub score: i32,
}

/// How surely a name means the start. `Player start 1` and `spawnPoint` do, but not `EnemySpawner`.
fn score_of_name(name: &str) -> Option<i32> {
    let words = Words::of(name);
    let &(_, score) = WORDS.iter().find(|(word, _)| words.letters().contains(word))?;
    let known = WORDS.iter().map(|&(word, _)| word).chain(FILLERS);
    if known.fold(words.letters().to_owned(), |rest, known| rest.replace(known, "")).is_empty() {
        return Some(score);
    }
    (words.has("player hero") && !words.has(OTHERS) && !words.has(ELSEWHERE)).then_some(HINT)
}

/// The names that a tile or an object goes by: its own, those that its properties give it, or that of its tileset.
fn names_of(item: LayerItem<'_>) -> Vec<&str> {
    let mut names = item.names();
    let typed = if let LayerItem::Object(object) = item { Some(object).filter(|it| !it.kind.is_empty()) } else { None };
    names.extend(typed.map(|object| object.name.as_str()).filter(|name| !name.is_empty()));
    for (name, value) in item.properties().iter() {
        match value {
            PropertyValue::Bool(true) if typed.is_none() || Words::of(name).is("start", "is player level") => {
                names.push(name.strip_prefix("is").unwrap_or(name));
            }
            PropertyValue::Text(text) if Words::of(name).is("name type entity spawn", "entity spawn object") => {
                names.push(text);
            }
            _ => {}
        }
    }
    if names.is_empty() && matches!(item, LayerItem::Object(_)) {
        names.extend(item.tile().map(LevelTile::tileset).filter(|name| Words::of(name).has("player hero")));
    }
    names
}

/// The mark that something with those names is, if any. Its best name gives a score, which all else then adjusts.
fn mark<'a>(item: LayerItem<'a>, names: &[&'a str], layer: &LevelLayer, feet: Vec2) -> Option<Mark<'a>> {
    let is_called = |is_meant: &dyn Fn(Words) -> bool| names.iter().copied().find(|name| is_meant(Words::of(name)));
    let is_door = is_called(&|words| words.has("door portal gate")).is_some();
    let main_door = is_called(&|words| is_door && words.is("main default first", "door portal gate"));
    let scored = names.iter().filter_map(|&name| Some((score_of_name(name)?, name)));
    // A layer such as `Alter player` holds what is done to the player.
    let scored = scored.filter(|&(score, name)| score > HINT || name != layer.name());
    let (score, name) = scored.chain(main_door.map(|name| (HINT, name))).max()?;

    // A `spawn` that is also called `bat` is that of a bat.
    let is_filler = |name| FILLERS.contains(&Words::of(name).letters()) || Words::of(name).letters().is_empty();
    let has_other_name = names.iter().any(|&it| it != layer.name() && score_of_name(it).is_none() && !is_filler(it));
    let is_of_other = item.properties().iter().any(|(name, value)| match value {
        PropertyValue::Text(text) => Words::of(text).has(OTHERS) || !text.is_empty() && Words::of(name).has(OTHERS),
        _ => false,
    });
    let is_in_layer_of_others = Words::of(layer.name()).has(OTHERS) && !Words::of(layer.name()).has("player hero");
    let adjustments = [
        (Words::of(layer.name()).has("player hero start"), 10),
        (has_other_name && main_door.is_none(), -20),
        (is_of_other || is_called(&|words| words.has(OTHERS)).is_some(), -35),
        (is_in_layer_of_others, -25),
    ];
    let change: i32 = adjustments.iter().filter(|(holds, _)| *holds).map(|(_, change)| change).sum();
    Some(Mark { name, feet, score: score + change })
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
    let mut marks = Vec::new();
    for layer in level.layers() {
        let candidates = candidates(layer);
        let is_of_marks = candidates.len() <= MAX_MARK_TILES && layer.tiles().nth(MAX_MARK_TILES).is_none();
        for &(item, feet) in &candidates {
            let mut names = names_of(item);
            if is_of_marks && (candidates.len() == 1 || names.is_empty()) {
                names.push(layer.name());
            }
            marks.extend(mark(item, &names, layer, feet));
        }
    }
    // A level has one start, and many places where other things appear.
    let mut counts: HashMap<_, usize> = HashMap::new();
    marks.iter().for_each(|mark| *counts.entry((mark.name, mark.score)).or_default() += 1);
    for mark in &mut marks {
        mark.score -= if counts[&(mark.name, mark.score)] > 1 { 12 } else { 0 };
    }
    marks.retain(|mark| mark.score >= MIN_SCORE);
    // `player1` comes before `player2`.
    marks.sort_by_key(|mark| (-mark.score, mark.name));
    marks
}

/// The level of a world or a project to begin in, if that is not `first`: one with a start, where `first` has none.
pub fn level_with_start(assets: &Assets, first: &Level) -> Option<Level> {
    if first.level_names().nth(1).is_none() || !marks(first).is_empty() {
        return None;
    }
    let others = first.level_names().skip(1).take(MAX_SEARCHED_LEVELS);
    let mut levels = others.filter_map(|name| assets.level_in(first.path(), name).ok());
    levels.find(|level| !marks(level).is_empty())
}
