//! Swaps in a new version of the current level.
//!
//! The result looks like a fresh start and keeps what the game did. The two versions are compared, and only what the
//! designer has changed is changed in the world.

use std::collections::BTreeSet;

use super::current::{LEVEL_TAG, Maker, Placed, Spawned, placed};
use super::diff::{edited_objects, pair_up};
use super::enter::{take_ambient, take_background};
use super::formulas::{self, define_properties, define_start, unbind_formulas};
use super::lighting::follow_properties;
use super::remove::{remove_at_once, remove_edited, undo_factory};
use super::spawn::{Plan, layer_object, scenery, spawn_layer, spawn_objects};
use crate::base::name::Name;
use crate::model::level::{Backdrop, Level, LevelLayer, Properties};
use crate::world::body::Body;
use crate::world::event::Event;
use crate::world::id::Id;
use crate::world::object::GameObject2D;
use crate::world::state::World;
use crate::world::visual::Visual;

/// Swaps in the current level's latest version. A factory that failed is tried again, as its files may be mended.
pub(crate) fn reload(world: &mut World) {
    let has_failure = world.level.objects.iter().any(|spawned| spawned.maker == Maker::FailedFactory);
    let is_outdated = world.level.is_outdated(&world.files.assets);
    let Some(old) = world.level.level.clone().filter(|_| has_failure || is_outdated) else { return };
    // A factory may call this while the level is still being spawned.
    if world.level.objects.len() != old.objects().count() {
        return;
    }
    let new = world.files.assets.latest(&old);
    new.report_to(&world.log);
    update_views(world, &old, &new);

    let mut overridden = unbind_formulas(world);
    let mut reset = update_layers(world, &old, &new);
    let plans = plan_objects(world, &old, &new);
    reset.extend(plans.iter().filter_map(|plan| if let Plan::Spawn(id) = plan { *id } else { None }));
    overridden.retain(|(id, _)| !reset.contains(id));
    let visit = world.level.visit.number;
    world.attempt(|world| spawn_objects(world, &new, plans, &overridden));
    if is_outdated && world.level.visit.number == visit {
        world.emit(Event::LevelReloaded(new.name().into()));
    }

    let current = &mut world.level;
    let ids = current.layers.iter().flatten().chain(current.objects.iter().flat_map(|spawned| &spawned.ids));
    current.order.arrange(current.visit.first_serial, ids.copied(), &world.objects);
}

fn update_views(world: &mut World, old: &Level, new: &Level) {
    let [old_rooms, new_rooms] = [old, new].map(Level::rooms);
    for view in world.views_mut() {
        if view.limits == Some(old.bounds()) {
            view.limits = Some(new.bounds());
        }
        if view.rooms == old_rooms {
            view.rooms.clone_from(&new_rooms);
        }
    }
    if new.background() != old.background() {
        take_background(world, new);
    }
    if new.ambient() != old.ambient() {
        take_ambient(world, new);
    }
}

/// Updates the tile and image layers. Returns the ids of those whose formulas have been edited.
fn update_layers(world: &mut World, old: &Level, new: &Level) -> BTreeSet<Id> {
    let shown = world.level.layers.iter().enumerate().filter_map(|(index, id)| Some((index, (*id)?)));
    let mut earlier = Vec::from_iter(shown);
    let mut reset = BTreeSet::new();
    let mut ids = Vec::new();
    let mut take = |layer: &LevelLayer, key: fn(&LevelLayer) -> &Name| {
        let is_same = |was: &LevelLayer| key(was) == key(layer) && was.kind() == layer.kind();
        earlier.iter().position(|&(at, _)| is_same(&old.layers()[at])).map(|at| earlier.remove(at))
    };
    let mut pairs = Vec::from_iter(new.layers().iter().map(|layer| take(layer, |it| &it.name)));
    // One that has been renamed still has its id.
    for (layer, found) in new.layers().iter().zip(&mut pairs) {
        if found.is_none() && !layer.id.is_empty() {
            *found = take(layer, |it| &it.id);
        }
    }
    for (index, (layer, found)) in new.layers().iter().zip(pairs).enumerate() {
        ids.push(match found.map(|(at, id)| (&old.layers()[at], id)) {
            Some((was, id)) if world.objects.is_present(id) => {
                if !formulas::have_same_formulas(&was.properties, &layer.properties) {
                    reset.insert(id);
                }
                update_layer(world, id, was, new, index);
                Some(id)
            }
            // The game has removed it.
            Some((was, id)) if was.is_same_as(layer) => Some(id),
            _ => spawn_layer(world, new, index),
        });
    }
    world.level.level = Some(new.clone());
    world.level.layers = ids.into();
    remove_edited(world, earlier.into_iter().map(|(_, id)| id).collect());
    reset
}

