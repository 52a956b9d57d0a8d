//! The name by which one object refers to another.

use std::fmt;

/// Names an object in its [`World`](crate::World). After a despawn it names nothing, even if the place is used again.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id {
    pub(super) slot: u32,
    pub(super) generation: u32,
}

impl Id {
    /// No object: the owner of behaviours that belong to the world itself, and the id of an object not yet spawned.
    pub const WORLD: Self = Self { slot: u32::MAX, generation: 0 };
}

impl fmt::Debug for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::WORLD { f.write_str("Id::WORLD") } else { write!(f, "Id({}v{})", self.slot, self.generation) }
    }
}
