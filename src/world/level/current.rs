//! What a world records of its level, so that a reload can undo exactly what each of the level's objects did.

use std::sync::Arc;

use super::order::DrawingOrder;
use crate::assets::Assets;
use crate::base::color::Color;
use crate::base::error::{Diagnostic, suggest};
use crate::base::name::Name;
use crate::model::level::{CollisionRule, Level, LevelLayer, LevelObject, is_named};
use crate::world::bindings::LinkHandle;
use crate::world::id::{BehaviorId, Id};

/// The tag of all that goes when the level does.
pub(super) const LEVEL_TAG: &str = "level";
/// The tag of the objects that show its tile and image layers.
pub(super) const LAYER_TAG: &str = "layer";

#[derive(Clone, Default)]
pub(crate) struct CurrentLevel {
    pub level: Option<Level>,
    /// The tile rule for the levels that are entered from now on.
    pub next_rule: Option<CollisionRule>,
    pub order: DrawingOrder,
    pub(super) visit: Visit,
    /// The object of each of the level's layers. A layer of objects has none.
    pub(super) layers: Arc<[Option<Id>]>,
    /// What was spawned for each of the level's objects.
    pub(super) objects: Arc<Vec<Spawned>>,
    pub(super) formulas: Arc<[Formula]>,
    pub(super) background: Option<LevelColor>,
    pub(super) ambient: Option<LevelColor>,
}

/// How things stood when the level was entered. A reload goes by the same.
#[derive(Clone, Default)]
pub(super) struct Visit {
    /// How many levels have been entered.
    pub number: u64,
    pub tick: u64,
    /// How many objects had been spawned.
    pub first_serial: u64,
    pub rule: Option<CollisionRule>,
}

/// A level's background colour or ambient light, and the game's own that it has replaced.
#[derive(Clone, Copy)]
pub(super) struct LevelColor {
    pub of_level: Color,
    pub of_game: Color,
}

/// What one of a level's objects brought into the world.
#[derive(Clone, Default)]
pub(super) struct Spawned {
    pub maker: Maker,
    /// These are in spawn order. The first has the level object's name and variables.
    pub ids: Vec<Id>,
    /// All that its factory attached, bound and joined, whichever object it was to.
    pub behaviors: Vec<BehaviorId>,
    pub links: Vec<LinkHandle>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Maker {
    /// It has no factory, so it is scenery, a solid or a marker.
    #[default]
    Conventions,
    Factory,
    FailedFactory,
}

/// The bindings that one property of the level has made.
pub(super) struct Formula {
    pub owner: Id,
    pub property: Name,
    /// This is empty if the game had overridden them before the last reload.
    pub links: Vec<LinkHandle>,
}

/// One of a level's objects, with its layer.
pub(super) type Placed<'a> = (&'a LevelLayer, &'a LevelObject);

/// A level's objects, in drawing order.
pub(super) fn placed(level: &Level) -> impl Iterator<Item = Placed<'_>> {
    level.layers().iter().flat_map(|layer| layer.objects().iter().map(move |object| (layer, object)))
}

impl CurrentLevel {
    /// The tile and image layers, each with its object.
    pub(super) fn shown_layers(&self) -> impl Iterator<Item = (&LevelLayer, Id)> + Clone {
        let layers = self.level.iter().flat_map(Level::layers).zip(&*self.layers);
        layers.filter_map(|(layer, id)| Some((layer, (*id)?)))
    }

    /// The object of the tile or image layer with that name, or else with one that differs only in case and punctuation.
    pub fn find_layer(&self, name: &str) -> Result<Id, Diagnostic> {
        let layers = self.shown_layers().map(|(layer, id)| (layer.name(), id));
        let exact = layers.clone().find(|&(own, _)| own == name);
        let found = exact.or_else(|| layers.clone().find(|(own, _)| is_named(own, name)));
        found.map(|(_, id)| id).ok_or_else(|| {
            let problem = Diagnostic::error(format!("the current level has no tile or image layer `{name}`"));
            problem.with_help(suggest(name, layers.map(|(name, _)| name)))
        })
    }

    /// Whether the assets hold a later version of the level.
    pub fn is_outdated(&self, assets: &Assets) -> bool {
        self.level.as_ref().is_some_and(|level| assets.latest(level) != *level)
    }
}
