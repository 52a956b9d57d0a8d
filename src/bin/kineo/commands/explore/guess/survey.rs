//! What each layer of a level holds, and where, on one grid for all layers.

use std::collections::{BTreeMap, HashSet};

use kineo::prelude::*;
use kineo::tools::{LayerItem, Role, is_int_grid, states_role};
use kineo::{LayerKind, LevelLayer, LevelShape};

use super::art::Look;
use super::meaning::Meaning;
use crate::commands::explore::grids::MAX_SAMPLED_TILES;

/// A column and a row of the common grid.
pub type Cell = (i32, i32);
pub type Cells = HashSet<Cell>;

/// One object, or all the copies of one tile in a layer.
pub struct Piece<'a> {
    pub item: LayerItem<'a>,
    pub cells: Vec<Cell>,
    /// That of a tile; an object is a block.
    pub look: Look,
    /// What it is so far taken to be. At first this is what the conventions say.
    pub role: Role,
}

impl<'a> Piece<'a> {
    pub fn is_ground(&self) -> bool {
        !matches!(self.role, Role::Open | Role::Ladder)
    }

    /// Whether its own type, properties or shapes say what it is.
    pub fn is_marked(&self) -> bool {
        self.item.own_role().is_some() || self.item.has_shapes()
    }

    /// Whether one of its names has a meaning that `is_meant` accepts.
    pub fn means(&self, is_meant: impl Fn(Meaning) -> bool) -> bool {
        self.item.names().into_iter().any(|name| is_meant(Meaning::of(name)))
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
}

impl<'a> Survey<'a> {
    /// `side` is that of a cell of the common grid.
    pub fn new(layer: &'a LevelLayer, side: f32) -> Self {
        let piece = |item: LayerItem<'a>, look| Piece { item, cells: Vec::new(), look, role: item.role(layer) };
        let size = layer.tile_size().unwrap_or_default();
        let mut tiles = BTreeMap::new();
        let mut room = MAX_SAMPLED_TILES;
        for (column, row, tile) in
            layer.tiles().filter(|(.., tile)| !is_int_grid(layer) || !tile.has_art()).take(MAX_SAMPLED_TILES)
        {
            let key = (tile.tileset(), tile.id());
            let known = tiles.entry(key).or_insert_with(|| piece(LayerItem::Tile(tile), Look::of(tile)));
            let corner = vec2(column as f32, row as f32) * size;
            known.cells.extend(cells_of(Rect::between(corner, corner + size), side, &mut room));
        }
        let mut pieces = Vec::from_iter(tiles.into_values());
        for object in layer.objects().iter().filter(|object| has_area(object)) {
            let cells = cells_of(object.bounds, side, &mut room);
            pieces.push(Piece { cells, ..piece(LayerItem::Object(object), Look::Block) });
        }
        Self { layer, meaning: Meaning::of(layer.name()), is_stated: states_role(layer.properties()), pieces }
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

    /// The cells of the pieces that `is_wanted` accepts.
    pub fn cells(&self, is_wanted: impl Fn(&Piece<'a>) -> bool) -> Cells {
        self.pieces.iter().filter(|piece| is_wanted(piece)).flat_map(|piece| piece.cells.iter().copied()).collect()
    }

    /// How much there is to stand on in it, in cells.
    pub fn footing(&self) -> usize {
        surface(&self.cells(Piece::is_ground)).count()
    }

    /// Gives a role to the pieces that `is_wanted` accepts, and returns the indexes of those that had another.
    pub fn assign(&mut self, role: Role, is_wanted: impl Fn(&Piece<'a>) -> bool) -> Vec<usize> {
        let changing = (0..self.pieces.len()).filter(|&at| self.pieces[at].role != role && is_wanted(&self.pieces[at]));
        let changing = Vec::from_iter(changing);
        for &at in &changing {
            self.pieces[at].role = role;
        }
        changing
    }
}

fn has_area(object: &LevelObject) -> bool {
    !matches!(object.shape, LevelShape::Point | LevelShape::Text(_)) && object.bounds.size().max_element() > 0.0
}

/// The cells that an area reaches well into; at least one, until `room` is used up.
fn cells_of(area: Rect, side: f32, room: &mut usize) -> Vec<Cell> {
    let first = (area.min() / side + 0.3).floor().as_ivec2();
    let last = (area.max() / side - 0.3).floor().as_ivec2().max(first);
    let cells = (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| (x, y)));
    let cells = Vec::from_iter(cells.take(*room));
    *room -= cells.len();
    cells
}

/// The cells with none above them.
pub fn surface(cells: &Cells) -> impl Iterator<Item = Cell> {
    cells.iter().copied().filter(|&(x, y)| !cells.contains(&(x, y - 1)))
}

/// The share of those values that pass a test; 0 if there are none.
pub fn share<T>(values: impl IntoIterator<Item = T>, passes: impl Fn(T) -> bool) -> f32 {
    let (passed, count) =
        values.into_iter().fold((0, 0), |(passed, count), it| (passed + u32::from(passes(it)), count + 1));
    passed as f32 / count.max(1) as f32
}

/// Whether cells are one block that is nearly as large as the level, as a sky is, or ground that is seen from above.
pub fn fills(cells: &Cells, level_size: Vec2) -> bool {
    let corners = cells.iter().map(|&(x, y)| vec2(x as f32, y as f32));
    let size = corners.clone().fold(Vec2::MIN, Vec2::max) - corners.fold(Vec2::MAX, Vec2::min) + 1.0;
    !cells.is_empty() && size.cmpge(level_size * 0.75).all() && cells.len() as f32 >= size.element_product() * 0.99
}
