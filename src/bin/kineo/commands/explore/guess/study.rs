//! A level while it is being guessed at: the survey of its layers, with each guess so far.

use kineo::prelude::*;
use kineo::tools::{LayerItem, Role};

use super::cells::{Cell, Cells, share};
use super::survey::{Piece, Reason, Survey, cells_of};
use crate::commands::explore::marks::marks;

pub struct Study<'a> {
    /// From the back to the front, without those that have parallax or are empty.
    pub layers: Vec<Survey<'a>>,
    /// The side of a cell of the common grid, in pixels.
    pub side: f32,
    /// The level's bounds, in such cells.
    pub bounds: Rect,
    /// The cell in the middle of each small object with a name, a type or a picture. Most of those are in the open.
    things: Vec<Cell>,
    /// The cell just above the mark of the start.
    start: Option<Cell>,
    pub is_ldtk: bool,
}

impl<'a> Study<'a> {
    pub fn new(level: &'a Level, side: f32) -> Self {
        let layers = level.layers().iter().filter(|layer| layer.parallax() == Vec2::ONE);
        let layers = layers.map(|layer| Survey::new(layer, side)).filter(|survey| !survey.pieces.is_empty()).collect();
        let bounds = Rect::between(level.bounds().min() / side, level.bounds().max() / side);
        let is_thing = |object: &&LevelObject| {
            let item = LayerItem::Object(object);
            let is_known = object.tile.is_some() || !item.names().is_empty();
            is_known && item.own_role().is_none() && object.bounds.size().max_element() <= 3.0 * side
        };
        // A point may lie on the very ground.
        let cell_of =
            |object: &LevelObject| (object.bounds.center() / side - vec2(0.0, 0.25)).floor().as_ivec2().into();
        let things = level.objects().filter(is_thing).map(cell_of).collect();
        let start = marks(level).first().map(|mark| (mark.feet / side - vec2(0.0, 0.5)).floor().as_ivec2().into());
        Self { layers, side, bounds, things, start, is_ldtk: level.format() == "ldtk" }
    }

    /// The cells of the ground of the layers that `is_wanted` accepts by their index.
    pub fn ground(&self, is_wanted: impl Fn(usize, &Survey<'a>) -> bool) -> Cells {
        let layers = self.layers.iter().enumerate().filter(|(index, survey)| is_wanted(*index, survey));
        cells_of(layers.flat_map(|(_, survey)| &survey.pieces).filter(|piece| piece.is_ground()))
    }

    /// Whether those cells are a large part of the level and hold most of its things, so that they cannot be solid.
    pub fn are_behind_things(&self, cells: &Cells) -> bool {
        self.things.len() >= 3
            && self.start.is_none_or(|start| cells.contains(&start))
            && cells.len() as f32 >= 0.15 * self.bounds.size().element_product()
            && share(&self.things, |cell| cells.contains(cell)) >= 0.6
    }

    /// Guesses a role for a layer as a whole, though only for the pieces that `is_wanted` accepts.
    pub fn guess_layer(&mut self, index: usize, role: Role, why: &'static str, is_wanted: impl Fn(&Piece<'a>) -> bool) {
        if self.layers[index].assign(role, Reason::OfLayer(why), is_wanted) {
            self.layers[index].guess = Some((role, why));
        }
    }

    /// Guesses a role for some pieces of a layer. `why` follows "for".
    pub fn guess_pieces(
        &mut self,
        index: usize,
        role: Role,
        why: &'static str,
        is_wanted: impl Fn(&Piece<'a>) -> bool,
    ) {
        self.layers[index].assign(role, Reason::Own(why), is_wanted);
    }
}
