//! The level that a world is in: entering it, leaving it, and taking up its new versions.

mod formulas;

use std::collections::{BTreeSet, HashMap};
use std::path::Path;
use std::sync::Arc;

use super::{Body, Content, GameObject2D, Id, Quirk, World};
use crate::collide::Tile;
use crate::error::{Diagnostic, Error, Result, nearest, suggest};
use crate::level::{LayerContent, Level, LevelLayer, LevelObject, LevelTile, LiveTiles, Stamp, TileRule, is_named};
use crate::name::Name;

/// The tag of all that goes when the level does.
const OF_LEVEL: &str = "level";
const LAYER: &str = "layer";

type Factory = Arc<dyn Fn(&mut World, &LevelObject) -> Result + Send + Sync>;

#[derive(Clone, Default)]
pub(super) struct Stage {
    level: Option<Level>,
    factories: Arc<Vec<(Name, Factory)>>,
    rule: Option<TileRule>,
    /// The object of each of the level's layers, but for those of objects.
    layers: Arc<[Option<Id>]>,
    /// What was spawned for each of the level's objects.
    cast: Arc<[Vec<Id>]>,
}

/// What spawning a level's objects needs and finds.
struct Casting<'a> {
    level: &'a Level,
    /// Expressions may then name any object, so even a bare point is spawned.
    has_formulas: bool,
    problems: Vec<Diagnostic>,
    unknown: BTreeSet<Name>,
}

impl Stage {
    /// The tile and image layers, each with its object.
    fn shown_layers(&self) -> impl Iterator<Item = (&LevelLayer, Id)> + Clone {
        let layers = self.level.iter().flat_map(Level::layers).zip(&*self.layers);
        layers.filter_map(|(layer, id)| Some((layer, (*id)?)))
    }

    /// An object with no type goes by its name.
    fn factory(&self, object: &LevelObject) -> Option<Factory> {
        let named = |name: &str| self.factories.iter().find(|(kind, _)| is_named(kind, name));
        let by_name = || named(&object.name).filter(|_| object.kind.is_empty() || object.is_start());
        named(&object.kind).or_else(by_name).map(|(_, factory)| factory.clone())
    }
}

impl World {
    /// A Tiled map, or the first level of an LDtk project. It is loaded once, and follows its files as they are saved.
    pub fn level(&self, path: impl AsRef<Path>) -> Result<Level> {
        self.assets.level(path)
    }

    /// The level of that name in an LDtk project.
    pub fn level_in(&self, path: impl AsRef<Path>, name: &str) -> Result<Level> {
        self.assets.level_in(path, name)
    }

    /// Says what to spawn for each of a level's objects that has that type. It replaces an earlier one.
    ///
    /// What `spawn` spawns gets the tag `level`, and its layer's parallax, and its z-index counts from its layer's.
    pub fn set_factory(
        &mut self,
        kind: &str,
        spawn: impl Fn(&mut World, &LevelObject) -> Result + Send + Sync + 'static,
    ) {
        let factories = Arc::make_mut(&mut self.stage.factories);
        factories.retain(|(known, _)| !is_named(known, kind));
        factories.push((kind.into(), Arc::new(spawn)));
    }

    /// Says what tiles are to bodies, in the levels entered from now on. Where it gives `None`, the conventions hold.
    pub fn set_tile_rule(&mut self, rule: impl Fn(&LevelLayer, &LevelTile) -> Option<Tile> + Send + Sync + 'static) {
        self.stage.rule = Some(Arc::new(rule));
    }

