//! Takes out of the world what a level has put there.

use std::mem;

use super::current::{LEVEL_TAG, Spawned};
use crate::world::id::Id;
use crate::world::state::World;

/// Despawns objects, ends their behaviours at once, and drops the waiting events about them. Between steps, they are
/// also removed at once.
pub(super) fn remove_at_once(world: &mut World, mut ids: Vec<Id>) {
    ids.sort_unstable();
    world.events.silence(&ids, world.behaviors.running_owner());
    let earlier = mem::take(&mut world.objects.to_remove);
    for &id in &ids {
        world.behaviors.detach_all_of(id);
        world.despawn(id);
    }
    if !world.timing.is_stepping() {
        world.remove_despawned();
    }
    world.objects.to_remove.extend(earlier);
}

/// Removes objects that the designer has changed or deleted. What the game has joined to them stays where it is.
pub(super) fn remove_edited(world: &mut World, mut ids: Vec<Id>) {
    ids.retain(|&id| world.get(id).is_some_and(|object| object.has_tag(LEVEL_TAG)));
    for child in Vec::from_iter(ids.iter().flat_map(|&id| world.bindings.children_of(id))) {
        world.unjoin(child);
    }
    remove_at_once(world, ids);
}

/// Ends what a factory attached, bound and joined. An object of its own that has lost the tag `level` keeps what it
/// was given.
pub(super) fn undo_factory(world: &mut World, spawned: &Spawned) {
    let is_own = |id| spawned.ids.binary_search(&id).is_ok();
    let has_left = |world: &World, id| is_own(id) && world.get(id).is_some_and(|object| !object.has_tag(LEVEL_TAG));
    for &behavior in &spawned.behaviors {
        match world.behaviors.slot(behavior).map(|slot| slot.owner) {
            Some(owner) if has_left(world, owner) => {}
            // A behaviour that ends with its owner is not told that it has been detached.
            Some(owner) if is_own(owner) => _ = world.behaviors.detach(behavior),
            _ => _ = world.detach(behavior),
        }
    }
    for link in &spawned.links {
        if !has_left(world, link.target()) {
            world.binder().remove(link);
        }
    }
}
