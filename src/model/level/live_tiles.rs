//! A layer's tiles in a running game, which can change them, and how those tiles collide.

use glam::IVec2;

use super::collision::Collision;
use super::{CollisionRule, LayerContent, Level, LevelLayer, LevelTile, TileMap};
use crate::base::digest::{Digest, StateHasher, digest_fields};
use crate::collide::{Tile, TileGrid};

/// The tiles of one layer in a world.
#[derive(Clone)]
pub(crate) struct LiveTiles {
    pub map: TileMap,
    level: Level,
    layer: usize,
    rule: Option<CollisionRule>,
    /// A hash of how its cells differ from the level's. Each change updates it.
    changes_hash: u64,
}

digest_fields!(LiveTiles: layer, changes_hash; except map, level, rule);

impl Digest for LevelTile {
    fn digest(&self, hasher: &mut StateHasher) {
        hasher.add(&(self.tileset(), self.id(), [self.flips.x, self.flips.y, self.flips.diagonal]));
    }
}

impl LiveTiles {
    /// `None` if that layer is not a tile layer.
    pub fn new(level: &Level, layer: usize, rule: Option<CollisionRule>) -> Option<Self> {
        let LayerContent::Tiles(map) = &level.layers().get(layer)?.content else { return None };
        Some(Self { map: map.clone(), level: level.clone(), layer, rule, changes_hash: 0 })
    }

    fn layer(&self) -> &LevelLayer {
        &self.level.layers()[self.layer]
    }

    /// How that tile would collide in this layer, as a tile of `grid`.
    pub fn collision(&self, tile: &LevelTile, grid: &mut TileGrid) -> Tile {
        Collision::of_tile(self.layer(), &self.map, tile, self.rule.as_ref()).in_grid(grid)
    }

    /// The collision grid of all its tiles.
    pub fn grid(&self) -> TileGrid {
        let (first, count) = self.map.extent();
        let mut grid = TileGrid::of_cells(first, count, self.map.cell_size());
        let collisions: Vec<_> =
            self.map.sprites().iter().map(|sprite| self.collision(&sprite.tile, &mut grid)).collect();
        if collisions.iter().all(|&tile| tile == Tile::EMPTY) {
            return grid;
        }
        // Of tiles that are stacked on one cell, the top one that collides counts.
        for (cell, number) in self.map.stacked_numbers() {
            if collisions[number as usize] != Tile::EMPTY {
                grid.set(cell.x, cell.y, collisions[number as usize]);
            }
        }
        grid
    }

    pub fn get(&self, cell: IVec2) -> Option<&LevelTile> {
        Some(&self.map.sprites()[self.map.number_at(cell)? as usize].tile)
    }

    pub fn set(&mut self, cell: IVec2, tile: Option<&LevelTile>) {
        self.changes_hash ^= StateHasher::of(&(cell, self.get(cell)));
        self.map.clear(cell);
        if let Some(tile) = tile {
            // The game may have kept the tile from before a reload.
            let number = self.map.number(&self.level.latest_tile(tile));
            self.map.put(cell, number);
        }
        self.changes_hash ^= StateHasher::of(&(cell, self.get(cell)));
    }

    /// Repeats the changes that the game made to `old`, which is from an earlier version of the level. A cell that the
    /// designer has changed as well stays as the designer has it.
    pub fn keep_changes_of(&mut self, old: &Self) {
        let LayerContent::Tiles(original) = &old.layer().content else { return };
        if original.cell_size() != self.map.cell_size() {
            return;
        }
        for cell in old.map.changed_cells(original) {
            if self.map.stack_at(cell).eq(original.stack_at(cell)) {
                self.set(cell, old.get(cell));
            }
        }
    }
}
