//! Spawning a level's layers and objects, with a record of what each brought into the world.

use std::sync::Arc;

use super::current::{LAYER_TAG, LEVEL_TAG, Maker, Spawned, placed};
use super::factories::Factory;
use super::formulas::{self, bind_formulas, define_properties, define_start, recording_links};
use super::lighting::{self, apply_properties, light_object};
use super::remove::{remove_at_once, remove_edited};
use super::text::{font_of, text_object};
use crate::base::color::Color;
use crate::base::error::{Diagnostic, Error, Result};
use crate::base::geometry::Rect;
use crate::base::name::Name;
use crate::collide::Polygon;
use crate::model::level::{
    CollisionRule, LayerContent, Level, LevelLayer, LevelObject, LevelShape, LiveTiles, Properties, TileSprite,
};
use crate::world::body::{Body, BodyShape};
use crate::world::id::Id;
use crate::world::object::{Flag, GameObject2D};
use crate::world::state::World;
use crate::world::visual::Visual;

/// What to do about one of a level's objects.
pub(super) enum Plan {
    /// The first object that is spawned for it takes this id, if there is one.
    Spawn(Option<Id>),
    Keep(Spawned),
}

/// Spawns the object that shows a layer. A layer of objects has none.
pub(super) fn spawn_layer(world: &mut World, level: &Level, index: usize) -> Option<Id> {
    let object = layer_object(level, index, world.level.visit.rule.clone(), None)?;
    let id = world.spawn(object);
    define_start(world, id);
    define_properties(world, id, level.layers()[index].properties(), &Properties::default());
    Some(id)
}

/// Spawns the current level's objects, and binds its formulas. An object with no plan is spawned.
pub(super) fn spawn_objects(world: &mut World, level: &Level, plans: Vec<Plan>, overridden: &[(Id, Name)]) -> Result {
    let visit = world.level.visit.number;
    let has_formulas = formulas::has_formulas(level);
    let mut plans = plans.into_iter();
    let mut problems = Vec::new();
    world.level.objects = Arc::default();
    for (layer, object) in placed(level) {
        let spawned = match plans.next().unwrap_or(Plan::Spawn(None)) {
            Plan::Keep(spawned) => spawned,
            Plan::Spawn(reused_id) => {
                let (spawned, failure) = spawn_object(world, layer, object, reused_id, has_formulas);
                if let Some(error) = failure.filter(|it| !it.diagnostics().iter().all(|it| problems.contains(it))) {
                    problems.extend_from_slice(error.diagnostics());
                    let message = format!("so {} could not be spawned", layer.describe_object(object));
                    problems.push(Diagnostic::error(message).in_file(level.path()));
                }
                spawned
            }
        };
        // A factory may itself have entered another level.
        if world.level.visit.number != visit {
            break;
        }
        Arc::make_mut(&mut world.level.objects).push(spawned);
    }
    if world.level.visit.number == visit {
        bind_formulas(world, level, overridden);
        let of_lights = lighting::warnings(level, &|light| world.factories.of(light).is_none());
        for warning in world.factories.warnings(level, world.level.visit.rule.as_ref()).into_iter().chain(of_lights) {
            world.report(warning);
        }
    }
    if problems.is_empty() { Ok(()) } else { Err(Error::from_all(problems)) }
}

fn spawn_object(
    world: &mut World,
    layer: &LevelLayer,
    object: &LevelObject,
    reused_id: Option<Id>,
    has_formulas: bool,
) -> (Spawned, Option<Error>) {
    let visit = world.level.visit.number;
    let first_serial = world.objects.spawn_count();
    world.objects.to_replace = reused_id;
    let rule = world.level.visit.rule.clone();
    let (mut spawned, failure) =
        match world.factories.of(object).or_else(|| world.factories.default_for(layer, object, rule.as_ref())) {
            Some(factory) => run_factory(world, &factory, object),
            None => {
                if let Some(light) = light_object(object) {
                    world.spawn(light);
                }
                if let Some(mut scenery) = scenery(layer, object, has_formulas, rule.as_ref()) {
                    if let Some(font) = font_of(object, world.assets()).and_then(|font| world.log.ok_or_report(font)) {
                        scenery.set_font(&font);
                    }
                    world.spawn(scenery);
                }
                (Spawned::default(), None)
            }
        };
    match world.objects.to_replace.take() {
        Some(unused) => remove_edited(world, vec![unused]),
        None => spawned.ids.extend(reused_id),
    }
    if world.level.visit.number != visit {
        // What the factory spawned before it entered another level belongs to the one that was left.
        let left = world.objects.ids(first_serial..world.level.visit.first_serial).to_vec();
        remove_at_once(world, left);
        return (Spawned::default(), failure);
    }
    spawned.ids.extend(world.objects.ids(first_serial..u64::MAX));

    for &id in &spawned.ids {
        let Some(it) = world.get_mut(id) else { continue };
        it.set_tag(LEVEL_TAG, true);
        it.z_index = it.z_index.saturating_add(layer.z_index);
        if !it.has_flag(Flag::Backdrop) && !layer.backdrop.is_none() {
            it.set_backdrop(layer.backdrop);
        }
    }
    if let Some(&id) = spawned.ids.first() {
        if let Some(first) = world.get_mut(id).filter(|first| first.name().is_empty()) {
            first.extras().name = object.name.clone();
        }
        define_start(world, id);
        define_properties(world, id, &object.properties, &Properties::default());
    }
    (spawned, failure)
}

