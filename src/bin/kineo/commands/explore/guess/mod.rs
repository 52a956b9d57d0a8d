//! Guesses what a level's author meant to be solid, one-way, sloped or climbable, where the level does not say.
//!
//! Each step looks at what the earlier ones have decided, and leaves a note that says what to set in the editor.

mod art;
mod layers;
mod meaning;
mod pieces;
mod study;
mod survey;

use std::collections::HashMap;

use kineo::LevelLayer;
use kineo::prelude::*;
use kineo::tools::{LayerItem, Role};

pub use meaning::{Meaning, is_ledge, is_obstacle};
use study::Study;

/// A tile or an object, in a way that holds for a later version of its level too.
#[derive(Clone, PartialEq, Eq, Hash)]
enum ItemKey {
    Tile {
        tileset: String,
        id: u32,
    },
    /// Old maps have no ids, so the bits of its place count too.
    Object {
        id: String,
        corner: [u32; 2],
    },
}

impl ItemKey {
    fn of(item: LayerItem<'_>) -> Self {
        match item {
            LayerItem::Tile(tile) => Self::Tile { tileset: tile.tileset().into(), id: tile.id() },
            LayerItem::Object(object) => {
                Self::Object { id: object.id.to_string(), corner: object.bounds.min().to_array().map(f32::to_bits) }
            }
        }
    }
}

/// The name of a layer, and its z-index if another has the same name.
type LayerKey = (String, Option<i32>);

/// Where a level is taken to differ from the conventions.
#[derive(Default)]
pub struct Guesses {
    roles: HashMap<LayerKey, HashMap<ItemKey, Role>>,
    /// The names of the layers of tiles that are ground, here or in the levels that the hero came through.
    ground_layers: Vec<String>,
    /// The names of the layers that are not to be shown.
    pub hidden_layers: Vec<String>,
    /// A line for each guess.
    pub notes: Vec<String>,
}

impl Guesses {
    /// `tile` is the size of the level's tiles. `earlier` is for the level that the hero comes from, if any.
    pub fn of(level: &Level, tile: f32, earlier: Option<&Self>) -> Self {
        let mut ground_layers = earlier.map_or(Vec::new(), |earlier| earlier.ground_layers.clone());
        let has_known_layer = level.layers().iter().any(|layer| ground_layers.iter().any(|name| name == layer.name()));

        let mut study = Study::new(level, tile);
        layers::by_names(&mut study);
        layers::without_gaps(&mut study);
        layers::tracing_art(&mut study);
        let taken = layers::likeliest_ground(&mut study, &ground_layers, has_known_layer);
        layers::around_the_ground(&mut study);
        layers::under_collision_layers(&mut study);
        for index in 0..study.layers.len() {
            pieces::things_in_the_ground(&mut study, index);
            pieces::named_objects(&mut study, index);
            pieces::unknown_values(&mut study, index);
            pieces::named_values(&mut study, index);
        }
        pieces::drawn_ladders(&mut study);
        pieces::platforms(&mut study);
        for index in 0..study.layers.len() {
            pieces::by_art(&mut study, index, taken == Some(index));
            pieces::ramps(&mut study, index);
        }
        let hidden_layers = layers::markers(&mut study);

        let mut roles = HashMap::new();
        for survey in &study.layers {
            let layer = survey.layer;
            let has_namesake = level.layers().iter().filter(|other| other.name() == layer.name()).nth(1).is_some();
            let guessed = survey.pieces.iter().filter(|piece| piece.role != piece.item.role(layer));
            let key = (layer.name().to_owned(), has_namesake.then(|| layer.z_index()));
            roles.insert(key, guessed.map(|piece| (ItemKey::of(piece.item), piece.role)).collect());
            if !survey.has_objects() && survey.footing() > 0 && !ground_layers.iter().any(|name| name == layer.name()) {
                ground_layers.push(layer.name().into());
            }
        }
        Self { roles, ground_layers, hidden_layers, notes: study.notes }
    }

    /// `None` where the conventions hold.
    pub fn role(&self, layer: &LevelLayer, item: LayerItem<'_>) -> Option<Role> {
        let of_layer =
            [Some(layer.z_index()), None].into_iter().find_map(|z| self.roles.get(&(layer.name().into(), z)));
        of_layer?.get(&ItemKey::of(item)).copied()
    }
}