fn update_layer(world: &mut World, id: Id, was: &LevelLayer, level: &Level, index: usize) {
    let Some(fresh) = layer_object(level, index, world.level.visit.rule.clone(), world.get(id)) else { return };
    let layer = &level.layers()[index];
    let object = &mut world[id];
    follow_layer(object, was, layer, was.backdrop);
    follow_properties(object, was, layer, &Properties::default());
    if layer.name != was.name {
        object.extras().name = layer.name.clone();
    }
    // A formula that is gone must not leave its last value behind.
    let is_reset = !formulas::have_same_formulas(&was.properties, &layer.properties);
    if is_reset {
        object.rotation = fresh.rotation;
        object.scale = fresh.scale;
        object.velocity = fresh.velocity;
        object.z_index = fresh.z_index;
    }
    if is_reset || layer.visible != was.visible {
        object.visible = fresh.visible;
    }
    if is_reset || layer.tint != was.tint {
        object.tint = fresh.tint;
    }
    let has_moved = is_reset || layer.offset != was.offset;
    if has_moved {
        object.teleport(fresh.position);
    }
    object.extras().visual = fresh.visual().cloned();
    update_collision(world, id, true, &fresh);
    if has_moved {
        define_start(world, id);
    }
    let none = Properties::default();
    define_properties(world, id, &layer.properties, if is_reset { &none } else { &was.properties });
}

/// Gives an object the tiles of `fresh` to stand on, unless the game has given it another body or taken its own.
fn update_collision(world: &mut World, id: Id, had_collision: bool, fresh: &GameObject2D) {
    let object = &mut world[id];
    let has_body = object.body().is_some();
    match (object.body_mut().and_then(Body::grid_mut), fresh.body().and_then(Body::grid)) {
        (Some(grid), Some(new)) => grid.clone_from(new),
        (Some(_), None) if had_collision => object.set_body(None),
        (None, Some(_)) if !had_collision && !has_body => {
            object.set_body(fresh.body().cloned());
            world.objects.note_if_solid(id);
        }
        _ => {}
    }
}

/// Updates what is kept of the old version's objects, and removes the rest.
fn plan_objects(world: &mut World, old: &Level, new: &Level) -> Vec<Plan> {
    let [before, after] = [old, new].map(|level| Vec::from_iter(placed(level)));
    let mut spawned: Vec<_> = world.level.objects.iter().cloned().map(Some).collect();
    let earlier = pair_up(&before, &after);
    let edited = edited_objects(&before, &after, &earlier, &world.level.objects);
    let has_formulas = formulas::has_formulas(new);

    let mut kept = Vec::new();
    for (index, &now) in after.iter().enumerate() {
        let is_kept = |&at: &usize| !edited[index] || stays_removed(world, &world.level.objects[at], before[at], now);
        kept.push(earlier[index].filter(is_kept).and_then(|at| {
            let record = spawned[at].take_if(|it| it.maker == Maker::Factory || !it.ids.is_empty())?;
            update_object(world, &record, before[at], now, has_formulas);
            Some(record)
        }));
    }

    for record in spawned.iter().flatten() {
        undo_factory(world, record);
    }
    let is_leaving = |id: &Id| world.objects.get(*id).is_some_and(|object| object.has_tag(LEVEL_TAG));
    let mut leaving: BTreeSet<_> =
        spawned.iter().flatten().flat_map(|it| &it.ids).copied().filter(is_leaving).collect();
    undo_gameplay(world, &leaving);
    let mut in_use = world.bindings.linked_objects();
    in_use.extend(world.views().flat_map(|view| &view.follow).flat_map(|follow| follow.targets()));
    let plans = kept.into_iter().zip(earlier).map(|(kept, earlier)| {
        let first = earlier.and_then(|at| spawned[at].as_ref()?.ids.first().copied());
        let is_in_use = |id: &Id| in_use.contains(id) || world.behaviors.owned_by(*id).next().is_some();
        kept.map_or_else(|| Plan::Spawn(first.filter(|id| is_in_use(id) && leaving.remove(id))), Plan::Keep)
    });
    let plans = plans.collect();
    remove_edited(world, leaving.into_iter().collect());
    plans
}

