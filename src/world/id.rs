//! The handles by which a game refers to its objects and behaviours.

use std::fmt;
use std::num::NonZeroU64;

use crate::base::digest::{Digest, StateHasher};

/// The low bits of an id are its slot. The other bits count spawns, and last for 270,000 million of them.
const SLOT_BITS: u32 = 26;

/// Names an object in its [`World`](crate::World). After a despawn it names nothing. Ids sort in spawn order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id(NonZeroU64);

impl Id {
    /// No object: the owner of behaviours that belong to the world itself, and the id of an object not yet spawned.
    pub const WORLD: Self = Self(NonZeroU64::MAX);
    /// No id sorts before this one, as none sorts after [`Id::WORLD`].
    pub(super) const FIRST: Self = Self(NonZeroU64::MIN);
    /// How many objects a world can hold, which would take over 8 GiB.
    pub(super) const SLOTS: usize = (1 << SLOT_BITS) - 2;

    /// `serial` is the number of objects that the world has spawned before this one.
    pub(super) fn new(serial: u64, slot: usize) -> Self {
        Self(NonZeroU64::MIN.saturating_add(serial << SLOT_BITS | slot as u64))
    }

    /// A small number that no other living object has.
    #[inline]
    pub(crate) fn slot(self) -> usize {
        (self.0.get() - 1) as usize % (1 << SLOT_BITS)
    }

    pub(super) fn serial(self) -> u64 {
        (self.0.get() - 1) >> SLOT_BITS
    }
}

impl fmt::Debug for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::WORLD { f.write_str("Id::WORLD") } else { write!(f, "Id({})", self.serial()) }
    }
}

impl Digest for Id {
    fn digest(&self, hasher: &mut StateHasher) {
        hasher.add(&self.serial());
    }
}

/// The handle of an attached behaviour, closure or action, by which a game can [suspend](crate::World::suspend),
/// resume, finish or detach it.
// The order of the fields makes ids sort in the order that behaviours run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BehaviorId {
    pub(super) is_late: bool,
    pub(super) priority: i32,
    pub(super) serial: u64,
}
