//! Guesses what a level's author meant to be solid, one-way, sloped or climbable, where the level does not say.
//!
//! The items of each layer are sorted into groups. Each question about a group or a tile is answered by a score, which
//! weighs all the clues together. Notes then say what to set in the editor.

mod advice;
mod art;
mod cells;
mod ground;
mod ground_clues;
mod group;
mod layout;
mod ledges;
mod meaning;
mod picture;
mod score;
mod shapes;
mod tiles;

use std::collections::HashMap;

use kineo::LevelLayer;
use kineo::prelude::*;
use kineo::tools::{LEVEL_SIDECAR_ENDING, LayerItem, Role, Words};

use group::Group;
use layout::Layout;
pub use meaning::{Meaning, is_in_the_way, is_ledge, names_of};

use super::marks::marks;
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
    /// Where the feet are of a mark of the start, if its picture would only stand in for the hero.
    pub stand_in: Option<Vec2>,
    /// The name of the layer that would hide the hero, were the hero not moved in front of it.
    pub behind_hero: Option<String>,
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
        // A sidecar holds guesses that the user has had the chance to correct.
        if level.files().iter().any(|file| file.to_string_lossy().to_lowercase().ends_with(LEVEL_SIDECAR_ENDING)) {
            return Self::default();
        }
        let start = marks(level).into_iter().next();
        let mut ground_layers = earlier.map_or(Vec::new(), |earlier| earlier.ground_layers.clone());
        let has_known_layer = level.layers().iter().any(|layer| ground_layers.iter().any(|name| name == layer.name()));

        let mut layout = Layout::new(level, tile, start.as_ref().map(|mark| mark.feet));
        let groups = Group::all(&layout);
        ledges::choose_ladders(&mut layout, &groups);
        ground::choose(&mut layout, &groups, if has_known_layer { &ground_layers } else { &[] });
        ledges::choose_one_way(&mut layout, &groups);
        tiles::judge(&mut layout);
        shapes::hollow_out_rooms(&mut layout, level);
        shapes::turn_ramps(&mut layout);

        let mut notes = advice::notes(&layout);
        let mut visibility = Vec::new();
        for layer in &layout.layers {
            let (what, is_shown) = match picture::why_hidden(&layout, layer) {
                Some(why) => (format!("{why}, so it is not shown (to say so, hide it)"), false),
                None if picture::is_left_hidden(&layout, layer) => {
                    ("is the only picture of the ground, so it is shown (to say so, show it)".into(), true)
                }
                None => continue,
            };
            notes.push(format!("the layer `{}` {what}", printable(layer.name())));
            visibility.push((layer.name().to_owned(), is_shown));
        }
        let backdrop = picture::backdrop_in_front(&layout, level);
        notes.extend(backdrop.map(|layer| {
            let name = printable(layer.name());
            format!("the hero is drawn in front of `{name}` (to say so, put a `player` in a layer above it)")
        }));
        let hero_depth = backdrop.map_or(0, |layer| layer.z_index().saturating_sub(1));
        let behind_hero = backdrop.map(|layer| layer.name().to_owned());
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
        let is_dark = skies.is_empty() && picture::is_lost_against(&layout, level, background);
        if is_dark {
            notes.push(
                "the art is dark, so the background is light (to say so, give the map a background colour)".into(),
            );
        }

        let mut roles = HashMap::new();
        for layer in &layout.layers {
            let has_namesake = level.layers().iter().filter(|other| other.name() == layer.name()).nth(1).is_some();
            let guessed = layer.items.iter().filter(|item| item.role != item.conventional_role);
            let key = (layer.name().to_owned(), has_namesake.then(|| layer.source.z_index()));
            roles.insert(key, guessed.map(|item| (ItemKey::of(item.source), item.role)).collect());
            if !layer.has_objects()
                && layer.items.iter().any(|item| item.is_ground())
                && !ground_layers.iter().any(|name| name == layer.name())
            {
                ground_layers.push(layer.name().into());
            }
        }
        let stand_in = start.filter(|mark| Words::of(mark.name).has(meaning::STAND_INS)).map(|mark| mark.feet);
        Self { roles, ground_layers, visibility, repeated, stand_in, behind_hero, hero_depth, is_dark, skies, notes }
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
