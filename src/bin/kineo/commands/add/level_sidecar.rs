//! Writes what was guessed about the levels of one file as that file's sidecar.

use std::collections::{BTreeMap, BTreeSet};

use kineo::prelude::*;
use kineo::tools::{LayerItem, Role};
use kineo::{LayerKind, LevelLayer};
use serde_json::json;

use crate::commands::explore::Survey;

/// A sidecar that is being gathered. What one level has decided about a layer, a later one only adds to.
#[derive(Default)]
pub struct Sidecar {
    layers: Vec<LayerEntry>,
    /// The members of each level's entry, as JSON.
    levels: Vec<Vec<String>>,
}

#[derive(Default)]
struct LayerEntry {
    name: String,
    /// Which of the layers with that name it is, if there are several.
    index: Option<usize>,
    /// The role of all that has none of its own, so that what is painted later gets it too.
    role: Option<Role>,
    has_items: bool,
    is_visible: Option<bool>,
    repeats: bool,
    /// By tileset and id. `None` for a tile that needs no mention.
    tiles: BTreeMap<(String, u32), Option<Role>>,
    objects: BTreeMap<(Option<Role>, bool), Objects>,
}

/// Objects that are changed in the same way, as JSON. Those of an old map have no ids, so they go by their feet.
#[derive(Default)]
struct Objects {
    ids: Vec<String>,
    places: Vec<String>,
}

impl Sidecar {
    pub fn is_empty(&self) -> bool {
        self.levels.is_empty() && self.layers.iter().all(|layer| layer.members().is_empty())
    }

    pub fn add(&mut self, level: &Level, survey: &Survey) {
        for (position, layer) in level.layers().iter().enumerate() {
            let namesakes = |layers: &[LevelLayer]| layers.iter().filter(|other| other.name() == layer.name()).count();
            let index = (namesakes(level.layers()) > 1).then(|| namesakes(&level.layers()[..position]));
            let known = self.layers.iter().position(|entry| entry.name == layer.name() && entry.index == index);
            let at = known.unwrap_or_else(|| {
                self.layers.push(LayerEntry { name: layer.name().into(), index, ..LayerEntry::default() });
                self.layers.len() - 1
            });
            self.layers[at].add(layer, survey);
        }

        let mut members = Vec::new();
        members.extend(survey.guessed_start().map(|feet| member("start", point(feet))));
        members.extend(survey.guesses.behind_hero.as_ref().map(|name| member("player_in_front_of", json!(name))));
        members.extend(survey.background.map(|color| member("background", json!(color.to_string()))));
        if !members.is_empty() {
            // With no name, the entry still holds after a map and its sidecar have been renamed.
            if level.format() == "ldtk" {
                members.insert(0, member("name", json!(level.name())));
            }
            self.levels.push(members);
        }
    }

    pub fn to_json(&self) -> String {
        let stated = self.layers.iter().map(|layer| (layer, layer.members())).filter(|(_, it)| !it.is_empty());
        let layers = stated.map(|(layer, members)| {
            let index = layer.index.map(|index| member("index", index));
            object([member("name", json!(layer.name))].into_iter().chain(index).chain(members))
        });
        let levels = self.levels.iter().map(|members| object(members.iter().cloned()));
        format!("{{\n  \"version\": 1,\n  \"layers\": {},\n  \"levels\": {}\n}}\n", lines(layers, 2), lines(levels, 2))
    }
}

