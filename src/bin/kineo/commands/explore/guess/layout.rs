//! What each layer of a level holds, and where, on one grid for all layers.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use kineo::prelude::*;
use kineo::tools::{LayerItem, Role, Words, is_int_grid, layer_offset, states_role};
use kineo::{LayerKind, LevelLayer, LevelShape, LevelTile};

use super::art::{Art, Look};
use super::cells::{Cell, Cells};
use super::meaning::{FOR_CODE, Meaning};
use crate::commands::explore::grids::MAX_SAMPLED_TILES;

/// Cells are kept within this, so that each has neighbours.
const MAX_COORDINATE: f32 = 1e9;
/// In cells. A larger object is an area, and not something that stands somewhere.
const MAX_THING_SIZE: f32 = 3.0;
const MAX_THINGS: usize = 500;

/// A level on a grid whose cells are the size of most of its tiles, with the guesses so far.
pub struct Layout<'a> {
    /// From the back to the front, without those that have parallax or are empty.
    pub layers: Vec<Layer<'a>>,
    /// The side of a cell, in pixels.
    pub side: f32,
    /// The level's bounds, in cells.
    pub bounds: Rect,
    /// The small objects with a name or a picture, and the tiles of layers such as `Coins`. Most are in the open.
    pub things: Vec<Thing>,
    /// The cell just above the mark of the start.
    pub start: Option<Cell>,
    pub is_ldtk: bool,
}

/// Where something such as a coin or an enemy is.
#[derive(Clone, Copy)]
pub struct Thing {
    /// The index of its layer.
    pub layer: usize,
    pub middle: Cell,
}

/// One layer of tiles or objects.
pub struct Layer<'a> {
    pub source: &'a LevelLayer,
    pub meaning: Meaning,
    /// Whether its own properties say how it collides, so that its name is no evidence.
    pub is_stated: bool,
    /// Without the objects that have no area, and the tiles that rules paint over an IntGrid.
    pub items: Vec<Item<'a>>,
    /// The cells of all its items.
    pub filled: Cells,
    /// Whether it is a layer of tiles that leaves no cell of the level empty.
    pub has_no_gaps: bool,
    /// The indexes of its tiles that are only the sky or the far wall, if it has no gaps.
    pub sky: Vec<usize>,
}

/// One object, or all the copies of one tile in a layer.
pub struct Item<'a> {
    pub source: LayerItem<'a>,
    pub cells: Vec<Cell>,
    /// That of a tile in a layer of tiles.
    pub art: Option<Art>,
    /// What it is in any game.
    pub conventional_role: Role,
    /// What it is so far taken to be.
    pub role: Role,
    /// Why, in words that follow "since".
    pub reason: Option<&'static str>,
}

impl<'a> Layout<'a> {
    /// `start` is where the feet of the likeliest mark of the start are.
    pub fn new(level: &'a Level, side: f32, start: Option<Vec2>) -> Self {
        let bounds = Rect::between(level.bounds().min() / side, level.bounds().max() / side);
        let sources = level.layers().iter().filter(|layer| layer.parallax() == Vec2::ONE);
        let layers = sources.map(|layer| Layer::new(layer, side, bounds));
        let layers = Vec::from_iter(layers.filter(|layer| !layer.items.is_empty() || layer.has_objects()));
        let mut things = Vec::new();
        for (index, layer) in layers.iter().enumerate() {
            things.extend(layer.things(side).into_iter().map(|middle| Thing { layer: index, middle }));
        }
        let step = things.len().div_ceil(MAX_THINGS).max(1);
        Self {
            layers,
            side,
            bounds,
            things: things.into_iter().step_by(step).collect(),
            start: start.map(|feet| (feet / side - vec2(0.0, 0.5)).floor().as_ivec2().into()),
            is_ldtk: level.format() == "ldtk",
        }
    }

    pub fn items(&self) -> impl Iterator<Item = &Item<'a>> {
        self.layers.iter().flat_map(|layer| &layer.items)
    }

    pub fn contains(&self, (x, y): Cell) -> bool {
        self.bounds.contains(vec2(x as f32 + 0.5, y as f32 + 0.5))
    }
}

