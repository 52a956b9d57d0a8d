//! What each layer of a level holds, and where, on one grid for all layers.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use kineo::prelude::*;
use kineo::tools::{LayerItem, Role, Words, is_int_grid, layer_offset, states_role};
use kineo::{LayerKind, LevelLayer, LevelShape, LevelTile};

use super::art::{Look, looks_like_marker};
use super::cells::{Cell, Cells};
use super::meaning::{FOR_CODE, Meaning, names_of};
use crate::commands::explore::grids::MAX_SAMPLED_TILES;

/// Cells are kept within this, so that each has neighbours.
const MAX_COORDINATE: f32 = 1e9;

/// Why a piece has been given its role.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reason {
    /// What follows "the layer".
    OfLayer(&'static str),
    /// What follows "for".
    Own(&'static str),
}

/// One object, or all the copies of one tile in a layer.
pub struct Piece<'a> {
    pub item: LayerItem<'a>,
    pub cells: Vec<Cell>,
    /// That of a tile; an object is a block.
    pub look: Look,
    /// What it is in any game.
    pub conventional_role: Role,
    /// What it is so far taken to be.
    pub role: Role,
    pub reason: Option<Reason>,
}

impl<'a> Piece<'a> {
    pub fn is_ground(&self) -> bool {
        !matches!(self.role, Role::Open | Role::Ladder)
    }

    /// Whether its own type, properties or shapes say what it is.
    pub fn is_marked(&self) -> bool {
        self.item.own_role().is_some() || self.item.has_shapes()
    }

    pub fn names(&self) -> Vec<&'a str> {
        names_of(self.item)
    }

    /// Whether one of its names has a meaning that `is_meant` accepts.
    pub fn means(&self, is_meant: impl Fn(Meaning) -> bool) -> bool {
        self.names().into_iter().any(|name| is_meant(Meaning::of(name)))
    }

    pub fn object(&self) -> Option<&'a LevelObject> {
        if let LayerItem::Object(object) = self.item { Some(object) } else { None }
    }

    /// Whether it is an object with no name, no type and no picture, as those are that trace the ground.
    pub fn is_bare_shape(&self) -> bool {
        self.object().is_some() && self.item.tile().is_none() && self.item.names().is_empty()
    }
}

/// One layer of tiles or objects.
pub struct Survey<'a> {
    pub layer: &'a LevelLayer,
    pub meaning: Meaning,
    /// Whether its own properties say how it collides, so that its name is no evidence.
    pub is_stated: bool,
    /// Without the objects that have no area, and the tiles that rules paint over an IntGrid.
    pub pieces: Vec<Piece<'a>>,
    /// The last guess about it as a whole, and why, in words that follow its name.
    pub guess: Option<(Role, &'static str)>,
}

impl<'a> Survey<'a> {
    /// `side` is that of a cell of the common grid.
    pub fn new(layer: &'a LevelLayer, side: f32) -> Self {
        let piece = |item: LayerItem<'a>, look| {
            let role = item.role(layer);
            Piece { item, cells: Vec::new(), look, role, conventional_role: role, reason: None }
        };
        let size = layer.tile_size().unwrap_or_default() / side;
        let offset = layer_offset(layer) / side;
        let mut room = MAX_SAMPLED_TILES;
        let mut pieces: Vec<Piece<'a>> = Vec::new();
        let mut indexes = BTreeMap::new();
        // Most tiles are the same as the one before, which spares looking them up.
        let mut last: Option<(&LevelTile, usize)> = None;
        let has_values = is_int_grid(layer);
        for (column, row, tile) in layer.tiles().filter(|(.., tile)| !has_values || !tile.has_art()) {
            let index = match last {
                Some((before, index)) if std::ptr::eq(before, tile) => index,
                _ => *indexes.entry((tile.id(), tile.tileset())).or_insert_with(|| {
                    pieces.push(piece(LayerItem::Tile(tile), Look::of(tile)));
                    pieces.len() - 1
                }),
            };
            last = Some((tile, index));
            // A tile that is first used beyond the sample still goes by its layer and its names.
            if room > 0 {
                let area = Rect::new(offset.x + column as f32 * size.x, offset.y + row as f32 * size.y, size.x, size.y);
                add_cells(&mut pieces[index].cells, area, &mut room);
            }
        }
        for object in layer.objects().iter().filter(|object| has_area(object)) {
            let mut piece = piece(LayerItem::Object(object), Look::Block);
            add_cells(
                &mut piece.cells,
                Rect::between(object.bounds.min() / side, object.bounds.max() / side),
                &mut room,
            );
            pieces.push(piece);
        }
        let is_stated = states_role(layer.properties());
        Self { layer, meaning: Meaning::of(layer.name()), is_stated, pieces, guess: None }
    }

    pub fn has_objects(&self) -> bool {
        self.layer.kind() == LayerKind::Objects
    }

    pub fn is_int_grid(&self) -> bool {
        is_int_grid(self.layer)
    }

    /// Whether it is a layer of tiles that are seen.
    pub fn is_art(&self) -> bool {
        !self.has_objects() && !self.is_int_grid() && self.layer.is_visible()
    }

    /// Whether all its tiles are marks for the editor, by their look or by the name of their tileset.
    pub fn has_only_markers(&self) -> bool {
        let mut tiles = self.pieces.iter().filter_map(|piece| piece.item.tile());
        let is_of_markers = |set| Meaning::of(set) == Meaning::Collision || Words::of(set).has(FOR_CODE);
        tiles.all(|tile| is_of_markers(tile.tileset()) || looks_like_marker(tile))
    }

    /// The cells of the pieces that `is_wanted` accepts.
    pub fn cells(&self, is_wanted: impl Fn(&Piece<'a>) -> bool) -> Cells {
        cells_of(self.pieces.iter().filter(|piece| is_wanted(piece)))
    }

    /// How much there is to stand on in it, in cells.
    pub fn footing(&self) -> usize {
        self.cells(Piece::is_ground).surface().count()
    }

    /// Gives a role to the pieces that `is_wanted` accepts, and returns whether any had another.
    pub fn assign(&mut self, role: Role, reason: Reason, is_wanted: impl Fn(&Piece<'a>) -> bool) -> bool {
        let changing = self.pieces.iter_mut().filter(|piece| piece.role != role && is_wanted(piece));
        changing.map(|piece| (piece.role, piece.reason) = (role, Some(reason))).count() > 0
    }
}

/// The cells of all those pieces.
pub fn cells_of<'a: 'b, 'b>(pieces: impl Iterator<Item = &'b Piece<'a>>) -> Cells {
    Cells::of(Vec::from_iter(pieces.map(|piece| &piece.cells[..])).concat())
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
