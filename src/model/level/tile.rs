//! One tile of a tileset, with its flips and its shapes.

use std::fmt;
use std::sync::{Arc, LazyLock};

use glam::{Vec2, Vec2Swizzles, vec2};

use super::{Fit, Properties, TileDetails, TileShape, Tileset};
use crate::base::geometry::Rect;

/// How a tile is mirrored. The diagonal flip, which swaps x and y, is applied first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Flips {
    pub x: bool,
    pub y: bool,
    pub diagonal: bool,
}

/// A tile as it lies in a level: which one of which tileset, and how it is flipped. An IntGrid value is one too.
#[derive(Clone)]
pub struct LevelTile {
    pub(super) tileset: Arc<Tileset>,
    pub(super) id: u32,
    pub(crate) flips: Flips,
}

impl LevelTile {
    /// `None` if the set has no such tile.
    pub(crate) fn new(tileset: &Arc<Tileset>, id: u32, flips: Flips) -> Option<Self> {
        tileset.has(id).then(|| Self { tileset: tileset.clone(), id, flips })
    }

    /// The name of its tileset, or of the layer of an IntGrid value.
    pub fn tileset(&self) -> &str {
        &self.tileset.name
    }

    /// Its number in its tileset, as the editor shows it, or the IntGrid value.
    pub fn id(&self) -> u32 {
        self.id
    }

    /// Its type or class, or the identifier of an IntGrid value; empty if it has none.
    pub fn kind(&self) -> &str {
        &self.details().kind
    }

    /// Its properties. In LDtk, each enum tag is a true one, and custom data is `data`.
    pub fn properties(&self) -> &Properties {
        &self.details().properties
    }

    /// The same tile, mirrored as well.
    #[must_use]
    pub fn flipped(mut self, x: bool, y: bool) -> Self {
        self.flips.x ^= x;
        self.flips.y ^= y;
        self
    }

    pub(super) fn details(&self) -> &TileDetails {
        static NONE: LazyLock<TileDetails> = LazyLock::new(TileDetails::default);
        self.tileset.details.get(&self.id).unwrap_or(&NONE)
    }

    /// A key for a hash map. It holds the tileset's address, so it is valid only while the tileset exists.
    pub(super) fn key(&self) -> (usize, u32, Flips) {
        (Arc::as_ptr(&self.tileset) as usize, self.id, self.flips)
    }

    /// Whether it has an image. An IntGrid value has none.
    pub fn has_art(&self) -> bool {
        self.tileset.image(self.id).is_some()
    }

    /// The size of its image, as it is flipped; zero if it has none.
    pub(crate) fn size(&self) -> Vec2 {
        let size = self.tileset.image(self.id).map_or(Vec2::ZERO, |(_, area)| area.size().as_vec2());
        if self.flips.diagonal { size.yx() } else { size }
    }

    /// Whether it is this very tile, from the same version of the same tileset.
    pub(crate) fn is(&self, other: &Self) -> bool {
        self.key() == other.key()
    }

    /// Where an image of `size` is drawn, relative to a cell. By default, their bottom-left corners meet.
    pub(super) fn area_in(&self, cell: Vec2, size: Vec2) -> Rect {
        let (drawn, corner) = match self.tileset.fit {
            Fit::OwnSize => (size, vec2(0.0, cell.y - size.y)),
            Fit::Stretch => (cell, Vec2::ZERO),
            Fit::Inside => {
                let drawn = size * (cell / size.max(Vec2::ONE)).min_element();
                (drawn, (cell - drawn) / 2.0)
            }
        };
        // Tiled scales the offset with the tile.
        Rect::between(corner, corner + drawn).moved(self.tileset.offset * drawn / size.max(Vec2::ONE))
    }

    /// Where its art and its collision shapes lie when it is stretched over `area`. Tiled scales its tileset's offset
    /// with it.
    pub(super) fn area_over(&self, area: Rect) -> Rect {
        area.moved(self.tileset.offset * area.size() / self.size().max(Vec2::ONE))
    }

    /// Those shapes of its image as it is flipped, from the corner of a cell, on whole pixels.
    pub(super) fn shapes_in_cell(&self, shapes: &[TileShape], cell: Vec2) -> Vec<TileShape> {
        let mut shapes = self.shapes_over(shapes, self.area_in(cell, self.size().max(Vec2::ONE)));
        for point in shapes.iter_mut().flat_map(|shape| &mut shape.points) {
            *point = point.round();
        }
        shapes
    }

    /// Those shapes of its image as it is flipped, when it is stretched over `area`.
    pub(super) fn shapes_over(&self, shapes: &[TileShape], area: Rect) -> Vec<TileShape> {
        let size = self.size().max(Vec2::ONE);
        let Flips { x, y, diagonal } = self.flips;
        // A corner that was dragged to just short of an edge, or just past it, would make a step that bodies catch on.
        let near = (size / 32.0).max(Vec2::ONE) * 0.99;
        let place = |point: &Vec2| {
            let point = if diagonal { point.yx() } else { *point };
            let point = vec2(if x { size.x - point.x } else { point.x }, if y { size.y - point.y } else { point.y });
            let point = Vec2::select(point.abs().cmplt(near), Vec2::ZERO, point);
            area.min() + Vec2::select((point - size).abs().cmplt(near), size, point) * area.size() / size
        };
        shapes.iter().map(|shape| TileShape { points: shape.points.iter().map(place).collect(), ..*shape }).collect()
    }
}

/// The same id of a tileset with the same name, flipped the same way.
impl PartialEq for LevelTile {
    fn eq(&self, other: &Self) -> bool {
        (self.tileset(), self.id, self.flips) == (other.tileset(), other.id, other.flips)
    }
}

impl fmt::Debug for LevelTile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "LevelTile({} of {:?}, {:?})", self.id, self.tileset(), self.flips)
    }
}
