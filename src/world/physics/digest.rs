//! What of a body is in the state hash.

use super::Body;
use super::body::{Form, Response};
use super::ladders::Grip;
use super::places::Track;
use super::supports::Support;
use crate::base::digest::{Digest, StateHasher, digest_fields};

digest_fields!(Body: gravity_scale, linear_drag, quadratic_drag, friction, spin, tethers, drive, mask, form, response,
    restitution, mass, force, torque, shift, is_dropping, ignores_gravity, grip, track, supports, crushed_by,
    was_crushed, ride, is_continued; except velocity_change, teleports);

digest_fields!(Support: id, normal, velocity, is_one_way, is_firm);
digest_fields!(Grip: id, velocity, track);
digest_fields!(Track: swept_to, last_position);

impl Digest for Form {
    fn digest(&self, hasher: &mut StateHasher) {
        match self {
            Self::Box(rect) => hasher.add(&(0, rect)),
            Self::Circle(rect) => hasher.add(&(1, rect)),
            Self::Tiles(grid) => hasher.add(&(2, grid)),
        }
    }
}

impl Digest for Response {
    fn digest(&self, hasher: &mut StateHasher) {
        hasher.add(&(*self as u8));
    }
}