impl LayerEntry {
    fn add(&mut self, layer: &LevelLayer, survey: &Survey) {
        let guesses = &survey.guesses;
        let shown = guesses.visibility.iter().find(|(name, _)| name == layer.name());
        self.is_visible = self.is_visible.or(shown.map(|&(_, is_shown)| is_shown));
        self.repeats |= layer.kind() == LayerKind::Image && guesses.repeated.iter().any(|name| name == layer.name());

        let mut seen = BTreeSet::new();
        let tiles = layer.tiles().filter(|(.., tile)| seen.insert((tile.tileset(), tile.id())));
        let items = tiles.map(|(.., tile)| LayerItem::Tile(tile)).chain(layer.objects().iter().map(LayerItem::Object));
        let items = Vec::from_iter(items.map(|item| (item, guesses.role(layer, item))));
        if !self.has_items {
            let is_of_most = |role| 2 * items.iter().filter(|(_, guess)| *guess == Some(role)).count() > items.len();
            // Each value of an IntGrid means something else, so a new one is not taken for ground.
            let has_values = layer.tiles().take(1).any(|(.., tile)| !tile.has_art());
            let roles = [Role::Solid, Role::OneWay, Role::Ladder, Role::Open];
            self.role = roles.into_iter().find(|&role| !has_values && is_of_most(role));
            self.has_items = !items.is_empty();
        }

        for (item, guess) in items {
            let wanted = guess.unwrap_or_else(|| item.role(layer));
            let unlisted = self.role.filter(|_| item.own_role().is_none()).unwrap_or_else(|| item.role(layer));
            let role = (wanted != unlisted).then_some(wanted);
            match item {
                LayerItem::Tile(tile) => _ = self.tiles.entry((tile.tileset().into(), tile.id())).or_insert(role),
                LayerItem::Object(object) => {
                    let is_stand_in = Some(object.feet()) == guesses.stand_in && wanted == Role::Open;
                    self.add_object(object, role, is_stand_in && object.tile.is_some() && object.visible);
                }
            }
        }
    }

    fn add_object(&mut self, object: &LevelObject, role: Option<Role>, is_hidden: bool) {
        if role.is_none() && !is_hidden {
            return;
        }
        let group = self.objects.entry((role, is_hidden)).or_default();
        if object.id.is_empty() {
            group.places.push(point(object.feet()));
        } else {
            group.ids.push(json!(object.id.as_str()).to_string());
        }
    }

    /// All but its name and its index.
    fn members(&self) -> Vec<String> {
        let role = |role: Role| member("role", json!(role.name()));
        let list = |key, items: &[String]| (!items.is_empty()).then(|| member(key, format!("[{}]", items.join(", "))));
        let mut members = Vec::from_iter(self.role.map(role));
        members.extend(self.is_visible.map(|is_visible| member("visible", is_visible)));
        members.extend(self.repeats.then(|| member("repeat_x", true)));

        let mut tiles: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for ((tileset, id), role) in &self.tiles {
            if let Some(role) = role {
                tiles.entry((*role, tileset)).or_default().push(id.to_string());
            }
        }
        if !tiles.is_empty() {
            let groups = tiles.iter().map(|(&(of_group, tileset), ids)| {
                object([role(of_group), member("tileset", json!(tileset))].into_iter().chain(list("ids", ids)))
            });
            members.push(member("tiles", lines(groups, 4)));
        }
        if !self.objects.is_empty() {
            let groups = self.objects.iter().map(|(&(of_group, is_hidden), Objects { ids, places })| {
                let hidden = is_hidden.then(|| member("visible", false));
                object([of_group.map(role), hidden, list("ids", ids), list("at", places)].into_iter().flatten())
            });
            members.push(member("objects", lines(groups, 4)));
        }
        members
    }
}

fn member(key: &str, json: impl std::fmt::Display) -> String {
    format!("\"{key}\": {json}")
}

/// A JSON object on one line.
fn object(members: impl Iterator<Item = String>) -> String {
    format!("{{ {} }}", Vec::from_iter(members).join(", "))
}

fn point(point: Vec2) -> String {
    object([member("x", point.x), member("y", point.y)].into_iter())
}

/// A JSON array with a line for each item. `indent` is that of the line on which it begins.
fn lines(items: impl Iterator<Item = String>, indent: usize) -> String {
    let margin = " ".repeat(indent);
    let items = Vec::from_iter(items.map(|item| format!("\n{margin}  {item}")));
    if items.is_empty() { "[]".into() } else { format!("[{}\n{margin}]", items.join(",")) }
}
