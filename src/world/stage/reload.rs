//! Taking up a new version of the current level.
//!
//! The result looks like a fresh start and keeps what the game did. The two versions are compared, and only what the
//! designer has changed is changed in the world.

use std::collections::{BTreeSet, HashMap, VecDeque};

use super::spawn::{Maker, Plan, Spawned, layer_object, scenery};
use super::{OF_LEVEL, formulas, placed};
use crate::base::name::Name;
use crate::model::level::{Backdrop, Level, LevelLayer, LevelObject, Properties};
use crate::world::{Body, Content, GameObject2D, Id, World};

/// One of a level's objects, with its layer.
type Placed<'a> = (&'a LevelLayer, &'a LevelObject);

impl World {
    /// Whether its assets hold a later version of the current level.
    pub(in crate::world) fn is_level_outdated(&self) -> bool {
        self.current_level().is_some_and(|level| self.assets.latest(level) != *level)
    }

    /// Takes up the current level's latest version. A factory that failed is tried again, as its files may be mended.
    pub(in crate::world) fn reload_level(&mut self) {
        let has_failure = self.stage.objects.iter().any(|spawned| spawned.maker == Maker::FailedFactory);
        let Some(old) = self.stage.level.clone().filter(|_| has_failure || self.is_level_outdated()) else { return };
        // A factory may call this while the level is still being spawned.
        if self.stage.objects.len() != old.objects().count() {
            return;
        }
        let new = self.assets.latest(&old);
        new.report_to(&self.log);
        self.update_views(&old, &new);

        let mut overridden = self.unbind_formulas();
        let mut reset = self.update_layers(&old, &new);
        let plans = self.plan_objects(&old, &new);
        reset.extend(plans.iter().filter_map(|plan| if let Plan::Spawn(id) = plan { *id } else { None }));
        overridden.retain(|(id, _)| !reset.contains(id));
        self.attempt(|world| world.spawn_objects(&new, plans, &overridden));

        let stage = &mut self.stage;
        let ids = stage.layers.iter().flatten().chain(stage.objects.iter().flat_map(|spawned| &spawned.ids));
        stage.order.arrange(stage.visit.first_serial, ids.copied(), &self.objects);
    }

    fn update_views(&mut self, old: &Level, new: &Level) {
        let (old_rooms, new_rooms) = (old.rooms(), new.rooms());
        for view in self.views_mut() {
            if view.limits == Some(old.bounds()) {
                view.limits = Some(new.bounds());
            }
            if view.rooms == old_rooms {
                view.rooms.clone_from(&new_rooms);
            }
        }
        if new.background() != old.background() {
            self.take_background(new);
        }
    }

