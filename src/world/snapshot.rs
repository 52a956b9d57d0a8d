//! How much memory a snapshot of a world takes, for the budget of rewinding.

use super::{GameObject2D, Touch, World};

impl World {
    /// About how many bytes a clone takes. Of the game's own values and closures, it can only guess.
    pub(crate) fn weight(&self) -> usize {
        const BEHAVIOR: usize = 512;
        let extras = |it: &GameObject2D| match &it.extras {
            Some(extras) => {
                2 * size_of_val(&**extras) + it.emitter_ref().map_or(0, |it| size_of_val(&it.particles[..]))
            }
            None => 0,
        };
        let entries = self.objects.entries();
        let objects = entries.len() * (size_of::<GameObject2D>() + 16) + entries.iter().map(extras).sum::<usize>();
        size_of::<Self>() + objects + self.behaviors.count() * BEHAVIOR + self.touches().len() * size_of::<Touch>()
    }
}
