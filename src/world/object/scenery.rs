//! Objects as scenery: parallax, repeating art, and the tiles of a level's layer.

use glam::{BVec2, Vec2, ivec2, vec2};

use super::{Content, Figure, GameObject2D, Quirk};
use crate::base::error::Diagnostic;
use crate::base::geometry::Rect;
use crate::collide::Tile;
use crate::model::level::{Backdrop, LevelObject, LevelTile, LiveTiles, Stamp};
use crate::world::Body;

impl GameObject2D {
    /// Sets how far it [scrolls](Self::set_parallax) for each pixel that a view moves.
    #[must_use]
    pub fn with_parallax(mut self, x: f32, y: f32) -> Self {
        self.set_parallax(vec2(x, y));
        self
    }

    /// Repeats its art without end along those axes, as a sky or a sea.
    #[must_use]
    pub fn repeating(mut self, x: bool, y: bool) -> Self {
        self.set_backdrop(Backdrop { repeat: BVec2::new(x, y), ..self.backdrop() });
        self
    }

    /// How far it scrolls for each pixel that a view moves.
    pub fn parallax(&self) -> Vec2 {
        self.backdrop().parallax
    }

    /// 1 is with the world, less is further away and 0 never scrolls. It changes only where it is drawn.
    pub fn set_parallax(&mut self, parallax: Vec2) {
        self.set_backdrop(Backdrop { parallax, ..self.backdrop() });
    }

    pub(crate) fn backdrop(&self) -> Backdrop {
        self.extras.as_ref().and_then(|extras| extras.backdrop).unwrap_or(Backdrop::NONE)
    }

    pub(crate) fn set_backdrop(&mut self, backdrop: Backdrop) {
        self.extras().backdrop = Some(backdrop);
        self.set_quirk(Quirk::Backdrop, !backdrop.is_none());
    }

    pub(in crate::world) fn showing(mut self, content: Content) -> Self {
        self.extras().figure = Some(Figure { content, anchor: Vec2::ZERO });
        self
    }

    /// Takes what the game gave to the object that it replaces when a level is saved, where it has none of its own.
    pub(in crate::world) fn inherit(&mut self, old: Self) {
        let Some(old) = old.extras else { return };
        self.set_quirk(Quirk::Joined, old.joint.is_some());
        let extras = self.extras();
        extras.joint = old.joint;
        extras.data.add_missing(old.data);
        // An attribute knows a variable by its place in the list, so the old ones keep theirs.
        for (name, value) in std::mem::replace(&mut extras.variables, old.variables) {
            match extras.variables.iter_mut().find(|(known, _)| *known == name) {
                Some(variable) => variable.1 = value,
                None => extras.variables.push((name, value)),
            }
        }
    }

    pub(in crate::world) fn live_tiles(&self) -> Option<&LiveTiles> {
        if let Content::Tiles(tiles) = &self.figure()?.content { Some(tiles) } else { None }
    }

    /// The column and row at a point of the world, if it is a [layer](crate::World::layer) of tiles.
    pub fn cell_at(&self, point: Vec2) -> Option<(i32, i32)> {
        Some(((point - self.position) / self.live_tiles()?.map.cell_size()).floor().as_ivec2().into())
    }

    /// The tile or IntGrid value in a cell, if it is a [layer](crate::World::layer) of tiles.
    pub fn tile(&self, column: i32, row: i32) -> Option<&LevelTile> {
        self.live_tiles()?.get(ivec2(column, row))
    }

    /// The column, row and tile of each cell that an area of the world overlaps: to find spikes under a hurtbox.
    pub fn tiles_in(&self, area: Rect) -> impl Iterator<Item = (i32, i32, &LevelTile)> {
        self.live_tiles().into_iter().flat_map(move |tiles| {
            let ((first, count), size, area) = (tiles.map.extent(), tiles.map.cell_size(), area.moved(-self.position));
            let inside = |cell: Vec2| cell.as_ivec2().clamp(first, first + count.as_ivec2());
            let (from, to) = (inside((area.min() / size).floor()), inside((area.max() / size).ceil()));
            let cells = (from.y..to.y).flat_map(move |row| (from.x..to.x).map(move |column| ivec2(column, row)));
            cells.filter_map(|cell| Some((cell.x, cell.y, tiles.get(cell)?)))
        })
    }

    /// Changes or empties a cell of a [layer](crate::World::layer), both to look at and to stand on.
    ///
    /// Outside the layer this does nothing.
    #[track_caller]
    pub fn set_tile(&mut self, column: i32, row: i32, tile: Option<&LevelTile>) {
        let extras = &mut **self.extras.get_or_insert_default();
        let Some(Figure { content: Content::Tiles(tiles), .. }) = &mut extras.figure else {
            let problem = Diagnostic::error("a tile cannot be set on an object that is no layer of tiles");
            return self.report(problem.with_help("find the layer with `world.layer(name)`"));
        };
        tiles.set(ivec2(column, row), tile);
        if let Some(grid) = extras.body.as_mut().and_then(Body::grid_mut) {
            let footing = tile.map_or(Tile::EMPTY, |tile| tiles.footing(tile, grid));
            grid.set(column, row, footing);
        }
    }
}

impl LevelObject {
    /// An object with its name, at its feet, that shows its tile as the editor does, or else nothing.
    pub fn to_object(&self) -> GameObject2D {
        let plain = GameObject2D::empty().named(&self.name).at(self.feet().x, self.feet().y);
        let Some(tile) = self.tile.clone() else { return plain };
        let area = self.tile_area.unwrap_or(self.bounds.moved(-self.feet()));
        let shown = plain.showing(Content::Stamp(Stamp::over(tile, area)));
        GameObject2D { rotation: self.rotation, visible: self.visible, ..shown }
    }
}