impl<'a> Layer<'a> {
    /// `bounds` are the level's, in cells.
    fn new(source: &'a LevelLayer, side: f32, bounds: Rect) -> Self {
        let item = |item: LayerItem<'a>, art| {
            let role = item.role(source);
            Item { source: item, cells: Vec::new(), art, role, conventional_role: role, reason: None }
        };
        let size = source.tile_size().unwrap_or_default() / side;
        let offset = layer_offset(source) / side;
        let mut room = MAX_SAMPLED_TILES;
        let mut items: Vec<Item<'a>> = Vec::new();
        let mut indexes = BTreeMap::new();
        // Most tiles are the same as the one before, which spares looking them up.
        let mut last: Option<(&LevelTile, usize)> = None;
        let has_values = is_int_grid(source);
        for (column, row, tile) in source.tiles().filter(|(.., tile)| !has_values || !tile.has_art()) {
            let index = match last {
                Some((before, index)) if std::ptr::eq(before, tile) => index,
                _ => *indexes.entry((tile.id(), tile.tileset())).or_insert_with(|| {
                    items.push(item(LayerItem::Tile(tile), Art::of(tile)));
                    items.len() - 1
                }),
            };
            last = Some((tile, index));
            // A tile that is first used beyond the sample still goes by its layer and its names.
            if room > 0 {
                let area = Rect::new(offset.x + column as f32 * size.x, offset.y + row as f32 * size.y, size.x, size.y);
                add_cells(&mut items[index].cells, area, &mut room);
            }
        }
        for object in source.objects().iter().filter(|object| has_area(object)) {
            let mut item = item(LayerItem::Object(object), None);
            match &object.shape {
                // A line that runs over hills has a large box, most of which is air.
                LevelShape::Polyline(points) if points.first() != points.last() => {
                    for ends in points.windows(2) {
                        add_line(&mut item.cells, ends[0] / side, ends[1] / side, &mut room);
                    }
                }
                _ => {
                    let area = Rect::between(object.bounds.min() / side, object.bounds.max() / side);
                    add_cells(&mut item.cells, area, &mut room);
                }
            }
            items.push(item);
        }
        let is_stated = states_role(source.properties());
        let filled = cells_of(&items);
        let has_no_gaps = source.kind() != LayerKind::Objects && filled.fill(bounds.size());
        let sky = if has_no_gaps && !has_values { sky_among(&items, bounds) } else { Vec::new() };
        Self { source, meaning: Meaning::of(source.name()), is_stated, items, filled, has_no_gaps, sky }
    }

    pub fn name(&self) -> &'a str {
        self.source.name()
    }

    pub fn has_objects(&self) -> bool {
        self.source.kind() == LayerKind::Objects
    }

    pub fn is_int_grid(&self) -> bool {
        is_int_grid(self.source)
    }

    /// Whether it is a layer of tiles that are seen.
    pub fn is_art(&self) -> bool {
        !self.has_objects() && !self.is_int_grid() && self.source.is_visible()
    }

    /// Whether all its tiles are marks for the editor, by their look or by the name of their tileset.
    pub fn has_only_markers(&self) -> bool {
        let is_of_markers = |set| Meaning::of(set) == Meaning::Collision || Words::of(set).has(FOR_CODE);
        self.items.iter().all(|item| {
            item.art.is_some_and(|art| art.is_marker)
                || item.source.tile().is_some_and(|it| is_of_markers(it.tileset()))
        })
    }

    /// The cells of the items that `is_wanted` accepts.
    pub fn cells(&self, is_wanted: impl Fn(&Item<'a>) -> bool) -> Cells {
        cells_of(self.items.iter().filter(|item| is_wanted(item)))
    }

    /// The cell in the middle of each of its things.
    fn things(&self, side: f32) -> Vec<Cell> {
        let is_of_things = self.meaning == Meaning::Things;
        if !self.has_objects() {
            return if is_of_things { self.filled.to_vec() } else { Vec::new() };
        }
        let is_thing = |object: &&LevelObject| {
            let item = LayerItem::Object(object);
            let is_known = is_of_things || object.tile.is_some() || !item.names().is_empty();
            is_known && item.own_role().is_none() && object.bounds.size().max_element() <= MAX_THING_SIZE * side
        };
        // A point may lie on the very ground.
        let middle = |object: &LevelObject| (object.bounds.center() / side - vec2(0.0, 0.25)).floor().as_ivec2().into();
        self.source.objects().iter().filter(is_thing).map(middle).collect()
    }
}