/// Whether the game has removed an object that has since only been hidden, shown or shifted with its layer. That is no
/// reason to bring it back.
fn stays_removed(world: &World, spawned: &Spawned, (was_in, was): Placed<'_>, (layer, now): Placed<'_>) -> bool {
    let is_removed = !spawned.ids.is_empty() && spawned.ids.iter().all(|&id| !world.objects.is_present(id));
    is_removed && now != was && now.is_same_but_for_layer(was, layer.offset - was_in.offset)
}

/// Updates an object that is not spawned again. Its layer and its tileset may still have changed.
fn update_object(
    world: &mut World,
    spawned: &Spawned,
    (was_in, was): Placed<'_>,
    (layer, now): Placed<'_>,
    has_formulas: bool,
) {
    let repainted = now.tile.as_ref().and_then(|_| now.to_object().visual().cloned());
    for &id in &spawned.ids {
        let Some(object) = world.get_mut(id) else { continue };
        let backdrop = object.backdrop();
        follow_layer(object, was_in, layer, backdrop);
        if spawned.maker == Maker::Conventions {
            follow_properties(object, was_in, layer, &now.properties);
        }
        if let Some((old_tile, repainted)) = was.tile.as_ref().zip(repainted.as_ref())
            && let Some(visual) = object.visual_mut()
            && matches!(visual, Visual::LevelImage(sprite) if sprite.tile.is(old_tile))
        {
            *visual = repainted.clone();
        }
    }
    let Some(&id) = spawned.ids.first().filter(|&&id| world.objects.is_present(id)) else { return };
    define_properties(world, id, &now.properties, &was.properties);
    // A light comes first, and then the tile that shows it.
    if let Some(&id) = spawned.ids.get(usize::from(now.is_light()))
        && spawned.maker == Maker::Conventions
        && world.objects.is_present(id)
    {
        let rule = world.level.visit.rule.clone();
        let fresh = scenery(layer, now, has_formulas, rule.as_ref())
            .unwrap_or_else(|| GameObject2D::empty().tinted(layer.tint));
        if layer.tint != was_in.tint {
            world[id].tint = fresh.tint;
        }
        update_collision(world, id, was.collision(was_in, rule.as_ref()).is_some(), &fresh);
    }
}

/// Takes from objects that are to be spawned again what came of playing: the behaviours that they were given after
/// the step in which the level was entered, and the parts and bindings that they gave themselves.
fn undo_gameplay(world: &mut World, ids: &BTreeSet<Id>) {
    for &id in ids {
        for behavior in Vec::from_iter(world.behaviors.owned_by(id)) {
            let attached_in = world.behaviors.slot(behavior).and_then(|slot| slot.attached_in);
            if attached_in.is_some_and(|tick| tick != world.level.visit.tick) {
                world.behaviors.detach(behavior);
            }
        }
    }
    let mut parts = Vec::new();
    for link in world.bindings.links_made_by(ids) {
        if ids.contains(&link.target()) {
            world.binder().remove(&link);
        } else {
            parts.push(link.target());
        }
    }
    remove_at_once(world, parts);
}

/// Applies a change to the depth or the parallax of an object's layer. The parallax is changed only if `backdrop`, which
/// is what the object has, came from the layer.
fn follow_layer(object: &mut GameObject2D, was: &LevelLayer, layer: &LevelLayer, backdrop: Backdrop) {
    object.z_index = object.z_index.saturating_add(layer.z_index.saturating_sub(was.z_index));
    let is_from_layer = backdrop == was.backdrop || backdrop.is_none() && was.backdrop.is_none();
    if is_from_layer && layer.backdrop != was.backdrop {
        object.set_backdrop(layer.backdrop);
    }
}
