//! Which tiles of a level are solid: saying so, and guessing where the level does not.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use kineo::LevelLayer;
use kineo::prelude::*;

use crate::console::{self, count, printable};

/// Parts of the names of layers that are seldom, or often, what one stands on.
const SCENERY: [&str; 10] = ["back", "bg", "fore", "front", "deco", "sky", "shadow", "water", "lava", "cloud"];
const PICKUPS: [&str; 4] = ["coin", "item", "pickup", "collect"];
const FOOTING: [&str; 8] = ["ground", "terrain", "collis", "solid", "wall", "platform", "main", "level"];
/// A layer is judged by this many of its tiles, and no more ids than this are listed.
const JUDGED_TILES: usize = 200_000;
const LISTED_IDS: usize = 12;
/// A layer of scenery with fewer than one in this many of the solid tiles has them by accident.
const STRAYS: usize = 20;
const SKETCH: Color = Color::hex(0x8a93b2);

/// Enters a level, guessing what is solid if need be, and says what is.
pub fn enter(world: &mut World, level: &Level) -> kineo::Result {
    world.set_tile_rule(|_, _| None);
    world.enter(level)?;
    let scenery = scenery(world, level);
    let mut notes = Vec::new();
    notes.extend(scenery.iter().map(|(name, why)| format!("the layer `{}` {why}, so it is scenery", printable(name))));
    let opened: Vec<_> = scenery.into_iter().map(|(name, _)| name).collect();
    let kept = grids(world).filter(|(object, _)| !opened.iter().any(|name| name == object.name()));
    let has_ground = kept.flat_map(|(_, grid)| grid.tiles()).any(|(.., tile)| tile != Tile::LADDER);

    let guessed = (!has_ground).then(|| likeliest_ground(level, &opened)).flatten().map(|it| it.name().to_owned());
    if !has_ground {
        notes.push(match &guessed {
            Some(name) => format!("nothing is marked as solid, so the layer `{}` was taken", printable(name)),
            None => "nothing is marked as solid and no layer looks like ground".into(),
        });
        notes.push("(to choose, name a layer `solid`, or give it or a tile the property `solid`)".into());
    }

    if guessed.is_some() || !opened.is_empty() {
        world.set_tile_rule(move |layer, _| match layer.name() {
            name if guessed.as_deref() == Some(name) => Some(Tile::SOLID),
            name => opened.iter().any(|open| open == name).then_some(Tile::EMPTY),
        });
        world.enter(level)?;
    }
    introduce(world, level, notes);
    Ok(())
}

/// Enters another level of the same project, with the same guesses: it may well have no ground at all.
pub fn enter_next(world: &mut World, level: &Level) -> kineo::Result {
    world.enter(level).map(|()| introduce(world, level, Vec::new()))
}

fn introduce(world: &mut World, level: &Level, mut notes: Vec<String>) {
    notes.extend(describe(world));
    if !notes.is_empty() {
        console::tell(format_args!("note: in {}:\n  {}", printable(level.name()), notes.join("\n  ")));
    }
    sketch(world, level);
}

pub fn grids(world: &World) -> impl Iterator<Item = (&GameObject2D, &TileGrid)> {
    world
        .objects()
        .filter(|object| object.has_tag("level") && object.collidable)
        .filter_map(|object| Some((object, object.body()?.grid()?)))
}

pub fn add_floor(world: &mut World, bounds: Rect) {
    let floor = GameObject2D::empty().at(bounds.center().x, bounds.max().y + 16.0).tagged("level");
    world.spawn(floor.with_body(Body::new(bounds.width + 64.0, 16.0).solid()));
}

fn has_part(name: &str, parts: &[&str]) -> bool {
    parts.iter().any(|part| name.to_lowercase().contains(part))
}

/// The layers that the conventions make solid though they were plainly not meant to be, and how one can tell.
///
/// Other engines choose solid layers in code, so their tilesets mark plants as solid that are only ever decoration.
fn scenery(world: &World, level: &Level) -> Vec<(String, &'static str)> {
    let layers = || grids(world).filter(|(object, _)| object.has_tag("layer"));
    let total: usize = layers().map(|(_, grid)| grid.tiles().count()).sum();
    let why = |name, grid: &TileGrid| match grid.tiles().filter(|&(.., tile)| tile != Tile::LADDER).count() {
        0 => None,
        _ if has_part(name, &PICKUPS) => Some("holds things to pick up"),
        count if count * STRAYS < total && has_part(name, &SCENERY) => Some("has only stray solid tiles"),
        _ => fills(grid, level).then_some("has no gaps"),
    };
    layers().filter_map(|(layer, grid)| Some((layer.name().into(), why(layer.name(), grid)?))).collect()
}

