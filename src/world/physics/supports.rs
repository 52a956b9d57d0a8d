//! What a body is against on each of its sides.

use glam::Vec2;

use super::Body;
use crate::collide::is_wall;
use crate::world::Id;

/// The places of a body's supports.
pub(super) const BELOW: usize = 0;
const ABOVE: usize = 1;
const LEFT: usize = 2;
const RIGHT: usize = 3;

/// Something that a body is flush with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Support {
    pub id: Id,
    pub normal: Vec2,
    pub velocity: Vec2,
    pub is_one_way: bool,
    /// False for another body that gives way.
    pub is_firm: bool,
}

/// Which of a body's supports a surface with that normal is.
pub(super) fn side_of(normal: Vec2) -> usize {
    match normal {
        Vec2 { x: 0.0.., .. } if is_wall(normal) => LEFT,
        _ if is_wall(normal) => RIGHT,
        Vec2 { y: ..0.0, .. } => BELOW,
        _ => ABOVE,
    }
}

impl Body {
    /// Whether it stood on something, or bounced off the ground, in the last step.
    pub fn on_ground(&self) -> bool {
        self.supports[BELOW].is_some()
    }

    /// Whether all that it stands on is one-way, so that it can [drop through](Self::drop_through).
    pub fn on_one_way(&self) -> bool {
        self.supports[BELOW].is_some_and(|ground| ground.is_one_way)
    }

    /// Whether its top is against something.
    pub fn on_ceiling(&self) -> bool {
        self.supports[ABOVE].is_some()
    }

    /// Whether its left side is against something.
    pub fn on_left_wall(&self) -> bool {
        self.supports[LEFT].is_some()
    }

    /// Whether its right side is against something.
    pub fn on_right_wall(&self) -> bool {
        self.supports[RIGHT].is_some()
    }

    /// What it stands on.
    pub fn ground(&self) -> Option<Id> {
        self.supports[BELOW].map(|ground| ground.id)
    }

    /// What carried it in the last step: the ground, a crate or a ladder.
    pub(crate) fn carrier(&self) -> Option<Id> {
        self.grip.map(|grip| grip.id).or(self.ground())
    }

    /// The direction straight out of the ground that it stands on.
    pub fn ground_normal(&self) -> Option<Vec2> {
        self.supports[BELOW].map(|ground| ground.normal)
    }

    /// How fast the ground, or what it [holds on to](Self::hold_on_to), is carrying it. That is not part of its own
    /// velocity.
    pub fn ground_velocity(&self) -> Vec2 {
        let ground = self.supports[BELOW].map(|ground| ground.velocity);
        self.grip.map(|grip| grip.velocity).or(ground).unwrap_or_default()
    }

    /// How many times its object has been teleported, or moved as abruptly. When that changes, a controller should
    /// forget the speed of what it stood on.
    pub fn teleports(&self) -> u32 {
        self.teleports
    }

    /// It takes no speed from what it has left behind.
    pub(in crate::world) fn note_teleport(&mut self) {
        self.teleports = self.teleports.wrapping_add(1);
        if let Some(ground) = &mut self.supports[BELOW] {
            ground.velocity = Vec2::ZERO;
        }
        if let Some(grip) = &mut self.grip {
            grip.velocity = Vec2::ZERO;
        }
    }

    /// The normal of each surface that it is against.
    pub(crate) fn contact_normals(&self) -> impl Iterator<Item = Vec2> {
        self.supports.iter().flatten().map(|support| support.normal)
    }

    /// Whether it stands on a solid, or on a body that does.
    pub(super) fn on_firm_ground(&self) -> bool {
        self.supports[BELOW].is_some_and(|ground| ground.is_firm)
    }
}
