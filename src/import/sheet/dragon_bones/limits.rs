//! The sizes past which a skeleton is refused. All are far above those of real ones.

use crate::import::Outcome;
use crate::import::document::Place;

pub const ARMATURES: usize = 1_000;
/// Of one armature, as are the next four.
pub const BONES: usize = 2_000;
pub const SLOTS: usize = 2_000;
pub const SKINS: usize = 1_000;
pub const CONSTRAINTS: usize = 200;
pub const ANIMATIONS: usize = 10_000;
/// Of one slot in one skin.
pub const ATTACHMENTS: usize = 1_000;
/// Of one mesh, so that an index fits in 16 bits.
pub const VERTICES: usize = 65_536;
/// Of one track.
pub const KEYS: usize = 100_000;
/// Armatures in armatures.
pub const NESTING: usize = 16;
/// The bones, slots, vertices and weights of one pose, with those of nested armatures.
pub const POSE_SIZE: u64 = 1_000_000;
/// The same for all frames together, since each is posed once as the skeleton loads.
pub const ALL_POSES: u64 = 100_000_000;
/// Keys, vertices and the like in the whole file. A short text can stand for many, as an `offset` does.
const VALUES: usize = 10_000_000;

/// Counts values before they are allocated.
#[derive(Default)]
pub(super) struct Budget(usize);

impl Budget {
    pub fn spend(&mut self, count: usize, place: &Place) -> Outcome<()> {
        self.0 = self.0.saturating_add(count);
        if self.0 > VALUES {
            return Err(place.error("the skeleton's keys and vertices are over the limit of 10,000,000"));
        }
        crate::import::memory::check_memory(count as u64 * 64).map_err(|error| place.mark(error))
    }
}