/// Whether its tiles are one block that is nearly as large as the level, as the ground of a map seen from above is.
fn fills(grid: &TileGrid, level: &Level) -> bool {
    let (mut min, mut max, mut area) = (Vec2::MAX, Vec2::MIN, 0.0);
    for cell in grid.tiles().map(|(column, row, _)| grid.cell(column, row)) {
        (min, max, area) = (min.min(cell.min()), max.max(cell.max()), area + f64::from(cell.width * cell.height));
    }
    (max - min).cmpge(level.bounds().size() * 0.75).all() && area >= (max - min).as_dvec2().element_product() * 0.99
}

/// The layer with most tiles that have both room above them and a neighbour, weighed by its name.
fn likeliest_ground<'a>(level: &'a Level, opened: &[String]) -> Option<&'a LevelLayer> {
    let score = |layer: &LevelLayer| {
        let cells: HashSet<_> = layer.tiles().take(JUDGED_TILES).map(|(column, row, _)| (column, row)).collect();
        let top = (level.bounds().y / layer.tile_size()?.y) as i32;
        let is_ledge = |&&(x, y): &&(i32, i32)| {
            y > top && (1..=2).all(|up| !cells.contains(&(x, y - up))) && cells.contains(&(x + 1, y))
        };
        let has = |parts| has_part(layer.name(), parts);
        let has_values = layer.tiles().take(JUDGED_TILES).any(|(.., tile)| !tile.has_art());
        let weight = match () {
            () if has(&SCENERY) || layer.parallax() != Vec2::ONE => 1,
            () if has(&FOOTING) || has_values => 100,
            () => 10,
        };
        Some(weight * cells.iter().filter(is_ledge).count()).filter(|&score| score > 0)
    };
    let layers = level.layers().iter().filter(|layer| !opened.iter().any(|name| name == layer.name()));
    layers.filter_map(|layer| Some((score(layer)?, layer))).max_by_key(|it| it.0).map(|it| it.1)
}

fn role(tile: Tile) -> &'static str {
    match tile {
        Tile::SOLID => "solid",
        Tile::ONE_WAY => "one-way",
        Tile::LADDER => "ladder",
        _ => "shaped",
    }
}

/// A line for each kind of footing in each layer.
fn describe(world: &World) -> Vec<String> {
    let (layers, shapes): (Vec<_>, Vec<_>) = grids(world).partition(|(object, _)| object.has_tag("layer"));
    let mut lines = Vec::new();
    for (layer, grid) in layers {
        let mut roles: BTreeMap<_, (usize, BTreeSet<_>)> = BTreeMap::new();
        for (column, row, footing) in grid.tiles() {
            let (cells, ids) = roles.entry(role(footing)).or_default();
            *cells += 1;
            let tile = layer.tile(column, row).filter(|_| *cells <= JUDGED_TILES);
            ids.extend(tile.map(|tile| (tile.id(), if tile.has_art() { "" } else { tile.kind() })));
        }
        lines.extend(roles.into_iter().map(|(role, (cells, ids))| {
            let named = |&(id, kind): &(u32, &str)| if kind.is_empty() { id.to_string() } else { printable(kind) };
            let listed = ids.iter().take(LISTED_IDS).map(named).collect::<Vec<_>>().join(", ");
            let more = if ids.len() > LISTED_IDS { format!(" and {} more", ids.len() - LISTED_IDS) } else { "".into() };
            format!("layer `{}`: {} ({listed}{more})", printable(layer.name()), count(cells, &format!("{role} tile")))
        }));
    }
    for (layer, id) in world
        .current_level()
        .iter()
        .flat_map(|it| it.layers())
        .filter_map(|it| Some((it, world.layer(it.name()).ok()?)))
    {
        let is_open = |x, y| world[id].body().and_then(Body::grid).is_some_and(|grid| grid.get(x, y) == Tile::EMPTY);
        let values = layer.tiles().take(JUDGED_TILES).filter(|&(x, y, tile)| !tile.has_art() && is_open(x, y));
        let values: BTreeSet<_> =
            values.map(|(.., tile)| format!("{} {}", tile.id(), printable(tile.kind()))).collect();
        let listed = values.iter().map(|value| value.trim()).collect::<Vec<_>>().join(", ");
        lines.extend(
            (!values.is_empty())
                .then(|| format!("layer `{}`: these values are not solid: {listed}", printable(layer.name()))),
        );
    }
    lines.extend((!shapes.is_empty()).then(|| format!("{} to stand on or climb", count(shapes.len(), "object"))));
    lines
}

/// Shows the solids of a level that has no tile art yet.
pub fn sketch(world: &mut World, level: &Level) {
    let shown = level.layers().iter().filter(|layer| layer.is_visible());
    if shown.flat_map(LevelLayer::tiles).any(|(.., tile)| tile.has_art()) {
        return;
    }
    for (source, grid) in grids(world).map(|(source, grid)| (source.id(), grid.clone())).collect::<Vec<_>>() {
        let mut copy = GameObject2D::tiles(grid).tinted(SKETCH).with_z_index(1).tagged("level");
        copy.collidable = false;
        let copy = world.spawn(copy);
        // Both exist, and the copy is new, so there is no cycle.
        let _ = world.join(copy, source);
    }
}