impl<'a> Item<'a> {
    pub fn is_ground(&self) -> bool {
        !matches!(self.role, Role::Open | Role::Ladder)
    }

    /// Whether its own type, properties or shapes say what it is.
    pub fn is_marked(&self) -> bool {
        self.source.own_role().is_some() || self.source.has_shapes()
    }

    /// Whether a property of its own says how it collides.
    pub fn is_stated(&self) -> bool {
        states_role(self.source.properties())
    }

    /// An object and an IntGrid value are blocks.
    pub fn look(&self) -> Look {
        self.art.map_or(Look::Block, |art| art.look)
    }

    pub fn object(&self) -> Option<&'a LevelObject> {
        if let LayerItem::Object(object) = self.source { Some(object) } else { None }
    }

    pub fn take_as(&mut self, role: Role, reason: Option<&'static str>) {
        if self.role != role {
            self.role = role;
            self.reason = reason;
        }
    }
}

/// The cells of all those items.
pub fn cells_of<'a: 'b, 'b>(items: impl IntoIterator<Item = &'b Item<'a>>) -> Cells {
    Cells::of(Vec::from_iter(items.into_iter().map(|item| &item.cells[..])).concat())
}

/// The indexes of the tiles that are only the sky or the far wall, among those that fill all of `bounds`.
fn sky_among(items: &[Item<'_>], bounds: Rect) -> Vec<usize> {
    // A frame of walls may lie round it, and the ground is mostly below.
    let is_high_inside = |&&(x, y): &&Cell| {
        bounds.grown(-1.0).contains(vec2(x as f32 + 0.5, y as f32 + 0.5)) && (y as f32) < bounds.center().y
    };
    let commonest = (0..items.len()).max_by_key(|&at| items[at].cells.iter().filter(is_high_inside).count());
    (0..items.len()).filter(|&at| Some(at) == commonest || items[at].look() == Look::Clear).collect()
}

fn has_area(object: &LevelObject) -> bool {
    !matches!(object.shape, LevelShape::Point | LevelShape::Text(_)) && object.bounds.size().max_element() > 0.0
}

/// The columns or rows that a stretch reaches well into; at least one. `start` and `length` are in cells.
fn span(start: f32, length: f32) -> RangeInclusive<i32> {
    let inside = |at: f32| at.floor().clamp(-MAX_COORDINATE, MAX_COORDINATE) as i32;
    let first = inside(start + 0.3);
    first..=inside(start + length - 0.3).max(first)
}

/// Adds the cells along a line to a list, until `room` is used up. Its ends are in cells.
fn add_line(cells: &mut Vec<Cell>, from: Vec2, to: Vec2, room: &mut usize) {
    let steps = ((to - from).abs().max_element().ceil() as usize).min(*room);
    for step in 0..steps {
        let point = from.lerp(to, (step as f32 + 0.5) / steps as f32);
        add_cells(cells, Rect::new(point.x - 0.3, point.y, 0.0, 0.0), room);
    }
}

/// Adds the cells of an area to a list, until `room` is used up. The area is in cells.
fn add_cells(cells: &mut Vec<Cell>, area: Rect, room: &mut usize) {
    for y in span(area.y, area.height) {
        for x in span(area.x, area.width) {
            if *room == 0 {
                return;
            }
            *room -= 1;
            cells.push((x, y));
        }
    }
}
