//! Guesses what a level's author meant to be solid, one-way, sloped or climbable, where the level does not say.
//!
//! Each step looks at what the earlier ones have decided. Notes then say what to set in the editor.

mod advice;
mod art;
mod cells;
mod layers;
mod meaning;
mod picture;
mod pieces;
mod study;
mod survey;

use std::collections::HashMap;

use kineo::LevelLayer;
use kineo::prelude::*;
use kineo::tools::{LayerItem, Role};

pub use meaning::{Meaning, is_in_the_way, is_ledge, names_of};
use study::Study;

use crate::console::printable;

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
    /// The name of each layer that is to be shown or hidden against what the level says, and whether it is shown.
    pub visibility: Vec<(String, bool)>,
    /// The names of the image layers that are to repeat sideways.
    pub repeated: Vec<String>,
    /// The z-index at which the hero can be seen.
    pub hero_depth: i32,
    /// Whether the art needs a light background.
    pub is_dark: bool,
    /// The colour of the background in each area that has its own.
    skies: Vec<(Rect, Color)>,
    /// A line for each guess.
    pub notes: Vec<String>,
}

impl Guesses {
    /// `tile` is the size of the level's tiles. `earlier` is for the level that the hero comes from, if any.
    /// `background` is the colour behind a level that sets none.
    pub fn of(level: &Level, tile: f32, background: Color, earlier: Option<&Self>) -> Self {
        let mut ground_layers = earlier.map_or(Vec::new(), |earlier| earlier.ground_layers.clone());
        let has_known_layer = level.layers().iter().any(|layer| ground_layers.iter().any(|name| name == layer.name()));

        let mut study = Study::new(level, tile);
        layers::by_names(&mut study);
        for index in 0..study.layers.len() {
            pieces::named_terrain(&mut study, index);
        }
        layers::without_gaps(&mut study);
        layers::tracing_art(&mut study);
        let taken = layers::likeliest_ground(&mut study, &ground_layers, has_known_layer);
        layers::around_the_ground(&mut study);
        layers::under_collision_layers(&mut study);
        for index in 0..study.layers.len() {
            layers::prize_blocks(&mut study, index);
            pieces::rooms(&mut study, index, level);
            pieces::things_in_the_ground(&mut study, index);
            pieces::blocks_with_prizes(&mut study, index);
            pieces::colored_ledges(&mut study, index);
            pieces::named_objects(&mut study, index);
            pieces::sprites(&mut study, index);
            pieces::unseen_obstacles(&mut study, index);
            pieces::unknown_values(&mut study, index);
            pieces::named_values(&mut study, index);
        }
        pieces::drawn_ladders(&mut study);
        pieces::platforms(&mut study);
        for index in 0..study.layers.len() {
            pieces::pools(&mut study, index);
            pieces::by_art(&mut study, index, taken == Some(index));
            pieces::ramps(&mut study, index);
        }

        let mut notes = advice::notes(&study);
        let mut visibility = Vec::new();
        for survey in &study.layers {
            let (what, is_shown) = match picture::why_hidden(&study, survey) {
                Some(why) => (format!("{why}, so it is not shown (to say so, hide it)"), false),
                None if picture::is_left_hidden(&study, survey) => {
                    ("is the only picture of the ground, so it is shown (to say so, show it)".into(), true)
                }
                None => continue,
            };
            notes.push(format!("the layer `{}` {what}", printable(survey.layer.name())));
            visibility.push((survey.layer.name().to_owned(), is_shown));
        }
        let backdrop = picture::backdrop_in_front(&study, level);
        notes.extend(backdrop.map(|layer| {
            let name = printable(layer.name());
            format!("the hero is drawn in front of `{name}` (to say so, put a `player` in a layer above it)")
        }));
        let hero_depth = backdrop.map_or(0, |layer| layer.z_index().saturating_sub(1));
        let repeated = Vec::from_iter(picture::short_backdrops(level).map(|layer| layer.name().to_owned()));
        notes.extend(repeated.iter().map(|name| {
            format!(
                "the image `{}` is narrower than the level, so it repeats (to say so, set its Repeat X)",
                printable(name)
            )
        }));
        let skies = picture::skies(level);
        if !skies.is_empty() {
            notes.push("a property gives the sky its colour (to say so, give the map a background colour)".into());
        }
        let is_dark = skies.is_empty() && picture::is_lost_against(&study, level, background);
        if is_dark {
            notes.push(
                "the art is dark, so the background is light (to say so, give the map a background colour)".into(),
            );
        }

        let mut roles = HashMap::new();
        for survey in &study.layers {
            let layer = survey.layer;
            let has_namesake = level.layers().iter().filter(|other| other.name() == layer.name()).nth(1).is_some();
            let guessed = survey.pieces.iter().filter(|piece| piece.role != piece.conventional_role);
            let key = (layer.name().to_owned(), has_namesake.then(|| layer.z_index()));
            roles.insert(key, guessed.map(|piece| (ItemKey::of(piece.item), piece.role)).collect());
            if !survey.has_objects()
                && survey.pieces.iter().any(|piece| piece.is_ground())
                && !ground_layers.iter().any(|name| name == layer.name())
            {
                ground_layers.push(layer.name().into());
            }
        }
        Self { roles, ground_layers, visibility, repeated, hero_depth, is_dark, skies, notes }
    }

    /// The colour of the background while the hero is at that point, if a property gives one.
    pub fn sky_at(&self, point: Vec2) -> Option<Color> {
        self.skies.iter().find(|(area, _)| area.contains(point)).map(|&(_, color)| color.with_alpha(255))
    }

    /// `None` where the conventions hold.
    pub fn role(&self, layer: &LevelLayer, item: LayerItem<'_>) -> Option<Role> {
        let of_layer =
            [Some(layer.z_index()), None].into_iter().find_map(|z| self.roles.get(&(layer.name().into(), z)));
        of_layer?.get(&ItemKey::of(item)).copied()
    }
}
