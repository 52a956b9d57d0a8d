//! A level while it is being guessed at: the survey of its layers, and a note for each guess so far.

use kineo::prelude::*;
use kineo::tools::{LayerItem, Role};

use super::survey::{Cell, Cells, Piece, Survey, share};
use crate::commands::explore::marks::marks;
use crate::console::{count, printable};

const MAX_LISTED: usize = 8;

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
    pub notes: Vec<String>,
}

/// What to set in the editor so that every game gives something that role.
fn how_to_state(role: Role) -> &'static str {
    match role {
        Role::Open => "a false property `solid`",
        Role::Solid => "a true property `solid`",
        Role::OneWay => "a true property `one_way`",
        Role::Ladder => "a true property `ladder`",
        Role::Slope => "a true property `slope`",
        Role::Ramp { .. } => "a polygon's shape, or in LDtk a name such as `slope_up`",
    }
}

fn noun(role: Role) -> &'static str {
    match role {
        Role::Open => "scenery",
        Role::Solid => "solid",
        Role::OneWay => "one-way",
        Role::Ladder => "ladders",
        Role::Slope | Role::Ramp { .. } => "slopes",
    }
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
        Self { layers, side, bounds, things, start, notes: Vec::new() }
    }

    /// The cells of the ground of the layers that `is_wanted` accepts by their index.
    pub fn ground(&self, is_wanted: impl Fn(usize, &Survey<'a>) -> bool) -> Cells {
        let layers = self.layers.iter().enumerate().filter(|(index, survey)| is_wanted(*index, survey));
        layers.flat_map(|(_, survey)| survey.cells(Piece::is_ground)).collect()
    }

    /// Whether those cells are a large part of the level and hold most of its things, so that they cannot be solid.
    pub fn are_behind_things(&self, cells: &Cells) -> bool {
        self.things.len() >= 3
            && self.start.is_none_or(|start| cells.contains(&start))
            && cells.len() as f32 >= 0.15 * self.bounds.size().element_product()
            && share(&self.things, |cell| cells.contains(cell)) >= 0.6
    }

    /// Guesses a role for a layer as a whole, though only for the pieces that `is_wanted` accepts.
    pub fn guess_layer(&mut self, index: usize, role: Role, why: &str, is_wanted: impl Fn(&Piece<'a>) -> bool) {
        let survey = &mut self.layers[index];
        if !survey.assign(role, is_wanted).is_empty() {
            let name = printable(survey.layer.name());
            let advice =
                if survey.is_int_grid() { rename_advice(role) } else { format!("give it {}", how_to_state(role)) };
            self.notes
                .push(format!("the layer `{name}` {why}, so it is taken as {} (to say so, {advice})", noun(role)));
        }
    }

    /// Guesses a role for some pieces of a layer. `why` follows "for".
    pub fn guess_pieces(&mut self, index: usize, role: Role, why: &str, is_wanted: impl Fn(&Piece<'a>) -> bool) {
        let survey = &mut self.layers[index];
        let changed = survey.assign(role, is_wanted);
        if changed.is_empty() {
            return;
        }
        let mut labels = Vec::from_iter(changed.iter().filter_map(|&at| label(survey.pieces[at].item)));
        labels.sort_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
        labels.dedup();
        let more = if labels.len() > MAX_LISTED { ", ..." } else { "" };
        labels.truncate(MAX_LISTED);
        let listed = if labels.is_empty() { String::new() } else { format!(" ({}{more})", labels.join(", ")) };
        let (kind, advice) = match () {
            () if survey.is_int_grid() => ("value", rename_advice(role)),
            () if survey.has_objects() => ("object", format!("give each {}", how_to_state(role))),
            () => ("tile", format!("give each {}", how_to_state(role))),
        };
        let (which, layer) = (count(changed.len(), kind), printable(survey.layer.name()));
        self.notes
            .push(format!("{which}{listed} of `{layer}`: taken as {} for {why} (to say so, {advice})", noun(role)));
    }
}

/// An IntGrid value has no properties, so its identifier must say what it is.
fn rename_advice(role: Role) -> String {
    let word = match role {
        Role::Open => "decor",
        Role::Solid => "solid",
        Role::OneWay => "one_way",
        Role::Ladder => "ladder",
        Role::Slope | Role::Ramp { rises: true } => "slope_up",
        Role::Ramp { rises: false } => "slope_down",
    };
    format!("put `{word}` in each value's identifier")
}

fn label(item: LayerItem<'_>) -> Option<String> {
    let id = if let LayerItem::Tile(tile) = item { Some(tile.id().to_string()) } else { None };
    item.names().first().map(|name| printable(name)).or(id)
}
