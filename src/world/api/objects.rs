//! Spawning, finding and despawning objects.

use std::ops::{Index, IndexMut};

use crate::base::error::NameKind;
use crate::world::emitting::Emitting;
use crate::world::id::Id;
use crate::world::object::GameObject2D;
use crate::world::state::World;
use crate::world::timing::Phase;

impl World {
    /// Adds an object. It exists at once.
    #[track_caller]
    pub fn spawn(&mut self, mut object: GameObject2D) -> Id {
        self.files.update_new_object(&mut object);
        object.check_sought_layers(self.log.vocabulary());
        if let Some(text) = object.as_text_mut() {
            text.set_context(&self.kept_text_context());
        }
        let is_emitter = object.as_emitter().is_some();
        let (is_cloth, is_water) = (object.as_cloth().is_some(), object.as_water().is_some());
        if object.body().is_some_and(|body| body.as_rigid().is_some()) {
            self.physics.expect_rigid_bodies();
        }
        let id = self.objects.insert(object);
        if is_cloth {
            self.cloths.add(id);
        } else if is_water {
            self.pools.add(id);
        }
        if is_emitter {
            self.attach(id, Emitting::default());
        }
        id
    }

    /// Removes an object, its behaviours and its children.
    ///
    /// From now on it is not drawn, found, touched or run. `world[id]` and [`get`](Self::get) still reach it until the
    /// end of this step, or else of the next, and both sides of the touch that is being delivered still hear that.
    pub fn despawn(&mut self, id: Id) {
        if self.objects.despawn(id) {
            if self.timing.phase == Phase::Behaviors && self.behaviors.running_owner() == Some(id) {
                self.events.note_self_despawn(id);
            }
            for child in self.bindings.children_of(id) {
                self.bindings.spread_despawn(child, &mut self.objects);
            }
        }
    }

    /// The object, unless it has been removed, as a [despawned](Self::despawn) one is when the step ends.
    #[inline]
    pub fn get(&self, id: Id) -> Option<&GameObject2D> {
        self.objects.get_until_removed(id)
    }

    /// The object to change, unless it has been removed.
    #[inline]
    pub fn get_mut(&mut self, id: Id) -> Option<&mut GameObject2D> {
        self.objects.get_mut(id)
    }

    /// All objects that have not been despawned, in spawn order.
    #[inline]
    pub fn objects(&self) -> impl Iterator<Item = &GameObject2D> {
        self.objects.iter()
    }

    /// The same, to change.
    #[inline]
    pub fn objects_mut(&mut self) -> impl Iterator<Item = &mut GameObject2D> {
        self.objects.iter_mut()
    }

    /// How many objects there are that have not been despawned.
    pub fn object_count(&self) -> usize {
        self.objects.len()
    }

    /// The first object with that name.
    #[track_caller]
    pub fn find(&self, name: &str) -> Option<Id> {
        let found = self.objects.named(name);
        self.log.vocabulary().note_lookup(NameKind::Object, name, found.is_some());
        found
    }

    /// The objects with that tag, in spawn order.
    #[track_caller]
    pub fn tagged(&self, tag: &str) -> Vec<Id> {
        let found = self.objects.tagged(tag);
        self.log.vocabulary().note_lookup(NameKind::Tag, tag, !found.is_empty());
        found
    }

    /// Whether that is [`Id::WORLD`], or an object that has not been removed.
    pub(crate) fn has_owner(&self, id: Id) -> bool {
        id == Id::WORLD || self.get(id).is_some()
    }

    /// An object's name for a message, or else its number.
    pub(crate) fn label(&self, id: Id) -> String {
        self.objects.label(id)
    }
}

impl Index<Id> for World {
    type Output = GameObject2D;

    #[inline]
    #[track_caller]
    fn index(&self, id: Id) -> &GameObject2D {
        match self.get(id) {
            Some(object) => object,
            None => no_such_object(id),
        }
    }
}

impl IndexMut<Id> for World {
    #[inline]
    #[track_caller]
    fn index_mut(&mut self, id: Id) -> &mut GameObject2D {
        match self.get_mut(id) {
            Some(object) => object,
            None => no_such_object(id),
        }
    }
}

#[cold]
#[track_caller]
fn no_such_object(id: Id) -> ! {
    panic!("{id:?} is not an object of this world; use `world.get(id)` for one that may have been despawned")
}
