//! The level that a world is in: entering it and leaving it.

mod factories;
mod formulas;
mod order;
mod reload;
mod spawn;

use std::path::Path;
use std::sync::Arc;

use factories::Factories;
use formulas::Formula;
use order::DrawingOrder;
use spawn::Spawned;

use super::{Id, View, World};
use crate::base::color::Color;
use crate::base::error::{Diagnostic, Result, suggest};
use crate::collide::Tile;
use crate::model::level::{Level, LevelLayer, LevelObject, LevelTile, TileRule, is_named};

/// The tag of all that goes when the level does.
const OF_LEVEL: &str = "level";
const LAYER: &str = "layer";

#[derive(Clone, Default)]
pub(super) struct Stage {
    factories: Factories,
    /// For the levels that are entered from now on.
    rule: Option<TileRule>,
    level: Option<Level>,
    visit: Visit,
    /// The object of each of the level's layers, but for those of objects.
    layers: Arc<[Option<Id>]>,
    /// What was spawned for each of the level's objects.
    objects: Arc<Vec<Spawned>>,
    formulas: Arc<[Formula]>,
    order: DrawingOrder,
    background: Option<Background>,
}

/// What was so when the level was entered. A reload goes by the same.
#[derive(Clone, Default)]
struct Visit {
    /// How many levels have been entered.
    number: u64,
    tick: u64,
    /// How many objects had been spawned.
    first_serial: u64,
    rule: Option<TileRule>,
}

/// A level's colour, and the game's own that it has replaced.
#[derive(Clone, Copy)]
struct Background {
    of_level: Color,
    of_game: Color,
}

impl Stage {
    /// The tile and image layers, each with its object.
    fn shown_layers(&self) -> impl Iterator<Item = (&LevelLayer, Id)> + Clone {
        let layers = self.level.iter().flat_map(Level::layers).zip(&*self.layers);
        layers.filter_map(|(layer, id)| Some((layer, (*id)?)))
    }
}

impl World {
    /// A Tiled map, or the first level of an LDtk project. It is loaded once, and follows its files as they are saved.
    pub fn level(&self, path: impl AsRef<Path>) -> Result<Level> {
        self.assets.level(path).inspect(|level| level.report_to(&self.log))
    }

    /// The level of that name in an LDtk project.
    pub fn level_in(&self, path: impl AsRef<Path>, name: &str) -> Result<Level> {
        self.assets.level_in(path, name).inspect(|level| level.report_to(&self.log))
    }

    /// Says what to spawn for each of a level's objects that has that type. It replaces an earlier one.
    ///
    /// What `spawn` spawns gets the tag `level`, and its layer's parallax, and its z-index counts from its layer's.
    pub fn set_factory(
        &mut self,
        kind: &str,
        spawn: impl Fn(&mut World, &LevelObject) -> Result + Send + Sync + 'static,
    ) {
        self.stage.factories.set(kind, Arc::new(spawn));
    }

    /// Says what tiles are to bodies, in the levels entered from now on. Where it gives `None`, the conventions hold.
    pub fn set_tile_rule(&mut self, rule: impl Fn(&LevelLayer, &LevelTile) -> Option<Tile> + Send + Sync + 'static) {
        self.stage.rule = Some(Arc::new(rule));
    }

    /// Leaves the current level, and spawns another's layers and objects in its place.
    ///
    /// All objects with the tag `level` go, and so do the behaviours and bindings that the old level gave to others.
    /// Each view takes the level's bounds, rooms and background, and cuts. It fails with all that factories failed with.
    pub fn enter(&mut self, level: &Level) -> Result {
        let level = self.assets.latest(level);
        self.leave_level();
        self.assets.free_unused();
        level.report_to(&self.log);
        for view in self.views_mut() {
            view.limits = Some(level.bounds());
            view.rooms = level.rooms();
        }
        self.take_background(&level);
        self.stage.level = Some(level.clone());
        self.stage.visit = Visit {
            number: self.stage.visit.number + 1,
            tick: self.ticks,
            first_serial: self.objects.spawn_count(),
            rule: self.stage.rule.clone(),
        };
        self.stage.layers = (0..level.layers().len()).map(|index| self.spawn_layer(&level, index)).collect();
        let outcome = self.spawn_objects(&level, Vec::new(), &[]);
        self.views_mut().for_each(View::cut);
        outcome
    }

    /// The level that it last entered, in its latest version.
    pub fn current_level(&self) -> Option<&Level> {
        self.stage.level.as_ref()
    }

    /// The object that shows the current level's tile or image layer of that name. It has the tag `layer`.
    #[track_caller]
    pub fn layer(&self, name: &str) -> Result<Id> {
        let layers = self.stage.shown_layers().map(|(layer, id)| (layer.name(), id));
        let exact = layers.clone().find(|&(own, _)| own == name);
        let Some((_, id)) = exact.or_else(|| layers.clone().find(|(own, _)| is_named(own, name))) else {
            let problem = Diagnostic::error(format!("the current level has no tile or image layer `{name}`"));
            let help = suggest(name, layers.map(|(name, _)| name));
            return Err(problem.with_help(help).in_code(std::panic::Location::caller()).into());
        };
        Ok(id)
    }

    fn leave_level(&mut self) {
        self.leave_formulas();
        for spawned in std::mem::take(&mut self.stage.objects).iter() {
            self.undo_factory(spawned);
        }
        let leaving = self.objects().filter(|object| object.has_tag(OF_LEVEL)).map(|object| object.id()).collect();
        self.remove_at_once(leaving);
        self.stage.order.forget_removed(&self.objects);
    }

    /// A view with a background of its own, such as a minimap, keeps that.
    fn take_background(&mut self, level: &Level) {
        let shown = self.view.background;
        let of_game = self.stage.background.filter(|it| it.of_level == shown).map_or(shown, |it| it.of_game);
        self.stage.background = level.background().map(|of_level| Background { of_level, of_game });
        for view in self.views_mut().filter(|view| view.background == shown) {
            view.background = level.background().unwrap_or(of_game);
        }
    }
}

/// A level's objects, each with its layer, in drawing order.
fn placed(level: &Level) -> impl Iterator<Item = (&LevelLayer, &LevelObject)> {
    level.layers().iter().flat_map(|layer| layer.objects().iter().map(move |object| (layer, object)))
}