    /// Gives the ids of the layers whose formulas have been edited.
    fn update_layers(&mut self, old: &Level, new: &Level) -> BTreeSet<Id> {
        let shown = self.stage.layers.iter().enumerate().filter_map(|(index, id)| Some((index, (*id)?)));
        let (mut earlier, mut reset, mut ids) = (Vec::from_iter(shown), BTreeSet::new(), Vec::new());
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
                Some((was, id)) if self.objects.is_present(id) => {
                    if !formulas::have_same_formulas(&was.properties, &layer.properties) {
                        reset.insert(id);
                    }
                    self.update_layer(id, was, new, index);
                    Some(id)
                }
                // The game has removed it.
                Some((was, id)) if was.is_same_as(layer) => Some(id),
                _ => self.spawn_layer(new, index),
            });
        }
        self.stage.level = Some(new.clone());
        self.stage.layers = ids.into();
        self.remove_edited(earlier.into_iter().map(|(_, id)| id).collect());
        reset
    }

    fn update_layer(&mut self, id: Id, was: &LevelLayer, level: &Level, index: usize) {
        let Some(fresh) = layer_object(level, index, self.stage.visit.rule.clone(), self.get(id)) else { return };
        let (layer, object) = (&level.layers()[index], &mut self[id]);
        object.follow_layer(was, layer, was.backdrop);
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
        object.extras().figure = fresh.figure().cloned();
        self.update_footing(id, true, &fresh);
        if has_moved {
            self.define_start(id);
        }
        let none = Properties::default();
        self.define_properties(id, &layer.properties, if is_reset { &none } else { &was.properties });
    }

    /// Gives an object the tiles of `fresh` to stand on, unless the game has given it another body or taken its own.
    fn update_footing(&mut self, id: Id, had_footing: bool, fresh: &GameObject2D) {
        let object = &mut self[id];
        let has_body = object.body().is_some();
        match (object.body_mut().and_then(Body::grid_mut), fresh.body().and_then(Body::grid)) {
            (Some(grid), Some(new)) => grid.clone_from(new),
            (Some(_), None) if had_footing => object.set_body(None),
            (None, Some(_)) if !had_footing && !has_body => {
                object.set_body(fresh.body().cloned());
                self.physics.solids.push(id);
            }
            _ => {}
        }
    }

    /// Updates what is kept of the old version's objects, and removes the rest.
    fn plan_objects(&mut self, old: &Level, new: &Level) -> Vec<Plan> {
        let [before, after] = [old, new].map(|level| Vec::from_iter(placed(level)));
        let mut spawned: Vec<_> = self.stage.objects.iter().cloned().map(Some).collect();
        let earlier = pair_up(&before, &after);
        let edited = edited_objects(&before, &after, &earlier, &self.stage.objects);
        let has_formulas = formulas::has_formulas(new);

        let mut kept = Vec::new();
        for (index, &now) in after.iter().enumerate() {
            let is_kept = |&at: &usize| !edited[index] || self.stays_taken(&self.stage.objects[at], before[at], now);
            kept.push(earlier[index].filter(is_kept).and_then(|at| {
                let record = spawned[at].take_if(|it| it.maker == Maker::Factory || !it.ids.is_empty())?;
                self.update_object(&record, before[at], now, has_formulas);
                Some(record)
            }));
        }

        for record in spawned.iter().flatten() {
            self.undo_factory(record);
        }
        let is_leaving = |id: &Id| self.objects.get(*id).is_some_and(|object| object.has_tag(OF_LEVEL));
        let mut leaving: BTreeSet<_> =
            spawned.iter().flatten().flat_map(|it| &it.ids).copied().filter(is_leaving).collect();
        self.undo_play(&leaving);
        let mut in_use = self.bindings.linked_objects();
        in_use.extend(self.views().filter_map(|view| Some(view.follow.as_ref()?.target)));
        let plans = kept.into_iter().zip(earlier).map(|(kept, earlier)| {
            let first = earlier.and_then(|at| spawned[at].as_ref()?.ids.first().copied());
            let is_in_use = |id: &Id| in_use.contains(id) || self.behaviors.owned_by(*id).next().is_some();
            kept.map_or_else(|| Plan::Spawn(first.filter(|id| is_in_use(id) && leaving.remove(id))), Plan::Keep)
        });
        let plans = plans.collect();
        self.remove_edited(leaving.into_iter().collect());
        plans
    }

    /// Whether the game has taken an object that has since only been hidden, shown or shifted with its layer. That is no
    /// reason to bring it back.
    fn stays_taken(&self, spawned: &Spawned, (was_in, was): Placed<'_>, (layer, now): Placed<'_>) -> bool {
        let is_taken = !spawned.ids.is_empty() && spawned.ids.iter().all(|&id| !self.objects.is_present(id));
        is_taken && now != was && now.is_same_but_for_layer(was, layer.offset - was_in.offset)
    }

    /// For an object that is not spawned again. Its layer and its tileset may still have changed.
    fn update_object(
        &mut self,
        spawned: &Spawned,
        (was_in, was): Placed<'_>,
        (layer, now): Placed<'_>,
        has_formulas: bool,
    ) {
        let repainted = now.tile.as_ref().and_then(|_| Some(now.to_object().figure()?.content.clone()));
        for &id in &spawned.ids {
            let Some(object) = self.get_mut(id) else { continue };
            object.follow_layer(was_in, layer, object.backdrop());
            if let Some((old_tile, content)) = was.tile.as_ref().zip(repainted.as_ref())
                && let Some(figure) = &mut object.extras().figure
                && matches!(&figure.content, Content::Stamp(stamp) if stamp.tile.is(old_tile))
            {
                figure.content = content.clone();
            }
        }
        let Some(&id) = spawned.ids.first().filter(|&&id| self.objects.is_present(id)) else { return };
        self.define_properties(id, &now.properties, &was.properties);
        if spawned.maker == Maker::Conventions {
            if layer.tint != was_in.tint {
                self[id].tint = layer.tint;
            }
            let fresh = scenery(layer, now, has_formulas).unwrap_or_else(GameObject2D::empty);
            self.update_footing(id, was.footing(was_in).is_some(), &fresh);
        }
    }

    /// Takes from objects that are to be spawned again what came of playing: the behaviours that they were given after
    /// the step in which the level was entered, and the parts and bindings that they gave themselves.
    fn undo_play(&mut self, ids: &BTreeSet<Id>) {
        for &id in ids {
            for behavior in Vec::from_iter(self.behaviors.owned_by(id)) {
                let attached_in = self.behaviors.slot(behavior).and_then(|slot| slot.attached_in);
                if attached_in.is_some_and(|tick| tick != self.stage.visit.tick) {
                    self.behaviors.detach(behavior);
                }
            }
        }
        let mut parts = Vec::new();
        for link in self.bindings.own_links_of(ids) {
            if ids.contains(&link.target()) {
                self.remove_link(&link);
            } else {
                parts.push(link.target());
            }
        }
        self.remove_at_once(parts);
    }

    /// Removes objects that the designer has changed or deleted. What the game has joined to them stays where it is.
    pub(super) fn remove_edited(&mut self, mut ids: Vec<Id>) {
        ids.retain(|&id| self.get(id).is_some_and(|object| object.has_tag(OF_LEVEL)));
        for child in Vec::from_iter(ids.iter().flat_map(|&id| self.bindings.children_of(id))) {
            self.unjoin(child);
        }
        self.remove_at_once(ids);
    }
}