    /// Removes all objects with the tag `level`, and spawns a level's layers and objects in their place.
    ///
    /// Each view takes the level's bounds, rooms and background, and cuts. It fails with all that factories failed with.
    pub fn enter(&mut self, level: &Level) -> Result {
        let (level, leaving) = (self.assets.latest(level), self.tagged(OF_LEVEL));
        self.remove_at_once(leaving);
        self.views_mut().for_each(|view| (view.limits, view.rooms) = (Some(level.bounds()), level.rooms()));
        self.take_background(&level);
        let outcome = self.set_stage(&level, Stage::default());
        self.views_mut().for_each(super::View::cut);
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

    /// Takes up the current level's latest version, and gives whether that is a new one.
    pub(super) fn reload_level(&mut self) -> bool {
        let Some(old) = self.stage.level.clone() else { return false };
        let new = self.assets.latest(&old);
        if new == old {
            return false;
        }
        self.log.clear();
        for view in self.views_mut() {
            view.limits = view.limits.map(|limits| if limits == old.bounds() { new.bounds() } else { limits });
            if view.rooms == old.rooms() {
                view.rooms = new.rooms();
            }
        }
        if new.background() != old.background() {
            self.take_background(&new);
        }
        self.attempt(|world| world.set_stage(&new, world.stage.clone()));
        true
    }

    /// A view with a background of its own, such as a minimap, keeps that.
    fn take_background(&mut self, level: &Level) {
        let old = self.view.background;
        let alike = self.views_mut().filter(|view| view.background == old);
        alike.for_each(|view| view.background = level.background().unwrap_or(old));
    }

    /// Spawns a level. Of `before`, which holds an earlier version, it keeps the layers' ids, the player, and all that
    /// factories made for objects that have not changed.
    fn set_stage(&mut self, level: &Level, before: Stage) -> Result {
        self.stage.level = Some(level.clone());
        let (layers, mut leaving) = self.spawn_layers(level, &before);
        self.stage.layers = layers.into();

        let mut earlier: HashMap<_, Vec<_>> = HashMap::new();
        for ((layer, object), ids) in before.level.iter().flat_map(placed).zip(&*before.cast) {
            earlier.entry(&object.id).or_default().push((layer, object, ids));
        }
        let mut keep = |layer: &LevelLayer, object: &LevelObject| {
            let versions = earlier.get_mut(&object.id).filter(|_| self.stage.factory(object).is_some())?;
            let is_kept = |old: &LevelLayer, was: &LevelObject| {
                was.is_start() && object.is_start() || old.is_placed_like(layer) && was.is_same_as(object)
            };
            Some(versions.remove(versions.iter().position(|(old, was, _)| is_kept(old, was))?).2.clone())
        };
        let kept: Vec<_> = placed(level).map(|(layer, object)| keep(layer, object)).collect();
        leaving.extend(earlier.into_values().flatten().flat_map(|(.., ids)| ids));
        leaving.retain(|&id| self.get(id).is_some_and(|object| object.has_tag(OF_LEVEL)));
        leaving.sort();
        self.remove_at_once(leaving);

        let mut casting =
            Casting { level, has_formulas: formulas::has_formulas(level), problems: vec![], unknown: BTreeSet::new() };
        let cast = placed(level)
            .zip(kept)
            .map(|((layer, object), kept)| kept.unwrap_or_else(|| self.spawn_for(layer, object, &mut casting)));
        let cast = cast.collect();
        // A factory may itself have entered another level.
        if self.current_level() == Some(level) {
            self.stage.cast = cast;
            self.bind_level(level);
        }
        let Casting { problems, unknown, .. } = casting;
        if !unknown.is_empty() {
            self.report(self.no_factory(&unknown).in_file(level.path()));
        }
        if problems.is_empty() { Ok(()) } else { Err(Error::from_all(problems)) }
    }

    /// Gives the layers' ids, and those of earlier layers that are gone.
    fn spawn_layers(&mut self, level: &Level, before: &Stage) -> (Vec<Option<Id>>, Vec<Id>) {
        let mut earlier: Vec<_> = before.shown_layers().map(|(layer, id)| (layer.name(), id)).collect();
        let ids = level.layers().iter().enumerate().map(|(index, layer)| {
            let object = layer_object(level, index, self.stage.rule.clone())?;
            let old = earlier.iter().position(|&(name, id)| name == layer.name() && self.get(id).is_some());
            let Some((_, id)) = old.map(|old| earlier.remove(old)) else { return Some(self.spawn(object)) };
            self.bindings.forget(id);
            self.objects.replace(id, object);
            Some(id)
        });
        (ids.collect(), earlier.into_iter().map(|(_, id)| id).collect())
    }

    fn spawn_for(&mut self, layer: &LevelLayer, object: &LevelObject, casting: &mut Casting<'_>) -> Vec<Id> {
        let Casting { level, has_formulas, problems, unknown } = casting;
        let first = self.objects.entries().len();
        if let Some(factory) = self.stage.factory(object) {
            let failure = factory(self, object).err();
            if let Some(error) = failure.filter(|error| !error.diagnostics().iter().all(|it| problems.contains(it))) {
                problems.extend_from_slice(error.diagnostics());
                let message = format!("so {} could not be spawned", describe(layer, object));
                problems.push(Diagnostic::error(message).in_file(level.path()));
            }
        } else if !object.is_start() {
            let (mut shown, footing) = (object.to_object().tinted(layer.tint), object.footing(layer));
            shown.visible &= object.tile.is_some();
            match footing {
                Some(grid) => _ = self.spawn(shown.with_body(Body::tiles(grid))),
                None => {
                    if !object.has_known_kind() {
                        unknown.insert(object.kind.clone());
                    }
                    if object.tile.is_some() || *has_formulas {
                        self.spawn(shown);
                    }
                }
            }
        }
        let ids: Vec<_> = self.objects.entries().iter().skip(first).map(GameObject2D::id).collect();
        for &id in &ids {
            let Some(spawned) = self.get_mut(id) else { continue };
            spawned.set_tag(OF_LEVEL, true);
            spawned.z_index = spawned.z_index.saturating_add(layer.z_index);
            if !spawned.has_quirk(Quirk::Backdrop) && !layer.backdrop.is_none() {
                spawned.set_backdrop(layer.backdrop);
            }
        }
        if let Some((&id, first)) = ids.first().and_then(|id| Some((id, self.get_mut(*id)?))) {
            if first.name().is_empty() {
                first.extras().name = object.name.clone();
            }
            self.define_properties(id, &object.properties);
        }
        ids
    }

    /// All are bound afresh, since an object that was kept may name one that was not.
    fn bind_level(&mut self, level: &Level) {
        let stage = self.stage.clone();
        stage.shown_layers().for_each(|(layer, id)| self.define_properties(id, layer.properties()));
        for (layer, id) in stage.shown_layers() {
            self.bind_properties(id, layer.properties(), level, &|| {
                format!("the layer `{}`", layer.name().escape_debug())
            });
        }
        for ((layer, object), &id) in placed(level).zip(&*stage.cast).filter_map(|(it, ids)| Some((it, ids.first()?))) {
            self.bind_properties(id, &object.properties, level, &|| describe(layer, object));
        }
    }

    fn no_factory(&self, kinds: &BTreeSet<Name>) -> Diagnostic {
        fn listed<'a>(names: impl Iterator<Item = &'a str>) -> String {
            names.map(|name| format!("`{}`", name.escape_debug())).collect::<Vec<_>>().join(", ")
        }
        let known = || self.stage.factories.iter().map(|(kind, _)| kind.as_str());
        let help = match kinds.iter().find_map(|kind| nearest(kind, known())) {
            Some(near) => format!("did you mean `{near}`? The known types are {}", listed(known())),
            None if self.stage.factories.is_empty() => {
                "no type is known, so they only show their tiles; a game adds types with `world.set_factory`".into()
            }
            None => format!("the known types are {}", listed(known())),
        };
        let (noun, kinds) = (if kinds.len() == 1 { "type" } else { "types" }, listed(kinds.iter().map(Name::as_str)));
        Diagnostic::warning(format!("no factory makes objects of the {noun} {kinds}")).with_help(help)
    }
}