fn run_factory(world: &mut World, factory: &Factory, object: &LevelObject) -> (Spawned, Option<Error>) {
    let earlier = world.behaviors.attach_count();
    let (outcome, links) = recording_links(world, |world| factory(world, object));
    let behaviors = world.behaviors.attached_after(earlier).collect();
    let maker = if outcome.is_ok() { Maker::Factory } else { Maker::FailedFactory };
    (Spawned { maker, ids: Vec::new(), behaviors, links }, outcome.err())
}

/// What stands for an object with no factory. Formulas may name any object, so with them even a bare point is spawned.
pub(super) fn scenery(
    layer: &LevelLayer,
    object: &LevelObject,
    has_formulas: bool,
    rule: Option<&CollisionRule>,
) -> Option<GameObject2D> {
    if object.is_start() {
        return None;
    }
    let mut shown = object.to_object();
    let has_art = object.tile.is_some() || object.text_style.is_some();
    shown.tint = shown.tint.tinted(layer.tint);
    shown.visible &= has_art;
    apply_properties(&mut shown, layer, &object.properties);
    match object.collision(layer, rule) {
        Some(grid) => Some(shown.with_body(Body::tiles(grid))),
        None => (has_art || has_formulas && !object.is_light()).then_some(shown),
    }
}

/// The object that shows a layer, unless that is a layer of objects. It keeps the tiles that the game has changed in
/// `earlier`, which is the object of an older version.
pub(super) fn layer_object(
    level: &Level,
    index: usize,
    rule: Option<CollisionRule>,
    earlier: Option<&GameObject2D>,
) -> Option<GameObject2D> {
    let layer = &level.layers()[index];
    let mut object = if let LayerContent::Image(tile, area) = &layer.content {
        GameObject2D::showing(Visual::LevelImage(TileSprite::over(tile.clone(), *area)))
    } else {
        let mut tiles = LiveTiles::new(level, index, rule)?;
        if let Some(earlier) = earlier.and_then(GameObject2D::as_tile_layer) {
            tiles.keep_changes_of(earlier);
        }
        let body = Body::tiles(tiles.grid());
        GameObject2D::showing(Visual::TileLayer(Box::new(tiles))).with_body(body)
    };
    object.set_backdrop(layer.backdrop);
    apply_properties(&mut object, layer, &Properties::default());
    object.position = layer.offset;
    object.visible = layer.visible;
    Some(object.with_z_index(layer.z_index).tinted(layer.tint).named(layer.name()).tagged(LEVEL_TAG).tagged(LAYER_TAG))
}

impl LevelObject {
    /// A body with its shape, for the object that [`to_object`](Self::to_object) makes. A round ellipse is a circle.
    ///
    /// It fails for a polygon that crosses itself, and for a point, a line or a text.
    pub fn to_body(&self) -> Result<Body> {
        let Rect { width, height, .. } = self.bounds;
        let polygon = match &self.shape {
            LevelShape::Rectangle => return Ok(Body::new(width, height)),
            LevelShape::Ellipse if width == height => {
                return Ok(Body::circle(width / 2.0).with_offset(0.0, -width / 2.0));
            }
            LevelShape::Polyline(points) if points.first() != points.last() => None,
            _ => self.polygons().pop(),
        };
        let polygon = polygon.ok_or_else(|| Diagnostic::error("it has no area, so it cannot be a body"));
        let polygon =
            polygon.and_then(Polygon::new).map_err(|it| it.about(format_args!("object {}", self.id.escape_debug())))?;
        Ok(Body::with_shape(BodyShape::Polygon(polygon.transformed(|corner| corner - self.feet()))))
    }

    /// An object with its name, at its feet, that shows its tile as the editor does, or else nothing.
    ///
    /// For a text object it shows the words, in the built-in font, and its pivot is where those are aligned.
    pub fn to_object(&self) -> GameObject2D {
        let fade = Color::WHITE.with_alpha((self.opacity() * 255.0).round() as u8);
        if let Some(mut text) = text_object(self) {
            text.tint = text.tint.tinted(fade);
            return text;
        }
        let mut object = GameObject2D::empty().named(&self.name).at(self.feet().x, self.feet().y);
        if let Some(tile) = self.tile.clone() {
            let area = self.tile_area.unwrap_or(self.bounds.moved(-self.feet()));
            let mut sprite = TileSprite::over(tile, area);
            sprite.borders = self.tile_borders;
            object.extras().visual = Some(Visual::LevelImage(sprite));
            object.tint = fade;
            object.rotation = self.rotation;
            object.visible = self.visible;
        }
        object
    }
}
