//! Spawning a level's layers and objects, with a record of what each brought into the world.

use std::sync::Arc;

use super::factories::Factory;
use super::{LAYER, OF_LEVEL, formulas, placed};
use crate::base::error::{Diagnostic, Error, Result};
use crate::base::name::Name;
use crate::model::level::{LayerContent, Level, LevelLayer, LevelObject, LiveTiles, Properties, Stamp, TileRule};
use crate::world::bindings::LinkHandle;
use crate::world::{BehaviorId, Body, Content, GameObject2D, Id, Quirk, World};

/// What one of a level's objects brought into the world.
#[derive(Clone, Default)]
pub(super) struct Spawned {
    pub maker: Maker,
    /// The first has the level object's name and variables.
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

/// What to do about one of a level's objects.
pub(super) enum Plan {
    /// The first object that is spawned for it takes this id, if there is one.
    Spawn(Option<Id>),
    Keep(Spawned),
}

impl World {
    /// `None` for a layer of objects.
    pub(super) fn spawn_layer(&mut self, level: &Level, index: usize) -> Option<Id> {
        let object = layer_object(level, index, self.stage.visit.rule.clone(), None)?;
        let id = self.spawn(object);
        self.define_start(id);
        self.define_properties(id, level.layers()[index].properties(), &Properties::default());
        Some(id)
    }

    /// Spawns the current level's objects, and binds its formulas. An object with no plan is spawned.
    pub(super) fn spawn_objects(&mut self, level: &Level, plans: Vec<Plan>, overridden: &[(Id, Name)]) -> Result {
        let (visit, has_formulas) = (self.stage.visit.number, formulas::has_formulas(level));
        let (mut plans, mut problems) = (plans.into_iter(), Vec::new());
        self.stage.objects = Arc::default();
        for (layer, object) in placed(level) {
            let spawned = match plans.next().unwrap_or(Plan::Spawn(None)) {
                Plan::Keep(spawned) => spawned,
                Plan::Spawn(recycled) => {
                    let (spawned, failure) = self.spawn_object(layer, object, recycled, has_formulas);
                    if let Some(error) = failure.filter(|it| !it.diagnostics().iter().all(|it| problems.contains(it))) {
                        problems.extend_from_slice(error.diagnostics());
                        let message = format!("so {} could not be spawned", layer.describe_object(object));
                        problems.push(Diagnostic::error(message).in_file(level.path()));
                    }
                    spawned
                }
            };
            // A factory may itself have entered another level.
            if self.stage.visit.number != visit {
                break;
            }
            Arc::make_mut(&mut self.stage.objects).push(spawned);
        }
        if self.stage.visit.number == visit {
            self.bind_formulas(level, overridden);
            for warning in self.stage.factories.warnings(level) {
                self.report(warning);
            }
        }
        if problems.is_empty() { Ok(()) } else { Err(Error::from_all(problems)) }
    }

    fn spawn_object(
        &mut self,
        layer: &LevelLayer,
        object: &LevelObject,
        recycled: Option<Id>,
        has_formulas: bool,
    ) -> (Spawned, Option<Error>) {
        let (visit, first_serial) = (self.stage.visit.number, self.objects.spawn_count());
        self.objects.recycled = recycled;
        let (mut spawned, failure) = match self.stage.factories.of(object) {
            Some(factory) => self.run_factory(&factory, object),
            None => {
                if let Some(scenery) = scenery(layer, object, has_formulas) {
                    self.spawn(scenery);
                }
                (Spawned::default(), None)
            }
        };
        match self.objects.recycled.take() {
            Some(unused) => self.remove_edited(vec![unused]),
            None => spawned.ids.extend(recycled),
        }
        if self.stage.visit.number != visit {
            // What the factory spawned before it entered another level belongs to the one that was left.
            let left = self.objects.ids(first_serial..self.stage.visit.first_serial).to_vec();
            self.remove_at_once(left);
            return (Spawned::default(), failure);
        }
        spawned.ids.extend(self.objects.ids(first_serial..u64::MAX));

        for &id in &spawned.ids {
            let Some(it) = self.get_mut(id) else { continue };
            it.set_tag(OF_LEVEL, true);
            it.z_index = it.z_index.saturating_add(layer.z_index);
            if !it.has_quirk(Quirk::Backdrop) && !layer.backdrop.is_none() {
                it.set_backdrop(layer.backdrop);
            }
        }
        if let Some(&id) = spawned.ids.first() {
            if let Some(first) = self.get_mut(id).filter(|first| first.name().is_empty()) {
                first.extras().name = object.name.clone();
            }
            self.define_start(id);
            self.define_properties(id, &object.properties, &Properties::default());
        }
        (spawned, failure)
    }

    fn run_factory(&mut self, factory: &Factory, object: &LevelObject) -> (Spawned, Option<Error>) {
        let earlier = self.behaviors.attach_count();
        let (outcome, links) = self.noting_links(|world| factory(world, object));
        let behaviors = self.behaviors.attached_after(earlier).collect();
        let maker = if outcome.is_ok() { Maker::Factory } else { Maker::FailedFactory };
        (Spawned { maker, ids: Vec::new(), behaviors, links }, outcome.err())
    }

    /// Ends what a factory attached, bound and joined. An object of its own that has left the level keeps its share.
    pub(super) fn undo_factory(&mut self, spawned: &Spawned) {
        let has_left = |world: &World, id| {
            spawned.ids.contains(&id) && world.get(id).is_some_and(|object| !object.has_tag(OF_LEVEL))
        };
        for &behavior in &spawned.behaviors {
            match self.behaviors.slot(behavior).map(|slot| slot.owner) {
                Some(owner) if has_left(self, owner) => {}
                // It ends with its owner, so it is not told.
                Some(owner) if spawned.ids.contains(&owner) => _ = self.behaviors.detach(behavior),
                _ => _ = self.detach(behavior),
            }
        }
        for link in &spawned.links {
            if !has_left(self, link.target()) {
                self.remove_link(link);
            }
        }
    }
}

/// What stands for an object with no factory. Formulas may name any object, so with them even a bare point is spawned.
pub(super) fn scenery(layer: &LevelLayer, object: &LevelObject, has_formulas: bool) -> Option<GameObject2D> {
    if object.is_start() {
        return None;
    }
    let mut shown = object.to_object().tinted(layer.tint);
    shown.visible &= object.tile.is_some();
    match object.footing(layer) {
        Some(grid) => Some(shown.with_body(Body::tiles(grid))),
        None => (object.tile.is_some() || has_formulas).then_some(shown),
    }
}

/// `None` for a layer of objects. It has the tiles that the game changed in `earlier`, an older version's object.
pub(super) fn layer_object(
    level: &Level,
    index: usize,
    rule: Option<TileRule>,
    earlier: Option<&GameObject2D>,
) -> Option<GameObject2D> {
    let (layer, blank) = (&level.layers()[index], GameObject2D::empty());
    let mut object = if let LayerContent::Image(tile, area) = &layer.content {
        blank.showing(Content::Stamp(Stamp::over(tile.clone(), *area)))
    } else {
        let mut tiles = LiveTiles::new(level, index, rule)?;
        if let Some(earlier) = earlier.and_then(GameObject2D::live_tiles) {
            tiles.keep_changes_of(earlier);
        }
        blank.with_body(Body::tiles(tiles.grid())).showing(Content::Tiles(tiles))
    };
    object.set_backdrop(layer.backdrop);
    object.position = layer.offset;
    object.visible = layer.visible;
    Some(object.with_z_index(layer.z_index).tinted(layer.tint).named(layer.name()).tagged(OF_LEVEL).tagged(LAYER))
}