fn describe(layer: &LevelLayer, object: &LevelObject) -> String {
    let called = [&object.name, &object.kind].into_iter().find(|name| !name.is_empty());
    let called = called.map_or(String::new(), |name| format!(" (`{}`)", name.escape_debug()));
    format!("object {}{called} of the layer `{}`", object.id.escape_debug(), layer.name().escape_debug())
}

fn placed(level: &Level) -> impl Iterator<Item = (&LevelLayer, &LevelObject)> {
    level.layers().iter().flat_map(|layer| layer.objects().iter().map(move |object| (layer, object)))
}

fn layer_object(level: &Level, index: usize, rule: Option<TileRule>) -> Option<GameObject2D> {
    let (layer, blank) = (&level.layers()[index], GameObject2D::empty());
    let mut object = if let LayerContent::Image(tile, area) = &layer.content {
        blank.showing(Content::Stamp(Stamp::over(tile.clone(), *area)))
    } else {
        let tiles = LiveTiles::new(level, index, rule)?;
        blank.with_body(Body::tiles(tiles.grid())).showing(Content::Tiles(tiles))
    };
    object.set_backdrop(layer.backdrop);
    (object.position, object.visible) = (layer.offset, layer.visible);
    Some(object.with_z_index(layer.z_index).tinted(layer.tint).named(layer.name()).tagged(OF_LEVEL).tagged(LAYER))
}
