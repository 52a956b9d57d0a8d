//! Holding on to ropes, and being in water.

use crate::base::linking::{CLOTH, WATER};
use crate::world::id::Id;
use crate::world::state::World;
use crate::world::visual::Cloth;

impl World {
    /// Lets an object's body take hold of the nearest [climbable](Cloth::climbable) rope that it touches, and returns the
    /// rope that it then holds. A [`Platformer`](crate::Platformer) does this by itself.
    ///
    /// The body hangs and swings with its own mass. Changing its velocity pushes the swing, and solids still stop it.
    pub fn grab_rope(&mut self, id: Id) -> Option<Id> {
        self.rope_of(id).or_else(|| CLOTH.may_be_used().then(|| self.cloths.grab(&mut self.objects, id))?)
    }

    /// The rope that an object holds.
    pub fn rope_of(&self, id: Id) -> Option<Id> {
        CLOTH.may_be_used().then(|| self.cloths.rope_of(&self.objects, id))?
    }

    /// Moves an object's hold that many pixels along its rope, away from the rope's first point.
    pub fn climb_rope(&mut self, id: Id, distance: f32) {
        if let Some(rope) = self.held_rope(id) {
            rope.climb(id, distance);
        }
    }

    /// Lets go of any rope. The object flies on at the speed of its swing.
    pub fn release_rope(&mut self, id: Id) {
        if let Some(rope) = self.held_rope(id) {
            rope.release(id);
        }
    }

    fn held_rope(&mut self, id: Id) -> Option<&mut Cloth> {
        self.objects.get_mut(self.rope_of(id)?)?.as_cloth_mut()
    }

    /// The share of an object's body that was under [water](crate::Water) in the last step, from 0 to 1.
    pub fn submerged(&self, id: Id) -> f32 {
        if WATER.may_be_used() { self.pools.submerged(&self.objects, id) } else { 0.0 }
    }
}