impl GameObject2D {
    /// Takes up a change to the depth or the parallax of its layer. `backdrop` is what it must have had from the layer.
    fn follow_layer(&mut self, was: &LevelLayer, layer: &LevelLayer, backdrop: Backdrop) {
        self.z_index = self.z_index.saturating_add(layer.z_index.saturating_sub(was.z_index));
        let is_layers = backdrop == was.backdrop || backdrop.is_none() && was.backdrop.is_none();
        if is_layers && layer.backdrop != was.backdrop {
            self.set_backdrop(layer.backdrop);
        }
    }
}

/// For each object of the new version, its place among those of the old one.
///
/// Objects go by their ids, which old maps lack, and the player is the player whatever its id.
fn pair_up(before: &[Placed<'_>], after: &[Placed<'_>]) -> Vec<Option<usize>> {
    let key = |object: &LevelObject| (!object.is_start()).then(|| object.id.clone());
    let mut unpaired: HashMap<Option<Name>, VecDeque<usize>> = HashMap::new();
    for (index, (_, object)) in before.iter().enumerate() {
        unpaired.entry(key(object)).or_default().push_back(index);
    }
    let mut take = |object: &LevelObject, must_be_equal: bool| {
        let candidates = unpaired.get_mut(&key(object))?;
        candidates.remove(candidates.iter().position(|&at| !must_be_equal || before[at].1 == object)?)
    };
    let equal: Vec<_> = after.iter().map(|(_, object)| take(object, true)).collect();
    equal.into_iter().zip(after).map(|(found, (_, object))| found.or_else(|| take(object, false))).collect()
}

/// Whether each object of the new version has to be spawned afresh. That goes too for one whose factory may have read an
/// edited object, such as its path, since a property refers to that.
fn edited_objects(
    before: &[Placed<'_>],
    after: &[Placed<'_>],
    earlier: &[Option<usize>],
    spawned: &[Spawned],
) -> Vec<bool> {
    let differs = |index: usize| earlier[index].is_none_or(|at| before[at].1 != after[index].1);
    let mut edited: Vec<_> = (0..after.len()).map(differs).collect();

    let mut referrers: HashMap<&Name, Vec<usize>> = HashMap::new();
    for (index, (_, object)) in after.iter().enumerate() {
        for id in object.properties.references() {
            referrers.entry(id).or_default().push(index);
        }
    }
    let paired = BTreeSet::from_iter(earlier.iter().flatten().copied());
    let deleted = (0..before.len()).filter(|at| !paired.contains(at)).map(|at| &before[at].1.id);
    let mut waiting: Vec<_> =
        (0..after.len()).filter(|&at| edited[at]).map(|at| &after[at].1.id).chain(deleted).collect();
    while let Some(id) = waiting.pop() {
        for index in referrers.remove(id).unwrap_or_default() {
            edited[index] = true;
            waiting.push(&after[index].1.id);
        }
    }

    for (index, (_, object)) in after.iter().enumerate() {
        edited[index] = match earlier[index].map(|at| spawned[at].maker) {
            None | Some(Maker::FailedFactory) => true,
            Some(Maker::Conventions) => differs(index),
            Some(Maker::Factory) => edited[index] && !object.is_start(),
        };
    }
    edited
}
