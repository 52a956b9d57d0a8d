//! Which tiles of a level are solid, with a guess where the level does not say.

use std::collections::HashSet;

use kineo::LevelLayer;
use kineo::prelude::*;

use super::grids::{MAX_SAMPLED_TILES, grids};
use super::notes;
use super::sketch::sketch;
use crate::console::printable;

/// Parts of layers' names that suggest scenery, things to pick up, or ground.
const SCENERY: [&str; 10] = ["back", "bg", "fore", "front", "deco", "sky", "shadow", "water", "lava", "cloud"];
const PICKUPS: [&str; 4] = ["coin", "item", "pickup", "collect"];
const GROUND: [&str; 8] = ["ground", "terrain", "collis", "solid", "wall", "platform", "main", "level"];
/// A layer of scenery with fewer than one in this many of the solid tiles has them by accident.
const STRAY_RATIO: usize = 20;

/// Enters a level, guessing what is solid if need be, and tells the user what is solid.
pub fn enter(world: &mut World, level: &Level) -> kineo::Result {
    world.set_tile_rule(|_, _| None);
    world.enter(level)?;
    let scenery = scenery(world, level);
    let mut guesses = Vec::new();
    guesses
        .extend(scenery.iter().map(|(name, why)| format!("the layer `{}` {why}, so it is scenery", printable(name))));
    let not_solid: Vec<_> = scenery.into_iter().map(|(name, _)| name).collect();
    let kept = grids(world).filter(|(object, _)| !not_solid.iter().any(|name| name == object.name()));
    let has_ground = kept.flat_map(|(_, grid)| grid.tiles()).any(|(.., tile)| tile != Tile::LADDER);

    let guessed = (!has_ground).then(|| likeliest_ground(level, &not_solid)).flatten().map(|it| it.name().to_owned());
    if !has_ground {
        guesses.push(match &guessed {
            Some(name) => format!("nothing is marked as solid, so the layer `{}` was taken", printable(name)),
            None => "nothing is marked as solid and no layer looks like ground".into(),
        });
        guesses.push("(to choose, name a layer `solid`, or give it or a tile the property `solid`)".into());
    }

    if guessed.is_some() || !not_solid.is_empty() {
        world.set_tile_rule(move |layer, _| match layer.name() {
            name if guessed.as_deref() == Some(name) => Some(Tile::SOLID),
            name => not_solid.iter().any(|open| open == name).then_some(Tile::EMPTY),
        });
        world.enter(level)?;
    }
    explain_and_sketch(world, level, guesses);
    Ok(())
}

/// Enters another level of the same project, with the same guesses: it may well have no ground at all.
pub fn enter_next(world: &mut World, level: &Level) -> kineo::Result {
    world.enter(level).map(|()| explain_and_sketch(world, level, Vec::new()))
}

fn explain_and_sketch(world: &mut World, level: &Level, guesses: Vec<String>) {
    notes::tell(world, level, guesses);
    sketch(world, level);
}

pub fn add_floor(world: &mut World, bounds: Rect) {
    let floor = GameObject2D::empty().at(bounds.center().x, bounds.max().y + 16.0).tagged("level");
    world.spawn(floor.with_body(Body::new(bounds.width + 64.0, 16.0).solid()));
}

fn has_part(name: &str, parts: &[&str]) -> bool {
    parts.iter().any(|part| name.to_lowercase().contains(part))
}

/// The layers that the conventions make solid though they were plainly not meant to be, each with the reason.
///
/// Other engines choose solid layers in code, so their tilesets mark plants as solid that are only ever decoration.
fn scenery(world: &World, level: &Level) -> Vec<(String, &'static str)> {
    let layers = || grids(world).filter(|(object, _)| object.has_tag("layer"));
    let total: usize = layers().map(|(_, grid)| grid.tiles().count()).sum();
    let why = |name, grid: &TileGrid| match grid.tiles().filter(|&(.., tile)| tile != Tile::LADDER).count() {
        0 => None,
        _ if has_part(name, &PICKUPS) => Some("holds things to pick up"),
        count if count * STRAY_RATIO < total && has_part(name, &SCENERY) => Some("has only stray solid tiles"),
        _ => fills_level(grid, level).then_some("has no gaps"),
    };
    layers().filter_map(|(layer, grid)| Some((layer.name().into(), why(layer.name(), grid)?))).collect()
}

/// Whether its tiles are one block that is nearly as large as the level, as the ground of a map seen from above is.
fn fills_level(grid: &TileGrid, level: &Level) -> bool {
    let mut min = Vec2::MAX;
    let mut max = Vec2::MIN;
    let mut area = 0.0;
    for cell in grid.tiles().map(|(column, row, _)| grid.cell(column, row)) {
        min = min.min(cell.min());
        max = max.max(cell.max());
        area += f64::from(cell.width * cell.height);
    }
    (max - min).cmpge(level.bounds().size() * 0.75).all() && area >= (max - min).as_dvec2().element_product() * 0.99
}

/// The layer with most tiles that have both room above them and a neighbour, weighed by its name.
fn likeliest_ground<'a>(level: &'a Level, not_solid: &[String]) -> Option<&'a LevelLayer> {
    let score = |layer: &LevelLayer| {
        let cells: HashSet<_> = layer.tiles().take(MAX_SAMPLED_TILES).map(|(column, row, _)| (column, row)).collect();
        let top = (level.bounds().y / layer.tile_size()?.y) as i32;
        let is_ledge = |&&(x, y): &&(i32, i32)| {
            y > top && (1..=2).all(|up| !cells.contains(&(x, y - up))) && cells.contains(&(x + 1, y))
        };
        let has = |parts| has_part(layer.name(), parts);
        let has_values = layer.tiles().take(MAX_SAMPLED_TILES).any(|(.., tile)| !tile.has_art());
        let weight = match () {
            () if has(&SCENERY) || layer.parallax() != Vec2::ONE => 1,
            () if has(&GROUND) || has_values => 100,
            () => 10,
        };
        Some(weight * cells.iter().filter(is_ledge).count()).filter(|&score| score > 0)
    };
    let layers = level.layers().iter().filter(|layer| !not_solid.iter().any(|name| name == layer.name()));
    layers.filter_map(|layer| Some((score(layer)?, layer))).max_by_key(|it| it.0).map(|it| it.1)
}
