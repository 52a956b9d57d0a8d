//! Turns a level's tiles and objects into what bodies collide with, by the [role](Role) of each.

use std::sync::Arc;

use super::conventions::{self, LayerItem};
use super::object::line;
use super::role::Role;
use super::{LevelLayer, LevelObject, LevelTile, TileMap, TileShape};
use crate::base::geometry::Rect;
use crate::collide::{Tile, TileGrid, blocks_of};

/// An answer for the tiles and objects of a level that comes before the conventions; `None` leaves one to them.
pub(crate) type CollisionRule = Arc<dyn Fn(&LevelLayer, LayerItem<'_>) -> Option<Ruling> + Send + Sync>;

/// What a [`CollisionRule`] says of a tile or an object.
pub(crate) enum Ruling {
    /// A tile is exactly this, whatever its shapes.
    Tile(Tile),
    Role(Role),
}

/// How a tile or an object collides, before it is put in a grid.
pub(super) enum Collision {
    Plain(Tile),
    Shapes(Vec<TileShape>),
}

/// The collision shapes of an item's tile, in the pixels of its image. A slope that has none gets its outline.
fn shapes_of(item: LayerItem<'_>, role: Role) -> Vec<TileShape> {
    match item.tile() {
        Some(tile) if item.has_shapes() => tile.details().shapes.clone(),
        Some(tile) if role == Role::Slope || role == Role::OneWay && item.is_slope() => {
            Vec::from_iter(tile.slope_shape())
        }
        _ => Vec::new(),
    }
}

impl Collision {
    fn new(role: Role, mut shapes: Vec<TileShape>) -> Self {
        for shape in &mut shapes {
            shape.is_one_way |= role == Role::OneWay;
        }
        match role {
            Role::Open => Self::Plain(Tile::EMPTY),
            Role::FlatOneWay => Self::Plain(Tile::ONE_WAY),
            Role::Ladder => Self::Plain(Tile::LADDER),
            Role::Ramp { rises } => Self::Plain(Tile::slope(f32::from(!rises), f32::from(rises))),
            _ if !shapes.is_empty() => Self::Shapes(shapes),
            Role::Solid | Role::Slope | Role::Outline => Self::Plain(Tile::SOLID),
            Role::OneWay => Self::Plain(Tile::ONE_WAY),
        }
    }

    pub fn of_tile(layer: &LevelLayer, map: &TileMap, tile: &LevelTile, rule: Option<&CollisionRule>) -> Self {
        let item = LayerItem::Tile(tile);
        let role = match rule.and_then(|rule| rule(layer, item)) {
            Some(Ruling::Tile(chosen)) => return Self::Plain(chosen),
            Some(Ruling::Role(role)) => role,
            None if map.is_int_grid && item.role_in_sidecar(layer).is_none() => {
                return Self::Plain(conventions::of_value(layer, tile));
            }
            None => item.role(layer),
        };
        Self::new(role, tile.shapes_in_cell(&shapes_of(item, role), map.cell_size()))
    }

    /// The tile that stands for it in `grid`, which stores its shapes.
    pub fn in_grid(self, grid: &mut TileGrid) -> Tile {
        match self {
            Self::Plain(tile) => tile,
            Self::Shapes(shapes) => {
                grid.shaped(shapes.iter().flat_map(|shape| blocks_of(&shape.points, shape.is_one_way)).collect())
            }
        }
    }
}

impl LevelObject {
    /// How it collides, as a grid of one cell that is relative to its feet; `None` if bodies pass through it.
    pub(crate) fn collision(&self, layer: &LevelLayer, rule: Option<&CollisionRule>) -> Option<TileGrid> {
        let item = LayerItem::Object(self);
        let role = match rule.and_then(|rule| rule(layer, item)) {
            Some(Ruling::Role(role)) => role,
            _ => item.role(layer),
        };
        if role == Role::Open {
            return None;
        }
        let art = self.tile_area.map_or(self.bounds, |area| area.moved(self.feet()));
        let own = self.tile.iter().flat_map(|tile| tile.shapes_over(&shapes_of(item, role), tile.area_over(art)));
        let mut shapes: Vec<_> = own.map(|it| TileShape { points: self.turned(it.points), ..it }).collect();
        if shapes.is_empty() {
            let mut polygons = self.polygons();
            if role == Role::Outline {
                let edges = polygons.iter().flat_map(|points| points.iter().zip(points.iter().cycle().skip(1)));
                polygons = edges.map(|(&from, &to)| line(from, to)).collect();
            }
            shapes.extend(polygons.into_iter().map(|points| TileShape { points, is_one_way: false }));
        }
        // Whole pixels, so that shapes that were meant to meet do.
        for point in shapes.iter_mut().flat_map(|shape| &mut shape.points) {
            *point = point.round();
        }
        let points = shapes.iter().flat_map(|shape| &shape.points);
        let area = points.map(|&point| Rect::between(point, point)).reduce(Rect::union)?;
        for point in shapes.iter_mut().flat_map(|shape| &mut shape.points) {
            *point -= area.min();
        }

        let mut grid = TileGrid::of_one_cell(area.moved(-self.feet()));
        let tile = Collision::new(role, shapes).in_grid(&mut grid);
        grid.set(0, 0, tile);
        (tile != Tile::EMPTY).then_some(grid)
    }

    /// Whether the conventions know what to make of it, so that it needs no factory.
    pub(crate) fn is_conventional(&self, layer: &LevelLayer, rule: Option<&CollisionRule>) -> bool {
        self.is_start()
            || self.is_room()
            || self.is_light()
            || conventions::is_terrain(&self.kind)
            || self.collision(layer, rule).is_some()
    }
}
